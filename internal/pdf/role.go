package pdf

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"litreview/internal/heading"
	"litreview/internal/manuscript"
)

// classify gives each paragraph its role, and each heading its level.
func (t *typesetting) classify(all []paragraph) {
	var text paragraph // the last of the running text
	for i := range all {
		p := &all[i]
		switch label, _ := manuscript.Caption(p.text); {
		case label != "" && !t.mentionsFloat(*p, label, text):
			p.role = caption
		case isReference(p.text):
			p.role = reference
		case t.looksLikeHeading(*p):
			p.role = title
		case p.isProse():
			p.role = prose
		}
		if p.role == prose && p.like(t.body) {
			text = *p
		}
	}
	// From the end, so that a heading can rest on the one that follows it.
	for i := len(all) - 1; i >= 0; i-- {
		if p := &all[i]; p.role == title && !t.leadsText(*p, all[i+1:]) {
			if p.role = debris; p.isProse() {
				p.role = prose
			}
		}
	}
	t.dropBoxes(all)
	setLevels(all)
}

var numberedWork = manuscript.Pattern(`^(\[\d{1,3}\]|\d{1,3}\.?) ?(\p{Lu}\. ?){1,3}\p{Lu}\pL+|^(\[\d{1,3}\]|\d{1,3}\.) \p{Lu}[\pL'’-]+,? (\p{Lu}\.?){1,3}[,.;] `)

// isReference finds the entries of a list that has no heading: a number, a name with initials, a year.
func isReference(text string) bool {
	return numberedWork().MatchString(text) && manuscript.Year(text) > 0
}

// dropBoxes unmakes the headings of boxes and side notes, which would otherwise take in the text
// that flows around them. They show by lying inside a sentence, or by being boilerplate that the text outlasts.
func (t *typesetting) dropBoxes(all []paragraph) {
	last := -1
	for i, p := range all {
		if p.role != prose || !p.like(t.body) {
			continue
		}
		if last >= 0 && p.page() <= all[last].page()+1 {
			between := all[last+1 : i]
			at := len(between) - 1
			for at >= 0 && between[at].role != title {
				at--
			}
			inSentence := !endsSentence(all[last].text) && startsLower(p.text)
			if at >= 0 && at < len(between)-1 && (inSentence || p.page() <= 2 && between[at+1].role == prose && manuscript.IsMatter(between[at].text)) {
				for j, q := range between {
					if q.role == title && (inSentence && manuscript.Depth(q.text) == 0 || manuscript.IsMatter(q.text)) {
						between[j].role = debris
					}
				}
			}
		}
		last = i
	}
}

// mentionsFloat tells a line of the text that happens to begin with "Figure 2." from a caption.
func (t *typesetting) mentionsFloat(p paragraph, label string, before paragraph) bool {
	rest := strings.TrimSpace(p.text[len(label):])
	wanted := containsAny(before.text[max(0, len(before.text)-5):]+"$", " in$", " see$", "(see$", " and$")
	return p.lines[0].words[0].like(t.body) && (wanted || strings.HasPrefix(rest, "(") || strings.HasPrefix(rest, "and "))
}

func (t *typesetting) looksLikeHeading(p paragraph) bool {
	words := len(strings.Fields(p.text))
	if len(p.lines) > 3 || words > 24 || letters(p.text) < 3 || 2*letters(p.text) < len(p.text)-4 || p.size < 0.75*t.body.size {
		return false
	}
	if isNamed(p.text) {
		return true
	}
	numbered := manuscript.Depth(p.text) > 0
	if first := firstRune(p.text); !hasCapital(p.text) || !unicode.IsLetter(first) && !unicode.IsDigit(first) || isMathFont(p.font) ||
		strings.ContainsAny(p.text, "=@") && (!numbered || !p.bold) || strings.HasSuffix(p.text, ",") || strings.HasSuffix(p.text, ".") && words > 8 && !numbered {
		return false
	}
	if slices.ContainsFunc(p.lines, func(l line) bool { return !numbered && (l.gappy || !l.uniform) }) || numbered && !p.lines[0].uniform && !p.bold {
		return false
	}
	if !numbered && slices.ContainsFunc(p.lines[0].words, func(w word) bool { return isMathFont(w.font) }) && !p.bold {
		return false
	}
	if p.font != t.body.font || p.size > t.body.size+0.6 {
		return p.size > 0.85*t.body.size || p.bold
	}
	return len(p.lines) == 1 && !endsSentence(p.text) && (isUpper(p.text) || numbered && words < 10 && !p.full)
}

