package appraise

import (
	"slices"
	"strings"

	"litreview/internal/sentence"
)

// A Direction is the way that a finding points.
type Direction string

// The directions. Higher and Lower are said of the outcome in the group that the
// sentence is about, and say nothing of whether that is good.
const (
	Higher       Direction = "higher"
	Lower        Direction = "lower"
	Differs      Direction = "differs" // a clear difference whose sign cannot be told
	NoDifference Direction = "no significant difference"
	Unclear      Direction = "unclear"
)

// alpha is the level at which a p-value counts as significant.
const alpha = 0.05

// DirectionOf reads the direction of the finding that text states. It is [Unclear] if
// text states none, or states a difference in one thing and none in another.
// Of several sentences that disagree, the first with a direction decides.
func DirectionOf(text string) Direction {
	if d := directionOf(tokenize(text)); d != Unclear {
		return d
	}
	for _, s := range sentence.Split(text) {
		if d := directionOf(tokenize(s)); d != Unclear {
			return d
		}
	}
	return Unclear
}

func directionOf(p passage) Direction {
	hits := directionBook().hits(p)
	t := weigh(p, hits)
	switch saysNone, saysSome := t.denials+t.failedTests > 0, t.claims+t.passedTests > 0; {
	case saysNone && saysSome:
		return t.settle(union(hits))
	case saysNone:
		return NoDifference
	case saysSome:
		return sign(hits)
	}
	switch c := union(hits); {
	case c.has(alike) && c.has(apart):
		return Unclear
	case c.has(alike):
		return NoDifference
	case c.has(apart) && !c.has(untested):
		return sign(hits)
	}
	return Unclear
}

// A tally counts what a text says for and against a difference.
type tally struct {
	claims, denials          int // in words
	passedTests, failedTests int // in p-values, or failing those in confidence intervals
	// deniesBetween means that a denial is about the groups' comparison,
	// and claimsBetween that a claim or a test is.
	deniesBetween, claimsBetween bool
}

// nearby is how many tokens may part a statement from the comparison that it is about.
const nearby = 8

func weigh(p passage, hits []hit) tally {
	var t tally
	c := union(hits)
	for _, h := range hits {
		switch h.cue {
		case null:
			t.denials++
			t.deniesBetween = t.deniesBetween || near(hits, betweenGroups, h)
		case affirmed:
			if !covered(hits, null, h.end-1) && !covered(hits, null, h.start-1) {
				t.claims++
				t.claimsBetween = t.claimsBetween || near(beforeDenial(hits, h), betweenGroups|against, h)
			}
		case pValue:
			if !covered(hits, threshold, h.start) {
				significant, known := readPValue(p, h)
				t.count(significant, known)
				t.claimsBetween = t.claimsBetween || significant && known && c.has(apart)
			}
		case interval:
			if !c.has(pValue) {
				t.count(readInterval(p, hits, h))
			}
		}
	}
	return t
}

func (t *tally) count(significant, known bool) {
	switch {
	case known && significant:
		t.passedTests++
	case known:
		t.failedTests++
	}
}

// settle decides a text that speaks both for and against a difference, where it has a last
// word, or sets a change within groups apart from their comparison.
func (t tally) settle(c cue) Direction {
	switch {
	case c.has(groupsDiffer) && !t.deniesBetween:
		return Differs
	case c.has(groupsDiffer | exception):
		return Unclear
	case c.has(takenBack) && !t.claimsBetween, t.deniesBetween && !t.claimsBetween:
		return NoDifference
	}
	return Unclear
}

// beforeDenial returns the hits that come before the first denial after a claim.
func beforeDenial(hits []hit, claim hit) []hit {
	if i := slices.IndexFunc(hits, func(h hit) bool { return h.cue == null && h.start >= claim.end }); i >= 0 {
		return hits[:i]
	}
	return hits
}

func near(hits []hit, wanted cue, to hit) bool {
	for _, h := range hits {
		if h.cue.has(wanted) && h.start <= to.end+nearby && to.start <= h.end+nearby {
			return true
		}
	}
	return false
}

func readPValue(p passage, h hit) (significant, known bool) {
	value, ok := p.number(h.end - 1)
	if !ok || value > 1 {
		return false, false
	}
	switch relation := p.words(h.start, h.end); {
	case strings.ContainsAny(relation, ">≥"):
		return false, value >= alpha
	case strings.ContainsAny(relation, "<≤"):
		return true, value <= alpha
	}
	return value < alpha, value != alpha
}

// readInterval tells whether a confidence interval leaves out the value of no effect.
// One around a single group's mean says nothing, so it must be a ratio's, or reach below zero.
func readInterval(p passage, hits []hit, h hit) (significant, known bool) {
	i := h.end
	for i < h.end+4 && p.key(i) != numberKey {
		i++
	}
	j := i + 1
	if key := p.key(j); key == "to" || key == "," || key == ";" {
		j++
	}
	low, okLow := p.number(i)
	high, okHigh := p.number(j)
	switch {
	case !okLow || !okHigh:
		return false, false
	case p.negative(i):
		return p.negative(j), low != 0 && high != 0
	case near(hits, ratio, h) && low < high:
		return low > 1 || high < 1, low != 1 && high != 1
	}
	return false, false
}

// negative reports whether a minus sign, and not a range's dash, stands before token i.
func (p passage) negative(i int) bool {
	gap := p.text[p.tokens[i-1].end:p.tokens[i].start]
	dashes := strings.Count(gap, "-") + strings.Count(gap, "−") + strings.Count(gap, "–")
	return dashes > 1 || dashes == 1 && p.key(i-1) != numberKey
}

// sign tells which way a difference points, if every word of direction agrees and
// the sentence is about the treated group.
func sign(hits []hit) Direction {
	var c cue
	for _, h := range hits {
		if h.cue.has(rise|fall|unsigned) && !covered(hits, idiom|null, h.start) {
			c |= h.cue
		}
	}
	switch {
	case !aboutTreated(hits):
		return Differs
	case c == rise:
		return Higher
	case c == fall:
		return Lower
	}
	return Differs
}

// aboutTreated reports whether the subject of a comparison is the treated group. Of two
// groups that are both treated, or only lettered, the reader could take either for that.
func aboutTreated(hits []hit) bool {
	comparator, compares := first(hits, against)
	if control, ok := first(hits, controlArm); ok {
		return compares && comparator.start < control.start
	}
	c := union(hits)
	return c.has(treatedArm) || c.has(causes) && !c.has(anyArm)
}
