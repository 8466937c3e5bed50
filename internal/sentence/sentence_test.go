package sentence_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"litreview/internal/sentence"
)

// In each case, "|" stands at the end of a sentence.
var cases = []string{
	"Fever fell.| Pain did not!| Why?| Nobody knows",
	"It was 4.1 vs. 5.6 days, p=0.03.| The rest was equal.",
	"Root vs. Placebo gave no difference, e.g. Table 2, i.e. None.",
	"Group et al. (2019) agree, as in Fig. 2 and Fig. S3.| So do Group et al.| We do not.",
	"Group et al. [4] found none.",
	"E. coli grew, as did Candida spp. in two cultures.| Both cleared.",
	"Dr. A. B. Example of the U.S. Navy led it.",
	"All took vitamin D.| Levels rose in group B.| Nobody left.",
	"It was kept at 37 °C.| Cells grew.",
	"It was given b.i.d. for a week, then q.d.| The dose then fell.",
	"We used a kit (Example Inc. Port Ansel; cat. 4. Lot B) twice.| It failed.",
	"It is common.[1,2]| It is rare. [3–5]| It is mild [6].| It passes.",
	"It is common.[1]|Others disagree.",
	"It is known.| [3] proved it.",
	"It rose.ᵃ| It fell.",
	"Most came.| 12 did not.| p53 rose.| mRNA fell.| β-blockers helped.",
	`She said "it works."| He did not.`,
	"It fell. (Table 2).| It rose.",
	"It fell.| (The rest is shown below.)| It rose.",
	"1. Adults were eligible.",
	"The answer was no.| Patient no. 7 left.",
	"A bracket (is left open.| The next sentence stands alone.",
	"发热缩短了。|疼痛没有！|他说「好。」|完",
}

func TestSplit(t *testing.T) {
	for _, c := range cases {
		want := strings.Split(strings.ReplaceAll(c, "| ", "|"), "|")
		if got := sentence.Split(strings.ReplaceAll(c, "|", "")); !slices.Equal(got, want) {
			t.Errorf("got  %q\nwant %q", got, want)
		}
	}
	if got := sentence.Split(" \n"); got != nil {
		t.Errorf("blank text gave %q", got)
	}
}

func checkLosesNothing(t rapid.TB, text string) {
	rest := text
	for _, s := range sentence.Split(text) {
		skipped, after, found := strings.Cut(rest, s)
		if !found || s == "" || s != strings.TrimSpace(s) || strings.TrimSpace(skipped) != "" {
			t.Fatalf("%q is not what comes next in %q", s, rest)
		}
		rest = after
	}
	if strings.TrimSpace(rest) != "" {
		t.Fatalf("lost %q", rest)
	}
}

func TestSplitLosesNothing(t *testing.T) {
	piece := rapid.SampledFrom([]string{".", " ", "(", ")", "[1]", "[", "]", "The", "vs", "et al", "A", "3", "?", "。", "”", "\u00a0", "\n", "é"})
	rapid.Check(t, func(t *rapid.T) {
		checkLosesNothing(t, strings.Join(rapid.SliceOf(piece).Draw(t, "pieces"), ""))
	})
}

func FuzzSplit(f *testing.F) {
	for _, c := range cases {
		f.Add(c)
	}
	f.Fuzz(func(t *testing.T, text string) { checkLosesNothing(t, text) })
}

func BenchmarkSplit(b *testing.B) {
	text := strings.ReplaceAll(strings.Join(cases, " "), "|", "")
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		sentence.Split(text)
	}
}
