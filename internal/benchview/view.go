// Package benchview writes a bench's results for people: as tables for a terminal, and as one HTML page.
package benchview

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"litreview/bench"
	"litreview/review"
)

// absent stands where there was nothing to measure.
const absent = "-"

// A group is figures under a heading, each with a cell for each mode.
type group struct {
	Name string
	Rows []row
}

type row struct {
	bench.Figure
	Cells []cell
}

type cell struct {
	Mode, Value, Interval string
	Of                    int
	Wins                  bool
}

// byMode returns the figures that some mode has.
func byMode(r *bench.Results) []group {
	var groups []group
	for _, f := range bench.Figures() {
		line, winner := row{Figure: f}, r.Winner(f)
		for _, mode := range r.Modes {
			c := cell{Mode: mode.Mode, Value: absent, Wins: winner != "" && mode.Mode == winner}
			if e, ok := mode.Figures[f.Name]; ok {
				c.Value, c.Interval, c.Of = value(f, e.Value), interval(f, e), e.Of
			}
			line.Cells = append(line.Cells, c)
		}
		if !slices.ContainsFunc(line.Cells, func(c cell) bool { return c.Value != absent }) {
			continue
		}
		if len(groups) == 0 || groups[len(groups)-1].Name != f.Group {
			groups = append(groups, group{Name: f.Group})
		}
		last := &groups[len(groups)-1]
		last.Rows = append(last.Rows, line)
	}
	return groups
}

// value never rounds a share to all or to none, so that one fault in thousands shows.
func value(f bench.Figure, v float64) string {
	switch {
	case !f.Share:
		return number(v)
	case v == 0 || v == 1:
		return fmt.Sprintf("%.0f%%", 100*v)
	}
	return fmt.Sprintf("%.1f%%", min(max(100*v, 0.1), 99.9))
}

// number returns three significant digits, or a whole number with its thousands marked.
func number(v float64) string {
	if v >= 100 || v <= 0 {
		return humanize.Comma(int64(math.Round(v)))
	}
	return strings.TrimSuffix(strings.TrimRight(strconv.FormatFloat(v, 'f', 2-int(math.Floor(math.Log10(v))), 64), "0"), ".")
}

func interval(f bench.Figure, e bench.Estimate) string {
	if e.Interval == nil || e.Interval[0] == e.Interval[1] {
		return ""
	}
	return value(f, e.Interval[0]) + " to " + value(f, e.Interval[1])
}

func figure(name string) bench.Figure {
	all := bench.Figures()
	return all[slices.IndexFunc(all, func(f bench.Figure) bool { return f.Name == name })]
}

// A question is a case and its runs, mode by mode.
type question struct {
	bench.Case
	Number  int
	Answers []answer
}

type answer struct {
	Mode, Status string
	// Gold is the strictest figure that the case has a known answer for.
	Gold, FirstDraft, Papers, Tokens, Seconds string
	Faults                                    int
	// First is the first of the repeats.
	First bench.Outcome
}

func byQuestion(r *bench.Results) []question {
	type key struct{ id, mode string }
	runs := map[key][]bench.Outcome{}
	for _, o := range r.Runs {
		runs[key{o.Case, o.Mode}] = append(runs[key{o.Case, o.Mode}], o)
	}
	var questions []question
	for i, c := range r.Cases {
		q := question{Case: c, Number: i + 1}
		for _, mode := range r.Modes {
			if own := runs[key{c.ID, mode.Mode}]; len(own) > 0 {
				q.Answers = append(q.Answers, answerOf(own))
			}
		}
		if len(q.Answers) > 0 {
			questions = append(questions, q)
		}
	}
	return questions
}

func answerOf(runs []bench.Outcome) answer {
	a := answer{Mode: runs[0].Mode, First: runs[0]}
	figures := bench.Summarize(a.Mode, runs).Figures
	show := func(name string) string {
		if e, ok := figures[name]; ok {
			return value(figure(name), e.Value)
		}
		return absent
	}
	a.FirstDraft, a.Papers, a.Seconds, a.Tokens = show("draft_sound"), show("papers_cited"), show("seconds"), number(tokens(figures))
	var statuses []string
	for _, o := range runs {
		if a.Faults += len(o.Faults); !slices.Contains(statuses, status(o)) {
			statuses = append(statuses, status(o))
		}
	}
	a.Status, a.Gold = strings.Join(statuses, ", "), absent
	for _, name := range []string{"evidence@5", "paper@3", "recall@10", "right_refusals", "disagreement_shown", "parts_answered"} {
		if _, ok := figures[name]; ok {
			a.Gold = name + " " + show(name)
			break
		}
	}
	return a
}

func tokens(figures map[string]bench.Estimate) float64 {
	return figures["input_tokens"].Value + figures["output_tokens"].Value
}

func status(o bench.Outcome) string {
	if o.Report == nil {
		return "failed"
	}
	return strings.ReplaceAll(string(o.Report.Status), "_", " ")
}

// setting says in a line what was run.
func setting(r *bench.Results) string {
	engine := "the built-in engine"
	if writers := r.Settings.Request.Models.For(review.Writer); len(writers) > 0 {
		engine = writers[0]
	}
	text := fmt.Sprintf("%s, %s each, with %s, on %s", count(len(r.Cases), "case"), count(r.Repeat, "run"), engine, strings.Join(r.Settings.Sources, " and "))
	if r.Settings.Judge != "" {
		text += ", judged by " + r.Settings.Judge
	}
	return text + "."
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// caveats returns what a reader must know before trusting the figures.
func caveats(r *bench.Results) []string {
	var all []string
	say := func(applies bool, text string) {
		if applies {
			all = append(all, text)
		}
	}
	byModel := len(r.Settings.Request.Models.For(review.Writer)) > 0
	say(r.Skipped > 0, fmt.Sprintf("The total budget left no room for %s. The same command carries on from here, if the budget allows.", count(r.Skipped, "run")))
	say(!byModel, "No model wrote these reports: the figures compare rules and plumbing, not reasoning.")
	for _, m := range r.Modes {
		share := m.Figures["draft_by_rules"].Value
		say(share > 0, fmt.Sprintf("In %s, rules drafted %s of the runs in the model's place, and the coverage of those is theirs.", m.Mode, value(bench.Figure{Share: true}, share)))
	}
	say(byModel && r.Settings.Judge == "", "Support was not measured: name a judge with --judge-model.")
	say(r.Repeat < 2 && len(r.Modes) > 1, "Each case ran once, so no difference is called a win. --repeat gives intervals.")
	say(r.Repeat > 1, "Intervals are 95%, for the variation between repeats of these cases. A win, marked *, is an interval clear of all the others.")
	say(r.Parallel > 1, fmt.Sprintf("%d cases ran at once, which may have lengthened their seconds.", r.Parallel))
	say(slices.ContainsFunc(r.Runs, func(o bench.Outcome) bool { return o.Usage.Estimated }), "Some token counts are estimates, since the server gave none.")
	say(len(r.Versions) > 1, "The runs were done by different builds: "+strings.Join(r.Versions, ", ")+".")
	return all
}
