package builtin

import (
	"slices"
	"strings"

	"litreview/internal/terms"
	"litreview/internal/topic"
	"litreview/sources"
)

// aimWeight lowers a paper on prevention when only treatment is asked about, and the other way round.
func aimWeight(p sources.Paper, subTopics []topic.Topic) float64 {
	if len(subTopics) == 0 || slices.ContainsFunc(subTopics, func(t topic.Topic) bool { return servesAim(p, t) }) {
		return 1
	}
	return 0.7
}

// servesAim reports whether a paper could test what a question expects of its subject.
// A trial that treats a condition enrols people who have it; one that prevents it counts who gets it.
func servesAim(p sources.Paper, t topic.Topic) bool {
	condition := t.Keys(topic.Outcome)
	if t.Aim == topic.NoAim || len(condition) == 0 {
		return true
	}
	prevents, treats := aimsOf(p.Title, condition)
	if prevents == treats {
		abstract := abstractOf(p)
		prevents, treats = aimsOf(abstract, condition)
		// A trial in healthy people, or of preventing anything, treats nobody.
		prevents = prevents || !treats && (holdsAny(p.Title, forestalling) || strings.Contains(abstract, "healthy"))
	}
	if t.Aim == topic.Prevent {
		return prevents || !treats
	}
	return treats || !prevents
}

var (
	preventing   = terms.Set(`prevent prevents preventing prevention preventive prophylaxis prophylactic protect protects protection incidence risk`)
	forestalling = terms.Set(`prevent prevents preventing prevention preventive prophylaxis prophylactic`)
	treating     = terms.Set(`treat treating management shorten shortens shortened`)
	sufferers    = terms.Set(`patients children adults infants people women men subjects participants inpatients outpatients
		those workers miners residents students admitted hospitalised hospitalized presenting`)
)

// reach is how many words may stand between a cue and the condition.
const reach = 6

// aimsOf reports whether text speaks of preventing the condition, and of treating it.
func aimsOf(text string, condition []topic.Term) (prevents, treats bool) {
	words := words(text)
	for i, word := range words {
		stem := terms.Stem(word)
		if !slices.ContainsFunc(condition, func(t topic.Term) bool { return t.Stem == stem }) {
			continue
		}
		prevents = prevents || i+1 < len(words) && preventing[words[i+1]]
		for j := i - 1; j >= max(0, i-reach); j-- {
			if preventing[words[j]] {
				prevents = true
				break
			}
			near := i-j <= 4
			if near && (treating[words[j]] || words[j] == "treatment" && slices.Contains([]string{"of", "for"}, words[j+1]) || j > 0 && words[j] == "with" && sufferers[words[j-1]] || j == i-1 && words[j] == "after") {
				treats = true
				break
			}
		}
	}
	return prevents, treats
}

func abstractOf(p sources.Paper) string {
	var text strings.Builder
	for _, s := range p.Abstract {
		for _, b := range s.Blocks {
			text.WriteString(b.Text + " ")
		}
	}
	return text.String()
}
