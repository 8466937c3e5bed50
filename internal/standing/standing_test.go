package standing

import (
	"testing"

	"litreview/sources"
)

func TestMark(t *testing.T) {
	type marks = sources.Standing
	for _, c := range []struct {
		title, label string
		want         marks
	}{
		{title: "RETRACTED: Tea and sleep", want: marks{Retracted: true}},
		{title: "RETRACTED ARTICLE : Tea and sleep", want: marks{Retracted: true}},
		{title: "[Retracted] Tea and sleep", want: marks{Retracted: true}},
		{title: "Tea and sleep (Retracted article. See vol. 3)", want: marks{Retracted: true}},
		{title: "WITHDRAWN: Tea and sleep", want: marks{Withdrawn: true}},
		{title: "Notice of Retraction: Tea and sleep", want: marks{Notice: true}},
		{title: "Retraction Note to: Tea and sleep", want: marks{Notice: true}},
		{title: "Erratum for: Tea and sleep", want: marks{Notice: true}},
		{title: "Tea and sleep (Retraction of vol 3, pg 1)", want: marks{Notice: true}},
		{title: "Correction of myopia: a trial"},
		{title: "Retraction of the eyelid"},
		{title: "Retracted papers in oncology: a survey"},
		{title: "Preprint: a word and its history"},
		{title: "Retraction"},
		{label: "Retracted Publication", want: marks{Retracted: true}},
		{label: "Retracted and republished in", want: marks{Retracted: true}},
		{label: "preprint-withdrawal", want: marks{Withdrawn: true}},
		{label: "Partial retraction in", want: marks{Concern: true}},
		{label: "Erratum in", want: marks{Corrected: true}},
		{label: "expression-of-concern", want: marks{Notice: true}},
		{label: "Comment in"},
	} {
		var got marks
		if Mark(&got, c.title, c.label); got != c.want {
			t.Errorf("%q, %q: got %+v, want %+v", c.title, c.label, got, c.want)
		}
	}
}
