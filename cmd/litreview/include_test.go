package main

import (
	"slices"
	"strings"
	"testing"

	"litreview/internal/llm/llmtest"
	"litreview/internal/modeltest"
	"litreview/internal/sourcetest"
	"litreview/review"
)

// askingElsewhere returns arguments with which the search finds none of the trials in adults, and one paper may be read.
func askingElsewhere(more ...string) []string {
	return append([]string{"ask", "--source", "europepmc", "--max-papers", "1", "--query", "title:children", sourcetest.Question}, more...)
}

func TestIncludedPapersAreReadAndAccountedFor(t *testing.T) {
	t.Parallel()
	for _, mode := range modeNames {
		for _, model := range []string{"none", "scripted"} {
			t.Run(mode+"/"+model, func(t *testing.T) {
				t.Parallel()
				u, server := newUserOf(t, sourcetest.Options{})
				u.env = append(u.env, "OPENAI_BASE_URL="+llmtest.New(t, modeltest.AnyMode).URL)
				trial, retracted := server.ID("northmere-trial"), server.ID("retracted-trial")
				args := askingElsewhere("--mode", mode, "--model", model)
				for _, id := range []string{trial, retracted, server.ID("lantern-festival"), "PMC999", strings.ToLower(trial)} {
					args = append(args, "--include", id)
				}
				report := u.report(exitOK, args...)
				got := report.Search.Included
				if len(got) != 4 {
					t.Fatalf("included: %+v", got)
				}
				cited := func(id string) bool {
					return slices.ContainsFunc(report.Papers, func(p review.Paper) bool { return p.ID == id })
				}
				if got[0].Paper != trial || !got[0].Cited || !cited(trial) || len(report.Papers) < 2 {
					t.Errorf("the trial should be cited beside the one paper allowed: %+v, among %d", got[0], len(report.Papers))
				}
				for i, reason := range []string{"retracted", "not about", "no source"} {
					if reason == "not about" && model != "none" {
						continue // the scripted model cites all that it is shown
					}
					if d := got[i+1]; d.Cited || cited(d.Paper) || !strings.HasPrefix(d.Reason, reason) {
						t.Errorf("want not cited, as %q: %+v", reason, d)
					}
				}
				sameReport(t, u.report(exitOK, "replay", "last"), report)
			})
		}
	}
}

func TestIncludedPapersAreInEveryFormat(t *testing.T) {
	t.Parallel()
	u, server := newUserOf(t, sourcetest.Options{})
	u.run(exitOK, askingElsewhere("--include", server.ID("retracted-trial"), "--include", "PMC999")...)
	for _, format := range []string{"markdown", "html"} {
		_, list, _ := strings.Cut(u.run(exitOK, "show", "last", "--format", format), "Papers that you asked to include")
		for _, want := range []string{"not cited: retracted or withdrawn", "PMC999", "not cited: no source that was searched holds it"} {
			if !strings.Contains(list, want) {
				t.Errorf("%s lacks %q in %.600q", format, want, list)
			}
		}
	}
}

func TestIncludeSendsNothingUnapprovedOrMalformed(t *testing.T) {
	t.Parallel()
	for _, mode := range modeNames {
		for _, model := range []string{"none", "scripted"} {
			u, server := newUserOf(t, sourcetest.Options{})
			u.env = append(u.env, "OPENAI_BASE_URL="+llmtest.New(t, modeltest.AnyMode).URL)
			u.run(exitUsage, askingElsewhere("--include", "the harbour trial")...)
			u.run(exitPaused, askingElsewhere("--mode", mode, "--model", model, "--approve", "--include", server.ID("harbour-trial"))...)
			if sent := server.Requests(); len(sent) > 0 {
				t.Errorf("%s with model %s sent %+v", mode, model, sent)
			}
			if got := u.report(exitOK, "resume", "last", "--yes").Search.Included; len(got) != 1 || !got[0].Cited {
				t.Errorf("%s with model %s, once approved: %+v", mode, model, got)
			}
		}
	}
}
