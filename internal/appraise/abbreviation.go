package appraise

import (
	"strings"
	"unicode"
)

// Abbreviations returns the short forms that text defines, each with its long form.
func Abbreviations(text string) map[string]string {
	found := map[string]string{}
	p := tokenize(text, nil)
	for i := range p.tokens {
		if p.key(i) != "(" || p.key(i+2) != ")" {
			continue
		}
		short := p.words(i+1, i+2)
		if len(short) < 2 || len(short) > i || !strings.ContainsFunc(short, unicode.IsUpper) {
			continue
		}
		if start := i - len(short); p.key(start)[0] == p.key(i + 1)[0] {
			found[short] = p.words(start, i)
		}
	}
	return found
}
