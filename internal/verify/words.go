package verify

import (
	"regexp"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"litreview/internal/terms"
)

func pattern(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}

var (
	year     = pattern(`\b(?:19|20)\d\d\b`)
	negation = pattern(` (?:no|not|non|never|neither|nor|without|cannot|t|failed) `)
)

// tokens returns what a quotation must keep: its words, numbers and signs. Case, accents and punctuation may differ.
func tokens(text string) []string {
	runes := []rune(terms.Fold(norm.NFKC.String(text)))
	digitAt := func(i int) bool { return i >= 0 && i < len(runes) && unicode.IsDigit(runes[i]) }
	wordAt := func(i int) bool { return i >= 0 && (terms.InWord(runes[i]) || strings.ContainsRune("%)", runes[i])) }
	var all []string
	for i := 0; i < len(runes); {
		start, r := i, runes[i]
		i++
		switch {
		case digitAt(start), r == '.' && digitAt(i) && !wordAt(start-1):
			for digitAt(i) || digitAt(i+1) && (runes[i] == '.' || runes[i] == '·' || runes[i] == ',' && digitAt(i+2) && digitAt(i+3) && !digitAt(i+4)) {
				i++
			}
			all = append(all, strings.ReplaceAll(strings.ReplaceAll(string(runes[start:i]), ",", ""), "·", "."))
		case strings.ContainsRune("-−–", r) && digitAt(i) && !wordAt(start-1):
			all = append(all, "-")
		case strings.ContainsRune("<>=%≤≥", r), unicode.Is(unicode.Han, r):
			all = append(all, string(r))
		case terms.InWord(r):
			for i < len(runes) && terms.InWord(runes[i]) && !digitAt(i) && !unicode.Is(unicode.Han, runes[i]) {
				i++
			}
			all = append(all, string(runes[start:i]))
		}
	}
	return all
}

var spacedThousands = pattern(`(?:^|[^\d.,])\d{1,3}(?:\pZ\d{3})+\b`)

// joinThousands writes "20 500" as "20,500", so that it is one token.
func joinThousands(text string) string {
	return spacedThousands().ReplaceAllStringFunc(text, func(match string) string {
		start := strings.IndexAny(match, "0123456789")
		return match[:start] + strings.Join(strings.Fields(match[start:]), ",")
	})
}

// spaced returns a text's tokens with a space on both sides of each, so that one text stands in another only in whole words.
func spaced(text string) string { return join(tokens(text)) }

func join(tokens []string) string {
	if len(tokens) == 0 {
		return " "
	}
	return " " + strings.Join(tokens, " ") + " "
}

// inOrder returns how many of a's tokens stand in b in the same order.
func inOrder(a, b []string) int {
	row := make([]int, len(b)+1)
	for _, token := range a {
		diagonal := 0
		for j, other := range b {
			longest := max(row[j], row[j+1])
			if token == other {
				longest = diagonal + 1
			}
			diagonal, row[j+1] = row[j+1], longest
		}
	}
	return row[len(b)]
}
