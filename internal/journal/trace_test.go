package journal

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"litreview/internal/store"
)

func outline(spans []Span) string {
	var parts []string
	for _, s := range spans {
		part := fmt.Sprintf("%s:%s:%v:%d", s.Name, s.Outcome, s.Duration, s.Tokens.Input)
		if len(s.Children) > 0 {
			part += "(" + outline(s.Children) + ")"
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, " ")
}

func TestTraceAndTotalsAcrossAPause(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := newFixture(t)
		for _, answer := range []error{ErrPaused, nil} {
			must(0, f.execute(Live, func(j *Journal) {
				tool := j.Root().Begin(Tool, "plan", "")
				tool.Note("permission", "allowed")
				must(Metered(t.Context(), tool, Call{Kind: Model, Name: "chat", Role: "plan"}, func(context.Context) (int, Tokens, error) {
					time.Sleep(3 * time.Second)
					return 1, Tokens{Input: 10, Estimated: true}, nil
				}))
				node := j.Root().Child("approve")
				_, err := Step(t.Context(), node, Call{Kind: Person, Name: "ask"}, func(context.Context) (bool, error) {
					time.Sleep(5 * time.Second)
					return true, answer
				})
				node.End(err)

				totals := j.Root().Totals()
				if totals.ByRole["plan"] != (Usage{1, Tokens{Input: 10, Estimated: true}}) || totals.ByKind[Tool].Calls != 1 {
					t.Errorf("totals: %v", totals)
				}
				if j.Active() != 3*time.Second {
					t.Errorf("active for %v, want the model's time alone", j.Active())
				}
			}))
			time.Sleep(time.Hour)
		}
		const want = "plan::3s:10(permission:ok:0s:0 chat:ok:3s:10) approve:ok:0s:0(ask:paused:5s:0 ask:ok:5s:0)"
		if got := outline(f.trace()); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	})
}

func TestTimeSurvivesAKill(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, f := t.Context(), newFixture(t)
		run := must(f.store.Hold(ctx, f.id))
		killed := must(Open(ctx, run, Live))
		killed.Root().Child("node")
		time.Sleep(5*heartbeat + heartbeat/2)
		killed.stop() // and no Close
		run.Release()

		must(0, f.execute(Live, func(j *Journal) {
			node := j.Root().Child("node")
			time.Sleep(heartbeat)
			node.End(nil)
		}))
		stored := must(f.store.Find(ctx, f.id))
		if got := outline(f.trace()); got != "node:ok:6s:0" || stored.Active != 6*heartbeat || stored.State != store.Interrupted {
			t.Errorf("got %s in %+v", got, stored)
		}
	})
}
