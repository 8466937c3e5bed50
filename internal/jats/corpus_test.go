package jats_test

import (
	"bytes"
	"encoding/xml"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"litreview/internal/jats"
	"litreview/internal/sentence"
	"litreview/internal/testenv"
	"litreview/sources"
)

// key keeps letters and digits, so that spacing and punctuation never decide a comparison.
func key(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFKC.String(s))
}

// A run is an unbroken stretch of a paragraph, with the titles of the sections around it.
type run struct {
	text   string
	titles []string
}

// A plainReading is what a token loop finds in a file. It shares no code with the package.
type plainReading struct {
	title, whole   string
	abstract, body []run
}

// notProse matches the headings under which text may be left out.
var notProse = regexp.MustCompile(`acknowledg|contribut|authors?(information|details|note|roles)|authorship|abbreviation|glossary|interest|disclos|` +
	`fund|financ|sourcesofsupport|grantsupport|supplementa|supportinginf|additional(file|data|inf)|availability|datasharing|dataaccess|prepublication|` +
	`^references?$|keyword|footnote|endnote|ethic|consent|declaration|disclaimer|publishersnote|openaccess|peerreview|associateddata|orcid|transparency`)

// statement matches a paragraph that opens by naming itself as funding or conflicts.
var statement = regexp.MustCompile(`^.{0,30}(fund|financ|interest|disclos|support)`)

func readPlainly(t *testing.T, data []byte) plainReading {
	var out plainReading
	var path, titles []string
	var whole, text strings.Builder
	var typed []bool
	abstracts := 0
	inside := func(names ...string) bool {
		return slices.ContainsFunc(path, func(name string) bool { return slices.Contains(names, name) })
	}
	flush := func() {
		r := run{key(text.String()), slices.Clone(titles)}
		text.Reset()
		switch {
		case r.text == "" || slices.Contains(typed, true) || slices.ContainsFunc(titles, notProse.MatchString):
		case inside("abstract") && abstracts == 1:
			out.abstract = append(out.abstract, r)
		case inside("body"):
			out.body = append(out.body, r)
		}
	}
	breaks := []string{"p", "list", "fig", "table-wrap", "disp-formula", "inline-formula", "math", "title", "fn", "boxed-text", "supplementary-material", "media", "graphic"}
	d := xml.NewDecoder(bytes.NewReader(data))
	d.Entity = xml.HTMLEntity
	for token, err := d.RawToken(); err == nil; token, err = d.RawToken() {
		switch token := token.(type) {
		case xml.StartElement:
			name := token.Name.Local
			if slices.Contains(breaks, name) {
				flush()
			}
			if name == "abstract" {
				if slices.ContainsFunc(token.Attr, func(a xml.Attr) bool { return a.Name.Local == "abstract-type" }) {
					name = "other-abstract"
				} else if !inside("sub-article") {
					abstracts++
				}
			}
			if name == "sec" {
				titles = append(titles, "")
				typed = append(typed, slices.ContainsFunc(token.Attr, func(a xml.Attr) bool {
					return slices.Contains([]string{"ref-list", "ack", "fn-group", "kwd-group", "history", "supplementary-material"}, a.Value)
				}))
			}
			path = append(path, name)
		case xml.EndElement:
			if slices.Contains(breaks, token.Name.Local) {
				flush()
			}
			if path = path[:len(path)-1]; token.Name.Local == "sec" {
				titles, typed = titles[:len(titles)-1], typed[:len(typed)-1]
			}
		case xml.CharData:
			whole.Write(token)
			at := slices.Index(path, "title")
			switch {
			case at > 0 && path[at-1] == "sec" && !inside("tex-math"):
				titles[len(titles)-1] += key(string(token))
			case at > 0 && inside("boxed-text"), inside("label") && inside("boxed-text"):
			case inside("sub-article", "response", "ref-list", "inline-formula", "disp-formula", "math", "supplementary-material", "media", "graphic"):
			case inside("title-group") && inside("article-title"):
				if !inside("xref") { // a footnote's mark is no part of the title
					out.title += key(string(token))
				}
			case inside("p") && !inside("table-wrap", "fig", "array", "fn-group", "ack", "glossary", "notes"):
				text.Write(token)
			}
		}
	}
	if len(path) > 0 {
		t.Fatal("the plain reading stopped early")
	}
	out.whole = key(whole.String())
	return out
}

// under returns the prose under each title, with that of its subsections. All prose is under "".
func under(sections []sources.Section, withTitles bool) map[string]string {
	found := map[string]string{}
	var walk func(s sources.Section) string
	walk = func(s sources.Section) string {
		var text strings.Builder
		if withTitles {
			text.WriteString(key(s.Title))
		}
		for _, b := range s.Blocks {
			if b.Label == "" {
				text.WriteString(key(b.Text))
			}
		}
		for _, sub := range s.Sections {
			text.WriteString(walk(sub))
		}
		if title := key(s.Title); title != "" {
			found[title] += text.String()
		}
		return text.String()
	}
	found[""] = walk(sources.Section{Sections: sections})
	return found
}

