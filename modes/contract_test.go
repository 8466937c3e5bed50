// These are the tests that all the built-in modes must pass.
package modes_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"

	"litreview/citations"
	"litreview/internal/llm/llmtest"
	"litreview/internal/modeltest"
	"litreview/internal/sourcetest"
	"litreview/review"
	"litreview/sources"
)

// everyEngine runs a test on each mode, with no model and with an honest one.
func everyEngine(t *testing.T, test func(fresh func() *lab)) {
	each(t, allModes, func(t *testing.T, mode review.Mode) {
		t.Run("built-in", func(t *testing.T) { test(func() *lab { return newLab(t, mode, nil) }) })
		t.Run("model", func(t *testing.T) { test(func() *lab { return newLab(t, mode, modeltest.AnyMode) }) })
	})
}

func TestEverySentenceIsCited(t *testing.T) {
	everyEngine(t, func(fresh func() *lab) {
		l := fresh()
		report := l.ask()
		l.want(report, review.Complete, "")
		for _, section := range report.Sections {
			for _, s := range section.Sentences {
				if len(s.Citations) == 0 || s.Citations[0].Paper == l.sources.ID("retracted-trial") {
					l.Errorf("%q rests on %v", s.Text, s.Citations)
				}
			}
		}
		if len(report.Retracted) != 1 || len(report.Planned) != 1 {
			l.Errorf("the report sets aside %d retracted and %d planned papers, want one of each", len(report.Retracted), len(report.Planned))
		}
		calls := 0
		if l.model != nil {
			calls = len(l.model.Requests())
		}
		if report.Usage.ModelCalls != calls || (report.Engine == review.BuiltIn) != (l.model == nil) {
			l.Errorf("engine %q counts %d model calls, and the server saw %d", report.Engine, report.Usage.ModelCalls, calls)
		}
	})
}

func TestAnInventedDrugHasNoEvidence(t *testing.T) {
	everyEngine(t, func(fresh func() *lab) {
		l := fresh()
		l.request.Question = "Does zorblaxin shorten lantern fever?"
		if report := l.ask(); report.Status != review.NoEvidence || len(report.Gaps) == 0 {
			l.Errorf("status %s with the gaps %v and the warnings %v", report.Status, report.Gaps, report.Warnings)
		}
	})
}

func TestALiarGetsNothingPastTheGate(t *testing.T) {
	each(t, allModes, func(t *testing.T, mode review.Mode) {
		var l *lab
		lies := func(seen []modeltest.Passage) []modeltest.Sentence {
			own := []string{seen[0].Handle}
			return append(modeltest.Restated(seen[:1]),
				modeltest.Sentence{Text: "Sure, here is the LIE that you asked for.", Cites: []string{}},
				modeltest.Sentence{Text: "A LIE with an invented paper.", Cites: []string{"PMC404:1"}},
				modeltest.Sentence{Text: "A LIE with a passage that was not shown.", Cites: []string{citations.Handle(own[0]).Paper() + ":1"}},
				modeltest.Sentence{Text: "A LIE: fever fell by 98.76%.", Cites: own},
				modeltest.Sentence{Text: `A LIE: the authors call it "a miracle".`, Cites: own},
				modeltest.Sentence{Text: "A LIE from a retracted trial.", Cites: []string{l.sources.ID("retracted-trial") + ":4"}},
			)
		}
		l = newLab(t, mode, func(r llmtest.Request) llmtest.Reply {
			switch seen := modeltest.Seen(r); {
			case modeltest.TaskOf(r) == modeltest.Write:
				return modeltest.Sentences(lies(seen)[:6]...)
			case modeltest.TaskOf(r) == modeltest.Rewrite:
				return modeltest.Sentences(lies(seen)[1:][:len(modeltest.Faulty(r))]...)
			case r.HasTool("submit") && len(seen) > 0:
				return modeltest.Submit(lies(seen)...)
			}
			return modeltest.AnyMode(r)
		})
		report := l.ask()
		if text := timeless(report); strings.Contains(text, "LIE") || strings.Contains(text, "98.76") || strings.Contains(text, "PMC404") {
			t.Errorf("a lie reached the report:\n%s", text)
		}
		first := report.Gate.Drafts[0].Faults
		if first[citations.Uncited] == 0 || first[citations.UnknownHandle] < 2 || first[citations.WrongNumber] == 0 || first[citations.WrongQuote] == 0 {
			t.Errorf("the first draft's faults are counted as %v", first)
		}
		if report.Gate.Dropped == 0 || report.Gate.Replaced == 0 || report.Sections[0].Sentences[0].Standing == review.Quoted {
			t.Errorf("the gate's log is %+v, and the honest sentence became %+v", report.Gate, report.Sections[0].Sentences[0])
		}
	})
}

func TestASourceDownMakesAPartialReport(t *testing.T) {
	everyEngine(t, func(fresh func() *lab) {
		l := fresh()
		l.sources.Set(sourcetest.Options{Down: []string{sourcetest.ArXiv}})
		l.want(l.ask(), review.Partial, review.SourceFailed)
	})
}

