package modes_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"litreview/internal/llm"
	"litreview/internal/llm/llmtest"
	"litreview/internal/modeltest"
	"litreview/internal/sourcetest"
	"litreview/modes/harness"
	"litreview/modes/react"
	"litreview/modes/workflow"
	"litreview/review"
	"litreview/sources"
)

func queries(t *testing.T, texts ...string) []sources.Query {
	t.Helper()
	list := make([]sources.Query, len(texts))
	for i, text := range texts {
		var err error
		if list[i], err = sources.ParseQuery(text); err != nil {
			t.Fatal(err)
		}
	}
	return list
}

func (l *lab) permit(tool string, p review.Permission) {
	l.request.Loop.Permissions = map[string]review.Permission{tool: p}
}

func (l *lab) wantPause() {
	l.Helper()
	if _, err := review.Ask(l.Context(), l.config, l.request); !errors.Is(err, review.ErrPaused) {
		l.Fatalf("got %v, want a pause", err)
	}
}

func (l *lab) fetched() bool {
	return slices.ContainsFunc(l.sources.Requests(), func(r sourcetest.Request) bool { return r.Paper != "" })
}

func TestAModelSearchesOnlyForTheUsersQueries(t *testing.T) {
	each(t, loopModes, func(t *testing.T, mode review.Mode) {
		l := newLab(t, mode, opening(llmtest.Calls(search("mine")), llmtest.Calls(search("again"), call("related", `{"paper":%q}`, harbour(t)))))
		l.request.Queries = queries(t, "glimmerroot", "lantern AND fever")
		var got []string
		for _, q := range l.ask().Search.Queries {
			got = append(got, q.Query)
		}
		first, second := l.request.Queries[0].String(), l.request.Queries[1].String()
		if !slices.Equal(got, []string{first, first, second, second}) { // once at each source
			t.Errorf("searched for %q", got)
		}
	})
}

func TestThePolicyKeepsToThePermissions(t *testing.T) {
	each(t, loopModes, func(t *testing.T, mode review.Mode) {
		l := newLab(t, mode, nil)
		l.permit("find_evidence", review.Deny)
		if report := l.ask(); report.Status != review.Partial || l.fetched() {
			t.Errorf("with find_evidence denied, the report is %s, and a paper was fetched: %t", report.Status, l.fetched())
		}

		l = newLab(t, mode, nil)
		l.permit("find_evidence", review.AskFirst)
		if l.wantPause(); l.fetched() {
			t.Error("a paper was fetched before approval")
		}

		l = newLab(t, mode, nil)
		l.request.Loop.Permissions = map[string]review.Permission{"read": review.Deny, "write_file": review.Deny}
		l.want(l.ask(), review.Complete, "")
	})
}

func TestTheWorkflowKeepsToADeniedSearch(t *testing.T) {
	t.Parallel()
	l := newLab(t, workflow.Mode{}, nil)
	l.permit("search", review.Deny)
	if _, err := review.Ask(t.Context(), l.config, l.request); !errors.Is(err, review.ErrRejected) || len(l.sources.Requests()) > 0 {
		t.Errorf("got %v, and the sources got %d requests", err, len(l.sources.Requests()))
	}
}

func TestThePolicyStopsWithItsLoop(t *testing.T) {
	t.Parallel()
	gaps := func(mode modeFunc) []review.Gap {
		l := newLab(t, mode, nil)
		l.request.Approve = true
		return l.ask().Gaps
	}
	idle := gaps(func(context.Context, *review.Run) (review.Draft, error) { return review.Draft{}, nil })
	paused := gaps(func(ctx context.Context, run *review.Run) (review.Draft, error) {
		_, _ = react.Mode{}.Draft(ctx, run) // the pause is dropped, to see what the policy left in the run
		return review.Draft{}, nil
	})
	if !slices.Equal(paused, idle) {
		t.Errorf("after its loop had paused, the policy recorded %v", paused)
	}
}

func TestAPlanNeedsThePermissionOfItsTasks(t *testing.T) {
	t.Parallel()
	l := newLab(t, harness.Mode{}, opening(llmtest.Calls(call("plan", `{"steps":[{"id":"a","agent":"researcher","goal":"glimmerroot"}]}`))))
	l.permit("task", review.Deny)
	if l.ask(); l.noted("researcher", "") {
		t.Error("a sub-agent ran")
	}
}

