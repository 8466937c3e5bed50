package shelf_test

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"litreview/internal/bibliography"
	"litreview/internal/paperfile"
	"litreview/internal/pdf/pdftest"
	"litreview/internal/record"
	"litreview/internal/shelf"
	"litreview/internal/tools"
	"litreview/sources"
)

// A desk is a library and a folder of files.
type desk struct {
	*shelf.Shelf
	t   *testing.T
	dir string
}

func get[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func newDesk(t *testing.T, files map[string]string) desk {
	d := desk{get(shelf.Open(t.Context(), t.TempDir())), t, t.TempDir()}
	t.Cleanup(func() { d.Close() })
	for name, content := range files {
		d.write(name, content)
	}
	return d
}

func (d desk) write(name, content string) {
	path := filepath.Join(d.dir, name)
	get(0, errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600)))
}

// add returns the kinds of the outcomes.
func (d desk) add(names ...string) string {
	var paths, kinds []string
	for _, name := range names {
		paths = append(paths, filepath.Join(d.dir, name))
	}
	get(0, d.Add(d.t.Context(), paths, shelf.AddOptions{CacheDir: pdftest.CacheDir(), Report: func(o shelf.Outcome) { kinds = append(kinds, string(o.Kind)) }}))
	return strings.Join(kinds, " ")
}

func (d desk) papers() []sources.Paper { return get(d.List(d.t.Context())) }

func (d desk) text(p sources.Paper) string { return fmt.Sprint(get(d.Text(d.t.Context(), p)).Body) }

const (
	title   = "Glimmerroot extract for lantern fever in lighthouse keepers"
	finding = "The fever ended two days sooner with the extract than with placebo in the keepers."
)

func markdown(title, front string) string {
	return "---\ntitle: " + title + "\n" + front + "\n---\n\n## Results\n\n" + finding + "\n"
}

func bibtex(fields string) string {
	return "@article{key, title={" + title + "}, author={{Example Trial Group}}, year={2020}, " + fields + "}\n"
}

func TestATextAndItsRecordBecomeOnePaper(t *testing.T) {
	pdf := pdftest.File(pdftest.Text(pdftest.Bold, 18, 72, 72, "Scanned cover") + pdftest.Text(pdftest.Roman, 10, 72, 120, slices.Repeat([]string{finding}, 8)...))
	for name, test := range map[string]struct{ file, text, fields string }{
		"by DOI":        {"a.md", markdown("A misread title", "doi: 10.5555/keepers"), ""},
		"by title":      {"a.md", markdown(strings.ToUpper(title), ""), ""},
		"by attachment": {"sub/a.pdf", string(pdf), `file={:C\:\\Papers\\a.pdf:PDF}`},
		"as a preprint": {"a.md", markdown(title, "doi: 10.48550/arXiv.2001.00001"), "abstract={The article's own.}"},
	} {
		for _, calls := range [][][]string{{{test.file}, {"e.bib"}}, {{"e.bib"}, {test.file}}, {{"."}}} {
			d := newDesk(t, map[string]string{test.file: test.text, "e.bib": bibtex("doi={10.5555/keepers}, " + test.fields)})
			for _, names := range calls {
				d.add(names...)
			}
			papers := d.papers()
			if len(papers) != 1 || papers[0].Title != title || len(papers[0].Authors) != 1 || !strings.Contains(d.text(shelf.Named("10.5555/keepers")), finding) {
				t.Errorf("%s, %v: the library holds %+v, want one paper with the record's title and the text", name, calls, papers)
			}
			if got := d.add("."); got != "unchanged unchanged" {
				t.Errorf("%s, %v: adding again gave %q", name, calls, got)
			}
		}
	}
}

func TestDifferentPapersStayApart(t *testing.T) {
	d := newDesk(t, map[string]string{
		"e.bib": bibtex("doi={10.5555/one}, file={other.md}") + bibtex("doi={10.5555/two}") +
			"@inbook{a, title={Wicks}, file={book.md}}\n@inbook{b, title={Oils}, file={book.md}}\n",
		"other.md": markdown("Salt and its miners", "doi: 10.5555/other"),
		"book.md":  markdown("Lamps", ""),
		"a.md":     markdown("Editorial", "year: 2001"),
		"b.md":     markdown("Editorial", "year: 2002"),
	})
	d.add("e.bib", "a.md", "b.md")
	var got []string
	for _, p := range d.papers() {
		got = append(got, fmt.Sprintf("%.4s %.6s %t", p.ID, p.Title, p.HasFullText))
	}
	want := []string{"loca Editor true", "loca Editor true", "doi: Glimme false", "doi: Glimme false", "loca Wicks true", "loca Oils true"}
	if !slices.Equal(got, want) {
		t.Errorf("the library holds %q, want %q", got, want)
	}
	d.write("copy.md", markdown("Lamps", ""))
	if d.add("copy.md"); len(d.papers()) != len(want) {
		t.Errorf("a copy of the book left %d papers, want %d", len(d.papers()), len(want))
	}
}

func TestAnExportCannotPullInPrivateText(t *testing.T) {
	d := newDesk(t, map[string]string{"in/e.bib": bibtex("file={../diary.md}"), "diary.md": markdown("Diary", "")})
	if got := d.add("in"); got != "warning added" || d.papers()[0].HasFullText {
		t.Errorf("the outcomes are %q, and the paper is %+v; want a warning and no text", got, d.papers())
	}
}

