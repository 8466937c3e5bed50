package jats

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"litreview/internal/standing"
	"litreview/sources"
)

// record reads an article's front matter, but for the abstract.
func record(article *node) sources.Paper {
	meta := article.child("front", "article-meta")
	journal := article.child("front", "journal-meta")
	p := sources.Paper{
		IDs:     identifiers(meta),
		Title:   headline(meta.child("title-group", "article-title")),
		Authors: authors(meta),
		Year:    year(meta),
		Venue:   cmp.Or(plain(journal.first("journal-title")), plain(journal.first("journal-id"))),
		Volume:  plain(meta.child("volume")),
		Issue:   plain(meta.child("issue")),
		Pages:   pages(meta),
		Types:   types(article, meta),
	}
	if subtitle := headline(meta.child("title-group", "subtitle")); subtitle != "" {
		p.Title = strings.TrimRight(p.Title, ":") + ": " + subtitle
	}
	p.ID = p.IDs.Canonical()
	p.Standing = standingOf(meta, p)
	return p
}

func identifiers(meta *node) sources.IDs {
	var ids sources.IDs
	for n := range meta.children("article-id") {
		id := plain(n)
		switch n.attr("pub-id-type") {
		case "pmc", "pmcid":
			if number := strings.TrimPrefix(strings.ToUpper(id), "PMC"); isNumber(number) {
				ids.PMCID = "PMC" + number
			}
		case "pmid":
			if isNumber(id) {
				ids.PMID = id
			}
		case "doi":
			if i := strings.Index(id, "10."); i >= 0 && ids.DOI == "" && !strings.Contains(id[i:], " ") {
				ids.DOI = strings.ToLower(id[i:])
			}
		default:
			if number, ok := strings.CutPrefix(id, "PPR"); ok && isNumber(number) {
				ids.Preprint = id
			}
		}
	}
	return ids
}

func isNumber(s string) bool {
	return s != "" && strings.Trim(s, "0123456789") == ""
}

func authors(meta *node) []sources.Author {
	var list []sources.Author
	for group := range meta.children("contrib-group") {
		if strings.Contains(group.attr("content-type"), "editor") || group.attr("content-type") == "collab-list" {
			continue
		}
		for c := range group.children("contrib") {
			if role := c.attr("contrib-type"); role != "" && role != "author" {
				continue
			}
			name := cmp.Or(c.child("name"), c.child("name-alternatives", "name"), c.child("string-name"))
			author := sources.Author{Family: plain(name.child("surname")), Given: plain(name.child("given-names"))}
			if author.Family == "" {
				author = sources.Author{Family: cmp.Or(plain(name), plain(c.first("collab")), plain(c.first("collab-name")))}
			}
			if author.Family != "" {
				list = append(list, author)
			}
		}
	}
	return list
}

// year returns the year of the issue, else that of the first other date of publication.
func year(meta *node) int {
	found := 0
	for date := range meta.children("pub-date") {
		y, err := strconv.Atoi(plain(date.child("year")))
		kind := cmp.Or(date.attr("pub-type"), date.attr("date-type"))
		switch {
		case err != nil || y < 1000 || y > 9999 || kind == "pmc-release" || kind == "nihms-submitted":
		case kind == "ppub" || kind == "collection":
			return y
		case found == 0:
			found = y
		}
	}
	return found
}

func pages(meta *node) string {
	first, last := plain(meta.child("fpage")), plain(meta.child("lpage"))
	if first != "" && last != "" && last != first {
		return first + "-" + last
	}
	return cmp.Or(first, plain(meta.child("elocation-id")))
}

// types returns the article's type and the headings under which its journal ran it, but no disciplines.
func types(article, meta *node) []string {
	var list []string
	add := func(label string) {
		if label = strings.ToLower(label); label != "" && len(list) < 32 && !slices.Contains(list, label) {
			list = append(list, label)
		}
	}
	add(plain(&node{text: article.attr("article-type")}))
	for group := range meta.child("article-categories").children("subj-group") {
		switch strings.ToLower(group.attr("subj-group-type")) {
		case "", "heading", "article-type", "display-channel", "publication-type":
			for _, subject := range group.all("subject") {
				add(plain(subject))
			}
		}
	}
	return list
}

func standingOf(meta *node, p sources.Paper) sources.Standing {
	s := sources.Standing{Preprint: p.IDs.Preprint != "" && p.IDs.PMCID == ""}
	standing.Mark(&s, p.Title, p.Types...)
	s.Preprint = s.Preprint || slices.Contains(p.Types, "preprint-withdrawal") || slices.Contains(p.Types, "preprint-removal")
	// A link's type names the other article: a notice points at a "retracted-article".
	for _, link := range meta.all("related-article") {
		switch link.attr("related-article-type") {
		case "retracted-article", "object-of-concern":
			s.Notice = true
		case "retraction-forward", "retraction":
			s.Retracted = s.Retracted || !s.Notice
		case "correction-forward", "correction":
			s.Corrected = !s.Notice
		case "expression-of-concern", "expression-of-concern-forward":
			s.Concern = !s.Notice
		}
	}
	for _, custom := range meta.all("custom-meta") {
		if plain(custom.child("meta-value")) == "yes" {
			switch strings.TrimPrefix(plain(custom.child("meta-name")), "pmc-prop-") {
			case "is-retracted":
				s.Retracted = true
			case "is-preprint":
				s.Preprint = true
			}
		}
	}
	return s
}
