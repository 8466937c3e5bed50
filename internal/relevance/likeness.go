package relevance

import (
	"cmp"
	"math"
	"slices"
)

// An entry is a stem's weight in a record. Sums run over slices of them and never
// over maps, whose order would decide the last bit of a score.
type entry struct {
	stem   string
	weight float64
}

// vector returns record i's words, weighed by rarity, at unit length.
func (pool *Pool) vector(i int) []entry {
	r := &pool.records[i]
	if r.vector != nil {
		return r.vector
	}
	seen, length := make(map[string]bool, len(r.counts)), 0.0
	for _, stem := range r.stems {
		if seen[stem] || stem[0] <= '9' {
			continue
		}
		seen[stem] = true
		count := r.counts[stem]
		if r.title[stem] {
			count += 2
		}
		weight := math.Log1p(count) * math.Log(float64(len(pool.records)+20)/float64(pool.holders[stem]))
		r.vector, length = append(r.vector, entry{stem, weight}), length+weight*weight
	}
	for k := range r.vector {
		r.vector[k].weight /= math.Sqrt(length)
	}
	return r.vector
}

const (
	anchors = 6   // how many of the best hits others are compared with
	alike   = 0.2 // the cosine at which two abstracts are on one matter
	share   = 0.4 // of a fit that comes from likeness
)

// favourLikeness blends each fit, given in the pool's order, with the paper's likeness to the
// best hits. Studies of one thing resemble each other even where they name it differently,
// and a paper that only shares the question's words resembles none of them.
func (pool *Pool) favourLikeness(fits []Fit) {
	order := make([]int, len(fits))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(fits[b].Score, fits[a].Score) })
	if len(order) == 0 || fits[order[0]].Score == 0 {
		return
	}
	best := fits[order[0]].Score
	likeness := make([]float64, len(fits))
	for _, a := range order[:min(anchors, len(order))] {
		pull, anchor := math.Pow(fits[a].Score/best, 4), pool.weightsByStem(a)
		for i := range fits {
			if fits[i].Score < 0.15*best {
				continue
			}
			likeness[i] += pull * min(pool.cosine(i, anchor), alike) // or a paper would gain most from resembling itself
		}
	}
	most := slices.Max(likeness)
	for i := range fits {
		if most > 0 {
			fits[i].Score = (1-share)*fits[i].Score + share*best*likeness[i]/most
		}
	}
}

// Likeness returns how much each of the named papers resembles each other one, from 0 to 1, by id.
func (pool *Pool) Likeness(ids []string) map[string]map[string]float64 {
	var named []int
	for i, r := range pool.records {
		if slices.Contains(ids, r.paper.ID) {
			named = append(named, i)
		}
	}
	likeness := map[string]map[string]float64{}
	for _, a := range named {
		anchor, others := pool.weightsByStem(a), map[string]float64{}
		for _, i := range named {
			if i != a {
				others[pool.records[i].paper.ID] = pool.cosine(i, anchor)
			}
		}
		likeness[pool.records[a].paper.ID] = others
	}
	return likeness
}

func (pool *Pool) weightsByStem(i int) map[string]float64 {
	weights := map[string]float64{}
	for _, e := range pool.vector(i) {
		weights[e.stem] = e.weight
	}
	return weights
}

func (pool *Pool) cosine(i int, other map[string]float64) (sum float64) {
	for _, e := range pool.vector(i) {
		sum += e.weight * other[e.stem]
	}
	return sum
}
