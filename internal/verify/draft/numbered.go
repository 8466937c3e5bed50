package draft

import (
	"strconv"
	"strings"

	"litreview/internal/quantity"
)

const (
	numbers = `\d{1,4}(?:(?: ?[,;，–—-] ?|,? (?:and|&) )\d{1,4})*`
	locator = `(?:, (?:pp?\.|[Tt]able|[Ff]ig(?:ure|\.)?|[Ss]ec(?:tion|\.)|[Cc]h(?:apter|\.)) ?[\d.–-]+)?`
	// raisedNumbers leaves out a zero in front, which no reference has.
	raisedNumbers = `[¹²³⁴⁵⁶⁷⁸⁹][⁰¹²³⁴⁵⁶⁷⁸⁹]*(?:[,˒⁻–-] ?[⁰¹²³⁴⁵⁶⁷⁸⁹]+)*`
	refWord       = `(?:ref(?:erence)?s?\.?|sources?|cite|citations?):? ?`
)

var (
	bracketMark = pattern(`[\[［【](?:(?:see(?: also)?|e\.g\.|cf\.),? )?(` + numbers + `)` + locator + `[\]］】](?:[–-]\[(\d{1,4})\])?`)
	wordedMark  = pattern(`(?i)[(\[](?:(?:see(?: also)?|e\.g\.|cf\.),? )?` + refWord + `(` + numbers + `)` + locator + `[)\]]|\brefs?\. ?(\d{1,4}(?:[,–-]\d{1,4})*)`)
	toolMark    = pattern(`[【\[](\d{1,4})(:\d+)?†[^【】\[\]]{0,200}[】\]]`) // a chatbot's
	roundMark   = pattern(`\((` + numbers + `)\)`)
	raisedMark  = pattern(`⁽` + raisedNumbers + `⁾|` + raisedNumbers)
	flatMark    = pattern(`(?:\pL{4}|[)%”])[.,](\d{1,3}(?:[,–-]\d{1,3})*)(?:$| \pL)`)

	numberBefore   = pattern(`(\d+(?:\.\d+)?)%? ?(?:[a-z]+ )?$`)
	intervalBefore = pattern(`(?i)(?:\b(?:CI|IQR|range|interval|between|within)|[=∈])[:,]? ?$`)

	powerOfTen = pattern(`(?:^|[^\pL\d.-])10$`)
	squareBase = pattern(`(?:^|[^\pL\d.-])(?:[kcmdµμn]?m|\pL|\p{Greek}\pL|[Cc]hi|ft)$|\dm$`)
	namedKind  = pattern(`(?i)\b(?:vitamins?|hepatitis|influenza|group|type|class|grade|phase|stage|factor|protein|arm) \pL$`)
	symbol     = pattern(`\d$|(?:^|\PL)\pL$`)
	wordStart  = pattern(`(?:^|[\s(\[/-])$`)
	isotope    = pattern(`^m?\p{Lu}`)
	notation   = pattern(`^(?:[+⁺⁻]|\pL? ?[=<>≤≥])`) // of a charge, or a statistic
)

// maxRange is the most references that one mark such as [2-40] may span.
const maxRange = 100

// expand returns the numbers of "1, 3-5", or nil if they cannot be those of references.
func expand(list string) []int {
	var all []int
	for part := range strings.FieldsFuncSeq(strings.NewReplacer(", and ", ",", " and ", ",", " & ", ",").Replace(list), func(r rune) bool { return strings.ContainsRune(",;，", r) }) {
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
		return len(all) >= 2 && intervalBefore().MatchString(before)
	}
	if said := quantity.Read(match[0]).Quantities; len(said) > 0 && said[0].Unit == quantity.Count { // "in 2 trials [1-3]"
		return false
	}
	middle, _ := strconv.ParseFloat(match[1], 64)
	return intervalBefore().MatchString(before) || float64(all[0]) <= middle && middle <= float64(all[len(all)-1])
}

func (m *marker) bracketed(g []string, at int) mark {
	list := strings.TrimSuffix(g[1]+"-"+g[2], "-")
	if isSpread(m.before(at), list) {
		return mark{}
	}
	found, _ := m.byNumber(list)
	return found
}

// worded reads a mark that can only be a citation: "(ref. 1)" or "【1†L10-L14】".
func (m *marker) worded(g []string, _ int) mark {
	if strings.HasPrefix(g[2], ":") { // a place in a chatbot's own results
		return mark{works: []pointer{{inline: &Work{Label: g[0]}}}}
	}
	found, _ := m.byNumber(g[1] + g[2])
	return found
}

// raised reads a superscript, unless it is a power, a charge, a statistic's or an isotope's mass.
func (m *marker) raised(g []string, at int) mark {
	list, before, after := lowerer.Replace(strings.Trim(g[0], "⁽⁾")), m.before(at), m.after(at+len(g[0]))
	found, listed := m.byNumber(list)
	isKind := namedKind().MatchString(before)
	switch {
	case strings.HasPrefix(g[0], "⁽"):
	case at == 0, strings.HasSuffix(before, "⁻"), notation().MatchString(after), wordStart().MatchString(before) && isotope().MatchString(after):
		return mark{}
	case len(found.works) == 1 && !isKind &&
		(powerOfTen().MatchString(before) || (list == "2" || list == "3") && squareBase().MatchString(before) || !listed && symbol().MatchString(before)):
		return mark{}
	case !listed && !strings.ContainsAny(m.text, ".。?!"): // authors and their affiliations
		return mark{}
	}
	return found
}

// round reads "(3)" as a citation only in a text that numbers its citations in no other way.
func (m *marker) round(g []string, at int) mark {
	before := m.before(at)
	if at == 0 || strings.HasSuffix(before, ": ") || m.hasBrackets || len(m.numbered) == 0 || isSpread(before, g[1]) {
		return mark{}
	}
	found, listed := m.byNumber(g[1])
	if !listed && symbol().MatchString(strings.TrimRight(before, " %")) { // a mean and its deviation
		return mark{}
	}
	return found.doubted()
}

// flattened adds the superscripts of a text that was pasted without its formatting: "in sepsis.1 Sheep".
func (m *marker) flattened() {
	if m.hasBrackets || len(m.numbered) == 0 {
		return
	}
	for _, at := range flatMark().FindAllStringSubmatchIndex(m.text, -1) {
		if found, _ := m.byNumber(m.text[at[2]:at[3]]); found.works != nil {
			found.start, found.end = at[2], at[3]
			m.add(found.doubted())
		}
	}
}

// doubted makes the numbers that the list lacks no fault, for a mark that may be a plain number.
func (m mark) doubted() mark {
	for _, p := range m.works {
		if p.inline != nil {
			p.inline.Label, p.inline.Dangling = "("+strings.Trim(p.inline.Label, "[]")+")", false
		}
	}
	return m
}
