package modes_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"litreview/internal/llm"
	"litreview/internal/llm/llmtest"
	"litreview/internal/modeltest"
	"litreview/internal/tools"
	"litreview/review"
)

func search(query string) llm.ToolCall { return llmtest.Call("search", tools.SearchArgs{Query: query}) }

// opening makes the given turns, and then carries on as an honest model that sends no sub-agent.
func opening(turns ...llmtest.Reply) llmtest.Script {
	var next atomic.Int64
	return func(r llmtest.Request) llmtest.Reply {
		if r.HasTool("submit") {
			if i := int(next.Add(1)) - 1; i < len(turns) {
				return turns[i]
			}
		}
		r.Tools = slices.DeleteFunc(slices.Clone(r.Tools), func(t llm.Tool) bool { return t.Name == "plan" })
		return modeltest.Looper(r)
	}
}

func TestAModelThatNeverStopsStillYieldsAReport(t *testing.T) {
	each(t, loopModes, func(t *testing.T, mode review.Mode) {
		var n atomic.Int64
		for name, c := range map[string]struct {
			script  llmtest.Script
			stop    string
			warning review.WarningKind
			calls   int
		}{
			"new calls for ever": {func(llmtest.Request) llmtest.Reply {
				return llmtest.Calls(search(fmt.Sprint("glimmerroot OR word", n.Add(1))))
			}, "turn limit", review.LimitReached, 21},
			"one call for ever": {llmtest.Sequence(llmtest.Calls(search("glimmerroot"))), "repeated calls", review.ModelFailed, 5},
			"musings":           {llmtest.Sequence(llmtest.Text("Let me MUSE on this.")), "no tool call", review.ModelFailed, 4},
			"a refusal":         {llmtest.Sequence(llmtest.Fail(400, "no tools here")), "model failed", review.ModelFailed, 2},
		} {
			t.Run(name, func(t *testing.T) {
				l := newLab(t, mode, c.script)
				report := l.ask()
				l.want(report, review.Partial, c.warning)
				if report.Usage.ModelCalls != c.calls || !l.noted("stop", c.stop) || strings.Contains(timeless(report), "MUSE") {
					t.Errorf("%d model calls, want %d and the stop %q:\n%v", report.Usage.ModelCalls, c.calls, c.stop, report.Warnings)
				}
			})
		}
	})
}

func TestTheLastTurnWritesUp(t *testing.T) {
	each(t, loopModes, func(t *testing.T, mode review.Mode) {
		l := newLab(t, mode, opening())
		l.request.Loop.MaxTurns = 2 // search, and find evidence
		report := l.ask()
		l.want(report, review.Partial, review.LimitReached)
		last := l.model.Requests()[2]
		if len(last.Tools) != 1 || report.Sections[0].Sentences[0].Standing != review.Unjudged {
			t.Errorf("the last turn had %d tools, and gave %+v", len(last.Tools), report.Sections[0].Sentences[0])
		}
	})
}

func TestAToolsErrorSaysWhatToTry(t *testing.T) {
	each(t, loopModes, func(t *testing.T, mode review.Mode) {
		l := newLab(t, mode, opening(llmtest.Calls(
			llm.ToolCall{Name: "execute", Arguments: `{"command":"ls"}`},
			llm.ToolCall{Name: "search", Arguments: `{"qurey":"fever"}`},
			search("(fever"),
			llmtest.Call("find_evidence", tools.EvidenceArgs{Question: "fever", Papers: []string{"PMC404"}}),
			search("glimmerroot"),
		), llmtest.Calls(search("glimmerroot AND fever"))))
		l.ask()
		results := l.model.Requests()[1].Messages[3:]
		for i, want := range []string{"Use one of: search,", `Their form is {"query": <string>}`, "Error:", "use an id that a search returned", "The best"} {
			if !strings.Contains(results[i].Content, want) {
				t.Errorf("result %d is %q, want %q in it", i+1, results[i].Content, want)
			}
		}
	})
}

func TestAQuestionSentAsAQueryFindsPapers(t *testing.T) {
	each(t, loopModes, func(t *testing.T, mode review.Mode) {
		l := newLab(t, mode, opening(llmtest.Calls(search("Could glimmerroot really shorten lantern fever?"))))
		l.ask()
		if result := l.model.Requests()[1].Last().Content; !strings.Contains(result, "The best") {
			t.Errorf("the result is %q", result)
		}
	})
}

