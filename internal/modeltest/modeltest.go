// Package modeltest scripts a model for the workflow and the judge, for tests.
//
// It answers from a prompt's own words, by rules. It shows what a run sends and
// how it treats a reply, and says nothing of any real model's quality.
package modeltest

import (
	"slices"
	"strings"

	"litreview/internal/judge"
	"litreview/internal/llm"
	"litreview/internal/llm/llmtest"
)

// A Task is what a request asks for.
type Task string

// The tasks. All but Rewrite are named after their schemas.
const (
	Plan    Task = "plan"
	Replan  Task = "queries"
	Screen  Task = "screening"
	Extract Task = "findings"
	Write   Task = "sentences"
	Rewrite Task = "rewrite"
	Judge   Task = "verdicts"
)

// TaskOf returns the task of a request, or "" if it has no schema.
func TaskOf(r llmtest.Request) Task {
	task := Task(r.SchemaName())
	if task == Write && len(Faulty(r)) > 0 {
		return Rewrite
	}
	return task
}

// Only returns the requests that are for a task.
func Only(task Task, requests []llmtest.Request) []llmtest.Request {
	return slices.DeleteFunc(slices.Clone(requests), func(r llmtest.Request) bool { return TaskOf(r) != task })
}

// Honest answers every task, and claims nothing that its prompt does not hold. It plans
// only for a question in English, and as a judge it finds every sentence supported.
func Honest(r llmtest.Request) llmtest.Reply { return Except(nil)(r) }

// Except is [Honest] but for the tasks given. As a server does, it cuts a reply at the output limit.
func Except(scripts map[Task]llmtest.Script) llmtest.Script {
	return func(r llmtest.Request) llmtest.Reply {
		task := TaskOf(r)
		script := scripts[task]
		if script == nil {
			script = honest[task]
		}
		if script == nil {
			return llmtest.Fail(400, "the scripted model has no answer to this request")
		}
		reply := script(r)
		if limit := r.MaxOutputTokens; limit > 0 && reply.Status == 0 && llm.EstimateTokens(reply.Text) > limit {
			reply.Text, reply.Finish = reply.Text[:limit], "length"
			reply.Usage = &llm.Usage{Input: r.EstimateTokens(), Output: limit}
		}
		return reply
	}
}

// A Passage is one that a prompt shows.
type Passage struct {
	Handle string
	// Labels is what stands in brackets before the text, such as "method" or "post hoc".
	Labels string
	Text   string
}

// Passages returns the passages that an extractor or a writer is shown, in order.
func Passages(r llmtest.Request) []Passage {
	var passages []Passage
	for _, m := range patterns().passage.FindAllStringSubmatch(question(r), -1) {
		passages = append(passages, Passage{Handle: m[1], Labels: m[2], Text: m[3]})
	}
	return passages
}

// Faulty returns the sentences that a request asks to have rewritten, each with its handles.
func Faulty(r llmtest.Request) []string { return captures(patterns().faulty, question(r)) }

// Judged returns the sentences that a judge is asked about, each with its handles.
func Judged(r llmtest.Request) []string {
	text := question(r)
	return captures(patterns().numbered, text[max(0, strings.LastIndex(text, "Sentences:\n")):])
}

// question returns the first user message: a repair adds others.
func question(r llmtest.Request) string {
	for _, m := range r.Messages {
		if m.Role == llm.User {
			return m.Content
		}
	}
	return ""
}

// A Sentence is one item of a writer's reply.
type Sentence struct {
	Text  string   `json:"text"`
	Cites []string `json:"cites"`
}

// Sentences is a writer's reply.
func Sentences(sentences ...Sentence) llmtest.Reply {
	list := []Sentence{}
	for _, s := range sentences {
		list = append(list, Sentence{s.Text, append([]string{}, s.Cites...)})
	}
	return object("sentences", list)
}

// Verdicts is a judge that gives each sentence the label that decide returns, and catches the control.
func Verdicts(decide func(sentence string) string) llmtest.Script {
	type verdict struct {
		Sentence int    `json:"sentence"`
		Verdict  string `json:"verdict"`
	}
	return func(r llmtest.Request) llmtest.Reply {
		var verdicts []verdict
		for i, sentence := range Judged(r) {
			label := string(judge.Significance)
			if !strings.HasPrefix(sentence, judge.ControlSentence) {
				label = decide(sentence)
			}
			verdicts = append(verdicts, verdict{i + 1, label})
		}
		return object("verdicts", verdicts)
	}
}

// A SubQuestion is a part of a plan, in the question's language and in English.
type SubQuestion struct {
	Question string `json:"question"`
	English  string `json:"english"`
}

// Planned is a planner that takes the question to be english, and splits it as given.
func Planned(english string, parts ...SubQuestion) llmtest.Script {
	return llmtest.Sequence(llmtest.JSON(struct {
		English      string        `json:"english"`
		SubQuestions []SubQuestion `json:"sub_questions"`
		Queries      []query       `json:"queries"`
	}{english, append([]SubQuestion{}, parts...), queriesFor(english)}))
}

func object[T any](name string, value T) llmtest.Reply {
	return llmtest.JSON(map[string]T{name: value})
}
