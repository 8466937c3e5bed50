package workflow

import (
	"strings"
	"testing"

	"litreview/internal/llm/llmtest"
	"litreview/internal/modeltest"
	"litreview/internal/sourcetest"
	"litreview/review"
)

func TestSubQuestionsThatAddNothingAreDropped(t *testing.T) {
	for name, parts := range map[string][]string{
		"by kind of paper": {
			"What do randomised trials say about whether glimmerroot shortens lantern fever?",
			"Have any systematic reviews examined whether glimmerroot shortens lantern fever?",
		},
		"a definition": {"What is glimmerroot?", "Does glimmerroot shorten the duration of fever?"},
	} {
		r := newRig(t, modeltest.Except(scripts{modeltest.Plan: modeltest.Planned(sourcetest.Question, english(parts...)...)}))
		r.ask()
		if screened := r.asked(modeltest.Screen)[0].Text(); strings.Contains(screened, parts[0]) || !strings.Contains(screened, sourcetest.Question) {
			t.Errorf("%s: papers were screened with\n%s", name, screened)
		}
	}
}

func TestAQueryOfGeneralWordsIsNotSent(t *testing.T) {
	report := newRig(t, modeltest.Except(scripts{modeltest.Plan: llmtest.Sequence(llmtest.Text(`{"english": "", "sub_questions": [],
		"queries": [{"concepts": [["efficacy", "effect"], ["reduction in risk"]]}, {"concepts": [["glimmerroot"], ["pyrexia"]]}]}`))})).ask()
	var sent string
	for _, search := range report.Search.Queries {
		sent += search.Query + "\n"
	}
	if strings.Contains(sent, "efficac") || !strings.Contains(sent, "pyrexia") {
		t.Errorf("sent:\n%s", sent)
	}
}

func TestAScreeningOfPapersThatWereNotShownFallsToRules(t *testing.T) {
	for _, decision := range []string{`"paper": 0, "questions": [1]`, `"paper": 99, "questions": [1]`, `"paper": 1, "questions": [2]`} {
		reply := llmtest.Text(`{"papers": [{"reason": "fits", ` + decision + `}]}`)
		if report := newRig(t, modeltest.Except(scripts{modeltest.Screen: llmtest.Sequence(reply)})).ask(); !warns(report, review.ModelFailed, "screened papers") {
			t.Errorf("%s: the warnings are %v", decision, report.Warnings)
		}
	}
}
