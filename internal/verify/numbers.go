package verify

import (
	"math"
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
}

// maxFigures bounds the numbers that are checked in one sentence.
const maxFigures = 100

func (c *claimCheck) checkNumbers() {
	prose := ownFigure().ReplaceAllString(c.Prose, " ; ")
	words, next := tokens(prose), 0
	said := quantity.Read(prose)
	if len(said.Quantities) > maxFigures {
		c.add(Number, Unknown, "the sentence has more than %d numbers, and they were not checked", maxFigures)
		return
	}
	for _, q := range said.Quantities {
		f := figure{q, words, -1}
		if i := slices.IndexFunc(words[next:], func(token string) bool { return canonical(token) == q.Value }); i >= 0 && strings.ContainsAny(q.Text, "0123456789") {
			f.at, next = next+i, next+i+1
		}
		_, after, _ := strings.Cut(join(words), spaced(q.Text))
		if f.at >= 0 {
			after = join(words[f.at+1:])[1:]
		}
		result, contradicted := c.checkNumber(f, said)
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

// A sighting is a number in a passage, and how well its surroundings fit those of a sentence's number.
type sighting struct {
	*passage
	text string
	// closeness is the passage's cover, as a share of the best passage's.
	closeness  float64
	cover      float64
	neighbours int      // tokens on either side that agree
	subject    []string // see [subjectOf]
	shared     int      // stems that both numbers' subjects have
}

func (s sighting) fit() float64 {
	return s.closeness + 0.1*float64(s.neighbours) + 0.15*float64(min(s.shared, 3))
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
	stray := held.closeness < related && held.neighbours < 3 && held.shared == 0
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

// sightings returns where a number fits best, and where a different one does.
func (c *claimCheck) sightings(f figure, said quantity.Reading) (held, rival sighting) {
	best := 1e-9
	for _, m := range c.ranked {
		best = max(best, m.cover)
	}
	for _, m := range c.ranked {
		s := sighting{passage: m.passage, cover: m.cover, closeness: m.cover / best}
		holds := m.holds(f.Quantity) || f.at > 0 && slices.Contains(m.figures.Names, f.tokens[f.at-1]+f.Value) // "IL 6" for "IL-6"
		if holds && (held.passage == nil || s.fit() > held.fit()) {
			held = s
		}
		if f.at < 0 || !holds && s.closeness < near {
			continue
		}
		subject := subjectOf(f.tokens, f.at)
		for i, token := range m.tokens {
			value := canonical(token)
			if value == "" {
				continue
			}
			s.text, s.neighbours, s.subject = token, f.agreement(m.tokens, i), subjectOf(m.tokens, i)
			s.shared = len(slices.DeleteFunc(slices.Clone(subject), func(stem string) bool { return !slices.Contains(s.subject, stem) }))
			// A writer may give the paper's numbers in another order.
			reordered := s.neighbours < sameSlot && slices.ContainsFunc(said.Quantities, func(q quantity.Quantity) bool { return roundsTo(value, q.Value) })
			isLevel := strings.HasPrefix(join(m.tokens[i:min(i+3, len(m.tokens))]), " 95 % c") && s.neighbours < 3
			switch {
			case roundsTo(value, f.Value):
				if holds && s.fit() > held.fit() {
					held = s
				}
			case s.closeness >= near && !reordered && !isLevel && s.fit() > rival.fit():
				rival = s
			}
		}
	}
	return held, rival
}

// subjectOf returns the stems of the few words on each side of a number, as far as the next number.
func subjectOf(tokens []string, at int) []string {
	const reach = 4
	var stems []string
	for _, step := range []int{-1, 1} {
		for i, taken := at+step, 0; i >= 0 && i < len(tokens) && taken < reach && canonical(tokens[i]) == ""; i += step {
			if stem := terms.Stem(tokens[i]); len(stem) > 1 {
				stems, taken = append(stems, stem), taken+1
			}
		}
	}
	return distinct(stems)
}

// agreement counts the tokens, up to three on each side, that a figure and the token at an index have in common.
func (f figure) agreement(other []string, at int) int {
	count := 0
	for _, step := range []int{-1, 1} {
		for n := 1; n <= 3; n++ {
			i, j := f.at+n*step, at+n*step
			if i < 0 || j < 0 || i >= len(f.tokens) || j >= len(other) || terms.American(f.tokens[i]) != terms.American(other[j]) {
				break
			}
			count++
		}
	}
	return count
}

func (p *passage) quantities() []quantity.Quantity {
	if p.figures == nil {
		p.figures = new(quantity.Read(p.text))
	}
	return p.figures.Quantities
}

// holds reports whether a passage states a number, or one that rounds to it.
func (p *passage) holds(q quantity.Quantity) bool {
	for _, have := range p.quantities() {
		if !roundsTo(have.Value, q.Value) && have.Value != "50" {
			continue
		}
		if roundsTo(have.Value, q.Value) {
			have.Value = q.Value
		}
		// A table gives its units in its headers, and things counted go by many names.
		if p.Row != nil && have.Unit == "" || have.Unit != quantity.Percent && q.Unit != quantity.Percent && (have.Unit == quantity.Count || q.Unit == quantity.Count) {
			have.Unit = q.Unit
		}
		if (quantity.Reading{Quantities: []quantity.Quantity{have}}).Holds(q, true) {
			return true
		}
	}
	return false
}

// roundsTo reports whether a paper's number is a writer's, or becomes it when rounded to two or more digits.
func roundsTo(exact, written string) bool {
	if exact == written {
		return true
	}
	_, decimals, _ := strings.Cut(written, ".")
	_, exactDecimals, _ := strings.Cut(exact, ".")
	if len(exactDecimals) <= len(decimals) || len(strings.TrimLeft(strings.ReplaceAll(written, ".", ""), "0")) < 2 {
		return false
	}
	value, err := strconv.ParseFloat(exact, 64)
	return err == nil && isNear(value, written, 0)
}

// isNear reports whether value is a written number to its last digit, or within a share of it.
func isNear(value float64, written string, slack float64) bool {
	want, err := strconv.ParseFloat(written, 64)
	_, decimals, _ := strings.Cut(written, ".")
	return err == nil && math.Abs(value-want) <= max(0.5001*math.Pow(10, -float64(len(decimals))), slack*want)
}

// derivation says how a writer may have worked a number out from the closest passages, or returns "".
func (c *claimCheck) derivation(f figure) string {
	if f.Bound != 0 { // a statistic is copied, not worked out
		return ""
	}
	slack := 0.0
	if f.at > 0 && hedge().MatchString(" "+f.tokens[f.at-1]+" ") {
		slack = 0.1
	}
	for _, m := range c.ranked[:min(len(c.ranked), 2)] {
		all := m.quantities()
		for i, a := range all {
			x, _ := strconv.ParseFloat(a.Value, 64)
			isPercent := f.Unit == quantity.Percent
			switch {
			case (a.Unit == quantity.Percent) == isPercent && a.Value != f.Value && isNear(x, f.Value, slack):
				return "a rounding of " + a.Text
			case isPercent && a.Unit == "" && x > 0 && x < 3 && (isNear(100*math.Abs(1-x), f.Value, 0) || isNear(100*x, f.Value, 0)):
				return "worked out from " + a.Text
			}
			for _, b := range all[i+1 : min(len(all), i+3)] {
				y, _ := strconv.ParseFloat(b.Value, 64)
				alike := a.Unit == b.Unit || a.Unit == "" || b.Unit == ""
				isShare := isPercent && a.Unit != quantity.Percent && x < y && x == math.Trunc(x) && isNear(100*x/y, f.Value, 0)
				if isShare || alike && (isNear(x+y, f.Value, 0) || isNear(math.Abs(x-y), f.Value, 0)) && (!isPercent || a.Unit == quantity.Percent) {
					return "worked out from " + a.Text + " and " + b.Text
				}
			}
		}
	}
	return ""
}
