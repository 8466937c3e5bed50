package prompt

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"litreview/citations"
	"litreview/internal/quantity"
)

// figureInName matches a name that is an identifier or a statistic, and not one such as "HbA1c".
var figureInName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\d{4,}|\d+ ?%|:\d+`) })

// Asserts reports whether a model's words that carry no citation, such as a heading, hold
// a figure, a quotation or a reference that the given text does not, or run past one sentence.
func Asserts(words, given string) bool {
	said, held := quantity.Read(words), quantity.Read(given)
	return slices.ContainsFunc(said.Quantities, func(q quantity.Quantity) bool { return q.Unit != quantity.Class && !held.Holds(q, false) }) ||
		slices.ContainsFunc(figureInName().FindAllString(words, -1), func(figure string) bool { return !strings.Contains(given, figure) }) ||
		slices.ContainsFunc(citations.Check(words, []citations.Support{{Passage: citations.Passage{Quote: given}}}), func(o citations.Objection) bool {
			return o.Fault != citations.WrongNumber
		})
}
