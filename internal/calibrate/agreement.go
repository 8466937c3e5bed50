package calibrate

import (
	"maps"
	"slices"
)

// Agreement is how well one way of labelling agrees with the right labels.
type Agreement struct {
	Accuracy float64 `json:"accuracy"`
	// MacroF1 is the mean F1 of the labels that are right for some claim.
	MacroF1 float64 `json:"macro_f1"`
	// Kappa is Cohen's. It is zero where chance alone would agree every time.
	Kappa float64 `json:"kappa"`
}

// Scores sets the judge beside the rule that always gives the commonest label.
type Scores struct {
	Judge         Agreement `json:"judge"`
	Majority      Agreement `json:"majority"`
	MajorityLabel string    `json:"majority_label"`
	// Confusion counts claims by their right label, and then by the judge's.
	Confusion map[string]map[string]int `json:"confusion"`
}

// Score scores one or more verdicts on the three labels.
func Score(verdicts []Verdict) Scores {
	s := Scores{Confusion: map[string]map[string]int{}}
	counts := map[string]int{}
	for _, v := range verdicts {
		if counts[v.Label]++; s.Confusion[v.Label] == nil {
			s.Confusion[v.Label] = map[string]int{}
		}
		s.Confusion[v.Label][v.Judged]++
	}
	s.MajorityLabel = slices.MaxFunc(slices.Sorted(maps.Keys(counts)), func(a, b string) int { return counts[a] - counts[b] })
	always := map[string]map[string]int{}
	for label, n := range counts {
		always[label] = map[string]int{s.MajorityLabel: n}
	}
	s.Judge, s.Majority = agreement(s.Confusion), agreement(always)
	return s
}

// ScoreSupport scores verdicts on the one distinction that a bench uses: supported, or not.
func ScoreSupport(verdicts []Verdict) Scores {
	merge := func(label string) string {
		if label == Contradicted || label == Unsupported {
			return "not supported"
		}
		return label
	}
	merged := make([]Verdict, len(verdicts))
	for i, v := range verdicts {
		merged[i] = Verdict{Label: merge(v.Label), Judged: merge(v.Judged)}
	}
	return Score(merged)
}

func agreement(confusion map[string]map[string]int) Agreement {
	right, given, total := map[string]int{}, map[string]int{}, 0
	for label, row := range confusion {
		for judged, n := range row {
			right[label], given[judged], total = right[label]+n, given[judged]+n, total+n
		}
	}
	var a Agreement
	agreed, byChance := 0, 0
	for _, label := range slices.Sorted(maps.Keys(right)) {
		agreed, byChance = agreed+confusion[label][label], byChance+right[label]*given[label]
		a.MacroF1 += 2 * float64(confusion[label][label]) / float64(right[label]+given[label]) / float64(len(right))
	}
	a.Accuracy = float64(agreed) / float64(total)
	if byChance < total*total {
		a.Kappa = float64(agreed*total-byChance) / float64(total*total-byChance)
	}
	return a
}
