package render

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf16"

	"litreview/internal/bibliography"
	"litreview/review"
	"litreview/sources"
)

// A Format is a way to write a report.
type Format struct {
	Name       string
	Extensions []string // of the files that choose it
	Write      func(io.Writer, *review.Report) error
}

// Docx names the one format that is not text. See [Word].
const Docx = "docx"

// Formats lists every format, the default first.
var Formats = []Format{
	{"markdown", []string{".md", ".markdown", ".txt"}, Markdown},
	{"html", []string{".html", ".htm"}, HTML},
	{"json", []string{".json"}, JSON[*review.Report]},
	{Docx, []string{".docx"}, Word{}.Write},
	{"pandoc", []string{".pandoc", ".pandoc.md"}, Pandoc},
	{"csv", []string{".csv"}, CSV},
	{"bibtex", []string{".bib", ".bibtex"}, references(bibliography.WriteBibTeX)},
	{"ris", []string{".ris"}, references(bibliography.WriteRIS)},
	{"csl-json", []string{".csl.json", ".csljson"}, references(bibliography.WriteCSL)},
}

// Named returns the format with a name, or with that extension, in any case.
func Named(name string) (Format, bool) {
	name = strings.ToLower(name)
	i := slices.IndexFunc(Formats, func(f Format) bool { return f.Name == name || slices.Contains(f.Extensions, "."+name) })
	if i < 0 {
		return Format{}, false
	}
	return Formats[i], true
}

// ForFile returns the format with the longest extension that a file's name ends in.
func ForFile(name string) (format Format, ok bool) {
	longest := 0
	for _, f := range Formats {
		for _, extension := range f.Extensions {
			if len(extension) > longest && strings.HasSuffix(strings.ToLower(name), extension) {
				format, longest = f, len(extension)
			}
		}
	}
	return format, longest > 0
}

// JSON writes any result as indented JSON. Characters that steer a terminal are written as escapes.
func JSON[T any](w io.Writer, value T) error {
	var raw, safe bytes.Buffer
	enc := json.NewEncoder(&raw)
	enc.SetIndent("", "  ")
	enc.SetEscapeHTML(false)
	if err := enc.Encode(value); err != nil {
		return err
	}
	for _, r := range raw.String() {
		if r == '\n' || !steers(r) {
			safe.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&safe, `\u%04x`, unit)
		}
	}
	_, err := safe.WriteTo(w)
	return err
}

// references makes a format of a bibliography writer. It holds the papers cited, under the keys that every export uses.
func references(write func(io.Writer, []sources.Paper, []string) error) func(io.Writer, *review.Report) error {
	return func(w io.Writer, r *review.Report) error {
		papers := records(r)
		var text strings.Builder
		if err := write(&text, papers, bibliography.Keys(papers)); err != nil {
			return err
		}
		return writePlain(w, text.String())
	}
}

func records(r *review.Report) []sources.Paper {
	papers := make([]sources.Paper, len(r.Papers))
	for i, p := range r.Papers {
		papers[i] = p.Paper
	}
	return papers
}

func keysByID(r *review.Report) map[string]string {
	keys := map[string]string{}
	for i, key := range bibliography.Keys(records(r)) {
		keys[r.Papers[i].ID] = key
	}
	return keys
}
