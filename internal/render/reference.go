package render

import (
	"net/url"
	"strconv"
	"strings"

	"litreview/sources"
)

// Name returns a paper's short name: "Okafor et al. 2020".
func Name(p sources.Paper) string {
	name := p.ID
	if words := strings.Fields(p.Title); len(p.Authors) == 0 && len(words) > 0 {
		name = strings.Join(words[:min(6, len(words))], " ")
		if len(words) > 6 {
			name += "…"
		}
	} else if len(p.Authors) > 0 {
		name = p.Authors[0].Family
	}
	if len(p.Authors) > 1 {
		name += " et al."
	}
	if p.Year > 0 {
		name += " " + strconv.Itoa(p.Year)
	}
	return name
}

// maxAuthors is how many authors a reference names.
const maxAuthors = 3

// Reference returns a paper's reference, built from its record.
func Reference(p sources.Paper) string {
	var names []string
	for _, a := range p.Authors[:min(maxAuthors, len(p.Authors))] {
		names = append(names, join(" ", a.Family, initials(a.Given)))
	}
	if len(p.Authors) > maxAuthors {
		names = append(names, "et al")
	}
	where := p.Volume
	if p.Issue != "" {
		where += "(" + p.Issue + ")"
	}
	year := ""
	if p.Year > 0 {
		year = strconv.Itoa(p.Year)
	}
	parts := []string{strings.Join(names, ", "), p.Title, join(" ", p.Venue, join(";", year, join(":", where, p.Pages)))}
	for i, part := range parts {
		if part != "" && !strings.ContainsAny(part[len(part)-1:], ".?!") {
			parts[i] += "."
		}
	}
	if p.IDs.DOI != "" && !strings.HasPrefix(p.ID, "doi:") {
		parts = append(parts, "doi:"+p.IDs.DOI)
	}
	return join(" ", parts...)
}

func initials(given string) string {
	if given == strings.ToUpper(given) && len(given) <= 3 {
		return given
	}
	var b strings.Builder
	for name := range strings.FieldsFuncSeq(given, func(r rune) bool { return strings.ContainsRune(" .-", r) }) {
		b.WriteRune([]rune(name)[0])
	}
	return b.String()
}

// Address returns where a paper can be read, or "" if it is only on the user's disk.
func Address(p sources.Paper) string {
	switch {
	case p.URL != "":
		return p.URL
	case p.IDs.PMCID != "":
		return "https://europepmc.org/article/PMC/" + url.PathEscape(p.IDs.PMCID)
	case p.IDs.DOI != "":
		return (&url.URL{Scheme: "https", Host: "doi.org", Path: "/" + p.IDs.DOI}).String()
	case p.IDs.PMID != "":
		return "https://europepmc.org/article/MED/" + url.PathEscape(p.IDs.PMID)
	case p.IDs.ArXiv != "":
		return (&url.URL{Scheme: "https", Host: "arxiv.org", Path: "/abs/" + p.IDs.ArXiv}).String()
	}
	return ""
}
