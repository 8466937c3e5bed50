package bibliography

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"litreview/internal/markup"
	"litreview/sources"
)

var (
	validKey   = pattern(`^\w+(?:[:.-]\w+)*$`)
	markupLike = pattern(`<[/A-Za-z]|&#?\w+;`)
)

// literal returns s on one line, safe from readers that look for HTML in a field, as pandoc
// and Zotero do. These formats have no escape for it, so an invisible word joiner breaks it up.
func literal(s string) string {
	return markupLike().ReplaceAllStringFunc(markup.Clean(s), func(m string) string { return m[:1] + "\u2060" + m[1:] })
}

// A reference is a paper made ready for any format: each field is one line of literal text.
type reference struct {
	sources.Paper
	key      string
	kind     workKind
	year     string
	abstract string
}

// A workKind is one kind of work in the words of each format.
type workKind struct{ label, bibtex, venueField, ris, csl string }

func kindOf(p sources.Paper) workKind {
	for _, kind := range []workKind{
		{"conference paper", "inproceedings", "booktitle", "CPAPER", "paper-conference"},
		{"book chapter", "incollection", "booktitle", "CHAP", "chapter"},
		{"book", "book", "booktitle", "BOOK", "book"},
		{"thesis", "phdthesis", "booktitle", "THES", "thesis"},
		{"report", "techreport", "booktitle", "RPRT", "report"},
	} {
		if slices.Contains(p.Types, kind.label) {
			return kind
		}
	}
	switch {
	case p.Venue == "" && p.Standing.Preprint:
		return workKind{"", "misc", "journal", "GEN", "article"} // which CSL styles print as "Preprint"
	case p.Venue == "":
		return workKind{"", "misc", "journal", "GEN", "document"}
	}
	return workKind{"journal article", "article", "journal", "JOUR", "article-journal"}
}

func references(papers []sources.Paper, keys []string) ([]reference, error) {
	if len(keys) != len(papers) {
		return nil, fmt.Errorf("%d citation keys for %d papers", len(keys), len(papers))
	}
	refs := make([]reference, len(papers))
	for i, p := range papers {
		if !validKey().MatchString(keys[i]) {
			return nil, fmt.Errorf("%q cannot be a citation key: use letters and digits", keys[i])
		}
		r := reference{Paper: p, key: keys[i], kind: kindOf(p), abstract: literal(abstractText(p.Abstract))}
		for _, field := range []*string{&r.Title, &r.Venue, &r.Volume, &r.Issue, &r.Pages} {
			*field = literal(*field)
		}
		for _, field := range []*string{&r.URL, &r.IDs.DOI, &r.IDs.PMID, &r.IDs.PMCID, &r.IDs.ArXiv, &r.IDs.Preprint} {
			*field = markup.Clean(*field)
		}
		if !isWebAddress(r.URL) {
			r.URL = ""
		}
		if p.Year > 0 {
			r.year = strconv.Itoa(p.Year)
		}
		r.Authors = nil
		for _, a := range p.Authors {
			if a = tidyAuthor(a, literal); a.Family != "" {
				r.Authors = append(r.Authors, a)
			}
		}
		refs[i] = r
	}
	return refs, nil
}

func abstractText(sections []sources.Section) string {
	var parts []string
	for _, s := range sections {
		if s.Title != "" {
			parts = append(parts, strings.ToUpper(s.Title)+":")
		}
		for _, b := range s.Blocks {
			parts = append(parts, b.Text)
		}
		parts = append(parts, abstractText(s.Sections))
	}
	return strings.Join(parts, " ")
}

// notes returns the identifiers for which a format has no field, and the paper's standing.
func (r reference) notes(ids sources.IDs) []string {
	var notes []string
	for _, id := range [][2]string{{"PMID", ids.PMID}, {"PMCID", ids.PMCID}, {"arXiv", ids.ArXiv}, {"Europe PMC", r.IDs.Preprint}} {
		if id[1] != "" {
			notes = append(notes, id[0]+": "+id[1])
		}
	}
	return append(notes, standingNotes(r.Standing)...)
}

// WriteRIS writes papers as RIS, each with the key at its index in keys.
func WriteRIS(w io.Writer, papers []sources.Paper, keys []string) error {
	refs, err := references(papers, keys)
	if err != nil {
		return err
	}
	var b strings.Builder
	put := func(tag string, values ...string) {
		for _, value := range values {
			if value != "" {
				fmt.Fprintf(&b, "%s  - %s\n", tag, value)
			}
		}
	}
	for _, r := range refs {
		put("TY", r.kind.ris)
		put("ID", r.key)
		put("TI", r.Title)
		for _, a := range r.Authors {
			if a.Given == "" {
				put("AU", a.Family+",")
			} else {
				put("AU", strings.ReplaceAll(a.Family, ",", "")+", "+a.Given)
			}
		}
		first, last, _ := strings.Cut(r.Pages, "-")
		put("PY", r.year)
		put("T2", r.Venue)
		put("VL", r.Volume)
		put("IS", r.Issue)
		put("SP", first)
		put("EP", last)
		put("DO", r.IDs.DOI)
		put("UR", r.URL)
		put("N1", r.notes(r.IDs)...)
		put("AB", r.abstract)
		b.WriteString("ER  - \n\n")
	}
	_, err = io.WriteString(w, b.String())
	return err
}

