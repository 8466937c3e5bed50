package workflow

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"litreview/internal/llm"
	"litreview/internal/llm/llmtest"
	"litreview/internal/modeltest"
	"litreview/internal/store"
	"litreview/review"
)

func TestFallbacksAreTriedInOrder(t *testing.T) {
	r := newRig(t, func(r llmtest.Request) llmtest.Reply {
		switch r.Model {
		case "first":
			return llmtest.QuotaSpent()
		case "second":
			return llmtest.Fail(400, "not today")
		}
		return modeltest.Honest(r)
	})
	r.request.Models.Default = []string{"first", "second", "third", "unused"}
	report := r.ask()
	var called []string
	for _, request := range r.model.Requests() {
		called = append(called, request.Model)
	}
	if called = slices.Compact(called); !slices.Equal(called[:3], []string{"first", "second", "third"}) || slices.Contains(called[1:], "first") || slices.Contains(called, "unused") {
		t.Errorf("the calls went to %v", called)
	}
	if report.Status != review.Complete || len(report.Notices) < 2 || report.Engine != "third" {
		t.Errorf("%s by %s, with the notices %q", report.Status, report.Engine, report.Notices)
	}
}

func TestASpentQuotaIsResumedWithoutPayingTwice(t *testing.T) {
	whole := newRig(t, modeltest.Honest).ask()
	for _, credit := range []int{0, 1, 4, whole.Usage.ModelCalls - 2, whole.Usage.ModelCalls - 1} {
		t.Run(fmt.Sprint(credit), func(t *testing.T) {
			var left atomic.Int32
			var paid sync.Map
			left.Store(int32(credit))
			r := newRig(t, func(r llmtest.Request) llmtest.Reply {
				if left.Add(-1) < 0 {
					return llmtest.QuotaSpent()
				}
				if _, again := paid.LoadOrStore(string(r.Body), true); again {
					t.Errorf("a call for %s was paid for twice", modeltest.TaskOf(r))
				}
				return modeltest.Honest(r)
			})
			r.config.Home = t.TempDir()
			_, err := review.Ask(t.Context(), r.config, r.request)
			stopped, ok := errors.AsType[*review.RunError](err)
			if !ok {
				t.Fatalf("the error is %v", err)
			}
			left.Store(1000)
			report, err := review.Resume(t.Context(), r.config, stopped.Run, review.ResumeOptions{})
			if err != nil {
				t.Fatal(err)
			}
			if report.Status != review.Complete || report.Usage.InputTokens != whole.Usage.InputTokens || len(sentences(report)) != len(sentences(whole)) {
				t.Errorf("%s for %d tokens, against %d in one go", report.Status, report.Usage.InputTokens, whole.Usage.InputTokens)
			}
		})
	}
}

func TestAModelRunIsReplayedWithNoServer(t *testing.T) {
	for name, budget := range map[string]review.Budget{"free": {}, "bounded": {Tokens: 9000, Time: time.Hour}} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, modeltest.Except(scripts{modeltest.Write: withLie, modeltest.Screen: llmtest.Sequence(llmtest.Fail(400, "no"))}))
			r.config.Home, r.request.Budget = t.TempDir(), budget
			report := r.ask()
			r.model.Close()
			if replayed, err := review.Replay(t.Context(), r.config, report.Run); err != nil || replayed.Usage.ModelCalls == 0 {
				t.Errorf("the replay gave %v", err)
			}
		})
	}
}

// greedy is an honest model that spends all the output that it is allowed.
func greedy(r llmtest.Request) llmtest.Reply {
	reply := modeltest.Honest(r)
	r.Schema = nil // as it arrives, the prompt already shows the shape
	reply.Usage = &llm.Usage{Input: r.EstimateTokens(), Output: r.MaxOutputTokens}
	return reply
}

