// Package progress tells a person what a run is doing: in one line that is
// redrawn on a terminal, and in a few plain lines elsewhere.
//
// It never reads from a terminal or changes its modes, so a kill leaves nothing to restore.
package progress

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"runtime"
	"sync"
	"time"
	"unicode"

	"golang.org/x/term"
	"golang.org/x/text/width"
)

const (
	frameTime = 100 * time.Millisecond
	// plainGap is the least time between plain lines of one stage.
	plainGap  = 5 * time.Second
	eraseLine = "\r\x1b[K"
)

// A Display shows progress. It is safe for concurrent use.
type Display struct {
	out     io.Writer
	columns func() int // nil where a line cannot be redrawn
	began   time.Time

	mu          sync.Mutex
	stage, text string
	printed     time.Time
	ticker      *time.Timer // set while the line is live
	drawn       bool
	held        *bytes.Buffer // what was written while a prompt has the screen
}

// New returns a display that writes to out. Call [Display.Clear] when the work is done.
func New(out io.Writer) *Display {
	d := &Display{out: out, began: time.Now()}
	if file, ok := out.(*os.File); ok && term.IsTerminal(int(file.Fd())) && erases() {
		d.columns = func() int {
			if columns, _, err := term.GetSize(int(file.Fd())); err == nil && columns > 0 {
				return columns
			}
			return 80
		}
	}
	return d
}

// erases reports whether the terminal can be expected to know eraseLine.
func erases() bool {
	if name := os.Getenv("TERM"); name != "" {
		return name != "dumb"
	}
	return runtime.GOOS == "windows" && os.Getenv("WT_SESSION") != ""
}

// Update says what is being done. Neither argument may hold a control character.
func (d *Display) Update(stage, text string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	switch {
	case d.held != nil:
	case d.columns != nil && d.ticker == nil:
		d.ticker = time.AfterFunc(frameTime, d.draw)
	case d.columns == nil && (stage != d.stage || time.Since(d.printed) >= plainGap):
		fmt.Fprintf(d.out, "%s: %s\n", stage, text)
		d.printed = time.Now()
	}
	d.stage, d.text = stage, text
}

func (d *Display) draw() {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.ticker == nil {
		return
	}
	const spinner = `|/-\`
	elapsed := time.Since(d.began)
	line := fmt.Sprintf("%c %s  %s: %s", spinner[int(elapsed/frameTime)%len(spinner)], elapsed.Truncate(time.Second), d.stage, d.text)
	// A line that wrapped could not be erased, and some terminals wrap in the last column.
	fmt.Fprint(d.out, eraseLine+fit(line, d.columns()-1))
	d.drawn = true
	d.ticker.Reset(frameTime)
}

// Write writes whole lines that stay, above the live one.
func (d *Display) Write(lines []byte) (int, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.held != nil {
		return d.held.Write(lines)
	}
	d.erase()
	return d.out.Write(lines)
}

// Hold leaves the screen to a prompt or an editor. What is written meanwhile appears on release.
func (d *Display) Hold() (release func()) {
	d.mu.Lock()
	d.held = new(bytes.Buffer)
	d.mu.Unlock()
	d.Clear()
	return func() {
		d.mu.Lock()
		defer d.mu.Unlock()
		fmt.Fprint(d.out, d.held)
		d.held = nil
	}
}

// Clear takes the live line away until the next [Display.Update].
func (d *Display) Clear() {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.ticker != nil {
		d.ticker.Stop()
		d.ticker = nil
	}
	d.erase()
}

func (d *Display) erase() {
	if d.drawn {
		fmt.Fprint(d.out, eraseLine)
		d.drawn = false
	}
}

// fit cuts text so that it takes at most so many columns. Where terminals disagree on a character, it counts two.
func fit(text string, columns int) string {
	for i, r := range text {
		switch kind := width.LookupRune(r).Kind(); {
		case kind == width.Neutral && unicode.IsLetter(r), kind == width.EastAsianNarrow, kind == width.EastAsianHalfwidth:
			columns--
		default:
			columns -= 2
		}
		if columns < 0 {
			return text[:i]
		}
	}
	return text
}
