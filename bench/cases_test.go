package bench

import (
	"slices"
	"strings"
	"testing"

	"litreview/bench/internal/audit"
	"litreview/citations"
	"litreview/review"
	"litreview/sources"
	"litreview/sources/library"
)

func TestABadLineIsNamed(t *testing.T) {
	const good = "\uFEFF" + `{"id": "a", "question": "Why?", "direction": "up"}` + "\r\n\n"
	for line, want := range map[string]string{
		`{"question": `:                   "unexpected end",
		`["Why?"]`:                        "not a JSON object",
		`{"id": "b"}`:                     `no "question"`,
		`{"id": "a", "question": "How?"}`: "also on line 1",
		`{"question": "How?", "relevant": "PMC1"}`:    `"relevant" cannot be a JSON string`,
		`{"question": "How?", "expect": "refuse"}`:    "use answer, decline",
		`{"question": "How?", "evidence": ["it is"]}`: `needs the "paper"`,
		`{"question": "How?", "parts": [[""]]}`:       "empty entry",
		strings.Repeat("x", 2<<20):                    "over 1 MiB",
	} {
		if _, err := ReadCases(strings.NewReader(good + line)); err == nil || !strings.HasPrefix(err.Error(), "line 3: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%.50s gives %v, want %q on line 3", line, err, want)
		}
	}
	if _, err := ReadCases(strings.NewReader("\n")); err == nil {
		t.Error("an empty file was taken")
	}
}

func FuzzReadCases(f *testing.F) {
	f.Add(`{"question": "Why?", "paper": "PMC1", "evidence": ["so"], "parts": [["a"]]}`)
	f.Fuzz(func(t *testing.T, text string) {
		if cases, err := ReadCases(strings.NewReader(text)); err == nil && (len(cases) == 0 || cases[0].ID == "" || cases[0].validate() != nil) {
			t.Errorf("took %+v", cases)
		}
	})
}

func TestLiveCasesNameNoPaper(t *testing.T) {
	cases, _ := BuiltInCases("live")
	if len(cases) != 20 || slices.ContainsFunc(cases, func(c Case) bool { return c.Paper != "" || len(c.Relevant)+len(c.Avoid) > 0 }) {
		t.Errorf("the cases are %+v", cases)
	}
}

func TestExampleGoldStandsInThePapers(t *testing.T) {
	folder := library.OpenFolder("../examples/papers", library.FolderOptions{CacheDir: t.TempDir()})
	defer folder.Close()
	auditor := audit.New([]sources.Source{folder})
	check := func(paper, quote string) audit.Citation {
		s := review.Sentence{Citations: []review.Citation{{Passage: citations.Passage{Paper: paper, Quote: quote}}}}
		return auditor.Check(t.Context(), &review.Report{Sections: []review.Section{{Sentences: []review.Sentence{s}}}})[0].Citations[0]
	}
	cases, ok := BuiltInCases("example")
	if !ok {
		t.Fatal("there are no example cases")
	}
	for _, c := range cases {
		for _, paper := range slices.Concat(c.Relevant, c.Avoid) {
			if !check(paper, "").Exists {
				t.Errorf("%s: there is no %s", c.ID, paper)
			}
		}
		for _, span := range c.Evidence {
			if !check(c.Paper, span).Verbatim {
				t.Errorf("%s: %s does not hold %q", c.ID, c.Paper, span)
			}
		}
	}
}
