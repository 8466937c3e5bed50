package builtin

import (
	"slices"
	"strings"

	"litreview/internal/topic"
)

// namesVariants reports whether the paper gives the letters and numbers that tell
// vitamin D from vitamin C, and type 1 diabetes from type 2.
func (p paper) namesVariants(t topic.Topic) bool {
	for _, term := range t.Terms {
		switch {
		case term.Variant == "" || term.Aside || term.Facet == topic.Comparator:
		case topic.Numeral(term.Variant) != "":
			if !p.namesNumber(term) {
				return false
			}
		case term.Facet == topic.Subject && term.Key() && slices.Contains(p.summary, term.Stem) && !p.namesLetter(term):
			return false
		}
	}
	return true
}

func (p paper) namesLetter(term topic.Term) bool {
	for i := range len(p.summary) - 1 {
		if p.summary[i] == term.Stem && strings.TrimRight(p.summary[i+1], "0123456789") == term.Variant {
			return true
		}
	}
	return false
}

// namesNumber goes by the title and abstract. Only an outcome that they do not number may be left to the body.
func (p paper) namesNumber(term topic.Term) bool {
	numbers := numbersAfter(term.Stem, p.summary)
	if len(numbers) == 0 && term.Facet == topic.Outcome {
		numbers = numbersAfter(term.Stem, p.whole)
	}
	return slices.Contains(numbers, term.Variant)
}

// numbersAfter returns the numbers that follow a stem: 1 and 2 for "type 1 or 2".
func numbersAfter(stem string, text []string) (numbers []string) {
	for i := range text {
		for j := i + 1; text[i] == stem && j < min(len(text), i+3) && topic.Numeral(text[j]) != ""; j++ {
			numbers = append(numbers, topic.Numeral(text[j]))
		}
	}
	return numbers
}
