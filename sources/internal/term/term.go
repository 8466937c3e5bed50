// Package term reduces a search term to text that no source reads as syntax.
package term

import (
	"strings"
	"unicode"
)

// Words returns the runs of letters and digits in s.
func Words(s string) []string {
	return strings.FieldsFunc(s, func(r rune) bool { return !inWord(r) })
}

// Searchable reports whether s holds a letter or a digit.
func Searchable(s string) bool {
	return strings.ContainsFunc(s, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) })
}

func inWord(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsMark(r)
}

// Prefix returns the words of a term that matches any ending, in lower case, or
// nil for any other term. There are several in "anti-inflamm*", of which the last is cut short.
func Prefix(s string) []string {
	stem, ok := strings.CutSuffix(strings.TrimSpace(s), "*")
	if !ok || strings.ContainsFunc(stem, unicode.IsSpace) || !Searchable(stem) {
		return nil
	}
	return Words(strings.ToLower(stem))
}

// Literal returns s as one word, or as a phrase in double quotes. Punctuation
// that either source could act on, even between quotes, becomes a space.
func Literal(s string) string {
	text := strings.Join(strings.FieldsFunc(strings.ReplaceAll(s, "’", "'"), func(r rune) bool {
		return !inWord(r) && !strings.ContainsRune("-'./+", r)
	}), " ")
	switch strings.ToUpper(text) {
	case "AND", "OR", "NOT", "ANDNOT", "TO":
	default:
		if !strings.ContainsAny(text, " -'./+") {
			return text
		}
	}
	return `"` + text + `"`
}

// Group joins parts with an operator, in brackets if there are several.
func Group(operator string, parts []string) string {
	if len(parts) == 1 {
		return parts[0]
	}
	return "(" + strings.Join(parts, " "+operator+" ") + ")"
}