func TestEditsRemovalsAndBadFiles(t *testing.T) {
	d := newDesk(t, map[string]string{"bad.xml": "<article><front>", "note.md": markdown("Note", "")})
	if got := d.add(".", "gone.pdf"); got != "skipped skipped added" {
		t.Fatalf("the outcomes are %q", got)
	}
	note := d.papers()[0]
	d.write("note.md", markdown("Note", "")+"\nIt came back.\n")
	if got := d.add("note.md"); got != "merged" || len(d.papers()) != 1 || d.papers()[0].ID != note.ID || !strings.Contains(d.text(note), "came back") {
		t.Errorf("an edit gave %q and %+v, want the new text under the old id", got, d.papers())
	}
	if _, err := d.Remove(t.Context(), note.ID, "PMC1"); !errors.Is(err, shelf.ErrUnknown) || len(d.papers()) != 1 {
		t.Errorf("removing an unknown paper gave %v, and left %d", err, len(d.papers()))
	}
	q := get(sources.ParseQuery("fever"))
	before := get(d.Search(t.Context(), q, 5)).Total
	get(d.Remove(t.Context(), note.ID))
	if after := get(d.Search(t.Context(), q, 5)).Total; before != 1 || after != 0 {
		t.Errorf("a search found %d before the removal and %d after", before, after)
	}
	if got := d.add("note.md"); got != "added" {
		t.Errorf("adding a removed paper gave %q", got)
	}
}

func TestAnExcerptStandsInForAnAbstractOnlyInASearch(t *testing.T) {
	filler := strings.Repeat("The lamps were trimmed at dusk. ", 200)
	d := newDesk(t, map[string]string{"a.md": "# Log\n\n## Events\n\n" + filler + finding + " " + filler})
	d.add(".")
	hit := get(d.Search(t.Context(), get(sources.ParseQuery("placebo")), 1)).Papers[0]
	if excerpt := fmt.Sprint(hit.Abstract); !strings.Contains(excerpt, finding) || len(excerpt) > len(filler) || hit.Body != nil {
		t.Errorf("the record holds %s, want a short excerpt with the matching sentence", excerpt)
	}
	if read := record.WithText(hit, get(d.Text(t.Context(), hit))); strings.Contains(fmt.Sprint(read.Abstract), "fever") {
		t.Errorf("the paper as read has the abstract %v", read.Abstract)
	}
	if unread := tools.Unread(hit, io.ErrUnexpectedEOF).Document.Passages(); len(unread) > 0 {
		t.Errorf("with its text unread, the paper offers %q under %q", unread[0].Quote, unread[0].Section)
	}
}

func TestMirrorFollowsItsFiles(t *testing.T) {
	d := newDesk(t, map[string]string{"a.md": markdown(title, ""), "b.md": markdown("Note", ""), "e.bib": bibtex("doi={10.5555/keepers}"), "bad.pdf": "Sign in"})
	check := func(step, want string, wantRead bool) {
		t.Helper()
		read, files := make(chan bool, 100), get(paperfile.Walk(t.Context(), []string{d.dir}, ""))
		got := fmt.Sprint(len(get(d.Mirror(t.Context(), files, shelf.AddOptions{Progress: func(string, int, int) { read <- true }}))), " bad")
		for _, p := range d.papers() {
			got += fmt.Sprintf(", %.3s %t", p.ID, p.HasFullText)
		}
		if got != want || len(read) > 0 != wantRead {
			t.Errorf("%s: %q after %d reads, want %q", step, got, len(read), want)
		}
	}
	check("at first", "1 bad, loc true, doi true", true)
	check("again", "1 bad, loc true, doi true", false)
	get(0, os.Remove(filepath.Join(d.dir, "a.md")))
	check("without the text", "1 bad, loc true, doi false", true)
	get(0, errors.Join(os.Remove(filepath.Join(d.dir, "e.bib")), os.Remove(filepath.Join(d.dir, "bad.pdf"))))
	check("without the export", "0 bad, loc true", true)
}

func TestProgressBeginsBeforeTheFirstFileIsRead(t *testing.T) {
	d := newDesk(t, map[string]string{"a.md": markdown(title, "")})
	var told []string
	get(0, d.Add(t.Context(), []string{d.dir}, shelf.AddOptions{Progress: func(stage string, done, total int) {
		told = append(told, fmt.Sprintf("%s %d of %d", stage, done, total))
	}}))
	if told[0] != "Reading files 0 of 1" {
		t.Errorf("progress was %q", told)
	}
}

func TestAnExportOfTheLibraryAddsNoPaper(t *testing.T) {
	for name, write := range map[string]func(io.Writer, []sources.Paper, []string) error{
		"back.bib": bibliography.WriteBibTeX, "back.ris": bibliography.WriteRIS, "back.json": bibliography.WriteCSL,
	} {
		d := newDesk(t, map[string]string{
			"e.ris": "TY  - JOUR\nTI  - Zinc trial\nAB  - Colds were shorter.\nER  - \n\n" +
				"TY  - JOUR\nTI  - Zinc trial\nAB  - Wounds healed.\nER  - \n\n" +
				"TY  - JOUR\nTI  - Zinc trial\nAU  - Berg, Ada\nPY  - 2020\nT2  - Lamps\nSP  - 1\nEP  - 9\nER  - \n",
			"a.md": markdown("Notes", ""), "b.md": markdown("Notes", "") + "\nIt was cold.\n",
		})
		d.add(".")
		papers := d.papers()
		for i := range papers {
			papers[i].Abstract = nil // as in a report
		}
		var export strings.Builder
		get(0, write(&export, papers, strings.Fields("a b c d e")))
		d.write(name, export.String())
		if got := d.add(name); len(d.papers()) != 5 {
			t.Errorf("%s: %s, and the library holds %+v", name, got, d.papers())
		}
	}
}
