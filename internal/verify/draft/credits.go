package draft

import (
	"cmp"
	"slices"
	"strings"
)

// trailingByline is an author and a year, with at most a journal's name between them and the end.
var trailingByline = pattern(authors + `(?:['’]s)?,? [(\[]?(` + yearPattern + `)(?:[,;] [\pL. ]{2,40})?[)\]]?[,;:]? ?[(\[]?$`)

// bylineBefore returns the author and year that stand just before an identifier, as in "Okafor et al. (2020, BMJ; PMID 1)".
func (m *marker) bylineBefore(at int) Byline {
	const reach = 160
	return bylineEnding(strings.ToValidUTF8(m.text[max(0, at-reach):at], ""))
}

func bylineEnding(text string) Byline {
	if !year().MatchString(text) {
		return Byline{}
	}
	g := trailingByline().FindStringSubmatch(text)
	if g == nil || notAnAuthor().MatchString(g[1]) {
		return Byline{}
	}
	return Byline{Author: g[1], Years: yearsIn(g[2]), Certain: coauthors().MatchString(g[0])}
}

// creditsOf returns the bylines that a sentence's marks give to the works that it cites by identifier.
func (r *reader) creditsOf(marks []mark, cites []Cite) (credits []Credit) {
	for _, m := range marks {
		if m.byline.Author == "" || len(m.works) != 1 || m.works[0].inline == nil {
			continue
		}
		if w := m.works[0].inline; w.isIdentified() {
			credits = append(credits, Credit{m.byline, r.cite(m.works[0]).Work})
		} else if len(cites) == 1 && r.Works[cites[0].Work].isIdentified() { // elsewhere in the sentence, so perhaps another work's
			credits = append(credits, Credit{m.byline, cites[0].Work})
		}
	}
	// A name beside its identifier is seen from both.
	slices.SortStableFunc(credits, func(a, b Credit) int { return cmp.Or(cmp.Compare(a.Work, b.Work), cmp.Compare(a.Author, b.Author)) })
	for i := len(credits) - 1; i > 0; i-- {
		if a, b := &credits[i-1], credits[i]; a.Work == b.Work && a.Author == b.Author {
			a.Certain, credits = a.Certain || b.Certain, slices.Delete(credits, i, i+1)
		}
	}
	return credits
}
