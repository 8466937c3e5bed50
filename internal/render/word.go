package render

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"litreview/review"
)

// Limits on a conversion. The largest published styles are under 300 kB.
const (
	maxStyleBytes = 4 << 20
	pandocTimeout = 2 * time.Minute
)

// pandocInput is Pandoc's Markdown without the means to put code in a document.
const pandocInput = "markdown-raw_html-raw_tex-raw_attribute-tex_math_dollars-latex_macros"

// Word writes reports as .docx files, through pandoc. Pandoc runs in its sandbox,
// where it reads no file but the style and fetches nothing.
type Word struct {
	// Style is the path of a CSL file. If it is empty, citations are in pandoc's author-date style.
	Style string
}

// Check reports why Write would fail, by converting a document of one citation.
func (d Word) Check() error {
	const trial = "---\nreferences: [{id: a, type: article, title: A}]\n---\n[@a]\n"
	return d.convert(io.Discard, strings.NewReader(trial))
}

// Write writes a report.
func (d Word) Write(w io.Writer, r *review.Report) error {
	var text bytes.Buffer
	if err := Pandoc(&text, r); err != nil {
		return err
	}
	return d.convert(w, &text)
}

func (d Word) convert(w io.Writer, text io.Reader) error {
	program, err := exec.LookPath("pandoc")
	if err != nil {
		return errors.New("a .docx file needs pandoc, which is not on the PATH: install it (https://pandoc.org/installing.html), or write html or pandoc instead")
	}
	args := []string{"--sandbox", "--citeproc", "--from=" + pandocInput, "--to=docx", "--shift-heading-level-by=-1", "--output=-"}
	if d.Style != "" {
		style, err := checkStyle(d.Style)
		if err != nil {
			return err
		}
		args = append(args, "--csl="+style)
	}
	ctx, cancel := context.WithTimeout(context.Background(), pandocTimeout)
	defer cancel()
	var complaint strings.Builder
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = text, w, &complaint
	switch err := cmd.Run(); {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return fmt.Errorf("pandoc did not finish in %s: write the pandoc format, and convert it yourself", pandocTimeout)
	default:
		return fmt.Errorf("pandoc could not make a .docx file (%w): %s\nIt takes pandoc 3 or later, and a valid style if --csl names one",
			err, Shorten(strings.TrimSpace(Plain(complaint.String())), 400))
	}
}

// checkStyle returns the absolute path of a style, which pandoc cannot take for an address or an option.
func checkStyle(path string) (string, error) {
	const wayOut = "name a .csl file, such as one saved from https://www.zotero.org/styles"
	info, err := os.Stat(path)
	switch {
	case err != nil || !info.Mode().IsRegular():
		return "", fmt.Errorf("there is no citation style at %s: %s", path, wayOut)
	case info.Size() > maxStyleBytes:
		return "", fmt.Errorf("%s is over %d MB, too large for a citation style: %s", path, maxStyleBytes>>20, wayOut)
	}
	style, err := os.ReadFile(path)
	switch {
	case err != nil:
		return "", fmt.Errorf("reading the citation style: %w", err)
	case !bytes.Contains(style, []byte("<style")):
		return "", fmt.Errorf("%s is not a citation style: %s", path, wayOut)
	case bytes.Contains(style, []byte("independent-parent")):
		return "", fmt.Errorf("%s only points to another style, which is not fetched: save the one in its independent-parent link, and name that", path)
	}
	return filepath.Abs(path)
}
