package main

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"
)

func TestOutputIsChosenOrRefusedBeforeAnyWork(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("PATH", dir) // it holds no pandoc
	file := func(name string) string { return filepath.Join(dir, name) }
	for _, c := range []struct {
		options         outputOptions
		format, refusal string
	}{
		{options: outputOptions{}, format: "markdown"},
		{options: outputOptions{file: file("refs.csl.json")}, format: "csl-json"},
		{options: outputOptions{file: file("review.md"), format: "pandoc"}, format: "pandoc"},
		{options: outputOptions{file: file("review.pdf")}, refusal: "no format goes with"},
		{options: outputOptions{format: "pdf"}, refusal: "unknown format"},
		{options: outputOptions{file: file("review.docx")}, refusal: "needs pandoc"},
		{options: outputOptions{file: file("review.html"), style: "apa.csl"}, refusal: "--csl styles a .docx"},
	} {
		err := c.options.prepare()
		if c.refusal == "" {
			if err != nil || c.options.chosen.Name != c.format {
				t.Errorf("%+v: %v, want %s", c.options, err, c.format)
			}
		} else if _, ok := errors.AsType[usageError](err); !ok || !strings.Contains(err.Error(), c.refusal) {
			t.Errorf("%+v: %v, want a usage error with %q", c.options, err, c.refusal)
		}
	}
}
