// Package manuscript assembles a paper from a flat run of headings and paragraphs,
// which is all that a PDF, a Markdown file or a text file offers.
package manuscript

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"litreview/internal/heading"
	"litreview/internal/markup"
	"litreview/internal/sentence"
	"litreview/internal/standing"
	"litreview/sources"
)

const (
	maxDepth      = 8
	maxLabel      = 60 // bytes in a heading that runs into its paragraph
	maxStatements = 64
)

// A Builder collects a paper's text in reading order. The zero value is ready.
type Builder struct {
	open     []part
	body     []sources.Section
	abstract markup.Parts
	// inAbstract is set from the heading "Abstract" until the body begins.
	inAbstract                 bool
	titled, pastReferences     bool
	abstractLevel              int
	funding, conflicts, thanks []string
}

// A part is a section that may still grow.
type part struct {
	sources.Section
	level  int
	kind   sources.SectionKind // its own, or else inherited
	matter heading.Matter
}

// IsAbstract reports whether a heading names the abstract.
func IsAbstract(title string) bool {
	return strings.EqualFold(strings.Trim(strings.ReplaceAll(title, " ", ""), ":.—–-"), "abstract")
}

// Heading opens a section under the last one of a lower level. Levels start at 1 and may skip.
func (b *Builder) Heading(level int, title string) {
	if IsAbstract(title) && !b.titled {
		b.inAbstract, b.abstractLevel = true, level
		return
	}
	if b.inAbstract && level > b.abstractLevel {
		b.abstract.Heading(title)
		return
	}
	b.inAbstract, b.titled = false, true
	matter, kind := heading.MatterOf(title), heading.Kind(title)
	// Whatever their size, references end a paper's sections, and an appendix ends the references.
	if matter == heading.References || kind == sources.Appendix && b.top().matter != heading.Content {
		b.closeFrom(0)
	}
	b.closeFrom(level)
	parent := b.top()
	if matter == heading.Content && parent.kind != sources.Methods && heading.IsDeclaration(title) {
		matter = heading.Boilerplate
	}
	if parent.matter == heading.References {
		matter = heading.References
	}
	kind = heading.Within(parent.kind, title)
	if b.pastReferences && len(b.open) == 0 && kind == "" {
		kind = sources.Appendix
	}
	b.pastReferences = b.pastReferences || matter == heading.References
	b.open = append(b.open, part{
		Section: sources.Section{Title: title, Kind: kind},
		level:   level,
		kind:    cmp.Or(kind, parent.kind),
		matter:  cmp.Or(matter, parent.matter),
	})
}

func (b *Builder) top() part {
	if len(b.open) == 0 {
		return part{}
	}
	return b.open[len(b.open)-1]
}

// closeFrom closes the sections of this level and deeper, and leaves room for one more.
func (b *Builder) closeFrom(level int) {
	for len(b.open) > 0 && (b.top().level >= level || b.top().Title == "" || len(b.open) >= maxDepth) {
		s := b.top().Section
		b.open = b.open[:len(b.open)-1]
		if b.top().matter != heading.Content || len(s.Blocks)+len(s.Sections) == 0 {
			b.body = append(b.body, floatsOf(s)...)
			continue
		}
		if len(b.open) == 0 {
			b.body = append(b.body, s)
			continue
		}
		parent := &b.open[len(b.open)-1]
		parent.Sections = append(parent.Sections, s)
	}
}

// floatsOf returns what a section inside boilerplate held, which can only be figures and tables.
func floatsOf(s sources.Section) []sources.Section {
	if len(s.Blocks) == 0 {
		return nil
	}
	return []sources.Section{{Blocks: s.Blocks}}
}

// Block adds a paragraph, a figure or a table to the open section.
func (b *Builder) Block(block sources.Block) {
	isProse := block.Label == "" && block.Table == nil
	if isProse && block.Text == "" {
		return
	}
	matter, text := b.top().matter, block.Text
	if own, rest := RunIn(text); isProse && own != heading.Content && matter != heading.References {
		matter, text = own, rest
	}
	switch {
	case matter != heading.Content && block.Label == "":
		b.collect(matter, text)
		return
	case b.inAbstract && isProse && block.Page > 0:
		b.abstract.Block(block) // whole, so that it keeps its pages
		return
	case b.inAbstract && isProse:
		b.abstract.Paragraph(text)
		return
	case len(b.open) == 0:
		b.open = append(b.open, part{})
	}
	last := &b.open[len(b.open)-1]
	if last.matter != heading.Content {
		// Manuscripts keep their figures and tables at the end, under whatever heading came last.
		last.Title, last.Kind = "", ""
	}
	last.Blocks = append(last.Blocks, block)
}

// RunIn returns the boilerplate that a paragraph's first words announce, as in "Funding: none.", and the rest.
func RunIn(text string) (heading.Matter, string) {
	end := strings.IndexAny(text[:min(len(text), maxLabel)], ":.—")
	if end < 0 {
		return heading.Content, text
	}
	label, rest := text[:end], strings.TrimLeft(text[end:], ":.— ")
	if matter := heading.MatterOf(label); matter != heading.Content && len(strings.Fields(label)) <= 5 && !strings.ContainsFunc(label, unicode.IsDigit) {
		return matter, cmp.Or(rest, text)
	}
	return heading.Content, text
}

func (b *Builder) collect(matter heading.Matter, text string) {
	switch matter {
	case heading.Funding:
		b.funding = appendNew(b.funding, text)
	case heading.Conflicts:
		b.conflicts = appendNew(b.conflicts, text)
	case heading.Boilerplate:
		for _, s := range sentence.Split(text) {
			if strings.Contains(s, "funded by") || strings.Contains(s, "supported by") {
				b.thanks = appendNew(b.thanks, s)
			}
		}
	}
}

func appendNew(list []string, text string) []string {
	if len(list) >= maxStatements || slices.Contains(list, text) {
		return list
	}
	return append(list, text)
}

// Finish returns the record with the collected text, its ID, and the standing that its title announces.
// An abstract that the record already has is kept unless one was collected.
func (b *Builder) Finish(p sources.Paper) sources.Paper {
	b.closeFrom(0)
	p.Body, p.HasFullText = b.body, len(b.body) > 0
	if len(p.Body) > 1 && p.Body[0].Title == "" && p.Body[1].Kind != "" {
		p.Body[0].Kind = sources.Introduction
	}
	if abstract := b.abstract.Sections(); len(abstract) > 0 {
		p.Abstract = abstract
	}
	p.Funding = cmp.Or(strings.Join(b.funding, " "), strings.Join(b.thanks, " "))
	p.Conflicts = strings.Join(b.conflicts, " ")
	p.ID = p.IDs.Canonical()
	standing.Mark(&p.Standing, p.Title)
	return p
}
