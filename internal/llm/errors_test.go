package llm_test

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"litreview/internal/llm"
)

func failure(message string) string { return `{"error":{"message":` + encode(message) + `}}` }

func TestErrors(t *testing.T) {
	gemini429 := `[{"error":{"code":429,"status":"RESOURCE_EXHAUSTED","message":"You exceeded your current quota","details":[{"violations":[{"quotaId":"Requests%s"}]},{"retryDelay":"0.001s"}]}}]`
	tests := []struct {
		name     string
		status   int
		body     string
		code     string
		requests int
		says     string
	}{
		{"OpenAI credit", 429, `{"error":{"message":"No more.","type":"insufficient_quota","code":"insufficient_quota"}}`, llm.Quota, 1, "add credit"},
		{"OpenAI too fast", 429, `{"error":{"message":"Slow down.","code":"rate_limit_exceeded"}}`, llm.Unreachable, 5, "requests per minute"},
		{"DeepSeek credit", 402, failure("Insufficient Balance"), llm.Quota, 1, "402: Insufficient Balance"},
		{"OpenRouter credit", 402, `{"error":{"code":402,"message":"Top up."}}`, llm.Quota, 1, "Top up."},
		{"OpenRouter in the body", 200, `  {"error":{"code":402,"message":"Top up."}}`, llm.Quota, 1, "Top up."},
		{"OpenRouter in a choice", 200, `{"choices":[{"message":{"content":"Half"},"error":{"code":502,"message":"Gone."}}]}`, llm.Unreachable, 5, "Gone."},
		{"OpenRouter in the stream", 200, say("Half") + event(`{"error":{"code":"server_error","message":"Gone."}}`) + end, llm.Unreachable, 5, "Gone."},
		{"OpenRouter upstream", 429, `{"error":{"code":429,"message":"Provider error","metadata":{"raw":"shared pool is busy"}}}`, llm.Unreachable, 5, "shared pool"},
		{"OpenRouter moderation", 403, failure("Input was flagged"), llm.Refused, 1, "flagged"},
		{"Gemini a minute", 429, fmt.Sprintf(gemini429, "PerMinute"), llm.Unreachable, 5, "exceeded"},
		{"Gemini a day", 429, fmt.Sprintf(gemini429, "PerDay"), llm.Quota, 1, "renew"},
		{"Gemini key", 400, `[` + failure("API key not valid.") + `]`, llm.Auth, 1, "OPENAI_API_KEY"},
		{"MiniMax rate", 200, `{"choices":null,"base_resp":{"status_code":1002,"status_msg":"fast"}}`, llm.Unreachable, 5, "fast"},
		{"MiniMax balance", 200, `{"base_resp":{"status_code":1008,"status_msg":"empty"}}`, llm.Quota, 1, "empty"},
		{"MiniMax parameters", 200, `{"base_resp":{"status_code":2013,"status_msg":"odd"}}`, llm.Refused, 1, "odd"},
		{"vLLM without tools", 400, `{"object":"error","message":"auto tool choice requires --enable-auto-tool-choice"}`, llm.Refused, 1, "--tool-call-parser"},
		{"Ollama model", 404, `{"error":"model 'm' not found"}`, llm.ModelNotFound, 1, "--model"},
		{"no key", 401, "", llm.Auth, 1, "needs a key"},
		{"proxy", 502, "<html>Bad gateway</html>", llm.Unreachable, 5, "502: a web page"},
		{"redirect", 308, "", llm.Unreachable, 1, "OPENAI_BASE_URL"},
		{"web page", 200, "<!doctype html>", llm.BadReply, 1, "web page"},
		{"terminal codes", 400, failure("a\x1b[2J\nb"), llm.Refused, 1, "a [2J b"},

		{"OpenAI overflow", 400, failure("Input EXCEEDS the context window"), llm.ContextOverflow, 1, "--context-window"},
		{"OpenAI overflow code", 400, `{"error":{"code":"context_length_exceeded"}}`, llm.ContextOverflow, 1, ""},
		{"vLLM overflow", 400, failure("The maximum context length is 8192; lower max_tokens"), llm.ContextOverflow, 1, ""},
		{"llama.cpp overflow", 400, failure("It exceeds the available context size"), llm.ContextOverflow, 1, ""},
		{"llama.cpp overflow event", 200, `error: {"code":400,"message":"It exceeds the available context size"}` + "\n\n", llm.ContextOverflow, 1, ""},
		{"MiniMax overflow", 200, `{"base_resp":{"status_code":2013,"status_msg":"context window exceeds limit"}}`, llm.ContextOverflow, 1, ""},
		{"Gemini overflow", 400, `[` + failure("The input token count (9) exceeds the maximum") + `]`, llm.ContextOverflow, 1, ""},

		{"cut stream", 200, say("Half"), llm.Unreachable, 3, "broke off"},
		{"cut, then done", 200, say("Half") + done, llm.Unreachable, 3, "broke off"},
		{"cut body", 200, `{"choices":[{"message":{"content":"Ha`, llm.Unreachable, 3, ""},
		{"error event", 200, say("Half") + "event: error\ndata: {\"message\":\"Gone.\"}\n\n" + end, llm.Unreachable, 5, "Gone."},
		{"bare error", 200, say("Half") + failure("Gone.") + "\n" + end, llm.Unreachable, 5, "Gone."},
		{"garbled event", 200, say("Half") + event("{oops") + end, llm.BadReply, 2, ""},
		{"unknown end", 200, say("Half") + finish("insufficient_system_resource") + done, llm.Unreachable, 3, "insufficient_system"},
		{"length", 200, say("Half") + finish("length") + end, llm.Length, 1, "ran out of tokens"},
		{"length in a call", 200, calls(`{"function":{"name":"f","arguments":"{"}}`) + finish("length"), llm.Length, 1, ""},
		{"length while thinking", 200, delta(`{"reasoning_content":"Hm"}`) + finish("length"), llm.Length, 1, ""},
		{"only thinking", 200, say("<think>Hm</think>") + end, llm.BadReply, 2, "empty"},
		{"filter", 200, say("Half") + finish("content_filter"), llm.Refused, 1, "filter"},
		{"refusal", 200, delta(`{"refusal":"I will not."}`) + end, llm.Refused, 1, "I will not."},
		{"endless calls", 200, strings.Repeat(calls(`{"function":{"name":"f","arguments":"{}"}}`), 300) + end, llm.BadReply, 1, "over 256"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			s := serve(t, llm.Options{}, always(tt.status, tt.body))
			reply, err := s.Chat(t.Context(), ask("Go."))
			if llm.Code(err) != tt.code || s.count() != tt.requests {
				t.Fatalf("got %q after %d requests, want %q after %d: %v", llm.Code(err), s.count(), tt.code, tt.requests, err)
			}
			holds(t, err.Error(), tt.says)
			if got := encode(reply.Message); got != encode(llm.Message{}) {
				t.Errorf("an error came with %s", got)
			}
		})
	}
}

