package main

import (
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"litreview/internal/llm/llmtest"
	"litreview/internal/modeltest"
	"litreview/internal/sourcetest"
	"litreview/review"
)

// newEmbeddingUser returns a user whose server embeds a text as its counts of letters, and counts the texts.
func newEmbeddingUser(t *testing.T) (user, *atomic.Int64) {
	u, _ := newUserOf(t, sourcetest.Options{})
	model, texts := llmtest.New(t, modeltest.AnyMode), new(atomic.Int64)
	model.Embeddings(func(text string) []float32 {
		texts.Add(1)
		vector := make([]float32, 26)
		for _, r := range text {
			vector[r%26]++
		}
		return vector
	})
	u.env = append(u.env, "OPENAI_BASE_URL="+model.URL, "LITREVIEW_EMBEDDING_MODEL=letters")
	return u, texts
}

func TestEmbeddingsAreCountedCachedAndReplayed(t *testing.T) {
	t.Parallel()
	for _, mode := range modeNames {
		t.Run(mode, func(t *testing.T) {
			t.Parallel()
			u, texts := newEmbeddingUser(t)
			first := u.report(exitOK, "ask", "--mode", mode, "--price", "letters=1,0", sourcetest.Question)
			usage := first.Usage
			if texts.Swap(0) == 0 || len(usage.Roles) != 1 || usage.Roles[0].Role != "embed" || usage.InputTokens == 0 || usage.Cost == nil || *usage.Cost == 0 || len(first.Notices) > 0 {
				t.Fatalf("usage %+v, notices %q", usage, first.Notices)
			}
			sameReport(t, u.report(exitOK, "replay", "last"), first)
			again := u.report(exitOK, "ask", "--mode", mode, sourcetest.Question)
			if texts.Load() > 0 || again.Usage.InputTokens > 0 {
				t.Errorf("%d texts were embedded again", texts.Load())
			}
			again.Usage = first.Usage
			sameReport(t, again, first)
			u.run(exitNothing, "ask", "--mode", mode, "Does zorblaxine shorten lantern fever?")
		})
	}
}

func TestWordsCarryOnWithoutEmbeddings(t *testing.T) {
	t.Parallel()
	broken, _ := newUserOf(t, sourcetest.Options{})
	broken.env = append(broken.env, "OPENAI_BASE_URL="+llmtest.New(t, modeltest.AnyMode).URL)
	poor, texts := newEmbeddingUser(t)
	want := poor.report(exitOK, "ask", "--embedding-model", "none", sourcetest.Question)
	for notice, p := range map[string]*process{
		"absent failed": broken.command("ask", "--format", "json", "--embedding-model", "absent", sourcetest.Question),
		"budget":        poor.command("ask", "--format", "json", "--max-tokens", "10", sourcetest.Question),
	} {
		got := decoded[*review.Report](t, p.start().expect(exitOK))
		if !slices.ContainsFunc(got.Notices, func(n string) bool { return strings.Contains(n, notice) }) || got.Usage.ModelCalls > 1 {
			t.Errorf("after %d calls, want a notice with %q: %q", got.Usage.ModelCalls, notice, got.Notices)
		}
		got.Notices, got.Usage = want.Notices, want.Usage
		sameReport(t, got, want)
	}
	if texts.Load() > 0 {
		t.Errorf("%d texts were embedded past the budget, or with no model", texts.Load())
	}
}
