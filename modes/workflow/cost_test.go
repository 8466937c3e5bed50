package workflow

import (
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tiktoken-go/tokenizer/codec"

	"litreview/internal/llm/llmtest"
	"litreview/internal/modeltest"
	"litreview/internal/testenv"
	"litreview/review"
)

// inputTokens counts what requests sent: each message with its framing, and the schema.
func inputTokens(t *testing.T, requests []llmtest.Request) (total int) {
	t.Helper()
	const perMessage, perReply = 4, 3
	for _, r := range requests {
		total += perReply + perMessage*len(r.Messages)
		for _, text := range []string{r.Text(), string(r.Schema.JSON)} {
			n, err := o200k().Count(text)
			if err != nil {
				t.Fatal(err)
			}
			total += n
		}
	}
	return total
}

var o200k = sync.OnceValue(codec.NewO200kBase)

// broadQuestions holds questions, and the parts into which the scripted planner splits them.
var broadQuestions = [][]string{
	{"Do probiotics prevent diarrhoea?"},
	{"Does exercise reduce depression?"},
	{"Does exercise improve quality of life?"},
	{"Does dexmedetomidine reduce pain and nausea after surgery?", "Does dexmedetomidine reduce pain after surgery?", "Does dexmedetomidine reduce nausea after surgery?"},
	{
		"What does exercise do for people with type 2 diabetes?", "Does exercise improve glucose control in type 2 diabetes?",
		"Does exercise reduce body weight in type 2 diabetes?", "Does exercise lower blood pressure in type 2 diabetes?",
	},
}

func TestABroadReviewKeepsToItsCost(t *testing.T) {
	address, _ := testenv.StandIn(t, nil)
	broad := 0 // the corpus has fewer than eight papers on some questions
	for _, question := range broadQuestions {
		t.Run(question[0], func(t *testing.T) {
			// The first sentence of each section is faulty, which costs a round of rewriting and of judging.
			script := modeltest.Except(scripts{
				modeltest.Plan: modeltest.Planned(question[0], english(question[1:]...)...),
				modeltest.Write: func(r llmtest.Request) llmtest.Reply {
					written := modeltest.Written(r)
					written[0].Text = "In 98765 people: " + written[0].Text
					return modeltest.Sentences(written...)
				},
			})
			r := newRigAt(t, address, func(r llmtest.Request) llmtest.Reply {
				reply := script(r)
				reply.Delay = 500 * time.Millisecond // so that parallel calls overlap
				return reply
			})
			r.request.Question = question[0]
			report := r.ask()
			cited, papers := map[string]bool{}, map[string]bool{}
			for _, s := range sentences(report) {
				for _, c := range s.Citations {
					if s.Standing == review.Supported {
						cited[string(c.Handle)], papers[c.Paper] = true, true
					}
				}
			}
			var parts []string
			for _, task := range []modeltest.Task{modeltest.Plan, modeltest.Replan, modeltest.Screen, modeltest.Extract, modeltest.Write, modeltest.Rewrite, modeltest.Judge} {
				parts = append(parts, fmt.Sprintf("%s %d in %d", task, inputTokens(t, r.asked(task)), len(r.asked(task))))
			}
			tokens, calls := inputTokens(t, r.model.Requests()), len(r.model.Requests())
			t.Logf("%d passages of %d papers cited by written sentences; %d input tokens in %d calls, %d in a row (%s)",
				len(cited), len(papers), tokens, calls, r.model.Depth(), strings.Join(parts, ", "))
			if len(cited) >= 17 && len(papers) >= 8 {
				broad++
			}
			if tokens > 27_000 || calls > 30 || r.model.Depth() > 8 || report.Status != review.Complete {
				t.Errorf("want at most 27,000 tokens in 30 calls and 8 in a row; the warnings are %v", report.Warnings)
			}
		})
	}
	if broad < 2 {
		t.Errorf("only %d reviews cite 17 passages of 8 papers", broad)
	}
	t.Run("in a window of 4,096", func(t *testing.T) {
		r := newRigAt(t, address, modeltest.Honest)
		r.request.Question, r.request.Models.ContextWindow = broadQuestions[0][0], 4096
		if report := r.ask(); report.Status != review.Complete {
			t.Errorf("the warnings are %v", report.Warnings)
		}
		checkWindow(t, r.model.Requests(), 4096)
	})
}
