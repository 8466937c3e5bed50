package llm_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"litreview/internal/llm"
)

// A wire is a loopback server that sends exact bytes, as a provider would.
type wire struct {
	*llm.Client
	mu     sync.Mutex
	bodies []string
}

// A responder answers request n, counted from 1.
type responder func(w http.ResponseWriter, r *http.Request, n int, body string)

func serve(t *testing.T, opts llm.Options, respond responder) *wire {
	t.Helper()
	s := &wire{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		s.mu.Lock()
		s.bodies = append(s.bodies, string(body))
		n := len(s.bodies)
		s.mu.Unlock()
		respond(w, r, n, string(body))
	}))
	t.Cleanup(server.Close)
	opts.BaseURL, opts.Backoff = server.URL, time.Millisecond
	s.Client = newClient(t, opts)
	return s
}

func newClient(t *testing.T, opts llm.Options) *llm.Client {
	t.Helper()
	client, err := llm.New(opts)
	if err != nil {
		t.Fatal(err)
	}
	return client
}

func always(status int, body string) responder {
	return func(w http.ResponseWriter, _ *http.Request, _ int, _ string) {
		w.WriteHeader(status)
		fmt.Fprint(w, body)
	}
}

func (s *wire) count() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.bodies)
}

func (s *wire) last() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.bodies[len(s.bodies)-1]
}

func event(data string) string { return "data: " + data + "\n\n" }
func delta(d string) string    { return event(`{"choices":[{"index":0,"delta":` + d + `}]}`) }
func say(text string) string   { return delta(`{"content":` + encode(text) + `}`) }
func calls(list string) string { return delta(`{"tool_calls":[` + list + `]}`) }
func usage(u string) string    { return event(`{"choices":[],"usage":` + u + `}`) }

func finish(reason string) string {
	return event(`{"choices":[{"delta":{},"finish_reason":"` + reason + `"}]}`)
}

var (
	done = event("[DONE]")
	end  = finish("stop") + done
)

func encode(v any) string {
	data, err := json.Marshal(v)
	if err != nil {
		panic(err)
	}
	return string(data)
}

func ask(text string) llm.Request {
	return llm.Request{Model: "m", Messages: []llm.Message{{Role: llm.User, Content: text}}}
}

func mustChat(t *testing.T, chat llm.ChatFunc, req llm.Request) llm.Reply {
	t.Helper()
	reply, err := chat(t.Context(), req)
	if err != nil {
		t.Fatal(err)
	}
	return reply
}

// holds checks that text has each part, and none of those that start with "!".
func holds(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if bare, banned := strings.CutPrefix(part, "!"); strings.Contains(text, bare) == banned {
			t.Errorf("want %s in %s", part, text)
		}
	}
}
