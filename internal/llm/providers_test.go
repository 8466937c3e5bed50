package llm_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"litreview/internal/llm"
)

func fullRequest() llm.Request {
	req := ask("Find trials.")
	req.Tools = []llm.Tool{{Name: "search"}, {Name: "read"}}
	req.ToolChoice, req.MaxOutputTokens = "search", 50
	req.Schema = &llm.Schema{Name: "picks", JSON: json.RawMessage(
		`{"type":"object","properties":{"ids":{"type":"array","items":{"type":"integer"}}},"required":["ids"],"additionalProperties":false}`)}
	return req
}

var searchCall = calls(`{"index":0,"id":"a","function":{"name":"search","arguments":"{}"}}`) + end

func TestFirstRequestSuitsEveryProvider(t *testing.T) {
	t.Setenv("OPENAI_API_KEY", "from-the-environment")
	t.Setenv("OPENAI_ORGANIZATION", "from-the-environment")
	s := serve(t, llm.Options{}, func(w http.ResponseWriter, r *http.Request, _ int, _ string) {
		holds(t, r.URL.Path+fmt.Sprint(r.Header), "/v1/chat/completions", "!Authorization", "!from-the-environment")
		fmt.Fprint(w, searchCall)
	})
	mustChat(t, s.Chat, fullRequest())
	holds(t, s.last(), "!temperature", `"max_tokens":50`, "!max_completion_tokens", `"include_usage":true`, `"strict":true`,
		`"tool_choice":"required"`, `"name":"search"`, `!"read"`)

	req := fullRequest()
	req.ToolChoice = llm.AutoTool
	req.Schema.JSON = json.RawMessage(`{"type":"object","properties":{"note":{"type":"string"}},"additionalProperties":false}`)
	mustChat(t, s.Chat, req)
	holds(t, s.last(), "!tool_choice", `"read"`, "!strict")
}

func TestRefusedParametersStepDown(t *testing.T) {
	tests := []struct {
		name, parameter string
		status          int
		message         string
		attempts        int
		then            []string
	}{
		{"OpenAI cap", `"max_tokens"`, 400, `{"error":{"message":"Not for this model.","param":"max_tokens","code":"unsupported_parameter"}}`,
			2, []string{`"max_completion_tokens":50`}},
		{"OpenAI temperature", "temperature", 400, `{"error":{"message":"Only 1.","param":"temperature","code":"unsupported_value"}}`, 2, nil},
		{"OpenAI stream", `"stream":true`, 400, `{"error":{"message":"Verify first.","param":"stream","code":"unsupported_value"}}`,
			2, []string{"!stream_options"}},
		{"DeepSeek schema", "json_schema", 400, `{"error":{"message":"This response_format type is unavailable now"}}`,
			2, []string{"json_object"}},
		{"DeepSeek tool choice", "tool_choice", 400, `{"error":{"message":"The reasoner does not support this tool_choice"}}`,
			2, []string{"calling the tool search"}},
		{"llama.cpp schema", "json_schema", 500, `{"error":{"code":500,"message":"Either json_schema or grammar can be given"}}`,
			2, []string{"json_object"}},
		{"MiniMax format", "response_format", 200, `{"base_resp":{"status_code":2013,"status_msg":"invalid params, response_format"}}`, 3, nil},
		{"Gemini schema", "additionalProperties", 400, `[{"error":{"code":400,"message":"Unknown name at response_schema","status":"INVALID_ARGUMENT"}}]`,
			2, []string{"json_object"}},
		{"Gemini field", "stream_options", 400, `[{"error":{"code":400,"message":"Unknown name \"stream_options\""}}]`,
			2, []string{`"stream":true`}},
		{"OpenRouter route", "tool_choice", 404, `{"error":{"code":404,"message":"No endpoints found that support the 'tool_choice' value"}}`, 2, nil},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			s := serve(t, llm.Options{}, func(w http.ResponseWriter, r *http.Request, n int, body string) {
				switch {
				case strings.Contains(body, tt.parameter):
					always(tt.status, tt.message)(w, r, n, body)
				case strings.Contains(body, `"stream":true`):
					fmt.Fprint(w, searchCall)
				default:
					fmt.Fprint(w, `{"choices":[{"message":{"tool_calls":[{"function":{"name":"search"}}]},"finish_reason":"stop"}]}`)
				}
			})
			req := fullRequest()
			req.Temperature = new(0.2)
			mustChat(t, s.Chat, req)
			holds(t, s.last(), append(tt.then, "JSON", `{\"ids\":[integer]}`)...)
			mustChat(t, s.Chat, req)
			if s.count() != tt.attempts+1 {
				t.Errorf("%d requests, want %d and then one", s.count(), tt.attempts)
			}
			req.Model = "other"
			mustChat(t, s.Chat, req)
			if s.count() != 2*tt.attempts+1 {
				t.Error("what one model refused was held against another")
			}
		})
	}
}

