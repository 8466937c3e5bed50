package draft

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"litreview/internal/terms"
)

// A mark is a citation in a paragraph.
type mark struct {
	start, end int
	// keep is what stays in the sentence: a link's words, or the authors of "Okafor et al. (2020)".
	keep  string
	works []pointer
	// weak is set for a mark that counts only in a sentence with no other.
	weak bool
}

// A pointer is a listed work's index, or else a work that is added to the draft if the mark counts.
type pointer struct {
	listed  int
	inline  *Work
	section string
}

const (
	surname = `(?:(?:van|von|de|der|den|del|da|di|la|le) ){0,2}\p{Lu}[\pL'’-]+`
	authors = `(` + surname + `(?: \p{Lu}[\pL'’-]+){0,4})(?:(?:, ` + surname + `){0,4},? (?:and|&) ` + surname + `|,? et al\.?| and colleagues|\s*等)?`
	years   = `(` + yearPattern + `(?:, ?` + yearPattern + `)*)(?:[,:] ?(?:pp?\. ?)?\d+(?:[–-]\d+)?)?`
	numbers = `\d{1,4}(?: ?[,;，–—-] ?\d{1,4})*`
)

var (
	placeLabel    = pattern(`^(\S+) · (.*?)(?:, p\. \d+)?$`)
	placeMark     = pattern(`\[((?:PMC|PMID:|PPR|arXiv:|doi:|local:)\S+ · [^\]]*)\]`)
	noteMark      = pattern(`\[\^([^\]]+)\]`)
	keyMark       = pattern(`\[[^\[\]@]{0,40}@[^\[\]]+\]|\B@\w[\w:-]*\w`)
	key           = pattern(`\B@(\w(?:[\w:.-]*\w)?)`)
	bracketMark   = pattern(`[\[［【](` + numbers + `)(?:, pp?\. ?[\d–-]+)?[\]］】](?:[–-]\[(\d{1,4})\])?`)
	roundMark     = pattern(`\((` + numbers + `)\)`)
	raisedMark    = pattern(`[¹²³⁴⁵⁶⁷⁸⁹][⁰¹²³⁴⁵⁶⁷⁸⁹]*(?:[,˒⁻–-] ?[⁰¹²³⁴⁵⁶⁷⁸⁹]+)*`)
	powerBase     = pattern(`(?:^|[^\pL\d.-])(?:10|[kcmdµμn]?m|\p{Lu}|[rsχη]|[Cc]hi|ft)$|\dm$|⁻$|(?:^|[\s(])$`)
	numberBefore  = pattern(`(\d+(?:\.\d+)?)%? ?(?:[a-z]+ )?$`)
	parenthesis   = pattern(`[(（\[][^()（）\[\]]{4,600}[)）\]]`)
	authorYear    = pattern(authors + `,? ` + years + `\s*(?:[;；,)）\]])`)
	titleYear     = pattern(`["“]([^"“”]{4,}?)[,.]?["”],? (` + yearPattern + `)`)
	narrativeMark = pattern(authors + `(?:['’]s)?( ?[(（]` + years + `[)）])`)
	notAnAuthor   = pattern(`^(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)(?:uary|ruary|ch|il|e|y|ust|tember|ober|ember)?$`)
	labelOnly     = pattern(`(?i)^\W*(?:[\d\W¹²³⁴⁵⁶⁷⁸⁹⁰]*|source|link|ref|doi|pubmed|pmc|arxiv|[\w.-]+\.[a-z]{2,})\W*$`)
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
	m.each(keyMark, m.keys)
	m.each(parenthesis, m.titled)
	for _, q := range quoteSpans(text) {
		// A mark may stand just inside the closing quotation mark.
		for i := q[0]; i < q[1] && len(text[i:q[1]]) > len("[10]”"); i++ {
			m.taken[i] = true
		}
	}
	for _, s := range findIDs(text) {
		var w Work
		w.note(text[s[0]:s[1]])
		m.add(mark{start: s[0], end: s[1], works: []pointer{{inline: &w}}, weak: !w.isIdentified()})
	}
	if !r.isReport || len(m.marks) == 0 {
		m.each(bracketMark, m.bracketed)
		m.each(raisedMark, m.raised)
		m.each(roundMark, m.round)
		m.each(narrativeMark, m.narrative)
		m.each(parenthesis, m.parenthetical)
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

func (m *marker) link(g []string, _ int) mark {
	label, address := strings.TrimSpace(g[1]), g[2]
	if parts := placeLabel().FindStringSubmatch(oneLine(label)); parts != nil && identifier().MatchString(parts[1]) {
		return mark{works: []pointer{place(label, address)}}
	}
	var w Work
	w.noteAll(label + " " + address)
	found := mark{works: []pointer{{inline: &w}}, weak: !w.isIdentified()}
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

// maxRange is the most references that one mark such as [2-40] may span.
const maxRange = 100

// expand returns the numbers of "1, 3-5", or nil if they cannot be those of references.
func expand(list string) []int {
	var all []int
	for part := range strings.FieldsFuncSeq(list, func(r rune) bool { return strings.ContainsRune(",;，", r) }) {
		ends := strings.FieldsFunc(part, func(r rune) bool { return r < '0' || r > '9' })
		if len(ends) == 0 {
			return nil
		}
		first, _ := strconv.Atoi(ends[0])
		last, _ := strconv.Atoi(ends[len(ends)-1])
		if first < 1 || last < first || last > MaxWorks || len(all)+last-first > maxRange {
			return nil
		}
		for n := first; n <= last; n++ {
			all = append(all, n)
		}
	}
	return all
}

// byNumber returns the mark for some numbers, and whether the reference list has them all.
func (m *marker) byNumber(list string) (found mark, listed bool) {
	listed = true
	for _, n := range expand(list) {
		if i, ok := m.numbered[n]; ok {
			found.works = append(found.works, pointer{listed: i})
			continue
		}
		listed = false
		found.works = append(found.works, pointer{inline: &Work{Label: "[" + strconv.Itoa(n) + "]", Dangling: len(m.numbered) > 0}})
	}
	return found, listed
}

// isSpread reports whether list is the range around a number before it, as in "a median of 5 days [3–7]".
func isSpread(before, list string) bool {
	all, match := expand(list), numberBefore().FindStringSubmatch(before)
	if len(all) < 2 || match == nil {
		return false
	}
	middle, _ := strconv.ParseFloat(match[1], 64)
	return float64(all[0]) <= middle && middle <= float64(all[len(all)-1])
}

func (m *marker) bracketed(g []string, at int) mark {
	list := strings.TrimSuffix(g[1]+"-"+g[2], "-")
	found, listed := m.byNumber(list)
	// Two numbers that the list lacks are more likely an interval than a slip.
	if isSpread(m.before(at), list) || !listed && len(found.works) > 1 && len(m.numbered) > 0 && found.works[0].inline != nil {
		return mark{}
	}
	return found
}

func (m *marker) raised(g []string, at int) mark {
	if found, listed := m.byNumber(lowerer.Replace(g[0])); listed && !powerBase().MatchString(m.before(at)) {
		return found
	}
	return mark{}
}

// round reads "(3)" as a citation only in a text that numbers its citations in no other way.
func (m *marker) round(g []string, at int) mark {
	opens := at == 0 || strings.HasSuffix(m.before(at), ": ")
	if found, listed := m.byNumber(g[1]); listed && !m.hasBrackets && !opens && !isSpread(m.before(at), g[1]) {
		return found
	}
	return mark{}
}

func (m *marker) narrative(g []string, _ int) mark {
	found := m.byAuthor(g[1], g[3])
	// Without an entry or "et al.", "the Health Survey (2019)" may be no citation at all.
	if found.weak && !strings.Contains(g[0], " et al") && !strings.Contains(g[0], " and ") && !strings.Contains(g[0], " & ") {
		return mark{}
	}
	found.keep = strings.TrimSuffix(g[0], g[2])
	return found
}

func (m *marker) parenthetical(g []string, _ int) mark {
	found := mark{weak: true}
	rest := authorYear().ReplaceAllStringFunc(g[0], func(cite string) string {
		parts := authorYear().FindStringSubmatch(cite)
		if notAnAuthor().MatchString(parts[1]) {
			return cite
		}
		one := m.byAuthor(parts[1], parts[2])
		found.works, found.weak = append(found.works, one.works...), found.weak && one.weak
		return ""
	})
	if found.works == nil {
		return mark{}
	}
	if strings.ContainsAny(rest, "0123456789") { // as in "(RR 0.8; Okafor 2020)"
		found.keep = "(" + strings.Trim(rest, "(（[]）);, ") + ")"
	}
	return found
}

// titled reads a parenthesis that cites a work with no author by its title, as in (“Tea and Sleep” 2020).
func (m *marker) titled(g []string, at int) mark {
	var works []pointer
	rest := titleYear().ReplaceAllStringFunc(g[0], func(cite string) string {
		parts := titleYear().FindStringSubmatch(cite)
		for _, e := range m.byYear[parts[2]] {
			if strings.HasPrefix(strings.TrimLeft(terms.Fold(m.Works[e.work].Entry), `"“`), terms.Fold(parts[1])) {
				works = append(works, pointer{listed: e.work})
			}
		}
		return ""
	})
	if works == nil {
		return mark{}
	}
	others := m.parenthetical([]string{rest}, at)
	return mark{works: append(works, others.works...), keep: others.keep}
}

// byAuthor finds the entries whose first author ends a run of capitalised words, which may begin with "In" or "See".
func (m *marker) byAuthor(name, yearList string) mark {
	var found mark
	words := strings.Fields(strings.TrimSuffix(strings.TrimSuffix(name, "'s"), "’s"))
	for _, y := range year().FindAllString(yearList, -1) {
		var matches []int
		for i := 0; i < len(words) && matches == nil; i++ {
			matches = m.entriesBy(terms.Fold(strings.Join(words[i:], " ")), y)
		}
		if matches == nil {
			found.works, found.weak = append(found.works, pointer{inline: &Work{Label: name + " " + y}}), true
		}
		for _, i := range matches {
			found.works = append(found.works, pointer{listed: i})
		}
	}
	return found
}

// entriesBy returns the entries of a year that name an author first. "2020b" falls back on all of 2020.
func (r *reader) entriesBy(name, y string) []int {
	var matches []int
	for _, e := range r.byYear[y] {
		if strings.Contains(e.firstAuthor, " "+name+" ") {
			matches = append(matches, e.work)
		}
	}
	if matches == nil && len(y) > 4 {
		return r.entriesBy(name, y[:4])
	}
	return matches
}
