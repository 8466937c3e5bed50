package main

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf16"

	"litreview/review"
	"litreview/sources"
)

func TestReadQueriesAsPeopleSaveThem(t *testing.T) {
	const plain = "# mine\ncafé \"lantern fever\"\n\n  title:trial  \n"
	wide := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(plain)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	for name, text := range map[string]string{
		"plain": plain, "byte order mark": "\ufeff" + plain, "UTF-16": string(wide),
		"CRLF": strings.ReplaceAll(plain, "\n", "\r\n"), "CR": strings.ReplaceAll(plain, "\n", "\r"),
		"Windows-1252": strings.NewReplacer("é", "\xe9", `"l`, "\x93l", `r"`, "r\x94").Replace(plain),
	} {
		queries, err := readQueries(strings.NewReader(text))
		if got := fmt.Sprint(queries); err != nil || got != `[café AND "lantern fever" title:trial]` {
			t.Errorf("%s: got %s, %v", name, got, err)
		}
	}
}

func TestOnlyAPlansQueriesReadBack(t *testing.T) {
	const stray = "x\nstray\x1b[2J"
	plan := review.Plan{SubQuestions: []string{stray}, Follow: []string{stray}}
	for _, term := range []string{"fever", "#metoo", "{curly}"} {
		plan.Queries = append(plan.Queries, sources.Query{Concepts: []sources.Concept{{Terms: []string{term}}}})
	}
	text := planText(review.Proposal{Question: stray, Plan: plan, Sent: [][]review.Translation{{{Query: stray}}, nil, nil}})
	queries, err := readQueries(strings.NewReader(text))
	if err != nil || fmt.Sprint(queries) != fmt.Sprint(plan.Queries) || strings.Contains(text, "\x1b") {
		t.Errorf("%q reads back as %v, %v", text, queries, err)
	}
}