func TestQueriesInPlaceOfAHopReachTheModel(t *testing.T) {
	t.Parallel()
	l := newLab(t, react.Mode{}, opening(llmtest.Calls(call("related", `{"paper":"PMC404"}`))))
	l.request.Approve = true
	l.wantPause()
	if _, err := l.resume(&review.Answer{Queries: queries(t, "glimmerroot"), Rest: true}); err != nil {
		t.Fatal(err)
	}
	if result := l.model.Requests()[1].Last().Content; !strings.Contains(result, harbour(t)) {
		t.Errorf("the model was told %q", result)
	}
}

func TestAHandleIsNotShownUntilItsResultIsRead(t *testing.T) {
	each(t, loopModes, func(t *testing.T, mode review.Mode) {
		id := harbour(t)
		read := []llm.ToolCall{call("read", `{"paper":%q,"section":"Abstract"}`, id)}
		if mode.Name() == "harness" {
			read = []llm.ToolCall{call("read", `{"paper":%q}`, id), call("read_file", `{"path":"papers/%s/1-abstract.md"}`, id)}
		}
		guess := modeltest.Submit(modeltest.Sentence{Text: "A GUESS.", Cites: []string{id + ":2"}})
		l := newLab(t, mode, opening(llmtest.Calls(search("glimmerroot")), llmtest.Calls(append(read, guess.ToolCalls...)...)))
		if strings.Contains(timeless(l.ask()), "GUESS") {
			t.Error("a sentence written before its passage was seen reached the report")
		}
		l.wantTold("["+id+":2] ", "was not shown to you")
	})
}

func TestNoEvidenceNeedsASearch(t *testing.T) {
	each(t, loopModes, func(t *testing.T, mode review.Mode) {
		l := newLab(t, mode, llmtest.Sequence(modeltest.Submit()))
		l.request.Question = "微光根能缩短灯笼热吗？"
		if report := l.ask(); report.Status != review.Partial {
			t.Errorf("status %s after %d searches", report.Status, len(report.Search.Queries))
		}
	})
}

func TestMessagesComeInAnOrderThatStrictServersTake(t *testing.T) {
	t.Parallel()
	l := newLab(t, react.Mode{}, opening(llmtest.Text("Well."), llmtest.Calls(search("glimmerroot"))))
	l.request.Loop.MaxTurns = 2
	l.ask()
	for _, r := range l.model.Requests() {
		for i, m := range r.Messages[2:] {
			if before := r.Messages[i+1]; m.Role == llm.User && before.Role != llm.Assistant || m.Content == "" && len(m.ToolCalls) == 0 {
				t.Errorf("request %d has the %s message %q after a %s message", r.Number, m.Role, m.Content, before.Role)
			}
		}
	}
	if last := l.model.Requests()[len(l.model.Requests())-1]; !strings.Contains(last.Last().Content, "Stop here") {
		t.Errorf("the last turn ends with %q", last.Last().Content)
	}
}

func TestAKeptPassageOutlastsItsResult(t *testing.T) {
	t.Parallel()
	id := harbour(t)
	l := newLab(t, react.Mode{}, opening(
		llmtest.Calls(search("glimmerroot")),
		llmtest.Calls(call("read", `{"paper":%q,"section":"Abstract"}`, id)),
		llmtest.Calls(call("keep", `{"handles":["%s:2"]}`, id), call("read", `{"paper":%q,"section":"Results"}`, id), search("fever")),
	))
	l.request.Models.ContextWindow = 4096
	l.ask()
	if text := l.model.Requests()[3].Text(); !strings.Contains(text, "(no longer shown)") || !strings.Contains(text, "["+id+":2] ") {
		t.Errorf("want the result gone and the passage kept in:\n%s", text)
	}
}

