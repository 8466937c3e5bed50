package topic

import (
	"slices"
	"strings"
)

// assignFacets walks the question once. Connectives and verbs switch the facet of the words after them.
func assignFacets(tokens []token) {
	w := walk{tokens: tokens}
	for i := w.readOpening(); i < len(tokens); i++ {
		if !tokens[i].aside {
			w.step(i)
		}
		tokens[i].facet = w.facet
		if tokens[i].isContent() {
			w.filled = true
		}
	}
}

type walk struct {
	tokens    []token
	facet     Facet
	filled    bool // the current facet has a word
	effectOf  bool // "the effect of X" waits for its "on"
	comparing bool // "comparing X" or "between X" waits for its "to" or "and"
	linking   bool // "the link between X" waits for its "and"
	inverted  bool // the outcome came first
	choosing  bool // "which is better for Y" waits for its "X or Z"
}

func (w *walk) word(i int) string {
	if i < 0 || i >= len(w.tokens) {
		return ""
	}
	return w.tokens[i].lower
}

func (w *walk) isContent(i int) bool { return i < len(w.tokens) && w.tokens[i].isContent() }

func (w *walk) enter(facet Facet, i int) {
	w.facet, w.filled, w.tokens[i].cue = facet, false, true
}

// invert takes all that came before token i for the outcome, and what follows for the subject.
func (w *walk) invert(i int) {
	for j := range i {
		if w.tokens[j].facet == Subject {
			w.tokens[j].facet, w.inverted = Outcome, w.inverted || w.tokens[j].isContent()
		}
	}
	w.enter(Subject, i)
}

func (w *walk) step(i int) {
	word, before, after := w.word(i), w.word(i-1), w.word(i+1)
	inArms := w.facet == Subject || w.facet == Comparator
	switch {
	case effectNouns[word] && after == "of" && (w.facet == Subject && !w.filled):
		w.effectOf, w.tokens[i].cue = true, true
	case word == "of" && w.facet == Subject && !w.inverted && !w.effectOf && !w.comparing && w.followsHarm(i):
		w.invert(i)
	case linkWords[word] && (after == "with" || after == "to") && w.facet == Subject && w.filled && !w.effectOf && !w.inverted && !w.comparing:
		w.enter(Outcome, i)
	case linkWords[before] && word == "between":
		w.linking, w.tokens[i-1].cue = true, true
	case w.linking && w.filled && word == "and":
		w.linking = false
		w.enter(Outcome, i)
	case word == "comparing" || word == "between" && !w.effectOf && !startsWithDigit(after):
		w.invert(i)
		w.comparing = true
	case w.comparing && w.filled && w.splitsArms(i):
		w.comparing = false
		w.enter(Comparator, i)
	case comparatorCues[word] || slices.Contains([]string{"relative to", "instead of"}, word+" "+after):
		w.enter(Comparator, i)
	case comparatives[before] && !w.inverted && w.facet == Subject && w.filled && agentCues[word]:
		w.invert(i)
	case (word == "by" || word == "with" && strings.HasSuffix(before, "ed") && effectVerbs()[before]) && w.facet == Outcome && !w.filled && !w.inverted:
		w.invert(i) // "is Y reduced by X"
	case comparatives[before] && word == "for" && w.facet == Subject && !w.filled && w.holdsLater(i, "or"):
		w.choosing = true
		w.enter(Outcome, i)
	case w.choosing && (word == "," || word == ":") && w.facet != Subject:
		w.enter(Subject, i)
	case w.choosing && word == "or" && w.facet == Subject:
		w.enter(Comparator, i)
	case inArms && w.filled && !w.inverted && !w.comparing && w.opensPurpose(i) && (!w.effectOf || !w.holdsLater(i, "on")):
		w.effectOf = false
		w.enter(Outcome, i)
	case word == "on" && w.facet != Outcome && (w.effectOf || w.facet == Comparator || effectNouns[before]) && w.isLastOn(i):
		w.effectOf = false
		w.enter(Outcome, i)
	case w.isEffectVerb(i):
		w.enter(Outcome, i)
	case outcomeCues[word] && inArms && w.filled && !w.effectOf && !w.inverted && !startsWithDigit(after):
		w.enter(Outcome, i)
	case word == "in" && after == "terms", word == ":" && w.facet == Comparator && !w.inverted && !startsWithDigit(after):
		w.enter(Outcome, i)
	case (word == "safe" || word == "harmful") && w.facet == Subject && w.filled:
		w.facet = Outcome
	case praiseWords[word] && w.facet == Subject && w.filled && before != "cost" && !w.isContent(i+1):
		w.tokens[i].cue = true // "is X effective?" asks for X's results, and not for that word
	case word == "after" && w.facet == Outcome && w.filled && !startsWithDigit(after) && !isTime(before):
		w.enter(Setting, i)
	case settingCues[word] && w.filled && !changeNouns[before] && !startsWithDigit(after) && !w.comparing && (!w.effectOf || !w.holdsLater(i, "on")):
		w.enter(Setting, i)
	}
}

