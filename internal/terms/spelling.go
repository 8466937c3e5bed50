package terms

import (
	"slices"
	"strings"
)

// spellings pairs the British and the American form of a piece of a word.
var spellings = [][2]string{
	{"rrhoe", "rrhe"}, {"pnoea", "pnea"}, {"oedem", "edem"}, {"oesoph", "esoph"}, {"oestr", "estr"},
	{"foet", "fet"}, {"coeliac", "celiac"}, {"haem", "hem"}, {"aemi", "emi"}, {"paed", "ped"},
	{"anaesth", "anesth"}, {"gynaec", "gynec"}, {"caesar", "cesar"}, {"faec", "fec"}, {"aetiol", "etiol"},
	{"tumour", "tumor"}, {"colour", "color"}, {"behaviour", "behavior"}, {"labour", "labor"},
	{"neighbour", "neighbor"}, {"favour", "favor"}, {"odour", "odor"}, {"fibre", "fiber"},
	{"centre", "center"}, {"litre", "liter"}, {"programme", "program"}, {"sulph", "sulf"},
	{"ageing", "aging"}, {"leucoc", "leukoc"}, {"analyse", "analyze"},
	{"isation", "ization"}, {"omis", "omiz"}, {"alise", "alize"}, {"terise", "terize"}, {"imis", "imiz"},
	{"ilise", "ilize"}, {"unise", "unize"}, {"dise", "dize"},
}

// American returns a lower-case word in American spelling.
func American(word string) string {
	return respell(word, 0, 1)
}

func respell(word string, from, to int) string {
	for _, pair := range spellings {
		at := strings.Index(word, pair[from])
		if at < 0 || strings.Contains(word, pair[to]) && len(pair[to]) > len(pair[from]) {
			continue
		}
		if isSuffix := strings.Contains(pair[0], "is"); isSuffix && at < 3 {
			continue // "disease", "promise"
		}
		word = word[:at] + pair[to] + word[at+len(pair[from]):]
	}
	return word
}

// minPrefix is the shortest stem that is searched for with any ending. Shorter ones begin too many words.
const minPrefix = 5

// SearchForms returns the terms that find a word in a source that does no stemming:
// both spellings, each with an open ending or in singular and plural.
func SearchForms(word string) []string {
	if IsAbbreviation(word) {
		singular := strings.TrimSuffix(word, "s")
		return slices.Compact([]string{singular, word})
	}
	if strings.ContainsFunc(word, func(r rune) bool { return r < 'A' || r > 'z' }) {
		return []string{word}
	}
	word = Fold(word)
	american := American(word)
	var forms []string
	for _, spelt := range []string{word, american, british(american)} {
		for _, form := range endings(spelt) {
			if !slices.Contains(forms, form) {
				forms = append(forms, form)
			}
		}
	}
	return forms
}

// british respells only where the American piece cannot be an accident, as "hem" is in "chemical".
func british(word string) string {
	for _, start := range []string{"hemo", "hema", "pedia", "fet", "feca", "fece", "estro", "estra"} {
		if strings.HasPrefix(word, start) {
			return respell(word, 1, 0)
		}
	}
	for _, piece := range []string{"rrhe", "pnea", "edema", "esoph", "celiac", "anesth", "gynec", "cesar", "tumor", "behavior", "fiber", "ization", "omiz"} {
		if strings.Contains(word, piece) {
			return respell(word, 1, 0)
		}
	}
	for _, end := range []string{"emia", "emic"} {
		if stem, ok := strings.CutSuffix(word, end); ok && !strings.HasSuffix(stem, "d") && !strings.HasSuffix(stem, "syst") {
			return stem + "a" + end
		}
	}
	return word
}

func endings(word string) []string {
	american, stem := American(word), Stem(word)
	shared := 0
	for shared < min(len(american), len(stem)) && american[shared] == stem[shared] {
		shared++
	}
	if prefix := word[:max(0, len(word)-(len(american)-shared))]; len(prefix) >= minPrefix {
		return []string{prefix + "*"}
	}
	if strings.HasSuffix(word, "ss") || strings.HasSuffix(word, "ing") || strings.HasSuffix(word, "ed") || strings.HasSuffix(word, "y") {
		return []string{word}
	}
	singular := strings.TrimSuffix(word, "s")
	return []string{singular, singular + "s"}
}

// Misspelt reports whether typed looks like a slip for the stem known: it
// starts alike, and is one edit away, or two if it is long.
func Misspelt(typed, known string) bool {
	if len(typed) < 6 || len(known) < 5 || typed[:2] != known[:2] {
		return false
	}
	allowed := 1
	if len(typed) >= 10 {
		allowed = 2
	}
	return editDistance(typed, known) <= allowed
}

// editDistance counts insertions, deletions, changes and swaps of neighbours.
func editDistance(a, b string) int {
	d := make([][]int, len(a)+1)
	for i := range d {
		d[i] = make([]int, len(b)+1)
		for j := range d[i] {
			switch {
			case i == 0 || j == 0:
				d[i][j] = i + j
			case a[i-1] == b[j-1]:
				d[i][j] = d[i-1][j-1]
			case i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1]:
				d[i][j] = 1 + min(d[i-2][j-2], d[i-1][j], d[i][j-1])
			default:
				d[i][j] = 1 + min(d[i-1][j-1], d[i-1][j], d[i][j-1])
			}
		}
	}
	return d[len(a)][len(b)]
}
