package builtin_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"litreview/internal/builtin"
	"litreview/modes/workflow"
	"litreview/review"
	"litreview/sources"
)

func TestPlanGoesFromStrictToLoose(t *testing.T) {
	var got []string
	for _, q := range builtin.Plan("Does glimmerroot shorten lantern fever?").Queries {
		got = append(got, q.String())
	}
	want := []string{
		"glimmerroot* AND lantern* AND fever*",
		"glimmerroot* AND (lantern* OR fever*) AND (random* OR trial)",
		"glimmerroot* AND (lantern* OR fever*)",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestLaterRoundsAreFewAndNeverOneConcept(t *testing.T) {
	for _, question := range []string{
		"Do probiotics prevent or shorten diarrhoea?", "Do statins reduce mortality?", "sparse expert routing",
		"How are batch effects corrected in single-cell RNA-seq?",
	} {
		for round := 2; round <= 4; round++ {
			queries := builtin.Untried(builtin.Widen(question, round, builtin.Shortlist{}, nil).Queries, nil)
			for _, q := range queries {
				if len(q.Concepts) < 2 || len(queries) > 3 {
					t.Errorf("%s, round %d: %s, one of %d", question, round, q, len(queries))
				}
			}
		}
	}
}

func TestAQuestionThatRulesCannotSearchNamesTheWayOut(t *testing.T) {
	if err := builtin.CanPlan(review.Request{Question: "锌能缩短感冒吗？"}); !errors.Is(err, review.ErrInvalid) || !strings.Contains(err.Error(), "--query") {
		t.Errorf("got %v", err)
	}
}

func TestAnyQuestionWithASubjectGetsAQuery(t *testing.T) {
	words := strings.Fields("does zinc prevent or shorten cough compared with IL-6 on effect of in children vs : ( ) how are safe after")
	rapid.Check(t, func(t *rapid.T) {
		question := "glimmerroot " + strings.Join(rapid.SliceOfN(rapid.SampledFrom(words), 0, 25).Draw(t, "words"), " ")
		if n := len(builtin.Plan(question).Queries); n == 0 || n > 6 {
			t.Fatalf("%q gets %d queries", question, n)
		}
	})
}

func FuzzAsk(f *testing.F) {
	f.Add("Does kelp milk shorten cough in toddlers?", "We randomised 60 toddlers with cough to kelp milk. Cough was shorter (p=0.01).")
	f.Fuzz(func(t *testing.T, question, abstract string) {
		config := review.Config{Mode: workflow.Mode{}, Sources: []sources.Source{shelf{paper("p", question, abstract)}}}
		r, err := review.Ask(t.Context(), config, review.Request{Question: question})
		if errors.Is(err, review.ErrInvalid) {
			return
		}
		if err != nil {
			t.Fatal(err)
		}
		if len(findings(r)) == 0 && len(r.Gaps) == 0 {
			t.Error("the question is neither answered nor listed as a gap")
		}
	})
}
