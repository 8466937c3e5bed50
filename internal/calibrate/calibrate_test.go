package calibrate

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"litreview/internal/llm"
	"litreview/internal/llm/llmtest"
	"litreview/internal/modeltest"
)

func TestScore(t *testing.T) {
	var verdicts []Verdict
	for pair, n := range map[[2]string]int{
		{Supported, Supported}: 4, {Supported, Unsupported}: 1, {Supported, NoVerdict}: 1,
		{Contradicted, Contradicted}: 1, {Contradicted, Unsupported}: 1, {Unsupported, Unsupported}: 1, {Unsupported, Supported}: 1,
	} {
		verdicts = append(verdicts, slices.Repeat([]Verdict{{Label: pair[0], Judged: pair[1]}}, n)...)
	}
	// F1 is 8/11, 2/3 and 2/5. Chance agrees on (6×5 + 2×1 + 2×3)/100.
	s := Score(verdicts)
	if got := fmt.Sprintf("%.3f %.3f %s", s.Judge, s.Majority, s.MajorityLabel); got != "{0.600 0.598 0.355} {0.600 0.250 0.000} supported" {
		t.Errorf("three labels give %s", got)
	}
	if got := fmt.Sprintf("%.3f", ScoreSupport(verdicts).Judge); got != "{0.700 0.739 0.444}" {
		t.Errorf("two labels give %s", got)
	}
}

func TestJudgeMapsVerdictsAndKeepsFailures(t *testing.T) {
	var lines strings.Builder
	for _, word := range strings.Fields("supported flipped swapped significance overreach consensus unsupported garbled") {
		fmt.Fprintf(&lines, `{"id": "giveaway", "claim": "%s [<|cit|>]", "passage": "It fell.", "label": "supported"}`+"\n", word)
	}
	claims, err := Read(strings.NewReader(lines.String()))
	if err != nil {
		t.Fatal(err)
	}
	server := llmtest.New(t, modeltest.Verdicts(func(sentence string) string { return strings.Fields(sentence)[0] }))
	client := server.Client()
	verdicts, err := Judge(t.Context(), func(ctx context.Context, r llm.Request) (llm.Reply, error) {
		r.Model = "scripted"
		return client.Chat(ctx, r)
	}, claims, Options{Batch: 7, Room: 8000, Progress: func(int) {}})
	var got []string
	for _, v := range verdicts {
		got = append(got, v.Judged)
	}
	if want := []string{Supported, Contradicted, Contradicted, Contradicted, Unsupported, Unsupported, Unsupported, NoVerdict}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q and %v, want %q", got, err, want)
	}
	if prompt := server.Requests()[0].Text(); strings.Contains(prompt, "giveaway") || strings.Contains(prompt, "<|") {
		t.Errorf("the prompt holds an id or a placeholder:\n%s", prompt)
	}
}

func TestSampleIsSeeded(t *testing.T) {
	claims := make([]Claim, 100)
	for i := range claims {
		claims[i].ID = fmt.Sprint(i)
	}
	ten := Sample(claims, 10, 1)
	if !slices.Equal(ten, Sample(claims, 0, 1)[:10]) || slices.Equal(ten, Sample(claims, 10, 2)) || slices.Equal(ten, claims[:10]) {
		t.Errorf("the sample is %v", ten)
	}
}
