package appraise

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"litreview/sources"
)

// A headcount is a number of people in a sentence: "238 adults with asthma".
type headcount struct {
	in       passage
	size     int
	at       int  // the token of the number
	start    int  // the token after the number
	noun     int  // the token that names the people
	screened bool // the sentence tells how people were sifted
	rank     int  // how surely it is the size of the study; 0 is not at all
}

// The ranks of a headcount.
const (
	mentioned = iota + 1
	tookPart
	wasRandomised
)

// fewestPeople keeps small numbers of other things from being read as a size.
const fewestPeople = 5

// participants returns the study's size, and the sentence's words for those counted.
// The body is asked only for a number that was randomised, and only if the abstract has none.
func participants(abstract []passage, body []sources.Section) (size int, who string) {
	var best headcount
	var counts []headcount
	for _, p := range abstract {
		if !sentenceBook().cues(p).has(othersWork) {
			counts = append(counts, headcounts(p)...)
		}
	}
	for _, h := range counts {
		if h.rank > best.rank {
			best = h
		}
	}
	if slices.ContainsFunc(counts, best.yieldsTo) {
		best = headcount{}
	}
	if best.rank == 0 {
		if size := totalOfGroups(abstract); size > 0 {
			return size, ""
		}
		best = randomisedInBody(body)
	}
	if best.rank == 0 || exceededByGroups(best.size, abstract) {
		return totalOfGroups(abstract), ""
	}
	return best.size, describePeople(best.in, best.start, best.noun)
}

// yieldsTo reports whether another number makes h doubtful as the size. Any larger one does
// if h is merely mentioned, and else a much larger one that is not of those screened.
func (h headcount) yieldsTo(other headcount) bool {
	if h.rank == mentioned {
		return other.size > h.size
	}
	return 2*other.size > 3*h.size && !other.screened
}

// exceededByGroups reports whether the first group sizes ("n = 40") that an abstract
// gives are more than a study of that size could hold.
func exceededByGroups(size int, abstract []passage) bool {
	for _, p := range abstract {
		groups := slices.DeleteFunc(groupSizes(p, 0), func(n int) bool { return n == size })
		if len(groups) > 0 {
			if mentions(p, "itt", "protocol") { // the sets analysed overlap
				return slices.Max(groups) > size
			}
			return slices.Max(groups) > size || len(groups) > 1 && groups[0]+groups[1] > size
		}
	}
	return false
}

// totalOfGroups reads "total n = 80", or adds up the two groups of
// "women were randomised to yoga (n = 40) or rest (n = 40)". It returns 0 if it finds neither.
func totalOfGroups(abstract []passage) int {
	for _, p := range abstract {
		if h, ok := first(countBook().hits(p), statedTotal); ok {
			size, _ := p.wholeNumber(h.end - 1)
			return size
		}
	}
	for _, p := range abstract {
		hits := countBook().hits(p)
		verb, ok := first(hits, allotted)
		if !ok {
			continue
		}
		who, named := first(hits, people)
		groups := groupSizes(p, verb.end)
		if named && who.start < verb.start && len(groups) == 2 && mentions(p, "or") && !union(hits).has(clusters|manyGroups) {
			return groups[0] + groups[1]
		}
		break
	}
	return 0
}

// groupSizes returns each number that follows "n =", from token start on.
func groupSizes(p passage, start int) []int {
	var sizes []int
	for i := start; i < len(p.tokens); i++ {
		if p.key(i) == "n" && p.key(i+1) == "=" {
			n, _ := p.wholeNumber(i + 2)
			sizes = append(sizes, n)
		}
	}
	return sizes
}

// afterShare returns the token after a percentage in brackets at token i, or i if there is none.
func afterShare(p passage, i int) int {
	if p.key(i) == "(" && p.key(i+2) == "%" && p.key(i+3) == ")" {
		return i + 4
	}
	return i
}

