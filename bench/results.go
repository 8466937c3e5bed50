package bench

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"litreview/review"
)

const resultsFormat = 1

// Results is all that a bench found.
type Results struct {
	Format int `json:"format"`
	// Versions names the builds of litreview that did the runs: several, if one resumed another's work.
	Versions []string `json:"versions"`
	Settings Settings `json:"settings"`
	Repeat   int      `json:"repeat"`
	Parallel int      `json:"parallel"`
	// CasesSHA256 is the hash of Cases, which holds those that were run.
	CasesSHA256 string `json:"cases_sha256"`
	Cases       []Case `json:"cases"`
	// Skipped counts the runs that the total budget left no room for.
	Skipped int       `json:"skipped"`
	Modes   []Summary `json:"modes"`
	// Runs stand in the order of repeats, then of cases, then of modes.
	Runs []Outcome `json:"runs"`
	// File is where [Run] saved these results.
	File string `json:"-"`
}

// Settings is what all the runs have in common. It holds no key.
type Settings struct {
	Request review.Request `json:"request"`
	Sources []string       `json:"sources"`
	Judge   string         `json:"judge,omitempty"`
}

// An Outcome is one case, run once in one mode.
type Outcome struct {
	Case    string `json:"case"`
	Mode    string `json:"mode"`
	Repeat  int    `json:"repeat"` // from 1
	Version string `json:"version"`
	// Error says why the run failed, and then there is no Report.
	Error string `json:"error,omitempty"`
	// Home is the folder that holds the run's journal, if it was kept.
	Home    string           `json:"home,omitempty"`
	Figures map[string]Ratio `json:"figures"`
	Faults  []Fault          `json:"faults"`
	// Usage is what the run cost, even if it failed.
	Usage  review.Usage   `json:"usage"`
	Report *review.Report `json:"report,omitempty"`
}

// A Fault is something wrong with a sentence of a final report.
type Fault struct {
	// Sentence counts from 1, through all the sections.
	Sentence int    `json:"sentence"`
	Figure   string `json:"figure"`
	Detail   string `json:"detail"`
}

// A Summary is one mode's figures, by name. A figure with nothing to measure is absent.
type Summary struct {
	Mode    string              `json:"mode"`
	Runs    int                 `json:"runs"`
	Figures map[string]Estimate `json:"figures"`
}

// An Estimate is a figure over several runs.
type Estimate struct {
	Value float64 `json:"value"`
	// Of counts the runs, sentences or citations that Value rests on.
	Of int `json:"of"`
	// Interval is a 95% interval for the variation between repeats. It needs two of them.
	Interval *[2]float64 `json:"interval,omitempty"`
}

// Summarize returns the figures of the runs in one mode.
func Summarize(mode string, runs []Outcome) Summary {
	summary := Summary{Mode: mode, Figures: map[string]Estimate{}}
	total, repeats := ratios{}, map[int]ratios{}
	for _, run := range runs {
		if run.Mode != mode {
			continue
		}
		if summary.Runs++; repeats[run.Repeat] == nil {
			repeats[run.Repeat] = ratios{}
		}
		for name, r := range run.Figures {
			total.add(name, r.Sum, r.Of)
			repeats[run.Repeat].add(name, r.Sum, r.Of)
		}
	}
	for _, figure := range Figures() {
		pooled := total[figure.Name]
		if pooled.Of == 0 {
			continue
		}
		var values []float64
		for _, repeat := range repeats {
			if r := repeat[figure.Name]; r.Of > 0 {
				values = append(values, r.Sum/r.Of)
			}
		}
		estimate := Estimate{Value: rounded(pooled.Sum / pooled.Of), Of: int(pooled.Of)}
		if len(values) > 1 {
			half := halfWidth(values)
			estimate.Interval = &[2]float64{rounded(max(0, estimate.Value-half)), rounded(estimate.Value + half)}
			if figure.Share {
				estimate.Interval[1] = min(1, estimate.Interval[1])
			}
		}
		summary.Figures[figure.Name] = estimate
	}
	return summary
}

// rounded drops the noise of floating point, so that equal figures compare as equal.
func rounded(v float64) float64 { return math.Round(v*1e9) / 1e9 }

// studentT holds the 97.5th percentile of Student's t, from one degree of freedom to [maxRepeat] less one.
var studentT = [maxRepeat - 1]float64{
	12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262, 2.228,
	2.201, 2.179, 2.160, 2.145, 2.131, 2.120, 2.110, 2.101, 2.093,
}

// halfWidth returns half the width of the 95% interval for the mean of two or more values.
func halfWidth(values []float64) float64 {
	n, mean, squares := float64(len(values)), 0.0, 0.0
	for _, v := range values {
		mean += v / n
	}
	for _, v := range values {
		squares += (v - mean) * (v - mean)
	}
	return studentT[min(len(values)-1, len(studentT))-1] * math.Sqrt(squares/(n-1)/n)
}

// Winner returns the mode whose interval for a figure is clear of every other's, on the better side.
// It returns "" if there is none, as there never is without repeats.
func (r *Results) Winner(f Figure) string {
	for _, mode := range r.Modes {
		own := mode.Figures[f.Name]
		contested := slices.ContainsFunc(r.Modes, func(rival Summary) bool {
			other := rival.Figures[f.Name]
			return rival.Mode != mode.Mode && (other.Interval == nil || lead(f, own, other) <= 0)
		})
		if len(r.Modes) > 1 && own.Interval != nil && !contested {
			return mode.Mode
		}
	}
	return ""
}

// lead returns how far a is better than b, between the nearest ends of their intervals.
func lead(f Figure, a, b Estimate) float64 {
	switch f.Better {
	case 1:
		return a.bounds()[0] - b.bounds()[1]
	case -1:
		return b.bounds()[0] - a.bounds()[1]
	}
	return 0
}

func (e Estimate) bounds() [2]float64 {
	if e.Interval == nil {
		return [2]float64{e.Value, e.Value}
	}
	return *e.Interval
}

const maxResultsBytes = 1 << 30

// ReadResults reads results from their JSON, of at most 1 GiB.
func ReadResults(from io.Reader) (*Results, error) {
	var r Results
	switch err := json.NewDecoder(io.LimitReader(from, maxResultsBytes)).Decode(&r); {
	case err != nil:
		return nil, fmt.Errorf("it is not a bench's results as JSON, of at most 1 GiB: %w", err)
	case r.Format > resultsFormat:
		return nil, fmt.Errorf("it has format %d: use a newer litreview", r.Format)
	case r.CasesSHA256 == "" || len(r.Modes) == 0:
		return nil, errors.New("it holds no bench's results")
	}
	return &r, nil
}
