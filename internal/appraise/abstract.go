package appraise

import (
	"slices"

	"litreview/sources"
)

// A stage is a part of an abstract. With or without headings, they come in this order.
type stage int

const (
	opening stage = iota
	doing
	finding
	stageCount
)

// stagesUnder returns the first and last stage that a part of an abstract may hold.
func stagesUnder(at Place, heading cue) (from, to stage) {
	switch {
	case heading.has(procedure) && heading.has(ownFinding): // "Methods and findings"
		return doing, finding
	case at.Kind == sources.Introduction, heading.has(aim):
		return opening, doing
	case at.Kind != "" || heading.has(paperwork|weakness|othersWork):
		return finding, finding
	case at.Position >= 0.5:
		return doing, finding
	}
	return opening, finding
}

// abstractRoles finds the division of an abstract into stages that fits its cues best,
// so that a sentence with no cue of its own takes the role of its neighbours.
func abstractRoles(cues []cue, from, to stage) []Role {
	// best[i][s] is the best fit of sentences 0 to i, with sentence i in stage s.
	best := make([][stageCount]int, len(cues))
	for i, c := range cues {
		for s := from; s <= to; s++ {
			best[i][s] = fit(c, s) + expected(s, i, len(cues), from, to)
			if i > 0 {
				best[i][s] += slices.Max(best[i-1][from : s+1])
			}
		}
	}
	all := make([]Role, len(cues))
	last := to
	for i, c := range slices.Backward(cues) {
		open := best[i][from : last+1]
		last = from + stage(slices.Index(open, slices.Max(open)))
		all[i] = roleInStage(c, last)
	}
	return all
}

func fit(c cue, s stage) int {
	total := 0
	for _, w := range stageWeights {
		if c.has(w.cue) {
			total += w.fit[s]
		}
	}
	return total
}

// expected favours the stage that sentence i of n usually has.
func expected(s stage, i, n int, from, to stage) int {
	switch {
	case i == 0 && s == from && n > 1 && from == opening:
		return 3
	case i == 0 && s == from && n > 1:
		return 1
	case to == finding && s == finding && 2*i >= n:
		return 2
	case to == finding && s == doing && i > 1 && 2*i < n, to == doing && s == opening:
		return 1
	}
	return 0
}

// anyFinding holds every cue that a finding, however hedged, may have.
const anyFinding = observation | statistic | number | ownFinding | verdict | speculation | harm

func roleInStage(c cue, s stage) Role {
	switch {
	case c.has(paperwork):
		return Method
	case s == finding && c.has(flow) && !c.has(observation|statistic):
		return Method
	case s == finding && c.has(procedure) && c.has(pastTense) && !c.has(anyFinding):
		return Method
	case s == finding:
		return inConclusion(c, "")
	case c.has(ownFinding) && c.has(ownWork) && !c.has(aim|othersWork|recalled):
		return Result
	case s == doing, c.has(aim), c.has(ownWork) && c.has(procedure|designTerm):
		return Method
	}
	return Background
}
