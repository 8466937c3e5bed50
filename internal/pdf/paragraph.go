package pdf

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"litreview/internal/manuscript"
)

// A paragraph is a run of lines that are set alike.
type paragraph struct {
	lines []line
	text  string
	style
	role  role
	level int // of a heading
	// indented and full describe its first and last lines, which tell whether it goes on in another column.
	indented, full bool
}

type role int

const (
	debris role = iota // cells, labels in figures, formulas
	prose
	caption
	title     // of a section
	reference // an entry in a list of them
)

func (p paragraph) page() int { return p.lines[0].page }

// paragraphs cuts a stack where its style or spacing changes, and at indents.
func (t *typesetting) paragraphs(s *stack) []paragraph {
	var all []paragraph
	leading, start := t.leadingIn(s), 0
	for i := 1; i <= len(s.lines); i++ {
		if i < len(s.lines) && !t.cuts(s, start, i, leading) {
			continue
		}
		lines := s.lines[start:i]
		first, last := lines[0], lines[len(lines)-1]
		all = append(all, paragraph{
			lines:    lines,
			text:     t.join(lines).Text,
			style:    commonStyle(lines),
			indented: first.x0 > s.x0+first.size/2 && (len(lines) == 1 || first.x0 > lines[1].x0+first.size/2),
			full:     last.x1 > s.x1-2*last.size && last.x1-last.x0 > 12*last.size,
		})
		start = i
	}
	return all
}

// leadingIn returns the usual distance between a stack's lines.
func (t *typesetting) leadingIn(s *stack) float64 {
	size := s.lines[0].size
	if len(s.lines) < 5 {
		return max(1.3, t.spacing) * size
	}
	drops := make([]float64, len(s.lines)-1)
	for i := range drops {
		drops[i] = s.lines[i+1].y - s.lines[i].y
	}
	slices.Sort(drops)
	return drops[len(drops)/3]
}

// cuts reports whether line i begins a paragraph, after the one that began at start.
func (t *typesetting) cuts(s *stack, start, i int, leading float64) bool {
	above, l := s.lines[i-1], s.lines[i]
	em := l.size
	ended := endsSentence(above.text)
	// The line above is short if this one's first word would have fitted on it.
	short := s.x1-above.x1 > l.words[0].x1-l.words[0].x0+em
	runsOn := startsLower(l.text) && !ended
	if label, _ := manuscript.Caption(l.text); label != "" && (short || l.words[0].font != above.font) {
		return true
	}
	if label, rest := manuscript.Caption(above.text); label != "" && rest == "" && i-start == 1 {
		return false
	}
	switch {
	case l.y-above.y > leading+0.3*em && (!runsOn || l.y-above.y > leading+em):
		return true
	case above.font != l.font && above.uniform && i-start <= 3 && s.lines[start].font == above.font && above.font != t.body.font && !runsOn && l.words[0].font != above.font:
		return short || !ended
	case above.font != l.font && l.uniform && l.font != t.body.font && (ended || short) && !runsOn:
		return true
	case above.font == l.font && l.font != t.body.font && short && manuscript.Depth(l.text) > 0:
		return true
	case i-start == 1 && short && !runsOn && (isNamed(above.text) || isUpper(above.text) != isUpper(l.text)):
		return true
	case !ended:
		return short && strings.HasPrefix(l.text, "•")
	}
	return short || l.x0 > above.x0+em/2 && !startsLower(l.text) && i-start > 1
}

// commonStyle returns the style of most of the letters.
func commonStyle(lines []line) style {
	var best style
	weights := map[style]int{}
	for _, l := range lines {
		for _, w := range l.words {
			if weights[w.style] += 1 + 2*letters(w.text); weights[w.style] > weights[best] {
				best = w.style
			}
		}
	}
	return best
}

func (s style) like(t style) bool { return s.font == t.font && s.sized(t) }

func (s style) sized(t style) bool { return math.Abs(s.size-t.size) < 0.35 }

// isNamed reports whether a short text is a heading that papers commonly have.
func isNamed(text string) bool {
	if len(text) > 60 || startsLower(text) {
		return false
	}
	return manuscript.IsAbstract(text) || manuscript.IsMain(text) || !strings.HasSuffix(text, ".") && len(strings.Fields(text)) <= 5 && manuscript.IsMatter(text)
}

// isProse reports whether a paragraph reads like sentences, or a part of one.
func (p paragraph) isProse() bool {
	words, plain, gappy := strings.Fields(p.text), 0, 0
	for _, w := range words {
		if n := letters(w); n > 1 && 2*n > len(w) {
			plain++
		}
	}
	for _, l := range p.lines {
		if l.gappy {
			gappy++
		}
	}
	if 2*gappy > len(p.lines) && !endsSentence(p.text) || 4*plain < len(words) {
		return false
	}
	perLine := float64(len(words)) / float64(len(p.lines))
	if endsSentence(p.text) || strings.HasSuffix(p.text, ":") {
		return plain >= 3 && perLine >= 2.5
	}
	return plain >= 5 && perLine >= 4 && strings.ContainsFunc(p.text, unicode.IsLower) && (p.full || len(words) >= 12)
}