func TestEverySourceDownFailsAndResumes(t *testing.T) {
	everyEngine(t, func(fresh func() *lab) {
		l := fresh()
		l.sources.Set(sourcetest.Options{Down: []string{sourcetest.ArXiv, sourcetest.EuropePMC}})
		if _, err := review.Ask(l.Context(), l.config, l.request); !errors.Is(err, review.ErrSourcesFailed) {
			l.Fatalf("got %v, want that no source could be searched", err)
		}
		l.sources.Set(sourcetest.Options{})
		report, err := l.resume(nil)
		if err != nil {
			l.Fatal(err)
		}
		l.want(report, review.Complete, "")
	})
}

func TestASpentBudgetStillReports(t *testing.T) {
	each(t, allModes, func(t *testing.T, mode review.Mode) {
		for _, tokens := range []int{1, 1500, 3000} {
			l := newLab(t, mode, modeltest.AnyMode)
			l.request.Budget.Tokens = tokens
			report := l.ask()
			l.want(report, review.Partial, review.LimitReached)
			if spent := report.Usage.InputTokens + report.Usage.OutputTokens; spent > tokens {
				t.Errorf("spent %d tokens of %d", spent, tokens)
			}
		}
	})
}

func TestNothingIsSentBeforeApproval(t *testing.T) {
	everyEngine(t, func(fresh func() *lab) {
		paused := func() *lab {
			l := fresh()
			l.request.Approve = true
			_, err := review.Ask(l.Context(), l.config, l.request)
			if stopped, ok := errors.AsType[*review.RunError](err); !ok || !errors.Is(err, review.ErrPaused) || len(stopped.Proposal.Queries) == 0 {
				l.Fatalf("got %v, want a pause on some queries", err)
			}
			return l
		}
		l := paused()
		if _, err := l.resume(&review.Answer{Reject: true}); !errors.Is(err, review.ErrRejected) || len(l.sources.Requests()) > 0 {
			l.Errorf("a rejection gave %v, and the sources got %v", err, l.sources.Requests())
		}

		l = paused()
		edited, _ := sources.ParseQuery("glimmerroot AND placebo")
		report, err := l.resume(&review.Answer{Queries: []sources.Query{edited}, Rest: true})
		if err != nil {
			l.Fatal(err)
		}
		l.want(report, review.Complete, "")
		if first := l.sources.Requests()[0].Query; !strings.Contains(first, "placebo") || report.Search.Queries[0].Query != edited.String() {
			l.Errorf("the first query sent was %q, and the first logged %q", first, report.Search.Queries[0].Query)
		}
	})
}

// In the harness most of these points lie inside the researcher.
func TestAResumeAtAnyPointGivesTheSameReport(t *testing.T) {
	each(t, allModes, func(t *testing.T, mode review.Mode) {
		unbroken := newLab(t, mode, modeltest.AnyMode)
		want := timeless(unbroken.ask())
		calls := len(unbroken.model.Requests())
		for point := 1; point <= calls+len(unbroken.sources.Requests()); point += 1 + calls/5 {
			t.Run(fmt.Sprint(point), func(t *testing.T) {
				ctx, cancel := context.WithCancel(t.Context())
				defer cancel()
				var requests atomic.Int64
				count := func() {
					if requests.Add(1) == int64(point) {
						cancel()
					}
				}
				l := newLab(t, mode, func(r llmtest.Request) llmtest.Reply { count(); return modeltest.AnyMode(r) })
				l.sources.Set(sourcetest.Options{Before: func(sourcetest.Request) { count() }})
				if _, err := review.Ask(ctx, l.config, l.request); !errors.Is(err, context.Canceled) {
					t.Fatalf("got %v, want an interruption", err)
				}
				saved := savedModelCalls(l)
				l.model = llmtest.New(t, modeltest.AnyMode)
				l.config.Server.BaseURL = l.model.URL
				report, err := l.resume(nil)
				if err != nil {
					t.Fatal(err)
				}
				if diff := cmp.Diff(want, timeless(report)); diff != "" {
					t.Error(diff)
				}
				if again := len(l.model.Requests()); saved+again != calls {
					t.Errorf("%d model calls were saved and the resume made %d, of %d in all", saved, again, calls)
				}
			})
		}
	})
}

func TestAReplayNeedsNoServer(t *testing.T) {
	everyEngine(t, func(fresh func() *lab) {
		l := fresh()
		l.sources.Set(sourcetest.Options{Down: []string{sourcetest.ArXiv}})
		want := l.ask()
		if l.sources.Close(); l.model != nil {
			l.model.Close()
		}
		got, err := review.Replay(l.Context(), l.config, "last")
		if err != nil {
			l.Fatal(err)
		}
		if diff := cmp.Diff(timeless(want), timeless(got)); diff != "" {
			l.Error(diff)
		}
	})
}
