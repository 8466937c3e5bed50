package sources

import (
	"net/url"
	"regexp"
	"strings"
	"sync"

	"golang.org/x/text/width"
)

const maxIDLength = 500

// An idForm is one way of writing an identifier. Its pattern's group is the identifier itself.
type idForm struct {
	pattern *regexp.Regexp
	ids     func(string) IDs
}

var idForms = sync.OnceValue(func() []idForm {
	const (
		europe = `europepmc\.org/(?:article|abstract)/`
		ncbi   = `ncbi\.nlm\.nih\.gov/`
	)
	form := func(pattern string, ids func(string) IDs) idForm {
		return idForm{regexp.MustCompile(`^(?:` + pattern + `)$`), ids}
	}
	return []idForm{
		form(`(?:pmcid:? ?|`+europe+`pmc/|europepmc\.org/articles/|pmc\.`+ncbi+`articles/|`+ncbi+`pmc/articles/)?pmc(\d{1,10})(?:\.\d+)?`,
			func(id string) IDs { return IDs{PMCID: "PMC" + id} }),
		form(`(?:pmcid:? ?|`+europe+`pmc/)(\d{1,10})`,
			func(id string) IDs { return IDs{PMCID: "PMC" + id} }),
		form(`(?:pmid:? ?|`+europe+`med/|pubmed\.`+ncbi+`|`+ncbi+`pubmed/)?([1-9]\d{0,8})`,
			func(id string) IDs { return IDs{PMID: id} }),
		form(`(?:`+europe+`ppr/)?ppr(\d{1,10})`,
			func(id string) IDs { return IDs{Preprint: "PPR" + id} }),
		form(`(?:arxiv: ?|(?:export\.)?arxiv\.org/(?:abs|html|pdf)/|(?:doi:? ?|(?:dx\.)?doi\.org/)?10\.48550/arxiv\.)?`+
			`(\d\d(?:0[1-9]|1[0-2])\.\d{4,5}|[a-z]+(?:-[a-z]+)?(?:\.[a-z]{2})?/\d{7})(?:v\d+)?(?:\.pdf)?`,
			func(id string) IDs { return IDs{ArXiv: withoutSubjectClass(id)} }),
		form(`(?:doi:? ?|(?:dx\.)?doi\.org/)?(10\.\d{4,9}(?:\.\d+)*/[^\pZ\pC"\\]+)`,
			func(id string) IDs { return IDs{DOI: id} }),
	}
})

// ParseID reads one identifier: a PMCID, a PMID (a bare number is one), a PPR id, an
// arXiv id or a DOI, with or without its prefix, or its address at Europe PMC, PubMed,
// PMC, arXiv or doi.org. An arXiv id loses its version, and arXiv's own DOI gives the arXiv id.
// Full-width characters count as their ASCII forms.
func ParseID(text string) (IDs, bool) {
	if len(text) > maxIDLength {
		return IDs{}, false
	}
	text = strings.TrimSpace(width.Fold.String(text))
	if u, err := url.Parse(text); err == nil && (u.Scheme == "http" || u.Scheme == "https") {
		text = u.Host + u.Path
	}
	text = strings.TrimRight(strings.TrimPrefix(strings.ToLower(text), "www."), "/")
	for _, form := range idForms() {
		if match := form.pattern.FindStringSubmatch(text); match != nil {
			return form.ids(match[1]), true
		}
	}
	return IDs{}, false
}

// withoutSubjectClass turns math.gt/0309136 into math/0309136, the form that arXiv returns.
func withoutSubjectClass(id string) string {
	archive, number, isOld := strings.Cut(id, "/")
	if !isOld {
		return id
	}
	archive, _, _ = strings.Cut(archive, ".")
	return archive + "/" + number
}