// WriteCSL writes papers as CSL-JSON, each with the key at its index in keys.
func WriteCSL(w io.Writer, papers []sources.Paper, keys []string) error {
	refs, err := references(papers, keys)
	if err != nil {
		return err
	}
	items := make([]cslItem, len(refs))
	for i, r := range refs {
		item := cslItem{
			ID: cslText(r.key), Key: cslText(r.key), Type: cslText(r.kind.csl), Title: cslText(r.Title), Container: cslText(r.Venue),
			Volume: cslText(r.Volume), Issue: cslText(r.Issue), Page: cslText(r.Pages), URL: cslText(r.URL),
			DOI: cslText(r.IDs.DOI), PMID: cslText(r.IDs.PMID), PMCID: cslText(r.IDs.PMCID), Abstract: cslText(r.abstract),
			Note: cslText(strings.Join(r.notes(sources.IDs{ArXiv: r.IDs.ArXiv}), "\n")),
		}
		if r.year != "" {
			item.Issued.Parts = [][]cslYear{{{cslText(r.year)}}}
		}
		for _, a := range r.Authors {
			name := cslName{Family: a.Family, Given: a.Given}
			if a.Given == "" {
				name = cslName{Literal: a.Family}
			}
			item.Author = append(item.Author, name)
		}
		items[i] = item
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(items)
}

// WriteBibTeX writes papers as BibTeX in UTF-8, each with the key at its index in keys.
func WriteBibTeX(w io.Writer, papers []sources.Paper, keys []string) error {
	refs, err := references(papers, keys)
	if err != nil {
		return err
	}
	var b strings.Builder
	put := func(name, value string) {
		if value != "" && value != "{}" {
			fmt.Fprintf(&b, "  %s = {%s},\n", name, value)
		}
	}
	for _, r := range refs {
		fmt.Fprintf(&b, "@%s{%s,\n", r.kind.bibtex, r.key)
		put("title", "{"+toTeX(r.Title)+"}") // the inner braces keep its capitals
		put("author", bibtexNames(r.Authors))
		put("year", r.year)
		put(r.kind.venueField, toTeX(r.Venue))
		put("volume", toTeX(r.Volume))
		put("number", toTeX(r.Issue))
		put("pages", toTeX(r.Pages))
		put("doi", verbatimEscapes.Replace(r.IDs.DOI))
		put("pmid", toTeX(r.IDs.PMID))
		put("pmcid", toTeX(r.IDs.PMCID))
		if r.IDs.ArXiv != "" {
			put("eprint", verbatimEscapes.Replace(r.IDs.ArXiv))
			put("archiveprefix", "arXiv")
		}
		put("url", verbatimEscapes.Replace(r.URL))
		put("note", toTeX(strings.Join(r.notes(sources.IDs{}), "; ")))
		put("abstract", toTeX(r.abstract))
		b.WriteString("}\n\n")
	}
	_, err = io.WriteString(w, b.String())
	return err
}

var (
	verbatimEscapes = strings.NewReplacer("{", "%7B", "}", "%7D", `\`, "%5C")
	textEscapes     = strings.NewReplacer(`\`, `\textbackslash{}`, "{", `\{`, "}", `\}`,
		"%", `\%`, "&", `\&`, "#", `\#`, "$", `\$`, "_", `\_`, "~", `\textasciitilde{}`, "^", `\textasciicircum{}`,
		"<", `\textless{}`, ">", `\textgreater{}`, "`", "\\`{}")
	ligature     = pattern(`--+|''+`)
	nameSplitter = pattern(`(?i)[,=]|\band\b`)
)

func toTeX(s string) string {
	escaped := textEscapes.Replace(s)
	if !isBalanced(s) { // BibTeX counts even escaped braces, so each gets an unseen partner
		escaped = strings.NewReplacer(`\{`, `\{\vphantom{\}}`, `\}`, `\vphantom{\{}\}`).Replace(escaped)
	}
	return ligature().ReplaceAllStringFunc(escaped, func(run string) string {
		return strings.Join(strings.Split(run, ""), "{}")
	})
}

func isBalanced(s string) bool {
	depth := 0
	for i := 0; i < len(s) && depth >= 0; i++ {
		switch s[i] {
		case '{':
			depth++
		case '}':
			depth--
		}
	}
	return depth == 0
}

func bibtexNames(authors []sources.Author) string {
	part := func(s string) string {
		if nameSplitter().MatchString(s) {
			return "{" + toTeX(s) + "}"
		}
		return toTeX(s)
	}
	names := make([]string, len(authors))
	for i, a := range authors {
		if names[i] = "{" + toTeX(a.Family) + "}"; a.Given != "" {
			names[i] = part(a.Family) + ", " + part(a.Given)
		}
	}
	return strings.Join(names, " and ")
}
