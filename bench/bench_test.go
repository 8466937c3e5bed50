package bench

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"litreview/internal/llm"
	"litreview/internal/llm/llmtest"
	"litreview/internal/sourcetest"
	"litreview/modes/harness"
	"litreview/modes/react"
	"litreview/modes/workflow"
	"litreview/review"
)

func TestTokensAreTheServersOwn(t *testing.T) {
	t.Parallel()
	config, _ := newConfig(t)
	config.Modes, config.Judge = []review.Mode{workflow.Mode{}, react.Mode{}, harness.Mode{}}, "referee"
	config.Request.Models.Prices = map[string]review.Price{"scripted": {Input: 2, Cached: 1, Output: 8}}
	var mu sync.Mutex
	sent := ratios{}
	withModel(t, &config, func(r llmtest.Request) llmtest.Reply {
		reply := anyMode(r)
		u := llm.Usage{Input: 1000 + 7*r.Number, Cached: r.Number, Output: 30 + r.Number}
		reply.Usage = &u
		mu.Lock()
		defer mu.Unlock()
		if r.Model == config.Judge {
			sent.count(judgeTokens, u.Input+u.Output)
			return reply
		}
		sent.count(modelCalls, 1)
		sent.count(inputTokens, u.Input)
		sent.count(cachedTokens, u.Cached)
		sent.count(outputTokens, u.Output)
		sent.add(money, float64(2*u.Input-u.Cached+8*u.Output)/1e6, 1)
		return reply
	})
	results := must(Run(t.Context(), config, asking("q")))(t)
	for _, name := range []string{modelCalls, inputTokens, cachedTokens, outputTokens, money, judgeTokens} {
		sum := 0.0
		for _, mode := range results.Modes {
			sum += mode.Figures[name].Value
			if mode.Figures[modelCalls].Value == 0 {
				t.Fatalf("%s called no model", mode.Mode)
			}
		}
		if sum == 0 || rounded(sum) != rounded(sent[name].Sum) {
			t.Errorf("%s is %v, and the server's is %v", name, sum, sent[name].Sum)
		}
	}
}

func TestCachesFavourNoMode(t *testing.T) {
	t.Parallel()
	config, server := newConfig(t)
	config.Modes, config.Repeat = nil, 2
	order := ""
	for _, name := range []string{"a", "b", "c"} {
		config.Modes = append(config.Modes, stub{name, func(ctx context.Context, run *review.Run) error {
			order += name
			_, err := workflow.Mode{}.Draft(ctx, run)
			return err
		}})
	}
	config.Request.MaxPapers = 2
	must(Run(t.Context(), config, asking("1", "2")))(t)
	if want := "abc" + "bca" + "bca" + "cab"; order != want {
		t.Errorf("the modes ran in the order %s, want %s", order, want)
	}
	fetches := map[string]int{}
	for _, r := range server.Requests() {
		if r.Paper != "" {
			fetches[r.Paper]++
		}
	}
	for paper, n := range fetches {
		if n != len(order) {
			t.Errorf("%d runs fetched %s %d times", len(order), paper, n)
		}
	}
	if len(fetches) == 0 {
		t.Error("no paper was fetched")
	}
}

func TestAnInterruptedBenchPaysForNothingTwice(t *testing.T) {
	t.Parallel()
	config, _ := newConfig(t)
	model := withModel(t, &config, hundredTokens)
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	config.Modes = []review.Mode{stub{"a", func(ctx context.Context, run *review.Run) error {
		if err := say(ctx, run, "first"); err != nil {
			return err
		}
		if len(model.Requests()) == 3 { // halfway through the second case
			interrupt()
		}
		return say(ctx, run, "second")
	}}}
	cases := asking("1", "2", "3")
	if _, err := Run(ctx, config, cases); !errors.Is(err, context.Canceled) {
		t.Fatalf("the error is %v", err)
	}
	wantFigures(t, must(Run(t.Context(), config, cases))(t).Modes[0], map[string]float64{modelCalls: 2, failed: 0})
	if n := len(model.Requests()); n != 6 {
		t.Errorf("three runs of two calls made %d", n)
	}
	config.Parallel = 3
	must(Run(t.Context(), config, cases))(t)
	if n := len(model.Requests()); n != 12 {
		t.Errorf("a finished bench was not measured anew: %d calls in all", n)
	}
}

