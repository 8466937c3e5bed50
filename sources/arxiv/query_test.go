package arxiv

import (
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"litreview/sources"
)

func TestTranslate(t *testing.T) {
	for text, want := range map[string]string{
		`"moon leaf" title:(a OR b) text:c NOT d NOT title:e`: `((ti:"moon leaf" OR abs:"moon leaf") AND (ti:a OR ti:b) AND all:c) ANDNOT (ti:d OR abs:d OR ti:e)`,
		`probiotic*`:                      `(ti:probiotic OR ti:probiotic* OR abs:probiotic OR abs:probiotic*)`,
		`title:self-supervis* since:2020`: `((ti:"self-supervis" OR (ti:self AND ti:supervis*)) AND submittedDate:[202001010000 TO 299912312359])`,
		`title:"ANDNOT" until:2001`:       `(ti:"ANDNOT" AND submittedDate:[190001010000 TO 200112312359])`,
	} {
		q, err := sources.ParseQuery(text)
		if got := new(Source).Translate(q); err != nil || got != want {
			t.Errorf("%s:\n got %s, %v\nwant %s", text, got, err, want)
		}
	}
}

func TestTermsStayText(t *testing.T) {
	const one = `\(*ti:(?:[\pL\pN]+\*?|"[\pL\pN '+./-]+")\)*`
	onlyTitleTerms := regexp.MustCompile(`^` + one + `(?: (?:AND|OR) ` + one + `)*$`)
	rapid.Check(t, func(t *rapid.T) {
		term := rapid.StringMatching(`(["():*?$\\\[ -]|OR|é){0,5}a(["():*$\n ]|cat:x){0,5}`).Draw(t, "term")
		got := new(Source).Translate(sources.Query{Concepts: []sources.Concept{{Terms: []string{term}, Field: sources.Title}}})
		if !onlyTitleTerms.MatchString(got) || strings.Count(got, "(") != strings.Count(got, ")") {
			t.Fatalf("%q became %s", term, got)
		}
	})
}

func TestLongQueryIsNotSent(t *testing.T) {
	s, requests := serve(t, always(200, feed(0)))
	q := sources.Query{Concepts: []sources.Concept{{Terms: []string{strings.Repeat("é", 700)}}}}
	if _, err := s.Search(t.Context(), q, 5); err == nil || requests.Load() != 0 {
		t.Errorf("%v after %d requests", err, requests.Load())
	}
}
