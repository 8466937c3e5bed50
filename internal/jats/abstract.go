package jats

import (
	"slices"
	"strings"

	"litreview/internal/heading"
	"litreview/internal/markup"
	"litreview/sources"
)

// abstract reads the authors' main abstract, in English if there is a choice.
// Teasers, lay summaries and translations would only say the same again.
func (r *reader) abstract(meta *node) []sources.Section {
	candidates := slices.AppendSeq(slices.Collect(meta.children("abstract")), meta.children("trans-abstract"))
	if len(candidates) == 0 {
		return nil
	}
	var parts markup.Parts
	r.abstractPart(&parts, slices.MinFunc(candidates, func(a, b *node) int { return r.distance(a) - r.distance(b) }))
	return parts.Sections()
}

// distance grows as an abstract is less likely to be the one wanted.
func (r *reader) distance(abstract *node) int {
	d := 0
	language := abstract.attr("lang")
	if language == "" && abstract.name == "abstract" {
		language = r.article.attr("lang")
	}
	if language != "" && !strings.HasPrefix(strings.ToLower(language), "en") {
		d++
	}
	if kind := abstract.attr("abstract-type"); kind != "" && kind != "structured" && kind != "main" && kind != "normal" {
		d += 2
	}
	if rawText(abstract) == "" {
		d += 4
	}
	return d
}

func (r *reader) abstractPart(parts *markup.Parts, n *node) {
	for _, kid := range n.kids {
		switch {
		case kid.name == "title" || kid.name == "label":
		case kid.name == "sec":
			title := titleOf(kid)
			if matter := matterOf(kid, title); matter != heading.Content {
				r.collect(kid, matter)
				continue
			}
			parts.Heading(title)
			r.abstractPart(parts, kid)
		case kid.name == "p" && len(kid.kids) == 1 && kid.kids[0].name == "":
			// An abstract from an index is one element, with a line for each paragraph.
			for _, text := range markup.Paragraphs(kid.kids[0].text) {
				parts.Paragraph(text)
			}
		default:
			if title, rest := boldHeading(kid); title != "" {
				parts.Heading(title)
				kid = rest
			}
			var s sources.Section
			r.fill(&s, &node{kids: []*node{kid}}, sources.Introduction)
			addBlocks(parts, s)
		}
	}
}

// boldHeading parts a paragraph from the heading that opens it in bold or italics, if there is one.
func boldHeading(p *node) (title string, rest *node) {
	at := slices.IndexFunc(p.kids, func(n *node) bool { return rawText(n) != "" })
	if p.name != "p" || at < 0 || at == len(p.kids)-1 || p.kids[at].name != "bold" && p.kids[at].name != "italic" {
		return "", p
	}
	title = plain(p.kids[at])
	if len(title) > 50 || heading.Kind(title) == "" && !strings.HasSuffix(title, ":") && !strings.Contains(strings.ToLower(title), "registration") {
		return "", p
	}
	kids := slices.Clone(p.kids[at+1:])
	if kids[0].name == "" {
		kids[0] = &node{text: strings.TrimPrefix(strings.TrimLeft(kids[0].text, ":\n "), ". ")}
	}
	return title, &node{name: "p", kids: kids}
}

func addBlocks(parts *markup.Parts, s sources.Section) {
	for _, b := range s.Blocks {
		if b.Label == "" {
			parts.Paragraph(b.Text)
		} else {
			parts.Block(b)
		}
	}
	for _, sub := range s.Sections {
		parts.Heading(sub.Title)
		addBlocks(parts, sub)
	}
}
