package paperfile_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"litreview/internal/bibliography"
	"litreview/internal/paperfile"
	"litreview/internal/pdf"
)

func write(t *testing.T, dir, name, content string) string {
	t.Helper()
	path := filepath.Join(dir, filepath.FromSlash(name))
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600)); err != nil {
		t.Fatal(err)
	}
	return path
}

func utf16(ascii string) string {
	return "\xff\xfe" + strings.Join(strings.Split(ascii, ""), "\x00") + "\x00"
}

func TestReadGoesByContent(t *testing.T) {
	const (
		article = `<article><front><article-meta><title-group><article-title>Fever</article-title></title-group></article-meta></front></article>`
		page    = `<!DOCTYPE html><html><body><article class="ltx_document"><h1 class="ltx_title ltx_title_document">Fever</h1>` +
			`<div class="ltx_para"><p class="ltx_p">It passed.</p></div></article></body></html>`
		ris = "TY  - JOUR\nTI  - Fever\nER  - \n"
	)
	reader := paperfile.NewReader("")
	defer reader.Close()
	for _, test := range []struct {
		name, content string
		format        paperfile.Format
		err           error
	}{
		{"jats.txt", article, paperfile.JATS, nil},
		{"jats.pdf", "\ufeff<?xml version=\"1.0\"?>" + article, paperfile.JATS, nil},
		{"wide.xml", utf16(`<?xml version="1.0" encoding="UTF-16"?>` + article), paperfile.JATS, nil},
		{"page.xml", page, paperfile.HTML, nil},
		{"markdown.txt", "<!-- draft -->\n# Fever\n\nIt passed.\n", paperfile.Text, nil},
		{"plain", "Fever\n\nIt passed in a day.\n", paperfile.Text, nil},
		{"export.pdf", ris, 0, nil},
		{"export.txt", utf16(ris), 0, nil},
		{"login.pdf", "<!doctype html><html><body>Sign in</body></html>", 0, pdf.ErrWebPage},
		{"words.pdf", "Access denied", 0, pdf.ErrNotPDF},
		{"cut.txt", "%PDF-1.4\n1 0 obj", 0, pdf.ErrCutOff},
		{"news.html", "<html><body>News</body></html>", 0, paperfile.ErrWebPage},
		{"data.csv", "dose,days\n1,2\n", 0, bibliography.ErrUnknownFormat},
		{"script.py", "print('fever')\n", 0, paperfile.ErrUnknown},
		{"draft.docx", "PK\x03\x04", 0, paperfile.ErrZipped},
		{"empty.md", "", 0, paperfile.ErrEmpty},
	} {
		c, err := reader.Read(t.Context(), write(t, t.TempDir(), test.name, test.content))
		if len(c.Entries) == 1 {
			c.Paper = c.Entries[0].Paper
		}
		if !errors.Is(err, test.err) || err == nil && (c.Format != test.format || c.Paper.Title != "Fever") {
			t.Errorf("%s: format %d, title %q, error %v; want format %d, error %v", test.name, c.Format, c.Paper.Title, err, test.format, test.err)
		}
	}
	huge := write(t, t.TempDir(), "huge.pdf", "%PDF-1.4\n")
	if err := os.Truncate(huge, pdf.MaxBytes+1); err != nil {
		t.Fatal(err)
	}
	if _, err := reader.Read(t.Context(), huge); err == nil || !strings.Contains(err.Error(), "limit of 128 MB") {
		t.Errorf("a huge file gave %v, want the limit", err)
	}
}

func TestWalkPassesOverClutter(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"a.pdf", "sub/b.md", "README.md", "figure.PNG", ".git/c.txt", "home/litreview.db"} {
		write(t, dir, name, "x")
	}
	files, err := paperfile.Walk(t.Context(), []string{dir, filepath.Join(dir, "a.pdf"), filepath.Join(dir, "README.md")}, filepath.Join(dir, "home"))
	var names []string
	for _, f := range files {
		names = append(names, filepath.Base(f.Path))
	}
	if want := []string{"a.pdf", "b.md", "README.md"}; err != nil || !slices.Equal(names, want) {
		t.Errorf("found %q, %v; want %q", names, err, want)
	}
}

func TestAttachments(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"files/1/a.pdf", "moved/Cafe\u0301.PDF", "AB12/Full Text.pdf", "CD34/Full Text.pdf", "x/twin.pdf", "y/twin.pdf", "z/main.pdf"} {
		write(t, dir, name, "x")
	}
	attachments := paperfile.AttachmentsOf(filepath.Join(dir, "export.bib"))
	for _, test := range []struct {
		name, want string
		err        error
	}{
		{"files/1/a.pdf", "files/1/a.pdf", nil},
		{`files\1\a.pdf`, "files/1/a.pdf", nil},
		{`C:\Users\me\Café.pdf`, "moved/Cafe\u0301.PDF", nil},
		{"/elsewhere/storage/CD34/Full Text.pdf", "CD34/Full Text.pdf", nil},
		{"twin.pdf", "", paperfile.ErrAmbiguous},
		{"/elsewhere/main.pdf", "", paperfile.ErrMissing},
		{"gone.pdf", "", paperfile.ErrMissing},
	} {
		f := attachments.Find(t.Context(), []string{"notes.docx", test.name})[0]
		if !errors.Is(f.Err, test.err) || f.Err == nil && f.Path != filepath.Join(dir, test.want) {
			t.Errorf("%s is %s, %v; want %s, %v", test.name, f.Path, f.Err, test.want, test.err)
		}
	}
	if n := len(attachments.Find(t.Context(), slices.Repeat([]string{"gone.pdf"}, 100))); n != paperfile.MaxAttached {
		t.Errorf("%d files were looked for, want %d", n, paperfile.MaxAttached)
	}
}
