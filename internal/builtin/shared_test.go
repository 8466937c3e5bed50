package builtin_test

import (
	"bytes"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"litreview/citations"
	"litreview/internal/jats"
	"litreview/internal/latexml"
	"litreview/internal/testenv"
	"litreview/review"
	"litreview/sources"
)

func parsed(t *testing.T, path, id string, parse func(io.Reader) (sources.Paper, error)) sources.Paper {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	p, err := parse(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	p.ID, p.Source = id, "shelf"
	return p
}

func realPapers(t *testing.T, ids ...string) (papers shelf) {
	t.Helper()
	for _, id := range ids {
		papers = append(papers, parsed(t, filepath.Join(testenv.Corpus(t), strings.ReplaceAll(id, ":", "")+".nxml"), id, jats.Parse))
	}
	return papers
}

func TestRealProbioticTrials(t *testing.T) {
	papers := realPapers(t, "PMC2921405", "PMC4501118", "PMC5264483", "PMC3502183", "PMC3840393", "PMC1198254")
	r := ask(t, papers, "Do probiotics prevent or shorten diarrhoea?")
	found := findings(r)
	if len(r.Papers) != 2 || r.Evidence.Disagree || len(r.Gaps) != 1 || !strings.Contains(r.Gaps[0].Topic, "shorten") {
		t.Errorf("%+v, gaps %v, quotes %s", r.Evidence, r.Gaps, texts(quotes(r)))
	}
	if holding(found, "increasing evidence") >= 0 || holding(found, "p = 0.08") != 0 || len(found[0].Glossary) == 0 {
		t.Errorf("findings: %s", texts(found))
	}
	first := slices.IndexFunc(found, func(p citations.Passage) bool { return p.Paper == "PMC4501118" })
	if first < 0 || first != holding(found, "0.159") || !found[first].Primary {
		t.Errorf("the failed primary result does not lead: %s", texts(found))
	}
	passages := citations.Cut(papers[0]).Passages()
	mustHold(t, passages, "10⁷")
	if row := mustHold(t, passages, "1641ᵃ").Row; row.Parent == "" || row.Caption == "" || len(row.Notes) == 0 || row.Headers[1] == "" {
		t.Errorf("row: %+v", row)
	}
}

func TestRealTranexamicAcidTrials(t *testing.T) {
	papers := realPapers(t, "PMC5976950", "PMC4221638", "PMC4857422")
	r := ask(t, papers, "Does tranexamic acid reduce death?")
	if found := findings(r); holding(found, "can prevent death") >= 0 || r.Evidence.Studies != 2 || cites(quotes(r), "PMC4857422") {
		t.Errorf("quotes: %s", texts(quotes(r)))
	}
	if s := studyOf(t, r, "PMC4221638"); s.Design.Text == "" || s.Population.Text == "" || s.Size.Text == "" {
		t.Errorf("study: %+v", s)
	}
	if p := mustHold(t, citations.Cut(papers[1]).Passages(), "The difference was not statistically"); strings.HasPrefix(p.Quote, "The difference") && p.Before == "" {
		t.Errorf("stands alone: %+v", p)
	}
	if r := ask(t, papers, "Does tranexamic acid resolve chronic subdural hematomas?"); len(r.Planned) != 1 || cites(quotes(r), "PMC4857422") {
		t.Errorf("planned %d, quotes %s", len(r.Planned), texts(quotes(r)))
	}
}

func TestRealPapersOnOneTrial(t *testing.T) {
	r := ask(t, realPapers(t, "PMC5021260", "PMID:19819004", "PMID:29463233"), "Do oral cholera vaccines prevent cholera?")
	if len(r.Papers) != 3 || r.Evidence.Studies != 1 || !slices.Contains(r.Studies[0].Registry, "NCT00289224") {
		t.Errorf("studies: %+v", r.Studies)
	}
}

func arxivPages(t *testing.T) (papers shelf) {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(testenv.Shared(t, "data", "samples", "arxiv-html"), "*.html"))
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range paths {
		name := filepath.Base(path)
		papers = append(papers, parsed(t, path, "arXiv:"+name[:strings.IndexAny(name, "v-")], latexml.Parse))
	}
	return papers
}

func TestRealPaperWithNoResultsHeading(t *testing.T) {
	r := ask(t, arxivPages(t), "Does UniPool lower validation loss?")
	if s := studyOf(t, r, "2605.06665"); s.Population.Text == "" || len(s.Metrics) == 0 || len(s.Baselines) == 0 {
		t.Errorf("study: %+v", s)
	}
	if !cites(findings(r), "2605.06665") || !cites(quotes(r, review.Limitations), "2605.06665") {
		t.Errorf("quotes: %s", texts(quotes(r)))
	}
}

// A label names the paper that answers a question. A quote from it is evidence
// if it holds all the key words of any one list. The labels are a model's.
type label struct {
	Question string     `json:"question"`
	Paper    string     `json:"paper"`
	Any      [][]string `json:"any"`
}

func (l label) accepts(p citations.Passage) bool {
	lacks := func(words string) bool { return !strings.Contains(strings.ToLower(p.Quote), strings.ToLower(words)) }
	return p.Paper == l.Paper && slices.ContainsFunc(l.Any, func(all []string) bool { return !slices.ContainsFunc(all, lacks) })
}

func TestEvidenceOnArxivPages(t *testing.T) {
	papers := arxivPages(t)
	data, err := os.ReadFile(filepath.Join("testdata", "arxiv.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	found, asked := 0, 0
	for line := range bytes.Lines(data) {
		var l label
		if err := json.Unmarshal(line, &l); err != nil {
			t.Fatal(err)
		}
		asked++
		first := quotes(ask(t, papers, l.Question))
		if first = first[:min(5, len(first))]; slices.ContainsFunc(first, l.accepts) {
			found++
		} else {
			t.Logf("missed: %s", l.Question)
		}
	}
	t.Logf("evidence@5: %d of %d", found, asked)
	if asked != 20 || 4*found < 3*asked {
		t.Error("evidence@5 is below 0.75")
	}
}
