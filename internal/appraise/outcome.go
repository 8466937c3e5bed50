package appraise

import (
	"slices"
	"strings"

	"litreview/sources"
)

// Where a sentence names the primary outcome.
const (
	namedNext   cue = 1 << iota // "The primary outcome was …"
	namedBefore                 // "… was the primary outcome"
	notAName                    // "The primary outcome was assessed for …"
)

var outcomeBook = lazily(table{
	namedNext: `
		primary|main ~2 outcome*|endpoint*|point*|variable* ~4 was|were|is|are|included|:
		primary ~2 outcome*|endpoint*|point* will be`,
	namedBefore: `
		was|were|is|as the|our primary ~1 outcome*|endpoint*|point*`,
	notAName: `
		@done|done|not|met|reached|achieved|observed|available|significant|significantly|similar|@up|@down|reported|#|also|based|seen`,
})

// OnPrimaryOutcome reports whether a sentence is about the study's primary outcome.
// Most such sentences name the outcome without calling it primary, which is all that
// [Reading.Primary] can see.
func (s Study) OnPrimaryOutcome(sentence string) bool {
	if s.PrimaryOutcome == "" {
		return false
	}
	said := tokenize(sentence)
	var named, all int
	for _, t := range tokenize(s.PrimaryOutcome).tokens {
		if isModifier(t.key) && !measureWords[t.key] {
			all++
			if singular := strings.TrimSuffix(t.key, "s"); mentions(said, singular, singular+"s") {
				named++
			}
		}
	}
	return all > 0 && 3*named >= 2*all
}

// measureWords say how an outcome is counted, and not what it is.
var measureWords = newWordSet(`total number mean median change changes baseline proportion percentage rate incidence
	difference score scores level levels patients participants subjects end time`)

var endsOutcome = newWordSet(`; secondary measured assessed which defined using whereas while`)

// primaryOutcome returns the words that name the primary outcome in the abstract, or else in the methods.
func primaryOutcome(abstract []passage, body []sources.Section) string {
	for _, p := range abstract {
		if outcome := namedOutcome(p); outcome != "" {
			return outcome
		}
	}
	for p := range sentencesIn(body, sources.Methods) {
		if outcome := namedOutcome(p); outcome != "" {
			return outcome
		}
	}
	return ""
}

func namedOutcome(p passage) string {
	if !mentions(p, "primary", "main") || sentenceBook().cues(p).has(statistic|othersWork) {
		return ""
	}
	hits := outcomeBook().hits(p)
	if h, ok := first(hits, namedBefore); ok && h.start <= mostPhraseTokens/2 && p.key(h.start) != "as" {
		return p.words(0, h.start)
	}
	h, ok := first(hits, namedNext)
	if !ok || slices.ContainsFunc(p.tokens[h.start:h.end], func(t token) bool { return t.key == "secondary" }) {
		return ""
	}
	start := h.end
	if p.key(start) == "defined" && p.key(start+1) == "as" || p.key(start) == "to" {
		start += 2
	} else if key := p.key(start); covered(hits, notAName, start) && key != "reduction" && key != "increase" && !isGlued(p, start+1) {
		return ""
	}
	if p.key(start) == ":" {
		start++
	}
	if start >= len(p.tokens) {
		return ""
	}
	outcome := strings.TrimRight(p.words(start, phraseEnd(p, start, endsOutcome)), ", ")
	return strings.TrimSuffix(strings.TrimSuffix(outcome, ", and"), ", as")
}
