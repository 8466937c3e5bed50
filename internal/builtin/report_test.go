package builtin_test

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"litreview/citations"
	"litreview/internal/testenv"
	"litreview/modes/workflow"
	"litreview/review"
	"litreview/sources"
	"litreview/sources/library"
)

func ask(tb testing.TB, source sources.Source, question string) *review.Report {
	tb.Helper()
	report, err := review.Ask(tb.Context(), review.Config{Mode: workflow.Mode{}, Sources: []sources.Source{source}}, review.Request{Question: question})
	if err != nil {
		tb.Fatal(err)
	}
	return report
}

func examples() sources.Source {
	return library.OpenFolder(filepath.Join(testenv.Root(), "examples", "papers"), library.FolderOptions{})
}

// quotes returns a report's citations in order: those of the given sections, or all.
func quotes(r *review.Report, kinds ...review.SectionKind) []citations.Passage {
	var all []citations.Passage
	for _, section := range r.Sections {
		if len(kinds) == 0 || slices.Contains(kinds, section.Kind) {
			for _, s := range section.Sentences {
				all = append(all, s.Citations[0].Passage)
			}
		}
	}
	return all
}

func findings(r *review.Report) []citations.Passage {
	return quotes(r, review.ClosestFindings, review.ByStudy)
}

func holding(passages []citations.Passage, words string) int {
	return slices.IndexFunc(passages, func(p citations.Passage) bool { return strings.Contains(p.Quote, words) })
}

func mustHold(t *testing.T, passages []citations.Passage, words string) citations.Passage {
	t.Helper()
	i := holding(passages, words)
	if i < 0 {
		t.Fatalf("no quote holds %q among %s", words, texts(passages))
	}
	return passages[i]
}

func texts(passages []citations.Passage) (all string) {
	for _, p := range passages {
		all += "\n  " + p.Paper + ": " + p.Quote
	}
	return all
}

func cites(passages []citations.Passage, paper string) bool {
	return slices.ContainsFunc(passages, func(p citations.Passage) bool { return strings.HasSuffix(p.Paper, paper) })
}

func studyOf(t *testing.T, r *review.Report, paper string) review.Study {
	t.Helper()
	for _, s := range r.Studies {
		if slices.ContainsFunc(s.Papers, func(id string) bool { return strings.HasSuffix(id, paper) }) {
			return s
		}
	}
	t.Fatalf("no study of %s among %s", paper, texts(quotes(r)))
	return review.Study{}
}

