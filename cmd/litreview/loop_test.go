package main

import (
	"slices"
	"sync"
	"testing"

	"litreview/internal/llm/llmtest"
	"litreview/internal/modeltest"
	"litreview/internal/sourcetest"
	"litreview/internal/store"
)

var askHarness = []string{"ask", "--mode", "harness", "--model", "scripted", sourcetest.Question}

// withModel returns the user with a new model server.
func (u user) withModel(script llmtest.Script) (user, *llmtest.Server) {
	model := llmtest.New(u.tb, script)
	u.env = append(slices.Clip(u.env), "OPENAI_BASE_URL="+model.URL)
	return u, model
}

func TestResumeAfterKillInsideASubAgent(t *testing.T) {
	t.Parallel()
	u, server := newUserOf(t, sourcetest.Options{})
	u, model := u.withModel(modeltest.AnyMode)
	want, calls := baseline{u.report(exitOK, askHarness...), server.Requests()}, len(model.Requests())

	reached := make(chan struct{})
	reach := sync.OnceFunc(func() { close(reached) })
	u, _ = newUserOf(t, sourcetest.Options{})
	u, model = u.withModel(func(r llmtest.Request) llmtest.Reply {
		if r.HasTool("report") && modeltest.Called(r, "find_evidence") { // the researcher's last turn
			reach()
			<-t.Context().Done()
		}
		return modeltest.AnyMode(r)
	})
	p := u.command(askHarness...).start()
	await(t, reached)
	if err := p.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	p.exitCode()
	if state := u.runs()[0].State; state != store.Interrupted {
		t.Fatalf("the killed run is listed as %s", state)
	}

	answered := len(model.Requests()) - 1
	u, model = u.withModel(modeltest.AnyMode)
	if want.checkResume(t, u) == 0 {
		t.Error("none of the researcher's calls to sources was saved")
	}
	if again := len(model.Requests()); answered+again != calls {
		t.Errorf("%d model calls were answered before the kill and %d after, of %d in all", answered, again, calls)
	}
}

func TestToolNamesAreTheToolsOffered(t *testing.T) {
	t.Parallel()
	u, _ := newUserOf(t, sourcetest.Options{})
	u, model := u.withModel(modeltest.AnyMode)
	for _, mode := range []string{"react", "harness"} {
		u.run(exitOK, "ask", "--mode", mode, "--model", "scripted", sourcetest.Question)
	}
	var offered []string
	for _, r := range model.Requests() {
		for _, tool := range r.Tools {
			offered = append(offered, tool.Name)
		}
	}
	slices.Sort(offered)
	// Work has to be handed in, so those two tools take no permission.
	want := slices.Sorted(slices.Values(slices.Concat(toolNames, []string{"submit", "report"})))
	if offered = slices.Compact(offered); !slices.Equal(offered, want) {
		t.Errorf("the modes offer %q, want %q", offered, want)
	}
}
