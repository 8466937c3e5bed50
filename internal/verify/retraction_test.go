package verify

import (
	"testing"

	"litreview/internal/verify/draft"
)

func TestSpeaksOfRetraction(t *testing.T) {
	for prose, want := range map[string]bool{
		"The trial was later retracted.":                               true,
		"A trial that claimed a cure was retracted.":                   true,
		"One study of tea has since been retracted.":                   true,
		"A now-retracted report claimed a cure.":                       true,
		"The retracted 2016 trial claimed a cure.":                     true,
		"Alder et al. (retracted) claimed a cure.":                     true,
		"Tea seemed to cure it, but the paper was withdrawn.":          true,
		"Alder claimed a cure, but it was later retracted.":            true,
		"The authors retracted their paper.":                           true,
		"该研究已撤稿。":                                                      true,
		"The chest wall was retracted.":                                false,
		"In this trial, the chest wall was retracted.":                 false,
		"The trial found that the chest wall was retracted.":           false,
		"A study of lambs in which the ribs were retracted agrees.":    false,
		"The study drug was withdrawn.":                                false,
		"Lambs had retracted chest walls.":                             false,
		"This non-retracted study agrees.":                             false,
		"The paper has not been retracted.":                            false,
		"No trial was retracted.":                                      false,
		"Patients withdrawn from the trial had worse clot retraction.": false,
		"该研究未被撤稿。":                                                     false,
	} {
		if got := speaksOfRetraction(draft.Sentence{Prose: prose}); got != want {
			t.Errorf("%q: got %v", prose, got)
		}
	}
}
