package render

import (
	"encoding/json"
	"io"

	"litreview/review"
)

// A Format is a way to write a report.
type Format struct {
	Name       string
	Extensions []string // of the files that choose it
	Write      func(io.Writer, *review.Report) error
}

// Formats lists every format, the default first.
var Formats = []Format{
	{"markdown", []string{".md", ".markdown", ".txt"}, Markdown},
	{"json", []string{".json"}, func(w io.Writer, r *review.Report) error { return JSON(w, r) }},
}

// JSON writes any result as indented JSON.
func JSON[T any](w io.Writer, value T) error {
	enc := json.NewEncoder(w)
	enc.SetIndent("", "  ")
	enc.SetEscapeHTML(false)
	return enc.Encode(value)
}
