package relevance

import (
	"math"
	"slices"

	"litreview/citations"
)

// Standing returns the factor by which a paper's evidence is weighed, given its
// fit and the best paper's. It falls steeply: a fine sentence from a paper on
// something else is no answer.
func Standing(fit, best float64) float64 {
	if best == 0 {
		return 1
	}
	share := fit / best
	return share * share * share
}

// crowding is what each pick from a paper leaves of the scores of its other passages.
const crowding = 0.7

// Closest picks at most limit passages from ranked evidence, best first. Each pick
// from a paper weighs on its next, so that one paper does not crowd out others that
// answer as well, and a passage that repeats one already picked is left out.
func Closest(evidence []citations.Evidence, limit int) []citations.Evidence {
	rest := slices.Clone(evidence)
	var picked []citations.Evidence
	taken := map[string]float64{}
	for len(picked) < limit && len(rest) > 0 {
		best, bestScore := 0, -1.0
		for i, e := range rest {
			if score := e.Score * math.Pow(crowding, taken[e.Paper]); score > bestScore {
				best, bestScore = i, score
			}
		}
		e := rest[best]
		rest = slices.Delete(rest, best, best+1)
		switch i := slices.IndexFunc(picked, func(p citations.Evidence) bool { return Repeats(e.Passage, p.Passage) }); {
		case i < 0:
			picked = append(picked, e)
			taken[e.Paper]++
		case picked[i].Row != nil && e.Row == nil: // a sentence reads better than its row
			e.Score, e.Match = picked[i].Score, max(e.Match, picked[i].Match)
			picked[i] = e
		}
	}
	return picked
}

// PrimaryFirst moves a paper's primary result ahead of the first of its post hoc
// or subgroup results, adding it from primaries if it is not there.
func PrimaryFirst(evidence []citations.Evidence, primaries map[string]citations.Evidence) []citations.Evidence {
	var ordered []citations.Evidence
	told := map[string]bool{}
	for _, e := range evidence {
		secondary := e.PostHoc || e.Subgroup
		if primary, ok := primaries[e.Paper]; ok && secondary && !told[e.Paper] {
			ordered, told[e.Paper] = append(ordered, primary), true
		}
		if !slices.ContainsFunc(ordered, func(have citations.Evidence) bool { return have.Handle == e.Handle }) {
			ordered = append(ordered, e)
		}
		told[e.Paper] = told[e.Paper] || e.Primary && !secondary
	}
	return ordered
}
