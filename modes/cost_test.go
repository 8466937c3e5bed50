package modes_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"sync"
	"testing"

	"github.com/tiktoken-go/tokenizer/codec"

	"litreview/internal/llm"
	"litreview/internal/llm/llmtest"
	"litreview/internal/modeltest"
	"litreview/internal/testenv"
	"litreview/internal/tools"
	"litreview/review"
)

var o200k = sync.OnceValue(codec.NewO200kBase)

// inputTokens counts all that requests sent: the messages with their calls and framing, and the tools as JSON.
func inputTokens(t *testing.T, requests []llmtest.Request) (total int) {
	t.Helper()
	for _, r := range requests {
		var body struct{ Tools json.RawMessage }
		if err := json.Unmarshal(r.Body, &body); err != nil {
			t.Fatal(err)
		}
		text := r.Text() + string(body.Tools)
		for _, m := range r.Messages {
			for _, c := range m.ToolCalls {
				text += c.Name + c.Arguments
			}
			total += 4 * (1 + len(m.ToolCalls))
		}
		n, err := o200k().Count(text)
		if err != nil {
			t.Fatal(err)
		}
		total += n
	}
	return total
}

var (
	ailments = []string{"depression", "fatigue", "pain", "obesity", "diabetes", "hypertension", "falls", "stroke", "cancer", "sleep", "anxiety", "asthma", "dementia", "arthritis"}
	measures = []string{"symptoms", "adverse events", "quality of life", "adherence", "weight", "function", "blood pressure"}
)

// busy returns a model that makes so many calls in so many turns of the lead, the last of them to hand in.
// It searches, finds evidence and reads by turns, always on something new. Where it can, its sixth
// call sends a researcher, whose own turns come on top.
func busy(calls, turns int) llmtest.Script {
	var mu sync.Mutex
	turn, made := 0, 0
	return func(r llmtest.Request) llmtest.Reply {
		if !r.HasTool("submit") {
			return modeltest.Looper(r)
		}
		mu.Lock()
		defer mu.Unlock()
		if turn++; turn >= turns {
			return modeltest.Submit(modeltest.Restated(modeltest.Seen(r))...)
		}
		var wishes []llm.ToolCall
		for ; made < (calls-1)*turn/(turns-1); made++ {
			ailment, measure := ailments[made/3%len(ailments)], measures[made%len(measures)]
			papers := modeltest.Listed(r)
			slices.Reverse(papers)
			switch {
			case len(papers) == 0 || made%3 == 0:
				wishes = append(wishes, search(fmt.Sprintf("(exercise OR training OR word%d) AND %s", made, ailment)))
			case made == 5 && r.HasTool("task"):
				wishes = append(wishes, modeltest.Delegate("researcher", "Does exercise reduce "+ailment+"?"))
			case made%3 == 1:
				wishes = append(wishes, llmtest.Call("find_evidence", tools.EvidenceArgs{Question: "effect of exercise on " + ailment + " and " + measure, Papers: papers[:min(4, len(papers))]}))
			case r.HasTool("task"):
				wishes = append(wishes, llmtest.Call("read", tools.PaperArgs{Paper: papers[made%len(papers)]}))
			default:
				wishes = append(wishes, llmtest.Call("read", tools.ReadArgs{Paper: papers[made%len(papers)], Section: "Results"}))
			}
		}
		return llmtest.Calls(wishes...)
	}
}

func TestCostGrowsInStepWithTurns(t *testing.T) {
	europePMC, arXiv := testenv.StandIn(t, nil)
	for i, most := range []int{30_000, 40_000} {
		t.Run(loopModes[i].Name(), func(t *testing.T) {
			spend := func(calls, turns int) int {
				l := newLab(t, loopModes[i], busy(calls, turns))
				l.config.Sources = open(t, europePMC, arXiv)
				l.request.Question, l.request.Loop.MaxTurns = "What is exercise good for?", turns
				report := l.ask()
				l.want(report, review.Complete, "")
				tokens := inputTokens(t, l.model.Requests())
				t.Logf("%d calls in %d turns: %d input tokens in %d model calls, for %d sentences", calls, turns, tokens, report.Usage.ModelCalls, len(report.Sections[0].Sentences))
				return tokens
			}
			if tokens := spend(17, 10); tokens > most {
				t.Errorf("17 calls in 10 turns took %d tokens, want at most %d", tokens, most)
			}
			if short, long := spend(34, 20), spend(136, 80); long > 6*short {
				t.Errorf("80 turns took %.1f times the tokens of 20", float64(long)/float64(short))
			}
		})
	}
}
