package citations

import (
	"maps"
	"math"
	"slices"
	"strings"

	"litreview/internal/terms"
	"litreview/internal/topic"
)

// A lexicon holds the stems of a document's passages. A passage that uses one of
// the paper's abbreviations holds its long form too, and the other way round.
type lexicon struct {
	title    []string
	passages [][]string
	contexts [][]string       // by block
	holders  map[string][]int // the passages that hold a stem, in order
}

func newLexicon(d *Document) *lexicon {
	expand := newExpander(d.glossary)
	l := &lexicon{title: expand(d.paper.Title), holders: map[string][]int{}}
	for i, p := range d.passages {
		text := p.Quote
		if p.Row != nil {
			text = p.Row.Parent + " " + text
		}
		stems := expand(text)
		l.passages = append(l.passages, stems)
		for _, stem := range stems {
			if held := l.holders[stem]; len(held) == 0 || held[len(held)-1] != i {
				l.holders[stem] = append(held, i)
			}
		}
	}
	for _, b := range d.blocks {
		context := b.context
		if row := d.passages[b.start].Row; row != nil {
			context += " " + strings.Join(row.Headers, " ")
		}
		l.contexts = append(l.contexts, expand(context))
	}
	return l
}

// newExpander returns a function that stems text and appends what its abbreviations stand for.
func newExpander(glossary map[string]string) func(string) []string {
	type entry struct {
		short, stem string
		long        []string
	}
	byShort, byFirst := map[string][]entry{}, map[string][]entry{}
	for _, short := range slices.Sorted(maps.Keys(glossary)) {
		stems, long := terms.Stems(short), terms.Stems(glossary[short])
		if len(stems) == 0 || len(long) == 0 {
			continue
		}
		e := entry{short: short, stem: stems[len(stems)-1], long: long}
		byShort[e.stem], byFirst[long[0]] = append(byShort[e.stem], e), append(byFirst[long[0]], e)
	}
	return func(text string) []string {
		own := terms.Stems(text)
		stems := own
		for i, stem := range own {
			for _, e := range byShort[stem] {
				if holdsWord(text, strings.TrimSuffix(e.short, "s")) {
					stems = append(stems, e.long...)
				}
			}
			for _, e := range byFirst[stem] {
				if slices.Equal(own[i:min(len(own), i+len(e.long))], e.long) {
					stems = append(stems, e.stem)
				}
			}
		}
		return stems
	}
}

// rarity is high for a term that few of the paper's passages hold. Such a term
// picks out a finding, where the paper's own subject is in every other sentence.
func (l *lexicon) rarity(t topic.Term) float64 {
	held := float64(len(l.holders[t.Stem]))
	if held == 0 {
		held = t.Count(func(stem string) float64 { return float64(len(l.holders[stem])) })
	}
	// The floor and the padding keep an abstract's few sentences on the scale of a full text's.
	all := float64(len(l.passages))
	return math.Log(1 + (all+10)/(max(held, 0.02*all)+1))
}
