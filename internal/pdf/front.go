package pdf

import (
	"slices"
	"strings"

	"litreview/internal/heading"
	"litreview/internal/manuscript"
	"litreview/internal/markup"
	"litreview/sources"
)

// frontPages is how far into a file the abstract may begin: a cover and a title page can come first.
const frontPages = 3

var (
	abstractLabel = manuscript.Pattern(`^(?:Abstract|ABSTRACT|A B S T R A C T|a b s t r a c t|Summary|SUMMARY)(?:$|\s*[:.—–-]\s*|\s+(\p{Lu}))`)
	keywords      = manuscript.Pattern(`(?i)^(k ?e ?y ?w ?o ?r ?d ?s?|index terms)\b`)
	affiliation   = manuscript.Pattern(`\b(Universi|Department|Institut|Hospital|School of|College|Faculty|Laborator)`)
)

// front returns the abstract, and the paragraphs from the start of the body.
// Statements that stand before the body go to b.
func (t *typesetting) front(all []paragraph, b *manuscript.Builder) ([]sources.Section, []paragraph) {
	const maxParagraphs = 2000
	head := all[:min(len(all), maxParagraphs)]
	var own []paragraph
	end := 0
	if start, labelled := abstractStart(head); start >= 0 && (labelled || !head[start].like(t.body) || goesOnToBody(head[start:])) {
		var length int
		own, length = t.abstractIn(head[start:])
		end = start + length
	}
	body := end + t.bodyStart(all[end:])
	for _, p := range all[:body] {
		if matter, _ := manuscript.RunIn(p.text); matter != heading.Content {
			b.Block(sources.Block{Text: p.text, Page: p.page()})
		}
	}
	return t.abstract(own), all[body:]
}

// abstractIn returns the headings and text of the abstract that opens all, and how far into all it reaches.
func (t *typesetting) abstractIn(all []paragraph) (own []paragraph, length int) {
	var set style
	for i, p := range all {
		switch {
		case p.page() > all[0].page()+1:
			return own, length
		case i == 0 && len(p.text) < 20 && abstractLabel().MatchString(p.text), i > 0 && isImprint(p):
		case keywords().MatchString(p.text):
			if set.size > 0 {
				return own, i + 1
			}
		case p.role == title:
			if t.isAbstractPart(all[i:], set) {
				own = append(own, p)
			} else if set.size > 0 || manuscript.IsMain(p.text) {
				return own, length
			}
		case set.size == 0 && p.role == prose:
			set = p.style
			own, length = append(own, p), i+1
		case p.sized(set) && (p.font == set.font || !p.like(t.body)) && (p.role == prose || endsSentence(p.text)):
			last := own[len(own)-1]
			if set.like(t.body) && last.role != title && endsSentence(last.text) && !opensPart(p.text) && !goesOnToBody(all[i:]) {
				return own, length
			}
			own, length = append(own, p), i+1
		case p.role == prose && p.like(t.body) && set.size > 0:
			return own, length
		}
	}
	return own, length
}

// opensPart reports whether a paragraph begins like "Results: …".
func opensPart(text string) bool {
	label, _, ok := strings.Cut(text, ":")
	return ok && len(label) < 40 && heading.Kind(label) != ""
}

// goesOnToBody reports whether keywords or the body's first heading soon follow. Without them,
// text in the body's style is an introduction that has no heading.
func goesOnToBody(rest []paragraph) bool {
	for _, p := range rest {
		switch {
		case p.page() > rest[0].page()+1:
			return false
		case keywords().MatchString(p.text):
			return true
		case p.role == title:
			return heading.Kind(p.text) == sources.Introduction || strings.HasPrefix(p.text, "1") || strings.HasPrefix(p.text, "I. ")
		}
	}
	return false
}

