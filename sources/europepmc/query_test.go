package europepmc

import (
	"regexp"
	"testing"

	"pgregory.net/rapid"

	"litreview/sources"
)

func TestTranslate(t *testing.T) {
	for text, want := range map[string]string{
		`(tea* OR "moon leaf") title:trial text:placebo NOT (mice OR rats) NOT text:dogs since:2015`: `TITLE_ABS:(tea* OR "moon leaf") AND TITLE:trial AND placebo AND PUB_YEAR:[2015 TO 2999] NOT TITLE_ABS:(mice OR rats) NOT dogs`,
		`anti-inflamm* IL-6 until:2001`: `TITLE_ABS:(anti AND inflamm*) AND TITLE_ABS:"IL-6" AND PUB_YEAR:[1000 TO 2001]`,
		`text:("NOT" OR "sort_date:y")`: `("NOT" OR "sort date y")`,
	} {
		q, err := sources.ParseQuery(text)
		if got := new(Source).Translate(q); err != nil || got != want {
			t.Errorf("%s:\n got %s, %v\nwant %s", text, got, err, want)
		}
	}
}

func TestTermsStayText(t *testing.T) {
	oneTerm := regexp.MustCompile(`^TITLE:(?:[\pL\pN]+\*?|"[\pL\pN '+./-]+"|\((?:[\pL\pN]+ AND )+[\pL\pN]+\*\))$`)
	rapid.Check(t, func(t *rapid.T) {
		term := rapid.StringMatching(`(["():*?\\\[ -]|OR|é){0,5}a(["():*~^\n ]|SRC:PPR){0,5}`).Draw(t, "term")
		if got := new(Source).Translate(sources.Query{Concepts: []sources.Concept{{Terms: []string{term}, Field: sources.Title}}}); !oneTerm.MatchString(got) {
			t.Fatalf("%q became %s", term, got)
		}
	})
}