func TestStepDownThatFailsIsForgotten(t *testing.T) {
	s := serve(t, llm.Options{}, func(w http.ResponseWriter, r *http.Request, n int, body string) {
		if strings.Contains(body, "search") {
			always(400, `{"error":{"message":"Invalid schema for function"}}`)(w, r, n, body)
			return
		}
		fmt.Fprint(w, say("{}")+end)
	})
	req := fullRequest()
	if _, err := s.Chat(t.Context(), req); llm.Code(err) != llm.Refused || s.count() != 3 {
		t.Fatalf("%v after %d requests", err, s.count())
	}
	req.Tools, req.ToolChoice = nil, llm.AutoTool
	mustChat(t, s.Chat, req)
	holds(t, s.last(), "json_schema")
}

func TestOllamaIgnoresToolChoice(t *testing.T) {
	s := serve(t, llm.Options{}, always(200, say("No.")+end))
	holds(t, fmt.Sprint(mustChat(t, s.Chat, fullRequest()).Warnings), "ignored tool_choice")
	mustChat(t, s.Chat, fullRequest())
	holds(t, s.last(), "calling the tool search")

	req := fullRequest()
	req.ToolChoice = llm.NoTool
	mustChat(t, s.Chat, req)
	holds(t, s.last(), `!"tools"`)
}

func TestOllamaCutsInput(t *testing.T) {
	req := ask(strings.Repeat("The dose was raised each week. ", 1200)) // 8,400 tokens
	for counted, warnings := range map[int]int{4096: 1, 8400: 0} {
		s := serve(t, llm.Options{}, always(200, say("ok")+finish("stop")+usage(fmt.Sprintf(`{"prompt_tokens":%d,"completion_tokens":1}`, counted))))
		if got := mustChat(t, s.Chat, req).Warnings; len(got) != warnings {
			t.Errorf("with %d tokens counted: %q", counted, got)
		}
	}
	s := serve(t, llm.Options{}, always(200, say("ok")+finish("stop")+usage(`{"prompt_tokens":2400}`)))
	if got := mustChat(t, s.Chat, ask(strings.Repeat("患者住院时间较短", 500))).Warnings; got != nil {
		t.Errorf("a tokenizer that is good at Chinese: %q", got)
	}
}

func TestReasoningIsHiddenAndSentBack(t *testing.T) {
	tests := []struct{ name, stream, back string }{
		{"DeepSeek and llama.cpp", delta(`{"content":null,"reasoning_content":"Let "}`) + delta(`{"reasoning_content":"me"}`), `"reasoning_content":"Let me"`},
		{"DeepSeek without thought", delta(`{"reasoning_content":""}`), `"reasoning_content":""`},
		{"Ollama and vLLM", delta(`{"reasoning":"Let "}`) + delta(`{"reasoning":"me"}`), `"reasoning":"Let me"`},
		{"vLLM without the opening tag", say("Let me\n</think>\n"), `Let me\n</think>`},
		{"MiniMax split tags", say("<thi") + say("nk>Let me</th") + say("ink>"), `<think>Let me</think>`},
		{"MiniMax nested tags", say("<think>a<think>b</think>c</think>"), `c</think>`},
		{"OpenRouter", delta(`{"reasoning_details":[{"type":"reasoning.text","index":0,"text":"Let "}]}`) +
			delta(`{"reasoning_details":[{"type":"reasoning.text","index":0,"text":"me","signature":"s"},{"type":"reasoning.encrypted","data":"x"},{"type":"reasoning.encrypted","data":"y"}]}`),
			`[{"index":0,"signature":"s","text":"Let me","type":"reasoning.text"},{"data":"x","type":"reasoning.encrypted"},{"data":"y","type":"reasoning.encrypted"}]`},
		{"Gemini", calls(`{"id":"g","function":{"name":"read","arguments":"{}"},"extra_content":{"google":{"thought_signature":"sig"}}}`),
			`"extra_content":{"google":{"thought_signature":"sig"}}`},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			s := serve(t, llm.Options{}, always(200, tt.stream+say("Answer.")+searchCall))
			var saved llm.Reply
			if err := json.Unmarshal([]byte(encode(mustChat(t, s.Chat, ask("Go.")))), &saved); err != nil {
				t.Fatal(err)
			}
			if saved.Message.Content != "Answer." || saved.Stop != llm.CalledTools {
				t.Errorf("got %+v", saved)
			}
			req := ask("Go.")
			req.Messages = append(req.Messages, llm.Message{Role: llm.Assistant, Content: "Earlier."}, saved.Message,
				llm.Message{Role: llm.ToolResult, ToolCallID: "a", Content: "None."})
			mustChat(t, s.Chat, req)
			holds(t, strings.NewReplacer(`\u003c`, "<", `\u003e`, ">").Replace(s.last()), tt.back, "Earlier.", `"tool_call_id":"a"`)
		})
	}
}

