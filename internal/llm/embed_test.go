package llm_test

import (
	"fmt"
	"strings"
	"testing"

	"litreview/internal/llm"
	"litreview/internal/llm/llmtest"
)

func TestEmbedKeepsOrderOverBatches(t *testing.T) {
	server := llmtest.New(t, nil)
	server.Embeddings(func(text string) []float32 { return []float32{float32(len(text)), 1} })
	var texts []string
	var tokens int
	for i := range 200 {
		texts = append(texts, strings.Repeat("a\n", i+1))
		tokens += llm.EstimateTokens(texts[i])
	}
	vectors, usage, err := server.Client().Embed(t.Context(), "m", texts)
	if err != nil || len(vectors) != len(texts) || usage != (llm.Usage{Input: tokens}) {
		t.Fatalf("%d vectors, %+v, %v", len(vectors), usage, err)
	}
	for i, v := range vectors {
		if int(v[0]) != len(texts[i]) {
			t.Fatalf("vector %d is %v", i, v)
		}
	}
}

func TestEmbedReplies(t *testing.T) {
	for body, want := range map[string]string{
		`{"data":[{"index":1,"embedding":[2]},{"index":0,"embedding":[1]}]}`: "[[1] [2]] {2 0 0 true}",
		`{"data":[{"embedding":[1]},{"embedding":[2]}]}`:                     "[[1] [2]]",
		`{"data":[{"index":1,"embedding":[2]},{"index":1,"embedding":[1]}]}`: "misnumbered",
		`{"data":[{"embedding":[1]}]}`:                                       "1 vectors for 2 texts",
		`{"data":[{"embedding":[1]},{"embedding":[1,2]}]}`:                   "differ in length",
		`{"error":{"code":402}}`:                                             "quota",
		`<html>`:                                                             "not a list of vectors",
	} {
		s := serve(t, llm.Options{}, always(200, body))
		holds(t, fmt.Sprint(s.Embed(t.Context(), "m", []string{"a", "b"})), want)
		holds(t, fmt.Sprint(s.Embed(t.Context(), "m", []string{"a", " "})), "text 2")
	}
}

func TestEmbedBatchesAreBounded(t *testing.T) {
	for text, want := range map[string]int{"zz": 64, strings.Repeat("zz ", 3000): 2 * 3000} {
		s := serve(t, llm.Options{}, always(400, ""))
		_, _, _ = s.Embed(t.Context(), "m", strings.Split(strings.Repeat(text+"|", 99)+text, "|"))
		if got := strings.Count(s.last(), "zz"); got != want {
			t.Errorf("a batch held %d words, want %d", got, want)
		}
	}
}