// checkRuns wants each run under its heading, and no more often than the file has it.
func checkRuns(t *testing.T, p sources.Paper, runs []run, got map[string]string, whole string, nested bool) {
	for _, r := range runs {
		title := ""
		for _, name := range r.titles {
			if _, ok := got[name]; name != "" && (nested || ok) {
				title = name
			}
		}
		// A heading that runs into an abstract's paragraph takes the text after it.
		if !strings.Contains(got[title], r.text) && (nested || !strings.Contains(got[""], r.text)) {
			if !statement.MatchString(r.text) || p.Funding+p.Conflicts == "" {
				t.Errorf("missing under %q: %.80s", title, r.text)
			}
		} else if n := strings.Count(got[""], r.text); n > 1 && len(r.text) > 40 && n > strings.Count(whole, r.text) {
			t.Errorf("given %d times: %.80s", n, r.text)
		}
	}
}

// quotes returns every sentence and table row.
func quotes(sections []sources.Section) []string {
	var all []string
	for _, s := range sections {
		for _, b := range s.Blocks {
			all = append(all, sentence.Split(b.Text)...)
			if b.Table == nil {
				continue
			}
			for _, row := range b.Table.Rows {
				var cells []string
				for _, c := range row.Cells {
					cells = append(cells, c.Text)
				}
				all = append(all, strings.Join(cells, " | "))
			}
		}
		all = append(all, quotes(s.Sections)...)
	}
	return all
}

// checkFiles compares each file with its plain reading, and returns the share of quotes that stand in it unbroken.
func checkFiles(t *testing.T, files []string) float64 {
	var total, verbatim atomic.Int64
	t.Run("files", func(t *testing.T) {
		for _, file := range files {
			t.Run(filepath.Base(file), func(t *testing.T) {
				t.Parallel()
				data, err := os.ReadFile(file)
				if err != nil {
					t.Fatal(err)
				}
				p, err := jats.Parse(bytes.NewReader(data))
				if err != nil {
					t.Fatal(err)
				}
				want := readPlainly(t, data)
				if p.ID == "" || want.title == "" || !strings.HasPrefix(key(p.Title), want.title) {
					t.Errorf("id %q, title %q, want the title %q", p.ID, p.Title, want.title)
				}
				checkRuns(t, p, want.abstract, under(p.Abstract, true), want.whole, false)
				checkRuns(t, p, want.body, under(p.Body, false), want.whole, true)
				for _, quote := range quotes(slices.Concat(p.Abstract, p.Body)) {
					if total.Add(1); strings.Contains(want.whole, key(quote)) {
						verbatim.Add(1)
					}
				}
			})
		}
	})
	t.Logf("%d files: %d of %d sentences and rows are verbatim", len(files), verbatim.Load(), total.Load())
	return float64(verbatim.Load()) / float64(total.Load())
}

func glob(tb testing.TB, dir, pattern string) []string {
	tb.Helper()
	files, _ := filepath.Glob(filepath.Join(dir, pattern))
	if len(files) == 0 {
		tb.Fatalf("no %s in %s", pattern, dir)
	}
	return files
}

func TestExamplePapers(t *testing.T) {
	if share := checkFiles(t, glob(t, filepath.Join(testenv.Root(), "examples", "papers"), "*.xml")); share != 1 {
		t.Errorf("verbatim = %.4f, want 1", share)
	}
}

func TestSamples(t *testing.T) {
	// A sentence with a formula is not in the file as one run, if the file gives the formula twice.
	if share := checkFiles(t, glob(t, testenv.Shared(t, "data", "samples", "jats"), "*.xml")); share < 0.95 {
		t.Errorf("verbatim = %.4f, want at least 0.95", share)
	}
}

// TestCorpus reads every twentieth paper, or all of them if LITREVIEW_TEST_CORPUS is "all".
func TestCorpus(t *testing.T) {
	if testing.Short() {
		t.Skip("reads the corpus")
	}
	var files []string
	for i, file := range glob(t, testenv.Corpus(t), "*.nxml") {
		if i%20 == 0 || os.Getenv("LITREVIEW_TEST_CORPUS") == "all" {
			files = append(files, file)
		}
	}
	if share := checkFiles(t, files); share < 0.998 {
		t.Errorf("verbatim = %.4f, want at least 0.998", share)
	}
}

// BenchmarkParse reads full-text trial reports. One operation is one paper.
func BenchmarkParse(b *testing.B) {
	var papers [][]byte
	size := 0
	for i, file := range glob(b, testenv.Corpus(b), "PMC*.nxml") {
		if i%50 == 0 {
			data, err := os.ReadFile(file)
			if err != nil {
				b.Fatal(err)
			}
			papers, size = append(papers, data), size+len(data)
		}
	}
	b.SetBytes(int64(size / len(papers)))
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		if _, err := jats.Parse(bytes.NewReader(papers[i%len(papers)])); err != nil {
			b.Fatal(err)
		}
	}
}
