package bibliography

import (
	"slices"
	"strings"

	"litreview/sources"
)

// cutNBIBTag reads "TI  - A title", whose dash is always the fifth character.
func cutNBIBTag(line string) (tag, value string, ok bool) {
	line = mendTag(line)
	if len(line) < 5 || line[4] != '-' || !isUpper(line[0]) || !isUpper(line[1]) || len(line) > 5 && line[5] > ' ' {
		return "", line, false
	}
	return strings.TrimSpace(line[:4]), line[5:], true
}

func isNBIB(head string) bool {
	return opensWith(head, func(line string) bool {
		tag, _, _ := cutNBIBTag(line)
		return tag == "PMID"
	}) && nbibField().MatchString(head)
}

var nbibField = pattern(`(?m)^\s*(?:TI|BTI|OWN)\pZ+\p{Pd}`)

func readNBIB(text string, out *collector) {
	var open *tags
	finish := func() {
		switch {
		case open == nil:
		case open.size > maxRecordBytes:
			out.skip(open.line, "%v", errLongRecord)
		case len(open.all("TI")) > 1:
			out.skip(open.line, "two records run together: put a blank line and a PMID line between them")
		default:
			out.add(nbibRecord(open))
		}
	}
	number, indent, afterBlank := 0, "", false
	for line := range strings.Lines(text) {
		if number++; out.full() {
			return
		}
		trimmed := strings.TrimLeft(line, " \t")
		if open == nil { // pasted text may be indented as a whole
			indent = line[:len(line)-len(trimmed)]
		}
		tag, value, ok := cutNBIBTag(strings.TrimPrefix(line, indent))
		switch {
		case strings.TrimSpace(line) == "":
			afterBlank = true
			continue
		case tag == "PMID", open != nil && afterBlank && tag == "OWN" && open.first("OWN") != "":
			finish()
			open = &tags{line: number}
			open.add(tag, value)
		case open != nil && (ok || !afterBlank || trimmed != line):
			open.add(tag, value)
		default:
			out.checkStray(number, line)
		}
		afterBlank = false
	}
	finish()
}

func nbibRecord(t *tags) *record {
	r := &record{
		line:     t.line,
		title:    t.first("TI", "BTI", "TT"),
		venue:    t.first("JT", "TA"),
		abstract: unwrap(t.first("AB", "OAB")),
		volume:   t.first("VI"),
		issue:    t.first("IP"),
		pages:    t.first("PG"),
		date:     t.first("DP", "DEP"),
		types:    t.all("PT"),
	}
	if r.venue == "" && t.first("TI") != "" {
		r.venue = t.first("BTI")
	}
	r.setID(pmid, t.first("PMID"))
	r.setID(pmcid, t.first("PMC"))
	for _, id := range slices.Concat(t.all("AID"), t.all("LID")) {
		if id, ok := strings.CutSuffix(id, "[doi]"); ok {
			r.setID(doi, strings.ReplaceAll(id, "\n", ""))
		}
	}
	previous := ""
	for _, f := range t.fields {
		switch f.tag {
		case "FAU", "AU":
			if f.tag == "FAU" || previous != "FAU" { // a short name repeats the full one before it
				r.authors = append(r.authors, parseName(unwrap(f.value())))
			}
		case "CN":
			r.authors = append(r.authors, sources.Author{Family: f.value()})
		case "RIN", "RRI":
			r.relations = append(r.relations, "retraction in")
		case "ECI", "PRIN":
			r.relations = append(r.relations, "expression of concern in")
		case "EIN", "CRI":
			r.relations = append(r.relations, "erratum in")
		case "ROF", "EFR", "ECF":
			r.relations = append(r.relations, "editorial notice")
		}
		previous = f.tag
	}
	return r
}
