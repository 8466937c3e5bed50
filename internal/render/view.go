// Package render writes a report in each of its formats. Text from papers, models
// and users stays text in all of them.
package render

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"litreview/citations"
	"litreview/internal/locale"
	"litreview/review"
	"litreview/sources"
)

// A view is a report with the plain-text wording that every format shares.
type view struct {
	*review.Report
	locale.Words
}

func newView(r *review.Report) view { return view{r, locale.For(r.Language)} }

// Opening returns the sentences on how much evidence there is, with which a report begins.
func (v view) Opening() []string {
	e := v.Evidence
	var lines []string
	add := func(applies bool, key string, args ...any) {
		if applies {
			lines = append(lines, v.Text(key, args...))
		}
	}
	originals := 0
	for _, s := range v.Studies {
		if s.Kind == "study" && s.Direction != "" {
			originals += len(s.Papers)
		}
	}
	studies, papers := v.Count(e.Studies, "study"), v.Count(e.Papers, "paper")
	add(e.Papers == 0 && v.Status == review.Partial, "evidence.unfinished")
	add(e.Papers == 0 && v.Status != review.Partial, "evidence.none")
	add(e.Papers > 0 && originals == e.Papers, "evidence", studies, papers)
	add(e.Papers > 0 && originals < e.Papers && e.Studies > 0, "evidence.others", studies, papers)
	add(e.Papers > 0 && e.Studies == 0, "evidence.indirect", papers)
	add(e.AbstractOnly > 0, "evidence.abstracts", v.Count(e.AbstractOnly, "paper"))
	add(e.Disagree, "evidence.disagree")
	add(e.Papers > 0 && len(v.Gaps) > 0, "evidence.gaps")
	add(len(v.Planned) > 0, "evidence.planned", v.Count(len(v.Planned), "paper"))
	add(len(v.Retracted) > 0, "evidence.retracted", v.Count(len(v.Retracted), "paper"))
	return lines
}

// Method returns the sentences on who wrote the report, and what the gate did to it.
func (v view) Method() []string {
	var lines []string
	switch {
	case len(v.Sections) == 0:
	case v.Engine == review.BuiltIn:
		lines = append(lines, v.Text("engine.builtin"))
	case slices.ContainsFunc(v.Sections, isWritten):
		lines = append(lines, v.Text("engine.model", v.Engine))
	default:
		lines = append(lines, v.Text("engine.quotes", v.Engine))
	}
	if v.Gate.Dropped+v.Gate.Replaced > 0 {
		lines = append(lines, v.Text("gate", v.Count(v.Gate.Dropped, "sentence"), v.Count(v.Gate.Replaced, "sentence")))
	}
	return append(lines, v.Notices...)
}

// isWritten reports whether a model wrote any of a section.
func isWritten(s review.Section) bool {
	return slices.ContainsFunc(s.Sentences, func(s review.Sentence) bool { return s.Standing != review.Quoted })
}

// Footer returns the line on how the report was made, and at what cost.
func (v view) Footer() string {
	line, u := v.Text("footer", v.Mode, cmp.Or(v.Run, "–")), v.Usage
	if u.ModelCalls > 0 {
		line += v.Text("footer.tokens", u.ModelCalls, u.InputTokens, u.CachedTokens, u.OutputTokens)
	}
	if u.Cost != nil {
		line += v.Text("footer.cost", *u.Cost)
	}
	if u.Estimated {
		line += v.Text("footer.estimated")
	}
	return line
}

// Paper returns a cited paper.
func (v view) Paper(id string) review.Paper {
	if i := slices.IndexFunc(v.Papers, func(p review.Paper) bool { return p.ID == id }); i >= 0 {
		return v.Papers[i]
	}
	return review.Paper{Paper: sources.Paper{ID: id}}
}

// Study returns the study that a cited paper reports.
func (v view) Study(paper string) review.Study {
	if i := slices.IndexFunc(v.Studies, func(s review.Study) bool { return slices.Contains(s.Papers, paper) }); i >= 0 {
		return v.Studies[i]
	}
	return review.Study{Papers: []string{paper}}
}

// Cautions returns what a reader must know of a paper before leaning on it.
func (v view) Cautions(p review.Paper) []string {
	s := p.Standing
	return v.labels(map[string]bool{
		"kind." + p.Kind: true, "label.retracted": s.Retracted, "label.withdrawn": s.Withdrawn,
		"label.concern": s.Concern, "label.preprint": s.Preprint,
	})
}

