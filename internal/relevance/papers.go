// Package relevance judges how closely papers, and evidence from several papers, fit a question.
package relevance

import (
	"cmp"
	"math"
	"slices"

	"litreview/internal/terms"
	"litreview/internal/topic"
	"litreview/sources"
)

// A Fit is how closely one paper's title and abstract fit a question.
type Fit struct {
	Paper sources.Paper
	// Score runs from 0 to 1.
	Score float64
	// Subject is the share of the question's subject that the paper names.
	Subject float64
	// Title is the share of the question's key words that its title holds.
	Title float64
}

// A Pool is the papers that a search found. They also tell which of a question's words are rare.
type Pool struct {
	records []record
	holders map[string]int // how many records hold a stem
}

type record struct {
	paper  sources.Paper
	title  map[string]bool
	counts map[string]float64
	vector []entry  // made when first needed
	stems  []string // the title's and the abstract's stems, in order
}

// NewPool reads the papers' titles and abstracts. Their bodies are left aside,
// so that a paper neither gains nor loses by having one.
func NewPool(papers []sources.Paper) *Pool {
	pool := &Pool{holders: map[string]int{}}
	for _, p := range papers {
		r := record{paper: p, title: map[string]bool{}, stems: terms.Stems(p.Title)}
		for _, stem := range r.stems {
			r.title[stem] = true
		}
		r.stems = AppendStems(r.stems, p.Abstract)
		r.counts = make(map[string]float64, len(r.stems))
		for _, stem := range r.stems {
			if r.counts[stem]++; r.counts[stem] == 1 {
				pool.holders[stem]++
			}
		}
		pool.records = append(pool.records, r)
	}
	return pool
}

// AppendStems appends the stems of all the text in sections, tables included.
func AppendStems(stems []string, sections []sources.Section) []string {
	for _, s := range sections {
		for _, b := range s.Blocks {
			stems = append(stems, terms.Stems(b.Text)...)
			if b.Table != nil {
				for _, row := range b.Table.Rows {
					stems = append(stems, terms.Stems(row.Parent+" "+row.Cells[0].Text)...)
				}
			}
		}
		stems = AppendStems(stems, s.Sections)
	}
	return stems
}

// Holds reports whether any title or abstract holds the term itself.
func (pool *Pool) Holds(t topic.Term) bool {
	return t.Match(func(stem string) bool { return pool.holders[stem] > 0 }) == 1
}

// HoldsSynonym reports whether any title or abstract holds one of the term's listed synonyms.
func (pool *Pool) HoldsSynonym(t topic.Term) bool {
	return slices.ContainsFunc(t.Synonyms(), func(word string) bool { return pool.holders[terms.Stem(word)] > 0 })
}

// Respell returns the commonest stem that the term looks like a slip for, or "".
func (pool *Pool) Respell(t topic.Term) string {
	best := ""
	for stem, n := range pool.holders {
		if terms.Misspelt(t.Stem, stem) && (n > pool.holders[best] || n == pool.holders[best] && stem < best) {
			best = stem
		}
	}
	return best
}

// rarity pads the pool with unrelated papers, since a search finds mostly those that hold its words.
func (pool *Pool) rarity(holders float64) float64 {
	return math.Log(1 + (float64(len(pool.records))+100)/(holders+2))
}

// Weight is how much a term says about which paper is meant.
func (pool *Pool) Weight(t topic.Term) float64 {
	weight := pool.rarity(t.Count(func(stem string) float64 { return float64(pool.holders[stem]) }))
	switch {
	case t.Generic:
		return weight * 0.3
	case t.Common:
		return weight * 0.5
	case t.Aside:
		return weight * 0.5
	}
	return weight
}

// Cover returns the weighted share of the terms that has holds, or 1 if there are none.
func (pool *Pool) Cover(among []topic.Term, has func(stem string) bool) float64 {
	held, total := 0.0, 0.0
	for _, t := range among {
		weight := pool.Weight(t)
		held, total = held+weight*t.Match(has), total+weight
	}
	if total == 0 {
		return 1
	}
	return held / total
}

// Rank returns every paper's fit, best first.
func (pool *Pool) Rank(t topic.Topic) []Fit {
	t = pool.WithKin(t)
	weights, subject, keys := pool.weights(t), t.Keys(topic.Subject), t.Keys()
	fits := make([]Fit, len(pool.records))
	for i, r := range pool.records {
		fit := Fit{Paper: r.paper}
		for k, term := range t.Terms {
			fit.Score += weights[k] * r.strength(term)
		}
		fit.Subject = pool.Cover(subject, func(stem string) bool { return r.counts[stem] > 0 })
		fit.Title = pool.Cover(keys, func(stem string) bool { return r.title[stem] })
		fit.Score *= (0.4 + 0.6*fit.Subject) * (0.83 + 0.17*t.PairShare(r.stems))
		fits[i] = fit
	}
	pool.favourLikeness(fits)
	slices.SortStableFunc(fits, func(a, b Fit) int { return cmp.Compare(b.Score, a.Score) })
	return fits
}

// weights returns a weight for each term, adding up to 1. A facet's weight grows
// slowly with its length, so that a wordy outcome cannot outvote a one-word subject.
func (pool *Pool) weights(t topic.Topic) []float64 {
	facetWeight := map[topic.Facet]float64{topic.Subject: 1, topic.Comparator: 0.6, topic.Outcome: 0.7, topic.Setting: 0.8}
	weights, mass := make([]float64, len(t.Terms)), map[topic.Facet]float64{}
	for k, term := range t.Terms {
		weights[k] = pool.Weight(term)
		mass[term.Facet] += weights[k]
	}
	total := 0.0
	for k, term := range t.Terms {
		weights[k] *= facetWeight[term.Facet] / math.Sqrt(mass[term.Facet])
		total += weights[k]
	}
	for k := range weights {
		weights[k] /= total
	}
	return weights
}

// strength is how far a paper is about a term: wholly if its title names it, partly if its abstract does.
func (r record) strength(t topic.Term) float64 {
	return t.Count(func(stem string) float64 {
		if r.title[stem] {
			return 1
		}
		n := r.counts[stem]
		return n / (n + 0.7)
	})
}

// OnTopic reports whether the paper has more to do with the question than a word or two.
func (f Fit) OnTopic() bool {
	return f.Subject >= 0.3 && f.Score >= 0.15
}

// kinPrefix is how many letters two long words must share to be taken for kin.
const kinPrefix = 6

// WithKin lets each long word of a question be met by the pool's words that begin
// alike, as "ultrasound" does "ultrasonography".
func (pool *Pool) WithKin(t topic.Topic) topic.Topic {
	t.Terms = slices.Clone(t.Terms)
	for k, term := range t.Terms {
		if !term.Key() || len(term.Stem) < kinPrefix+2 {
			continue
		}
		near := slices.Clone(term.Near)
		for stem := range pool.holders {
			if len(stem) >= kinPrefix && !slices.Contains(near, stem) && stem[:kinPrefix] == term.Stem[:kinPrefix] {
				near = append(near, stem)
			}
		}
		t.Terms[k].Near = near
	}
	return t
}
