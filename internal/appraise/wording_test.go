package appraise_test

import (
	"testing"

	"litreview/internal/appraise"
	"litreview/sources"
)

func TestVerbsOfChangeHaveADirection(t *testing.T) {
	for text, want := range map[string]appraise.Direction{
		"The extract did not shorten the fever.":         appraise.NoDifference,
		"The extract shortened the fever by two days.":   appraise.Lower,
		"The extract was taken to shorten the long wait": appraise.Unclear,
	} {
		if got := appraise.DirectionOf(text); got != want {
			t.Errorf("%s: %s, want %s", text, got, want)
		}
	}
}

func TestAStudyLineStopsAtWhatTheStudyWas(t *testing.T) {
	for abstract, want := range map[string]appraise.Study{
		"We randomised 228 children aged 2 to 12 years with cough to syrup or rest.": {
			Design: "randomised trial", Population: "children aged 2 to 12 years with cough", Size: 228,
		},
		"This uncontrolled study enrolled 20 women with cough. Cough fell (p=0.01). This justifies a randomised placebo-controlled trial.": {
			Design: "single-arm study", Population: "women with cough", Size: 20,
		},
		"In a retrospective cohort of 900 adults with cough, we compared admissions.": {
			Design: "retrospective cohort study", Population: "adults with cough", Size: 900,
		},
	} {
		got := appraise.Describe(sources.Paper{Title: "Syrup", Abstract: []sources.Section{{Blocks: []sources.Block{{Text: abstract}}}}})
		if got.Design != want.Design || got.Population != want.Population || got.Size != want.Size {
			t.Errorf("%s: %+v", abstract, got)
		}
	}
}
