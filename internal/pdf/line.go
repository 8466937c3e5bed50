package pdf

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"litreview/internal/manuscript"
	"litreview/internal/markup"
)

// A line is a row of words within one column, or one cell of a table.
type line struct {
	words     []word
	text      string
	x0, x1, y float64
	style     // of most of its letters
	page      int
	// uniform is set if next to no letter is in the plain font of another style.
	uniform bool
	// gappy is set if its words stand far apart, as in a table.
	gappy bool
}

// lines joins a page's words, in the order drawn.
func lines(words []word, page int) []line {
	var all []line
	start, anchor := 0, word{}
	for i, w := range words {
		if i > start && !follows(anchor, words[i-1], w, i-start == 1) {
			all = append(all, newLine(words[start:i], page))
			start = i
		}
		if i == start || w.size > anchor.size && len(anchor.text) < 4 || w.size == anchor.size {
			anchor = w
		}
	}
	if start < len(words) {
		all = append(all, newLine(words[start:], page))
	}
	return slices.DeleteFunc(all, func(l line) bool { return l.text == "" })
}

// follows reports whether w goes on the line that ends in last, and has the baseline of anchor.
func follows(anchor, last, w word, second bool) bool {
	em, reach := max(anchor.size, w.size), 1.6
	if second && len(last.text) <= 8 && manuscript.Depth(last.text+" A") > 0 && startsUpper(w.text) || last.text == "•" {
		reach = 4 // a heading's number or an item's mark, and then a tab
	}
	if anchor.size > 2*w.size && len(w.text) > 3 && math.Abs(w.y-anchor.y) > w.size {
		return false
	}
	return math.Abs(w.y-anchor.y) < 0.7*em && w.x0 > last.x0-1.5*em && w.x0-last.x1 < reach*em
}

func newLine(words []word, page int) line {
	l := line{words: words, page: page, x0: words[0].x0}
	weights, total := map[style]int{}, 0
	for _, w := range words {
		weights[w.style] += 1 + 2*letters(w.text)
		total += 1 + 2*letters(w.text)
		if weights[w.style] > weights[l.style] || w.style == l.style && weights[w.style] == total {
			l.style, l.y = w.style, w.y
		}
		l.x0, l.x1 = min(l.x0, w.x0), max(l.x1, w.x1)
	}
	l.uniform = !slices.ContainsFunc(words, func(w word) bool {
		return letters(w.text) > 1 && w.font != l.font && !w.bold && !w.italic && w.size >= l.size
	})
	l.write()
	return l
}

// write sets the line's text, with raised words as superscripts or reference markers.
func (l *line) write() {
	var b strings.Builder
	raised := func(w word) bool { return w.size < 0.9*l.size && l.y-w.y > 0.15*l.size }
	for i := 0; i < len(l.words); i++ {
		w := l.words[i]
		if i > 0 {
			last := l.words[i-1]
			gap := w.x0 - last.x1
			// PDFium takes a change of baseline for a new line, so there the gap decides.
			shifted := math.Abs(w.y-last.y) > l.size/8
			if w.spaced && (!shifted || gap > 0.17*l.size && !raised(w) || gap > 0.4*l.size) {
				b.WriteByte(' ')
			}
			l.gappy = l.gappy || gap > 1.2*l.size
		}
		if !raised(w) {
			b.WriteString(w.text)
			continue
		}
		text := w.text
		for ; i+1 < len(l.words) && raised(l.words[i+1]); i++ {
			if next := l.words[i+1].text; unicode.IsDigit(lastRune(text)) && unicode.IsDigit(firstRune(next)) {
				text += " "
			}
			text += l.words[i+1].text
		}
		if i+1 < len(l.words) && isDenominator(l.words[i+1], w, l.y) {
			i++
			text = " " + text + "/" + l.words[i].text
		} else if !strings.HasPrefix(text, "[") {
			text = markup.Superscript(b.String(), text)
		}
		b.WriteString(text)
	}
	l.text = markup.Clean(b.String())
}

// isDenominator reports whether w is a number that stands under the raised number top, in a fraction.
func isDenominator(w, top word, baseline float64) bool {
	return w.y > baseline+w.size/4 && w.x0 < top.x1-1 && top.spaced && unicode.IsDigit(firstRune(w.text)) && unicode.IsDigit(firstRune(top.text))
}

// withoutLineNumbers drops columns of rising numbers that have the margin to themselves.
func withoutLineNumbers(words []word) []word {
	const least = 5
	type column struct {
		x0, x1 float64
		at     []int
	}
	var columns []column
	for i, w := range words {
		if n, err := strconv.Atoi(w.text); err != nil || n < 0 || !w.spaced {
			continue
		}
		c := slices.IndexFunc(columns, func(c column) bool { return math.Abs(c.x1-w.x1) < 2 || math.Abs(c.x0-w.x0) < 1 })
		if c < 0 {
			c, columns = len(columns), append(columns, column{x0: w.x0, x1: w.x1})
		}
		columns[c].at = append(columns[c].at, i)
	}
	drop := map[int]bool{}
	for _, c := range columns {
		if len(c.at) < least {
			continue
		}
		slices.SortFunc(c.at, func(a, b int) int { return cmp.Compare(words[a].y, words[b].y) })
		steps, across := 0, 0
		for i := range c.at[1:] {
			a, _ := strconv.Atoi(words[c.at[i]].text)
			b, _ := strconv.Atoi(words[c.at[i+1]].text)
			if b-a == 1 || b-a == 5 {
				steps++
			}
		}
		for _, w := range words {
			if w.x0 < c.x1 && w.x1 > c.x0 && letters(w.text) > 0 {
				across++
			}
		}
		if steps*4 >= (len(c.at)-1)*3 && across*4 <= len(c.at) {
			for _, i := range c.at {
				drop[i] = true
			}
		}
	}
	kept := make([]word, 0, len(words))
	for i, w := range words {
		if !drop[i] {
			kept = append(kept, w)
		}
	}
	return kept
}

// takeFurniture removes running heads, running feet and page numbers, and returns them.
// They stand near the edge, and come back at the same height with only their digits changed.
func takeFurniture(pages []page, text [][]line) (furniture []line) {
	const edge = 0.12
	key := func(l line) string {
		p := pages[l.page-1]
		if reach := edge * (p.bottom - p.top); l.y > p.top+reach && l.y < p.bottom-1.5*reach {
			return ""
		}
		if label, _ := manuscript.Caption(l.text); label != "" {
			return ""
		}
		return "#" + strings.Map(func(r rune) rune {
			if unicode.IsLetter(r) {
				return r
			}
			return -1
		}, l.text)
	}
	type place struct {
		text   string
		height int
	}
	seen := map[place]map[int]bool{}
	for _, page := range text {
		for _, l := range page {
			for near := -2; near <= 2 && key(l) != ""; near++ {
				at := place{key(l), int(l.y) + near}
				if seen[at] == nil {
					seen[at] = map[int]bool{}
				}
				seen[at][l.page] = true
			}
		}
	}
	least := min(3, max(2, len(pages)/3))
	for i, page := range text {
		text[i] = slices.DeleteFunc(page, func(l line) bool {
			k := key(l)
			repeats := len(seen[place{k, int(l.y)}]) >= least && (k != "#" || !strings.HasSuffix(l.text, "."))
			if repeats {
				furniture = append(furniture, l)
			}
			return repeats
		})
	}
	return furniture
}
