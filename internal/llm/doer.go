package llm

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"slices"
	"unicode/utf8"
)

// A doer stands between langchaingo and the network.
type doer interface {
	Do(*http.Request) (*http.Response, error)
}

// A chatCall is the doer of one Chat. It mends the request that langchaingo
// wrote, reads the stream, and hands up one whole reply.
type chatCall struct {
	client  *Client
	req     Request
	dialect dialect

	whole   wholeMessage
	counted int   // the server's count of the last prompt, or 0
	usage   Usage // of all attempts
}

// A chatBody is a request on the wire.
type chatBody struct {
	Model               string            `json:"model"`
	Messages            []json.RawMessage `json:"messages"`
	Tools               json.RawMessage   `json:"tools,omitempty"`
	ToolChoice          ToolChoice        `json:"tool_choice,omitempty"`
	ResponseFormat      *responseFormat   `json:"response_format,omitempty"`
	MaxTokens           int               `json:"max_tokens,omitempty"`
	MaxCompletionTokens int               `json:"max_completion_tokens,omitempty"`
	Temperature         *float64          `json:"temperature,omitempty"`
	Stream              bool              `json:"stream,omitempty"`
	StreamOptions       json.RawMessage   `json:"stream_options,omitempty"`
}

func (call *chatCall) Do(r *http.Request) (*http.Response, error) {
	var base chatBody
	if err := json.NewDecoder(r.Body).Decode(&base); err != nil {
		return nil, err
	}
	if err := restoreRaw(base.Messages, call.req.Messages); err != nil {
		return nil, err
	}
	for {
		body := call.dialect.apply(base, call.req)
		err := call.client.post(r.Context(), r.URL.String(), mustJSON(body), call.read)
		var f *fault
		if errors.As(err, &f) && call.dialect.stepDown(f, body) {
			continue
		}
		// Only a dialect that worked is kept: an error may name a parameter in passing.
		if err == nil || f != nil && f.code == Length {
			call.client.learn(call.req.Model, call.dialect)
		}
		if err != nil {
			return nil, err
		}
		return jsonResponse(json.RawMessage(`{"choices":[{"message":` + string(call.whole.plain) + `}]}`)), nil
	}
}

// restoreRaw puts each assistant message back as it came.
func restoreRaw(wire []json.RawMessage, messages []Message) error {
	assistant := slices.DeleteFunc(slices.Clone(messages), func(m Message) bool { return m.Role != Assistant })
	for i, raw := range wire {
		var m struct{ Role Role }
		if err := json.Unmarshal(raw, &m); err != nil {
			return err
		}
		if m.Role != Assistant {
			continue
		}
		if assistant[0].Raw != nil {
			wire[i] = assistant[0].Raw
		}
		assistant = assistant[1:]
	}
	return nil
}

// read reads one attempt's reply, and counts its tokens however it ends.
func (call *chatCall) read(body io.Reader, progress func()) error {
	var s stream
	err := s.read(body, progress)
	if err == nil || s.message.size > 0 {
		usage := s.usage
		call.counted = usage.Input
		if usage.Input == 0 {
			usage.Input, usage.Estimated = call.req.EstimateTokens(), true
		}
		if usage.Output == 0 && s.message.size > 0 {
			usage.Output, usage.Estimated = s.message.estimateTokens(), true
		}
		call.usage.add(usage)
	}
	if err != nil {
		return err
	}
	if err := s.verdict(); err != nil {
		return err
	}
	call.whole = s.message.whole(len(call.req.Messages))
	call.whole.history = call.client.redactReply(call.whole.history)
	call.whole.plain = call.client.redactReply(call.whole.plain)
	return nil
}

// inputWasCut reports whether the server counted far fewer tokens than were
// sent, which is the only sign that Ollama gives. It leaves out the thinking in
// the history, which servers may drop, and allows for the estimate being high:
// by a third for English, and twice over for other scripts.
func (call *chatCall) inputWasCut() bool {
	sent := call.req.estimateVisible()
	for _, m := range call.req.Messages {
		sent -= (len(m.Content) - utf8.RuneCountInString(m.Content)) / 4 // half a token for a Chinese character
	}
	return call.counted > 0 && sent > 1000 && call.counted < sent*3/5
}

func jsonResponse(v any) *http.Response {
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(bytes.NewReader(mustJSON(v)))}
}

// mustJSON encodes a value whose raw parts are known to be valid. It leaves <
// and & as they are, since the text may go into a prompt.
func mustJSON(v any) json.RawMessage {
	var b bytes.Buffer
	enc := json.NewEncoder(&b)
	enc.SetEscapeHTML(false)
	if err := enc.Encode(v); err != nil {
		panic(err)
	}
	return bytes.TrimSpace(b.Bytes())
}

// sendableArguments keeps a model's broken arguments out of the history, which
// servers parse and would refuse from then on.
func sendableArguments(args string) string {
	var object map[string]json.RawMessage
	if json.Unmarshal([]byte(args), &object) != nil || object == nil {
		args = ""
	}
	return cmp.Or(args, "{}")
}
