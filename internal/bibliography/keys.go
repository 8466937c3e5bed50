package bibliography

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"litreview/sources"
)

// Keys returns a citation key for each paper, such as "berg2019sleep": lower-case ASCII
// letters and digits, which pandoc and BibTeX both take. Papers that would share a key
// get "-2", "-3" and so on by their identifiers, so that the list's order does not matter.
func Keys(papers []sources.Paper) []string {
	order := make([]int, len(papers))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int {
		return cmp.Or(cmp.Compare(papers[a].ID, papers[b].ID), cmp.Compare(papers[a].Title, papers[b].Title))
	})
	keys := make([]string, len(papers))
	uses := map[string]int{}
	for _, i := range order {
		key := baseKey(papers[i])
		if uses[key]++; uses[key] > 1 {
			key += "-" + strconv.Itoa(uses[key])
		}
		keys[i] = key
	}
	return keys
}

func baseKey(p sources.Paper) string {
	var name, year, word string
	if len(p.Authors) > 0 {
		name = keyLetters(p.Authors[0].Family)
	}
	if p.Year > 0 {
		year = strconv.Itoa(p.Year)
	}
	for w := range strings.FieldsFuncSeq(p.Title, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsPunct(r) }) {
		if w = keyLetters(w); len(w) > 3 {
			word = w
			break
		}
	}
	return cmp.Or(name, "anon") + year + word
}

var unaccented = strings.NewReplacer("ß", "ss", "ø", "o", "æ", "ae", "œ", "oe", "ł", "l", "đ", "d", "ð", "d", "þ", "th", "ı", "i")

func keyLetters(s string) string {
	const maxLength = 20
	s = strings.Map(func(r rune) rune {
		if r < 'a' || r > 'z' {
			return -1
		}
		return r
	}, unaccented.Replace(norm.NFD.String(strings.ToLower(s))))
	return s[:min(len(s), maxLength)]
}
