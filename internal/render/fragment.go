package render

import (
	"net/url"
	"slices"
	"strings"
	"unicode"

	"litreview/citations"
)

// maxFragmentWords bounds the text in a link.
const maxFragmentWords = 40

// Pinpoint adds to an address a text fragment, with which a browser scrolls to a passage and marks it.
// Where the text is not found, the address's own anchor still holds. It returns "" for an address that is not on the web.
func Pinpoint(address string, p citations.Passage) string {
	text := p.Quote
	if p.Row != nil {
		text = p.Row.Cells[0] // a fragment cannot run across cells
	}
	address, words := SafeURL(address), longestPlainRun(text)
	if address == "" || len(words) == 0 {
		return address
	}
	if !strings.Contains(address, "#") {
		address += "#"
	}
	encoded := url.QueryEscape(strings.Join(words[:min(len(words), maxFragmentWords)], " "))
	return address + ":~:text=" + strings.NewReplacer("+", "%20", "-", "%2D").Replace(encoded)
}

// longestPlainRun returns the most words in a row that a source's page will set as the quote does:
// those with no reference marker, formula, superscript or subscript.
func longestPlainRun(text string) []string {
	var longest, run []string
	inMarker := false
	for word := range strings.FieldsSeq(Plain(text)) {
		inMarker = inMarker || strings.Contains(word, "[")
		if inMarker || strings.ContainsFunc(word, isTypeset) {
			inMarker, run = inMarker && !strings.Contains(word, "]"), nil
			continue
		}
		if run = append(run, word); len(run) > len(longest) {
			longest = slices.Clip(run)
		}
	}
	return longest
}

func isTypeset(r rune) bool {
	return strings.ContainsRune(`]$\^_{}⁺⁻⁽⁾₊₋`, r) || unicode.In(r, unicode.No, unicode.Lm)
}
