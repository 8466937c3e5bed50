package relevance

import (
	"slices"
	"strings"
	"unicode"

	"litreview/citations"
	"litreview/internal/terms"
)

// Repeats reports whether a says next to nothing that b, from the same paper, does not. A paper
// gives one result in its abstract, its text and a table, in other words and with the same figures.
func Repeats(a, b citations.Passage) bool {
	if a.Paper != b.Paper {
		return false
	}
	mine, theirs := terms.Stems(a.Quote), terms.Stems(b.Before+" "+b.Quote)
	if float64(shared(mine, theirs)) >= 0.95*float64(len(mine)) {
		return true
	}
	myFigures, theirFigures := Figures(a.Quote), Figures(b.Quote)
	same := shared(myFigures, theirFigures)
	if a.Row != nil && b.Row == nil && len(a.Row.Cells) > 0 {
		label := terms.Stems(a.Row.Cells[0])
		return same >= 2 || same == 1 && shared(label, theirs) > 0 && slices.Contains(theirFigures, myFigures[len(myFigures)-1])
	}
	isFuller := same >= 3 && same == len(theirFigures) // the same result, with more of its figures
	return isFuller || same >= 2 && 4*same >= 3*len(myFigures)
}

func shared(mine, theirs []string) (n int) {
	for _, s := range mine {
		if slices.Contains(theirs, s) {
			n++
		}
	}
	return n
}

// conventional figures stand beside any result.
var conventional = terms.Set(`95 0.05 0.01 0.001 0.0001`)

// Figures returns the numbers in a text that tell one result from another, each once: those with
// a decimal point, those of a percentage, and those compared ("4 vs. 5"). Doses, days and references are not.
func Figures(text string) []string {
	var figures []string
	fields := strings.FieldsFunc(strings.ReplaceAll(text, "·", "."), func(r rune) bool { return !terms.InWord(r) && r != '.' && r != '%' })
	for i, field := range fields {
		number := strings.TrimRight(field, ".%")
		if strings.Trim(number, "0123456789.") != "" || !strings.ContainsFunc(number, unicode.IsDigit) {
			continue
		}
		beside := fields[max(0, i-1):min(len(fields), i+2)]
		compared := slices.ContainsFunc(beside, func(s string) bool { return s == "vs" || s == "vs." || s == "versus" || s == "%" })
		if (strings.Contains(number, ".") || strings.Contains(field, "%") || compared) && !conventional[number] && !slices.Contains(figures, number) {
			figures = append(figures, number)
		}
	}
	return figures
}
