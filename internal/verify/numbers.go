package verify

import (
	"slices"
	"strconv"
	"strings"

	"litreview/internal/quantity"
	"litreview/internal/render"
	"litreview/internal/terms"
	"litreview/internal/verify/draft"
)

var (
	// ownFigure is a number that is about the writer's text, and not from a paper.
	ownFigure = pattern(`(?i)\b(?:tables?|fig(?:ure)?s?\.?|sections?|chapters?|appendix|pages?|pp?\.|refs?\.?) ?S?\d+(?:\.\d+)?[a-z]?\b`)
	studies   = pattern(`^(?:\S+ ){0,3}?(?:stud(?:y|ies)|trials?|rcts?|papers?|reviews?|reports?|analys[ei]s) `)
	hedge     = pattern(` (?:about|around|approximately|roughly|nearly|almost|some|over|under|than|least|most|to|~) $`)
)

// A figure is a number that a sentence states, and where it stands among the sentence's tokens.
type figure struct {
	quantity.Quantity
	tokens []string
	at     int // -1 if it is not written in digits
	// counts is set for a bare number that is worded as an earlier count is: the 40 of "A in 300 patients, and B in 40".
	counts bool
}

// maxFigures bounds the numbers that are checked in one sentence.
const maxFigures = 100

// checkNumbers looks for each number first in the papers that its own clause cites.
func (c *claimCheck) checkNumbers() {
	if c.Clauses == nil {
		c.checkFigures(c.Prose, c.checkNumber)
	}
	for _, clause := range c.Clauses {
		own := c.narrowed(clause)
		c.checkFigures(clause.Prose, func(f figure, said quantity.Reading) (Finding, bool) {
			result, contradicted := own.checkNumber(f, said)
			c.pinned, own.pinned = append(c.pinned, own.pinned...), nil
			if result.Result == Passed || contradicted {
				return result, contradicted
			}
			// Where a clause ends is a guess, so a number that fits another of the sentence's papers is no fault.
			if held, _ := c.sightings(f, said); held.passage != nil && !held.isStray() && !slices.ContainsFunc(own.papers, func(t *paperText) bool { return t.id == held.Paper }) {
				return finding(Number, Unknown, "%q was not found in the paper that its clause cites, but stands in %s", f.Text, render.Place(held.Passage)), false
			}
			return result, false
		})
	}
}

// narrowed returns the check of one clause against the papers that it cites.
func (c *claimCheck) narrowed(clause draft.Clause) *claimCheck {
	own := &claimCheck{Sentence: draft.Sentence{Text: clause.Prose, Prose: clause.Prose, Cites: clause.Cites, Form: c.Form}, works: c.works}
	for _, cite := range clause.Cites {
		own.take(c.works[cite.Work])
	}
	own.sortRanked()
	return own
}

func (c *claimCheck) checkFigures(prose string, check func(figure, quantity.Reading) (Finding, bool)) {
	prose = ownFigure().ReplaceAllString(prose, " ; ")
	said := quantity.Read(prose)
	if len(said.Quantities) > maxFigures {
		c.add(Number, Unknown, "the sentence has more than %d numbers, and they were not checked", maxFigures)
		return
	}
	words, next := tokens(joinThousands(prose)), 0
	for _, q := range said.Quantities {
		f := figure{Quantity: q, tokens: words, at: -1}
		if i := slices.IndexFunc(words[next:], func(token string) bool { return canonical(token) == q.Value }); i >= 0 && strings.ContainsAny(q.Text, "0123456789") {
			f.at, next = next+i, next+i+1
		}
		if f.at > 0 && q.Unit == quantity.Count {
			c.countLeads = append(c.countLeads, words[f.at-1])
		}
		f.counts = f.at > 0 && f.at == len(words)-1 && slices.Contains(c.countLeads, words[f.at-1])
		_, after, _ := strings.Cut(join(words), spaced(q.Text))
		if f.at >= 0 {
			after = join(words[f.at+1:])[1:]
		}
		result, contradicted := check(f, said)
		isWhole := q.Bound == 0 && !strings.Contains(q.Value, ".")
		switch {
		case result.Result == Passed, contradicted:
			c.findings = append(c.findings, result)
		case q.IsYear && year().MatchString(q.Value), f.at < 0 && q.Value == "1": // a paper's date, or "one of them"
		case !isWhole || !studies().MatchString(after) || q.Unit != quantity.Count && q.Unit != "":
			c.findings = append(c.findings, result)
		case f.at >= 0:
			c.add(Number, Unknown, "%q was not found, and may be the writer's own count of studies", q.Text)
		}
	}
}

