package draft

import (
	"slices"
	"strings"
	"unicode"

	"litreview/internal/terms"
)

const (
	surname = `(?:(?:van|von|de|der|den|del|da|di|la|le) ){0,2}\p{Lu}[\pL'’-]+`
	others  = `,? et al\.?| and (?:colleagues|co-?workers)`
	authors = `(` + surname + `(?: \p{Lu}[\pL'’-]+){0,4}|\p{Han}[\p{Han}、]{0,11})(?: \[[^\[\]]{2,20}\])?` +
		`(?:(?:, ` + surname + `){0,4},? (?:and|&) (?:` + surname + `|\p{Han}{1,4})|` + others + `|\s*等人?)?`
	years = `(` + datePattern + `(?:, ?` + yearPattern + `)*)(?:[,:] ?(?:pp?\. ?)?\p{Lu}?\d+(?:[–-]\p{Lu}?\d+)?)?`
)

var (
	parenthesis   = pattern(`[(（](?:[^()（）\[\]]|\[[^\[\]\d]+\]){4,600}[)）]|\[[^()（）\[\]]{4,600}\]`)
	authorYear    = pattern(authors + `(?:,? |， ?)` + years + `\s*(?:[;；,)）\]])`)
	titleYear     = pattern(`["“]([^"“”]{4,}?)[,.]?["”],? (` + datePattern + `)`)
	narrativeMark = pattern(authors + `(?:['’]s?)?( ?[(（\[]` + years + `(?:, [\pL. ]{2,30}\d{0,3})?[)）\]])`)
	undatedMark   = pattern(`(` + surname + `)(?:` + others + `)(?:,? (` + yearPattern + `)\b)?`)
	notAnAuthor   = pattern(`^(?:(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)(?:uary|ruary|ch|il|e|y|ust|tember|ober|ember)?|In|Since|From|Until|Accessed)$`)
	coauthors     = pattern(` et al| and | & |等`)
)

func (m *marker) narrative(g []string, _ int) mark {
	if notAnAuthor().MatchString(g[1]) {
		return mark{}
	}
	found := m.byAuthor(g[1], g[3])
	// Without an entry or "et al.", "the Health Survey (2019)" may be no citation at all.
	found.vague = found.weak && !coauthors().MatchString(g[0]) && len(m.numbered) > 0
	found.keep, found.byline = strings.TrimSuffix(g[0], g[2]), Byline{Author: g[1], Years: yearsIn(g[3])}
	return found
}

// undated reads "Okafor et al." with no year in brackets, in a text that cites by author and year.
func (m *marker) undated(g []string, _ int) mark {
	if len(m.numbered) > 0 || len(m.byYear) == 0 {
		return mark{}
	}
	found := m.byAuthor(g[1], g[2])
	if g[2] == "" {
		var matches []int
		for key := range m.byYear {
			matches = append(matches, m.entriesBy(g[1], key)...)
		}
		found.works = []pointer{{inline: &Work{Label: g[0]}}}
		if slices.Sort(matches); len(slices.Compact(matches)) == 1 {
			found.works = []pointer{{listed: matches[0]}}
		}
	}
	found.keep, found.weak, found.vague = g[0], true, true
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
		found.byline = Byline{Author: parts[1], Years: yearsIn(parts[2])}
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
		parts, before := titleYear().FindStringSubmatch(cite), len(works)
		for _, e := range m.byYear[dateKey(parts[2])] {
			if strings.HasPrefix(strings.TrimLeft(terms.Fold(m.Works[e.work].Entry), `"“`), terms.Fold(parts[1])) {
				works = append(works, pointer{listed: e.work})
			}
		}
		if len(works) == before {
			works = append(works, pointer{inline: &Work{Label: "“" + parts[1] + "” " + parts[2]}})
		}
		return ""
	})
	if works == nil || identifier().MatchString(rest) {
		return mark{}
	}
	others := m.parenthetical([]string{rest}, at)
	return mark{works: append(works, others.works...), keep: others.keep}
}

// byAuthor finds the entries whose first author ends a run of words, which may begin with "In" or "See".
func (m *marker) byAuthor(name, dates string) mark {
	var found mark
	for _, written := range date().FindAllString(dates, -1) {
		var matches []int
		for _, ending := range endings(name) {
			if matches = m.entriesBy(ending, dateKey(written)); matches != nil {
				break
			}
		}
		if matches == nil {
			found.works, found.weak = append(found.works, pointer{inline: &Work{Label: name + " " + written}}), true
		}
		for _, i := range matches {
			found.works = append(found.works, pointer{listed: i})
		}
	}
	return found
}

var laterAuthors = pattern(`(?:['’]s|等人?|[和与、]\p{Han}{1,3})+$`)

// endings returns what the first author in a run of words may be, longest first.
func endings(run string) (names []string) {
	run = laterAuthors().ReplaceAllString(run, "")
	for i, r := range run {
		if i == 0 || run[i-1] == ' ' || unicode.Is(unicode.Han, r) {
			names = append(names, run[i:])
		}
	}
	return names
}

// dateKey is the same for every way of saying that a work has no year.
func dateKey(written string) string {
	if year().MatchString(written) {
		return written
	}
	return "n.d."
}

func initialsOf(name string) string {
	var initials []rune
	for word := range strings.FieldsSeq(name) {
		if first := []rune(word)[0]; unicode.IsUpper(first) {
			initials = append(initials, first)
		}
	}
	return string(initials)
}

var chinese = pattern(`^\p{Han}+$`)

// entriesBy returns the entries of a date that name an author first: in full, by a group's
// initials, or by a Chinese family name. "2020b" falls back on all of 2020.
func (r *reader) entriesBy(name, key string) []int {
	var matches []int
	folded, isChinese := " "+terms.Fold(name), chinese().MatchString(name)
	for _, e := range r.byYear[key] {
		if strings.Contains(e.firstAuthor, folded+" ") || isChinese && strings.HasPrefix(e.firstAuthor, folded) || len(name) >= 3 && strings.HasPrefix(e.initials, name) {
			matches = append(matches, e.work)
		}
	}
	if matches == nil && len(key) > 4 {
		return r.entriesBy(name, key[:4])
	}
	return matches
}
