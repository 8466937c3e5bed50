package quantity

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// normalize leaves one way to write each digit, sign and power, and removes what is invisible.
func normalize(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII }) {
		return text
	}
	var b strings.Builder
	raised := false
	for _, r := range patterns().thinSpace.ReplaceAllString(text, "$1,$2") {
		isRaised := strings.ContainsRune("⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺", r)
		if isRaised && !raised {
			b.WriteByte('^')
		}
		raised = isRaised
		switch {
		case unicode.In(r, unicode.Cf, unicode.Mn, unicode.Me, unicode.Other_Default_Ignorable_Code_Point):
		case r == '，': // parts clauses, never thousands
			b.WriteString(", ")
		case strings.ContainsRune("¼½¾⅓⅔", r):
			b.WriteString(" " + string(r))
		default:
			b.WriteRune(r)
		}
	}
	return strings.Map(plain, norm.NFKC.String(b.String()))
}

func plain(r rune) rune {
	switch {
	case r >= '\u2010' && r <= '\u2013', r == '\u2212':
		return '-'
	case r == '≤', r == '⩽':
		return '<'
	case r == '≥', r == '⩾':
		return '>'
	case r == '⁄', r == '∕':
		return '/'
	case r == '〇':
		return '零'
	case r == '兩':
		return '两'
	case r == '∙', r == '⋅', r == '٫':
		return '·'
	case r > unicode.MaxASCII && unicode.IsDigit(r):
		// Unicode keeps each script's digits in runs of ten, from zero up.
		zero := r
		for unicode.IsDigit(zero - 1) {
			zero--
		}
		return '0' + (r-zero)%10
	}
	return r
}

var patterns = sync.OnceValue(func() (p struct{ marker, pointer, number, interval, thinSpace, level, confidence *regexp.Regexp }) {
	p.marker = regexp.MustCompile(`\[\s*(\d{1,3})(?:\s*[-,;]\s*(\d{1,3}))?((?:\s*[-,;]\s*\d{1,3})*)\s*\]`)
	p.pointer = regexp.MustCompile(`(?i)\b(?:tables?|fig(?:ure)?s?\.?|appendix|section|eq(?:uation)?\.?|file|refs?\.?)\s*S?\d+(?:\.\d+)?[a-z]?\b(?: ?%)?`)
	p.interval = regexp.MustCompile(`(?i)\b(?:CI|IQR|range|interval)[ :=,]*$`)
	p.thinSpace = regexp.MustCompile(`(\d)[\x{2009}\x{202F}](\d{3})\b`)
	p.level = regexp.MustCompile(`(?i)^[ \-\[(的]*(?:C\.?r?I\b|CIs\b|confidence|credib|uncertainty|置信|可信)`)
	p.confidence = regexp.MustCompile(`\bCI[ _(]*$`)
	p.number = regexp.MustCompile(`(\d+(?:\.\d+)?)\D{0,12}$`)
	return p
})

// cutMarkers takes reference markers out of text. Two numbers in brackets are
// kept if they enclose the number before them, as in "median 5 [3-8]", or follow "CI".
func cutMarkers(text string) (rest string, markers []string) {
	var b strings.Builder
	end := 0
	for _, m := range patterns().marker.FindAllStringSubmatchIndex(text, -1) {
		if m[4] >= 0 && m[6] == m[7] && encloses(text[max(0, m[0]-32):m[0]], text[m[2]:m[3]], text[m[4]:m[5]]) {
			continue
		}
		b.WriteString(text[end:m[0]] + " ; ")
		markers, end = append(markers, strings.Join(strings.Fields(text[m[0]:m[1]]), "")), m[1]
	}
	return b.String() + text[end:], markers
}

func encloses(before, low, high string) bool {
	if patterns().interval.MatchString(before) {
		return true
	}
	last := patterns().number.FindStringSubmatch(before)
	if last == nil {
		return false
	}
	value := func(s string) float64 {
		v, _ := strconv.ParseFloat(s, 64) // the patterns admit only numbers
		return v
	}
	return value(low) <= value(last[1]) && value(last[1]) <= value(high)
}

// cutPointers takes "Table 2" and the like out of text, and returns them as names.
func cutPointers(text string) (rest string, names []string) {
	rest = patterns().pointer.ReplaceAllStringFunc(text, func(pointer string) string {
		if strings.HasSuffix(pointer, "%") { // "caesarean section 25%"
			return pointer
		}
		names = append(names, strings.NewReplacer("ures", "", "ure", "", "figs", "fig", "ables", "able").Replace(foldName(pointer)))
		return " ; "
	})
	return rest, names
}

func foldName(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}