// canonical spells a token as [quantity.Quantity.Value] does, or returns "" if it is no number.
func canonical(token string) string {
	if token[0] != '.' && (token[0] < '0' || token[0] > '9') {
		return ""
	}
	value, err := strconv.ParseFloat(token, 64)
	if err != nil {
		return ""
	}
	return strconv.FormatFloat(value, 'f', -1, 64)
}

const (
	// clearLead is by how much another number must fit better, for the sentence's to be called wrong.
	clearLead = 0.29
	// near and related are the closeness of a passage that says the same, and of one about the same matter.
	near, related = 0.8, 0.45
	// sameSlot is the number of agreeing neighbours that shows a phrase to be copied.
	sameSlot = 5
)

// checkNumber weighs the best place at which a number stands against the best place at which another stands in its stead.
// A long paper holds most small numbers somewhere, so being found is not enough.
// It also reports whether the paper has the very phrase with another number.
func (c *claimCheck) checkNumber(f figure, said quantity.Reading) (result Finding, contradicted bool) {
	held, rival := c.sightings(f, said)
	_, unsure := c.reach(c.Cites)
	stray := held.isStray()
	copied := rival.cover >= 0.4 && rival.neighbours >= sameSlot
	displaced := rival.cover >= 0.4 && (rival.neighbours >= 3 || rival.neighbours >= 1 && !unsure && (rival.shared >= 2 || stray && rival.cover >= 0.5))
	if held.passage != nil && (c.Form == draft.Cell || !displaced || rival.fit() < held.fit()+clearLead || !copied && c.singlesOut(f, rival)) {
		if stray && c.Form != draft.Cell && !slices.Contains(c.pinned, held.passage) {
			return finding(Number, Unknown, "%q stands in %s, but only in a passage that seems to be about something else", f.Text, render.Place(held.Passage)), false
		}
		c.pinned = append(c.pinned, held.passage)
		return finding(Number, Passed, "%q stands in %s", f.Text, render.Place(held.Passage)), false
	}
	if how := c.derivation(f); how != "" && rival.neighbours < 4 {
		return finding(Number, Unknown, "%q is not in the closest passages, but may be %s", f.Text, how), false
	}
	switch {
	case c.unread:
		result = finding(Number, Unknown, "%q may be from a cited work that could not be read", f.Text)
	case displaced:
		c.pinned = append(c.pinned, rival.passage)
		result = finding(Number, Failed, "the sentence has %q where %s has %s", f.Text, render.Place(rival.Passage), rival.text)
	case unsure:
		result = finding(Number, Unknown, "%q is not in the abstract, and the full text could not be read", f.Text)
	case !strings.ContainsAny(f.Text, "0123456789"):
		result = finding(Number, Unknown, "%q is not in the paper, but may be the writer's own count or rounding", f.Text)
	default:
		result = finding(Number, Failed, "%q is not in the paper's text or tables", f.Text)
	}
	return result, copied
}

// singlesOut reports whether the rival's passage has the figure too, beside a word that the sentence uses
// and the rival lacks, as "placebo" is in "4 days with the drug and 6 days with placebo".
func (c *claimCheck) singlesOut(f figure, rival sighting) bool {
	stems := terms.Stems(c.Text)
	for i, token := range rival.tokens {
		if roundsTo(canonical(token), f.Value) && slices.ContainsFunc(subjectOf(rival.tokens, i), func(stem string) bool {
			return slices.Contains(stems, stem) && !slices.Contains(rival.subject, stem)
		}) {
			return true
		}
	}
	return false
}
