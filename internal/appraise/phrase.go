package appraise

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// A cue is something that a phrase signals. Each phrasebook has up to 64 of its own, a bit each.
type cue uint64

// has reports whether c holds any of the wanted cues.
func (c cue) has(wanted cue) bool { return c&wanted != 0 }

// A table lists the phrases that signal each cue, one phrase a line.
type table map[cue]string

// A phrasebook finds many phrases in one pass over a passage.
// A phrase is a row of steps, parted by spaces:
//
//	lower|less  any one of these words or marks
//	reduce*     the word, with any regular ending: reduces, reduced, reducing
//	@people     any word of a class in [wordClasses]
//	#           a number
//	[ref]       a numbered reference
//	~3          up to three tokens of any sort, within one clause
//	^           the start of the passage
type phrasebook struct {
	ids      map[string]wordID // 0 is every word that no phrase names
	starting [][]phrase        // by the id of the first word
}

type wordID uint16

type phrase struct {
	cue      cue
	anchored bool
	rest     []step // after the first word
}

type step struct {
	gap   int      // tokens that may be skipped first
	words []wordID // sorted
}

// A hit is a phrase found at the tokens from start up to end.
type hit struct {
	cue        cue
	start, end int
}

func compile(phrases table) *phrasebook {
	book := &phrasebook{ids: map[string]wordID{}, starting: make([][]phrase, 1)}
	for _, c := range slices.Sorted(maps.Keys(phrases)) {
		for line := range strings.Lines(phrases[c]) {
			book.add(c, line)
		}
	}
	return book
}

func (b *phrasebook) add(c cue, line string) {
	line, anchored := strings.CutPrefix(strings.TrimSpace(line), "^")
	var steps []step
	gap := 0
	for field := range strings.FieldsSeq(line) {
		if count, ok := strings.CutPrefix(field, "~"); ok {
			gap, _ = strconv.Atoi(count)
			continue
		}
		words := b.expand(strings.Split(field, "|"))
		slices.Sort(words)
		steps, gap = append(steps, step{gap, slices.Compact(words)}), 0
	}
	if len(steps) == 0 {
		return
	}
	for _, id := range steps[0].words {
		b.starting[id] = append(b.starting[id], phrase{c, anchored, steps[1:]})
	}
}

func (b *phrasebook) expand(choices []string) []wordID {
	var ids []wordID
	for _, choice := range choices {
		if class, ok := wordClasses[choice]; ok {
			ids = append(ids, b.expand(strings.Fields(class))...)
		} else if word, ok := strings.CutSuffix(choice, "*"); ok {
			ids = append(ids, b.expand(inflect(word))...)
		} else {
			ids = append(ids, b.intern(choice))
		}
	}
	return ids
}

func inflect(word string) []string {
	stem := strings.TrimSuffix(word, "e")
	return []string{word, word + "s", stem + "es", stem + "ed", stem + "ing"}
}

func (b *phrasebook) intern(word string) wordID {
	id, ok := b.ids[word]
	if !ok {
		id = wordID(len(b.starting))
		b.ids[word] = id
		b.starting = append(b.starting, nil)
	}
	return id
}

// scan calls found for every phrase in p, in the order of their first words.
func (b *phrasebook) scan(p passage, found func(hit)) {
	ids := make([]wordID, 0, 128)
	for _, t := range p.tokens {
		ids = append(ids, b.ids[t.key])
	}
	for i, id := range ids {
		for _, candidate := range b.starting[id] {
			if candidate.anchored && i > 0 {
				continue
			}
			if end, ok := follow(candidate.rest, p, ids, i+1); ok {
				found(hit{candidate.cue, i, end})
			}
		}
	}
}

// follow matches steps from token at, and returns where the shortest match ends.
func follow(steps []step, p passage, ids []wordID, at int) (end int, ok bool) {
	if len(steps) == 0 {
		return at, true
	}
	for i := at; i <= at+steps[0].gap && i < len(ids); i++ {
		if _, named := slices.BinarySearch(steps[0].words, ids[i]); named {
			if end, ok := follow(steps[1:], p, ids, i+1); ok {
				return end, true
			}
		}
		if p.tokens[i].key == ";" {
			break
		}
	}
	return 0, false
}

// cues returns every cue that p holds.
func (b *phrasebook) cues(p passage) cue {
	var all cue
	b.scan(p, func(h hit) { all |= h.cue })
	return all
}

// cuesIn returns every cue that text holds.
func (b *phrasebook) cuesIn(text string) cue {
	return b.cues(tokenize(text))
}

// hits returns every phrase in p, in the order of their first words.
func (b *phrasebook) hits(p passage) []hit {
	var all []hit
	b.scan(p, func(h hit) { all = append(all, h) })
	return all
}

// first returns the first hit that signals any of the wanted cues.
func first(hits []hit, wanted cue) (hit, bool) {
	for _, h := range hits {
		if h.cue.has(wanted) {
			return h, true
		}
	}
	return hit{}, false
}

// covered reports whether token i lies in a hit that signals any of the wanted cues.
func covered(hits []hit, wanted cue, i int) bool {
	return slices.ContainsFunc(hits, func(h hit) bool { return h.cue.has(wanted) && h.start <= i && i < h.end })
}

// startsAt reports whether a hit that signals any of the wanted cues starts at token i.
func startsAt(hits []hit, wanted cue, i int) bool {
	return slices.ContainsFunc(hits, func(h hit) bool { return h.cue.has(wanted) && h.start == i })
}

func union(hits []hit) cue {
	var all cue
	for _, h := range hits {
		all |= h.cue
	}
	return all
}

// lazily returns a phrasebook that is compiled when it is first used.
func lazily(phrases table) func() *phrasebook {
	return sync.OnceValue(func() *phrasebook { return compile(phrases) })
}

// A wordSet holds words in lower case.
type wordSet map[string]bool

func newWordSet(words string) wordSet {
	set := wordSet{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}
