package tools

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"maps"
	"math"
	"slices"
	"time"

	"litreview/internal/journal"
	"litreview/internal/llm"
)

// Embedding is a model that ranks by meaning. Its zero value ranks nothing.
type Embedding struct {
	Client *llm.Client
	Model  string
	// Tokens bounds the text that is ranked, cached or not, so that the cache never changes an order.
	Tokens int
}

// EmbedRole is the role under which the journal counts an [Embedding]'s calls.
const EmbedRole = "embed"

// A Payer holds one kit's embedding calls to a budget.
type Payer interface {
	CanPay(tokens int) bool
	Pay(tokens int)
}

// meaning is the state of ranking by meaning in one kit.
type meaning struct {
	payer Payer // may be nil
	spent int   // of Embedding.Tokens
	known map[comparison]int
	// failure is why the model is no longer asked, and short is set if a limit kept it from being asked.
	failure string
	short   bool
}

type comparison struct{ question, text string }

func (m *meaning) fork() meaning { return meaning{known: maps.Clone(m.known), failure: m.failure} }

func (m *meaning) join(fork meaning) {
	maps.Copy(m.known, fork.known)
	m.spent, m.short = m.spent+fork.spent, m.short || fork.short
	if m.failure == "" {
		m.failure = fork.failure
	}
}

// ChargeTo makes payer answer for this kit's embedding calls, and not for those of its forks.
func (k *Kit) ChargeTo(payer Payer) { k.meaning.payer = payer }

// EmbeddingTrouble says whether some ranking went by words alone: because the model failed, or at a limit.
func (k *Kit) EmbeddingTrouble() (failure string, limited bool) {
	return k.meaning.failure, k.meaning.short
}

func (k *Kit) ranksByMeaning() bool { return k.opts.Embedding.Model != "" && k.meaning.failure == "" }

// closeness returns how close in meaning each text is to a question, or nil if that cannot be had.
// The step saves these few numbers and no vector. The error is one for which [journal.IsControl] holds.
func (k *Kit) closeness(ctx context.Context, question string, texts []string) ([]int, error) {
	m := &k.meaning
	fresh, tokens := []string{question}, llm.EstimateTokens(question)
	for _, text := range texts {
		if _, ok := m.known[comparison{question, text}]; !ok && !slices.Contains(fresh[1:], text) {
			fresh, tokens = append(fresh, text), tokens+llm.EstimateTokens(text)
		}
	}
	if len(fresh) > 1 {
		if m.spent+tokens > k.opts.Embedding.Tokens || m.payer != nil && !m.payer.CanPay(tokens) {
			m.short = true
			return nil, nil
		}
		m.spent += tokens
		scores, err := k.compare(ctx, fresh)
		if journal.IsControl(err) {
			return nil, err
		}
		if err != nil {
			m.failure, k.late = err.Error(), k.late || journal.Code(err) == OutOfTime
			return nil, nil
		}
		for i, score := range scores {
			m.known[comparison{question, fresh[i+1]}] = score
		}
	}
	scores := make([]int, len(texts))
	for i, text := range texts {
		scores[i] = m.known[comparison{question, text}]
	}
	return scores, nil
}

// compare is the step that gives the cosine, in ten-thousandths, of the first text with each of the rest.
func (k *Kit) compare(ctx context.Context, texts []string) ([]int, error) {
	model := k.opts.Embedding.Model
	call := journal.Call{
		Kind: journal.Model, Name: "embed", Input: []any{model, texts},
		Label: fmt.Sprintf("%d texts", len(texts)), Model: model, Role: EmbedRole,
	}
	used := func() int { return k.scope.Totals().ByKind[journal.Model].Tokens.Input }
	before := used()
	scores, err := journal.Metered(ctx, k.scope, call, func(ctx context.Context) ([]int, journal.Tokens, error) {
		var usage llm.Usage
		vectors, err := inTime(ctx, k, func(ctx context.Context) (vectors [][]float32, err error) {
			vectors, usage, err = k.vectors(ctx, texts)
			return vectors, err
		})
		if err != nil {
			return nil, journal.Tokens(usage), err
		}
		scores := make([]int, len(texts)-1)
		for i := range scores {
			scores[i] = int(math.Round(1e4 * cosine(vectors[0], vectors[i+1])))
		}
		return scores, journal.Tokens(usage), nil
	})
	if k.meaning.payer != nil {
		k.meaning.payer.Pay(used() - before)
	}
	return scores, err
}

func cosine(a, b []float32) float64 {
	var ab, aa, bb float64
	for i := range a {
		x, y := float64(a[i]), float64(b[i])
		ab, aa, bb = ab+x*y, aa+x*x, bb+y*y
	}
	if aa == 0 || bb == 0 {
		return 0
	}
	return ab / math.Sqrt(aa*bb)
}

const (
	vectorKey = "vector/1 "
	vectorAge = 90 * 24 * time.Hour
)

// vectors returns a vector for each text, all of one length, and asks the model only for those not cached.
func (k *Kit) vectors(ctx context.Context, texts []string) ([][]float32, llm.Usage, error) {
	e, cache := k.opts.Embedding, k.opts.Cache
	if cache == nil {
		return e.Client.Embed(ctx, e.Model, texts)
	}
	key := func(text string) string {
		return fmt.Sprintf("%s%s %q %x", vectorKey, e.Client.BaseURL(), e.Model, sha256.Sum256([]byte(text)))
	}
	keys := make([]string, len(texts))
	for i, text := range texts {
		keys[i] = key(text)
	}
	cached, err := cache.CacheGetAll(ctx, keys, vectorAge)
	if err != nil {
		return nil, llm.Usage{}, err
	}
	vectors := make([][]float32, len(texts))
	for i, value := range cached {
		vectors[i] = decodeVector(value)
	}
	var usage llm.Usage
	// Vectors of two lengths mean that the server has a new model under the old name, so all are made again.
	for range 2 {
		var missing []string
		for i, v := range vectors {
			if len(v) == 0 {
				missing = append(missing, texts[i])
			}
		}
		made, used, err := e.Client.Embed(ctx, e.Model, missing)
		usage.Input, usage.Estimated = usage.Input+used.Input, usage.Estimated || used.Estimated
		if err != nil {
			return nil, usage, err
		}
		values := map[string][]byte{}
		for i, v := range vectors {
			if len(v) == 0 {
				vectors[i], made = made[0], made[1:]
				values[keys[i]] = encodeVector(vectors[i])
			}
		}
		if !slices.ContainsFunc(vectors, func(v []float32) bool { return len(v) != len(vectors[0]) }) {
			return vectors, usage, cache.CachePutAll(ctx, values)
		}
		clear(vectors)
	}
	return nil, usage, fmt.Errorf("%s gave vectors that differ in length", e.Model)
}

func encodeVector(vector []float32) []byte {
	value := make([]byte, 0, 4*len(vector))
	for _, x := range vector {
		value = binary.LittleEndian.AppendUint32(value, math.Float32bits(x))
	}
	return value
}

func decodeVector(value []byte) []float32 {
	vector := make([]float32, len(value)/4)
	for i := range vector {
		vector[i] = math.Float32frombits(binary.LittleEndian.Uint32(value[4*i:]))
	}
	return vector
}
