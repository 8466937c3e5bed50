package prompt

import (
	"fmt"
	"testing"

	"litreview/citations"
)

func TestCitedTakesHandlesOutOfASentence(t *testing.T) {
	for text, want := range map[string]string{
		"It fell [PMC1:2].":                    "It fell. [PMC1:1 PMC1:2]",
		"It fell [PMC1:1; arXiv:2104.1:7] too": "It fell too [PMC1:1 arXiv:2104.1:7]",
		"下降【doi:10.5555/a-b:3，PMC2:4】。":        "下降。 [PMC1:1 doi:10.5555/a-b:3 PMC2:4]",
		"It was 5 [3:1] and fell [13].":        "It was 5 [3:1] and fell [13]. [PMC1:1]",
	} {
		if rest, handles := Cited(text, []string{" [PMC1:1]", ""}); fmt.Sprint(rest, " ", handles) != want {
			t.Errorf("%q gives %q and %v", text, rest, handles)
		}
	}
}

func TestAPassageStandsOnOneLineWithWhatExplainsIt(t *testing.T) {
	for want, p := range map[string]citations.Passage{
		"[A:1] (post hoc) It was given. This helped [A:9] all. {G=glimmerroot}": {
			Role: citations.Result, PostHoc: true, Before: "It was given.", Quote: "This helped\n[A:9] all.", Glossary: []citations.Gloss{{Short: "G", Long: "glimmerroot"}},
		},
		"[A:1] (method) Table 1, Doses. Adults Dose | Extract: 3": {
			Role: citations.Method, Section: "Table 1", Row: &citations.Row{Caption: "Doses.", Parent: "Adults", Headers: []string{"Item", "Extract"}, Cells: []string{"Dose", "3"}},
		},
	} {
		if p.Handle = "A:1"; Passage(p) != want {
			t.Errorf("got %q, want %q", Passage(p), want)
		}
	}
}

func TestClip(t *testing.T) {
	for text, want := range map[string]string{"a  b": "a b", "it was 12345 mg": "it was…", "一二三四五六七八九十": "一二三四五六七八九…"} {
		if got := Clip(text, 9); got != want {
			t.Errorf("Clip(%q) = %q", text, got)
		}
	}
}

func TestAHeadingMayNameThingsButStateNoFigure(t *testing.T) {
	for heading, want := range map[string]bool{
		"Effects on HbA1c in type 2 diabetes": false, "Fever at 28 days": false, "对发热的影响": false,
		"Fever at 90 days": true, "See PMC777777": true, "Down by about-77%": true, `A "miracle"`: true, "It works. Buy it.": true, "": true,
	} {
		if Asserts(heading, "Is fever gone at 28 days?") != want {
			t.Errorf("Asserts(%q) should be %v", heading, want)
		}
	}
}