func TestAFailedRunStaysInTheFiguresWithItsCost(t *testing.T) {
	t.Parallel()
	config, _ := newConfig(t)
	withModel(t, &config, hundredTokens)
	config.KeepRuns = true
	config.Modes = []review.Mode{stub{"a", func(ctx context.Context, run *review.Run) error {
		return errors.Join(say(ctx, run, "first"), errors.New("it broke"))
	}}}
	results := must(Run(t.Context(), config, []Case{{ID: "1", Question: sourcetest.Question, Paper: "PMC1"}, {ID: "2", Question: "Does it?", Expect: Decline}}))(t)
	wantFigures(t, results.Modes[0], map[string]float64{failed: 1, paperAt3: 0, wrongRefusals: 1, rightRefusals: 0, inputTokens: 90, outputTokens: 10})
	run := results.Runs[0]
	if kept := must(review.Load(t.Context(), run.Home, "last"))(t); run.Error != "it broke" || kept.State != "failed" {
		t.Errorf("the error is %q, and the run that was kept is %s", run.Error, kept.State)
	}
}

func TestAWrongKeyStopsTheBenchAndFailsNoRun(t *testing.T) {
	t.Parallel()
	config, _ := newConfig(t)
	var mended atomic.Bool
	withModel(t, &config, func(r llmtest.Request) llmtest.Reply {
		if !mended.Load() {
			return llmtest.Fail(http.StatusUnauthorized, "wrong key")
		}
		return anyMode(r)
	})
	config.Server.APIKey = "sk-secret-0123456789"
	if _, err := Run(t.Context(), config, asking("1")); err == nil {
		t.Fatal("the bench went on")
	}
	mended.Store(true)
	results := must(Run(t.Context(), config, asking("1")))(t)
	wantFigures(t, results.Modes[0], map[string]float64{failed: 0, partial: 0})
	if strings.Contains(fmt.Sprintf("%+v", results), config.Server.APIKey) {
		t.Error("the results hold the key")
	}
}

func TestTotalBudgetStopsBetweenCases(t *testing.T) {
	t.Parallel()
	config, _ := newConfig(t)
	model := withModel(t, &config, hundredTokens)
	talk := func(ctx context.Context, run *review.Run) error { return say(ctx, run, "once") }
	config.Modes, config.Parallel, config.Total.Tokens = []review.Mode{stub{"a", talk}, stub{"b", talk}}, 4, 500
	cases := asking("1", "2", "3", "4")
	cut := must(Run(t.Context(), config, cases))(t)
	if len(cut.Cases) != 2 || cut.Skipped != 4 || len(model.Requests()) != 4 {
		t.Errorf("%d cases ran in %d calls, and %d runs were skipped", len(cut.Cases), len(model.Requests()), cut.Skipped)
	}
	config.Total.Tokens = 800
	whole := must(Run(t.Context(), config, cases))(t)
	if whole.Skipped != 0 || len(model.Requests()) != 8 {
		t.Errorf("with room for all, %d runs were skipped, after %d calls", whole.Skipped, len(model.Requests()))
	}
	if _, err := Compare(cut, whole, 0); !errors.Is(err, ErrIncomparable) {
		t.Errorf("comparing different cases gives %v", err)
	}
	if cut.File == whole.File {
		t.Errorf("the results of other cases were written over %s", cut.File)
	}
}

func TestADifferenceInsideTheIntervalsIsNoWin(t *testing.T) {
	mode := func(name string, values ...float64) Summary {
		var runs []Outcome
		for i, v := range values {
			runs = append(runs, Outcome{Mode: name, Repeat: i + 1, Figures: ratios{support: {v, 100}, seconds: {1000 - v, 1}}})
		}
		return Summarize(name, runs)
	}
	if got := *mode("a", 50, 60, 70).Figures[support].Interval; fmt.Sprintf("%.4f", got) != "[0.3516 0.8484]" {
		t.Errorf("the interval is %v", got)
	}
	figure := Figures()[slices.IndexFunc(Figures(), func(f Figure) bool { return f.Name == support })]
	for _, test := range []struct {
		older, newer []float64
		tolerance    float64
		winner       string
		regressions  int
	}{
		{[]float64{70, 80, 90}, []float64{50, 60, 70}, 0, "", 0},
		{[]float64{89, 90, 91}, []float64{59, 60, 61}, 0, "old", 1},
		{[]float64{59, 60, 61}, []float64{89, 90, 91}, 0, "new", 0},
		{[]float64{90}, []float64{88}, 0, "", 1},
		{[]float64{90}, []float64{88}, 0.02, "", 0},
	} {
		both := Results{Modes: []Summary{mode("old", test.older...), mode("new", test.newer...)}}
		c := must(Compare(&Results{Modes: []Summary{mode("a", test.older...)}}, &Results{Modes: []Summary{mode("a", test.newer...)}}, test.tolerance))(t)
		if got := both.Winner(figure); got != test.winner || len(c.Regressions) != test.regressions {
			t.Errorf("%+v: the winner is %q, and the regressions %+v", test, got, c.Regressions)
		}
	}
}
