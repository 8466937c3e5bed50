package verify

import (
	"slices"
	"strings"

	"litreview/internal/quantity"
	"litreview/internal/terms"
)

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
	// context is closeness with the number itself left out of the sentence.
	context float64
	// unlike is set if nothing shows the passage's number to measure or count what the sentence's does.
	unlike bool
}

// isStray reports whether the number seems to be about something else than the sentence's.
func (s sighting) isStray() bool {
	return s.neighbours < 3 && (s.unlike || s.context < related && s.shared == 0)
}

func (s sighting) fit() float64 {
	return s.closeness + 0.1*float64(s.neighbours) + 0.15*float64(min(s.shared, 3))
}

// outdoes reports whether s is the better place for the sentence's number.
func (s sighting) outdoes(other sighting) bool {
	if other.passage == nil {
		return true
	}
	if s.isStray() != other.isStray() {
		return other.isStray()
	}
	return s.fit() > other.fit()
}

var digits = pattern(`\d[\d,.]*`)

func (f figure) digits() string { return digits().FindString(f.Text) }

// sightings returns where a number fits best, and where a different one does.
func (c *claimCheck) sightings(f figure, said quantity.Reading) (held, rival sighting) {
	stems := terms.Stems(c.Text)
	own := distinct(terms.Stems(f.digits()))
	best, bestContext := 1e-9, 1e-9
	for _, m := range c.ranked {
		best, bestContext = max(best, m.cover), max(bestContext, m.coverWithout(own))
	}
	for _, m := range c.ranked {
		s := sighting{passage: m.passage, cover: m.cover, closeness: m.cover / best}
		holds, alike := m.holds(f)
		if f.at > 0 && slices.Contains(m.figures.Names, f.tokens[f.at-1]+f.Value) { // "IL 6" for "IL-6"
			holds, alike = true, true
		}
		if holds {
			s.context, s.unlike = m.coverWithout(own)/bestContext, !alike || m.Row != nil && !m.isRowAbout(stems, f)
		}
		if holds && s.outdoes(held) {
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
				if holds && s.outdoes(held) {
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
