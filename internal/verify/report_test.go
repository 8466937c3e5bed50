package verify_test

import (
	"strings"
	"testing"

	"litreview/internal/render"
	"litreview/internal/sourcetest"
	"litreview/internal/verify"
	"litreview/modes/workflow"
	"litreview/review"
)

func TestOwnReports(t *testing.T) {
	_, opts := serve(t, sourcetest.Options{})
	report := must(review.Ask(t.Context(), review.Config{Mode: workflow.Mode{}, Sources: opts.Sources}, review.Request{Question: sourcetest.Question}))(t)
	if len(report.Retracted) == 0 {
		t.Fatal("the report should list a retracted paper, which is no fault of its own")
	}
	first := &report.Sections[0]
	written := review.Sentence{Text: "A trial compared the duration of fever between groups.", Citations: first.Sentences[0].Citations, Standing: review.Unjudged}
	report.Sections = append(report.Sections, review.Section{Heading: "In 99 words", Sentences: []review.Sentence{written, first.Sentences[0]}})
	for _, language := range []string{"en", "zh"} {
		for _, name := range []string{"markdown", "json", "pandoc"} {
			var text strings.Builder
			report.Language = language
			if format, _ := render.Named(name); format.Write(&text, report) != nil {
				t.Fatalf("cannot write %s", name)
			}
			audit := must(verify.Text(t.Context(), text.String(), opts))(t)
			if s := audit.Summary; s.Claims < 5 || s.Unjudged != s.Claims || s.References != len(report.Papers) || audit.HasFaults() {
				t.Errorf("%s in %s:\n%s", name, language, show(audit))
			}
			if altered := strings.ReplaceAll(text.String(), "4.1", "4.5"); !must(verify.Text(t.Context(), altered, opts))(t).HasFaults() {
				t.Errorf("%s in %s: an altered number passed", name, language)
			}
		}
	}
}
