package bibliography

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"litreview/sources"
)

var bibtexOpening = pattern(`(?i)^@(?:(?:string|preamble|comment)\s*[{(]|[a-z]+\s*[{(]\s*(?:$|[^=\s]*\s*(?:,|$)|[^=]*,\s*$))`)

var bibtexField = pattern(`(?i)\b(?:title|author|doi|year|pmc?id|eprint)\s*=|@string`)

func isBibTeX(head string) bool {
	return opensWith(head, bibtexOpening().MatchString) && bibtexField().MatchString(head)
}

func readBibTeX(text string, out *collector) {
	entries := scanBibTeX(text, out)
	byKey := make(map[string]bibEntry, len(entries))
	for _, e := range entries {
		byKey[strings.ToLower(e.key)] = e
	}
	for _, e := range entries {
		if out.full() {
			return
		}
		r := bibtexRecord(e)
		if parent := strings.ToLower(e.get("crossref")); parent != "" {
			r.inherit(byKey[parent])
		}
		out.add(r)
	}
}

// get returns the first of the fields that is not empty, still in TeX.
func (e bibEntry) get(names ...string) string {
	for _, name := range names {
		if value := strings.TrimSpace(e.fields[name]); value != "" {
			return value
		}
	}
	return ""
}

func (e bibEntry) text(names ...string) string { return fromTeX(e.get(names...)) }

// verbatim reads a field that is not TeX, though many programs escape it all the same.
func (e bibEntry) verbatim(names ...string) string { return texEscapes.Replace(e.get(names...)) }

var texEscapes = strings.NewReplacer(`\url`, "", `\textunderscore `, "_", `\textunderscore`, "_",
	`\textless`, "<", `\textgreater`, ">", `\`, "", "{", "", "}", "", "\n", "")

func bibtexRecord(e bibEntry) *record {
	r := &record{
		line:     e.line,
		title:    e.text("title"),
		venue:    e.text("journal", "journaltitle", "booktitle", "eventtitle", "shortjournal"),
		abstract: fromTeX(unwrap(strings.ReplaceAll(e.get("abstract"), "\n\n", `\par `))),
		volume:   e.text("volume"),
		issue:    e.text("number", "issue"),
		pages:    e.text("pages", "art_number", "eid"),
		date:     e.text("year", "date"),
		types:    append([]string{e.kind}, strings.Split(e.text("document_type", "type"), ";")...),
		notes:    []string{e.text("note"), e.text("annote", "annotation"), e.text("extra"), e.text("pubstate")},
		links:    []string{e.verbatim("url"), e.verbatim("howpublished")},
		warnings: e.warnings,
	}
	if subtitle := e.text("subtitle"); subtitle != "" {
		r.title += ": " + subtitle
	}
	for _, name := range splitTeX(e.get("author"), func(word string) bool { return strings.EqualFold(word, "and") }) {
		r.authors = append(r.authors, bibtexName(name))
	}
	r.setID(doi, e.verbatim("doi"))
	r.setID(pmid, e.verbatim("pmid", "pubmed_id", "pubmed-id", "pubmed"))
	r.setID(pmcid, e.verbatim("pmcid", "pmc"))
	r.setID(arXiv, e.verbatim("arxiv", "arxivid"))
	switch eprint := e.verbatim("eprint"); strings.ToLower(e.verbatim("eprinttype", "archiveprefix")) {
	case "arxiv":
		r.setID(arXiv, eprint)
	case "pubmed", "pmid":
		r.setID(pmid, eprint)
	case "pmc", "pmcid":
		r.setID(pmcid, eprint)
	case "":
		ids, _ := parseIDAs(arXiv, eprint)
		r.ids = fillIDs(r.ids, ids)
	}
	r.attachBibTeX(e.get("file", "pdf", "local-url"))
	if strings.HasPrefix(r.links[0], "file:") {
		r.attach(r.links[0])
	}
	return r
}

// inherit takes from a book or proceedings what its parts share. Its identifiers and files are its own.
func (r *record) inherit(parent bibEntry) {
	short := func(names ...string) string {
		const maxBytes = 1000 // every part gets a copy
		value := parent.get(names...)
		if len(value) > maxBytes {
			r.warn("the %s of its crossref is longer than %d bytes, and was left out", names[0], maxBytes)
			return ""
		}
		return fromTeX(value)
	}
	r.date = cmp.Or(r.date, short("year", "date"))
	r.venue = cmp.Or(r.venue, short("booktitle", "journal", "journaltitle", "title"))
	r.volume = cmp.Or(r.volume, short("volume"))
}

// texWords cuts s at the spaces outside braces. A comma there is a word of its own.
func texWords(s string) []string {
	var words []string
	depth, start := 0, 0
	for i := 0; i <= len(s); i++ {
		switch {
		case i == len(s), depth == 0 && (s[i] <= ' ' || s[i] == '~' || s[i] == ','):
			if start < i {
				words = append(words, s[start:i])
			}
			if i < len(s) && s[i] == ',' {
				words = append(words, ",")
			}
			start = i + 1
		case s[i] == '\\' && i+1 < len(s):
			if i++; i+1 < len(s) && s[i+1] == ' ' && texAccents[s[i:i+1]] != 0 { // \c c
				i++
			}
		case s[i] == '{':
			depth++
		case s[i] == '}':
			depth--
		}
	}
	return words
}

func splitTeX(s string, isSeparator func(word string) bool) []string {
	var parts, part []string
	for _, word := range texWords(s) {
		if isSeparator(word) {
			parts, part = append(parts, strings.Join(part, " ")), nil
		} else {
			part = append(part, word)
		}
	}
	return append(parts, strings.Join(part, " "))
}

// bibtexName reads "Given von Family", "von Family, Given" and "von Family, Jr, Given".
func bibtexName(name string) sources.Author {
	parts := splitTeX(name, func(word string) bool { return word == "," })
	switch {
	case len(parts) > 1 && strings.Contains(name, "family="):
		return keyedName(parts)
	case len(parts) == 2:
		return sources.Author{Family: fromTeX(parts[0]), Given: fromTeX(parts[1])}
	case len(parts) == 3:
		return sources.Author{Family: fromTeX(parts[0]), Given: fromTeX(parts[2] + ", " + parts[1])}
	case len(parts) > 3:
		return sources.Author{Family: fromTeX(strings.Join(parts, ", "))}
	}
	words, whole := texWords(name), fromTeX(name)
	if len(words) < 2 || isGroup(whole) {
		return sources.Author{Family: whole}
	}
	if a := parseName(whole); a.Given != "" && !strings.Contains(name, "{") && a.Family != strings.ToUpper(a.Family) {
		return a // "Family AB"
	}
	family := len(words) - 1
	for i, word := range words[:family] {
		if r, _ := utf8.DecodeRuneInString(fromTeX(word)); unicode.IsLower(r) {
			family = i
			break
		}
	}
	return sources.Author{Family: fromTeX(strings.Join(words[family:], " ")), Given: fromTeX(strings.Join(words[:family], " "))}
}

// keyedName reads BibLaTeX's "family=Berg, given=A., prefix=van den".
func keyedName(parts []string) sources.Author {
	values := map[string]string{}
	for _, part := range parts {
		key, value, _ := strings.Cut(part, "=")
		values[key] = fromTeX(value)
	}
	return sources.Author{Family: values["prefix"] + " " + values["family"], Given: values["given"]}
}
