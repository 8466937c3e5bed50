package paperindex

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"

	"litreview/internal/store"
	"litreview/internal/terms"
	"litreview/sources"
)

// Search returns every paper that matches a query, best first.
//
// Bleve gives the papers that hold each stem. They are scored here, by BM25F over the whole
// library, since Bleve's own scores depend on batching and fall with each synonym.
// The index holds no positions: a paper that stands or falls by a phrase is read.
func (x *Index) Search(ctx context.Context, q sources.Query) ([]store.Digest, error) {
	x.mu.RLock()
	defer x.mu.RUnlock()
	v := x.view
	wanted, err := v.concepts(ctx, q.Concepts)
	if err != nil {
		return nil, err
	}
	excluded, err := v.concepts(ctx, q.Exclude)
	if err != nil {
		return nil, err
	}
	var matches []int
	for n, d := range v.docs {
		if !d.live || !inYears(int(d.Year), q) ||
			slices.ContainsFunc(wanted, func(c concept) bool { return c.verdicts[n] == no }) ||
			slices.ContainsFunc(excluded, func(c concept) bool { return c.verdicts[n] == yes }) {
			continue
		}
		ok, err := x.confirm(ctx, d.Digest, doubtful(wanted, n), doubtful(excluded, n))
		if err != nil {
			return nil, err
		}
		if ok {
			matches = append(matches, n)
		}
	}
	scores := v.score(wanted)
	slices.SortFunc(matches, func(a, b int) int {
		return cmp.Or(cmp.Compare(scores[b], scores[a]), cmp.Compare(v.docs[a].Digest, v.docs[b].Digest))
	})
	digests := make([]store.Digest, len(matches))
	for i, n := range matches {
		digests[i] = v.docs[n].Digest
	}
	return digests, ctx.Err()
}

// inYears lets a paper of unknown year pass.
func inYears(year int, q sources.Query) bool {
	return year == 0 || year >= q.Since && (q.Until == 0 || year <= q.Until)
}

// A view is the parts between two syncs, with their papers numbered in one run.
type view struct {
	parts   []*part
	docs    []doc
	papers  float64 // that are live
	average [fieldCount]float64

	mu   sync.Mutex
	memo map[wordKey]*memoWord
}

func newView(parts []*part) *view {
	v := &view{parts: parts, memo: map[wordKey]*memoWord{}}
	for _, p := range parts {
		v.docs = append(v.docs, p.docs...)
	}
	var holders [fieldCount]float64
	for _, d := range v.docs {
		if !d.live {
			continue
		}
		v.papers++
		for f, length := range d.Lengths {
			v.average[f] += float64(length)
			holders[f] += float64(min(length, 1))
		}
	}
	for f := range v.average {
		v.average[f] /= max(holders[f], 1)
	}
	return v
}

// A verdict is what the index knows of whether a paper matches a concept.
type verdict uint8

const (
	no    verdict = iota
	maybe         // it holds the words of a phrase
	yes
)

type concept struct {
	reach    field
	verdicts []verdict // by paper
	phrases  []wording
	words    []word
}

// A word is a stem, or all the stems that a prefix finds.
type word struct {
	stems []string
	// counts is how often each paper holds it, weighted by field and length.
	counts map[int]float64
}

// concepts looks concepts up, and leaves out those made only of stop words.
func (v *view) concepts(ctx context.Context, asked []sources.Concept) ([]concept, error) {
	var all []concept
	for _, a := range asked {
		c := concept{reach: reach(a.Field), verdicts: make([]verdict, len(v.docs))}
		for _, term := range a.Terms {
			if err := v.addTerm(ctx, &c, strings.TrimSpace(term)); err != nil {
				return nil, err
			}
		}
		if len(c.words) > 0 {
			all = append(all, c)
		}
	}
	return all, nil
}

func (v *view) addTerm(ctx context.Context, c *concept, term string) error {
	if prefix, open := strings.CutSuffix(term, "*"); open && strings.ContainsFunc(prefix, terms.InWord) {
		w, err := v.lookUpPrefix(ctx, c.reach, terms.Fold(strings.Join(strings.FieldsFunc(prefix, func(r rune) bool { return !terms.InWord(r) }), "")))
		c.words = append(c.words, w)
		c.raise([]word{w}, yes)
		if err != nil || !strings.ContainsFunc(prefix, func(r rune) bool { return !terms.InWord(r) }) {
			return err
		}
	}
	phrase := wordingOf(term)
	ways := phrase[:]
	if len(phrase[0]) == 1 && !strings.ContainsFunc(term, func(r rune) bool { return !terms.InWord(r) }) {
		ways = [][]string{phrase[0], {terms.Fold(term)}} // "aids" finds "AIDS", which is not stemmed
	} else if len(phrase[0]) > 1 || len(phrase[1]) > 1 {
		c.phrases = append(c.phrases, phrase)
	}
	for _, stems := range ways {
		words := make([]word, len(stems))
		for i, stem := range stems {
			var err error
			if words[i], err = v.word(ctx, c, stem); err != nil {
				return err
			}
		}
		if len(words) == 1 {
			c.raise(words, yes)
		} else if len(words) > 1 {
			c.raise(words, maybe)
		}
	}
	return nil
}

// raise gives at least a verdict to the papers that hold all the words.
func (c *concept) raise(words []word, to verdict) {
	for n := range words[0].counts {
		if !slices.ContainsFunc(words[1:], func(w word) bool { return w.counts[n] == 0 }) {
			c.verdicts[n] = max(c.verdicts[n], to)
		}
	}
}

// word returns the concept's word for a stem, which it looks up once.
func (v *view) word(ctx context.Context, c *concept, stem string) (word, error) {
	if i := slices.IndexFunc(c.words, func(w word) bool { return slices.Equal(w.stems, []string{stem}) }); i >= 0 {
		return c.words[i], nil
	}
	w, err := v.recall(ctx, wordKey{stem, c.reach}, func(*part, field) ([]string, error) { return []string{stem}, nil })
	c.words = append(c.words, w)
	return w, err
}

func doubtful(concepts []concept, n int) []concept {
	var some []concept
	for _, c := range concepts {
		if c.verdicts[n] == maybe {
			some = append(some, c)
		}
	}
	return some
}

// confirm reads a paper, to see that it holds a phrase of each wanted concept and of no excluded one.
func (x *Index) confirm(ctx context.Context, digest store.Digest, wanted, excluded []concept) (bool, error) {
	if len(wanted)+len(excluded) == 0 {
		return true, nil
	}
	needsBody := slices.ContainsFunc(slices.Concat(wanted, excluded), func(c concept) bool { return c.reach > body })
	p, err := x.papers.Load(ctx, digest, needsBody)
	if err == nil && !needsBody && len(p.Abstract) == 0 {
		p, err = x.papers.Load(ctx, digest, true)
	}
	holds := func(c concept) bool {
		for f := range c.reach {
			for _, text := range texts(p, f) {
				if slices.ContainsFunc(c.phrases, wordingOf(text).holds) {
					return true
				}
			}
		}
		return false
	}
	return !slices.ContainsFunc(wanted, func(c concept) bool { return !holds(c) }) && !slices.ContainsFunc(excluded, holds), err
}