func TestALoadedSkillOutlastsCompaction(t *testing.T) {
	t.Parallel()
	l := newLab(t, harness.Mode{}, opening(llmtest.Calls(call("skill", `{"name":"compare-methods"}`)), llmtest.Calls(search("glimmerroot")), llmtest.Overflow()))
	l.ask()
	if text := l.model.Requests()[3].Text(); !strings.Contains(text, "When you compare methods") {
		t.Errorf("the skill is gone from:\n%s", text)
	}
}

func TestSubAgentsAreRationed(t *testing.T) {
	t.Parallel()
	var steps []string
	for i := range 5 {
		steps = append(steps, fmt.Sprintf(`{"id":"s%d","agent":"researcher","goal":"x","each":["a","b","c","d","e","f","g","h"]}`, i))
	}
	lead := opening(llmtest.Calls(call("plan", `{"steps":[%s]}`, strings.Join(steps, ","))), llmtest.Calls(modeltest.Delegate("researcher", "one more")))
	var started atomic.Int64
	l := newLab(t, harness.Mode{}, func(r llmtest.Request) llmtest.Reply {
		if r.HasTool("submit") {
			return lead(r)
		}
		started.Add(1)
		return llmtest.Calls(call("report", `{"handles":[]}`))
	})
	if l.ask(); started.Load() != 32 {
		t.Errorf("%d sub-agents ran, want 32", started.Load())
	}
	l.wantTold("Step s4 h failed, and was skipped: no more agents", "Error: no more agents")
}

func TestCancellingTheLeadCancelsItsSubAgents(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var waiting atomic.Int64
	l := newLab(t, harness.Mode{}, func(r llmtest.Request) llmtest.Reply {
		if r.HasTool("submit") {
			return llmtest.Calls(modeltest.Delegate("researcher", "adults"), modeltest.Delegate("researcher", "children"))
		}
		if waiting.Add(1) == 2 {
			cancel()
		}
		reply := llmtest.Calls(search("glimmerroot"))
		reply.Delay = time.Minute
		return reply
	})
	if _, err := review.Ask(ctx, l.config, l.request); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v, want an interruption", err)
	}
	if asked, saved := len(l.model.Requests()), savedModelCalls(l); asked != 3 || saved != 1 || len(l.sources.Requests()) > 0 {
		t.Errorf("%d model calls were made and %d finished, and the sources got %v", asked, saved, l.sources.Requests())
	}
}

type modeFunc func(context.Context, *review.Run) (review.Draft, error)

func (modeFunc) Name() string { return "custom" }

func (f modeFunc) Draft(ctx context.Context, run *review.Run) (review.Draft, error) {
	return f(ctx, run)
}

func TestApprovingTheRestCoversABranchThatAsksFirst(t *testing.T) {
	t.Parallel()
	both := queries(t, "glimmerroot", "fever")
	l := newLab(t, modeFunc(func(ctx context.Context, run *review.Run) (review.Draft, error) {
		secondAsked := make(chan struct{})
		_, err := review.Map(ctx, run, "both", 2, []int{0, 1}, func(ctx context.Context, run *review.Run, i int) ([]sources.Paper, error) {
			if i == 0 {
				<-secondAsked
			} else {
				defer close(secondAsked)
			}
			return run.Search(ctx, both[i])
		})
		return review.Draft{}, err
	}), nil)
	l.request.Approve = true
	l.wantPause()
	if _, err := l.resume(&review.Answer{Rest: true}); err != nil {
		t.Error(err)
	}
}

func TestARetryThatPausesKeepsTheReport(t *testing.T) {
	t.Parallel()
	var wanted []sources.Query
	l := newLab(t, modeFunc(func(ctx context.Context, run *review.Run) (review.Draft, error) {
		_, err := run.Approve(ctx, review.Plan{Queries: wanted})
		return review.Draft{}, err
	}), nil)
	l.request.Approve = true
	l.ask()
	wanted = queries(t, "fever")
	if _, err := review.Resume(t.Context(), l.config, "last", review.ResumeOptions{Retry: true}); !errors.Is(err, review.ErrPaused) {
		t.Fatalf("got %v, want a pause", err)
	}
	if saved, err := review.Load(t.Context(), l.config.Home, "last"); err != nil || saved.Report == nil || saved.Proposal == nil {
		t.Errorf("the stored run is %+v, %v", saved, err)
	}
}