func TestATreatmentQuestion(t *testing.T) {
	r := ask(t, examples(), "Does glimmerroot shorten lantern fever?")
	closest := quotes(r, review.ClosestFindings)

	t.Run("each trial leads with its measured result, once", func(t *testing.T) {
		for _, figures := range []string{"5.3", "4.1", "4.4", "4 vs. 5"} {
			i := holding(closest, figures)
			if i < 0 || i > 3 || holding(findings(r)[i+1:], figures) >= 0 {
				t.Errorf("%s is not once among the first four of %s", figures, texts(findings(r)))
			}
		}
	})
	t.Run("background is no finding", func(t *testing.T) {
		for _, p := range findings(r) {
			if p.Role != citations.Result || strings.Contains(p.Quote, "increasing evidence") || strings.HasSuffix(p.Paper, "narrative-review") {
				t.Errorf("given as a finding: %s", p.Quote)
			}
		}
	})
	t.Run("other questions' studies are left out", func(t *testing.T) {
		for _, paper := range []string{"prevention-trial", "liver-cohort", "lantern-festival", "retracted-trial", "elders-protocol"} {
			if cites(quotes(r), paper) {
				t.Errorf("%s is cited", paper)
			}
		}
		if cites(findings(r), "follow-up") || cites(closest, "mouse-study") {
			t.Errorf("relapse or mice stand as findings: %s", texts(findings(r)))
		}
	})
	t.Run("protocols and retractions are listed", func(t *testing.T) {
		if len(r.Planned) != 1 || len(r.Retracted) != 1 {
			t.Errorf("planned %v, retracted %v", r.Planned, r.Retracted)
		}
	})
	t.Run("papers on one trial are one study", func(t *testing.T) {
		s := studyOf(t, r, "harbour-trial")
		if len(s.Papers) != 2 || s.Size.Text != "412" || s.Population.Text != "adults with lantern fever of less than 48 hours" {
			t.Errorf("study: %+v", s)
		}
		if r.Evidence.Studies != 4 || !r.Evidence.Disagree || r.Papers[0].Funding == "" || r.Papers[0].Conflicts == "" {
			t.Errorf("evidence %+v, first paper %+v", r.Evidence, r.Papers[0])
		}
	})
	t.Run("other kinds of paper are labelled", func(t *testing.T) {
		if mice, account := studyOf(t, r, "mouse-study"), studyOf(t, r, "narrative-review"); mice.Kind != "animal" || account.Kind != "review" || account.Direction != "" {
			t.Errorf("mice %+v, review %+v", mice, account)
		}
	})
	t.Run("the harm found comes before the harm not found", func(t *testing.T) {
		harms := quotes(r, review.Harms)
		if nausea := mustHold(t, harms, "Nausea"); holding(harms, "No serious") >= 0 || len(nausea.Glossary) == 0 {
			t.Errorf("harms: %s", texts(harms))
		}
		if p := mustHold(t, harms, "The difference was not"); !strings.HasPrefix(p.Quote, "Vomiting") {
			t.Errorf("stands alone: %+v", p)
		}
	})
	t.Run("a strength is no limitation", func(t *testing.T) {
		if limitations := quotes(r, review.Limitations); holding(limitations, "was large") >= 0 || holding(limitations, "swab") < 0 {
			t.Errorf("limitations: %s", texts(limitations))
		}
	})
}

func TestAFailedPrimaryComesBeforeAPostHocResult(t *testing.T) {
	found := findings(ask(t, examples(), "Does glimmerroot syrup shorten fever in children treated within 24 hours of onset?"))
	postHoc, primary := holding(found, "3.5 vs. 4.7"), holding(found, "p=0.17")
	if primary < 0 || postHoc < primary || !found[postHoc].PostHoc || !found[primary].Primary {
		t.Errorf("findings: %s", texts(found))
	}
}

func TestSuperscriptsSurvive(t *testing.T) {
	mustHold(t, findings(ask(t, examples(), "Does glimmerroot lower the bacterial load?")), "1.7×10⁷")
}

func TestAPreventionQuestionGetsThePreventionTrial(t *testing.T) {
	if r := ask(t, examples(), "Does glimmerroot prevent lantern fever?"); r.Evidence.Studies != 1 || r.Evidence.Disagree || !cites(findings(r), "prevention-trial") {
		t.Errorf("%+v: %s", r.Evidence, texts(findings(r)))
	}
}

func TestKeywordsAreAnswered(t *testing.T) {
	if found := findings(ask(t, examples(), "glimmerroot liver injury")); len(found) == 0 || !cites(found[:1], "liver-cohort") {
		t.Errorf("findings: %s", texts(found))
	}
}

func TestInventedThingsHaveNoEvidence(t *testing.T) {
	source := examples()
	for _, question := range []string{
		"Does zorblaxin shorten lantern fever in adults?",
		"Does the primary swab massage method shorten lantern fever?",
		"Does glimmerroot shorten Vantrell syndrome in children?",
		"How well does the crystal wick method detect lantern fever in adults?",
		"Does glimmerroot cure purple moon fever?",
	} {
		if r := ask(t, source, question); r.Status != review.NoEvidence || len(r.Gaps) == 0 {
			t.Errorf("%s: %s %s", question, r.Status, texts(quotes(r)))
		}
	}
}

