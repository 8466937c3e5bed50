package sources

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"litreview/sources/internal/term"
)

const (
	maxQueryLength = 4000 // characters
	maxQueryDepth  = 10   // brackets within brackets
	minYear        = 1000
	maxYear        = 2999
)

// String returns the text form that [ParseQuery] reads. Parsing it gives back any
// query that ParseQuery made. In one built by hand, what the form cannot hold is
// tidied first: quotation marks, a misplaced "*", terms with no letter or digit.
func (q Query) String() string {
	var concepts []string
	for _, c := range q.Concepts {
		concepts = append(concepts, c.text())
	}
	parts := []string{strings.Join(concepts, " AND ")}
	for _, c := range q.Exclude {
		parts = append(parts, "NOT "+c.text())
	}
	if q.Since != 0 {
		parts = append(parts, "since:"+strconv.Itoa(q.Since))
	}
	if q.Until != 0 {
		parts = append(parts, "until:"+strconv.Itoa(q.Until))
	}
	return strings.TrimSpace(strings.Join(parts, " "))
}

func (c Concept) text() string {
	var terms []string
	for _, t := range c.Terms {
		if t = tidyTerm(t); !term.Searchable(t) {
			continue
		}
		if !isBare(t) {
			t = `"` + t + `"`
		}
		terms = append(terms, t)
	}
	if c.Field == TitleAbstract {
		return term.Group("OR", terms)
	}
	return string(c.Field) + ":" + term.Group("OR", terms)
}

// tidyTerm puts a term on one line, without quotation marks or a misplaced "*".
func tidyTerm(t string) string {
	tidy := strings.Join(strings.FieldsFunc(strings.ToValidUTF8(t, " "), func(r rune) bool {
		return isBlank(r) || isQuote(r) || r == '*'
	}), " ")
	if term.Prefix(t) != nil && !strings.Contains(tidy, " ") {
		tidy += "*"
	}
	return tidy
}

// isBare reports whether a term reads as itself without quotation marks.
func isBare(t string) bool {
	tokens, err := lex(t)
	return err == nil && len(tokens) == 2 && tokens[0].kind == wordToken && tokens[0].text == t &&
		!strings.ContainsAny(t, "':")
}

func isBlank(r rune) bool { return unicode.IsSpace(r) || unicode.In(r, unicode.Cc, unicode.Cf) }
func isQuote(r rune) bool { return strings.ContainsRune(`"“”„`, r) }

// MarshalText returns [Query.String], so that a query is one string in JSON.
func (q Query) MarshalText() ([]byte, error) {
	return []byte(q.String()), nil
}

// UnmarshalText is [ParseQuery], except that empty text gives the zero Query.
func (q *Query) UnmarshalText(text []byte) error {
	if len(text) == 0 {
		*q = Query{}
		return nil
	}
	parsed, err := ParseQuery(string(text))
	if err != nil {
		return err
	}
	*q = parsed
	return nil
}

// Validate reports why a query cannot be searched. Those from [ParseQuery] always can.
func (q Query) Validate() error {
	if len(q.Concepts) == 0 {
		return errors.New(`the query has nothing to look for: give at least one word, as in: probiotic* AND "acute diarrhoea"`)
	}
	for _, c := range slices.Concat(q.Concepts, q.Exclude) {
		if c.Field != TitleAbstract && c.Field != Title && c.Field != FullText {
			return fmt.Errorf("the query has the unknown field %.40q: use %q, %q or none", c.Field, Title, FullText)
		}
		if !slices.ContainsFunc(c.Terms, term.Searchable) {
			return errors.New("the query has a concept with no letter or digit: remove it")
		}
	}
	for _, year := range []int{q.Since, q.Until} {
		if year != 0 && (year < minYear || year > maxYear) {
			return fmt.Errorf("the query has the year %d: give one from %d to %d", year, minYear, maxYear)
		}
	}
	if q.Until != 0 && q.Since > q.Until {
		return fmt.Errorf("the query's years run backwards, from %d to %d: swap them", q.Since, q.Until)
	}
	return checkLength(q.String())
}

func checkLength(text string) error {
	if n := utf8.RuneCountInString(text); n > maxQueryLength {
		return fmt.Errorf("the query has %d characters, and the limit is %d: use fewer terms", n, maxQueryLength)
	}
	return nil
}
