// Package paperfile is the one place that reads a user's files: papers in any format,
// and the exports of reference managers. It tells the format from the content.
package paperfile

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"syscall"

	"litreview/internal/bibliography"
	"litreview/internal/charset"
	"litreview/internal/jats"
	"litreview/internal/latexml"
	"litreview/internal/pdf"
	"litreview/internal/plaintext"
	"litreview/sources"
)

// MaxBytes is the size of the largest file of any format. Most formats have a lower limit.
const MaxBytes = bibliography.MaxBytes

// A Format is a kind of file that holds one paper. A higher one gives a truer text.
type Format int

// The formats.
const (
	Text Format = iota + 1 // or Markdown
	PDF
	HTML
	JATS
)

// Content is what one file holds: a paper, or an export's records.
type Content struct {
	// Format is zero for an export.
	Format Format
	Paper  sources.Paper
	// Digest is made from the file's bytes.
	Digest string

	Entries  []bibliography.Entry
	Problems []bibliography.Problem
}

// Digest returns a name for data that is safe in a paper's id.
func Digest(data []byte) string { return fmt.Sprintf("%.6x", sha256.Sum256(data)) }

// The reasons for which a file is refused, besides those of its format.
var (
	ErrNotFile  = errors.New("not a regular file")
	ErrEmpty    = errors.New("the file is empty")
	ErrUnknown  = errors.New("neither a paper nor an export: use PDF, JATS, arXiv HTML, Markdown (.md) or plain text (.txt)")
	ErrZipped   = errors.New("an archive or an office document: unpack it, or save it as PDF")
	ErrWebPage  = errors.New("a web page, and not one of arXiv's papers: save the paper as PDF")
	ErrReport   = errors.New("a report by litreview, which is not a paper")
	ErrNoRecord = errors.New("the export holds no record")
)

// A Reader reads files. It is safe for concurrent use.
type Reader struct{ pdfs *pdf.Reader }

// NewReader returns a reader that keeps the compiled PDF reader in cacheDir, which may be empty.
func NewReader(cacheDir string) *Reader { return &Reader{pdf.NewReader(cacheDir)} }

// Close frees what reading PDFs took.
func (r *Reader) Close() error { return r.pdfs.Close() }

// Read reads one file. Its errors do not repeat the path. With one, the content holds
// only the Format, if that could be told.
func (r *Reader) Read(ctx context.Context, path string) (c Content, err error) {
	defer func() {
		if fault := recover(); fault != nil { // one file must not end the reading of thousands
			err = fmt.Errorf("the reader failed on this file, which is a bug in litreview: %v", fault)
		}
	}()
	data, err := load(path)
	if err != nil {
		return Content{}, Cause(err)
	}
	c, err = r.parse(ctx, data, strings.ToLower(filepath.Ext(path)))
	c.Digest = Digest(data)
	return c, err
}

// Cause returns a file system's error without its operation and path.
func Cause(err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return e.Err
	}
	return err
}

// headBytes is how much of a file tells its format.
const headBytes = 1024

func load(path string) ([]byte, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, ErrNotFile
	}
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0) // in case it has become a pipe
	if err != nil {
		return nil, err
	}
	defer file.Close()
	head := make([]byte, min(headBytes, info.Size()))
	if _, err := io.ReadFull(file, head); err != nil {
		return nil, err
	}
	limit := int64(MaxBytes)
	if isPDF(head) {
		limit = pdf.MaxBytes
	}
	switch {
	case len(head) == 0:
		return nil, ErrEmpty
	case bytes.HasPrefix(head, []byte("PK\x03\x04")), bytes.HasPrefix(head, []byte("\x1f\x8b")), bytes.HasPrefix(head, []byte("\xd0\xcf\x11\xe0")):
		return nil, ErrZipped
	case info.Size() > limit:
		return nil, fmt.Errorf("the file is larger than the limit of %d MB: split it", limit>>20)
	}
	data := make([]byte, info.Size())
	_, err = io.ReadFull(file, data[copy(data, head):])
	return data, err
}

