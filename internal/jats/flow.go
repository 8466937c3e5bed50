package jats

import (
	"strings"
	"unicode"

	"litreview/internal/heading"
	"litreview/sources"
)

// A flow cuts mixed content into blocks. Whatever interrupts a paragraph ends its block,
// so that no block joins words that stand apart in the paper.
type flow struct {
	*reader
	kind   sources.SectionKind
	line   line
	blocks []sources.Block
	// waiting holds the floats and footnotes that go after the current paragraph.
	waiting []*node
	boxes   []sources.Section
	// interrupted is set while the last block is the first part of the current paragraph.
	interrupted bool
	depth       int
}

func (f *flow) add(n *node) {
	switch n.name {
	case "p", "disp-quote", "list", "list-item", "def-list", "def-item", "statement", "speech", "verse-group", "preformat", "code":
		f.paragraph(n)
	case "fig", "fig-group", "table-wrap", "table-wrap-group", "table", "array", "boxed-text", "fn":
		f.interrupt()
		f.waiting = append(f.waiting, n)
		f.release()
	case "disp-formula":
		f.interrupt()
		f.line.add(n)
		f.cut()
	case "supplementary-material", "media", "graphic", "ref-list":
		if rawText(n) != "" {
			f.interrupt()
		}
	case "ack", "fn-group", "glossary", "notes", "kwd-group", "sig-block":
		f.cut()
		f.collect(n, heading.Boilerplate)
	case "def":
		for _, kid := range n.kids {
			f.line.add(kid)
		}
	default:
		if holdsBlocks(n) {
			for _, kid := range n.kids {
				f.add(kid)
			}
			return
		}
		f.line.add(n)
		f.mention(n)
	}
}

// holdsBlocks reports whether an element of no known job wraps paragraphs or floats.
func holdsBlocks(n *node) bool {
	for _, kid := range n.kids {
		if kid.name == "p" || isFloat(kid) {
			return true
		}
	}
	return false
}

func (f *flow) paragraph(n *node) {
	// An item's label stays on the line of the item's first paragraph.
	if n.name != "p" || f.depth == 0 || len(strings.TrimSpace(string(f.line.buf))) > 8 {
		f.cut()
	}
	f.interrupted = false
	if n.name == "p" && f.takeRunIn(n) {
		return
	}
	f.depth++
	for _, kid := range n.kids {
		f.add(kid)
	}
	f.cut()
	f.interrupted = false
	f.depth--
	f.release()
}

// mention places a detached float where the text first names it.
func (f *flow) mention(n *node) {
	if len(f.unplaced) == 0 {
		return
	}
	for _, ref := range (&node{kids: []*node{n}}).all("xref") {
		for id := range strings.FieldsSeq(ref.attr("rid")) {
			// The methods often point ahead to a table of results.
			if target := f.unplaced[id]; target != nil && f.kind != sources.Introduction && (f.kind != sources.Methods || !f.namedInResults(id)) {
				delete(f.unplaced, id)
				f.waiting = append(f.waiting, target)
			}
		}
	}
}

func (r *reader) namedInResults(id string) bool {
	if r.inResults == nil {
		r.inResults = map[string]bool{}
		for sec := range r.article.child("body").children("sec") {
			if heading.Kind(titleOf(sec)) == sources.Results {
				for _, ref := range sec.all("xref") {
					for id := range strings.FieldsSeq(ref.attr("rid")) {
						r.inResults[id] = true
					}
				}
			}
		}
	}
	return r.inResults[id]
}

func (f *flow) interrupt() {
	before := len(f.blocks)
	f.cut()
	f.interrupted = f.interrupted || len(f.blocks) > before
}

// cut ends the current block. Punctuation that an interruption left behind goes back to its words.
func (f *flow) cut() {
	text := f.line.take()
	if text == "" {
		return
	}
	if f.interrupted {
		rest := strings.TrimLeft(text, ")].,;:")
		if rest == "" || rest[0] == ' ' {
			f.blocks[len(f.blocks)-1].Text += text[:len(text)-len(rest)]
			text, f.interrupted = strings.TrimSpace(rest), false
		}
	}
	if strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }) {
		f.blocks = append(f.blocks, sources.Block{Text: text})
	}
}

// release adds what has waited, once no paragraph is open.
func (f *flow) release() {
	if f.depth > 0 {
		return
	}
	f.interrupted = false
	waiting := f.waiting
	f.waiting = nil
	for _, n := range waiting {
		switch {
		case isFloat(n):
			f.blocks = append(f.blocks, float(n)...)
		case n.name == "fn":
			f.paragraph(n)
		case n.name == "boxed-text":
			if box, ok := f.section(n, f.kind); ok {
				f.boxes = append(f.boxes, box)
			}
		}
	}
}

// drain moves what has been read into s. Text that follows a subsection becomes an untitled one.
func (f *flow) drain(s *sources.Section) {
	f.cut()
	f.release()
	switch {
	case len(f.blocks) == 0:
	case len(s.Sections) == 0:
		s.Blocks = append(s.Blocks, f.blocks...)
	default:
		s.Sections = append(s.Sections, sources.Section{Blocks: f.blocks})
	}
	s.Sections = append(s.Sections, f.boxes...)
	f.blocks, f.boxes = nil, nil
}
