package draft

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// A mark is a citation in a paragraph.
type mark struct {
	start, end int
	// keep is what stays in the sentence: a link's words, or the authors of "Okafor et al. (2020)".
	keep  string
	works []pointer
	// weak is set for a mark that counts only in a sentence with no other.
	weak bool
	// vague is set for a weak mark that may be no citation at all, or only a name for the sentence's other one.
	vague bool
	// byline is the author and year that the mark, or the words before it, give.
	byline Byline
}

// A pointer is a listed work's index, or else a work that is added to the draft if the mark counts.
type pointer struct {
	listed  int
	inline  *Work
	section string
}

var (
	placeLabel = pattern(`^(\S+) · (.*?)(?:, p\. \d+)?$`)
	placeMark  = pattern(`\[((?:PMC|PMID:|PPR|arXiv:|doi:|local:)\S+ · [^\]]*)\]`)
	noteMark   = pattern(`\[\^([^\]]+)\]`)
	keyMark    = pattern(`\[[^\[\]@]{0,40}@[^\[\]]+\]|\B@\w[\w:-]*\w`)
	key        = pattern(`\B@(\w(?:[\w:.-]*\w)?)`)
	labelOnly  = pattern(`(?i)^\W*(?:[\d\W¹²³⁴⁵⁶⁷⁸⁹⁰]*|source|link|ref|doi|pubmed|pmc|arxiv|[\w.-]+\.[a-z]{2,})\W*$`)
)

// A marker collects the marks of one paragraph. Of two that overlap, the first that was added stands.
type marker struct {
	*reader
	text  string
	taken []bool
	marks []mark
}

// marksIn returns a paragraph's citations in order. Those inside a quotation are the quoted paper's own.
func (r *reader) marksIn(text string) []mark {
	m := &marker{reader: r, text: text, taken: make([]bool, len(text))}
	m.each(link, m.link)
	m.each(noteMark, func(g []string, _ int) mark { return mark{works: m.notePointers(g[1])} })
	m.each(placeMark, func(g []string, _ int) mark { return mark{works: []pointer{place(g[1], "")}} })
	if len(r.keyed) > 0 {
		m.each(keyMark, m.keys)
	}
	m.each(parenthesis, m.titled)
	for _, q := range quoteSpans(text) {
		// A mark may stand just inside the closing quotation mark.
		for i := q[0]; i < q[1] && len(text[i:q[1]]) > len("[10]”"); i++ {
			m.taken[i] = true
		}
	}
	m.each(keyMark, m.keys)
	for _, s := range findIDs(text) {
		var w Work
		w.note(text[s[0]:s[1]])
		m.add(mark{start: s[0], end: s[1], works: []pointer{{inline: &w}}, weak: !w.isIdentified(), byline: m.bylineBefore(s[0])})
	}
	if !r.isReport || len(m.marks) == 0 {
		m.each(bracketMark, m.bracketed)
		m.each(wordedMark, m.worded)
		m.each(toolMark, m.worded)
		m.each(raisedMark, m.raised)
		m.each(roundMark, m.round)
		m.each(narrativeMark, m.narrative)
		m.each(parenthesis, m.parenthetical)
	}
	if !r.isReport {
		m.flattened()
		m.each(undatedMark, m.undated)
	}
	slices.SortFunc(m.marks, func(a, b mark) int { return cmp.Compare(a.start, b.start) })
	return m.marks
}

// each adds the mark that read makes of each match's groups and offset.
func (m *marker) each(p lazyPattern, read func(groups []string, at int) mark) {
	for _, at := range p().FindAllStringSubmatchIndex(m.text, -1) {
		groups := make([]string, len(at)/2)
		for i := range groups {
			if at[2*i] >= 0 {
				groups[i] = m.text[at[2*i]:at[2*i+1]]
			}
		}
		if found := read(groups, at[0]); found.works != nil || found.keep != "" {
			found.start, found.end = at[0], at[1]
			m.add(found)
		}
	}
}

func (m *marker) add(found mark) {
	if slices.Contains(m.taken[found.start:found.end], true) {
		return
	}
	for i := found.start; i < found.end; i++ {
		m.taken[i] = true
	}
	m.marks = append(m.marks, found)
}

// before returns the few bytes that precede an offset.
func (m *marker) before(at int) string { return m.text[max(0, at-24):at] }

// after returns the few bytes that follow an offset.
func (m *marker) after(at int) string { return m.text[at:min(len(m.text), at+24)] }

// place reads a report's citation: "PMC1065065 · Results".
func place(label, address string) pointer {
	parts := placeLabel().FindStringSubmatch(oneLine(label))
	if parts == nil {
		parts = []string{"", label, ""}
	}
	var w Work
	w.note(parts[1])
	w.noteAll(address)
	return pointer{inline: &w, section: parts[2]}
}

func (m *marker) link(g []string, at int) mark {
	label, address := strings.TrimSpace(g[1]), g[2]
	if parts := placeLabel().FindStringSubmatch(oneLine(label)); parts != nil && identifier().MatchString(parts[1]) {
		return mark{works: []pointer{place(label, address)}}
	}
	var w Work
	w.noteAll(label + " " + address)
	found := mark{works: []pointer{{inline: &w}}, weak: !w.isIdentified(), byline: bylineEnding(label)}
	if found.byline.Author == "" {
		found.byline = m.bylineBefore(at)
	}
	number, _ := strconv.Atoi(lowerer.Replace(strings.Trim(label, "[]")))
	if i, ok := m.numbered[number]; ok && !w.isIdentified() {
		return mark{works: []pointer{{listed: i}}}
	}
	if !labelOnly().MatchString(withoutIDs(label)) {
		found.keep = strings.TrimRight(year().ReplaceAllStringFunc(label, func(y string) string {
			if authorYear().MatchString(strings.ReplaceAll(label, "(", "") + ")") {
				return ""
			}
			return y
		}), " ,")
	}
	if w.name() == "" {
		return mark{keep: cmp.Or(label, " ")}
	}
	return found
}

func (m *marker) keys(g []string, _ int) mark {
	var found mark
	for _, k := range key().FindAllStringSubmatch(g[0], -1) {
		if i, ok := m.keyed[k[1]]; ok {
			found.works = append(found.works, pointer{listed: i})
		} else if g[0][0] == '[' {
			found.works = append(found.works, pointer{inline: &Work{Label: k[0]}})
		}
	}
	return found
}