var (
	pdfStart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`%PDF-\d\.\d *[\r\n%]`) })
	markdown = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\A---\n|(?m)^#{1,3} \S`) })

	proseExtensions  = []string{"", ".txt", ".text", ".md", ".markdown", ".rmd", ".qmd"}
	exportExtensions = []string{".bib", ".bibtex", ".ris", ".nbib", ".csv", ".tsv", ".json", ".enw"}
)

func isPDF(head []byte) bool { return bytes.HasPrefix(head, []byte("%PDF-")) || pdfStart().Match(head) }

// parse goes by the name only where the content fits no format, as any text could be plain text.
func (r *Reader) parse(ctx context.Context, data []byte, extension string) (Content, error) {
	head := data[:min(len(data), headBytes)]
	switch {
	case isPDF(head):
		return paper(PDF)(r.pdfs.Parse(ctx, data))
	case isMarkup(head):
		return parseMarkup(data, extension)
	}
	text, err := charset.Decode(data)
	if _, isExport := bibliography.Detect(text); isExport {
		entries, problems, err := bibliography.Parse(text)
		if err == nil && len(entries)+len(problems) == 0 {
			err = ErrNoRecord
		}
		return Content{Entries: entries, Problems: problems}, err
	}
	switch {
	case err == nil && isMarkup([]byte(text[:min(len(text), headBytes)])): // in UTF-16, which it must no longer claim
		if strings.HasPrefix(text, "<?xml") {
			_, text, _ = strings.Cut(text, "?>")
		}
		return parseMarkup([]byte(text), extension)
	case extension == ".pdf":
		return Content{}, pdf.ErrNotPDF
	case errors.Is(err, charset.ErrBinary):
		return Content{}, fmt.Errorf("it holds bytes that are not text, and is %w", ErrUnknown)
	case err != nil:
		return Content{}, err
	case IsReport(data):
		return Content{}, ErrReport
	case slices.Contains(exportExtensions, extension):
		return Content{}, bibliography.ErrUnknownFormat
	case !slices.Contains(proseExtensions, extension):
		return Content{}, ErrUnknown
	case strings.Contains(extension, "md"), extension == ".markdown", markdown().MatchString(text):
		return paper(Text)(plaintext.Markdown(text))
	}
	return paper(Text)(plaintext.Text(text))
}

// isMarkup reports whether a file starts as XML or HTML does, after any comments.
// Markdown may start with a comment or a lesser tag.
func isMarkup(head []byte) bool {
	head = bytes.TrimSpace(bytes.TrimPrefix(bytes.ToLower(head), []byte("\ufeff")))
	for bytes.HasPrefix(head, []byte("<!--")) {
		_, head, _ = bytes.Cut(head, []byte("-->"))
		head = bytes.TrimSpace(head)
	}
	return slices.ContainsFunc([]string{"<?", "<!doctype", "<article", "<pmc-articleset", "<html", "<head", "<body", "<script"},
		func(start string) bool { return bytes.HasPrefix(head, []byte(start)) })
}

func parseMarkup(data []byte, extension string) (Content, error) {
	head := bytes.ToLower(data[:min(len(data), 4*headBytes)])
	isPage := slices.ContainsFunc([]string{"<html", "<!doctype html", "<head>", "<script"},
		func(tag string) bool { return bytes.Contains(head, []byte(tag)) })
	switch {
	case bytes.Contains(data, []byte("ltx_document")):
		return paper(HTML)(latexml.Parse(bytes.NewReader(data)))
	case isPage && extension == ".pdf":
		return Content{}, pdf.ErrWebPage
	case isPage:
		return Content{}, ErrWebPage
	}
	return paper(JATS)(jats.Parse(bytes.NewReader(data)))
}

func paper(format Format) func(sources.Paper, error) (Content, error) {
	return func(p sources.Paper, err error) (Content, error) { return Content{Format: format, Paper: p}, err }
}
