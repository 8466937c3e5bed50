// Package topic reads what a question asks about, by the rules of English and with no model.
//
// A wrong reading must cost little: facets change how much a word weighs, and no word is dropped for its facet.
package topic

import (
	"html"
	"slices"
	"strings"
	"unicode"

	"litreview/internal/terms"
)

// A Facet is the part that a word plays in a question.
type Facet int

// The facets, as in "does SUBJECT, compared with COMPARATOR, change OUTCOME in SETTING?".
const (
	Subject Facet = iota
	Comparator
	Outcome
	Setting
)

// A Term is one meaningful word of a question.
type Term struct {
	Word  string // as typed
	Stem  string
	Facet Facet
	// Also holds words that stand for it: its abbreviation, or the compound that it
	// is part of, written as one word. Same holds their stems.
	Also, Same []string
	// Near holds the stems of words that mean nearly the same.
	Near []string
	// Generic marks a word that papers on any subject use, a number or a unit.
	Generic bool
	// Common marks an outcome that a study of anything may report, such as death or side effects.
	Common bool
	// Target marks a word of the subject that is the outcome too, as in "do cholera vaccines prevent cholera?".
	Target bool
	// Variant is the letter or number that follows the word and picks one of its kind: "d" for "vitamin D", "2" for "type II".
	Variant string
	// Aside marks a word in brackets.
	Aside bool
}

// Key reports whether the term says what the question is about.
func (t Term) Key() bool { return !t.Generic && !t.Aside }

// nearCredit is how much of a match a near synonym is.
const nearCredit = 0.7

// Count returns how often the term occurs, given a count for any stem. A near synonym counts for less.
func (t Term) Count(count func(stem string) float64) float64 {
	n := count(t.Stem)
	for _, stem := range t.Same {
		n = max(n, count(stem))
	}
	for _, stem := range t.Near {
		n = max(n, nearCredit*count(stem))
	}
	return n
}

// Match returns 1 if has holds the term, less if it holds a near synonym, and else 0.
func (t Term) Match(has func(stem string) bool) float64 {
	return t.Count(func(stem string) float64 {
		if has(stem) {
			return 1
		}
		return 0
	})
}

// A Topic is a question's terms, each once and in order.
type Topic struct {
	Terms []Term
	// Pairs holds the stems that stand side by side in the question.
	Pairs [][2]string
	// Aim is what the subject is meant to do, if a verb says so.
	Aim Aim
	// Compares is set if the question names something to compare with.
	Compares bool
	// Sentence is set if the question opens as a sentence does, and not as a list of keywords.
	Sentence bool
	// Timed is set if the question is how long something lasts.
	Timed bool
	// Harms is set if the question asks about harms in general, whatever their names.
	Harms bool
	// Means is set if the question asks how something is done, so that a method answers it.
	Means bool
}

// Parse reads a question, a statement or a few keywords.
func Parse(question string) Topic {
	tokens := tokenize(html.UnescapeString(html.UnescapeString(question))) // pasted text may be escaped, even twice
	assignFacets(tokens)
	var t Topic
	previous := ""
	for i, tok := range tokens {
		if aim := tok.aim(); aim != NoAim && t.Aim == NoAim {
			t.Aim, t.Timed = aim, strings.HasPrefix(tok.lower, "shorten")
			t.add(Term{Word: tok.text, Stem: terms.Stem(tok.text), Facet: Outcome, Generic: true, Near: terms.Stems(aimWords[aim])})
		}
		if !tok.isContent() {
			previous = ""
			continue
		}
		if long := spelledOut(tokens, i); long != nil {
			t.abbreviate(long, strings.Join(terms.Parts(tok.text), ""))
		}
		for _, term := range tok.terms() {
			if previous != "" {
				t.Pairs = append(t.Pairs, [2]string{previous, term.Stem})
			}
			previous = term.Stem
			if i+1 < len(tokens) {
				term.readNext(tokens[i+1])
			}
			t.add(term)
		}
	}
	t.promoteAsides()
	t.Means = asksMeans(tokens)
	outcome := t.Keys(Outcome)
	t.Harms = len(outcome) > 0 && !slices.ContainsFunc(outcome, func(t Term) bool { return !harmOutcomes()[t.Stem] }) && t.MentionsHarms()
	t.Sentence = len(tokens) > 0 && terms.Stem(tokens[0].text) == ""
	t.Compares = slices.ContainsFunc(tokens, func(t token) bool { return t.facet == Comparator })
	return t
}

