package appraise

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Limits on what counts as an abbreviation, in bytes.
const (
	maxShortForm = 12
	maxLongForm  = 100
)

// Abbreviations returns the short forms that text defines, each with its long form
// as written. The first definition of a form stands. It reads
//
//	tranexamic acid (TXA)    odds ratio [OR]    control milk (Co; n = 312)
//	TXA (tranexamic acid)    PP group (prebiotic plus probiotic)
//	CI, confidence interval; SD = standard deviation
func Abbreviations(text string) map[string]string {
	found := map[string]string{}
	define := func(short, long string) {
		if _, known := found[short]; !known && len(long) > len(short) && len(long) <= maxLongForm && !strings.Contains(long, short) {
			found[short] = long
		}
	}
	for i := range len(text) {
		if (text[i] == '(' || text[i] == '[') && !isDigit(text, i-1) {
			define(bracketed(text[max(0, i-2*maxLongForm):i], text[i+1:min(len(text), i+maxLongForm+2)]))
		}
	}
	for entry := range strings.SplitSeq(text, ";") {
		define(listed(entry))
	}
	return found
}

// bracketed reads a definition from the text on both sides of an opening bracket.
func bracketed(before, after string) (short, long string) {
	end := strings.IndexAny(after, "()[];,")
	if end < 0 {
		return "", ""
	}
	inside := strings.TrimSpace(after[:end])
	if label := strings.TrimSuffix(strings.TrimPrefix(inside, "group "), " group"); isShortForm(label) {
		return label, longFormBefore(label, before)
	}
	before, isGroup := strings.CutSuffix(strings.TrimSpace(before), " group")
	short = before[strings.LastIndexByte(before, ' ')+1:]
	switch {
	case !isShortForm(short) || after[end] != ')' || strings.ContainsAny(inside, "=<>%±"):
		return "", ""
	case spelledFrom(short, inside) == 0, isGroup && isDescription(inside):
		return short, inside
	}
	return "", ""
}

// isDescription tells what a group was given from a figure or a pointer in brackets.
func isDescription(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.IsLower(first) && !strings.ContainsAny(text, "0123456789") && !pointers[strings.Fields(text)[0]]
}

var pointers = newWordSet(`see data not all both mean median range respectively p n i.e. e.g.`)

// longFormBefore returns the last words of before, if they spell short.
func longFormBefore(short, before string) string {
	words := strings.Fields(before[strings.LastIndexAny(before, "()[];:")+1:])
	words = words[max(0, len(words)-min(len(short)+5, 2*len(short))):]
	candidate := strings.Join(words, " ")
	start := spelledFrom(short, candidate)
	if start < 0 || strings.Contains(candidate[start:], ". ") {
		return ""
	}
	return candidate[start:]
}

// spelledFrom returns where in long the letters of short begin, or -1. They must stand
// in order, the first at the start of a word (Schwartz and Hearst, 2003).
func spelledFrom(short, long string) int {
	short, long = lowerASCII(short), lowerASCII(long)
	at := len(long)
	for i := len(short) - 1; i >= 0; i-- {
		if !isAlphanumeric(short[i]) {
			continue
		}
		at = strings.LastIndexByte(long[:at], short[i])
		for i == 0 && at > 0 && isAlphanumeric(long[at-1]) {
			at = strings.LastIndexByte(long[:at], short[i])
		}
		if at < 0 {
			return -1
		}
	}
	return at
}

// listed reads one entry of a list such as "CI, confidence interval; SD: standard deviation".
func listed(entry string) (short, long string) {
	if i := strings.Index(entry, ": "); i >= 0 && !isShortForm(strings.TrimSpace(entry[:i])) {
		entry = entry[i+1:] // past "Abbreviations:"
	}
	i := strings.IndexAny(entry, ",:=")
	if i < 0 {
		return "", ""
	}
	short, long = entry[:i], entry[i+1:]
	if j := strings.LastIndex(short, ". "); j >= 0 {
		short = short[j+1:]
	}
	long, _, _ = strings.Cut(long, ". ")
	short, long = strings.TrimSpace(short), strings.Trim(long, " .\n")
	if !isShortForm(short) || strings.ContainsAny(long, "(),=") || len(strings.Fields(long)) > len(short)+3 ||
		spelledFrom(short, long) < 0 || lowerASCII(long[:1]) != lowerASCII(short[:1]) {
		return "", ""
	}
	return short, long
}

func isShortForm(word string) bool {
	if len(word) < 2 || len(word) > maxShortForm || !isAlphanumeric(word[0]) || strings.ContainsAny(word, " .,;:=<>%()[]\u00a0\u2009\u200a") {
		return false
	}
	return strings.ContainsFunc(word[1:], unicode.IsUpper) || len(word) <= 3 && unicode.IsUpper(rune(word[0]))
}

func isAlphanumeric(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9'
}
