package builtin

import (
	"cmp"
	"slices"

	"litreview/citations"
	"litreview/internal/relevance"
	"litreview/internal/terms"
)

// The share of the closest finding's match at which another is about the same thing,
// and at which one that decides may lead in place of one that does not.
const (
	asClose     = 0.8
	closeEnough = 0.5
)

// order puts the findings that answer first. Among those about the same thing, the
// primary result leads, or failing that a measured one, however well a conclusion echoes the question.
func (n *Notes) order() {
	slices.SortStableFunc(n.Findings, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(min(len(b.Answers), 1), min(len(a.Answers), 1)), cmp.Compare(b.Score, a.Score))
	})
	if !n.answersAny() {
		return
	}
	top := n.Findings[0]
	near := func(f Finding) bool { return f.Match >= asClose*top.Match }
	for _, leads := range []func(Finding) bool{
		func(f Finding) bool {
			return near(f) && f.Primary && (!top.Primary || f.Handle == top.Handle || !isMeasured(top.Passage))
		},
		func(f Finding) bool { return near(f) && f.decides() },
		func(f Finding) bool {
			return !top.decides() && f.decides() && f.Primary && f.Match >= closeEnough*top.Match
		},
		near,
	} {
		i := slices.IndexFunc(n.Findings, func(f Finding) bool {
			return len(f.Answers) > 0 && f.Row == nil && !f.PostHoc && !f.Subgroup && !f.Baseline && isMeasured(f.Passage) && leads(f)
		})
		if i >= 0 {
			lead := n.Findings[i]
			lead.Score = top.Score
			rest := slices.DeleteFunc(slices.Delete(n.Findings, i, i+1), lead.belies)
			for j := range rest {
				rest[j].spare = lead.supersedes(rest[j])
			}
			n.Findings = slices.Insert(rest, 0, lead)
			return
		}
	}
}

func (f Finding) decides() bool { return f.Direction != citations.Unclear }

// belies reports whether f is a measured null result that the paper's discussion retells with no figure, and not as null.
func (f Finding) belies(other Finding) bool {
	null := citations.NoDifference
	return f.Direction == null && other.Direction != null && !isMeasured(other.Passage) &&
		f.Match >= asClose*other.Match && inDiscussion(other)
}

func inDiscussion(f Finding) bool { return slices.Contains(words(f.Section), "discussion") }

// supersedes reports whether a measured finding leaves nothing for another to add: the other states
// no comparison, or is no closer to the question and says the same in words or is one stratum of a table.
func (f Finding) supersedes(other Finding) bool {
	agrees := (other.Direction == citations.NoDifference) == (f.Direction == citations.NoDifference)
	inWords := !isMeasured(other.Passage)
	if other.Baseline || inWords && other.Direction == citations.Unclear {
		return true
	}
	return f.Match >= asClose*other.Match && (inWords && agrees || other.Row != nil && other.Subgroup)
}

// isMeasured reports whether a passage gives figures, and not only words.
func isMeasured(p citations.Passage) bool {
	text := p.Before + " " + p.Quote
	return len(relevance.Figures(text)) > 0 || holdsAny(text, statistics)
}

var statistics = terms.Set(`p ci`)
