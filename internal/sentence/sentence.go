// Package sentence cuts scientific prose into sentences.
//
// Unicode's general rules break after "vs." and "et al.", part a reference marker from its
// sentence, and never break before "p53", so the rules here are made for papers.
package sentence

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxAside is the most bytes that brackets may hold and still keep their contents together.
// Past it, the opening bracket is taken for a slip.
const maxAside = 400

// Split returns the sentences of one paragraph. They are substrings of text, in order,
// and only the white space around them is left out.
func Split(text string) []string {
	var sentences []string
	start := 0
	cut := func(end int) {
		if s := strings.TrimSpace(text[start:end]); s != "" {
			sentences = append(sentences, s)
		}
		start = end
	}
	for i := 0; i < len(text); {
		r, size := utf8.DecodeRuneInString(text[i:])
		next := i + size
		switch r {
		case '(', '[':
			n := asideLen(text[i:])
			next = i + max(n, size)
			if n > 0 && strings.TrimSpace(text[start:i]) == "" && isWholeSentence(text[i:next], text[next:]) {
				cut(next)
			}
		case '。', '！', '？', '｡':
			next = len(text) - len(strings.TrimLeft(text[next:], "。！？｡"+closers))
			cut(next)
		case '.', '!', '?':
			end := next + trailerLen(text[next:])
			if endsSentence(text[start:i], r, text[next:end], text[end:]) {
				cut(end)
				next = end
			}
		}
		i = next
	}
	cut(len(text))
	return sentences
}

const (
	closers = `"')]”’»」』）`
	raised  = "⁰¹²³⁴⁵⁶⁷⁸⁹ᵃᵇᶜᵈᵉ"
)

// asideLen returns the length of the bracketed text that opens s, or 0 if it is not closed soon.
// The two kinds of bracket may close each other, as they do in the interval [0, 1).
func asideLen(s string) int {
	if s[0] != '(' && s[0] != '[' {
		return 0
	}
	depth := 0
	for i := range min(len(s), maxAside) {
		switch s[i] {
		case '(', '[':
			depth++
		case ')', ']':
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return 0
}

// isWholeSentence reports whether an aside holds its own full stop and another sentence follows.
func isWholeSentence(aside, after string) bool {
	first, _ := utf8.DecodeRuneInString(strings.TrimLeft(after, " "))
	return strings.HasSuffix(aside, ".)") && strings.HasPrefix(after, " ") && unicode.IsUpper(first)
}

// trailerLen returns the length of what still belongs to a sentence after its stop:
// closing quotes and brackets, footnote marks and reference markers.
func trailerLen(s string) int {
	rest := strings.TrimLeft(s, closers+raised)
	for range 32 {
		marker := strings.TrimLeft(rest, " ")
		if len(rest) < len(s) {
			marker = strings.TrimLeft(rest, " ,–-")
		}
		n := markerLen(marker)
		if n == 0 {
			break
		}
		// In ". [3] found that", the marker is the next sentence's subject.
		if strings.HasPrefix(rest, " ") && startsLower(strings.TrimLeft(marker[n:], " ")) {
			break
		}
		rest = marker[n:]
	}
	return len(s) - len(rest)
}

// markerLen returns the length of the marker, such as [3, 5–7], that opens s, or 0.
func markerLen(s string) int {
	if len(s) < 3 || s[0] != '[' || s[1] < '0' || s[1] > '9' {
		return 0
	}
	rest := strings.TrimLeft(s[1:], "0123456789,; -–−")
	if !strings.HasPrefix(rest, "]") {
		return 0
	}
	return len(s) - len(rest) + 1
}

// endsSentence decides on a stop, given the sentence so far, the stop's trailer and what follows.
func endsSentence(before string, stop rune, trailer, after string) bool {
	rest := strings.TrimLeftFunc(after, unicode.IsSpace)
	if len(rest) == len(after) {
		return strings.HasSuffix(trailer, "]") && isCapitalised(firstWord(rest)) && classify(lastWord(before)) == plainWord
	}
	next := firstWord(rest)
	if !canStart(next) {
		return false
	}
	if n := asideLen(rest); n > 0 && (n == len(rest) && rest[n-2] != '.' || strings.HasPrefix(rest[n:], ".")) {
		return false // a pointer such as "(Table 2)." belongs to the sentence before it
	}
	if stop != '.' {
		return true
	}
	word := lastWord(before)
	if len(before) < 12 && isListNumber(strings.TrimSpace(before)) {
		return false
	}
	switch classify(word) {
	case neverEnds:
		return false
	case beforeNumber:
		return isCapitalised(next) && !isRomanOrCode(next)
	case mayEnd:
		return isOpener(next)
	case initial:
		return isOpener(next) || isCapitalised(next) && namesLetter(lastWord(strings.TrimSuffix(before[:len(before)-len(word)], " ")))
	default:
		// A short word before a bracket is more often an abbreviation than a sentence's end.
		return next[0] != '(' || len(word) > 4 || !startsLower(word) || isCapitalised(strings.TrimLeft(next, "("))
	}
}

// canStart reports whether a sentence can open with the word.
// Of lower-case words, only names such as p53, mRNA and β-blockers can.
func canStart(word string) bool {
	first, _ := utf8.DecodeRuneInString(word)
	if word == "" || strings.ContainsRune(".,;:)]=", first) {
		return false
	}
	if first < 'a' || first > 'z' {
		return true
	}
	return strings.ContainsFunc(word, func(r rune) bool { return unicode.IsUpper(r) || unicode.IsDigit(r) }) &&
		!strings.ContainsAny(word, "=<>/(")
}

func startsLower(s string) bool {
	r, _ := utf8.DecodeRuneInString(s)
	return unicode.IsLower(r)
}

func isCapitalised(s string) bool {
	r, _ := utf8.DecodeRuneInString(s)
	return unicode.IsUpper(r)
}

// maxWord bounds the search for a word's edge, which keeps Split linear.
const maxWord = 40

func firstWord(s string) string {
	s = s[:min(len(s), maxWord)]
	if i := strings.IndexFunc(s, unicode.IsSpace); i >= 0 {
		return s[:i]
	}
	return s
}

func lastWord(s string) string {
	s = s[max(0, len(s)-maxWord):]
	if i := strings.LastIndexFunc(s, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`(["“`, r) }); i >= 0 {
		_, size := utf8.DecodeRuneInString(s[i:])
		return s[i+size:]
	}
	return s
}
