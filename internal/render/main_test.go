package render

import (
	"bytes"
	"flag"
	"os/exec"
	"strings"
	"testing"

	"litreview/citations"
	"litreview/internal/testenv"
	"litreview/review"
	"litreview/sources"
)

// TestMain makes the property tests repeatable. The command line can still override it.
func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.checks", "500")
	m.Run()
}

const (
	sampleLead  = "Fever was recorded twice a day by the participants themselves [12]. "
	sampleQuote = "Fever was shorter with GRE than with placebo (4.1 vs. 5.6 days; p<0.001)."
	sampleTail  = " The effect was the same at each of the six clinics."
	sampleQuery = "TITLE:(\"a|b\" OR `c`) AND  glimmer*"
)

// sample returns a report as a model writes one, with every part filled.
// Each text that a paper, a model or a user supplies passes through text.
func sample(text func(string) string) *review.Report {
	trial := review.Paper{Kind: "study", Read: "full_text", Registry: []string{text("NCT00000001")}, Paper: sources.Paper{
		ID: "PMC1", IDs: sources.IDs{PMCID: "PMC1", PMID: "11", DOI: "10.5555/harbour_(1)"}, URL: "https://example.org/PMC1",
		Title: text("Glimmerroot for lantern fever in adults"), Authors: []sources.Author{{Family: text("Example Trial Group")}},
		Year: 2018, Venue: text("Journal of Invented Medicine"), Volume: "10", Pages: "1-9",
		Funding: text("Funded by the Vessary Fund."), Conflicts: text("None declared."), Standing: sources.Standing{Corrected: true},
	}}
	preprint := review.Paper{Kind: "study", Read: "not_open", Paper: sources.Paper{
		ID: "arXiv:2401.00001", IDs: sources.IDs{ArXiv: "2401.00001"}, Title: text("Glimmerroot syrup for children"),
		Authors: []sources.Author{{Family: text("Example Paediatric Group")}}, Year: 2024, Standing: sources.Standing{Preprint: true},
	}}
	result := review.Citation{URL: "https://example.org/PMC1#s3", Passage: citations.Passage{
		Handle: "PMC1:7", Paper: "PMC1", Section: text("Results"), Subsection: text("Duration of fever"), Role: citations.Result, Primary: true,
		Quote: text(sampleQuote), Paragraph: sampleLead + text(sampleQuote) + sampleTail, Glossary: []citations.Gloss{{Short: "GRE", Long: text("glimmerroot extract")}},
	}}
	row := review.Citation{URL: "https://example.org/PMC1#t2", Passage: citations.Passage{
		Handle: "PMC1:9", Paper: "PMC1", Section: "Table 2", Page: 4, Quote: text("Nausea") + " | 31 (15.0) | 14 (6.8)", Row: &citations.Row{
			Caption: text("Adverse events by group"), Parent: text("Digestive"), Notes: []string{text("Values are n (%).")},
			Headers: []string{"Event", text("Extract"), "Placebo"}, Cells: []string{text("Nausea"), "31 (15.0)", "14 (6.8)"},
		},
	}}
	null := review.Citation{Passage: citations.Passage{
		Handle: "arXiv:2401.00001:2", Paper: preprint.ID, Section: "Abstract", Role: citations.Result,
		Quote: text("The syrup did not shorten fever (p=0.17)."), Paragraph: text("The syrup did not shorten fever (p=0.17)."),
	}}
	cell := func(s string, cited ...review.Citation) review.Cell { return review.Cell{Text: s, Citations: cited} }
	quote := func(c review.Citation) []review.Sentence {
		return []review.Sentence{{Text: c.Quote, Citations: []review.Citation{c}, Standing: review.Quoted}}
	}
	return &review.Report{
		Format: 1, Run: "0a1b2c3d", Question: text("Does glimmerroot shorten lantern fever?"), Mode: "workflow", Engine: text("example-model"),
		Language: "en", Status: review.Partial, Evidence: review.Tally{Papers: 2, Studies: 2, AbstractOnly: 1, Disagree: true},
		Sections: []review.Section{
			{Heading: text("Short answer"), Sentences: []review.Sentence{
				{Text: text("In adults, fever lasted 4.1 days with glimmerroot and 5.6 with placebo."), Citations: []review.Citation{result}, Standing: review.Supported},
				{Text: text("Children did not benefit, and nausea was more common in adults."), Citations: []review.Citation{null, row}, Standing: review.Unjudged},
			}},
			{Heading: "More findings, by study", Kind: review.ByStudy, Sentences: quote(null)},
			{Heading: "Harms", Kind: review.Harms, Sentences: quote(row)},
		},
		Studies: []review.Study{
			{
				Papers: []string{trial.ID}, Registry: trial.Registry, Kind: "study", Direction: "lower", Design: cell(text("randomised trial")),
				Population: cell(text("adults with lantern fever"), result), Size: cell("412"), Result: cell(text("Fever was shorter."), result),
			},
			{Papers: []string{preprint.ID}, Kind: "study", Direction: "no significant difference", Design: cell(text("cohort")), Result: cell(null.Quote, null)},
		},
		Gaps:      []review.Gap{{Topic: text("Older people"), Reason: text("No study of them was found.")}},
		Warnings:  []review.Warning{{Kind: review.SourceFailed, Text: text("1 of 1 searches of arxiv failed.")}},
		Notices:   []string{text("A fallback model wrote one section.")},
		Papers:    []review.Paper{trial, preprint},
		Planned:   []review.Paper{{Kind: "protocol", Paper: sources.Paper{ID: text("local-1"), Title: text("Glimmerroot in care homes: a protocol")}}},
		Retracted: []review.Paper{{Paper: sources.Paper{ID: "PMC4", IDs: sources.IDs{PMCID: "PMC4"}, Title: text("A cure in a day"), Standing: sources.Standing{Retracted: true}}}},
		Search: review.SearchLog{
			Date: "2026-01-02", Found: 9, Merged: 3, Screened: 6, Read: 4, Cited: 2,
			Queries:   []review.SearchEntry{{Source: "europepmc", Sent: text(sampleQuery), Hits: 57, Taken: 9}, {Source: text("arxiv"), Sent: "all:glimmerroot", Error: text("timed out")}},
			Excluded:  []review.Exclusion{{Reason: "not about the question", Papers: 3}, {Reason: text("in sheep"), Papers: 1}},
			Decisions: []review.Decision{{Paper: "PMC1", Title: trial.Title, Cited: true, Reason: text("a trial of the question")}},
		},
		Usage: review.Usage{ModelCalls: 6, InputTokens: 9000, OutputTokens: 700},
	}
}

func same(s string) string { return s }

func write(t *testing.T, format string, r *review.Report) string {
	t.Helper()
	f, ok := Named(format)
	if !ok {
		t.Fatalf("no format %q", format)
	}
	var b strings.Builder
	if err := f.Write(&b, r); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

// pandoc converts input, and fails at any warning, such as that of a citation it cannot resolve.
func pandoc(t *testing.T, input string, args ...string) string {
	t.Helper()
	var complaint bytes.Buffer
	cmd := exec.CommandContext(t.Context(), testenv.Program(t, "pandoc"), append(args, "--sandbox", "--fail-if-warnings", "--wrap=none")...)
	cmd.Stdin, cmd.Stderr = strings.NewReader(input), &complaint
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("pandoc %v: %v\n%s", args, err, &complaint)
	}
	return string(out)
}

func wantAll(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in:\n%s", part, text)
		}
	}
}
