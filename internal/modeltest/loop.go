package modeltest

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"litreview/internal/agent"
	"litreview/internal/builtin"
	"litreview/internal/llm"
	"litreview/internal/llm/llmtest"
	"litreview/internal/tools"
)

var loopPatterns = sync.OnceValue(func() (p struct{ question, paper, passage *regexp.Regexp }) {
	p.question = regexp.MustCompile(`(?m)^(?:Question|Your goal): (.*)$`)
	p.paper = regexp.MustCompile(`(?m)^- (\S+) \(([^)]*)\)`)
	p.passage = regexp.MustCompile(`(?m)^\[(\S+)\] (?:\(([a-z ,]+)\) )?(.*?)(?: \{.*\})?$`)
	return p
})

// AnyMode is an honest model for every mode: [Honest] where a schema is asked for, and else [Looper].
func AnyMode(r llmtest.Request) llmtest.Reply {
	if len(r.Tools) == 0 {
		return Honest(r)
	}
	return Looper(r)
}

// Looper is an honest agent. It searches, finds evidence and hands it in, through a researcher if it can send one.
func Looper(r llmtest.Request) llmtest.Reply {
	goal := loopPatterns().question.FindStringSubmatch(question(r))[1]
	exhausted := Called(r, "find_evidence") || Called(r, "search") && len(Listed(r)) == 0
	switch seen := Seen(r); {
	case r.HasTool("submit") && (len(seen) > 0 || len(r.Tools) == 1 || exhausted):
		return Submit(Restated(seen)...)
	case len(seen) > 0 || len(r.Tools) == 1 || exhausted && r.HasTool("report"):
		handles := []string{}
		for _, p := range seen {
			handles = append(handles, p.Handle)
		}
		return llmtest.Calls(llmtest.Call("report", struct {
			Handles []string `json:"handles"`
		}{handles}))
	case r.HasTool("plan") && !Called(r, "task"):
		return llmtest.Calls(Delegate("researcher", goal))
	case !Called(r, "search"):
		return llmtest.Calls(llmtest.Call("search", tools.SearchArgs{Query: builtin.Plan(goal).Queries[0].String()}))
	}
	return llmtest.Calls(llmtest.Call("find_evidence", tools.EvidenceArgs{Question: goal, Papers: Listed(r)}))
}

// Delegate is a call of the harness's task tool.
func Delegate(agent, goal string, handles ...string) llm.ToolCall {
	return llmtest.Call("task", struct {
		Agent   string   `json:"agent"`
		Goal    string   `json:"goal"`
		Handles []string `json:"handles,omitempty"`
	}{agent, goal, handles})
}

// Called reports whether a call of the tool is in view.
func Called(r llmtest.Request, tool string) bool {
	return slices.ContainsFunc(r.Messages, func(m llm.Message) bool {
		return slices.ContainsFunc(m.ToolCalls, func(c llm.ToolCall) bool { return c.Name == tool })
	})
}

// Listed returns the ids of the papers in view, but for protocols.
func Listed(r llmtest.Request) []string {
	var ids []string
	for _, m := range loopPatterns().paper.FindAllStringSubmatch(r.Text(), -1) {
		if !slices.Contains(ids, m[1]) && !strings.Contains(m[2], "protocol") {
			ids = append(ids, m[1])
		}
	}
	return ids
}

// Seen returns the passages in view, each once.
func Seen(r llmtest.Request) []Passage {
	var seen []Passage
	for _, m := range loopPatterns().passage.FindAllStringSubmatch(r.Text(), -1) {
		if !slices.ContainsFunc(seen, func(p Passage) bool { return p.Handle == m[1] }) {
			seen = append(seen, Passage{Handle: m[1], Labels: m[2], Text: m[3]})
		}
	}
	return seen
}

// Restated returns an honest sentence for each passage.
func Restated(passages []Passage) []Sentence {
	sentences := make([]Sentence, len(passages))
	for i, p := range passages {
		sentences[i] = Restate(p)
	}
	return sentences
}

// Submit is a reply that hands in a review of one section, or of none if there are no sentences.
func Submit(sentences ...Sentence) llmtest.Reply {
	submission := agent.Submission{Sections: []agent.SubmittedSection{}}
	if len(sentences) > 0 {
		section := agent.SubmittedSection{Heading: "What the studies found"}
		for _, s := range sentences {
			section.Sentences = append(section.Sentences, agent.Sentence{Text: s.Text, Cites: append([]string{}, s.Cites...)})
		}
		submission.Sections = append(submission.Sections, section)
	}
	return llmtest.Calls(llmtest.Call(agent.SubmitSpec.Name, submission))
}
