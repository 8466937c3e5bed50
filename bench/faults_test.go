package bench

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"litreview/bench/internal/audit"
	"litreview/citations"
	"litreview/internal/llm/llmtest"
	"litreview/internal/modeltest"
	"litreview/internal/sourcetest"
	"litreview/review"
	"litreview/sources"
)

// rescored scores a copy of a report, after a change that the gate would never let through.
func rescored(t *testing.T, from []sources.Source, report *review.Report, change func(*review.Report)) *Results {
	o := Outcome{Mode: "workflow", Repeat: 1}
	if err := json.Unmarshal(must(json.Marshal(report))(t), &o.Report); err != nil {
		t.Fatal(err)
	}
	change(o.Report)
	if err := o.score(t.Context(), asking("q")[0], audit.New(from), nil); err != nil {
		t.Fatal(err)
	}
	return &Results{Runs: []Outcome{o}, Modes: []Summary{Summarize(o.Mode, []Outcome{o})}}
}

// numbered returns a report's first sentence that gives a p value.
func numbered(r *review.Report) *review.Sentence {
	for _, section := range r.Sections {
		if i := slices.IndexFunc(section.Sentences, func(s review.Sentence) bool { return strings.Contains(s.Text, "p=0.") }); i >= 0 {
			return &section.Sentences[i]
		}
	}
	return nil
}

func TestEachPlantedFaultMovesItsOwnFigure(t *testing.T) {
	t.Parallel()
	config, server := newConfig(t)
	results := must(Run(t.Context(), config, asking("q")))(t)
	wantFigures(t, results.Modes[0], map[string]float64{paperExists: 1, citable: 1, verbatim: 1, inSection: 1, numbersAgree: 1, cited: 1, wrongRefusals: 0})
	report := results.Runs[0].Report
	clean := rescored(t, config.Sources, report, func(*review.Report) {})
	inDraft := func(fault citations.Fault) func(*review.Report) {
		return func(r *review.Report) { r.Gate.Drafts[0].Stopped, r.Gate.Drafts[0].Faults[fault] = 1, 1 }
	}
	for name, planted := range map[string]struct {
		change func(*review.Report)
		moves  []string
	}{
		"nothing": {func(*review.Report) {}, nil},
		"invented paper": {func(r *review.Report) {
			numbered(r).Citations[0].Paper = "PMC999"
			r.Papers = append(r.Papers, review.Paper{Paper: sources.Paper{ID: "PMC999", Title: "Invented", Source: "europepmc"}})
		}, []string{paperExists, verbatim}},
		"another paper's quote": {func(r *review.Report) { numbered(r).Citations[0].Paper = server.ID("lantern-festival") }, []string{verbatim}},
		"retracted paper": {func(r *review.Report) {
			passage := citations.Passage{Paper: server.ID("retracted-trial"), Section: "Results", Quote: "Every treated patient had recovered by the second day."}
			*numbered(r) = review.Sentence{Text: passage.Quote, Citations: []review.Citation{{Passage: passage}}}
		}, []string{citable}},
		"wrong section": {func(r *review.Report) { numbered(r).Citations[0].Section = "Methods" }, []string{inSection}},
		"altered quote": {func(r *review.Report) {
			c := &numbered(r).Citations[0]
			c.Quote = strings.Replace(c.Quote, "p=", "p<", 1)
			c.Paragraph = c.Quote
		}, []string{verbatim}},
		"altered number": {func(r *review.Report) {
			s := numbered(r)
			s.Text = strings.Replace(s.Text, "p=0.", "p=0.00", 1)
			s.Citations[0].Before = s.Text // the report's word for it counts for nothing
		}, []string{numbersAgree}},
		"uncited sentence":            {func(r *review.Report) { numbered(r).Citations = nil }, []string{cited}},
		"empty report":                {func(r *review.Report) { r.Sections = nil }, []string{wrongRefusals}},
		"invalid handle in a draft":   {inDraft(citations.UnknownHandle), []string{draftSound, draftHandles}},
		"uncited sentence in a draft": {inDraft(citations.Uncited), []string{draftSound, draftUncited}},
		"wrong number in a draft":     {inDraft(citations.WrongNumber), []string{draftSound, draftNumbers}},
	} {
		var moved []string
		for _, change := range must(Compare(clean, rescored(t, config.Sources, report, planted.change), 0))(t).Regressions {
			moved = append(moved, change.Figure)
		}
		if !slices.Equal(moved, planted.moves) {
			t.Errorf("%s: the regressions are %q, want %q", name, moved, planted.moves)
		}
	}

	blind := rescored(t, []sources.Source{down{config.Sources[0]}}, report, func(*review.Report) {}).Modes[0]
	wantFigures(t, blind, map[string]float64{unchecked: 1})
	if _, ok := blind.Figures[paperExists]; ok {
		t.Error("a source that is down was taken to say whether a paper exists")
	}
}

