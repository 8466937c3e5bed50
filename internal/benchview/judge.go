package benchview

import (
	"fmt"
	"io"
	"slices"
	"strconv"

	"litreview/internal/calibrate"
	"litreview/internal/llm"
)

// A Calibration is the measure of one judge.
type Calibration struct {
	Model string `json:"model"`
	// Claims counts those in the file, and Sample those that were drawn. Verdicts is shorter if the judging was cut short.
	Claims      int                 `json:"claims"`
	Sample      int                 `json:"sample"`
	Seed        uint64              `json:"seed"`
	Batch       int                 `json:"batch"`
	ThreeLabels calibrate.Scores    `json:"three_labels"`
	Support     calibrate.Scores    `json:"supported_or_not"`
	Usage       llm.Usage           `json:"tokens"`
	Seconds     float64             `json:"seconds"`
	Verdicts    []calibrate.Verdict `json:"verdicts"`
}

// Text writes the judge's figures beside those of the majority class.
func (c Calibration) Text(w io.Writer) error {
	t := newTable(w)
	t.row(fmt.Sprintf("%s judged %d of %s (seed %d, up to %d a call), with %s input and %s output tokens, in %s s.", c.Model,
		len(c.Verdicts), count(c.Claims, "claim"), c.Seed, c.Batch, number(float64(c.Usage.Input)), number(float64(c.Usage.Output)), number(c.Seconds)))
	t.row()
	t.row("LABELS", "BY", "ACCURACY", "MACRO-F1", "KAPPA")
	write := func(labels string, s calibrate.Scores) {
		line := func(labels, by string, a calibrate.Agreement) {
			t.row(labels, by, fmt.Sprintf("%.3f", a.Accuracy), fmt.Sprintf("%.3f", a.MacroF1), fmt.Sprintf("%.3f", a.Kappa))
		}
		line(labels, "the judge", s.Judge)
		line("", fmt.Sprintf("majority class (%s)", s.MajorityLabel), s.Majority)
	}
	write("all three", c.ThreeLabels)
	write("supported or not", c.Support)
	t.row()
	given := slices.Concat(calibrate.Labels, []string{calibrate.NoVerdict})
	t.row(slices.Concat([]string{`RIGHT \ JUDGED`}, given)...)
	for _, label := range calibrate.Labels {
		cells := []string{label}
		for _, judged := range given {
			cells = append(cells, strconv.Itoa(c.ThreeLabels.Confusion[label][judged]))
		}
		t.row(cells...)
	}
	t.row()
	t.row("The verdicts flipped, swapped and significance count as contradicted; overreach and consensus as unsupported.")
	t.row("A claim with no verdict counts as wrong.")
	return t.Flush()
}
