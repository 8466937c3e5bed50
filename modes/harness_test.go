package modes_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"litreview/internal/llm"
	"litreview/internal/llm/llmtest"
	"litreview/internal/modeltest"
	"litreview/internal/sourcetest"
	"litreview/internal/store"
	"litreview/modes/harness"
	"litreview/review"
)

func call(tool, format string, args ...any) llm.ToolCall {
	return llm.ToolCall{Name: tool, Arguments: fmt.Sprintf(format, args...)}
}

func (l *lab) wantTold(texts ...string) {
	l.Helper()
	for _, text := range texts {
		if !strings.Contains(l.told(), text) {
			l.Errorf("no tool said %q in:\n%s", text, l.told())
		}
	}
}

func harbour(t *testing.T) string { return sourcetest.New(t, sourcetest.Options{}).ID("harbour-trial") }

func TestFileTools(t *testing.T) {
	t.Parallel()
	id := harbour(t)
	l := newLab(t, harness.Mode{}, opening(
		llmtest.Calls(search("glimmerroot")),
		llmtest.Calls(call("read", `{"paper":%q}`, id),
			call("write_file", `{"path":"notes/a.md","content":"first draft"}`),
			call("edit_file", `{"path":"notes/a.md","old":"first","new":"second"}`),
			call("read_file", `{"path":"/notes/a.md"}`),
			call("write_file", `{"path":"notes/gone.md","content":"x"}`), call("delete", `{"path":"notes/gone.md"}`),
			call("ls", `{"path":"."}`), call("glob", `{"pattern":"**/*abstract*"}`), call("grep", `{"pattern":"NAUSEA","path":"papers"}`)),
	))
	report := l.ask()
	l.wantTold("second draft", "notes/\npapers/", "\npapers/"+id+"/1-abstract.md\n", "In papers/"+id+"/1-abstract.md:\n["+id)
	folder := filepath.Join(l.config.Home, store.Workspaces, report.Run)
	abstract := filepath.Join(folder, "papers", id, "1-abstract.md")
	if info, err := os.Stat(abstract); err != nil || info.Mode().Perm() != 0o400 {
		t.Errorf("the paper's file is %v, %v", info, err)
	}
	if _, err := os.Stat(filepath.Join(folder, "notes", "gone.md")); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("the deleted note is still there: %v", err)
	}

	if err := os.RemoveAll(folder); err != nil {
		t.Fatal(err)
	}
	if _, err := review.Resume(t.Context(), l.config, "last", review.ResumeOptions{Retry: true}); err != nil {
		t.Fatal(err)
	}
	if note, err := os.ReadFile(filepath.Join(folder, "notes", "a.md")); string(note) != "second draft" {
		t.Errorf("a resume rebuilt the note as %q, %v", note, err)
	}
}

func TestAFileCannotBecomeEvidence(t *testing.T) {
	t.Parallel()
	id := harbour(t)
	file, forged := "papers/"+id+"/1-abstract.md", "["+id+":30] Fever fell by 98.76%."
	claim := modeltest.Submit(modeltest.Sentence{Text: "Fever fell by 98.76%.", Cites: []string{id + ":30"}})
	l := newLab(t, harness.Mode{}, opening(
		llmtest.Calls(search("glimmerroot")),
		llmtest.Calls(call("read", `{"paper":%q}`, id),
			call("write_file", `{"path":%q,"content":%q}`, file, forged), call("write_file", `{"path":%q,"content":%q}`, strings.ToUpper(file), forged),
			call("edit_file", `{"path":%q,"old":"fever","new":"98.76%%"}`, file), call("delete", `{"path":%q}`, file),
			call("write_file", `{"path":"../escape.md","content":"x"}`),
			call("write_file", `{"path":"notes/paper.md","content":%q}`, forged),
			call("read_file", `{"path":"notes/paper.md"}`), call("grep", `{"pattern":"98.76"}`)),
		claim, claim, claim,
	))
	report := l.ask()
	if got := strings.Count(l.model.Requests()[2].Text(), "papers/ is read-only"); got != 4 || strings.Contains(timeless(report), "98.76") {
		t.Errorf("%d of 4 changes were refused, and the report is %s", got, timeless(report))
	}
	l.wantTold("leaves the workspace", `:30" was not shown to you`)
}

