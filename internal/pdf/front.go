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
func (t *typesetting) front(all []paragraph, b *manuscript.Builder) ([]sources.Section, []paragraph) {
	start, labelled := abstractStart(all)
	if start < 0 {
		return nil, all[t.bodyStart(all):]
	}
	var parts markup.Parts
	var set style
	var open []line
	flush := func() {
		text := t.join(open).Text
		if at := abstractLabel().FindStringSubmatchIndex(text); at != nil {
			text = text[at[1]-(at[3]-at[2]):]
		}
		if matter, _ := manuscript.RunIn(text); matter == heading.Content {
			parts.Paragraph(punctuate(text, open))
		}
		open = nil
	}
	end := start
scan:
	for i := start; i < len(all) && all[i].page() <= all[start].page()+1; i++ {
		p := all[i]
		isLabel := i == start && labelled && len(p.text) < 20
		switch {
		case isLabel || isImprint(p) && i > start:
		case keywords().MatchString(p.text):
			if set.size > 0 {
				end = i + 1
				break scan
			}
		case p.role == title:
			if !t.isAbstractPart(all[i:], set) {
				break scan
			}
			flush()
			parts.Heading(p.text)
		case set.size == 0 && p.role == prose || p.sized(set) && (p.font == set.font || !p.like(t.body)) && (p.role == prose || endsSentence(p.text)):
			if set.size == 0 {
				set = p.style
			} else if set.like(t.body) && !slices.ContainsFunc(all[i:], func(q paragraph) bool { return q.role == title && q.page() <= p.page()+1 }) {
				break scan
			}
			if len(open) > 0 && endsSentence(open[len(open)-1].text) {
				flush()
			}
			open, end = append(open, p.lines...), i+1
		case p.role == prose && p.like(t.body) && set.size > 0:
			break scan
		}
	}
	flush()
	body := end + t.bodyStart(all[end:])
	for _, p := range all[:body] {
		if matter, _ := manuscript.RunIn(p.text); matter != heading.Content {
			b.Block(sources.Block{Text: p.text})
		}
	}
	return parts.Sections(), all[body:]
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
