package paperindex

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync"

	"litreview/internal/terms"
)

// maxRemembered is how many words a view keeps, since a question's queries repeat theirs.
const maxRemembered = 200

type wordKey struct {
	term  string
	reach field
}

type memoWord struct {
	sync.Mutex
	word
}

// recall is lookUp, done once for a key.
func (v *view) recall(ctx context.Context, key wordKey, stemsIn func(*part, field) ([]string, error)) (word, error) {
	v.mu.Lock()
	m := v.memo[key]
	if m == nil {
		if len(v.memo) >= maxRemembered {
			clear(v.memo)
		}
		m = new(memoWord)
		v.memo[key] = m
	}
	v.mu.Unlock()

	m.Lock()
	defer m.Unlock()
	if m.counts == nil {
		w, err := v.lookUp(ctx, key.reach, stemsIn)
		if err != nil {
			return word{}, err
		}
		m.word = w
	}
	return m.word, nil
}

func (v *view) lookUpPrefix(ctx context.Context, reach field, prefix string) (word, error) {
	spellings, short := slices.Compact([]string{prefix, terms.American(prefix)}), shortStems(prefix)
	return v.recall(ctx, wordKey{prefix + "*", reach}, func(p *part, f field) ([]string, error) {
		stems := slices.Clone(short)
		for _, spelling := range spellings {
			more, err := p.stemsFrom(f, spelling)
			if err != nil {
				return nil, err
			}
			stems = append(stems, more...)
		}
		slices.Sort(stems)
		return slices.Compact(stems), nil
	})
}

// The constants of BM25F. Saturation and lengthBias are the textbook's k1 and b.
const (
	saturation = 1.2
	lengthBias = 0.75
)

var fieldWeights = [fieldCount]float64{title: 3, abstract: 1, body: 0.3}

func (v *view) lookUp(ctx context.Context, reach field, stemsIn func(*part, field) ([]string, error)) (word, error) {
	w, first := word{counts: map[int]float64{}}, 0
	for _, p := range v.parts {
		for f := range reach {
			stems, err := stemsIn(p, f)
			if err != nil {
				return w, err
			}
			for _, stem := range stems {
				err := p.postings(ctx, f, stem, func(n, times int) {
					length := 1 - lengthBias + lengthBias*float64(p.docs[n].Lengths[f])/v.average[f]
					w.counts[first+n] += fieldWeights[f] * float64(times) / length
				})
				if err != nil {
					return w, err
				}
			}
			w.stems = append(w.stems, stems...)
		}
		first += len(p.docs)
	}
	slices.Sort(w.stems)
	w.stems = slices.Compact(w.stems)
	return w, ctx.Err()
}

// score returns each paper's score. A stem counts once, however many terms lead to it.
func (v *view) score(concepts []concept) []float64 {
	var words []word
	for _, c := range concepts {
		words = append(words, c.words...)
	}
	slices.SortStableFunc(words, func(a, b word) int { return cmp.Compare(len(b.counts), len(a.counts)) })
	scores, counted := make([]float64, len(v.docs)), map[string]bool{}
	for _, w := range words {
		if slices.ContainsFunc(w.stems, func(stem string) bool { return counted[stem] }) {
			continue
		}
		for _, stem := range w.stems {
			counted[stem] = true
		}
		holders := float64(len(w.counts))
		rarity := math.Log(1 + (v.papers-holders+0.5)/(holders+0.5))
		for n, count := range w.counts {
			scores[n] += rarity * count / (count + saturation)
		}
	}
	return scores
}