// opensPurpose reports whether token i begins what the subject is for: "in preventing Y",
// "in the treatment of Y", "have less Y", or the "for Y" of "the efficacy of X".
func (w *walk) opensPurpose(i int) bool {
	switch next := w.word(i + 1); w.word(i) {
	case "in":
		return effectVerbs()[next] && strings.HasSuffix(next, "ing") || next == "the" && purposeNouns[w.word(i+2)]
	case "have":
		return next == "less" || next == "fewer" || next == "more"
	}
	return w.effectOf && outcomeCues[w.word(i)] && !startsWithDigit(w.word(i+1))
}

func (w *walk) holdsLater(i int, word string) bool {
	return slices.ContainsFunc(w.tokens[i+1:], func(t token) bool { return t.lower == word })
}

// followsHarm reports whether a question opens on harms before token i, as "the side effects of X" does.
func (w *walk) followsHarm(i int) bool {
	asksOnly := !slices.ContainsFunc(w.tokens[:max(0, i-3)], token.isContent)
	return asksOnly && (harmWords[w.word(i-1)] || w.word(i-1) == "side-effects" || harmWords[w.word(i-2)] && (effectNouns[w.word(i-1)] || w.word(i-1) == "events"))
}

// splitsArms reports whether token i parts "comparing X" from Y. A later "to" outranks "with" and "and".
func (w *walk) splitsArms(i int) bool {
	switch w.word(i) {
	case "to":
		return !startsWithDigit(w.word(i - 1))
	case "with", "and", "against":
		return !slices.ContainsFunc(w.tokens[i+1:], func(t token) bool { return t.lower == "to" || comparatorCues[t.lower] })
	}
	return comparatorCues[w.word(i)]
}

// isLastOn reports whether no later "on" follows a comma, and so has a better claim to begin the outcome.
func (w *walk) isLastOn(i int) bool {
	for j := i + 1; j < len(w.tokens) && w.word(i-1) != ","; j++ {
		if w.word(j) == "on" && w.word(j-1) == "," {
			return false
		}
	}
	return true
}

// isEffectVerb reports whether token i is the verb between a subject and its outcome.
func (w *walk) isEffectVerb(i int) bool {
	if !effectVerbs()[w.word(i)] || w.effectOf || w.comparing || w.inverted || w.word(i-1) == "all" || w.word(i-1) == "any" {
		return false
	}
	if w.facet == Outcome {
		return !w.filled // the second of "prevent or shorten"
	}
	isAdjective := comparatives[w.word(i)] && (agentCues[w.word(i+1)] || w.word(i+1) == "," || w.word(i+1) == "or" && comparatives[w.word(i+2)] || comparatives[w.word(i-2)])
	return w.filled && !isAdjective && w.word(i+1) != "of"
}

func isTime(word string) bool {
	return slices.Contains([]string{"minute", "min", "hour", "h", "day", "week", "month", "year"}, strings.TrimSuffix(word, "s"))
}

func startsWithDigit(word string) bool {
	return word != "" && word[0] >= '0' && word[0] <= '9'
}
