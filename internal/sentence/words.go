package sentence

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A wordClass says what a full stop after a word can mean.
type wordClass int

const (
	plainWord    wordClass = iota
	neverEnds              // "vs.", "Dr."
	beforeNumber           // "Fig.", "no.": ends a sentence only before a capitalised word
	mayEnd                 // "et al.", "U.S.": ends one only before a common first word
	initial                // "J."
)

func classify(word string) wordClass {
	switch word {
	case "Dr", "Drs", "Mr", "Mrs", "Ms", "Prof", "St", "Mt", "v":
		return neverEnds
	case "NO", "CA", "EQ", "CO", "SP", "EXP", "MAX", "INC":
		return plainWord
	}
	switch strings.ToLower(word) {
	case "e.g", "eg", "i.e", "ie", "vs", "v.s", "cf", "viz", "approx", "incl", "excl", "versus", "w.r.t", "a.k.a":
		return neverEnds
	case "fig", "figs", "tab", "tbl", "eq", "eqs", "eqn", "ref", "refs", "no", "nos", "nr", "vol", "pp", "ca",
		"sec", "sect", "ch", "chap", "app", "alg", "thm", "def", "prop", "cat", "ver", "max", "exp", "rs",
		"jan", "feb", "mar", "apr", "jun", "jul", "aug", "sep", "sept", "oct", "nov", "dec":
		return beforeNumber
	case "al", "inc", "ltd", "co", "corp", "jr", "sr", "dept", "univ", "suppl", "supp", "sp", "spp", "subsp", "ssp",
		"var", "resp", "ph.d", "pty", "pvt", "reg":
		return mayEnd
	case "etc":
		return beforeNumber
	}
	first, size := utf8.DecodeRuneInString(word)
	switch {
	case size == len(word) && unicode.IsUpper(first):
		return initial
	case isDotted(word):
		return mayEnd
	}
	return plainWord
}

// isDotted reports whether the word is single letters with stops between them, as in "b.i.d" or "J.-P".
func isDotted(word string) bool {
	if !strings.Contains(word, ".") {
		return false
	}
	for part := range strings.SplitSeq(word, ".") {
		part = strings.TrimPrefix(part, "-")
		if r, size := utf8.DecodeRuneInString(part); size != len(part) || !unicode.IsLetter(r) {
			return false
		}
	}
	return true
}

// isOpener reports whether the word often opens a sentence and is not a name.
func isOpener(word string) bool {
	switch strings.TrimRight(word, ",") {
	case "A", "According", "Additionally", "After", "All", "Also", "Although", "Among", "An", "Another", "As", "At",
		"Based", "Because", "Before", "Blood", "Both", "But", "By", "Compared", "Consequently", "Data", "Despite",
		"During", "Each", "Finally", "First", "Following", "For", "From", "Further", "Furthermore", "Given", "Hence",
		"Here", "However", "If", "In", "It", "Its", "Mean", "Moreover", "Most", "Nevertheless", "No", "None", "Of",
		"On", "One", "Only", "Other", "Our", "Overall", "Participants", "Patients", "Results", "Second", "Several",
		"Similar", "Similarly", "Since", "Some", "Subjects", "Such", "That", "The", "Their", "Then", "There",
		"Therefore", "These", "They", "This", "Those", "Three", "Thus", "To", "Treatment", "Two", "We", "When",
		"While", "With":
		return true
	}
	return false
}

// namesLetter reports whether a single capital after the word is a label or a unit,
// as in "vitamin D" or "5 L", and not a person's initial.
func namesLetter(word string) bool {
	switch strings.ToLower(word) {
	case "group", "groups", "arm", "vitamin", "hepatitis", "type", "phase", "stage", "grade", "class", "appendix",
		"table", "figure", "panel", "part", "protein", "factor", "influenza", "cohort", "study", "site", "model",
		"cystatin", "troponin", "toxin", "amphotericin", "mitomycin", "immunoglobulin", "apolipoprotein", "°":
		return true
	}
	return word != "" && word[len(word)-1] >= '0' && word[len(word)-1] <= '9'
}

// isRomanOrCode reports whether the word could number a figure or an item: "II", "S3", "A".
func isRomanOrCode(word string) bool {
	word = strings.TrimRight(word, ".,;:)")
	return strings.Trim(word, "IVX") == "" || strings.ContainsAny(word, "0123456789") || len(word) == 1 && word != "A"
}

// isListNumber reports whether s is only an item's number, such as "2" or "iv".
func isListNumber(s string) bool {
	return len(s) <= 2 && strings.Trim(s, "0123456789") == "" || strings.Trim(s, "ivx") == "" || len(s) == 1
}