func TestABudgetIsNeverOverspent(t *testing.T) {
	price := review.Price{Input: 2, Output: 8}
	for _, tokens := range []int{1, 1500, 6000, 20_000} {
		for name, budget := range map[string]review.Budget{"tokens": {Tokens: tokens}, "cost": {Cost: float64(tokens) * 4e-6}} {
			t.Run(fmt.Sprint(name, tokens), func(t *testing.T) {
				r := newRig(t, greedy)
				r.request.Budget, r.request.Models.Prices = budget, map[string]review.Price{"scripted": price}
				report := r.ask()
				u := report.Usage
				cost := (price.Input*float64(u.InputTokens) + price.Output*float64(u.OutputTokens)) / 1e6
				if name == "tokens" && u.InputTokens+u.OutputTokens > tokens || name == "cost" && cost > budget.Cost+1e-9 {
					t.Errorf("%+v was overspent: %d and %d tokens cost %v", budget, u.InputTokens, u.OutputTokens, cost)
				}
				if u.ModelCalls > 0 && (u.Cost == nil || *u.Cost-cost > 1e-9 || cost-*u.Cost > 1e-9) {
					t.Errorf("the report's cost is not %v", cost)
				}
				if report.Status != review.Partial || !warns(report, review.LimitReached, name) || warns(report, review.ModelFailed, "") || len(report.Papers) < 3 {
					t.Errorf("%s, with %d papers and the warnings %v", report.Status, len(report.Papers), report.Warnings)
				}
				if tokens == 20_000 && count(report, review.Quoted) == len(sentences(report)) {
					t.Error("nothing was held back for writing")
				}
			})
		}
	}
}

func TestAModelThatHangsIsCutOffAtTheTimeLimit(t *testing.T) {
	if testing.Short() {
		t.Skip("waits for a time limit")
	}
	for _, task := range []modeltest.Task{modeltest.Plan, modeltest.Screen, modeltest.Extract, modeltest.Write, modeltest.Judge} {
		t.Run(string(task), func(t *testing.T) {
			t.Parallel()
			// If the limit did not cut the call short, the test itself would time out.
			r := newRig(t, modeltest.Except(scripts{task: llmtest.Sequence(llmtest.Reply{Text: "{}", Delay: time.Hour})}))
			r.request.Budget.Time = 3 * time.Second
			report := r.ask()
			if report.Status != review.Partial || !warns(report, review.LimitReached, "time limit") || len(report.Papers) == 0 {
				t.Errorf("%s, with %d papers and the warnings %v", report.Status, len(report.Papers), report.Warnings)
			}
		})
	}
}

func TestTheKeyIsNeverKept(t *testing.T) {
	const key = "sk-test-4f9a1c77e2b04d58"
	echo := func(status int) llmtest.Script {
		return func(r llmtest.Request) llmtest.Reply {
			return llmtest.Fail(status, "you sent "+r.Header.Get("Authorization"))
		}
	}
	for name, failing := range map[string]scripts{"worked around": {modeltest.Screen: echo(400)}, "fatal": {modeltest.Write: echo(401)}} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, modeltest.Except(failing))
			var told strings.Builder
			r.config.Home, r.config.Server.APIKey = t.TempDir(), key
			r.config.Progress = func(e review.Event) { told.WriteString(e.Text) }
			report, err := review.Ask(t.Context(), r.config, r.request)
			encoded, _ := json.Marshal(report)
			if (err != nil) != (name == "fatal") || !strings.Contains(r.model.Requests()[0].Header.Get("Authorization"), key) {
				t.Fatalf("the error is %v, or the key was not sent", err)
			}
			if shown := fmt.Sprint(err, string(encoded), told.String()); strings.Contains(shown, key) {
				t.Errorf("the key was shown: %s", shown)
			}
			home := os.DirFS(r.config.Home)
			if err := fs.WalkDir(home, ".", func(path string, _ fs.DirEntry, err error) error {
				if data, _ := fs.ReadFile(home, path); bytes.Contains(data, []byte(key)) {
					t.Errorf("the key is in %s", path)
				}
				return err
			}); err != nil {
				t.Fatal(err)
			}
			for _, value := range stored(t, r.config.Home) {
				if strings.Contains(value, key) {
					t.Errorf("the key is in the journal: %s", value)
				}
			}
		})
	}
}

// stored returns the last run's journal as text, since the store's file may be compressed.
func stored(t *testing.T, home string) []string {
	t.Helper()
	st, err := store.Open(t.Context(), home)
	if err != nil {
		t.Fatal(err)
	}
	defer st.Close()
	run, err := st.Find(t.Context(), "last")
	if err != nil {
		t.Fatal(err)
	}
	entries, err := st.Entries(t.Context(), run.ID)
	if err != nil || len(entries) == 0 {
		t.Fatalf("%d entries: %v", len(entries), err)
	}
	values := []string{run.Reason}
	for _, e := range entries {
		value, _ := st.Value(t.Context(), run.ID, e.Number) // not every entry has one
		values = append(values, fmt.Sprintf("%s %s", e.Record, value))
	}
	return values
}