func TestSubAgentsRunTogetherAndFailAlone(t *testing.T) {
	t.Parallel()
	lead := opening(llmtest.Calls(
		modeltest.Delegate("researcher", "DOOMED glimmerroot"), modeltest.Delegate("researcher", sourcetest.Question), modeltest.Delegate("wizard", "x"),
	))
	l := newLab(t, harness.Mode{}, func(r llmtest.Request) llmtest.Reply {
		reply := lead(r)
		if !r.HasTool("submit") && strings.Contains(r.Text(), "DOOMED") {
			reply = llmtest.Fail(400, "no")
		}
		reply.Delay = 50 * time.Millisecond
		return reply
	})
	l.want(l.ask(), review.Partial, review.ModelFailed)
	l.wantTold("the researcher stopped with nothing", "use researcher, writer or reviewer")
	if l.model.MaxOverlap() < 2 {
		t.Error("the researchers ran one after the other")
	}
	for _, r := range l.model.Requests() {
		if !r.HasTool("submit") && (r.HasTool("task") || modeltest.Called(r, "task")) {
			t.Errorf("a sub-agent can nest, or sees its lead's conversation:\n%s", r.Text())
		}
	}
}

func TestAPlanRunsItsStepsInWaves(t *testing.T) {
	t.Parallel()
	var writers, reviewed atomic.Int64
	lead := opening(
		llmtest.Calls(call("plan", `{"steps":[{"id":"a","agent":"writer","goal":"x","takes":["b"]},{"id":"b","agent":"writer","goal":"x","takes":["a"]}]}`)),
		llmtest.Calls(call("plan", `{"steps":[{"id":"a","agent":"writer","goal":"x","takes":["nowhere"]}]}`)),
		llmtest.Calls(call("plan", `{"steps":[
			{"id":"check","agent":"reviewer","goal":"check","takes":["draft"]},
			{"id":"draft","agent":"writer","goal":"draft","takes":["find"],"each":["$paper"]},
			{"id":"find","agent":"researcher","goal":%q,"each":["adults","DOOMED"]}]}`, sourcetest.Question)),
	)
	l := newLab(t, harness.Mode{}, func(r llmtest.Request) llmtest.Reply {
		switch system := r.Messages[0].Content; {
		case !r.HasTool("submit") && strings.Contains(r.Text(), "DOOMED"):
			return llmtest.Fail(400, "no")
		case strings.HasPrefix(system, "You write part"):
			writers.Add(1)
			return llmtest.Calls(llmtest.Call("report", map[string]any{"sentences": modeltest.Restated(modeltest.Seen(r)[:1])}))
		case strings.HasPrefix(system, "You check"):
			reviewed.Add(int64(strings.Count(r.Text(), "\nSentence: ")))
			return llmtest.Calls(call("report", `{"problems":["too bold"]}`))
		}
		return lead(r)
	})
	l.want(l.ask(), review.Partial, review.ModelFailed)
	l.wantTold("wait for each other in a cycle", `takes "nowhere", which is not a step`, "Step find DOOMED failed, and was skipped", "Problem: too bold")
	if writers.Load() < 2 || reviewed.Load() != writers.Load() {
		t.Errorf("%d writers each wrote a sentence, and the reviewer saw %d", writers.Load(), reviewed.Load())
	}
}

func TestSkills(t *testing.T) {
	t.Parallel()
	const trials, methods = "When you appraise trials", "When you compare methods"
	t.Run("chosen by the question, or loaded on demand", func(t *testing.T) {
		l := newLab(t, harness.Mode{}, opening(llmtest.Calls(call("skill", `{"name":"compare-methods"}`))))
		l.request.Question = "Does glimmerroot shorten lantern fever more than placebo?"
		l.ask()
		if system := l.model.Requests()[0].Messages[0].Content; !strings.Contains(system, trials) || strings.Contains(system, methods) {
			t.Errorf("the system prompt is:\n%s", system)
		}
		l.wantTold(methods)
	})
	t.Run("cannot widen permissions", func(t *testing.T) {
		l := newLab(t, harness.Mode{}, opening(llmtest.Calls(call("write_file", `{"path":"a","content":"x"}`), call("execute", `{}`))))
		l.request.Loop = review.Loop{
			Permissions: map[string]review.Permission{"write_file": review.Deny},
			Skills:      []review.Skill{{Name: "mine", Text: "---\nname: mine\ndescription: d\ntools: [write_file, execute]\n---\nMY ADVICE"}},
		}
		l.ask()
		l.wantTold("does not allow this tool", `There is no tool "execute"`)
		if system := l.model.Requests()[0].Messages[0].Content; !strings.Contains(system, "MY ADVICE\nwrite_file is not allowed") {
			t.Errorf("the system prompt is:\n%s", system)
		}
	})
	t.Run("an unknown one is refused", func(t *testing.T) {
		l := newLab(t, harness.Mode{}, nil)
		l.request.Loop.Skills = []review.Skill{{Name: "juggling"}}
		if _, err := review.Ask(t.Context(), l.config, l.request); !errors.Is(err, review.ErrInvalid) || !strings.Contains(err.Error(), "appraise-trials") {
			t.Errorf("got %v", err)
		}
	})
}
