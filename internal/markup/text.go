// Package markup turns the marked-up text of titles and abstracts into plain paragraphs,
// and holds the rules for text that every reader of papers shares.
package markup

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Clean returns s on one line: each run of white space becomes one space, and control
// characters, invisible ones and bytes that are not UTF-8 are left out. It reads no tags.
func Clean(s string) string {
	var b strings.Builder
	b.Grow(len(s))
	gap := false
	for i := 0; i < len(s); {
		end := i
		for end < len(s) && s[end] > ' ' && s[end] < 0x7f {
			end++
		}
		if end == i {
			r, size := utf8.DecodeRuneInString(s[i:])
			end += size
			if space := unicode.IsSpace(r); space || isInvisible(r) || r == utf8.RuneError && size == 1 {
				gap, i = gap || space, end
				continue
			}
		}
		if gap && b.Len() > 0 {
			b.WriteByte(' ')
		}
		b.WriteString(s[i:end])
		gap, i = false, end
	}
	return b.String()
}

// isInvisible covers the marks that reorder text, but not the joiners that some scripts are spelled with.
func isInvisible(r rune) bool {
	return unicode.IsControl(r) || r != '\u200c' && r != '\u200d' && unicode.Is(unicode.Cf, r)
}

const (
	level  = "0123456789+-−–=()abcdefghijklmnoprstuvwxyz"
	raised = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ"
)

var superscripts = func() map[rune]rune {
	m := map[rune]rune{}
	up := []rune(raised)
	for i, r := range []rune(level) {
		m[r] = up[i]
	}
	return m
}()

// Raise writes a superscript so that it cannot be read as part of what it follows: in Unicode's
// raised characters (10⁷, 12ᵃ) or else after a caret (10^0.5, p27^Kip1). Signs such as * and ®,
// and the endings of ordinals, need neither.
func Raise(s string) string {
	s = Clean(s)
	switch s {
	case "st", "nd", "rd", "th", "º":
		return s
	case "TM":
		return "™"
	}
	if !strings.ContainsFunc(s, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }) && strings.Trim(s, "+-−–/") != "" {
		return s
	}
	var b strings.Builder
	afterLetter := false
	for _, r := range s {
		up, ok := superscripts[r]
		letter := unicode.IsLetter(r)
		switch {
		case strings.ContainsRune(", /*†‡§¶#", r):
			b.WriteRune(r)
		case ok && (!letter || !afterLetter):
			b.WriteRune(up)
		case strings.Contains(s, " "):
			return "^(" + s + ")"
		default:
			return "^" + s
		}
		afterLetter = letter
	}
	return b.String()
}

// IsMarker reports whether s reads like numbered references, such as "13" or "2, 5–7". A year does not.
func IsMarker(s string) bool {
	digits, seen := 0, false
	for _, r := range s {
		switch {
		case r >= '0' && r <= '9':
			if digits++; digits > 3 {
				return false
			}
			seen = true
		case seen && strings.ContainsRune(",; -‐–−—", r):
			digits = 0
		default:
			return false
		}
	}
	return seen
}

// Superscript writes raised text that follows before. Numbers raised after punctuation
// or a whole word are references, and go in square brackets; all else goes through [Raise].
func Superscript(before, s string) string {
	s = Clean(s)
	if isCharge := strings.TrimRight(s, "-−–") != s; isCharge || !IsMarker(s) {
		return Raise(s)
	}
	before = before[max(0, len(before)-16):]
	stem := strings.TrimRight(before, ".,;:")
	word := len(stem) - len(strings.TrimRightFunc(stem, func(r rune) bool { return r >= 'a' && r <= 'z' }))
	afterStop := len(stem) < len(before) && (word > 1 || strings.HasSuffix(stem, ")"))
	isList := strings.Contains(s, ",") && word > 0
	if afterStop || isList || word > 3 && s != "2" && s != "3" {
		return "[" + s + "]"
	}
	return Raise(s)
}
