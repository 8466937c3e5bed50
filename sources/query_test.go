package sources

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

func TestParseQueryStructure(t *testing.T) {
	const text = `(probiotic* OR lactobacillus) AND "acute diarrhoea" AND title:trial AND text:placebo NOT mice since:2015 until:2020`
	want := Query{
		Concepts: []Concept{
			{Terms: []string{"probiotic*", "lactobacillus"}},
			{Terms: []string{"acute diarrhoea"}},
			{Terms: []string{"trial"}, Field: Title},
			{Terms: []string{"placebo"}, Field: FullText},
		},
		Exclude: []Concept{{Terms: []string{"mice"}}},
		Since:   2015, Until: 2020,
	}
	got, err := ParseQuery(text)
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Fatal(err, diff)
	}
	if got.String() != text {
		t.Errorf("String() = %s", got)
	}
}

func TestParseQueryForgives(t *testing.T) {
	for typed, want := range map[string]string{
		"zinc \t cold\n":                              `zinc AND cold`,
		`zinc and (cold or flu)`:                      `zinc AND (cold OR flu)`,
		`zinc && (cold||flu|cough)`:                   `zinc AND (cold OR flu OR cough)`,
		`cold OR flu NOT mice since:2001`:             `(cold OR flu) NOT mice since:2001`,
		`zinc AND NOT mice ANDNOT rats -"guinea pig"`: `zinc NOT mice NOT rats NOT "guinea pig"`,
		`NOT (mice OR rats) zinc`:                     `zinc NOT (mice OR rats)`,
		`“common  cold” 'Crohn's disease'`:            `"common cold" AND "Crohn's disease"`,
		`(heart attack OR cardiac arrest) aspirin`:    `("heart attack" OR "cardiac arrest") AND aspirin`,
		`((a OR b) OR c) AND (d AND (e))`:             `(a OR b OR c) AND d AND e`,
		`TI:(a b) all: c TITLE_ABS:d`:                 `title:a AND title:b AND text:c AND d`,
		`(title:a OR title:"b c")`:                    `title:(a OR "b c")`,
		`Zinc: does it help, really?`:                 `Zinc AND does AND it AND help AND really`,
		`COVID-19 - IL-6 CD4+ 1:1 益生菌`:                `COVID-19 AND IL-6 AND CD4+ AND "1:1" AND 益生菌`,
		`zinc AND year:2010-2012`:                     `zinc since:2010 until:2012`,
		`zinc year:2010`:                              `zinc since:2010 until:2010`,
		`"not" "OR" "zinc*" "since:2001"`:             `"not" AND "OR" AND zinc* AND "since:2001"`,
	} {
		if q, err := ParseQuery(typed); err != nil || q.String() != want {
			t.Errorf("ParseQuery(%q) = %s, %v; want %s", typed, q, err, want)
		}
	}
}

func TestParseQueryRefuses(t *testing.T) {
	for typed, want := range map[string]string{
		` ? `:                      "nothing to look for",
		`NOT mice`:                 "nothing to look for",
		`é (a OR b`:                "character 3: this bracket is never closed",
		`a)`:                       "character 2: this bracket closes nothing",
		`a ()`:                     "character 3: these brackets are empty",
		`a "b`:                     "character 3: this quotation mark",
		`a ""`:                     "character 3: this phrase has no letter",
		`a AND`:                    "character 6: a word",
		`OR a`:                     "character 1: a word",
		`a OR b AND c`:             "character 12: AND and OR are mixed",
		`a b OR c`:                 "character 3: AND and OR are mixed",
		`(a AND b) OR c`:           "character 11: OR can only join",
		`a NOT b OR c`:             "character 9: OR can only join",
		`a NOT (b AND c)`:          "character 3: NOT takes one term",
		`title:a OR b`:             "different fields",
		`a not b`:                  "character 3: \"not\" may be a word",
		`a author:b`:               `character 3: there is no field "author"`,
		`a AUTH:"b c"`:             `there is no field "AUTH"`,
		`a[tiab]`:                  "character 2: square brackets",
		`wom*n`:                    "* can only end",
		`"a b*"`:                   "* can only end",
		`*`:                        "* can only end",
		`a since:15`:               "character 9: a year of four digits",
		`a since:2001 since:2002`:  "already set",
		`a since:2020 until:2010`:  "backwards",
		strings.Repeat("(", 11):    "nested more than 10",
		strings.Repeat("a", 4001):  "the limit is 4000",
		strings.Repeat("ab ", 900): "the limit is 4000", // once written with AND
	} {
		if _, err := ParseQuery(typed); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("ParseQuery(%.40q): %v; want %q", typed, err, want)
		}
	}
}

func TestQueryIsOneJSONString(t *testing.T) {
	for _, want := range []string{`""`, `"(a OR b) NOT c"`} {
		var q Query
		if err := json.Unmarshal([]byte(want), &q); err != nil {
			t.Fatal(err)
		}
		if got, err := json.Marshal(q); err != nil || string(got) != want {
			t.Errorf("got %s, %v; want %s", got, err, want)
		}
	}
	if err := json.Unmarshal([]byte(`"(a"`), new(Query)); err == nil {
		t.Error("a broken query was accepted")
	}
}

var queryPieces = []string{
	"a", "zinc", "é", "7", "AND", "or", "NOT", "title:", "text:", "since:", "2015", "x:",
	" ", " ", " ", "(", ")", `"`, "'", "“", "*", "-", "+", ",", "|", "[", "\n", "\u200b", "\xff",
}

func pieces(most int) *rapid.Generator[string] {
	return rapid.Map(rapid.SliceOfN(rapid.SampledFrom(queryPieces), 0, most), func(s []string) string { return strings.Join(s, "") })
}

func checkRoundTrip(t rapid.TB, text string) {
	q, err := ParseQuery(text)
	if err != nil {
		return
	}
	again, err := ParseQuery(q.String())
	if diff := cmp.Diff(q, again); err != nil || diff != "" {
		t.Fatalf("%q is written %q, which reads differently: %v\n%s", text, q, err, diff)
	}
}

func TestParsedQueriesRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) { checkRoundTrip(t, pieces(8).Draw(t, "text")) })
}

func TestTermsNeverBecomeSyntax(t *testing.T) {
	concept := rapid.Custom(func(t *rapid.T) Concept {
		term := rapid.Custom(func(t *rapid.T) string { return pieces(3).Draw(t, "before") + "a" + pieces(3).Draw(t, "after") })
		return Concept{rapid.SliceOfN(term, 1, 3).Draw(t, "terms"), rapid.SampledFrom([]Field{TitleAbstract, Title, FullText}).Draw(t, "field")}
	})
	rapid.Check(t, func(t *rapid.T) {
		q := Query{Concepts: rapid.SliceOfN(concept, 1, 3).Draw(t, "concepts"), Exclude: rapid.SliceOfN(concept, 0, 2).Draw(t, "exclude")}
		got, err := ParseQuery(q.String())
		if err != nil || len(got.Concepts) != len(q.Concepts) || len(got.Exclude) != len(q.Exclude) || got.String() != q.String() {
			t.Fatalf("%q reads as %q, %v", q, got, err)
		}
	})
}

func FuzzParseQuery(f *testing.F) {
	f.Add(`(a* OR "b c") title:d -e 'f g' text:(h i) year:2001..2002`)
	f.Fuzz(func(t *testing.T, text string) { checkRoundTrip(t, text) })
}
