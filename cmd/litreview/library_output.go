package main

import (
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strings"

	"golang.org/x/term"

	"litreview/internal/progress"
	"litreview/internal/render"
	"litreview/internal/shelf"
)

// An addResult is what library add did.
type addResult struct {
	Added    []shelf.Outcome `json:"added"`
	Merged   []shelf.Outcome `json:"merged"`
	Skipped  []shelf.Outcome `json:"skipped"`
	Warnings []shelf.Outcome `json:"warnings"`
	// Unchanged counts the files and records that the library held already.
	Unchanged int `json:"unchanged"`
	Papers    int `json:"papers"`
}

func (r *addResult) note(o shelf.Outcome) {
	switch o.Kind {
	case shelf.Added:
		r.Added = append(r.Added, o)
	case shelf.Merged:
		r.Merged = append(r.Merged, o)
	case shelf.Skipped:
		r.Skipped = append(r.Skipped, o)
	case shelf.Warning:
		r.Warnings = append(r.Warnings, o)
	case shelf.Unchanged:
		r.Unchanged++
	}
}

// text returns the end of the output. Added and merged papers were told of as they were saved.
func (r addResult) text(fetched bool) string {
	var b strings.Builder
	for _, o := range slices.Concat(r.Warnings, r.Skipped) {
		b.WriteString(outcomeLine(o))
	}
	fmt.Fprintf(&b, "Added: %d. Merged: %d. Unchanged: %d. Skipped: %d. Papers in the library: %d.\n",
		len(r.Added), len(r.Merged), r.Unchanged, len(r.Skipped), r.Papers)
	untitled, anonymous := r.incomplete()
	if untitled > 0 && !fetched {
		fmt.Fprintf(&b, "Known only by an id, which no search finds: %d. Add them again with --fetch.\n", untitled)
	}
	if anonymous > 0 {
		remedy := "add them again with --fetch, or add a reference manager's export of them"
		if fetched {
			remedy = "add a reference manager's export of them"
		}
		fmt.Fprintf(&b, "Without authors: %d. To complete their records, %s.\n", anonymous, remedy)
	}
	return b.String()
}

// incomplete counts the papers that were left with no title, and the others that have no author.
func (r addResult) incomplete() (untitled, anonymous int) {
	last := map[string]shelf.Outcome{}
	for _, o := range slices.Concat(r.Added, r.Merged) {
		for _, id := range o.Replaces {
			delete(last, id)
		}
		last[o.ID] = o
	}
	for _, o := range last {
		if o.Title == "" {
			untitled++
		} else if o.NoAuthors {
			anonymous++
		}
	}
	return untitled, anonymous
}

func outcomeLine(o shelf.Outcome) string {
	if !o.Standing.Citable() {
		o.Title = "[RETRACTED OR WITHDRAWN] " + o.Title
	}
	text := o.From + ": " + o.Reason
	switch o.Kind {
	case shelf.Added:
		text = o.ID + "  " + o.Title
	case shelf.Merged:
		text = fmt.Sprintf("%s  %s (%s)", o.ID, o.Title, text)
	}
	return fmt.Sprintf("%-8s %s\n", o.Kind, strings.TrimSpace(render.Plain(text)))
}

// A bar shows how far the reading of files has come.
type bar struct {
	display *progress.Display
	// least is the smallest number of things that is worth showing.
	least int
	// stdout is where lines go, so that none lands in the bar.
	stdout io.Writer
}

func (a *app) newBar() bar {
	b := bar{display: progress.New(a.stderr), stdout: a.stdout}
	switch {
	case a.quiet:
		b.least = math.MaxInt
	case !isScreen(a.stderr):
		b.least = 100
	case isScreen(a.stdout):
		b.stdout = b.display
	}
	return b
}

func isScreen(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

func (b bar) update(stage string, done, total int) {
	const width = 20
	if total > b.least {
		filled := width * min(done, total) / total
		b.display.Update(stage, fmt.Sprintf("[%s%s] %d of %d", strings.Repeat("#", filled), strings.Repeat("-", width-filled), done, total))
	}
}
