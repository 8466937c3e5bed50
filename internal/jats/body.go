package jats

import (
	"cmp"
	"slices"
	"strings"

	"litreview/internal/heading"
	"litreview/sources"
)

// A reader reads one article's text.
type reader struct {
	article *node
	// unplaced holds, by id, the floats that stand outside the body and have not been mentioned yet.
	unplaced map[string]*node
	// inResults holds the ids that the results point to. It is filled on first use.
	inResults map[string]bool
	statements
}

func newReader(article *node) *reader {
	r := &reader{article: article, unplaced: map[string]*node{}}
	for _, n := range r.detached() {
		r.unplaced[n.attr("id")] = n
	}
	delete(r.unplaced, "")
	return r
}

// detached returns the floats and boxes that stand after the body.
func (r *reader) detached() []*node {
	var list []*node
	for _, group := range []*node{r.article.child("floats-group"), r.article.child("floats-wrap")} {
		if group != nil {
			list = append(list, group.kids...)
		}
	}
	return list
}

func (r *reader) read(p *sources.Paper) {
	front := r.article.child("front")
	p.Abstract = r.abstract(front.child("article-meta"))

	var body sources.Section
	r.fill(&body, r.article.child("body"), "")
	if len(body.Blocks) > 0 {
		p.Body = []sources.Section{{Blocks: body.Blocks}}
	}
	p.Body = append(p.Body, body.Sections...)
	p.HasFullText = len(p.Body) > 0
	markUntitledIntroduction(p.Body)
	p.Body = append(p.Body, r.back(r.article.child("back"))...)

	var rest sources.Section
	left := slices.DeleteFunc(r.detached(), func(n *node) bool { return n.attr("id") != "" && r.unplaced[n.attr("id")] != n })
	clear(r.unplaced)
	if r.fill(&rest, &node{kids: left}, ""); !isEmpty(rest) {
		p.Body = append(p.Body, rest)
	}

	r.frontStatements(front)
	if p.HasFullText = p.HasFullText || len(p.Body) > 0; p.HasFullText && len(r.registration) > 0 {
		p.Body = append(p.Body, sources.Section{Title: "Trial registration", Kind: sources.Appendix, Blocks: r.registration})
	}
	p.Funding = cmp.Or(strings.Join(r.funding, " "), strings.Join(r.thanks, " "), funders(front))
	p.Conflicts = strings.Join(r.conflicts, " ")
}

// markUntitledIntroduction names the text with which many journals open, ahead of the methods.
func markUntitledIntroduction(body []sources.Section) {
	if len(body) > 1 && body[0].Title == "" && body[0].Kind == "" && len(body[0].Sections) == 0 && body[1].Kind != "" {
		body[0].Kind = sources.Introduction
	}
}

// back returns the appendices, and takes the statements from all else.
func (r *reader) back(back *node) []sources.Section {
	if back == nil {
		return nil
	}
	var sections []sources.Section
	for _, n := range back.kids {
		kind := heading.Kind(plain(n.child("title")))
		switch {
		case n.name == "app-group":
			sections = append(sections, r.back(n)...)
		case n.name == "app" || n.name == "sec" && (kind != "" || n.first("table-wrap") != nil || n.first("fig") != nil):
			if n.name == "app" && kind != sources.Limitations {
				kind = sources.Appendix
			}
			if s, ok := r.section(n, kind); ok {
				s.Kind = kind
				sections = append(sections, s)
			}
		default:
			r.collect(n, heading.Boilerplate)
		}
	}
	return sections
}

// section reads a section or a box. It reports false for boilerplate and for an empty one.
func (r *reader) section(n *node, parent sources.SectionKind) (sources.Section, bool) {
	s := sources.Section{Title: titleOf(n), Anchor: plain(&node{text: n.attr("id")})}
	matter := matterOf(n, s.Title)
	if matter == heading.Content && parent == "" && heading.IsDeclaration(s.Title) && n.child("sec") == nil {
		matter = heading.Boilerplate
	}
	if matter != heading.Content {
		r.collect(n, matter)
		// Typesetters leave a paper's floats at the end of whatever section comes last.
		s = sources.Section{}
		if matter != heading.References {
			for _, f := range slices.Concat(n.all("table-wrap"), n.all("fig")) {
				if f.child("label") != nil {
					s.Blocks = append(s.Blocks, float(f)...)
				}
			}
		}
		return s, !isEmpty(s)
	}
	s.Kind = heading.Within(parent, s.Title)
	if s.Kind == "" && parent == "" {
		s.Kind = heading.Kind(strings.Replace(n.attr("sec-type")+" ", "intro ", "introduction", 1))
	}
	r.fill(&s, n, cmp.Or(s.Kind, parent))
	return s, !isEmpty(s)
}

func titleOf(n *node) string {
	return cmp.Or(plain(n.child("title")), plain(n.child("caption", "title")), plain(n.child("label")))
}

func isEmpty(s sources.Section) bool { return len(s.Blocks) == 0 && len(s.Sections) == 0 }

// fill reads the content of n, which is of the given kind, into s.
func (r *reader) fill(s *sources.Section, n *node, kind sources.SectionKind) {
	if n == nil {
		return
	}
	f := flow{reader: r, kind: kind}
	for _, kid := range n.kids {
		switch kid.name {
		case "title", "label", "sec-meta":
		case "caption":
			for p := range kid.children("p") {
				f.add(p)
			}
		case "sec", "app":
			f.drain(s)
			if sub, ok := r.section(kid, kind); ok {
				s.Sections = append(s.Sections, sub)
			}
		default:
			f.add(kid)
		}
	}
	f.drain(s)
}