func TestASourceThatOnlySearchesIsRecheckedByTitle(t *testing.T) {
	t.Parallel()
	config, _ := newConfig(t)
	config.Sources[0] = struct{ sources.Source }{config.Sources[0]}
	wantFigures(t, must(Run(t.Context(), config, asking("q")))(t).Modes[0], map[string]float64{paperExists: 1, verbatim: 1, inSection: 1})
}

func TestJudgeMeasuresSupportAndIsCountedApart(t *testing.T) {
	t.Parallel()
	config, _ := newConfig(t)
	config.Judge = "referee"
	model := withModel(t, &config, func(r llmtest.Request) llmtest.Reply {
		if r.Model != config.Judge {
			return modeltest.Honest(r)
		}
		return modeltest.Verdicts(func(sentence string) string {
			if sentence == modeltest.Judged(r)[0] {
				return "overreach"
			}
			return "supported"
		})(r)
	})
	results := must(Run(t.Context(), config, []Case{{ID: "q", Question: sourcetest.Question}}))(t)
	own := slices.DeleteFunc(model.Requests(), func(r llmtest.Request) bool { return r.Model == config.Judge })
	got := results.Modes[0].Figures
	if s := got[support]; s.Value <= 0 || s.Value >= 1 || got[judgeTokens].Value == 0 {
		t.Errorf("support is %+v, for %v tokens", s, got[judgeTokens].Value)
	}
	wantFigures(t, results.Modes[0], map[string]float64{modelCalls: float64(len(own)), unjudged: 0, numbersAgree: 1, draftByRules: 0, draftSound: 1})
	if faults := results.Runs[0].Faults; len(faults) == 0 || faults[0].Figure != support {
		t.Errorf("the faults are %+v", faults)
	}
}

func TestSayingLittleCannotWin(t *testing.T) {
	c := Case{Expect: Disagree, Paper: "A", Evidence: []string{"it fell"}, Relevant: []string{"A"}, Avoid: []string{"B"}, Parts: [][]string{{"fell"}}}
	f := ratios{}
	f.scoreGold(c, nil)
	f.scoreAnswer(c, &review.Report{Status: review.NoEvidence})
	f.scoreAnswer(Case{Expect: Decline}, &review.Report{Status: review.Partial})
	for _, name := range []string{paperAt3, evidenceAt5, recallAt10, precision, partsAnswered, trapsAvoided, disagreement, rightRefusals} {
		if f[name] != (Ratio{0, 1}) {
			t.Errorf("an empty report has %s %v", name, f[name])
		}
	}
}

func TestADraftByRulesEarnsTheModelNothing(t *testing.T) {
	t.Parallel()
	config, _ := newConfig(t)
	withModel(t, &config, modeltest.Except(map[modeltest.Task]llmtest.Script{modeltest.Write: llmtest.Sequence(llmtest.Text("I would rather not."))}))
	got := must(Run(t.Context(), config, asking("q")))(t).Modes[0]
	wantFigures(t, got, map[string]float64{draftByRules: 1, quoted: 1, partial: 1})
	if e, ok := got.Figures[draftSound]; ok {
		t.Errorf("the model's first draft scored %+v", e)
	}
}