// abstract makes sections of an abstract's paragraphs, and finds the page of each.
func (t *typesetting) abstract(own []paragraph) []sources.Section {
	var parts markup.Parts
	var open, all []line
	for i, p := range own {
		if p.role == title {
			parts.Heading(p.text)
			continue
		}
		open, all = append(open, p.lines...), append(all, p.lines...)
		if i+1 < len(own) && own[i+1].role != title && !endsSentence(p.text) {
			continue
		}
		text := t.join(open).Text
		if at := abstractLabel().FindStringSubmatchIndex(text); at != nil {
			text = text[at[1]-(at[3]-at[2]):]
		}
		if matter, _ := manuscript.RunIn(text); matter == heading.Content {
			parts.Paragraph(punctuate(text, open))
		}
		open = nil
	}
	sections, whole := parts.Sections(), t.join(all)
	for _, s := range sections {
		for i, b := range s.Blocks {
			start := max(0, strings.Index(whole.Text, b.Text))
			for _, turn := range whole.breaks {
				if turn.Offset <= start {
					s.Blocks[i].Page = turn.Page
				} else if turn.Offset < start+len(b.Text) {
					s.Blocks[i].Break = sources.PageBreak{Offset: turn.Offset - start, Page: turn.Page}
				}
			}
		}
	}
	return sections
}

// punctuate puts a colon after an opening "Methods" that only its font marks as a heading.
func punctuate(text string, lines []line) string {
	if len(lines) == 0 {
		return text
	}
	words := lines[0].words
	n := slices.IndexFunc(words, func(w word) bool { return w.font != words[0].font })
	if n < 1 || n > 5 {
		return text
	}
	label := newLine(words[:n], 0).text
	if rest, ok := strings.CutPrefix(text, label+" "); ok && heading.Kind(label) != "" && !strings.ContainsAny(label, ":.") && !startsLower(rest) {
		return label + ": " + rest
	}
	return text
}

// abstractStart finds the label "Abstract", or else the first long paragraph ahead of all main headings.
func abstractStart(all []paragraph) (at int, labelled bool) {
	at = -1
	headed := false
	for i, p := range all {
		if p.page() > frontPages {
			break
		}
		if abstractLabel().MatchString(p.text) && (!headed || p.page() == 1 || !strings.EqualFold(p.text[:3], "sum")) {
			return i, true
		}
		headed = headed || p.role == title && p.level == 1 && manuscript.IsMain(p.text)
		if at < 0 && !headed && p.role == prose && !isImprint(p) && !isAddress(p) {
			label, _, _ := strings.Cut(p.text, ":")
			if len(p.text) > 300 && endsSentence(p.text) || len(label) < 30 && heading.Kind(label) == sources.Introduction {
				at = i
			}
		}
	}
	return at, false
}

// isAddress reports whether p lists authors or their institutions: most of its words have capitals.
func isAddress(p paragraph) bool {
	words, lower := strings.Fields(p.text), 0
	for _, w := range words {
		if startsLower(w) {
			lower++
		}
	}
	return 3*lower < len(words) || 2*lower < len(words) && affiliation().MatchString(p.text)
}

// isAbstractPart reports whether the heading that opens rest belongs to an abstract in the given style.
func (t *typesetting) isAbstractPart(rest []paragraph, set style) bool {
	p := rest[0]
	if len(rest) < 2 || manuscript.Depth(p.text) > 0 || set.size > 0 && !rest[1].like(set) {
		return false
	}
	if p.level > 1 || !rest[1].like(t.body) {
		return true
	}
	// In one style throughout, the abstract's "Methods" shows by coming again.
	kind := heading.Kind(p.text)
	if kind == sources.Introduction && set.size > 0 {
		return false
	}
	return kind != "" && slices.ContainsFunc(rest[1:], func(q paragraph) bool {
		return q.role == title && q.level == 1 && (heading.Kind(q.text) == kind || heading.Kind(q.text) == sources.Introduction)
	})
}

// bodyStart returns the index of the first main heading or running text, with the headings right over it.
func (t *typesetting) bodyStart(all []paragraph) int {
	for i, p := range all {
		if p.role == title && manuscript.IsMain(p.text) {
			return i
		}
		if p.role == prose && p.like(t.body) && !isImprint(p) && !isAddress(p) && !keywords().MatchString(p.text) {
			for i > 0 && all[i-1].role == title && (all[i-1].level == 1 || isNamed(all[i-1].text)) {
				i--
			}
			return i
		}
	}
	return 0
}
