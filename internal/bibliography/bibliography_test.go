package bibliography

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"litreview/internal/charset"
	"litreview/internal/markup"
	"litreview/sources"
)

func load(tb testing.TB, path string) string {
	tb.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	text, err := charset.Decode(data)
	if err != nil {
		tb.Fatal(err)
	}
	return text
}

func fixture(tb testing.TB, name string) string { return load(tb, filepath.Join("testdata", name)) }

func parseClean(tb rapid.TB, text string) []Entry {
	tb.Helper()
	entries, problems, err := Parse(text)
	if err != nil || len(problems) > 0 {
		tb.Fatalf("Parse(%.2000q): %v, %v", text, problems, err)
	}
	return entries
}

var fixtures = []struct {
	name   string
	format Format
	lines  []int
}{
	{"sleep.bib", BibTeX, []int{5, 16}},
	{"sleep.ris", RIS, []int{4, 24}},
	{"sleep.nbib", NBIB, []int{1, 19}},
	{"sleep.json", CSL, []int{2, 7}},
	{"sleep.csv", CSV, []int{4, 7}},
}

func TestEveryFormatGivesTheSamePaper(t *testing.T) {
	want := sources.Paper{
		ID: "PMID:12345678", IDs: sources.IDs{PMID: "12345678", DOI: "10.5555/owl_1"}, Title: "TNF-α in naïve owls",
		Authors: []sources.Author{{Family: "Example Trial Group"}, {Family: "Ejempló", Given: "A. B."}},
		Year:    2019, Venue: "Journal of Examples", Volume: "7", Issue: "2", Pages: "10-19",
		Abstract: markup.Abstract("RESULTS: Of the owls, 40% slept longer."),
	}
	for _, f := range fixtures {
		t.Run(f.name, func(t *testing.T) {
			text := fixture(t, f.name)
			if format, _ := Detect(text); format != f.format {
				t.Fatalf("format %q, want %q", format, f.format)
			}
			entries := parseClean(t, text)
			if len(entries) != 2 || entries[0].Line != f.lines[0] || entries[1].Line != f.lines[1] {
				t.Fatalf("got %+v, want entries at lines %v", entries, f.lines)
			}
			entries[0].Paper.Types = nil
			if diff := cmp.Diff(want, entries[0].Paper); diff != "" {
				t.Error(diff)
			}
			if p := entries[1].Paper; p.Title != "Larks" || p.Year != 2021 || f.format != NBIB && (p.ID != "arXiv:2104.00001" || !p.Standing.Preprint) {
				t.Errorf("second paper: %+v", p)
			}
		})
	}
}

func TestRetypedTagsAreRead(t *testing.T) {
	for _, name := range []string{"sleep.ris", "sleep.nbib"} {
		text := fixture(t, name)
		for _, gap := range []string{"  – ", "\u00a0\u00a0-\u00a0", "  - \x1b[32m"} {
			if diff := cmp.Diff(parseClean(t, text), parseClean(t, strings.ReplaceAll(text, "  - ", gap))); diff != "" {
				t.Errorf("%s with %q: %s", name, gap, diff)
			}
		}
	}
}

func TestOtherTextsAreNotExports(t *testing.T) {
	for _, text := range []string{
		"", "\n\n", "Owls sleep by day, as 10.5555/owl shows.\nLarks do not.", "@someone (who asked) gets the title = x",
		"# Tool\n\nCite it:\n\n```\n@article{a,\n title = {A}\n}\n```\n",
		strings.Repeat("A line of notes about a paper on owls.\n", 12) + "TY  - JOUR\nTI  - A\nER  -\n",
		"| Title | DOI |\n|---|---|\n| A | 10.5555/a |\n", "Title | DOI\n---|---\nA | 10.5555/a\n",
		"<?xml version=\"1.0\"?>\n<article>\n10.5555/a\n</article>", "PMID- 12345678 is the paper to read.",
		"title,year,rating\nA film,1999,5\n", "1,2,3\n4,5,6\n", "2019\n2020\n2021\n", "count\n12\n345\n",
		"amount,balance\n1234567,2345678\n3456789,4567890\n",
		`[{"id": 1, "type": "article", "title": "A blog post", "author": "someone"}]`, `[{"id": 1, "type": "book", "title": "A"}]`,
		`{"name": "a package", "version": "1.0"}`, `[1, 2]`, `[{`, `[12345678, 23456789]`,
		`{"format": 1, "papers": [{"id": "PMC1", "title": "A", "ids": {"doi": "10.5555/a"}}]}`,
	} {
		if format, ok := Detect(text); ok {
			t.Errorf("Detect(%q) = %s", text, format)
		} else if _, _, err := Parse(text); !errors.Is(err, ErrUnknownFormat) {
			t.Errorf("Parse(%q): %v", text, err)
		}
	}
}

