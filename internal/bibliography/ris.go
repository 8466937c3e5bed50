package bibliography

import (
	"cmp"
	"slices"
	"strings"
)

// cutRISTag reads "TY  - JOUR". With one space it must be a common tag, since a wrapped
// abstract may go on with "CI - 1.2".
func cutRISTag(line string) (tag, value string, ok bool) {
	line = mendTag(strings.TrimSpace(line))
	if len(line) < 4 || !isUpper(line[0]) || !isUpper(line[1]) && !isDigit(line[1]) {
		return "", line, false
	}
	rest := strings.TrimLeft(line[2:], " \t")
	gap := len(line) - 2 - len(rest)
	value, ok = strings.CutPrefix(rest, "-")
	const common = "TY ER TI T1 T2 AU A1 PY Y1 DA AB N1 N2 DO JO JF JA J2 VL IS SP EP UR KW SN AN DB L1 L2 ID AD PB LA M3"
	if !ok || gap == 0 || gap == 1 && !strings.Contains(common, line[:2]) {
		return "", line, false
	}
	return line[:2], value, true
}

func isUpper(c byte) bool  { return 'A' <= c && c <= 'Z' }
func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return isUpper(c) || 'a' <= c && c <= 'z' }

func isRIS(head string) bool {
	return opensWith(head, func(line string) bool {
		tag, _, _ := cutRISTag(line)
		return tag == "TY"
	})
}

func readRIS(text string, out *collector) {
	var open *tags
	finish := func(warning string) {
		switch {
		case open == nil:
		case open.size > maxRecordBytes:
			out.skip(open.line, "%v", errLongRecord)
		case len(open.all("TI")) > 1 && len(open.all("PY")) > 1:
			out.skip(open.line, "two records run together: put ER and TY lines between them")
		default:
			r := risRecord(open)
			if warning != "" {
				r.warn("%s", warning)
			}
			out.add(r)
		}
		open = nil
	}
	const unfinished = "the record has no ER line, and may be cut off"
	number := 0
	for line := range strings.Lines(text) {
		if number++; out.full() {
			return
		}
		line = strings.TrimSpace(line)
		if rest, ok := strings.CutPrefix(line, "ER  -"); ok && strings.Contains(rest, "TY  -") { // files joined with no break
			finish("")
			line = rest
		}
		tag, value, ok := cutRISTag(line)
		switch {
		case tag == "ER":
			finish("")
		case tag == "TY", ok && open == nil:
			finish(unfinished)
			open = &tags{line: number}
			open.add(tag, value)
		case open != nil:
			open.add(tag, value)
		default:
			out.checkStray(number, line)
		}
	}
	finish(unfinished)
}

func risRecord(t *tags) *record {
	r := &record{
		line:     t.line,
		title:    t.first("TI", "T1", "CT"),
		venue:    t.first("JF", "T2", "JO", "JA", "J2", "J1", "BT"),
		abstract: strings.Join(t.all("AB", "N2"), "\n\n"),
		volume:   t.first("VL"),
		issue:    t.first("IS"),
		pages:    cmp.Or(pageRange(t.first("SP"), t.first("EP")), t.first("C7")),
		date:     t.first("PY", "Y1", "DA"),
		types:    t.all("TY"),
		notes:    slices.Concat(t.all("N1"), t.all("M2")),
	}
	if r.title == "" && t.first("TY") == "BOOK" {
		r.title, r.venue = t.first("BT"), ""
	}
	for _, name := range t.all("AU", "A1") {
		for line := range strings.Lines(name) {
			r.authors = append(r.authors, parseName(line))
		}
	}
	for _, kinds := range t.all("M3") {
		if ids, ok := parseIDAs(doi, kinds); ok {
			r.links = append(r.links, "https://doi.org/"+cmp.Or(ids.DOI, "10.48550/arxiv."+ids.ArXiv))
		} else {
			r.types = append(r.types, strings.Split(kinds, ";")...)
		}
	}
	for _, link := range slices.Concat(t.all("UR"), t.all("L1"), t.all("L2")) {
		for line := range strings.Lines(link) {
			if isWebAddress(line) {
				r.links = append(r.links, line)
			} else if strings.HasPrefix(line, "file:") {
				r.attach(line)
			}
		}
	}
	for _, paths := range t.all("L1") {
		for path := range strings.Lines(paths) {
			if !strings.HasPrefix(path, "file:") {
				r.attach(path)
			}
		}
	}
	r.setRISIDs(t)
	return r
}

// setRISIDs takes a bare number for a PMID only in the field where its database puts one.
func (r *record) setRISIDs(t *tags) {
	first, _, _ := strings.Cut(t.first("DO", "DI"), "\n")
	r.setID(doi, first)
	r.notes = append(r.notes, t.first("C2"), t.first("AN")) // these may carry a label: PMC123, PMID:123

	database := strings.ToLower(t.first("DB"))
	var number string
	switch {
	case strings.Contains(t.first("UR"), "embase.com/"), strings.Contains(database, "embase") && t.first("C5") != "":
		number = t.first("C5")
	case database == "scopus":
		number = t.first("C2")
	case strings.HasPrefix(database, "ovid medline"):
		number = t.first("AN", "ID")
	case database == "pubmed", t.first("DP") == "NLM":
		number = t.first("AN")
	}
	if ids, ok := parseIDAs(pmid, number); ok {
		r.ids = fillIDs(r.ids, ids)
	}
}
