package render

import (
	"encoding/csv"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"litreview/internal/bibliography"
	"litreview/internal/testenv"
	"litreview/review"
)

func TestFormatIsChosenByNameOrExtension(t *testing.T) {
	for file, want := range map[string]string{
		"a.md": "markdown", "A.HTML": "html", "a.json": "json", "a.csl.json": "csl-json", "a.pandoc.md": "pandoc",
		"a.bib": "bibtex", "a.ris": "ris", "a.csv": "csv", "a.docx": "docx", "a.pdf": "", "json": "",
	} {
		if f, ok := ForFile(file); f.Name != want || ok != (want != "") {
			t.Errorf("ForFile(%q) = %q, want %q", file, f.Name, want)
		}
	}
	for name, want := range map[string]string{"BibTeX": "bibtex", "bib": "bibtex", "md": "markdown", "pdf": "", "": ""} {
		if f, _ := Named(name); f.Name != want {
			t.Errorf("Named(%q) = %q, want %q", name, f.Name, want)
		}
	}
}

func TestWordResolvesEveryCitation(t *testing.T) {
	r := sample(same)
	pandoc(t, write(t, "pandoc", r), "--citeproc", "--to=docx", "--output=-")
	text := pandoc(t, write(t, "docx", r), "--from=docx", "--to=plain", "--standalone")
	wantAll(t, text, r.Question, "(Example Trial Group 2018). ✓", "(Example Paediatric Group 2024; Example Trial Group 2018). ○", "10.5555/harbour_(1)", "preprint")
	if strings.Contains(text, "@") {
		t.Errorf("a citation key is left in:\n%s", text)
	}
	var styled strings.Builder
	if err := (Word{Style: "testdata/numbered.csl"}).Write(&styled, r); err != nil {
		t.Fatal(err)
	}
	wantAll(t, pandoc(t, styled.String(), "--from=docx", "--to=plain"), "placebo ⟨1⟩.", "⟨2,1⟩", "2 / Glimmerroot syrup for children")
}

func TestWordSaysWhatIsMissing(t *testing.T) {
	testenv.Program(t, "pandoc")
	dir := t.TempDir()
	file := func(name, text string) string {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		return filepath.Join(dir, name)
	}
	for style, want := range map[string]string{
		filepath.Join(dir, "none.csl"):   "there is no citation style",
		dir:                              "there is no citation style",
		"http://127.0.0.1:1/a.csl":       "there is no citation style",
		file("text.csl", "hello"):        "is not a citation style",
		file("broken.csl", "<style><a>"): "pandoc could not",
		file("dependent.csl", `<style><link rel="independent-parent" href="http://127.0.0.1:1/a"/></style>`): "only points to another style",
		file("large.csl", strings.Repeat(" ", maxStyleBytes+1)):                                              "too large",
	} {
		if err := (Word{Style: style}).Check(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("with the style %s: %v, want %q", style, err, want)
		}
	}
	if err := (Word{}).Check(); err != nil {
		t.Error(err)
	}
	t.Setenv("PATH", dir)
	if err := (Word{}).Check(); err == nil || !strings.Contains(err.Error(), "needs pandoc") {
		t.Errorf("with no pandoc: %v", err)
	}
}

var bibliographies = map[string]string{"bibtex": "bibtex", "ris": "ris", "csl-json": "csljson"} // pandoc's name for each

func TestBibliographiesReadBack(t *testing.T) {
	for _, r := range []*review.Report{sample(same), around(strings.Join(hostile, " "))} {
		for format := range bibliographies {
			entries, problems, err := bibliography.Parse(write(t, format, r))
			if err != nil || len(problems) > 0 || len(entries) != len(r.Papers) {
				t.Fatalf("%s: %d entries, %v, %v", format, len(entries), problems, err)
			}
			for i, want := range r.Papers {
				if got := entries[i].Paper; got.IDs != want.IDs || seen(got.Title) != seen(want.Title) || got.Year != want.Year {
					t.Errorf("%s gives back\n%+v for\n%+v", format, got, want.Paper)
				}
			}
		}
	}
}

func TestPandocReadsTheBibliographies(t *testing.T) {
	r := around(`<script>x</script> **b** \input{x} $y$ ` + "\x1b[31m")
	for format, reader := range bibliographies {
		var items []struct{ ID, Title string }
		if err := json.Unmarshal([]byte(pandoc(t, write(t, format, r), "--from="+reader, "--to=csljson")), &items); err != nil || len(items) != len(r.Papers) {
			t.Fatalf("%s: %d items, %v", format, len(items), err)
		}
		for i, p := range r.Papers {
			if items[i].ID != keysByID(r)[p.ID] {
				t.Errorf("%s: the key of %s is %q", format, p.ID, items[i].ID)
			}
			wantAll(t, seen(parseHTML(t, items[i].Title).Text()), seen(p.Title))
		}
	}
}

func TestCSVHasARowForEachCitation(t *testing.T) {
	text, ok := strings.CutPrefix(write(t, "csv", sample(same)), byteOrderMark)
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	if !ok || err != nil || len(rows) != 1+5+2 {
		t.Fatalf("%d rows, %v, in:\n%s", len(rows), err, text)
	}
	for column, want := range map[string]string{
		"standing": "supported", "quote": sampleQuote, "context": sampleLead + sampleQuote + sampleTail, "section": "Results",
		"labels": "primary outcome", "paper": "PMC1", "year": "2018", "paper_standing": "corrected", "url": "https://example.org/PMC1#s3",
	} {
		if got := rows[1][slices.Index(rows[0], column)]; got != want {
			t.Errorf("%s is %q, want %q", column, got, want)
		}
	}
}
