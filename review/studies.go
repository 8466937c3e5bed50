package review

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"litreview/citations"
	"litreview/internal/appraise"
	"litreview/sources"
)

// described is a cited paper, what rules make of it, and its first finding on the question, if one is cited.
type described struct {
	paper   sources.Paper
	study   appraise.Study
	closest *citations.Support
}

func describe(cited []citations.Support, sections []Section) []described {
	findings := map[citations.Handle]bool{}
	for _, section := range sections {
		for _, sentence := range section.Sentences {
			for _, c := range sentence.Citations {
				findings[c.Handle] = findings[c.Handle] || section.Kind != Harms && section.Kind != Limitations && section.Kind != Related
			}
		}
	}
	var all []described
	for _, s := range cited {
		i := slices.IndexFunc(all, func(d described) bool { return d.paper.ID == s.Paper.ID })
		if i < 0 {
			i, all = len(all), append(all, described{paper: s.Paper, study: appraise.Describe(s.Paper)})
		}
		isBetter := all[i].closest == nil || all[i].closest.Passage.Role != citations.Result && s.Passage.Role == citations.Result
		if isBetter && findings[s.Passage.Handle] && s.Passage.Role != citations.Background {
			all[i].closest = &s
		}
	}
	return all
}

// studies returns a row for each piece of research. The versions of one paper share a row, as do papers with one registration.
func (g *gate) studies(papers []described, drafted []DraftStudy) []Study {
	studies := []Study{}
	rowOf := map[string]int{} // by the id of a found paper
	for _, d := range papers {
		id := g.run.kit.Merged(d.paper).ID
		i, ok := rowOf[id]
		if !ok {
			i = slices.IndexFunc(studies, d.sharesTrial)
		}
		if i < 0 {
			i, studies = len(studies), append(studies, g.study(d, drafted))
		} else {
			studies[i].add(ruledStudy(d))
		}
		rowOf[id] = i
		if cited := studies[i].Result.Citations; len(cited) > 0 {
			studies[i].Direction = cmp.Or(cited[0].Direction, citations.Unclear)
		}
	}
	return studies
}

func (d described) sharesTrial(s Study) bool {
	return s.Kind == KindStudy && d.study.Kind == appraise.Original &&
		slices.ContainsFunc(d.study.Registry, func(id string) bool { return slices.Contains(s.Registry, id) })
}

// add puts another paper's row into s, and takes its result if s has none.
func (s *Study) add(other Study) {
	s.Papers, s.Registry = append(s.Papers, other.Papers...), appendNew(s.Registry, other.Registry)
	if len(s.Result.Citations) == 0 {
		s.Result = other.Result
	}
}

// study returns a paper's row: the drafted cells that pass the gate, and what rules find for the rest.
func (g *gate) study(d described, drafted []DraftStudy) Study {
	study := ruledStudy(d)
	if i := slices.IndexFunc(drafted, func(s DraftStudy) bool { return s.Paper == d.paper.ID }); i >= 0 {
		g.fill(&study.Design, d.paper.ID, drafted[i].Design)
		g.fill(&study.Population, d.paper.ID, drafted[i].Population)
		g.fill(&study.Size, d.paper.ID, drafted[i].Size)
		g.fill(&study.Result, d.paper.ID, drafted[i].Result)
	}
	return study
}

func ruledStudy(d described) Study {
	ruled := func(text string) Cell { return Cell{Text: text, Citations: []Citation{}} }
	study := Study{
		Papers: []string{d.paper.ID}, Registry: orEmpty(slices.Clone(d.study.Registry)), Kind: PaperKind(d.study.Kind),
		Design: ruled(d.study.Design), Population: ruled(d.study.Population), Size: ruled(""), Result: ruled(""),
		Metrics: orEmpty(d.study.Metrics), Baselines: orEmpty(d.study.Baselines),
	}
	if len(d.study.Datasets) > 0 {
		study.Population.Text = strings.Join(d.study.Datasets, ", ")
	}
	if d.study.Size > 0 {
		study.Size.Text = strconv.Itoa(d.study.Size)
	}
	if s := d.closest; s != nil {
		study.Result = Cell{Text: s.Passage.Quote, Citations: []Citation{{Passage: s.Passage, URL: link(*s)}}}
	}
	return study
}

// fill puts a drafted claim in a cell if it passes the gate. Else the cell keeps what rules found.
func (g *gate) fill(cell *Cell, paper string, claim Claim) {
	if claim.Text == "" && len(claim.Cites) == 0 {
		return
	}
	support, objections := g.run.examine(claim, nil)
	if len(objections) > 0 || len(g.run.doubts(claimText(claim, support), support)) > 0 || slices.ContainsFunc(support, func(s citations.Support) bool { return s.Paper.ID != paper }) {
		g.log.Dropped++
		return
	}
	s := g.cite(claimText(claim, support), support)
	*cell = Cell{Text: s.Text, Citations: s.Citations}
}

func tally(papers []Paper, studies []Study) Tally {
	t := Tally{Papers: len(papers)}
	for _, p := range papers {
		if p.Read != ReadFullText {
			t.AbstractOnly++
		}
	}
	none, some := false, false
	for _, s := range studies {
		if s.Kind != KindStudy || s.Direction == "" {
			continue
		}
		t.Studies++
		none = none || s.Direction == citations.NoDifference
		some = some || s.Direction != citations.NoDifference && s.Direction != citations.Unclear
	}
	t.Disagree = none && some
	return t
}
