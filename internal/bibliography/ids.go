package bibliography

import (
	"cmp"
	"net/url"
	"strings"

	"golang.org/x/text/width"

	"litreview/sources"
)

// An idKind is the kind of identifier that a field promises.
type idKind string

const (
	doi   idKind = "DOI"
	pmid  idKind = "PMID"
	pmcid idKind = "PMCID"
	arXiv idKind = "arXiv"
)

var (
	// A spreadsheet shows 12345678 as 12,345,678, 12345678.0 or 1.2345678E+07.
	spreadsheetNumber = pattern(`^(?:(\d{1,2})[,. '\x{a0}\x{202f}](\d{3})[,. '\x{a0}\x{202f}](\d{3})|(\d{5,}))(?:[.,]00?)?$|^(\d)[.,](\d{7})[Ee]\+?0?7$`)
	doiResolver       = pattern(`(?i)^(?:https?://)?[\w.-]*doi[.-]org[\w.:-]*/`) // also behind a library's proxy
	doiInLink         = pattern(`(?i)/doi/(?:abs/|full/|e?pdf/)?(10\.\d{4,9}/[^/]+)$|rxiv\.org/content/(10\.\d{4,9}/[\d.]*\d)`)
	labelledID        = pattern(`(?i)\b(?:(?:pmid|pmcid|doi|arxiv) ?:? ?[^\s,]*\d\S*|(?:pmc|ppr)\d+\b)|https?://\S+`)
	keyedLine         = pattern(`(?i)^\s*(?:[\w .-]{1,30}:|(?:pmid|pmcid|doi|arxiv)\b|pmc\d|ppr\d)`)
	idInProse         = pattern(`(?i)^[^:\d]*\pL (?:(?:pmid|pmcid|doi|arxiv) ?:|https?:)`)
	otherPaper        = pattern(`(?i)\b(?:(?:comment|erratum|retraction|update|concern|republished|reprint(?:ed)?|correction) (?:in|on|of|for|from|to)` +
		`|erratum|see|cf|cites|compare|references|reply|related)\b`)
)

// setID reads a field made for one kind of identifier. The first such field wins.
func (r *record) setID(kind idKind, value string) {
	value = strings.TrimSpace(width.Fold.String(value))
	switch strings.ToLower(value) {
	case "", "-", "na", "n/a", "#n/a", "none", "null", "nan":
		return
	}
	ids, ok := parseIDAs(kind, value)
	if !ok {
		r.warn("%.80q is not a valid %s, and was left out", value, kind)
	}
	r.ids = fillIDs(r.ids, ids)
}

func parseIDAs(kind idKind, value string) (sources.IDs, bool) {
	switch kind {
	case pmid:
		value = spreadsheetNumber().ReplaceAllString(value, "$1$2$3$4$5$6")
	case doi:
		value = doiResolver().ReplaceAllString(strings.TrimSuffix(value, " [doi]"), "https://doi.org/")
	case arXiv:
		value, _, _ = strings.Cut(value, " [")
	}
	ids, ok := parseID(string(kind) + ":" + value)
	if !ok {
		ids, ok = parseID(value)
	}
	if !ok || ids.PMID != "" && kind != pmid { // a bare number says nothing of its kind
		return sources.IDs{}, false
	}
	return ids, true
}

// parseID is sources.ParseID without the punctuation that follows an identifier in a sentence.
func parseID(text string) (sources.IDs, bool) {
	text = strings.TrimRight(text, ".,;")
	if strings.Count(text, ")") > strings.Count(text, "(") {
		text = strings.TrimSuffix(text, ")")
	}
	return sources.ParseID(text)
}

func fillIDs(a, b sources.IDs) sources.IDs {
	return sources.IDs{
		PMCID: cmp.Or(a.PMCID, b.PMCID), PMID: cmp.Or(a.PMID, b.PMID), Preprint: cmp.Or(a.Preprint, b.Preprint),
		ArXiv: cmp.Or(a.ArXiv, b.ArXiv), DOI: cmp.Or(a.DOI, b.DOI),
	}
}

func (r *record) allIDs() sources.IDs {
	ids := r.ids
	for _, note := range r.notes {
		ids = fillIDs(ids, idsInNote(note))
	}
	for _, link := range r.links {
		ids = fillIDs(ids, idsInLink(link))
	}
	if preprintServer().MatchString(strings.ToLower(r.venue)) { // "arXiv preprint arXiv:2104.12255"
		ids = fillIDs(ids, idsInNote(labelledID().FindString(r.venue)))
	}
	return ids
}

// idsInNote reads lines like "PMID: 123". Prose, and all that follows words like
// "Comment in", may name another paper and is not read.
func idsInNote(note string) sources.IDs {
	note = width.Fold.String(note)
	if at := otherPaper().FindStringIndex(note); at != nil {
		note = note[:at[0]]
	}
	var ids sources.IDs
	for line := range strings.Lines(note) {
		if !keyedLine().MatchString(line) || idInProse().MatchString(strings.Replace(line, "PubMed ", "", 1)) {
			continue
		}
		for _, text := range labelledID().FindAllString(line, -1) {
			found, _ := parseID(text)
			ids = fillIDs(ids, found)
		}
	}
	return ids
}

func idsInLink(link string) sources.IDs {
	link = doiResolver().ReplaceAllString(strings.TrimSpace(link), "https://doi.org/")
	u, err := url.Parse(link)
	if err != nil || !isWebAddress(link) {
		return sources.IDs{}
	}
	ids, ok := sources.ParseID(link)
	if match := doiInLink().FindStringSubmatch(u.Path); !ok && match != nil {
		ids, _ = sources.ParseID(match[1] + match[2])
	}
	return ids
}

func isWebAddress(s string) bool {
	return strings.HasPrefix(s, "https://") || strings.HasPrefix(s, "http://")
}