func TestABadRecordIsNamedAndTheRestAreRead(t *testing.T) {
	const (
		bib  = "@misc{a, title={A}}\n%s\n@misc{z, title={Z}}"
		ris  = "TY  - JOUR\nTI  - A\nER  -\n%s\nTY  - JOUR\nTI  - Z\nER  -"
		csl  = "[{\"type\":\"article-journal\",\"title\":\"A\"},\n%s,\n{\"title\":\"Z\"}]"
		rows = "Title,Year,DOI\nA,,\n%s\n\"Z\",,"
	)
	for _, c := range []struct {
		frame, bad string
		line       int
		want       string
		skipped    bool
	}{
		{bib, "@misc{b, title={open, year={2020}}", 2, "never closed", true},
		{bib, `@misc{b, title="a "b" c"}`, 2, "expected a comma", true},
		{bib, "misc{b,\ntitle={B}}", 3, "outside any", true},
		{bib, "@misc{b, year=2020}", 2, "no title", true},
		{bib, "@misc{b, title={B}, journal=jex}", 2, `"jex"`, false},
		{bib, "@misc{b, title={B}, title={C}}", 2, "twice", false},
		{bib, "@misc{b, title={B}, doi={12345678}}", 2, "not a valid DOI", false},
		{bib, "@misc{b, title={" + strings.Repeat("b", maxFieldBytes+1) + "}}", 2, "longer than", true},
		{ris, "TY  - JOUR\nTI  - B", 4, "no ER", false},
		{ris, "TY  - JOUR\nTI  - B\nPY  - 2020\nTI  - C\nPY  - 2021\nER  -", 4, "run together", true},
		{ris, "@misc{b, title={B}}", 4, "another format", true},
		{ris, "TY  - JOUR\nAB  - " + strings.Repeat("b", maxRecordBytes), 4, "larger than", true},
		{csl, `{"title": "B" "type": "book"}`, 2, "not valid JSON", true},
		{csl, `{"title": "B", "author": 3}`, 2, "author", true},
		{rows, `"B,2020,`, 3, "quotation mark", true},
		{rows, "B, and more,2020,10.5555/b", 3, "4 cells", true},
		{rows, `A 5" B,2020,"open`, 3, "not a valid DOI", false},
		{rows, "B,3/4/19,", 3, "four digits", false},
		{"Title,PMID\nA,\n%s\nZ,", "B,1.23E+07", 3, "not a valid PMID", false},
		{"PMID- 1\nTI  - A\n\n%s\n\nPMID- 3\nTI  - Z", "PMID- 2\nTI  - B\nTI  - C", 4, "run together", true},
	} {
		entries, problems, err := Parse(fmt.Sprintf(c.frame, c.bad))
		want := 3
		if c.skipped {
			want = 2
		}
		if err != nil || len(entries) != want || entries[0].Paper.Title != "A" || entries[want-1].Paper.Title != "Z" {
			t.Errorf("%.60q: got %+v, %v", c.bad, entries, err)
		}
		if len(problems) != 1 || problems[0].Line != c.line || problems[0].Skipped != c.skipped || !strings.Contains(problems[0].Message, c.want) {
			t.Errorf("%.60q: got %#v, want %q at line %d", c.bad, problems, c.want, c.line)
		}
	}
}

func TestACutFileIsNoticed(t *testing.T) {
	for _, name := range []string{"sleep.bib", "sleep.ris", "sleep.json"} {
		text := fixture(t, name)
		entries, problems, err := Parse(text[:strings.Index(text, "Larks")+3])
		if err != nil || len(entries) == 0 || len(problems) != 1 {
			t.Errorf("%s: %d entries, %v, %v", name, len(entries), problems, err)
		}
	}
}

func TestLimits(t *testing.T) {
	for want, text := range map[string]string{
		"expand to more": "@string{a = {" + strings.Repeat("x", 1000) + "}}\n" + strings.Repeat("@string{a = a # a}\n", 60),
		"200000 records": strings.Repeat("@misc{a,}\n", MaxEntries+1),
		"10000 faults":   strings.Repeat("@misc{a,\n", MaxProblems+1),
	} {
		if _, _, err := Parse("@misc{a, title={A}}\n" + text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestIDList(t *testing.T) {
	entries, problems, err := Parse("DOI\n# to read\n1. https://doi.org/10.5555/A.\n- PMID: 123\n12345678, pmc42;arXiv:2104.00001v3\n\n" +
		"2019\n\"10.5555/(x)1:2<3::y>4;2-z\"\nhttps://example.org/doi/full/10.5555/b\nPMCID\n7654321\n")
	var got []string
	for _, e := range entries {
		got = append(got, e.Paper.ID)
	}
	want := []string{"doi:10.5555/a", "PMID:123", "PMID:12345678", "PMC42", "arXiv:2104.00001", "doi:10.5555/(x)1:2<3::y>4;2-z", "doi:10.5555/b", "PMC7654321"}
	if err != nil || !slices.Equal(got, want) || len(problems) != 1 || problems[0].Line != 7 {
		t.Errorf("got %q, %v, %v", got, problems, err)
	}
}

func FuzzParse(f *testing.F) {
	for _, fix := range fixtures {
		f.Add(fixture(f, fix.name))
	}
	f.Add("PMID\n12345678\n10.5555/a")
	f.Fuzz(func(t *testing.T, text string) {
		entries, problems, _ := Parse(text)
		lines := strings.Count(text, "\n") + 1
		for _, e := range entries {
			p := e.Paper
			if e.Line < 1 || e.Line > lines || p.ID != p.IDs.Canonical() || p.ID+p.Title == "" || strings.ContainsFunc(p.ID+p.Title+p.Venue, unicode.IsControl) {
				t.Errorf("bad entry %+v", e)
			}
		}
		for _, p := range problems {
			if p.Line < 1 || p.Line > lines || strings.ContainsFunc(p.Message, unicode.IsControl) {
				t.Errorf("bad problem %#v", p)
			}
		}
	})
}

func BenchmarkParse(b *testing.B) {
	for _, f := range fixtures[:3] {
		text := strings.Repeat(fixture(b, f.name)+"\n", 5000)
		b.Run(f.name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				parseClean(b, text)
			}
		})
	}
}
