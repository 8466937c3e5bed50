package benchview

import (
	"strings"
	"testing"

	"litreview/bench"
	"litreview/citations"
	"litreview/review"
)

func TestTextStaysText(t *testing.T) {
	const odd = "\"><script>\x1b[2J\t"
	sentence := review.Sentence{Text: odd, Citations: []review.Citation{{Passage: citations.Passage{Paper: odd, Section: odd, Quote: odd}, URL: "javascript:void(0)"}}}
	run := bench.Outcome{
		Case: odd, Mode: odd, Repeat: 1, Faults: []bench.Fault{{Sentence: 1, Detail: odd}},
		Figures: map[string]bench.Ratio{"support": {Sum: 1, Of: 2}, "input_tokens": {Sum: 900, Of: 1}, "draft_by_rules": {Sum: 1, Of: 1}},
		Usage:   review.Usage{Calls: []review.ModelCall{{Input: 900}}},
		Report: &review.Report{
			Language: odd, Sections: []review.Section{{Heading: odd, Sentences: []review.Sentence{sentence}}},
			Gaps: []review.Gap{{Topic: odd}}, Warnings: []review.Warning{{Text: odd}},
		},
	}
	runs := []bench.Outcome{run, {Case: odd, Mode: "other", Repeat: 1, Error: odd}}
	r := &bench.Results{
		Cases: []bench.Case{{ID: odd, Question: odd}}, Runs: runs, Repeat: 1, Settings: bench.Settings{Judge: odd},
		Modes: []bench.Summary{bench.Summarize(odd, runs), bench.Summarize("other", runs)},
	}
	var page, text strings.Builder
	if err := HTML(&page, r); err != nil {
		t.Fatal(err)
	}
	for _, unwanted := range []string{"<script", "javascript:", "NaN", "ZgotmplZ"} {
		if strings.Contains(page.String(), unwanted) {
			t.Errorf("the page holds %q", unwanted)
		}
	}
	for _, wanted := range []string{"&lt;script", "<polyline", "<circle", "50.0% at 900 tokens a run", "failed", "rules drafted 100% of the runs"} {
		if !strings.Contains(page.String(), wanted) {
			t.Errorf("the page lacks %q", wanted)
		}
	}
	if err := Text(&text, r); err != nil || strings.ContainsAny(text.String(), "\x1b\t") || !strings.Contains(text.String(), "other: failed") {
		t.Errorf("the text is %q, with the error %v", &text, err)
	}
}

func TestValues(t *testing.T) {
	share, mean := bench.Figure{Share: true}, bench.Figure{}
	for want, got := range map[string]string{
		"100%": value(share, 1), "99.9%": value(share, 0.99999), "0.1%": value(share, 0.00001), "0%": value(share, 0),
		"12,346": value(mean, 12345.6), "20": value(mean, 20), "0.00123": value(mean, 0.001234), "0": value(mean, 0), "100": value(mean, 99.99),
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
