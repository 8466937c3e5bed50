package bench

import (
	"context"
	"errors"
	"testing"

	"litreview/internal/llm"
	"litreview/internal/llm/llmtest"
	"litreview/internal/modeltest"
	"litreview/internal/sourcetest"
	"litreview/modes/workflow"
	"litreview/review"
	"litreview/sources"
	"litreview/sources/europepmc"
)

func must[T any](value T, err error) func(testing.TB) T {
	return func(tb testing.TB) T {
		tb.Helper()
		if err != nil {
			tb.Fatal(err)
		}
		return value
	}
}

// newConfig returns a bench of the workflow on the example papers, served on loopback.
func newConfig(t *testing.T) (Config, *sourcetest.Server) {
	server := sourcetest.New(t, sourcetest.Options{})
	source := must(europepmc.New(europepmc.Options{BaseURL: server.EuropePMCURL}))(t)
	return Config{Modes: []review.Mode{workflow.Mode{}}, Sources: []sources.Source{source}, Dir: t.TempDir()}, server
}

func withModel(t *testing.T, config *Config, script llmtest.Script) *llmtest.Server {
	model := llmtest.New(t, script)
	config.Server.BaseURL, config.Request.Models.Default = model.URL, []string{"scripted"}
	return model
}

func asking(ids ...string) []Case {
	var cases []Case
	for _, id := range ids {
		cases = append(cases, Case{ID: id, Question: sourcetest.Question})
	}
	return cases
}

// A stub is a mode that does what a test says, and drafts nothing.
type stub struct {
	name string
	work func(context.Context, *review.Run) error
}

func (s stub) Name() string { return s.name }

func (s stub) Draft(ctx context.Context, run *review.Run) (review.Draft, error) {
	return review.Draft{}, s.work(ctx, run)
}

func say(ctx context.Context, run *review.Run, text string) error {
	_, err := run.Chat(ctx, review.Writer, review.Prompt{Messages: []review.Message{{Role: "user", Content: text}}})
	return err
}

// hundredTokens answers anything, at a cost of 100 tokens.
func hundredTokens(llmtest.Request) llmtest.Reply {
	return llmtest.Reply{Text: "Noted.", Usage: &llm.Usage{Input: 90, Output: 10}}
}

// anyMode is honest in the workflow. In a tool loop it searches, and then declines.
func anyMode(r llmtest.Request) llmtest.Reply {
	switch {
	case modeltest.TaskOf(r) != "":
		return modeltest.Honest(r)
	case r.Last().Role != llm.ToolResult && r.HasTool("search"):
		return llmtest.Calls(llmtest.Call("search", map[string]string{"query": "glimmerroot"}))
	}
	return llmtest.Calls(llmtest.Call("submit", map[string][]string{"sections": {}}))
}

func wantFigures(t *testing.T, s Summary, want map[string]float64) {
	t.Helper()
	for name, value := range want {
		if got, ok := s.Figures[name]; !ok || got.Value != rounded(value) {
			t.Errorf("%s: %s is %v (measured: %t), want %v", s.Mode, name, got.Value, ok, value)
		}
	}
}

// down is a source that cannot be reached.
type down struct{ sources.Source }

func (down) Resolve(context.Context, []sources.IDs) ([]sources.Paper, error) {
	return nil, errors.New("it is down")
}
