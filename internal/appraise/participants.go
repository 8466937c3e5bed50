package appraise

import (
	"slices"

	"litreview/sources"
)

// A headcount is a number of people in a sentence: "238 adults with asthma".
type headcount struct {
	in    passage
	size  int
	start int // the token after the number
	noun  int // the token that names the people
	rank  int // how surely it is the size of the study; 0 is not at all
}

// The ranks of a headcount.
const (
	mentioned = iota + 1
	tookPart
	wasRandomised
)

// participants returns the study's size, and the sentence's words for those counted.
// The body is asked only for a number that was randomised, and only if the abstract has none.
func participants(abstract []passage, body []sources.Section) (size int, who string) {
	var best headcount
	var counts []headcount
	for _, p := range abstract {
		counts = append(counts, headcounts(p)...)
	}
	for _, h := range counts {
		if h.rank > best.rank {
			best = h
		}
	}
	// A number that is merely mentioned stands only if it is the first and the largest.
	if best.rank == mentioned && slices.ContainsFunc(counts, func(h headcount) bool { return h.size > best.size }) {
		best = headcount{}
	}
	if best.rank == 0 {
		best = randomisedInBody(body)
	}
	if best.rank == 0 {
		return 0, ""
	}
	return best.size, describePeople(best.in, best.start, best.noun)
}

func randomisedInBody(body []sources.Section) headcount {
	var found headcount
	for p := range sentencesIn(body, sources.Methods, sources.Results) {
		if !mentions(p, "randomised", "randomized", "randomly") {
			continue
		}
		for _, h := range headcounts(p) {
			switch {
			case h.rank != wasRandomised || sentenceBook().cues(p).has(othersWork|citation|planning):
			case found.rank == 0:
				found = h
			case h.size != found.size:
				return headcount{}
			}
		}
	}
	return found
}

func mentions(p passage, keys ...string) bool {
	return slices.ContainsFunc(p.tokens, func(t token) bool { return slices.Contains(keys, t.key) })
}

// headcounts finds the numbers of people in a sentence.
func headcounts(p passage) []headcount {
	hits := countBook().hits(p)
	var all []headcount
	for i := 0; i < len(p.tokens); i++ {
		size, next := p.wholeNumber(i)
		if size < 2 {
			continue
		}
		h := headcount{in: p, size: size, start: next, noun: peopleAfter(p, hits, next)}
		if p.key(i-1) == "=" { // "adults (n = 40) were randomised"
			h.noun = -1
			if covered(hits, countedAfter, i) && !covered(hits, perArm, i) {
				h.noun = i - 4
				h.start = modifiersBefore(p, h.noun)
			}
		}
		if h.noun >= 0 {
			h.rank = rankOf(p, hits, i, h.noun)
			all = append(all, h)
		}
		i = next - 1
	}
	// "30 men and 32 women" gives no total.
	for i := 1; i < len(all); i++ {
		if and := all[i].start - 2; p.key(and) == "and" && all[i].rank > 0 && all[i-1].rank > 0 && !covered(hits, entered|allotted, and-1) {
			all[i-1].rank, all[i].rank = 0, 0
		}
	}
	return all
}

// peopleAfter returns the token that names the people counted just before start, or -1.
func peopleAfter(p passage, hits []hit, start int) int {
	const mostModifiers = 5
	for i := start; i <= start+mostModifiers && i < len(p.tokens); i++ {
		if covered(hits, people, i) {
			for covered(hits, people, i+1) {
				i++
			}
			return i
		}
		if key := p.key(i); !isModifier(key) && (key != "," || i == start) && (key != numberKey || p.key(i-1) != "type") || units[key] {
			break
		}
	}
	return -1
}

func isModifier(key string) bool {
	return key != "" && isLetter(key[0]) && !functionWords[key]
}

func isLetter(c byte) bool { return 'a' <= c && c <= 'z' || c >= 0x80 && c != "±"[0] }

// rankOf judges the number at token i by the first verb that follows its noun, or one just before.
func rankOf(p passage, hits []hit, i, noun int) int {
	if covered(hits, partOfWhole, i) || p.key(i-1) != "" && isGlued(p, i) {
		return 0
	}
	for _, h := range hits {
		switch {
		case h.end == i && h.cue == allotted:
			return wasRandomised
		case h.end == i && h.cue == entered:
			return tookPart
		case h.start <= noun:
		case h.cue == perArm && h.start <= noun+3, h.cue == sifted:
			return 0
		case h.cue == allotted:
			return wasRandomised
		case h.cue == entered:
			return tookPart
		case h.cue == otherVerb:
			return unverbed(hits, i)
		}
	}
	return unverbed(hits, i)
}

func unverbed(hits []hit, i int) int {
	if covered(hits, introduced, i) {
		return mentioned
	}
	return 0
}

// isGlued reports whether a hyphen joins token i to the one before: "COVID-19 patients", "18–65".
func isGlued(p passage, i int) bool {
	gap := p.text[p.tokens[i-1].end:p.tokens[i].start]
	return gap == "-" || gap == "–" || gap == "‐"
}

// wholeNumber reads a count in digits or words at token i, and returns the token after it.
func (p passage) wholeNumber(i int) (n, next int) {
	if value, ok := p.number(i); ok {
		if value != float64(int(value)) {
			return 0, i
		}
		// Some journals part thousands with a space.
		if more, ok := p.number(i + 1); ok && value < 1000 && len(p.words(i+1, i+2)) == 3 && !isGlued(p, i+1) {
			return int(value)*1000 + int(more), i + 2
		}
		return int(value), i + 1
	}
	thousands := 0
	for next = i; ; next++ {
		switch key := p.key(next); {
		case numberWords[key] > 0:
			n += numberWords[key]
		case key == "hundred":
			n = max(n, 1) * 100
		case key == "thousand":
			thousands, n = max(n, 1)*1000, 0
		case key == "and" && next > i && n%100 == 0 && numberWords[p.key(next+1)] > 0:
		default:
			return thousands + n, next
		}
	}
}
