package appraise

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"litreview/sources"
)

// mostNames bounds each list of data sets, metrics and baselines.
const mostNames = 5

func isComputational(title passage, abstract []passage) bool {
	c := experimentBook().cues(title)
	for _, p := range abstract {
		c |= experimentBook().cues(p)
	}
	return c.has(computing)
}

// experiments returns what a computational paper tested on, by and against, the most named first.
func experiments(paper sources.Paper) (datasets, metrics, baselines []string) {
	var data, measures, rivals census
	own, _, _ := strings.Cut(paper.Title, ":")
	all := slices.Concat(paper.Abstract, paper.Body)
	for p := range sentencesIn(all, "", sources.Methods, sources.Results, sources.Conclusion) {
		for _, h := range experimentBook().hits(p) {
			switch h.cue {
			case dataFollows:
				data.add(namesFrom(p, h.end)...)
			case dataPrecedes:
				data.add(nameBefore(p, h.start))
			case metric:
				measures.add(strings.ReplaceAll(p.words(h.start, h.end), "-", " "))
			case baselineFollows:
				rivals.add(namesFrom(p, h.end)...)
			case baselinePrecedes:
				rivals.add(rivalBefore(p, h.start))
			}
		}
	}
	return data.top(own), measures.top(own), rivals.top(own)
}

// namesFrom reads a list of proper names that starts at token i: "C4 [3], the Pile and WikiText-103".
func namesFrom(p passage, i int) []string {
	var names []string
	for i < len(p.tokens) {
		switch key := p.key(i); {
		case key == "the", key == ":", len(names) > 0 && (key == "," || key == "and" || key == referenceKey):
			i++
		case key == "(" && len(names) > 0:
			for i < len(p.tokens) && p.key(i-1) != ")" {
				i++
			}
		case isName(p, i):
			start := i
			for i++; i < len(p.tokens) && (isGlued(p, i) || isName(p, i)); {
				i++
			}
			if p.key(i) == "et" {
				return names
			}
			names = append(names, p.words(start, i))
		default:
			return names
		}
	}
	return names
}

// nameBefore returns the proper name that ends before token end, or "".
func nameBefore(p passage, end int) string {
	if p.key(end-1) == referenceKey {
		end--
	}
	start := end
	for start > 1 && (isName(p, start-1) || isGlued(p, start-1) || start < end && isGlued(p, start)) {
		start--
	}
	if !isName(p, start) {
		return ""
	}
	return p.words(start, end)
}

// rivalBefore reads "the vanilla MoE baseline", whose name may open with a plain word.
func rivalBefore(p passage, end int) string {
	for start := end - 2; start >= max(0, end-3); start-- {
		if plainRivals[p.key(start)] && isName(p, end-1) {
			return p.words(start, end)
		}
	}
	return nameBefore(p, end)
}

func isName(p passage, i int) bool {
	key := p.key(i)
	return i > 0 && len(key) > 1 && isModifier(key) && !notNames[key] && strings.ContainsFunc(p.words(i, i+1), unicode.IsUpper)
}

// A census counts names, whatever their case, in the order of their first use.
type census []counted

type counted struct {
	name  string
	times int
}

func (c *census) add(names ...string) {
	for _, name := range names {
		if i := slices.IndexFunc(*c, func(n counted) bool { return strings.EqualFold(n.name, name) }); i >= 0 {
			(*c)[i].times++
		} else if name != "" {
			*c = append(*c, counted{name, 1})
		}
	}
}

// top returns the most used names, without that of the paper's own method.
func (c census) top(own string) []string {
	slices.SortStableFunc(c, func(a, b counted) int { return cmp.Compare(b.times, a.times) })
	var names []string
	for _, n := range c {
		if len(names) < mostNames && !strings.EqualFold(n.name, own) {
			names = append(names, n.name)
		}
	}
	return names
}
