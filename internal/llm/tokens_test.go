package llm_test

import (
	"strings"
	"testing"

	"litreview/internal/llm"
)

func TestEstimateIsALittleHigh(t *testing.T) {
	// The counts are the larger of o200k_base's and cl100k_base's.
	for text, counted := range map[string]int{
		"": 0,
		"Patients on the low dose left hospital sooner, but mortality did not differ significantly between the two randomised groups.": 22,
		"Mortality was 12.4% (31/250) against 18.0% (45/250); RR 0.69, 95% CI 0.45–1.05, p = 0.08.":                                    50,
		"在这项随机对照试验中，接受低剂量治疗的患者住院时间较短，但两组的死亡率差异没有统计学意义。研究者认为，还需要更大规模的多中心研究来证实这一结果。":                                                     90,
		"この無作為化比較試験では、低用量群の入院期間は短かったが、死亡率に有意な差は認められなかった。":                                                                              60,
	} {
		if got := llm.EstimateTokens(text); got < counted*19/20 || got > counted*4/3 {
			t.Errorf("%d for the %d tokens of %s", got, counted, text)
		}
	}
}

func TestEstimateCountsEveryPartOfARequest(t *testing.T) {
	hundred := strings.Repeat("word ", 100)
	for name, grow := range map[string]func(*llm.Request){
		"tool":     func(r *llm.Request) { r.Tools = []llm.Tool{{Description: hundred}} },
		"call":     func(r *llm.Request) { r.Messages[0].ToolCalls = []llm.ToolCall{{Arguments: hundred}} },
		"thinking": func(r *llm.Request) { r.Messages[0].Raw = []byte(`{"reasoning_content":"` + hundred + `"}`) },
		"schema":   func(r *llm.Request) { r.Schema = &llm.Schema{JSON: []byte(`{"description":"` + hundred + `"}`)} },
	} {
		req := ask("Go.")
		grow(&req)
		if added := req.EstimateTokens() - ask("Go.").EstimateTokens(); added < 100 || added > 200 {
			t.Errorf("a %s of 100 words adds %d", name, added)
		}
	}
}
