package tools

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"litreview/citations"
	"litreview/sources"
)

// How much one ranking compares by meaning.
const (
	papersCompared   = 30
	passagesCompared = 24   // of each paper
	passagesUnworded = 6    // of those, at least so many places go to passages that words did not rank
	textCompared     = 1000 // characters, about what a small model reads
)

// fusionDamping is the constant of reciprocal rank fusion, as Cormack, Clarke and Büttcher (2009) chose it.
const fusionDamping = 60

// fuse joins two rankings of the same items by reciprocal rank: the one in which they
// stand, and that of their closeness. It returns their indexes, best first. A tie keeps their order.
func fuse(closeness []int) []int {
	order := make([]int, len(closeness))
	for i := range order {
		order[i] = i
	}
	byMeaning := slices.Clone(order)
	slices.SortStableFunc(byMeaning, func(a, b int) int { return cmp.Compare(closeness[b], closeness[a]) })
	scores := make([]float64, len(order))
	for rank, i := range byMeaning {
		scores[i] = 1/float64(fusionDamping+1+i) + 1/float64(fusionDamping+1+rank)
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })
	return order
}

// rerank reorders items, which stand in their order by words, by that order and their meaning together.
// It returns nil if meaning could not be had.
func rerank[T any](ctx context.Context, k *Kit, question string, items []T, text func(T) string) ([]T, error) {
	if !k.ranksByMeaning() || len(items) < 2 || clip(question) == "" {
		return nil, nil
	}
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = cmp.Or(clip(text(item)), "-") // a server refuses a blank text
	}
	closeness, err := k.closeness(ctx, clip(question), texts)
	var fused []T
	for _, i := range fuse(closeness) {
		fused = append(fused, items[i])
	}
	return fused, err
}

func clip(text string) string {
	runes := []rune(strings.Join(strings.Fields(text), " "))
	return string(runes[:min(len(runes), textCompared)])
}

// RankPapers takes papers in their order by words, and returns them in the order that words and
// meaning give together. Only the first few can move, and with no [Embedding] none does.
func (k *Kit) RankPapers(ctx context.Context, question string, papers []sources.Paper) ([]sources.Paper, error) {
	n := min(len(papers), papersCompared)
	fused, err := rerank(ctx, k, question, papers[:n], func(p sources.Paper) string {
		return strings.Join(appendTexts([]string{p.Title}, p.Abstract), " ")
	})
	if fused == nil {
		return papers, err
	}
	return append(fused, papers[n:]...), nil
}

func appendTexts(texts []string, sections []sources.Section) []string {
	for _, s := range sections {
		for _, b := range s.Blocks {
			texts = append(texts, b.Text)
		}
		texts = appendTexts(texts, s.Sections)
	}
	return texts
}

// rankPassages returns at most limit of a paper's passages, closest first.
//
// Meaning changes who holds each place, and each place keeps the score that words gave it, so that
// scores still compare across papers. A paper with none of the question's words gives nothing:
// some passage is always the closest in meaning, even to a question on something that does not exist.
func (k *Kit) rankPassages(ctx context.Context, doc *citations.Document, question string, limit int, roles []citations.Role) ([]citations.Evidence, error) {
	if !k.ranksByMeaning() {
		return doc.Rank(ctx, question, limit, roles...)
	}
	byWords, err := doc.Rank(ctx, question, max(limit, passagesCompared), roles...)
	if err != nil || len(byWords) == 0 {
		return nil, err
	}
	strongest, err := doc.Rank(ctx, "", 2*passagesCompared, roles...)
	if err != nil {
		return nil, err
	}
	holds := func(list []citations.Evidence, e citations.Evidence) bool {
		return slices.ContainsFunc(list, func(have citations.Evidence) bool { return have.Handle == e.Handle })
	}
	compared := slices.Clone(byWords[:min(len(byWords), passagesCompared-passagesUnworded)])
	for _, e := range strongest {
		if len(compared) < passagesCompared && !holds(byWords, e) {
			compared = append(compared, citations.Evidence{Passage: e.Passage})
		}
	}
	fused, err := rerank(ctx, k, question, compared, passageText)
	if err != nil {
		return nil, err
	}
	for _, e := range byWords {
		if !holds(fused, e) {
			fused = append(fused, e)
		}
	}
	for i := range fused {
		fused[i].Score = byWords[min(i, len(byWords)-1)].Score
	}
	return fused[:min(limit, len(fused))], nil
}

// passageText returns a passage with what it needs to be understood alone.
func passageText(e citations.Evidence) string {
	parts := []string{e.Before, e.Quote}
	if e.Row != nil {
		parts = []string{e.Row.Parent, e.Quote, e.Row.Caption}
	}
	for _, g := range e.Glossary {
		parts = append(parts, g.Long)
	}
	return strings.Join(parts, " ")
}
