package jats

import (
	"cmp"
	"slices"
	"strings"

	"litreview/internal/heading"
	"litreview/internal/sentence"
	"litreview/sources"
)

// maxStatements bounds the paragraphs kept of each kind.
const maxStatements = 64

// statements holds what is worth keeping from a paper's boilerplate.
type statements struct {
	funding, conflicts []string
	// thanks holds the sentences about money in the acknowledgements, for want of a funding statement.
	thanks       []string
	registration []sources.Block
}

// matterOf tells what an element holds from its heading, its type and its name.
func matterOf(n *node, title string) heading.Matter {
	matter := heading.MatterOf(title)
	if matter != heading.Content {
		return matter
	}
	switch strings.ToLower(cmp.Or(n.attr("sec-type"), n.attr("fn-type"), n.attr("notes-type"), n.attr("content-type"), n.name)) {
	case "funding", "funding-statement", "funding-information", "financial-disclosure", "supported-by":
		return heading.Funding
	case "conflict", "coi-statement", "conflict-of-interest", "competing-interest", "competing-interests":
		return heading.Conflicts
	case "ref-list":
		return heading.References
	case "ack", "fn-group", "associated-data", "kwd-group", "history", "glossary", "contrib-info", "supplementary-material",
		"data-availability", "data-availability-statement", "author-contributions", "abbreviations":
		return heading.Boilerplate
	}
	return heading.Content
}

// runIn returns the matter that a paragraph's first words announce, as in "Funding: none.", and the rest.
func runIn(p *node, text string) (heading.Matter, string) {
	label, rest, _ := strings.Cut(text, ":")
	if bold := rawText(cmp.Or(p.child("bold"), p.child("italic"))); bold != "" && strings.HasPrefix(text, bold) {
		label, rest = bold, text[len(bold):]
	}
	if rest == "" || len(label) > 60 {
		return heading.Content, text
	}
	if matter := heading.MatterOf(label); matter != heading.Content {
		return matter, strings.TrimLeft(rest, ":. ")
	}
	return heading.Content, text
}

// headingIn returns the matter of a paragraph that is nothing but a bold heading.
func headingIn(p *node) heading.Matter {
	if bold := p.child("bold"); p.name == "p" && bold != nil && rawText(bold) == rawText(p) && !strings.Contains(strings.TrimRight(rawText(p), ":. "), ":") {
		return heading.MatterOf(rawText(p))
	}
	return heading.Content
}

// takeRunIn collects a paragraph of the body that announces itself as a statement.
func (s *statements) takeRunIn(p *node) bool {
	if p.child("bold") == nil && (len(p.kids) == 0 || !strings.Contains(p.kids[0].text[:min(60, len(p.kids[0].text))], ":")) {
		return false
	}
	matter, _ := runIn(p, rawText(p))
	if matter != heading.Funding && matter != heading.Conflicts || holdsBlocks(p) {
		return false
	}
	s.collect(p, matter)
	return true
}

var (
	paidBy = []string{"funded by", "funded in", "funded through", "financed by", "sponsored by", "supported by", "supported in part",
		"unding for", "unding from", "unding was", "inancial support", "grant from", "grants from"}
	declares   = []string{"onflict of interest", "onflicts of interest", "ompeting interest", "ompeting financial interest"}
	registries = []string{"NCT0", "NCT 0", "ISRCTN", "ACTRN", "UMIN0", "DRKS0", "IRCT2", "PACTR", "ChiCTR", "CTRI/", "EudraCT"}
)

func containsAny(s string, phrases []string) bool {
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(s, phrase) })
}

// collect takes the statements from boilerplate, which is of the given matter unless it says otherwise.
func (s *statements) collect(n *node, matter heading.Matter) {
	if n.name == "" {
		return
	}
	if own := matterOf(n, titleOf(n)); own != heading.Content && (own != heading.Boilerplate || n.name != "p") {
		matter = own
	}
	if matter == heading.References || isFloat(n) || n.name == "supplementary-material" {
		return
	}
	if n.name != "p" && n.name != "funding-statement" {
		for _, kid := range n.kids {
			if own := headingIn(kid); own != heading.Content {
				matter = own
			} else {
				s.collect(kid, matter)
			}
		}
		return
	}
	own, text := runIn(n, prose(n))
	switch cmp.Or(own, matter) {
	case heading.Funding:
		s.funding = appendNew(s.funding, text)
	case heading.Conflicts:
		s.conflicts = appendNew(s.conflicts, text)
	default:
		for _, one := range sentence.Split(text) {
			if containsAny(one, declares) {
				s.conflicts = appendNew(s.conflicts, one)
			} else if containsAny(one, paidBy) {
				s.thanks = appendNew(s.thanks, one)
			}
		}
	}
	if !containsAny(text, registries) {
		return
	}
	for _, one := range sentence.Split(text) {
		block := sources.Block{Text: one}
		if len(s.registration) < maxStatements && containsAny(one, registries) && !slices.Contains(s.registration, block) {
			s.registration = append(s.registration, block)
		}
	}
}

func appendNew(list []string, text string) []string {
	if text == "" || len(list) >= maxStatements || slices.Contains(list, text) {
		return list
	}
	return append(list, text)
}

func (s *statements) frontStatements(front *node) {
	for _, n := range slices.Concat(front.all("author-notes"), front.all("funding-statement"), front.all("notes")) {
		s.collect(n, heading.Boilerplate)
	}
}

// funders lists the funding bodies of a paper that has no statement.
func funders(front *node) string {
	var names []string
	for _, n := range front.all("funding-source") {
		names = appendNew(names, plain(n))
	}
	return strings.Join(names, "; ")
}
