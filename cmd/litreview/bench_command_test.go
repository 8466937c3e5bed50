package main

import (
	"encoding/json"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"litreview/bench"
	"litreview/internal/benchview"
	"litreview/internal/llm/llmtest"
	"litreview/internal/modeltest"
	"litreview/internal/testenv"
)

func TestBenchCommand(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	path := func(name string) string { return filepath.Join(u.home, name) }
	example := []string{"bench", "--cases", "example", "--papers", filepath.Join(testenv.Root(), "examples", "papers")}
	table := u.run(exitOK, append(example, "-n", "1", "-o", path("old.json"), "-o", path("page.html"))...)
	for _, want := range []string{"workflow", "react", "harness", "rules and plumbing, not reasoning"} {
		if page := string(must(os.ReadFile(path("page.html")))(t)); !strings.Contains(table, want) || !strings.Contains(page, want) {
			t.Errorf("the page or the table lacks %q:\n%s", want, table)
		}
	}
	if baseline := u.run(exitOK, "bench", "show", path("old.json"), "--summary", "--format", "json"); strings.Contains(baseline, testenv.Root()) {
		t.Errorf("a baseline holds a path:\n%s", baseline)
	}

	u.run(exitOK, append(example, "-n", "1", "--summary", "-o", path("same.json"))...)
	u.run(exitOK, "bench", "compare", path("old.json"), path("same.json"))
	u.run(exitOK, append(example, "-n", "1", "--max-papers", "1", "-o", path("worse.json"))...)
	if out := u.run(exitNothing, "bench", "compare", path("old.json"), path("worse.json")); !strings.Contains(out, "recall@10") {
		t.Errorf("the regression is not named:\n%s", out)
	}
	u.run(exitOK, append(example, "-n", "2", "--modes", "workflow", "-o", path("other.json"))...)

	for want, args := range map[string][]string{
		"different cases":    {"bench", "compare", path("other.json"), path("old.json")},
		"not a bench's":      {"bench", "compare", path("old.json"), path("page.html")},
		"line 1":             {"bench", "--cases", path("page.html")},
		`"live" or`:          {"bench", "--cases", "exampel"},
		"add --papers":       {"bench", "--cases", "example"},
		"unknown mode":       append(example, "--modes", "fast"),
		"named twice":        append(example, "--modes", "react,react"),
		"at least 1":         append(example, "--repeat", "0"),
		"name a .json":       append(example, "-o", path("bench.pdf")),
		"needs a price":      append(example, "--model", "m", "--total-cost", "1"),
		"with --judge-model": {"bench", "judge", path("old.json")},
	} {
		p := u.command(args...).start()
		if p.expect(exitUsage); !strings.Contains(p.stderr.String(), want) {
			t.Errorf("%q says %q, want %q", args, &p.stderr, want)
		}
	}
}

func TestBenchJudgeCommand(t *testing.T) {
	t.Parallel()
	model := llmtest.New(t, modeltest.Honest) // which finds everything supported
	u := newUser(t, "OPENAI_BASE_URL="+model.URL)
	line := func(label string) string {
		return `{"claim": "It fell.", "passage": "It rose.", "label": "` + label + `"}` + "\n"
	}
	file := filepath.Join(u.home, "claims.jsonl")
	if err := os.WriteFile(file, []byte(line("supported")+strings.Repeat(line("contradicted"), 3)), 0o600); err != nil {
		t.Fatal(err)
	}
	c := decoded[benchview.Calibration](t, u.run(exitOK, "bench", "judge", file, "--judge-model", "scripted", "--format", "json"))
	if s := c.ThreeLabels; s.Judge.Accuracy != 0.25 || s.Judge.Kappa != 0 || s.Majority.Accuracy != 0.75 || c.Usage.Input == 0 {
		t.Errorf("got %+v", c)
	}
	if out := u.run(exitOK, "bench", "judge", file, "--judge-model", "scripted", "-n", "3"); !strings.Contains(out, "3 of 4 claims") || !strings.Contains(out, "majority class (contradicted)") {
		t.Errorf("got:\n%s", out)
	}
}

// standIn serves the shared papers, and returns the settings that point at them.
func standIn(tb testing.TB, log io.Writer, flags ...string) []string {
	europePMC, arXiv := testenv.StandIn(tb, log, flags...)
	return []string{"LITREVIEW_EUROPEPMC_URL=" + europePMC, "LITREVIEW_ARXIV_URL=" + arXiv}
}

func TestBenchAgreesWithTheOutsideScorer(t *testing.T) {
	t.Parallel()
	u := newUser(t, standIn(t, nil)...)
	python, corpus := testenv.Program(t, "python3"), testenv.Corpus(t)

	const count = "5"
	for set, figures := range map[string][]string{"trials.jsonl": {"paper@3", "evidence@5"}, "reviews.jsonl": {"recall@10", "precision"}} {
		cases := testenv.Shared(t, "data", set)
		scorer := exec.CommandContext(t.Context(), python, "-B", testenv.Shared(t, "tools", "score.py"), cases, corpus, "-n", count, "--", binary(t), "ask", "--format", "json")
		scorer.Env, scorer.Stderr = u.env, t.Output()
		var want map[string]float64
		if err := json.Unmarshal(must(scorer.Output())(t), &want); err != nil {
			t.Fatal(err)
		}
		results := decoded[bench.Results](t, u.run(exitOK, "bench", "--cases", cases, "-n", count, "--modes", "workflow", "--format", "json"))
		for _, name := range append(figures, "verbatim", "section", "cited", "failed") {
			if got, ok := results.Modes[0].Figures[name]; !ok || math.Abs(got.Value-want[name]) > 1e-4 {
				t.Errorf("%s: %s is %+v, and the scorer's is %v", set, name, got, want[name])
			}
		}
	}
}
