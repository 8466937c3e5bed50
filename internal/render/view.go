// Package render writes a report in each of its formats. Text from papers, models
// and users stays text in all of them.
package render

import (
	"cmp"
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
		if s.Kind == review.KindStudy && s.Direction != "" {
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

// Sentence returns a sentence as it stands in a paragraph.
func (v view) Sentence(s review.Sentence) string {
	if s.Standing == review.Quoted {
		return v.Quotation(s.Citations[0])
	}
	return s.Text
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
		"kind." + string(p.Kind): true, "label.retracted": s.Retracted, "label.withdrawn": s.Withdrawn,
		"label.concern": s.Concern, "label.preprint": s.Preprint,
	})
}

// Standing adds to the cautions what matters less.
func (v view) Standing(p review.Paper) []string {
	return append(v.Cautions(p), v.labels(map[string]bool{"label.corrected": p.Standing.Corrected, "read." + string(p.Read): true})...)
}

// Labels returns what a reader must know of a passage, and of its paper.
func (v view) Labels(c review.Citation) []string {
	return append(v.Traits(c), v.Cautions(v.Paper(c.Paper))...)
}

// Traits returns what kind of statement a passage is.
func (v view) Traits(c review.Citation) []string {
	return v.labels(map[string]bool{
		"label.primary": c.Primary && c.Role == citations.Result, "label.post_hoc": c.PostHoc, "label.subgroup": c.Subgroup,
		"label.background": c.Role == citations.Background,
	})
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
			lines = append(lines, v.labelled("row.notes", strings.Join(p.Row.Notes, " ")))
		}
	}
	if len(p.Glossary) > 0 {
		lines = append(lines, v.Glossary(p))
	}
	return lines
}

// Glossary returns a passage's abbreviations, spelt out.
func (view) Glossary(p citations.Passage) string {
	var glosses []string
	for _, g := range p.Glossary {
		glosses = append(glosses, g.Short+" = "+g.Long)
	}
	return strings.Join(glosses, "; ")
}

// Where returns a passage's place in its paper: "Results › Adverse events, p. 4".
func (v view) Where(p citations.Passage) string {
	where := join(" › ", p.Section, p.Subsection)
	if p.Page > 0 {
		where += ", " + v.Text("page", p.Page)
	}
	return where
}

// Quotation returns a passage as it is shown: a sentence in quotation marks, or a row with its headers.
func (view) Quotation(c review.Citation) string {
	if c.Row != nil {
		return RowText(c.Row)
	}
	return "“" + join(" ", c.Before, c.Quote) + "”"
}

// Target returns where a citation leads: its section at the source, or failing that its paper.
func (v view) Target(c review.Citation) string {
	return cmp.Or(SafeURL(c.URL), SafeURL(Address(v.Paper(c.Paper).Paper)))
}

// Topic returns a gap's topic, ended with a mark so that its reason can follow.
func (v view) Topic(gap review.Gap) string {
	topic := strings.TrimSpace(gap.Topic)
	if strings.TrimRight(topic, "?.？。") == topic {
		return topic + strings.TrimSpace(v.Text("colon"))
	}
	return topic
}

// Notes returns a paper's registrations and standing.
func (v view) Notes(p review.Paper) []string { return slices.Concat(p.Registry, v.Standing(p)) }

// maxStatement is how many characters of a statement on funding or conflicts are shown. The JSON has it whole.
const maxStatement = 300

// Statements returns what a paper says of its funding and conflicts.
func (v view) Statements(p review.Paper) []string {
	var lines []string
	for _, s := range []struct{ key, text string }{{"funding", p.Funding}, {"conflicts", p.Conflicts}} {
		if s.text != "" {
			lines = append(lines, v.labelled(s.key, Shorten(s.text, maxStatement)))
		}
	}
	return lines
}

func (v view) labelled(key, text string) string { return v.Text(key) + v.Text("colon") + text }

func (v view) list(items []string) string { return join(v.Text("separator"), items...) }

// A group is a run of quotes. If they are all on one study, it is headed by that study's Paper and Line.
type group struct {
	Paper  *review.Paper
	Line   string
	Quotes []review.Citation
}

// Groups returns the quotes of a section that holds nothing else.
func (v view) Groups(s review.Section) []group {
	byStudy := s.Kind == review.ByStudy || s.Kind == review.Related
	var groups []group
	for _, sentence := range s.Sentences {
		c := sentence.Citations[0]
		switch {
		case byStudy && (groups == nil || groups[len(groups)-1].Paper.ID != c.Paper):
			groups = append(groups, group{Paper: new(v.Paper(c.Paper)), Line: v.StudyLine(v.Study(c.Paper))})
		case groups == nil:
			groups = []group{{}}
		}
		last := &groups[len(groups)-1]
		last.Quotes = append(last.Quotes, c)
	}
	return groups
}

// Backing returns the passages that a section rests on, each once.
func (view) Backing(s review.Section) []review.Citation {
	var all []review.Citation
	for _, sentence := range s.Sentences {
		all = appendCitations(all, sentence.Citations)
	}
	return all
}

func appendCitations(all, more []review.Citation) []review.Citation {
	for _, c := range more {
		if !slices.ContainsFunc(all, func(have review.Citation) bool { return have.Handle == c.Handle }) {
			all = append(all, c)
		}
	}
	return all
}

// Mark returns the sign of whether a written sentence was judged.
func Mark(s review.Sentence) string {
	return map[review.Standing]string{review.Supported: "✓", review.Unjudged: "○"}[s.Standing]
}

// join joins the parts that are not empty.
func join(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(parts), func(s string) bool { return s == "" }), separator)
}