func TestToolCallsAreAssembled(t *testing.T) {
	a, b := `{"id":"a","function":{"name":"f","arguments":"{\"n\":1}"}`, `{"id":"b","function":{"name":"f","arguments":"{\"n\":2}"}`
	tests := []struct{ name, stream, first, second string }{
		{"interleaved", calls(`{"index":0,"id":"a","function":{"name":"f","arguments":"{\"n\""}}`) + calls(`{"index":1,"id":"b","function":{"name":"f"}}`) +
			calls(`{"index":0,"function":{"arguments":":1}"}}`) + calls(`{"index":1,"id":null,"function":{"name":null,"arguments":"{\"n\":2}"}}`), "a", "b"},
		{"Gemini without index", calls(a+"}") + calls(b+"}"), "a", "b"},
		{"one index for all", calls(a+`,"index":0}`) + calls(b+`,"index":0}`), "a", "b"},
		{"one id for all", calls(a + `,"index":0},` + strings.Replace(b, `"b"`, `"a"`, 1) + `,"index":1}`), "a", "call_1_1"},
		{"no ids, and objects", calls(`{"function":{"name":"f","arguments":{"n":1}}},{"function":{"name":"f","arguments":{"n":2}}}`), "call_1_0", "call_1_1"},
	}
	for _, tt := range tests {
		got := mustChat(t, serve(t, llm.Options{}, always(200, tt.stream+end)).Chat, ask("Go.")).Message.ToolCalls
		if want := []llm.ToolCall{{ID: tt.first, Name: "f", Arguments: `{"n":1}`}, {ID: tt.second, Name: "f", Arguments: `{"n":2}`}}; !slices.Equal(got, want) {
			t.Errorf("%s: got %v", tt.name, got)
		}
	}
}

func TestBrokenArgumentsStayOutOfTheHistory(t *testing.T) {
	s := serve(t, llm.Options{}, always(200, calls(`{"id":"a","function":{"name":"f","arguments":"{oops"}}`)+end))
	m := mustChat(t, s.Chat, ask("Go.")).Message
	holds(t, m.ToolCalls[0].Arguments, "{oops")
	for _, raw := range []json.RawMessage{m.Raw, nil} {
		m.Raw = raw
		mustChat(t, s.Chat, llm.Request{Model: "m", Messages: []llm.Message{m}})
		holds(t, s.last(), `"arguments":"{}"`, "!oops")
	}
}

func TestUsage(t *testing.T) {
	totals := `"prompt_tokens":100,"completion_tokens":7`
	tests := []struct {
		name, tail string
		want       llm.Usage
	}{
		{"OpenAI", usage(`{` + totals + `,"prompt_tokens_details":{"cached_tokens":64}}`), llm.Usage{Input: 100, Cached: 64, Output: 7}},
		{"DeepSeek", usage(`{` + totals + `,"prompt_cache_hit_tokens":32,"prompt_tokens_details":{"cached_tokens":32}}`), llm.Usage{Input: 100, Cached: 32, Output: 7}},
		{"Ollama", usage(`{` + totals + `,"total_tokens":107}`), llm.Usage{Input: 100, Output: 7}},
		{"vLLM and OpenRouter", usage(`{` + totals + `,"prompt_tokens_details":null,"cost":0.1}`), llm.Usage{Input: 100, Output: 7}},
		{"llama.cpp", event(`{"choices":[],"usage":{` + totals + `},"timings":{"prompt_n":3}}`), llm.Usage{Input: 100, Output: 7}},
		{"Gemini", usage(`{`+totals+`}`) + usage(`{`+totals+`,"total_tokens":150}`), llm.Usage{Input: 100, Output: 50}},
		{"lost", "", llm.Usage{Input: ask("Go.").EstimateTokens(), Output: 1, Estimated: true}},
	}
	for _, tt := range tests {
		s := serve(t, llm.Options{}, always(200, ": keep-alive\r\n\r\n"+say("ok")+finish("stop")+tt.tail))
		if got := mustChat(t, s.Chat, ask("Go.")).Usage; got != tt.want {
			t.Errorf("%s: got %+v, want %+v", tt.name, got, tt.want)
		}
	}
}