// readNext takes in what the next token says of the term's meaning.
func (t *Term) readNext(next token) {
	switch {
	case next.isLetter():
		t.Variant = next.lower
	case t.Variant == "":
		t.Variant = numberOfKind(t.Word, next.lower)
	}
	if t.Stem == "side" && effectNouns[next.lower] {
		t.Also, t.Same = append(t.Also, "adverse"), append(t.Same, terms.Stem("adverse"))
	}
}

// asksMeans knows "how is X done", "how to do X" and "which methods do X", and not "how does X change Y".
func asksMeans(tokens []token) bool {
	w := walk{tokens: tokens}
	if w.word(0) == "how" {
		return meansOpeners[w.word(1)] || meansOpeners[w.word(2)] && (w.word(1) == "do" || w.word(1) == "does")
	}
	return slices.ContainsFunc(tokens[:min(3, len(tokens))], func(t token) bool { return meansNouns[t.lower] })
}

// promoteAsides takes the words in brackets for the subject if it has no others, as in "group A (atropine)".
func (t *Topic) promoteAsides() {
	if len(t.Keys(Subject)) > 0 {
		return
	}
	for i, term := range t.Terms {
		t.Terms[i].Aside = term.Aside && term.Facet != Subject
	}
}

func (t *Topic) add(term Term) {
	i := slices.IndexFunc(t.Terms, func(have Term) bool { return have.Stem == term.Stem })
	if i >= 0 && min(term.Facet, t.Terms[i].Facet) == Subject && max(term.Facet, t.Terms[i].Facet) == Outcome {
		t.Terms[i].Target = true
	}
	switch {
	case i < 0:
		t.Terms = append(t.Terms, term)
	case t.Terms[i].Aside && !term.Aside, t.Terms[i].Facet == Comparator && term.Facet == Subject, t.Terms[i].Facet == Outcome && term.Facet == Subject:
		t.Terms[i].Aside, t.Terms[i].Facet = term.Aside, term.Facet
	}
}

// abbreviate lets short stand for each word of its long form.
func (t *Topic) abbreviate(long []string, short string) {
	for i, term := range t.Terms {
		if slices.Contains(long, term.Stem) && !slices.Contains(term.Also, short) {
			t.Terms[i].Also = append(t.Terms[i].Also, short)
			t.Terms[i].Same = append(t.Terms[i].Same, terms.Stem(short))
		}
	}
}

// Keys returns the key terms of the given facets, or of all facets if none is given.
func (t Topic) Keys(facets ...Facet) []Term {
	return slices.DeleteFunc(slices.Clone(t.Terms), func(term Term) bool {
		return !term.Key() || len(facets) > 0 && !slices.Contains(facets, term.Facet)
	})
}

// Mentions reports whether the question holds any of the words.
func (t Topic) Mentions(words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool {
		stem := terms.Stem(word)
		return slices.ContainsFunc(t.Terms, func(term Term) bool { return term.Stem == stem })
	})
}

// MentionsHarms reports whether any part of the question is on harms.
func (t Topic) MentionsHarms() bool {
	return t.Mentions("adverse", "harm", "harmful", "safe", "safety", "side", "toxicity", "tolerability")
}

// Synonyms returns the words that mean nearly the same as the term, for searching.
func (t Term) Synonyms() []string { return thesaurus()[t.Stem] }

// PairShare returns the share of the question's neighbouring words that are neighbours in stems too.
func (t Topic) PairShare(stems []string) float64 {
	found := 0
	for _, pair := range t.Pairs {
		for i := range len(stems) - 1 {
			if stems[i] == pair[0] && stems[i+1] == pair[1] {
				found++
				break
			}
		}
	}
	return float64(found) / float64(max(1, len(t.Pairs)))
}

// Searchable reports whether rules can make a search of a question:
// it is in English, and names something to look for.
func Searchable(question string) bool {
	foreign := 0
	for _, tok := range tokenize(question) {
		if foreignWords[tok.lower] && !terms.IsAbbreviation(tok.text) {
			foreign++
		}
	}
	latin, other := 0, 0
	for _, r := range question {
		switch {
		case unicode.Is(unicode.Latin, r):
			latin++
		case unicode.IsLetter(r):
			other++
		}
	}
	return foreign < 2 && !strings.Contains(question, "¿") && other <= 1+latin/10 && len(Parse(question).Terms) > 0
}
