package europepmc

import (
	"cmp"
	"fmt"
	"strings"

	"litreview/sources"
	"litreview/sources/internal/term"
)

// maxQueryLength is the most that the service takes. It is counted in bytes, to be safe.
const maxQueryLength = 1499

// Translate returns the query in Europe PMC's syntax.
func (*Source) Translate(q sources.Query) string {
	var required []string
	for _, c := range q.Concepts {
		required = append(required, concept(c))
	}
	if q.Since != 0 || q.Until != 0 {
		required = append(required, fmt.Sprintf("PUB_YEAR:[%d TO %d]", cmp.Or(q.Since, 1000), cmp.Or(q.Until, 2999)))
	}
	parts := []string{strings.Join(required, " AND ")}
	for _, c := range q.Exclude {
		parts = append(parts, concept(c))
	}
	return strings.Join(parts, " NOT ")
}

func concept(c sources.Concept) string {
	var terms []string
	for _, t := range c.Terms {
		if words := term.Prefix(t); words != nil {
			// A phrase cannot hold a wildcard, so "anti-inflamm*" asks for both parts.
			words[len(words)-1] += "*"
			terms = append(terms, term.Group("AND", words))
		} else if term.Searchable(t) {
			terms = append(terms, term.Literal(t))
		}
	}
	field := "TITLE_ABS:"
	switch c.Field {
	case sources.Title:
		field = "TITLE:"
	case sources.FullText:
		field = ""
	}
	return field + term.Group("OR", terms)
}
