package verify

import (
	"cmp"
	"slices"
	"strings"

	"litreview/citations"
	"litreview/internal/verify/draft"
)

// closestPassages is how many passages of each cited paper a claim shows.
const closestPassages = 3

// A claimCheck is one sentence and the papers that it cites.
type claimCheck struct {
	draft.Sentence
	works  []*work // the auditor's
	papers []*paperText
	// ranked holds the passages of all the papers, closest first.
	ranked []match
	// pinned holds the passages in which its quotations and numbers were found.
	pinned []*passage
	// countLeads holds the word before each count so far.
	countLeads []string
	// unread is set if a cited work could not be read at all, and partial if one was read only as its abstract.
	unread, partial bool
	findings        []Finding
}

// check makes the checks of a sentence that need no model.
func (a *auditor) check(s draft.Sentence) Claim {
	c := &claimCheck{Sentence: s, works: a.works, findings: []Finding{}}
	claim := Claim{Line: s.Line, Text: s.Text, Closest: []citations.Passage{}}
	for _, cite := range s.Cites {
		if !slices.Contains(claim.References, cite.Work+1) {
			claim.References = append(claim.References, cite.Work+1)
			c.take(a.works[cite.Work])
		}
	}
	c.checkCredits()
	c.sortRanked()
	if len(c.papers) > 0 && !c.checkRow() {
		for _, q := range s.Quotes {
			c.findings = append(c.findings, c.checkQuote(q))
		}
		c.checkNumbers()
	}
	for _, t := range c.papers {
		claim.Closest = append(claim.Closest, c.closestIn(t)...)
	}
	if len(c.papers) > 0 && len(claim.Closest) == 0 && s.Form != draft.Cell {
		c.add(Support, Unknown, "no passage that was read has a word in common with the sentence")
	}
	claim.Findings, claim.Status = c.findings, statusOf(c.findings, Unjudged)
	return claim
}

func (c *claimCheck) sortRanked() {
	slices.SortStableFunc(c.ranked, func(a, b match) int { return cmp.Compare(b.score, a.score) })
}

func (c *claimCheck) add(check Check, result Result, format string, args ...any) {
	c.findings = append(c.findings, finding(check, result, format, args...))
}

// take passes what is amiss with a cited work on to the sentence, and ranks the work's passages.
func (c *claimCheck) take(w *work) {
	for _, f := range w.findings {
		if f.Check == Standing && f.Result == Failed && speaksOfRetraction(c.Sentence) {
			f.Result = Noted
		}
		if !strings.HasPrefix(f.Detail, w.Label+" ") {
			f.Detail = w.Label + ": " + f.Detail
		}
		if f.Result != Passed {
			c.findings = append(c.findings, f)
		}
	}
	switch {
	case w.text == nil:
		c.unread = true
	case len(w.text.passages) == 0:
		c.unread = true
		c.add(Support, Unknown, "%s: neither its text nor its abstract could be read", w.Label)
	case !slices.Contains(c.papers, w.text):
		c.papers, c.ranked = append(c.papers, w.text), append(c.ranked, w.text.rank(c.Text)...)
		if !w.text.complete {
			c.partial = true
			c.add(Exists, Noted, "%s: only its abstract could be read", w.Label)
		}
	}
}

func (c *claimCheck) closestIn(t *paperText) []citations.Passage {
	candidates := slices.Clone(c.pinned)
	for _, m := range c.ranked {
		if m.score > 0 {
			candidates = append(candidates, m.passage)
		}
	}
	var closest []citations.Passage
	for _, p := range candidates {
		if p.Paper == t.id && len(closest) < closestPassages && !slices.ContainsFunc(closest, func(have citations.Passage) bool { return have.Handle == p.Handle }) {
			closest = append(closest, p.Passage)
		}
	}
	return closest
}
