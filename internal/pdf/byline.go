package pdf

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"

	"litreview/sources"
)

// findAuthors reads the byline among the paragraphs that follow the title. A wrong author
// is worse than none, so it returns none unless all of the byline is names, and something
// shows it to be one: a footnote's mark, an address below it, or the file's properties.
// These alone are not enough, as they often name only the first author, or a typesetter.
func (d document) findAuthors(all []paragraph, after int) []sources.Author {
	if after == 0 || after >= len(all) || all[after].page() != all[after-1].page() {
		return nil
	}
	const maxFront = 60
	front, common := all[after:min(len(all), after+maxFront)], lowerCaseWords(all)
	b, ok := readByline(front[0].lines, common)
	if !ok {
		return nil
	}
	end, lines := 1, front[0].lines
	for i := 1; i < len(front) && front[i].page() == front[0].page() && !abstractLabel().MatchString(front[i].text); i++ {
		if p := front[i]; p.like(front[0].style) {
			more, ok := readByline(p.lines, common)
			switch {
			case ok && i == end && (b.open || more.marked):
				b, end, lines = more, i+1, slices.Concat(lines, p.lines)
			case ok, i == end && !opensAddress(p) && !isImprint(p) && p.role != title && len(p.text) < 300:
				return nil // more names, it may be, and a part of the list would mislead
			}
		}
	}
	if b, ok = readByline(byRows(lines), common); !ok {
		return nil
	}
	first := b.authors[0]
	stated := strings.Contains(squeeze(d.author), squeeze(first.Family)) && strings.Contains(squeeze(d.author), squeeze(first.Given))
	if b.open || !b.marked && !stated && (end == len(front) || !opensAddress(front[end])) {
		return nil
	}
	return b.authors
}

// byRows orders lines as they are read. Names that stand far apart look like columns, and are not.
func byRows(lines []line) []line {
	return slices.SortedStableFunc(slices.Values(lines), func(a, b line) int {
		if math.Abs(a.y-b.y) < a.size/2 {
			return cmp.Compare(a.x0, b.x0)
		}
		return cmp.Compare(a.y, b.y)
	})
}

// opensAddress reports whether p begins with an institution or an e-mail address, and not with more names.
func opensAddress(p paragraph) bool {
	start, _, _ := strings.Cut(p.lines[0].text, ",")
	return affiliation().MatchString(start) || strings.Contains(start, "@")
}

// lowerCaseWords returns the words that a paper writes in lower case, as it does no name.
func lowerCaseWords(all []paragraph) map[string]bool {
	found := map[string]bool{}
	for _, p := range all {
		for w := range strings.FieldsSeq(p.text) {
			if startsLower(w) {
				found[strings.TrimRight(w, ".,;:)")] = true
			}
		}
	}
	return found
}

// A byline is lines of names.
type byline struct {
	authors []sources.Author
	marked  bool // a name has a footnote's mark
	open    bool // it ends in a comma or "and"
}

// The characters that end a name. Raised text is written as the first mark.
const (
	footnoteMarks = "*∗⁎†‡§¶#✉⋆¹²³⁴⁵⁶⁷⁸⁹⁰"
	nameDividers  = ",;&|·•"
)

// readByline fails unless the lines hold only names.
func readByline(lines []line, common map[string]bool) (b byline, ok bool) {
	text := ""
	for _, l := range lines {
		text += markedText(l) + "\n"
	}
	isMark := func(r rune) bool { return strings.ContainsRune(footnoteMarks, r) }
	isDivider := func(r rune) bool { return strings.ContainsRune(nameDividers, r) }
	text = strings.TrimSpace(strings.NewReplacer(" and ", ",", " and\n", ",", "\nand ", ",").Replace(" " + text))
	if text == "" || isMark(firstRune(text)) { // an address
		return b, false
	}
	b.marked, b.open = strings.ContainsFunc(text, isMark), isDivider(lastRune(text))
	for part := range strings.FieldsFuncSeq(text, func(r rune) bool { return isMark(r) || isDivider(r) }) {
		words := strings.Fields(part)
		if len(words) == 0 || areDegrees(words) {
			continue
		}
		// A line's end may lie inside a name, or before another name or an employer.
		if head, _, wraps := strings.Cut(strings.TrimSpace(part), "\n"); wraps && isFullName(head) {
			return b, false
		}
		author, ok := readName(words, common)
		if !ok {
			return b, false
		}
		b.authors = append(b.authors, author)
	}
	return b, len(b.authors) > 0
}

// markedText returns a line with a mark for each raised word, and a comma for each wide gap.
func markedText(l line) string {
	var b strings.Builder
	for i, w := range l.words {
		switch {
		case w.size < 0.9*l.size && l.y-w.y > 0.15*l.size:
			b.WriteString("*")
			continue
		case i > 0 && w.x0-l.words[i-1].x1 > 0.8*l.size:
			b.WriteString(", ")
		case w.spaced:
			b.WriteString(" ")
		}
		b.WriteString(w.text)
	}
	return strings.TrimRightFunc(b.String(), unicode.IsSpace)
}

func areDegrees(words []string) bool {
	return !slices.ContainsFunc(words, func(w string) bool { return !degree().MatchString(w) })
}
