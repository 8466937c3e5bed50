package europepmc

import (
	"cmp"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"litreview/internal/markup"
	"litreview/internal/standing"
	"litreview/sources"
)

// A key names a record: an id is unique only within its collection.
type key struct {
	Source string
	ID     string
}

func (k key) ids() sources.IDs {
	switch k.Source {
	case "MED":
		return checked(sources.IDs{PMID: k.ID})
	case "PMC":
		return checked(sources.IDs{PMCID: k.ID})
	case "PPR":
		return checked(sources.IDs{Preprint: k.ID})
	}
	return sources.IDs{}
}

// checked keeps the identifiers that Europe PMC serves and that are well formed,
// and so are safe in a path or a query.
func checked(ids sources.IDs) sources.IDs {
	parse := func(id string) sources.IDs {
		parsed, _ := sources.ParseID(id)
		return parsed
	}
	doi := parse(ids.DOI)
	if doi.ArXiv != "" && strings.HasPrefix(ids.DOI, "10.") {
		doi.DOI = "10.48550/arxiv." + doi.ArXiv
	}
	return sources.IDs{PMCID: parse(ids.PMCID).PMCID, PMID: parse(ids.PMID).PMID, Preprint: parse(ids.Preprint).Preprint, DOI: doi.DOI}
}

type typeList struct{ PubType []string }

// A hit is a search record. The short ("lite") form's fields fill in for those that it lacks.
type hit struct {
	key
	PMID, PMCID, DOI    string
	Title, AbstractText string
	PubYear, PageInfo   string
	IsOpenAccess        string
	AuthorList          struct {
		Author []struct{ FullName, FirstName, LastName, Initials, CollectiveName string }
	}
	JournalInfo struct {
		Volume, Issue string
		Journal       struct{ Title string }
	}
	BookOrReportDetails   struct{ Publisher string }
	PubTypeList           typeList
	CommentCorrectionList struct {
		CommentCorrection []struct {
			key
			Type string
		}
	}
	VersionList struct {
		Version []struct {
			key
			PubTypeList typeList
		}
	}

	FirstPublicationDate                                      string
	AuthorString, JournalTitle, JournalVolume, Issue, PubType string
}

// paper returns a paper with no ID if the hit has no identifier to cite.
func (h hit) paper() sources.Paper {
	own := h.ids()
	ids := checked(sources.IDs{PMCID: cmp.Or(h.PMCID, own.PMCID), PMID: cmp.Or(h.PMID, own.PMID), Preprint: own.Preprint, DOI: h.DOI})
	date, _, _ := strings.Cut(h.FirstPublicationDate, "-")
	year, _ := strconv.Atoi(cmp.Or(h.PubYear, date))
	p := sources.Paper{
		ID:          ids.Canonical(),
		IDs:         ids,
		Versions:    h.versions(),
		Source:      name,
		Title:       markup.Plain(h.Title),
		Authors:     h.authors(),
		Year:        year,
		Venue:       markup.Plain(cmp.Or(h.JournalInfo.Journal.Title, h.JournalTitle, h.BookOrReportDetails.Publisher)),
		Volume:      markup.Plain(cmp.Or(h.JournalInfo.Volume, h.JournalVolume)),
		Issue:       markup.Plain(cmp.Or(h.JournalInfo.Issue, h.Issue)),
		Pages:       markup.Plain(h.PageInfo),
		URL:         pageURL(ids),
		Types:       h.types(),
		HasFullText: h.IsOpenAccess != "N" && (ids.PMCID != "" || ids.Preprint != ""),
		Abstract:    markup.Abstract(h.AbstractText),
	}
	p.Standing = h.standing(p.Title, p.Types)
	return p
}

func pageURL(ids sources.IDs) string {
	const site = "https://europepmc.org/article/"
	switch {
	case ids.PMCID != "":
		return site + "PMC/" + ids.PMCID
	case ids.PMID != "":
		return site + "MED/" + ids.PMID
	case ids.Preprint != "":
		return site + "PPR/" + ids.Preprint
	case ids.DOI != "":
		return (&url.URL{Scheme: "https", Host: "doi.org", Path: "/" + ids.DOI}).String()
	}
	return ""
}

func (h hit) authors() []sources.Author {
	var authors []sources.Author
	add := func(family, given string) {
		if family = markup.Plain(family); family != "" {
			authors = append(authors, sources.Author{Family: family, Given: markup.Plain(given)})
		}
	}
	for _, a := range h.AuthorList.Author {
		if a.LastName != "" {
			add(a.LastName, cmp.Or(a.FirstName, a.Initials))
		} else {
			add(cmp.Or(a.CollectiveName, a.FullName), "")
		}
	}
	if len(authors) > 0 {
		return authors
	}
	for name := range strings.SplitSeq(strings.TrimSuffix(h.AuthorString, "."), ", ") {
		space := strings.LastIndex(name, " ")
		if initials := name[space+1:]; space > 0 && len(initials) <= 4 && initials == strings.ToUpper(initials) {
			add(name[:space], initials)
		} else {
			add(name, "")
		}
	}
	return authors
}

func (h hit) types() []string {
	var types []string
	for _, t := range slices.Concat(h.PubTypeList.PubType, strings.Split(h.PubType, "; ")) {
		if t = strings.ToLower(markup.Plain(t)); t != "" && !slices.Contains(types, t) {
			types = append(types, t)
		}
	}
	return types
}

func (h hit) versions() []sources.IDs {
	var versions []sources.IDs
	add := func(k key) {
		if ids := k.ids(); k != h.key && ids != (sources.IDs{}) && !slices.Contains(versions, ids) {
			versions = append(versions, ids)
		}
	}
	for _, link := range h.CommentCorrectionList.CommentCorrection {
		if strings.EqualFold(link.Type, "Preprint in") || strings.EqualFold(link.Type, "Preprint of") {
			add(link.key)
		}
	}
	for _, v := range h.VersionList.Version {
		add(v.key)
	}
	return versions
}

// standing reads the record's types, its links and its title, any of which may be the only sign.
func (h hit) standing(title string, types []string) sources.Standing {
	labels := slices.Clone(types)
	for _, link := range h.CommentCorrectionList.CommentCorrection {
		labels = append(labels, link.Type)
	}
	for _, v := range h.VersionList.Version {
		labels = append(labels, v.PubTypeList.PubType...)
	}
	s := sources.Standing{Preprint: h.Source == "PPR"}
	standing.Mark(&s, title, labels...)
	return s
}
