package benchview

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"text/tabwriter"

	"litreview/bench"
	"litreview/internal/render"
)

// maxProblems is how many failures and faults the terminal lists.
const maxProblems = 20

// Text writes results as a table by question, and then one by mode.
func Text(w io.Writer, r *bench.Results) error {
	t := newTable(w)
	if questions := byQuestion(r); len(questions) > 0 {
		t.row("CASE", "MODE", "STATUS", "GOLD", "1ST DRAFT", "FAULTS", "PAPERS", "TOKENS", "SECONDS")
		for _, q := range questions {
			id := render.Shorten(q.ID, 28)
			for _, a := range q.Answers {
				t.row(id, a.Mode, a.Status, a.Gold, a.FirstDraft, strconv.Itoa(a.Faults), a.Papers, a.Tokens, a.Seconds)
				id = ""
			}
		}
		t.row()
	}
	if all := problems(r); len(all) > 0 {
		for _, line := range all[:min(len(all), maxProblems)] {
			t.row(render.Shorten(line, 200))
		}
		if len(all) > maxProblems {
			t.row(fmt.Sprintf("The JSON and the page list %d more.", len(all)-maxProblems))
		}
		t.row()
	}
	t.row(setting(r))
	writeModes(t, r)
	t.row()
	for _, line := range caveats(r) {
		t.row(line)
	}
	return t.Flush()
}

func writeModes(t table, r *bench.Results) {
	for _, g := range byMode(r) {
		t.row(make([]string, len(r.Modes)+1)...) // empty cells keep the columns in line
		header := []string{strings.ToUpper(g.Name)}
		for _, mode := range r.Modes {
			header = append(header, mode.Mode)
		}
		t.row(header...)
		for _, line := range g.Rows {
			cells := []string{line.Label}
			for _, c := range line.Cells {
				if c.Wins {
					c.Value += "*"
				}
				if c.Interval != "" {
					c.Value += " (" + c.Interval + ")"
				}
				cells = append(cells, c.Value)
			}
			t.row(cells...)
		}
	}
}

func problems(r *bench.Results) []string {
	var lines []string
	for _, o := range r.Runs {
		if o.Error != "" {
			lines = append(lines, fmt.Sprintf("%s, %s: failed: %s", o.Case, o.Mode, o.Error))
		}
		for _, f := range o.Faults {
			lines = append(lines, fmt.Sprintf("%s, %s, sentence %d: %s", o.Case, o.Mode, f.Sentence, f.Detail))
		}
	}
	return lines
}

// Comparison writes the figures that moved.
func Comparison(w io.Writer, c bench.Comparison) error {
	t := newTable(w)
	if len(c.Regressions)+len(c.Improvements) > 0 {
		t.row("CHANGE", "MODE", "FIGURE", "OLD", "NEW")
		writeChanges(t, "worse", c.Regressions)
		writeChanges(t, "better", c.Improvements)
		t.row()
	}
	for _, note := range c.Notes {
		t.row("note: " + note)
	}
	t.row(count(len(c.Regressions), "regression") + ", " + count(len(c.Improvements), "improvement") + ".")
	return t.Flush()
}

func writeChanges(t table, kind string, changes []bench.Change) {
	for _, c := range changes {
		f := figure(c.Figure)
		t.row(kind, c.Mode, c.Figure, value(f, c.Old.Value), value(f, c.New.Value))
	}
}

// A table lines up cells, and keeps what steers a terminal out of them.
type table struct{ *tabwriter.Writer }

func newTable(w io.Writer) table { return table{tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)} }

func (t table) row(cells ...string) {
	for i, text := range cells {
		cells[i] = render.Plain(text)
	}
	fmt.Fprintln(t, strings.Join(cells, "\t"))
}