// hasCapital reports whether the first word holds a capital or a digit, as "Design", "mRNA" and "p53" do.
func hasCapital(text string) bool {
	first, _, _ := strings.Cut(text, " ")
	return strings.ContainsFunc(first, func(r rune) bool { return !unicode.IsLower(r) })
}

func isMathFont(font string) bool { return containsAny(font, "cmmi", "cmsy", "cmex", "math", "symbol") }

// leadsText reports whether a heading stands over running text or another heading,
// which one in a table or a figure does not.
func (t *typesetting) leadsText(p paragraph, rest []paragraph) bool {
	if len(rest) == 0 {
		return false
	}
	next := rest[0]
	last, first := p.lines[len(p.lines)-1], next.lines[0]
	under := next.page() == p.page() && first.y > last.y && first.y-last.y < 5*max(p.size, next.size) && first.x0 < last.x1+4*p.size && last.x0 < first.x1
	prominent := p.size > t.body.size-0.35
	if isNamed(p.text) {
		return prominent && !p.like(t.body) || next.role != debris || heading.MatterOf(p.text) == heading.References && under
	}
	if manuscript.Depth(p.text) > 0 && prominent && p.bold && next.sized(t.body) {
		return true
	}
	switch next.role {
	case title:
		return under && (!next.like(p.style) || manuscript.Depth(next.text) > 0 || isUpper(p.text) != isUpper(next.text))
	case prose:
		if next.like(t.body) {
			return (under || prominent && p.bold) && (!startsLower(next.text) || under && p.bold)
		}
		return under && !next.like(p.style) && p.size > next.size-0.35 && len(next.lines) > 2 && next.size > 0.8*t.body.size && (prominent || len(next.text) > 300)
	}
	return under && prominent && p.bold && next.like(t.body) && !startsLower(next.text) && len(next.text) > 25
}

// A look is what tells one level of heading from another.
type look struct {
	style
	upper bool
}

func lookOf(p paragraph) look { return look{p.style, isUpper(p.text)} }

func (l look) weight() float64 {
	weight := l.size
	if l.upper {
		weight += 1.5
	}
	if l.bold {
		weight++
	}
	if l.italic {
		weight -= 0.5
	}
	return weight
}

// setLevels ranks headings by their numbers, or else by their looks.
// The look of "Methods" and "Results" is the top level.
func setLevels(all []paragraph) {
	var looks []look
	var top look
	votes := map[look]int{}
	for _, p := range all {
		if p.role != title {
			continue
		}
		l := lookOf(p)
		if !slices.Contains(looks, l) && len(looks) < 64 {
			looks = append(looks, l)
		}
		if manuscript.IsMain(p.text) || manuscript.Depth(p.text) == 1 && l.bold {
			// A structured abstract has the same headings, and is on the first page.
			if votes[l] += min(p.page(), 3); votes[l] >= votes[top] {
				top = l
			}
		}
	}
	looks = slices.DeleteFunc(looks, func(l look) bool { return l == top || top.size > 0 && l.weight() > top.weight()+0.3 })
	slices.SortStableFunc(looks, func(a, b look) int { return cmp.Compare(b.weight(), a.weight()) })
	for i := range all {
		p := &all[i]
		if p.role != title {
			continue
		}
		p.level = 2 + slices.Index(looks, lookOf(*p))
		if depth := manuscript.Depth(p.text); depth > 1 || depth == 1 && (manuscript.IsMain(p.text) || p.like(top.style)) {
			p.level = depth
		} else if p.level > 1 && top.size > 0 {
			p.level += 2 // below any numbered heading
		}
	}
}
