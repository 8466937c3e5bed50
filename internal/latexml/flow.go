package latexml

import (
	"strings"
	"unicode"

	"golang.org/x/net/html"

	"litreview/sources"
)

// A flow cuts a section's content into blocks and subsections.
type flow struct {
	reader
	kind    sources.SectionKind
	section sources.Section
	line    line
	// label is the heading of a theorem or an item, which opens its first paragraph.
	label string
	// trailing is set while the last subsection is the untitled one for text that follows a subsection.
	trailing bool
}

func (f *flow) add(n *html.Node) {
	switch {
	case n.Type != html.ElementNode:
		f.line.add(n)
	case isFurniture(n):
	case n.Data == "section":
		f.endParagraph()
		if s := f.reader.section(n, f.kind); len(s.Blocks) > 0 || len(s.Sections) > 0 {
			f.section.Sections = append(f.section.Sections, s)
			f.trailing = false
		}
	case isEquation(n):
		f.line.add(n)
	case n.Data == "figure" || hasClass(n, "ltx_figure", "ltx_table") || isTable(n):
		f.endParagraph()
		for _, b := range float(n, "") {
			f.emit(b)
		}
	case hasClass(n, "ltx_title", "ltx_tag_item"):
		f.endParagraph()
		f.label = strings.TrimLeft(f.line.inner(n), "•–-∙∗ ")
	case hasClass(n, "ltx_p"):
		// A displayed formula stands between two of these, and is part of their sentence.
		if !isEquation(previous(n)) {
			f.endParagraph()
		}
		f.line.buf.WriteByte(' ')
		f.children(n)
	case hasClass(n, "ltx_para", "ltx_item", "ltx_listingline") || n.Data == "div" || n.Data == "pre":
		f.endParagraph()
		f.children(n)
		f.endParagraph()
	case n.Data == "math" || n.Data == "cite" || n.Data == "sup" || n.Data == "br" || hasClass(n, "ltx_note"):
		f.line.add(n)
	default:
		f.children(n)
	}
}

func (f *flow) children(n *html.Node) {
	for kid := range n.ChildNodes() {
		f.add(kid)
	}
}

func isEquation(n *html.Node) bool {
	return n != nil && hasClass(n, "ltx_equation", "ltx_equationgroup")
}

func previous(n *html.Node) *html.Node {
	n = n.PrevSibling
	for n != nil && n.Type != html.ElementNode {
		n = n.PrevSibling
	}
	return n
}

// endParagraph emits the paragraph so far, and after it each of its footnotes.
func (f *flow) endParagraph() {
	if text := f.line.take(); hasWords(text) {
		f.emit(sources.Block{Text: strings.TrimSpace(f.label + " " + text)})
		f.label = ""
	}
	for _, text := range f.line.takeNotes() {
		f.emit(sources.Block{Text: text})
	}
}

func (l *line) takeNotes() []string {
	var texts []string
	for ; len(l.notes) > 0; l.notes = l.notes[1:] { // a note may add notes of its own
		if text := l.inner(l.notes[0]); hasWords(text) {
			texts = append(texts, text)
		}
	}
	return texts
}

func hasWords(s string) bool {
	return strings.ContainsFunc(s, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) })
}

func (f *flow) emit(b sources.Block) {
	s := &f.section
	if len(s.Sections) > 0 {
		if !f.trailing {
			s.Sections = append(s.Sections, sources.Section{})
			f.trailing = true
		}
		s = &s.Sections[len(s.Sections)-1]
	}
	s.Blocks = append(s.Blocks, b)
}
