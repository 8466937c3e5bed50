// Package gold tells whether a quote is the evidence that a case marks.
package gold

import (
	"regexp"
	"sync"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// maxQuote is the length in words past which a quote is not a pointer to evidence.
const maxQuote = 120

// IsEvidence reports whether the quote and one of the spans share a run of words
// that is 60% of the shorter of them, and at least 8 words or the whole span.
func IsEvidence(quote string, spans []string) bool {
	q := words(quote)
	if len(q) > maxQuote {
		return false
	}
	for _, text := range spans {
		span := words(text)
		if run := longestRun(q, span); run > 0 && run >= min(8, len(span)) && 5*run >= 3*min(len(q), len(span)) {
			return true
		}
	}
	return false
}

var word = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[\pL\p{Nl}\p{No}]+|\p{Nd}+`) })

// words returns runs of letters and runs of digits, so that spacing and punctuation decide nothing.
func words(text string) []string {
	return word().FindAllString(cases.Fold().String(norm.NFKC.String(text)), -1)
}

func longestRun(a, b []string) (longest int) {
	ending := make([]int, len(b)+1) // the run that ends at each word of b
	for _, w := range a {
		for j := len(b); j > 0; j-- {
			if ending[j] = 0; b[j-1] == w {
				ending[j] = ending[j-1] + 1
			}
			longest = max(longest, ending[j])
		}
	}
	return longest
}