func TestFailedAttemptsCount(t *testing.T) {
	tail := usage(`{"prompt_tokens":30,"completion_tokens":9}`) + done
	reply, err := serve(t, llm.Options{}, always(200, say("Half")+finish("length")+tail)).Chat(t.Context(), ask("Go."))
	if e, ok := errors.AsType[*llm.Error](err); !ok || e.Usage != (llm.Usage{Input: 30, Output: 9}) || reply.Usage != e.Usage {
		t.Errorf("length: %+v, %v", reply, err)
	}

	s := serve(t, llm.Options{}, func(w http.ResponseWriter, _ *http.Request, n int, _ string) {
		if n == 1 {
			fmt.Fprint(w, say("Half"))
			w.(http.Flusher).Flush()
			panic(http.ErrAbortHandler)
		}
		fmt.Fprint(w, say("Whole")+finish("stop")+tail)
	})
	reply = mustChat(t, s.Chat, ask("Go."))
	if want := (llm.Usage{Input: 30 + ask("Go.").EstimateTokens(), Output: 10, Estimated: true}); reply.Message.Content != "Whole" || reply.Usage != want {
		t.Errorf("after a dropped connection: %+v", reply)
	}
}

func TestKeyNeverComesBack(t *testing.T) {
	const key = "sk-test/Q7wErTy0123456789Zx"
	for _, respond := range []responder{
		always(401, failure("Bad key: "+key)),
		always(401, failure("Bad key: sk-test/Q7w***9Zx")),
		always(400, strings.Repeat("x ", 140)+key),
		always(500, `{"error":{"message":"`+strings.ReplaceAll(key, "/", `\/`)+`"}}`),
		always(200, say(key[:9])+say(key[9:])+end),
		always(200, delta(`{"refusal":"`+key+`"}`)+end),
	} {
		s := serve(t, llm.Options{APIKey: key + "\n"}, func(w http.ResponseWriter, r *http.Request, n int, body string) {
			holds(t, r.Header.Get("Authorization"), "Bearer "+key)
			respond(w, r, n, body)
		})
		reply, err := s.Chat(t.Context(), ask("Go."))
		holds(t, fmt.Sprintf("%#v %s", err, encode(reply)), "!Q7w", "[key]")
	}
}

func TestServerDown(t *testing.T) {
	server := httptest.NewServer(nil)
	server.Close()
	_, err := newClient(t, llm.Options{BaseURL: server.URL, Backoff: time.Millisecond}).Chat(t.Context(), ask("Go."))
	holds(t, llm.Code(err)+fmt.Sprint(err), llm.Unreachable, server.URL, "running")
}

func TestSettings(t *testing.T) {
	for _, opts := range []llm.Options{
		{BaseURL: "localhost:8080"}, {BaseURL: "sk-secret"}, {BaseURL: "http://me:secret@localhost"},
		{BaseURL: "http://localhost?key=secret"}, {APIKey: "sk secret"}, {MaxInFlight: -1},
	} {
		if _, err := llm.New(opts); err == nil || strings.Contains(err.Error(), "secret") {
			t.Errorf("%+v: %v", opts, err)
		}
	}
	for _, path := range []string{"", "/", "/v1/", "/v1/chat/completions"} {
		if got := newClient(t, llm.Options{BaseURL: "http://localhost" + path}).BaseURL(); got != "http://localhost/v1" {
			t.Errorf("%q gives %s", path, got)
		}
	}
}

func TestBadRequestIsNotSent(t *testing.T) {
	s := serve(t, llm.Options{}, always(200, say("ok")+end))
	for i, spoil := range []func(*llm.Request){
		func(r *llm.Request) { r.Model = "" },
		func(r *llm.Request) { r.Messages = nil },
		func(r *llm.Request) { r.Messages[0].Role = "judge" },
		func(r *llm.Request) { r.Messages[0].Raw = []byte("{") },
		func(r *llm.Request) { r.ToolChoice = "missing" },
		func(r *llm.Request) { r.Schema.JSON = nil },
		func(r *llm.Request) { r.Tools[0].Schema = []byte("{") },
	} {
		req := fullRequest()
		spoil(&req)
		if _, err := s.Chat(t.Context(), req); llm.Code(err) != llm.Refused || s.count() > 0 {
			t.Errorf("case %d: %v", i, err)
		}
	}
}
