package benchview

import (
	"math"
	"slices"

	"litreview/bench"
)

// The plot's edges, within a view box of 360 by 250.
const left, right, top, bottom = 52.0, 345.0, 14.0, 204.0

// A chart is marks and lines, in the coordinates of its view box.
type chart struct {
	Title, XLabel  string
	XTicks, YTicks []tick
	Marks          []mark
	Lines          []line
}

type tick struct {
	At    float64
	Label string
}

// A mark is one mode's point, with its interval from Low to High.
type mark struct {
	Series          int
	X, Y, Low, High float64
	Label           string
}

type line struct {
	Series int
	Points [][2]float64
}

// An axis runs from zero to a round number.
type axis struct{ step, end, from, to float64 }

func newAxis(largest, from, to float64) axis {
	if largest <= 0 {
		largest = 1
	}
	step := math.Pow(10, math.Floor(math.Log10(largest/4)))
	for _, factor := range []float64{1, 2, 5, 10} {
		if largest/(step*factor) <= 5 {
			step *= factor
			break
		}
	}
	return axis{step, step * math.Ceil(largest/step), from, to}
}

func (a axis) at(v float64) float64 { return math.Round(10*(a.from+(a.to-a.from)*v/a.end)) / 10 }

func (a axis) ticks(label func(float64) string) []tick {
	var ticks []tick
	for i := range int(math.Round(a.end/a.step)) + 1 {
		v := float64(i) * a.step
		ticks = append(ticks, tick{a.at(v), label(v)})
	}
	return ticks
}

// costCharts plots each measure of accuracy against tokens, or against seconds if no model ran.
func costCharts(r *bench.Results) []chart {
	cost, unit := tokens, "tokens a run"
	if !slices.ContainsFunc(r.Modes, func(s bench.Summary) bool { return tokens(s.Figures) > 0 }) {
		cost, unit = func(f map[string]bench.Estimate) float64 { return f["seconds"].Value }, "seconds a run"
	}
	largest := 0.0
	for _, mode := range r.Modes {
		largest = max(largest, cost(mode.Figures))
	}
	x, y := newAxis(1.05*largest, left, right), axis{0.25, 1, bottom, top}
	var charts []chart
	for _, name := range []string{"draft_sound", "support", "evidence@5", "recall@10", "parts_answered"} {
		f := figure(name)
		c := chart{Title: f.Label, XLabel: unit, XTicks: x.ticks(number), YTicks: y.ticks(func(v float64) string { return number(100*v) + "%" })}
		if name == "draft_sound" {
			c.Title = "first draft: " + f.Label
		}
		for i, mode := range r.Modes {
			if e, ok := mode.Figures[name]; ok {
				m := mark{Series: i, X: x.at(cost(mode.Figures)), Y: y.at(e.Value)}
				m.Low, m.High, m.Label = m.Y, m.Y, mode.Mode+": "+value(f, e.Value)+" at "+number(cost(mode.Figures))+" "+unit
				if e.Interval != nil {
					m.Low, m.High = y.at(e.Interval[0]), y.at(e.Interval[1])
				}
				c.Marks = append(c.Marks, m)
			}
		}
		if len(c.Marks) > 0 {
			charts = append(charts, c)
		}
	}
	return charts
}

// maxLines is how many runs of a mode are drawn.
const maxLines = 50

// contextCharts plots the size of each prompt of each run, a chart a mode, all on the same axes.
func contextCharts(r *bench.Results) []chart {
	calls, largest := 0, 0
	for _, o := range r.Runs {
		calls = max(calls, len(o.Usage.Calls))
		for _, call := range o.Usage.Calls {
			largest = max(largest, call.Input)
		}
	}
	if calls == 0 {
		return nil
	}
	x, y := newAxis(float64(max(calls, 4)), left, right), newAxis(float64(largest), bottom, top)
	var charts []chart
	for i, mode := range r.Modes {
		c := chart{Title: mode.Mode + ": input tokens", XLabel: "model call", XTicks: x.ticks(number), YTicks: y.ticks(number)}
		for _, o := range r.Runs {
			if o.Mode != mode.Mode || len(o.Usage.Calls) == 0 || len(c.Lines) == maxLines {
				continue
			}
			l := line{Series: i}
			for turn, call := range o.Usage.Calls {
				l.Points = append(l.Points, [2]float64{x.at(float64(turn + 1)), y.at(float64(call.Input))})
			}
			l.Points = append(l.Points, l.Points[len(l.Points)-1]) // so that one call draws a dot
			c.Lines = append(c.Lines, l)
		}
		charts = append(charts, c)
	}
	return charts
}
