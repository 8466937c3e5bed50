package verify

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"litreview/citations"
	"litreview/internal/quantity"
	"litreview/internal/render"
	"litreview/internal/terms"
	"litreview/internal/tools"
)

// A paperText is a paper made ready for matching.
type paperText struct {
	id       string
	complete bool // the full text was read
	passages []*passage
	// paragraphs holds what a quotation may be taken from.
	paragraphs []paragraph
	counts     map[string]int // of the passages that have each stem
}

type passage struct {
	citations.Passage
	text   string // with a row's headers and caption
	stems  []string
	tokens []string
	// figures is read when it is first needed.
	figures *quantity.Reading
}

type paragraph struct {
	words    string // spaced
	passages []*passage
}

var referenceMarker = pattern(`\[\d+(?:\s?[,–-]\s?\d+)*\]`)

func newPaperText(r tools.Reading) *paperText {
	paper := r.Document.Paper()
	t := &paperText{id: paper.ID, complete: r.Extent == tools.FullText, counts: map[string]int{}}
	t.paragraphs = []paragraph{{words: spaced(paper.Title)}}
	for _, p := range r.Document.Passages() {
		own := &passage{Passage: p, text: p.Quote}
		if p.Row != nil {
			own.text = strings.Join(slices.Concat([]string{render.RowText(p.Row), p.Row.Caption}, p.Row.Headers[:min(1, len(p.Row.Headers))]), " ; ")
		}
		own.tokens, own.stems = tokens(joinThousands(own.text)), terms.Stems(own.text)
		for _, g := range p.Glossary {
			own.stems = append(own.stems, terms.Stems(g.Long)...)
		}
		for _, stem := range distinct(own.stems) {
			t.counts[stem]++
		}
		t.passages = append(t.passages, own)
	}
	for start, end := 0, 0; start < len(t.passages); start = end {
		first := t.passages[start]
		for end = start + 1; end < len(t.passages) && first.Row == nil && t.passages[end].Paragraph == first.Paragraph; {
			end++
		}
		forms := []string{first.Paragraph}
		if first.Row != nil {
			forms = slices.Concat([]string{first.Quote, render.RowText(first.Row), first.Row.Caption}, first.Row.Notes)
		} else if bare := referenceMarker().ReplaceAllString(first.Paragraph, ""); bare != first.Paragraph {
			forms = append(forms, bare) // writers leave them out
		}
		if first.Before != "" {
			forms = append(forms, first.Before+" "+first.Quote)
		}
		for _, form := range forms {
			t.paragraphs = append(t.paragraphs, paragraph{spaced(form), t.passages[start:end]})
		}
	}
	return t
}

func distinct(stems []string) []string { return slices.Compact(slices.Sorted(slices.Values(stems))) }

// A match is a passage, and how close it is to a sentence.
type match struct {
	*passage
	// cover is the share of the sentence's words, weighted by their rarity in the paper, that the passage has.
	cover float64
	score float64
	// weights holds the share of cover that each of the sentence's stems stands for.
	weights map[string]float64
}

// coverWithout returns the cover of the sentence's other words, so that a number is no evidence for itself.
func (m match) coverWithout(stems []string) float64 {
	cover, whole := m.cover, 1.0
	for _, stem := range stems {
		if whole -= m.weights[stem]; slices.Contains(m.stems, stem) {
			cover -= m.weights[stem]
		}
	}
	return max(cover, 0) / max(whole, 1e-9)
}

// rank returns every passage, closest to a sentence first. Unlike a question, a claim may
// rest on any part of a paper, so wording counts for much and a passage's role for little.
func (t *paperText) rank(sentence string) []match {
	stems := terms.Stems(sentence)
	weights, total := map[string]float64{}, 0.0
	for _, stem := range distinct(stems) {
		weights[stem] = math.Log(1 + float64(len(t.passages))/float64(1+t.counts[stem]))
		if t.counts[stem] == 0 {
			weights[stem] /= 2 // the writer's own word
		}
		total += weights[stem]
	}
	for stem := range weights {
		weights[stem] /= total
	}
	pairs := map[[2]string]bool{}
	for i := 1; i < len(stems); i++ {
		pairs[[2]string{stems[i-1], stems[i]}] = true
	}
	matches := make([]match, len(t.passages))
	for i, p := range t.passages {
		var held []string
		m, paired := match{passage: p, weights: weights}, 0
		for j, stem := range p.stems {
			if weight, ok := weights[stem]; ok && !slices.Contains(held, stem) {
				held, m.cover = append(held, stem), m.cover+weight
				if j > 0 && pairs[[2]string{p.stems[j-1], stem}] {
					paired++
				}
			}
		}
		m.score = m.cover * (1 + 0.3*float64(paired)/float64(max(1, len(pairs)))) * math.Pow(float64(len(p.stems)+10)/30, -0.15)
		if p.Role == citations.Result {
			m.score *= 1.25
		}
		matches[i] = m
	}
	slices.SortStableFunc(matches, func(a, b match) int { return cmp.Compare(b.score, a.score) })
	return matches
}
