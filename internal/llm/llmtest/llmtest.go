// Package llmtest is a scripted OpenAI-compatible server on loopback, for tests.
package llmtest

import (
	"cmp"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"litreview/internal/llm"
)

// A Script answers a request. It is called from many goroutines at once.
type Script func(Request) Reply

// A Reply is what the server sends: a message, or an error if Status is set.
type Reply struct {
	Text      string
	ToolCalls []llm.ToolCall // an empty ID is filled in
	Finish    string         // default "stop" or "tool_calls"; "length" is a cut answer
	Usage     *llm.Usage     // default: by llm.EstimateTokens
	Delay     time.Duration  // before the first byte
	Cut       bool           // end the stream before the message is finished

	Status int // an HTTP error, with Text as its message
	Code   string
	Header http.Header
}

// Text is a reply in prose.
func Text(text string) Reply { return Reply{Text: text} }

// JSON is a reply that holds v.
func JSON(v any) Reply { return Reply{Text: encode(v)} }

// Call is a call of the named tool, with args as JSON.
func Call(name string, args any) llm.ToolCall {
	return llm.ToolCall{Name: name, Arguments: encode(args)}
}

// Calls is a reply that calls tools.
func Calls(calls ...llm.ToolCall) Reply { return Reply{ToolCalls: calls} }

// Fail is an HTTP error.
func Fail(status int, message string) Reply { return Reply{Status: status, Text: message} }

// QuotaSpent is the error that gives llm.Quota.
func QuotaSpent() Reply {
	return Reply{Status: http.StatusTooManyRequests, Code: "insufficient_quota", Text: "No credit is left."}
}

// Overflow is the error that gives llm.ContextOverflow.
func Overflow() Reply {
	return Reply{Status: http.StatusBadRequest, Code: "context_length_exceeded", Text: "The prompt is too large."}
}

// Sequence gives the replies in order, and then the last for ever.
func Sequence(replies ...Reply) Script {
	return func(r Request) Reply { return replies[min(r.Number, len(replies))-1] }
}

// A Server serves a Script, and records what it was asked.
type Server struct {
	URL string // the base URL, ending in /v1

	script Script
	server *httptest.Server

	mu       sync.Mutex
	requests []Request
	embed    func(text string) []float32
	inFlight int
	overlap  int
	depth    int // of the deepest request that has ended
}

// New starts a server that stops when the test ends.
func New(t testing.TB, script Script) *Server {
	s := Start(script)
	t.Cleanup(s.Close)
	return s
}

// Start starts a server that the caller must close.
func Start(script Script) *Server {
	s := &Server{script: script}
	mux := http.NewServeMux()
	mux.HandleFunc("POST /v1/chat/completions", s.serveChat)
	mux.HandleFunc("POST /v1/embeddings", s.serveEmbeddings)
	s.server = httptest.NewServer(mux)
	s.URL = s.server.URL + "/v1"
	return s
}

// Close stops the server.
func (s *Server) Close() {
	s.server.CloseClientConnections()
	s.server.Close()
}

// Client returns a new client of s that hardly waits between retries.
func (s *Server) Client() *llm.Client {
	client, err := llm.New(llm.Options{BaseURL: s.URL, Backoff: time.Millisecond, MaxInFlight: 32})
	if err != nil {
		panic(err)
	}
	return client
}

// Embeddings makes the server answer /v1/embeddings, which is otherwise a 404.
func (s *Server) Embeddings(embed func(text string) []float32) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.embed = embed
}

// Requests returns the chat requests so far, in order of arrival.
func (s *Server) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

// MaxOverlap returns the most requests that were open at once.
func (s *Server) MaxOverlap() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.overlap
}

// Depth returns the longest chain of requests of which each began after the
// last had ended. Give replies a Delay, or parallel calls may not overlap.
func (s *Server) Depth() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.depth
}

// begin records and numbers req, and returns the function that ends it.
func (s *Server) begin(req *Request) (end func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	req.Number, req.Start = len(s.requests)+1, time.Now()
	s.requests = append(s.requests, *req)
	s.inFlight++
	s.overlap = max(s.overlap, s.inFlight)
	depth := s.depth + 1
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.requests[req.Number-1].End = time.Now()
		s.inFlight--
		s.depth = max(s.depth, depth)
	}
}

func (s *Server) serveChat(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return
	}
	req, err := decodeRequest(body)
	if err != nil {
		writeError(w, Fail(http.StatusBadRequest, err.Error()))
		return
	}
	req.Header = r.Header
	end := s.begin(&req)
	reply := s.script(req)
	select {
	case <-time.After(reply.Delay):
	case <-r.Context().Done():
	}
	end()
	if reply.Status != 0 {
		writeError(w, reply)
		return
	}
	writeMessage(w, req, reply)
}

// A Request is a chat request as it arrived. So the shape of a schema is in
// the system message, and a named tool choice is llm.AnyTool with one tool.
type Request struct {
	llm.Request
	Number     int // from 1, in order of arrival
	Stream     bool
	Body       json.RawMessage
	Header     http.Header
	Start, End time.Time // End is zero until the reply is sent
}

// SchemaName returns the name of the schema asked for, or "".
func (r Request) SchemaName() string { return cmp.Or(r.Schema, &llm.Schema{}).Name }

// Last returns the last message.
func (r Request) Last() llm.Message { return r.Messages[len(r.Messages)-1] }

// HasTool reports whether the named tool is offered.
func (r Request) HasTool(name string) bool {
	return slices.ContainsFunc(r.Tools, func(t llm.Tool) bool { return t.Name == name })
}

// Text returns the content of all the messages, a line apart.
func (r Request) Text() string {
	var b strings.Builder
	for _, m := range r.Messages {
		b.WriteString(m.Content + "\n")
	}
	return b.String()
}
