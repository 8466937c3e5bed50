package verify

import (
	"fmt"
	"slices"

	"litreview/internal/terms"
	"litreview/internal/verify/draft"
	"litreview/sources"
)

// commonInNames holds words that do not tell one group or person from another.
var commonInNames = terms.Set("group study trial research collaborative investigators the of and for in van von de der")

// compareByline reports what is amiss with the first author and year that a text gives for a paper.
// One of them may be a slip or another version's. Both together describe another paper.
func compareByline(b draft.Byline, p sources.Paper, namesAuthor bool) (f Finding, amiss bool) {
	if b.Author == "" || len(p.Authors) == 0 {
		return Finding{}, false
	}
	family := tokens(p.Authors[0].Family)
	wrongAuthor := !namesAuthor && !slices.ContainsFunc(tokens(b.Author), func(word string) bool { return !commonInNames[word] && slices.Contains(family, word) })
	// A paper may appear online a year before it is printed.
	wrongYear := p.Year > 0 && len(b.Years) > 0 && !slices.ContainsFunc(b.Years, func(y int) bool { return y >= p.Year-1 && y <= p.Year+1 })
	record := fmt.Sprintf("%s is “%s”, by %s", p.ID, p.Title, p.Authors[0].Family)
	if p.Year > 0 {
		record += fmt.Sprintf(" (%d)", p.Year)
	}
	switch {
	case wrongAuthor && wrongYear && b.Certain:
		return finding(Title, Failed, "neither the first author nor the year matches: %s", record), true
	case wrongAuthor && (wrongYear || b.Certain):
		return finding(Title, Unknown, "%s is not the first author: %s", b.Author, record), true
	case wrongYear:
		return finding(Title, Noted, "the year differs: %s", record), true
	}
	return Finding{}, false
}

// checkCredits compares the authors and years that a sentence names with the papers that it cites.
func (c *claimCheck) checkCredits() {
	for _, credit := range c.Credits {
		if p := c.works[credit.Work].paper; p != nil {
			if f, amiss := compareByline(credit.Byline, *p, false); amiss {
				c.findings = append(c.findings, f)
			}
		}
	}
}