// A shelf is a source that finds all its papers, whatever is asked.
type shelf []sources.Paper

func (shelf) Name() string { return "shelf" }

func (s shelf) Search(context.Context, sources.Query, int) (sources.Hits, error) {
	return sources.Hits{Total: len(s), Papers: slices.Clone(s)}, nil
}

func (shelf) Fetch(context.Context, sources.Paper) (sources.Paper, error) {
	return sources.Paper{}, sources.ErrNoFullText
}

func section(title string, kind sources.SectionKind, text string) sources.Section {
	return sources.Section{Title: title, Kind: kind, Blocks: []sources.Block{{Text: text}}}
}

func paper(id, title, abstract string, body ...sources.Section) sources.Paper {
	return sources.Paper{ID: id, Source: "shelf", Title: title, Abstract: []sources.Section{section("", "", abstract)}, Body: body}
}

func TestPapersThatOnlyShareWordsAreNotStudiesOfTheQuestion(t *testing.T) {
	source := shelf{
		paper("test", "Kelp milk in the prevention of illness in toddlers",
			"We randomised 600 toddlers to kelp milk or plain milk. The incidence of cough was no lower with kelp milk (p=0.4). Days with cough were similar."),
		paper("fat", "Kelp milk and body fat", "We randomised 200 adults to kelp milk or water. Body fat was lower with kelp milk than water (p=0.01).",
			section("Results", sources.Results, "Cough was mild, and lasted three days.")),
		paper("variant", "Vitamin C and falls", "We randomised 90 adults to vitamin C or placebo. Falls were fewer with vitamin C than placebo (p=0.01)."),
		paper("outcome", "Effect of sleeping pills on exercise tolerance and anxiety",
			"We randomised 80 adults to pills or placebo. Anxiety and exercise tolerance were lower with pills than placebo (p=0.01)."),
		paper("excluded", "Tarn drops for eczema", "We randomised 70 adults to tarn drops or placebo. Adverse events were no more common with tarn drops (p=0.6).",
			section("Methods", sources.Methods, "Pregnancy was a ground for exclusion.")),
	}
	r := ask(t, source, "Does kelp milk prevent or shorten cough?")
	if len(r.Papers) != 1 || r.Evidence.Disagree || len(r.Gaps) != 1 || r.Gaps[0].Topic != "Does kelp milk shorten cough?" {
		t.Errorf("gaps %v, quotes %s", r.Gaps, texts(quotes(r)))
	}
	for _, question := range []string{"Does vitamin D reduce falls?", "Does exercise reduce anxiety?", "Are tarn drops safe in pregnancy?"} {
		if r := ask(t, source, question); r.Evidence.Studies > 0 || len(r.Gaps) == 0 {
			t.Errorf("%s is answered by %s", question, texts(findings(r)))
		}
	}
}

func TestAPaperWithNoResultsHeading(t *testing.T) {
	source := shelf{paper("tide", "TideAlign: correcting batch effects in single-cell RNA-seq",
		"Batch effects are a common problem. We propose TideAlign, which corrects batch effects by matching neighbouring cells.",
		section("Introduction", sources.Introduction, "Prior work reduces mixing error by scaling [2]. We show that TideAlign reduces mixing error by 12% over the baseline."),
		section("Appendix B", "", "One limitation is that we did not test rare cell types."))}
	mustHold(t, findings(ask(t, source, "How are batch effects corrected in single-cell RNA-seq?")), "We propose TideAlign")
	r := ask(t, source, "Does TideAlign reduce mixing error?")
	if found := findings(r); holding(found, "by 12%") != 0 || holding(found, "Prior work") >= 0 {
		t.Errorf("findings: %s", texts(found))
	}
	mustHold(t, quotes(r, review.Limitations), "rare cell types")
}

func BenchmarkAskExamples(b *testing.B) {
	source := examples()
	for b.Loop() {
		ask(b, source, "Does glimmerroot shorten lantern fever?")
	}
}
