package draft

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"litreview/sources"
)

var (
	identifier = pattern(`(?i)\b(?:https?://)?(?:dx\.)?doi\.org/10\.[^\s"“”，。；）\x01-\x03]+` + // an old DOI may hold angle brackets
		`|\b(?:https?://|www\.|(?:dx\.)?doi\.org/|arxiv\.org/|pubmed\.ncbi\.)[^\s"“”<>，。；）\x01-\x03]+` +
		`|(?:\bdois?:? ?)?\b10\.\d{4,9}/[^\s"“”，。；）\x01-\x03]+` +
		`|\b(?:PMCIDs?:? ?)?PMC ?\d+\b|\b(?:PMCID|PMIDs?|PubMed(?: IDs?)?) ?[:：#]? ?\d+\b|\bPPR\d{4,}\b` +
		`|\barXiv(?: ?: ?| )(?:\d{4}\.\d+|[a-z-]+(?:\.[a-z]{2})?/\d{7})(?:v\d+)?|\blocal:[0-9a-z]{6,}\b`)
	doiInPath  = pattern(`10\.\d{4,9}/[^\s?#&]+`)
	pageSuffix = pattern(`(?i)(?:/(?:full|abstract|pdf|epdf|html|meta|fulltext(?:\.html)?)|\.pdf|\.full(?:-text)?|\.abstract)+/?$`)
	preprintV  = pattern(`^(10\.1101/[\d.]+)v\d+$`)
	pmcInPath  = pattern(`(?i)(?:ncbi\.nlm\.nih\.gov|europepmc\.org)/.*\b(PMC\d+)`)
	pubmedName = pattern(`(?i)^(?:PubMed(?: IDs?)?|PMIDs?)[ :：#]*`)
	pluralName = pattern(`(?i)^(doi|PMCID)s`)
	// A list names its kind once. A short number, or one before a noun, is the sentence's own.
	nextPMID  = pattern(`^(?:,? (?:and|&) |[,;，、/]? ?)(\d{5,9})(?:$|[;:)\]）。，、/]|[.,](?:\D|$|\d{5})| (?:and |& |\d{5}|[(\[]))`)
	nextArxiv = pattern(`^(?:,? (?:and|&) |[,;，、] ?)(\d{4}\.\d{4,5}(?:v\d+)?)\b`)
	bareArxiv = pattern(`^\d{4}\.\d{4,5}(?:v\d+)?$`)
	arxivName = pattern(`(?i)^arXiv[ :]+`)
)

// findIDs returns where the identifiers and web addresses of a text start and end.
func findIDs(text string) [][]int {
	var spans [][]int
	for _, s := range identifier().FindAllStringIndex(text, -1) {
		written := withoutTail(text[s[0]:s[1]])
		end := s[0] + len(written)
		spans = append(spans, []int{s[0], end})
		switch {
		case pubmedName().MatchString(written):
			spans = append(spans, restOfList(text, end, nextPMID)...)
		case arxivName().MatchString(written):
			spans = append(spans, restOfList(text, end, nextArxiv)...)
		}
	}
	return spans
}

// restOfList returns the bare identifiers that follow an offset, as in "PMIDs: 15566594, 15566591".
func restOfList(text string, at int, next lazyPattern) (spans [][]int) {
	for m := next().FindStringSubmatchIndex(text[at:]); m != nil; m = next().FindStringSubmatchIndex(text[at:]) {
		spans, at = append(spans, []int{at + m[2], at + m[3]}), at+m[3]
	}
	return spans
}

// withoutTail cuts off the sentence's punctuation, and keeps the brackets that are a DOI's own.
func withoutTail(id string) string {
	depth := 0
	for i, r := range id {
		switch r {
		case '(', '[', '<':
			depth++
		case ')', ']', '>':
			depth--
		}
		if depth < 0 {
			id = id[:i]
			break
		}
	}
	return strings.TrimRight(id, ".,;:!?'’*")
}

// note records an identifier or an address that the text gives for the work.
func (w *Work) note(written string) {
	written = pluralName().ReplaceAllString(written, "$1")
	if bareArxiv().MatchString(written) {
		written = "arXiv:" + written
	}
	lower := strings.ToLower(written)
	isAddress := strings.HasPrefix(lower, "http") || strings.HasPrefix(lower, "www.")
	plain := arxivName().ReplaceAllString(pubmedName().ReplaceAllString(written, "PMID:"), "arXiv:")
	ids, ok := sources.ParseID(strings.Replace(plain, "PMC ", "PMC", 1))
	if !ok && isAddress {
		ids, ok = idInAddress(written)
	}
	switch {
	case ok && !slices.Contains(w.IDs, ids):
		w.IDs = append(w.IDs, ids)
	case ok:
	case strings.HasPrefix(lower, "local:"):
		w.Local = written
	case !isAddress && (strings.HasPrefix(lower, "pm") || strings.HasPrefix(plain, "arXiv:")):
		w.Malformed = written
	default:
		w.Link = cmp.Or(w.Link, written)
	}
}

// idInAddress finds the identifier in the address of a publisher's page.
func idInAddress(address string) (sources.IDs, bool) {
	if decoded, err := url.PathUnescape(address); err == nil {
		address = decoded
	}
	if match := pmcInPath().FindStringSubmatch(address); match != nil {
		return sources.ParseID(match[1])
	}
	doi := pageSuffix().ReplaceAllString(doiInPath().FindString(address), "")
	return sources.ParseID(preprintV().ReplaceAllString(doi, "$1"))
}

// noteAll records every identifier of a text, those in its links too.
func (w *Work) noteAll(text string) {
	text = link().ReplaceAllString(text, "$1 $2 ")
	for _, s := range findIDs(text) {
		w.note(text[s[0]:s[1]])
	}
}

func (w *Work) isIdentified() bool { return len(w.IDs) > 0 || w.Local != "" || w.Malformed != "" }

// name returns the work's identifiers, or else its address.
func (w *Work) name() string {
	var names []string
	for _, ids := range w.IDs {
		names = append(names, ids.Canonical())
	}
	names = slices.DeleteFunc(append(names, w.Local, w.Malformed), func(s string) bool { return s == "" })
	return cmp.Or(strings.Join(names, ", "), w.Link)
}

// withoutIDs returns a text with a semicolon for each identifier and address.
func withoutIDs(text string) string {
	var b strings.Builder
	last := 0
	for _, s := range findIDs(text) {
		b.WriteString(text[last:s[0]] + ";")
		last = s[1]
	}
	return b.String() + text[last:]
}
