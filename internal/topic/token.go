package topic

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"litreview/internal/terms"
)

// A token is a word, a hyphenated compound or a punctuation mark.
type token struct {
	text, lower string
	start       int  // byte offset in the question
	aside       bool // inside brackets
	cue         bool // a word that shapes the question, and is not asked about
	facet       Facet
}

func (t token) isWord() bool { return strings.ContainsFunc(t.text, terms.InWord) }

func (t token) isContent() bool {
	return t.isWord() && !t.cue && !frameWords[t.lower] && len(terms.Stems(t.text)) > 0
}

// isLetter reports whether the token is a capital that names a variant. "A" and "I" are words.
func (t token) isLetter() bool {
	return len(t.text) == 1 && t.text != t.lower && !t.aside && t.isContent()
}

// aim returns what the token expects of the subject. As a noun, "cause" expects nothing.
func (t token) aim() Aim {
	if t.cue || t.facet == Outcome && !strings.HasPrefix(t.lower, "cause") {
		return aims[t.lower]
	}
	return NoAim
}

func tokenize(question string) []token {
	var tokens []token
	depth, start := 0, -1
	add := func(from, to int) {
		if text := strings.TrimFunc(question[from:to], terms.IsHyphen); text != "" {
			tokens = append(tokens, token{text: text, lower: terms.Fold(text), start: from, aside: depth > 0})
		}
	}
	for i, r := range question + " " {
		if terms.InWord(r) || terms.IsHyphen(r) {
			if start < 0 {
				start = i
			}
			continue
		}
		if start >= 0 {
			add(start, i)
			start = -1
		}
		switch r {
		case '(', '[':
			depth++
		case ')', ']':
			depth = max(0, depth-1)
		case ',', ';', ':', '?':
			add(i, i+1)
		}
	}
	return tokens
}

// terms returns a term for each meaningful part of the token.
func (t token) terms() []Term {
	parts := terms.Parts(cmp.Or(layWords[t.text], t.text))
	joined := terms.Joined(parts)
	var found []Term
	for i, part := range parts {
		stem := terms.Stem(part)
		if stem == "" {
			continue
		}
		term := Term{Word: part, Stem: stem, Facet: t.facet, Aside: t.aside, Generic: isGeneric(part, stem)}
		term.Common = t.facet == Outcome && commonOutcomes()[stem]
		if joined != "" {
			term.Same = []string{joined}
		}
		if len(parts) == 2 && (prefixes[terms.Fold(parts[0])] || len(parts[1]) <= 2) { // "non-absorbable", "IL-6"; not "goal-directed"
			term.Also = []string{parts[0] + parts[1]}
		}
		if i+1 < len(parts) {
			term.readNext(token{text: terms.Fold(parts[i+1]), lower: terms.Fold(parts[i+1])})
		}
		for _, synonym := range term.Synonyms() {
			term.Near = append(term.Near, terms.Stem(synonym))
		}
		found = append(found, term)
	}
	return found
}

// numberOfKind returns the number that picks one of a word's kinds, as in "type 2" or "omega-3", or "".
func numberOfKind(word, next string) string {
	if !numberedKinds[terms.Fold(word)] {
		return ""
	}
	return Numeral(terms.Fold(next))
}

// Numeral returns a small number in digits, whether it is written so or in Roman letters. Any other word gives "".
func Numeral(word string) string {
	if len(word) <= 2 && strings.Trim(word, "0123456789") == "" {
		return word
	}
	return map[string]string{"ii": "2", "iii": "3"}[word]
}

func isGeneric(word, stem string) bool {
	first := []rune(word)[0]
	return genericStems()[stem] || prefixes[terms.Fold(word)] || frameWords[terms.Fold(word)] || unicode.IsDigit(first) || len([]rune(word)) == 1
}

// spelledOut returns the stems of the words that tokens[i] abbreviates, as in
// "body mass index (BMI)", or nil if it abbreviates nothing.
func spelledOut(tokens []token, i int) []string {
	short := tokens[i]
	letters := strings.Join(terms.Parts(short.text), "")
	if i == 0 || !short.aside || tokens[i-1].aside || !terms.IsAbbreviation(letters) {
		return nil
	}
	letters = terms.Stem(letters)
	var long []string
	words := ""
	for j := i - 1; j >= max(0, i-len(letters)-2) && tokens[j].isWord() && !tokens[j].aside; j-- {
		for _, part := range slices.Backward(terms.Parts(tokens[j].text)) {
			long, words = append(long, terms.Stem(part)), terms.Fold(part)+words
			if letters != "" && words[0] == letters[0] && holdsInOrder(words, letters) && (len(long) >= len(letters)-1 || j == 0 || !tokens[j-1].isContent()) {
				return long
			}
		}
	}
	return nil
}

func holdsInOrder(text, letters string) bool {
	for _, letter := range letters {
		_, rest, found := strings.Cut(text, string(letter))
		if !found {
			return false
		}
		text = rest
	}
	return true
}
