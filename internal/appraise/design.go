package appraise

import (
	"slices"
	"strings"
)

// designOf names a study's design from what it says of itself.
func designOf(title passage, abstract []passage, types []string, kind Kind) string {
	c := designBook().cues(title)
	for _, p := range abstract {
		if !sentenceBook().cues(p).has(outlook|othersWork) || kind == Review {
			c |= designBook().cues(p)
		}
	}
	if kind == Review {
		return firstName(reviewDesigns, c)
	}
	if slices.Contains(types, "randomized controlled trial") {
		c |= randomised
	}
	if !c.has(randomised) || c.has(notRandomised) || c.has(singleArm) && !designBook().cues(title).has(randomised) {
		return firstName(otherDesigns, c)
	}
	var words []string
	for _, choices := range trialTraits {
		if name := firstName(choices, c); name != "" {
			words = append(words, name)
		}
	}
	return strings.Join(words, " ")
}

// A name is what a cue is called in a study's line.
type name struct {
	cue  cue
	text string
}

func firstName(names []name, c cue) string {
	for _, n := range names {
		if c.has(n.cue) {
			return n.text
		}
	}
	return ""
}