// Standing adds to the cautions what matters less.
func (v view) Standing(p review.Paper) []string {
	return append(v.Cautions(p), v.labels(map[string]bool{"label.corrected": p.Standing.Corrected, "read." + p.Read: true})...)
}

// Labels returns what a reader must know of a passage.
func (v view) Labels(c review.Citation) []string {
	return append(v.labels(map[string]bool{
		"label.primary": c.Primary && c.Role == citations.Result, "label.post_hoc": c.PostHoc, "label.subgroup": c.Subgroup,
		"label.background": c.Role == citations.Background,
	}), v.Cautions(v.Paper(c.Paper))...)
}

// labels returns the words for the keys that apply and have any.
func (v view) labels(applies map[string]bool) []string {
	var words []string
	for key, ok := range applies {
		if word, known := v.Words[key]; ok && known {
			words = append(words, word)
		}
	}
	slices.Sort(words)
	return words
}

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

// StudyLine returns a study's design, population and size, or its data, metrics and baselines.
func (v view) StudyLine(s review.Study) string {
	parts := []string{s.Design.Text, v.Population(s), s.Size.Text}
	if _, err := strconv.Atoi(s.Size.Text); err == nil {
		parts[2] = v.Text("size", s.Size.Text)
	}
	return join("; ", slices.Concat(parts, s.Registry)...)
}

// Population returns who was studied, or for a computational paper on what and against what.
func (v view) Population(s review.Study) string {
	parts := []string{s.Population.Text}
	if len(s.Metrics) > 0 {
		parts = append(parts, v.Text("metrics", strings.Join(s.Metrics, ", ")))
	}
	if len(s.Baselines) > 0 {
		parts = append(parts, v.Text("baselines", strings.Join(s.Baselines, ", ")))
	}
	return join("; ", parts...)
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

// Place returns where a passage stands: "PMC1065065 · Results", and in a PDF "PMC1065065 · Results, p. 4".
func Place(p citations.Passage) string {
	if p.Page > 0 {
		return p.Paper + " · " + p.Section + ", p. " + strconv.Itoa(p.Page)
	}
	return p.Paper + " · " + p.Section
}

// RowText returns a table row with each value after its header.
func RowText(row *citations.Row) string {
	var cells []string
	for i, cell := range row.Cells[1:] {
		cells = append(cells, join(": ", row.Headers[i+1], cell))
	}
	return join(" — ", join(" › ", row.Parent, row.Cells[0]), strings.Join(cells, "; "))
}

// Context returns what else is needed to read a passage: its table's caption and notes, and its abbreviations.
func (v view) Context(p citations.Passage) []string {
	var lines []string
	if p.Row != nil {
		lines = append(lines, join(": ", p.Section, p.Row.Caption))
		if len(p.Row.Notes) > 0 {
			lines = append(lines, v.Text("row.notes")+": "+strings.Join(p.Row.Notes, " "))
		}
	}
	var glosses []string
	for _, g := range p.Glossary {
		glosses = append(glosses, g.Short+" = "+g.Long)
	}
	if len(glosses) > 0 {
		lines = append(lines, strings.Join(glosses, "; "))
	}
	return lines
}

// Mark returns the sign of whether a written sentence was judged.
func Mark(s review.Sentence) string {
	return map[review.Standing]string{review.Supported: "✓", review.Unjudged: "○"}[s.Standing]
}

// Counts returns the search log's figures as sentences.
func (v view) Counts() []string {
	s := v.Search
	lines := []string{v.Text("search.counts", s.Found, s.Merged, s.Screened, s.Read, s.Cited)}
	var reasons []string
	for _, e := range s.Excluded {
		reasons = append(reasons, fmt.Sprintf("%s (%d)", cmp.Or(v.Words["reason."+e.Reason], e.Reason), e.Papers))
	}
	if len(reasons) > 0 {
		lines = append(lines, v.Text("search.excluded")+": "+strings.Join(reasons, "; ")+".")
	}
	return lines
}

// Hits returns a search's hits, or that it failed.
func (v view) Hits(e review.SearchEntry) string {
	if e.Error != "" {
		return v.Text("search.failed")
	}
	return strconv.Itoa(e.Hits)
}

// join joins the parts that are not empty.
func join(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(parts), func(s string) bool { return s == "" }), separator)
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