func TestPermissions(t *testing.T) {
	each(t, loopModes, func(t *testing.T, mode review.Mode) {
		t.Run("a denied call does not run", func(t *testing.T) {
			l := newLab(t, mode, opening(llmtest.Calls(search("glimmerroot"))))
			l.request.Loop.Permissions = map[string]review.Permission{"search": review.Deny}
			_, err := review.Ask(t.Context(), l.config, l.request)
			if !errors.Is(err, review.ErrRejected) || len(l.sources.Requests()) > 0 || !l.noted("permission", "search: deny") {
				t.Errorf("got %v, and the sources got %v", err, l.sources.Requests())
			}
		})
		t.Run("a turn's searches are approved together", func(t *testing.T) {
			l := newLab(t, mode, opening(llmtest.Calls(search("glimmerroot"), search("lantern AND fever"))))
			l.request.Approve = true
			_, err := review.Ask(t.Context(), l.config, l.request)
			if stopped, ok := errors.AsType[*review.RunError](err); !ok || len(stopped.Proposal.Queries) != 2 {
				t.Fatalf("got %v, want a pause on both queries", err)
			}
			if _, err := l.resume(&review.Answer{}); err != nil {
				t.Error(err)
			}
		})
		t.Run("any tool can need approval", func(t *testing.T) {
			l := newLab(t, mode, opening())
			l.request.Loop.Permissions = map[string]review.Permission{"find_evidence": review.AskFirst}
			_, err := review.Ask(t.Context(), l.config, l.request)
			stopped, ok := errors.AsType[*review.RunError](err)
			if !ok || len(stopped.Proposal.Calls) != 1 || l.noted("find_evidence", "") {
				t.Fatalf("got %v, want a pause before the call", err)
			}
			if _, err := l.resume(&review.Answer{}); err != nil {
				t.Error(err)
			}
		})
	})
}

func TestAnOverflowCompactsAndRetries(t *testing.T) {
	each(t, loopModes, func(t *testing.T, mode review.Mode) {
		honest := opening()
		var overflowed atomic.Bool
		l := newLab(t, mode, func(r llmtest.Request) llmtest.Reply {
			if len(modeltest.Seen(r)) > 0 && !overflowed.Swap(true) {
				return llmtest.Overflow()
			}
			return honest(r)
		})
		l.want(l.ask(), review.Complete, "")
		requests := l.model.Requests()
		if long, short := requests[2], requests[3]; len(short.Body) >= len(long.Body) || !strings.Contains(short.Text(), l.request.Question) {
			t.Errorf("after an overflow of %d bytes came:\n%s", len(long.Body), short.Body)
		}
	})
}

func TestCompactionKeepsThePlanTheEvidenceAndThePrefix(t *testing.T) {
	each(t, loopModes, func(t *testing.T, mode review.Mode) {
		const turns = 40
		var n atomic.Int64
		var kept atomic.Pointer[modeltest.Passage]
		honest := opening()
		l := newLab(t, mode, func(r llmtest.Request) llmtest.Reply {
			switch turn := n.Add(1); {
			case turn < 3:
				return honest(r)
			case turn == 3:
				seen := modeltest.Seen(r)
				kept.Store(&seen[len(seen)-1])
				return llmtest.Calls(llm.ToolCall{Name: "keep", Arguments: fmt.Sprintf(`{"handles":[%q],"plan":"MY PLAN"}`, kept.Load().Handle)})
			case turn < turns:
				return llmtest.Calls(search(fmt.Sprint("glimmerroot OR word", turn)))
			}
			return modeltest.Submit(modeltest.Restate(*kept.Load()))
		})
		l.request.Loop.MaxTurns = turns
		l.want(l.ask(), review.Complete, "")
		requests, changes := l.model.Requests(), 0
		for i, r := range requests[3:] {
			if text := r.Text() + string(r.Body); !strings.Contains(text, "MY PLAN") || !strings.Contains(text, kept.Load().Text) || !strings.Contains(text, l.request.Question) {
				t.Fatalf("turn %d has lost the plan, the question or the evidence:\n%s", i+4, r.Text())
			}
			if !strings.HasPrefix(r.Text(), requests[i+2].Text()) {
				changes++
			}
		}
		if changes == 0 || changes > turns/4 {
			t.Errorf("the prefix changed in %d of %d turns", changes, turns)
		}
	})
}
