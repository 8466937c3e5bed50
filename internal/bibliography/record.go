package bibliography

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"

	"litreview/internal/markup"
	"litreview/sources"
)

// A record is an entry's fields, out of their format's syntax but still with any HTML
// in them. What all formats do alike with fields happens here.
type record struct {
	line                   int
	title, venue, abstract string
	volume, issue, pages   string
	date                   string
	authors                []sources.Author
	ids                    sources.IDs // from fields made for them, which win over notes and links
	types, notes, links    []string
	relations              []string // links to notices, such as "retraction in"
	files                  []string
	warnings               []string
}

func pattern(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}

// plain returns marked-up text as one line, with its accents composed.
func plain(s string) string { return norm.NFC.String(markup.Plain(withoutColours(s))) }

func (r *record) warn(format string, args ...any) {
	r.warnings = append(r.warnings, fmt.Sprintf(format, args...))
}

func (r *record) entry() (Entry, error) {
	if max(len(r.title), len(r.venue), len(r.volume), len(r.issue), len(r.pages), len(r.date)) > maxFieldBytes {
		return Entry{}, fmt.Errorf("the title or another short field is longer than %d bytes", maxFieldBytes)
	}
	p := sources.Paper{
		IDs:      r.allIDs(),
		Title:    plain(r.title),
		Year:     r.year(),
		Venue:    plain(r.venue),
		Volume:   plain(r.volume),
		Issue:    plain(r.issue),
		Pages:    pageDash().ReplaceAllString(plain(r.pages), "-"),
		Abstract: markup.Abstract(norm.NFC.String(withoutColours(r.abstract))),
	}
	if p.ID = p.IDs.Canonical(); p.ID == "" && p.Title == "" {
		return Entry{}, errors.New("the record has no title and no identifier")
	}
	for _, a := range r.authors {
		if a = tidyAuthor(a, plain); a.Family != "" {
			p.Authors = append(p.Authors, a)
		}
	}
	for _, t := range r.types[:min(len(r.types), 100)] {
		if t = typeLabel(t); t != "" && !slices.Contains(p.Types, t) {
			p.Types = append(p.Types, t)
		}
	}
	for _, link := range r.links {
		if link = markup.Clean(link); isWebAddress(link) {
			p.URL = link
			break
		}
	}
	p.Standing = r.standing(p)
	return Entry{Paper: p, Files: r.files, Line: r.line}, nil
}

var (
	pageDash   = pattern(` ?[-–—]+ ?`)
	yearInDate = pattern(`(?:^|\D)((?:1[5-9]|20)\d\d)(?:\D|$|[01]\d[0-3]\d$)`)
)

// year is 0 for a date like "in press", and for one like "3/4/19", which is also a problem.
func (r *record) year() int {
	date := width.Fold.String(r.date)
	match := yearInDate().FindStringSubmatch(date)
	if match == nil {
		if strings.ContainsAny(date, "123456789") {
			r.warn("the date %.40q was left out: write its year with four digits", r.date)
		}
		return 0
	}
	year, _ := strconv.Atoi(match[1])
	return year
}

func pageRange(first, last string) string {
	if first == "" || last == "" || first == last {
		return first
	}
	return first + "-" + last
}

// typeLabel gives each format's name for a kind of work in the words of PubMed or plain English.
func typeLabel(name string) string {
	switch name = strings.ToLower(strings.TrimRight(norm.NFKC.String(markup.Clean(name)), ".")); name {
	case "article", "article-journal", "journalarticle", "jour", "ejour", "jfull":
		return "journal article"
	case "inproceedings", "conference", "paper-conference", "conferencepaper", "conf", "cpaper":
		return "conference paper"
	case "incollection", "inbook", "chapter", "booksection", "chap":
		return "book chapter"
	case "collection", "proceedings", "edbook", "ebook":
		return "book"
	case "phdthesis", "mastersthesis", "thes":
		return "thesis"
	case "techreport", "rprt":
		return "report"
	case "online", "electronic", "webpage", "elec", "web":
		return "web page"
	case "unpb", "manuscript":
		return "unpublished"
	case "misc", "gen", "document":
		return ""
	}
	return name
}