// randomisedInBody returns the number randomised, if the methods and results give only one,
// and open a sentence with it or call it a total.
func randomisedInBody(body []sources.Section) headcount {
	var found headcount
	for p := range sentencesIn(body, sources.Methods, sources.Results) {
		if !mentions(p, "randomised", "randomized", "randomly") {
			continue
		}
		for _, h := range headcounts(p) {
			switch {
			case h.rank != wasRandomised || sentenceBook().cues(p).has(othersWork|citation|planning|subgroup):
			case h.at > 0 && p.key(h.at-1) != "total" && p.key(h.at-2) != "total":
				return headcount{}
			case found.rank == 0:
				found = h
			case h.size != found.size:
				return headcount{}
			}
		}
	}
	return found
}

func inBrackets(p passage, i int) bool {
	before := p.text[:p.tokens[i].start]
	return strings.LastIndexAny(before, "([") > strings.LastIndexAny(before, ")]")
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
		if size < fewestPeople || p.key(i-1) != "=" && inBrackets(p, i) {
			continue
		}
		h := headcount{in: p, size: size, at: i, start: next, noun: peopleAfter(p, hits, next), screened: union(hits).has(sifted)}
		if p.key(i-1) == "=" { // "adults (n = 40) were randomised"
			h.noun = -1
			if covered(hits, countedAfter, i) && !covered(hits, perArm, i) {
				h.noun = i - 4
				h.start = modifiersBefore(p, h.noun)
			}
		}
		switch {
		case h.noun >= 0:
			h.rank = rankOf(p, hits, i, h.noun)
			all = append(all, h)
		case len(all) > 0 && startsAt(hits, allotted, afterShare(p, next)) && all[len(all)-1].rank == 0:
			// "Of 300 women screened, 80 were randomised"
			h = all[len(all)-1]
			h.size, h.rank = size, rankOf(p, hits, i, next-1)
			all = append(all, h)
		}
		i = next - 1
	}
	// "30 men and 32 women" gives no total.
	for i := 1; i < len(all); i++ {
		and := all[i].at - 1
		if p.key(and) == "and" && (all[i-1].noun == and-1 || all[i].rank > 0 && all[i-1].rank > 0) {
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
			if p.key(i+1) == "and" && covered(hits, people, i+2) {
				i += 2
			}
			return i
		}
		if key := p.key(i); !isModifier(key) && (key != "," && key != "/" || i == start) && (key != numberKey || p.key(i-1) != "type") || units[key] {
			break
		}
	}
	return -1
}

func isModifier(key string) bool {
	first, _ := utf8.DecodeRuneInString(key)
	return unicode.IsLetter(first) && !functionWords[key]
}

// rankOf judges the number at token i by the first verb that follows its noun, or one just before.
func rankOf(p passage, hits []hit, i, noun int) int {
	if covered(hits, partOfWhole|namedGroup, i) || isGlued(p, i) || isOneArm(hits, i, noun) {
		return 0
	}
	for _, h := range hits {
		switch {
		case h.end == i && h.cue == allotted:
			return wasRandomised
		case h.end == i && h.cue == entered:
			return tookPart
		case h.cue == sifted && h.start > i && h.start <= noun:
			return 0
		case h.start <= noun:
		case h.cue == firstArm && p.key(h.start) != "(" && (p.key(0) == "of" || startsAt(hits, allotted|entered, afterShare(p, h.end))):
			return 0 // the verb belongs to another number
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

// isOneArm reports whether the number at token i is that of one group:
// "40 women were assigned to yoga and 42 to rest", but not "82 women, 40 to yoga and 42 to rest".
func isOneArm(hits []hit, i, noun int) bool {
	for _, h := range hits {
		switch {
		case h.cue == secondArm && h.start == i-1:
			return slices.ContainsFunc(hits, func(verb hit) bool { return verb.cue == allotted && verb.start < i })
		case h.start > max(i, noun) && h.cue.has(firstArm|secondArm):
			return h.cue == secondArm
		}
	}
	return false
}

func unverbed(hits []hit, i int) int {
	if covered(hits, introduced, i) && !union(hits).has(remainder) {
		return mentioned
	}
	return 0
}

// isGlued reports whether a hyphen joins token i to the one before: "COVID-19 patients", "18–65".
func isGlued(p passage, i int) bool {
	if i <= 0 || i >= len(p.tokens) {
		return false
	}
	gap := p.text[p.tokens[i-1].end:p.tokens[i].start]
	return gap == "-" || gap == "–" || gap == "‐"
}
