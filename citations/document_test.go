package citations_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"litreview/citations"
	"litreview/sources"
)

func part(title string, kind sources.SectionKind, paragraphs ...string) sources.Section {
	s := sources.Section{Title: title, Kind: kind}
	for _, text := range paragraphs {
		s.Blocks = append(s.Blocks, sources.Block{Text: text})
	}
	return s
}

func syrupTrial() sources.Paper {
	row := func(parent, label string) sources.Row {
		return sources.Row{Parent: parent, Cells: []sources.Cell{{Text: label}, {Header: "GS", Text: "4.0"}, {Header: "Placebo", Text: "4.9"}}}
	}
	results := part("Results", sources.Results,
		"Before treatment began, the groups were similar in weight.",
		"The duration of fever was 4.4 days with GS and 4.8 days with placebo (p=0.17).",
		"A sensitivity analysis of the duration of fever agreed (p=0.19).",
		"Rash occurred in 12 children and in 9. The difference was not statistically significant.",
		"Cough was shorter with GS (p=0.02). This effect was larger in winter (p=0.04).")
	results.Blocks = append(results.Blocks, sources.Block{Label: "Table 1", Text: "Outcomes of the two groups.", Table: &sources.Table{
		Rows: []sources.Row{row("Days of cough", "All children"), row("Days of cough", "≤24 mo")}, Notes: []string{"Values are means."},
	}})
	return sources.Paper{ID: "p", Title: "Glimmerroot syrup for lantern fever: a randomised trial", Body: []sources.Section{
		part("Introduction", sources.Introduction, "Previous studies have shown that glimmerroot shortens the duration of lantern fever [1]."),
		part("Methods", sources.Methods, "Children took glimmerroot syrup (GS) or placebo. The primary outcome was the duration of fever."),
		results,
		part("Strengths and limitations", sources.Limitations, "The trial was large. One limitation is that it had one site."),
	}}
}

func passageWith(t *testing.T, d *citations.Document, words string) citations.Passage {
	t.Helper()
	all := d.Passages()
	i := slices.IndexFunc(all, func(p citations.Passage) bool { return strings.Contains(p.Quote, words) })
	if i < 0 {
		t.Fatalf("no passage holds %q", words)
	}
	return all[i]
}

func TestCutLabelsPassages(t *testing.T) {
	d := citations.Cut(syrupTrial())
	for words, holds := range map[string]func(citations.Passage) bool{
		"Previous studies": func(p citations.Passage) bool { return p.Role == citations.Background && p.Direction == "" },
		"Before treatment": func(p citations.Passage) bool { return p.Baseline },
		"4.4 days":         func(p citations.Passage) bool { return p.Primary && p.Glossary[0].Long == "glimmerroot syrup" },
		"sensitivity":      func(p citations.Passage) bool { return p.Role == citations.Result && !p.Primary },
		"The difference":   func(p citations.Passage) bool { return strings.HasPrefix(p.Quote, "Rash") && p.Before == "" },
		"This effect":      func(p citations.Passage) bool { return strings.HasPrefix(p.Before, "Cough") },
		"Outcomes of":      func(p citations.Passage) bool { return p.Role == citations.Method },
		"All children":     func(p citations.Passage) bool { return !p.Subgroup && p.Row.Parent != "" && len(p.Row.Notes) == 1 },
		"≤24 mo":           func(p citations.Passage) bool { return p.Subgroup && p.Section == "Table 1" },
		"was large":        func(p citations.Passage) bool { return p.Role != citations.Limitation },
		"one site":         func(p citations.Passage) bool { return p.Role == citations.Limitation },
	} {
		if p := passageWith(t, d, words); !holds(p) {
			t.Errorf("mislabelled: %+v", p)
		}
	}
}

func TestANarrativeReviewsBodyIsNotItsFinding(t *testing.T) {
	body := []sources.Section{part("Evidence", "", "Fever was significantly shorter with glimmerroot (p=0.01).")}
	for title, want := range map[string]citations.Role{
		"Glimmerroot: a narrative review": citations.Background, "Glimmerroot: a meta-analysis": citations.Result,
	} {
		if got := citations.Cut(sources.Paper{ID: "p", Title: title, Body: body}).Passages()[0].Role; got != want {
			t.Errorf("%s: role %s, want %s", title, got, want)
		}
	}
}

func TestRankPrefersTheOwnResultToBetterMatchingBackground(t *testing.T) {
	short := syrupTrial()
	long := syrupTrial()
	for i := range 150 { // enough to be narrowed down by the index
		long.Body = append(long.Body, part("Sites", sources.Methods, fmt.Sprintf("Site %d asked each of the many families about fever.", i)))
	}
	for _, p := range []sources.Paper{short, long} {
		found, err := citations.Cut(p).Rank(t.Context(), "Does glimmerroot shorten lantern fever?", 3)
		if err != nil || len(found) != 3 || !strings.Contains(found[0].Quote, "4.4 days") {
			t.Errorf("found %+v, %v", found, err)
		}
	}
}

func TestAnAbstractAloneSharesNoHandleWithItsFullText(t *testing.T) {
	p := syrupTrial()
	p.HasFullText, p.Abstract = true, []sources.Section{part("", "", "Fever was no shorter.")}
	full := citations.Cut(p)
	p.Body = nil
	if _, ok := full.Passage(citations.Cut(p).Passages()[0].Handle); ok {
		t.Error("one handle names two passages")
	}
}

func checkCutAndRank(t rapid.TB, paragraph, question string) {
	d := citations.Cut(sources.Paper{ID: "p", Title: question, Body: []sources.Section{part("Results", sources.Results, paragraph)}})
	for _, p := range d.Passages() {
		if again, ok := d.Passage(p.Handle); !ok || again.Quote != p.Quote || !strings.Contains(paragraph, p.Quote) {
			t.Fatalf("%s, %q, is not in %q", p.Handle, p.Quote, paragraph)
		}
	}
	found, err := d.Rank(context.Background(), question, 3)
	if err != nil || len(found) > 3 {
		t.Fatalf("found %d, %v", len(found), err)
	}
	for i, e := range found {
		if valid := e.Match > 0 && e.Match < 1.0001 && (i == 0 || e.Score <= found[i-1].Score); !valid {
			t.Fatalf("found %+v", found)
		}
	}
}

func TestQuotesAreVerbatimAndRankedInOrder(t *testing.T) {
	words := rapid.Map(rapid.SliceOfN(rapid.SampledFrom(strings.Fields("Fever fell. lantern fever (LF) was lower than 4.1 vs. p=0.02 [3]. This not")), 0, 30),
		func(words []string) string { return strings.Join(words, " ") })
	rapid.Check(t, func(t *rapid.T) { checkCutAndRank(t, words.Draw(t, "paragraph"), words.Draw(t, "question")) })
}

func FuzzCutAndRank(f *testing.F) {
	f.Add("We randomised 40 adults with lantern fever (LF) to rest. It fell (95% CI −1 to 2).", "Does rest shorten LF?")
	f.Fuzz(func(t *testing.T, paragraph, question string) { checkCutAndRank(t, paragraph, question) })
}
