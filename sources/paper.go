package sources

import "cmp"

// A Paper is one publication: its record, and as much of its text as has been read.
// A search result has a record and usually an Abstract; Body is filled by [Source.Fetch].
type Paper struct {
	// ID is the name that reports cite: [IDs.Canonical], or for a local file with no
	// identifier a name made from its content.
	ID  string `json:"id"`
	IDs IDs    `json:"ids,omitzero"`
	// Versions identifies the same work published elsewhere: a preprint's journal
	// article, or an article's preprints.
	Versions []IDs `json:"versions,omitempty"`
	// Source is the [Source.Name] of the source that can fetch the paper.
	Source string `json:"source,omitempty"`

	Title   string   `json:"title"`
	Authors []Author `json:"authors,omitempty"`
	Year    int      `json:"year,omitempty"`
	Venue   string   `json:"venue,omitempty"` // journal or preprint server
	Volume  string   `json:"volume,omitempty"`
	Issue   string   `json:"issue,omitempty"`
	Pages   string   `json:"pages,omitempty"`
	URL     string   `json:"url,omitempty"`
	// Types holds the publisher's and the indexer's labels in lower case,
	// such as "research-article" or "randomized controlled trial".
	Types    []string `json:"types,omitempty"`
	Standing Standing `json:"standing,omitzero"`
	// HasFullText reports whether the source expects Fetch to find a Body.
	HasFullText bool `json:"has_full_text,omitempty"`

	// Abstract holds one untitled section, or the parts of a structured abstract.
	Abstract []Section `json:"abstract,omitempty"`
	// Body holds the paper's prose, tables and captions, without references or boilerplate.
	Body []Section `json:"body,omitempty"`
	// Funding and Conflicts are the paper's own statements. They are never evidence.
	Funding   string `json:"funding,omitempty"`
	Conflicts string `json:"conflicts,omitempty"`
}

// An Author is a person, or a group, whose whole name stands in Family.
type Author struct {
	Family string `json:"family"`
	Given  string `json:"given,omitempty"`
}

// IDs holds a paper's identifiers, each without a prefix or a URL around it.
type IDs struct {
	PMCID    string `json:"pmcid,omitempty"`    // PMC1065065
	PMID     string `json:"pmid,omitempty"`     // 15774052
	Preprint string `json:"preprint,omitempty"` // Europe PMC's PPR123456
	ArXiv    string `json:"arxiv,omitempty"`    // 2104.12255, without a version
	DOI      string `json:"doi,omitempty"`      // in lower case
}

// Canonical returns the name that reports cite: the PMCID, else "PMID:…", "PPR…",
// "arXiv:…" or "doi:…". It is empty if there is no identifier.
func (ids IDs) Canonical() string {
	return cmp.Or(ids.PMCID, prefixed("PMID:", ids.PMID), ids.Preprint, prefixed("arXiv:", ids.ArXiv), prefixed("doi:", ids.DOI))
}

func prefixed(prefix, id string) string {
	if id == "" {
		return ""
	}
	return prefix + id
}

// Standing is what has happened to a paper since it was written. The facts are independent.
type Standing struct {
	Retracted bool `json:"retracted,omitempty"`
	Withdrawn bool `json:"withdrawn,omitempty"` // a preprint that was taken back
	Concern   bool `json:"concern,omitempty"`   // under an expression of concern
	Corrected bool `json:"corrected,omitempty"`
	Preprint  bool `json:"preprint,omitempty"`
	// Notice marks a retraction, correction or expression of concern about another paper.
	Notice bool `json:"notice,omitempty"`
}

// Citable reports whether a report may rest on the paper.
func (s Standing) Citable() bool {
	return !s.Retracted && !s.Withdrawn && !s.Notice
}
