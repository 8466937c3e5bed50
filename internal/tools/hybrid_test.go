package tools

import (
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"litreview/internal/journal"
	"litreview/internal/llm/llmtest"
	"litreview/internal/store"
	"litreview/sources"
)

func TestFuse(t *testing.T) {
	for _, c := range []struct{ closeness, want []int }{
		{[]int{9, 8, 7}, []int{0, 1, 2}},
		{[]int{5, 5, 5}, []int{0, 1, 2}},
		{[]int{1, 2}, []int{0, 1}},       // a tie goes to words
		{[]int{1, 9, 5}, []int{1, 0, 2}}, // second and first beats first and third
	} {
		if got := fuse(c.closeness); !slices.Equal(got, c.want) {
			t.Errorf("fuse(%v) = %v, want %v", c.closeness, got, c.want)
		}
	}
}

// An embedder is a model to which only the question and texts on hotness are alike.
type embedder struct {
	*llmtest.Server
	texts, padding atomic.Int64
}

const question = "Does thistledown shorten fever?"

func newEmbedder(t *testing.T) *embedder {
	e := &embedder{Server: llmtest.New(t, llmtest.Sequence(llmtest.Text("")))}
	e.Embeddings(func(text string) []float32 {
		e.texts.Add(1)
		vector := make([]float32, 2+e.padding.Load())
		switch vector[1] = 1; {
		case text == question, strings.Contains(text, "hotness"):
			vector[0] = 9
		case !strings.Contains(text, "shorten"):
			vector[0] = 1
		}
		return vector
	})
	return e
}

func (e *embedder) kit(cache *store.Store, model string, tokens int) *Kit {
	return New(Options{Cache: cache, Embedding: Embedding{Client: e.Client(), Model: model, Tokens: tokens}}, journal.Discard().Root())
}

var titled = []sources.Paper{{ID: "a", Title: "Thistledown to shorten queues"}, {ID: "b", Title: "Thistledown in hotness"}, {ID: "c"}}

func order(t *testing.T, k *Kit, papers []sources.Paper) (ids string) {
	t.Helper()
	ranked, err := k.RankPapers(t.Context(), question, papers)
	if err != nil {
		t.Fatal(err)
	}
	for _, p := range ranked {
		ids += p.ID
	}
	return ids
}

func TestVectorsAreCachedByServerModelAndText(t *testing.T) {
	cache, err := store.Open(t.Context(), t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer cache.Close()
	first, second := newEmbedder(t), newEmbedder(t)
	more := append(slices.Clone(titled), sources.Paper{ID: "d", Title: "To shorten a sleeve"})
	for _, c := range []struct {
		name          string
		server        *embedder
		model         string
		papers        []sources.Paper
		padding, sent int64
	}{
		{"at first", first, "m", titled, 0, 4},
		{"again", first, "m", titled, 0, 0},
		{"another model", first, "n", titled, 0, 4},
		{"another server", second, "m", titled, 0, 4},
		{"another text", first, "m", more, 0, 1},
		{"a new model under the old name", second, "m", more, 1, 1 + 5},
	} {
		c.server.texts.Store(0)
		c.server.padding.Store(c.padding)
		if got := order(t, c.server.kit(cache, c.model, 1000), c.papers); !strings.HasPrefix(got, "bac") || c.server.texts.Load() != c.sent {
			t.Errorf("%s: the order is %s after %d texts, want bac after %d", c.name, got, c.server.texts.Load(), c.sent)
		}
	}
}

func TestTextSentIsBounded(t *testing.T) {
	e := newEmbedder(t)
	var many []sources.Paper
	for i := range 3 * papersCompared {
		many = append(many, sources.Paper{ID: "x", Title: fmt.Sprint(i, strings.Repeat(" long", 10_000))})
	}
	k := e.kit(nil, "m", papersCompared*textCompared/2)
	if got := order(t, k, many); len(got) != len(many) || e.texts.Load() != papersCompared+1 {
		t.Errorf("%d papers came back, and %d texts were sent", len(got), e.texts.Load())
	}
	e.texts.Store(0)
	fork := k.Fork(k.scope, 0, 1000)
	got := order(t, fork, titled)
	k.Join(fork)
	if _, limited := k.EmbeddingTrouble(); got != "abc" || !limited || e.texts.Load() > 0 {
		t.Errorf("past its share, a branch gave %s and sent %d texts; limited: %t", got, e.texts.Load(), limited)
	}
}

func TestMeaningFindsAResultInOtherWords(t *testing.T) {
	paper := sources.Paper{ID: "PMC1", Title: "A trial", Body: []sources.Section{{Title: "Results", Kind: sources.Results, Blocks: []sources.Block{
		{Text: "Thistledown did not shorten the wait for a bed (4.1 vs 4.2 hours, P = 0.81)."},
		{Text: "The herb cut hotness from 6.5 to 3.5 nights compared with placebo (P = 0.01)."},
	}}}}
	quotes := func(model, question string) (all string) {
		k := newEmbedder(t).kit(nil, model, 1000)
		k.Learn(paper)
		evidence, err := k.FindEvidence(t.Context(), question, []string{paper.ID}, 5)
		if err != nil {
			t.Fatal(err)
		}
		for _, e := range evidence {
			all += e.Quote
		}
		return all
	}
	if byWords, hybrid := quotes("", question), quotes("m", question); strings.Contains(byWords, "hotness") || !strings.Contains(hybrid, "hotness") {
		t.Errorf("words found %q, and with meaning %q", byWords, hybrid)
	}
	if got := quotes("m", "Does zorblax cure quuxitis?"); got != "" {
		t.Errorf("a question on nothing in the paper found %q", got)
	}
}
