package llm

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
)

const (
	maxEventBytes   = 16 << 20
	maxMessageBytes = 8 << 20
)

// A stream gathers one reply, sent as events or as a single JSON body.
type stream struct {
	message assembly
	finish  string
	usage   Usage
}

type chunk struct {
	errorBody
	Choices []struct {
		Delta        fields          `json:"delta"`
		Message      fields          `json:"message"`
		FinishReason string          `json:"finish_reason"`
		Error        json.RawMessage `json:"error"`
	} `json:"choices"`
	Usage *wireUsage `json:"usage"`
}

type wireUsage struct {
	Prompt     int `json:"prompt_tokens"`
	Completion int `json:"completion_tokens"`
	Total      int `json:"total_tokens"`
	CacheHit   int `json:"prompt_cache_hit_tokens"`
	Details    struct {
		Cached int `json:"cached_tokens"`
	} `json:"prompt_tokens_details"`
}

func (u wireUsage) usage() Usage {
	input := max(u.Prompt, 0)
	return Usage{
		Input:  input,
		Cached: min(max(u.CacheHit, u.Details.Cached, 0), input), // two spellings of one count
		Output: max(u.Completion, u.Total-input, 0),              // thinking may show in the total alone
	}
}

// read returns nil only if the server said that the message was finished.
func (s *stream) read(body io.Reader, progress func()) error {
	r := bufio.NewReader(body)
	first, err := firstByte(r)
	switch {
	case errors.Is(err, io.EOF):
		return cutOff()
	case err != nil:
		return err
	case first == '<':
		return &fault{code: BadReply, detail: "it is a web page"}
	case first == '{' || first == '[':
		return s.readBody(r)
	}

	err = readEvents(r, func(name string, data []byte) error {
		if name == "error" {
			return classify(http.StatusOK, 0, data)
		}
		before := s.message.size
		err := s.add(data)
		if s.message.size > before {
			progress()
		}
		return err
	})
	if _, reported := errors.AsType[*fault](err); reported {
		return err
	}
	// After the finish, a break loses only the usage. Before it, even [DONE]
	// proves nothing: proxies send that when their upstream dies.
	switch {
	case s.finish != "":
		return nil
	case err != nil:
		return err
	}
	return cutOff()
}

func cutOff() *fault {
	return &fault{code: Unreachable, detail: "the reply broke off", attempts: 3}
}

// firstByte skips the white space that keeps a slow reply alive, and a BOM.
func firstByte(r *bufio.Reader) (byte, error) {
	for {
		b, err := r.ReadByte()
		if err != nil {
			return 0, err
		}
		if strings.IndexByte(" \t\r\n\uFEFF", b) < 0 {
			return b, r.UnreadByte()
		}
	}
}

func (s *stream) readBody(r io.Reader) error {
	var body json.RawMessage
	err := json.NewDecoder(r).Decode(&body)
	if _, ok := errors.AsType[*json.SyntaxError](err); ok {
		return &fault{code: BadReply, detail: "it is not JSON"}
	}
	if err != nil {
		return err
	}
	return s.add(body)
}

// readEvents calls handle for each server-sent event, up to [DONE]. An event
// that the end of the body cuts short is dropped.
func readEvents(r io.Reader, handle func(name string, data []byte) error) error {
	lines := bufio.NewScanner(r)
	lines.Buffer(nil, maxEventBytes)
	var name string
	var data []byte
	for lines.Scan() {
		field, value, _ := bytes.Cut(lines.Bytes(), []byte(":"))
		value = bytes.TrimSpace(value)
		blank, complete := len(lines.Bytes()) == 0, false
		switch string(field) {
		case "event":
			name = string(value)
		case "error": // llama.cpp's own spelling
			return handle("error", value)
		case "data":
			if string(value) == "[DONE]" {
				return nil
			}
			// Some servers put no blank line between events.
			complete = len(data) == 0 && json.Valid(value)
			data = append(data, value...)
		default:
			if bytes.HasPrefix(field, []byte("{")) && json.Valid(lines.Bytes()) { // a bare error body
				data, complete = append(data[:0], lines.Bytes()...), true
			}
		}
		if !blank && !complete {
			continue
		}
		if len(data) > 0 {
			if err := handle(name, data); err != nil {
				return err
			}
		}
		name, data = "", data[:0]
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return &fault{code: BadReply, detail: fmt.Sprintf("a line is over %d MB", maxEventBytes>>20)}
	}
	return lines.Err()
}

func (s *stream) add(data []byte) error {
	if bytes.HasPrefix(data, []byte("[")) { // Gemini wraps an error in a list
		return classify(http.StatusOK, 0, data)
	}
	var c chunk
	if json.Unmarshal(data, &c) != nil {
		return &fault{code: BadReply, detail: "part of it is not a chat completion", attempts: 2}
	}
	if c.Usage != nil && c.Usage.usage() != (Usage{}) {
		s.usage = c.Usage.usage() // a running total, where it is repeated
	}
	if c.failed() {
		return classify(http.StatusOK, 0, data)
	}
	if len(c.Choices) == 0 {
		return nil
	}
	choice := c.Choices[0]
	if present(choice.Error) {
		return classify(http.StatusOK, 0, choice.Error)
	}
	// A later "stop" must not hide an earlier "length".
	if reason := strings.ToLower(choice.FinishReason); reason != "" && (s.finish == "" || wholeFinish(s.finish)) {
		s.finish = reason
	}
	delta := choice.Delta
	if delta == nil && s.message.size == 0 { // a whole message after deltas repeats them
		delta = choice.Message
	}
	if err := s.message.add(delta); err != nil {
		return &fault{code: BadReply, detail: err.Error()}
	}
	if s.message.size > maxMessageBytes {
		return &fault{code: BadReply, detail: fmt.Sprintf("the message is over %d MB", maxMessageBytes>>20)}
	}
	return nil
}

// wholeFinish lists the good ends, so that an unknown one never passes.
func wholeFinish(reason string) bool {
	switch reason {
	case "stop", "tool_calls", "function_call", "eos", "eos_token", "end_turn", "stop_sequence", "tool_use":
		return true
	}
	return false
}

// verdict says why a reply that was read to its end is not an answer, if so.
func (s *stream) verdict() error {
	switch refusal := s.message.fields.text("refusal"); {
	case s.finish == "length" || s.finish == "max_tokens" || s.finish == "model_length":
		return &fault{code: Length, detail: "it stopped at the output limit"}
	case refusal != "":
		return &fault{code: Refused, detail: refusal}
	case containsAny(s.finish, "content_filter", "safety", "recitation", "refusal"):
		return &fault{code: Refused, detail: "a content filter stopped the reply"}
	case s.finish != "" && !wholeFinish(s.finish):
		return &fault{code: Unreachable, detail: "the reply ended with " + s.finish, attempts: 3}
	case len(s.message.calls) == 0 && stripThinking(s.message.fields.text("content")) == "":
		return &fault{code: BadReply, detail: emptyReply, attempts: 2}
	}
	for _, call := range s.message.calls {
		if call.name == "" {
			return &fault{code: BadReply, detail: "a tool call has no name", attempts: 2}
		}
	}
	return nil
}
