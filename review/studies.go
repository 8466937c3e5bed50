package review

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"litreview/citations"
	"litreview/internal/appraise"
	"litreview/internal/tools"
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

// studies returns a row for each piece of research. Papers that share a registration share a row.
func (g *gate) studies(papers []described, drafted []DraftStudy) []Study {
	studies := []Study{}
	for _, d := range papers {
		i := slices.IndexFunc(studies, func(s Study) bool {
			return s.Kind == string(appraise.Original) && d.study.Kind == appraise.Original &&
				slices.ContainsFunc(d.study.Registry, func(id string) bool { return slices.Contains(s.Registry, id) })
		})
		if i >= 0 {
			studies[i].Papers = append(studies[i].Papers, d.paper.ID)
			studies[i].Registry = appendNew(studies[i].Registry, d.study.Registry)
			continue
		}
		study := ruledStudy(d)
		if j := slices.IndexFunc(drafted, func(s DraftStudy) bool { return s.Paper == d.paper.ID }); j >= 0 {
			g.fill(&study.Design, d.paper.ID, drafted[j].Design)
			g.fill(&study.Population, d.paper.ID, drafted[j].Population)
			g.fill(&study.Size, d.paper.ID, drafted[j].Size)
			g.fill(&study.Result, d.paper.ID, drafted[j].Result)
		}
		if cited := study.Result.Citations; len(cited) > 0 {
			study.Direction = cmp.Or(cited[0].Direction, string(appraise.Unclear))
		}
		studies = append(studies, study)
	}
	return studies
}

func ruledStudy(d described) Study {
	ruled := func(text string) Cell { return Cell{Text: text, Citations: []Citation{}} }
	study := Study{
		Papers: []string{d.paper.ID}, Registry: orEmpty(slices.Clone(d.study.Registry)), Kind: string(d.study.Kind),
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
		if p.Read != string(tools.FullText) {
			t.AbstractOnly++
		}
	}
	none, some := false, false
	for _, s := range studies {
		if s.Kind != string(appraise.Original) || s.Direction == "" {
			continue
		}
		t.Studies++
		none = none || s.Direction == string(appraise.NoDifference)
		some = some || s.Direction != string(appraise.NoDifference) && s.Direction != string(appraise.Unclear)
	}
	t.Disagree = none && some
	return t
}
