package draft

import "slices"

var clauseBreak = pattern(`[;；，]|,? (?:and|but|while|whereas|versus|vs\.?|against|compared|than) |, `)

// maxClauses bounds the marks of a sentence that is cut into clauses.
const maxClauses = 50

// clauses cuts the sentence text[start:] at the first break between each two marks. It returns nil if that leaves one part.
func (r *reader) clauses(text string, start int, marks []mark, offsets []int, cites []Cite) (all []Clause) {
	if len(cites) < 2 || len(marks) > maxClauses {
		return nil
	}
	first, origin, quotes := 0, start, quoteSpans(text[start:])
	for i := range marks {
		end := len(text)
		if i+1 < len(marks) {
			from := min(max(offsets[i], start), end)
			at := clauseBreak().FindStringIndex(text[from:min(max(offsets[i+1], from), end)])
			if at == nil || slices.ContainsFunc(quotes, func(q []int) bool { return q[0] < from+at[0]-origin && from+at[0]-origin < q[1] }) {
				continue
			}
			end = from + at[0]
		}
		own := r.citesBeside(marks[first:i+1], hasStrong(marks))
		if len(own) == 0 {
			own = cites
		}
		prose, _ := partQuotes(tidySentence(text[start:end]))
		all, start, first = append(all, Clause{prose, own}), end, i+1
	}
	if len(all) < 2 {
		return nil
	}
	return all
}
