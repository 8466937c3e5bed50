package arxiv

import (
	"cmp"
	"fmt"
	"net/url"

	"litreview/sources"
	"litreview/sources/internal/term"
)

// maxQueryLength keeps the request line within the 8 KB that web servers commonly allow.
const maxQueryLength = 7500

// Translate returns the query in arXiv's syntax. There, terms side by side mean OR and
// operators have no precedence, so every term has its prefix and every mix its brackets.
func (*Source) Translate(q sources.Query) string {
	var required, excluded []string
	for _, c := range q.Concepts {
		required = append(required, term.Group("OR", alternatives(c)))
	}
	if q.Since != 0 || q.Until != 0 {
		// arXiv takes no open bound. Its oldest papers date from the 1980s.
		until := cmp.Or(q.Until, 2999)
		required = append(required, fmt.Sprintf("submittedDate:[%d01010000 TO %d12312359]", cmp.Or(q.Since, min(1900, until)), until))
	}
	for _, c := range q.Exclude {
		excluded = append(excluded, alternatives(c)...)
	}
	query := term.Group("AND", required)
	if len(excluded) > 0 {
		query += " ANDNOT " + term.Group("OR", excluded)
	}
	return query
}

func alternatives(c sources.Concept) []string {
	prefixes := []string{"ti:", "abs:"}
	switch c.Field {
	case sources.Title:
		prefixes = []string{"ti:"}
	case sources.FullText:
		prefixes = []string{"all:"}
	}
	var parts []string
	for _, t := range c.Terms {
		if !term.Searchable(t) {
			continue
		}
		for _, prefix := range prefixes {
			// The index holds stems, and a wildcard is not stemmed: probiotic* misses
			// "probiot". The plain word finds those forms, and the wildcard the rest.
			parts = append(parts, prefix+term.Literal(t))
			if words := term.Prefix(t); words != nil {
				words[len(words)-1] += "*"
				for i := range words {
					words[i] = prefix + words[i]
				}
				parts = append(parts, term.Group("AND", words))
			}
		}
	}
	return parts
}

func checkLength(query string) error {
	if n := len(url.QueryEscape(query)); n > maxQueryLength {
		return fmt.Errorf("the query is %d characters long when encoded for arXiv, and the limit is %d: use fewer terms", n, maxQueryLength)
	}
	return nil
}
