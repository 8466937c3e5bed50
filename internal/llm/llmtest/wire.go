package llmtest

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"

	"litreview/internal/llm"
)

type message struct {
	Role       llm.Role   `json:"role,omitempty"`
	Content    string     `json:"content,omitempty"`
	ToolCalls  []toolCall `json:"tool_calls,omitempty"`
	ToolCallID string     `json:"tool_call_id,omitempty"`
}

type toolCall struct {
	Index    int      `json:"index"`
	ID       string   `json:"id,omitempty"`
	Type     string   `json:"type,omitempty"`
	Function function `json:"function"`
}

type function struct {
	Name      string `json:"name,omitempty"`
	Arguments string `json:"arguments"`
}

type completion struct {
	Choices []choice `json:"choices"`
	Usage   *usage   `json:"usage,omitempty"`
}

type choice struct {
	Delta   *message `json:"delta,omitempty"`
	Message *message `json:"message,omitempty"`
	Finish  string   `json:"finish_reason,omitempty"`
}

type usage struct {
	Prompt     int `json:"prompt_tokens"`
	Completion int `json:"completion_tokens"`
	Details    struct {
		Cached int `json:"cached_tokens"`
	} `json:"prompt_tokens_details"`
}

func decodeRequest(body []byte) (Request, error) {
	var wire struct {
		Model    string
		Messages []message
		Tools    []struct {
			Function struct {
				Name, Description string
				Parameters        json.RawMessage
			}
		}
		ToolChoice llm.ToolChoice `json:"tool_choice"`
		Format     struct {
			Schema struct {
				Name   string
				Schema json.RawMessage
			} `json:"json_schema"`
		} `json:"response_format"`
		MaxTokens           int `json:"max_tokens"`
		MaxCompletionTokens int `json:"max_completion_tokens"`
		Stream              bool
	}
	if err := json.Unmarshal(body, &wire); err != nil {
		return Request{}, err
	}
	req := Request{Body: body, Stream: wire.Stream, Request: llm.Request{
		Model: wire.Model, ToolChoice: wire.ToolChoice, MaxOutputTokens: max(wire.MaxTokens, wire.MaxCompletionTokens),
	}}
	for _, m := range wire.Messages {
		out := llm.Message{Role: m.Role, Content: m.Content, ToolCallID: m.ToolCallID}
		for _, call := range m.ToolCalls {
			out.ToolCalls = append(out.ToolCalls, llm.ToolCall{ID: call.ID, Name: call.Function.Name, Arguments: call.Function.Arguments})
		}
		req.Messages = append(req.Messages, out)
	}
	for _, t := range wire.Tools {
		req.Tools = append(req.Tools, llm.Tool{Name: t.Function.Name, Description: t.Function.Description, Schema: t.Function.Parameters})
	}
	if s := wire.Format.Schema; s.Schema != nil {
		req.Schema = &llm.Schema{Name: s.Name, JSON: s.Schema}
	}
	return req, checkHistory(req.Messages)
}

// checkHistory refuses, as real servers do, a call parted from its result.
func checkHistory(messages []llm.Message) error {
	if len(messages) == 0 {
		return errors.New("there are no messages")
	}
	open := map[string]bool{}
	for i, m := range messages {
		if m.Role == llm.ToolResult && !open[m.ToolCallID] {
			return fmt.Errorf("message %d answers no tool call", i)
		}
		if m.Role != llm.ToolResult && len(open) > 0 {
			break
		}
		delete(open, m.ToolCallID)
		for _, call := range m.ToolCalls {
			open[call.ID] = true
		}
	}
	if len(open) > 0 {
		return fmt.Errorf("the tool calls %v have no result", slices.Sorted(maps.Keys(open)))
	}
	return nil
}

func writeError(w http.ResponseWriter, reply Reply) {
	maps.Copy(w.Header(), reply.Header)
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(reply.Status)
	fmt.Fprintf(w, `{"error":{"message":%s,"code":%s}}`, encode(reply.Text), encode(reply.Code))
}

func writeMessage(w http.ResponseWriter, req Request, reply Reply) {
	whole, finish := message{Role: llm.Assistant, Content: reply.Text}, "stop"
	for i, call := range reply.ToolCalls {
		// The id depends on the conversation alone, not on the order of arrival.
		id := cmp.Or(call.ID, fmt.Sprintf("call_%d_%d", len(req.Messages), i))
		whole.ToolCalls = append(whole.ToolCalls, toolCall{i, id, "function", function{call.Name, call.Arguments}})
		finish = "tool_calls"
	}
	finish = cmp.Or(reply.Finish, finish)
	if !req.Stream {
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprint(w, encode(completion{[]choice{{Message: &whole, Finish: finish}}, usageOf(req, reply)}))
		return
	}

	w.Header().Set("Content-Type", "text/event-stream")
	send := func(c completion) { fmt.Fprintf(w, "data: %s\n\n", encode(c)) }
	delta := func(m message) { send(completion{Choices: []choice{{Delta: &m}}}) }
	const pieceRunes = 24
	delta(message{Role: llm.Assistant})
	for piece := range slices.Chunk([]rune(whole.Content), pieceRunes) {
		delta(message{Content: string(piece)})
	}
	for _, call := range whole.ToolCalls {
		arguments := call.Function.Arguments
		call.Function.Arguments = ""
		delta(message{ToolCalls: []toolCall{call}})
		for piece := range slices.Chunk([]rune(arguments), pieceRunes) {
			delta(message{ToolCalls: []toolCall{{Index: call.Index, Function: function{Arguments: string(piece)}}}})
		}
	}
	if reply.Cut {
		return
	}
	send(completion{Choices: []choice{{Delta: &message{}, Finish: finish}}})
	send(completion{Choices: []choice{}, Usage: usageOf(req, reply)})
	fmt.Fprint(w, "data: [DONE]\n\n")
}

func usageOf(req Request, reply Reply) *usage {
	if reply.Usage != nil {
		u := &usage{Prompt: reply.Usage.Input, Completion: reply.Usage.Output}
		u.Details.Cached = reply.Usage.Cached
		return u
	}
	req.Schema = nil // its shape is already in the messages
	written := llm.Message{Content: reply.Text, ToolCalls: reply.ToolCalls}
	return &usage{Prompt: req.EstimateTokens(), Completion: written.EstimateTokens()}
}

func (s *Server) serveEmbeddings(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	embed := s.embed
	s.mu.Unlock()
	if embed == nil {
		writeError(w, Fail(http.StatusNotFound, "This server has no embedding model."))
		return
	}
	var req struct{ Input []string }
	if err := json.NewDecoder(r.Body).Decode(&req); err != nil {
		writeError(w, Fail(http.StatusBadRequest, err.Error()))
		return
	}
	type vector struct {
		Index     int       `json:"index"`
		Embedding []float32 `json:"embedding"`
	}
	var reply struct {
		Data  []vector `json:"data"`
		Usage usage    `json:"usage"`
	}
	for i, text := range req.Input {
		reply.Data = append(reply.Data, vector{i, embed(text)})
		reply.Usage.Prompt += llm.EstimateTokens(text)
	}
	w.Header().Set("Content-Type", "application/json")
	fmt.Fprint(w, encode(reply))
}

func encode(v any) string {
	data, err := json.Marshal(v)
	if err != nil {
		panic(err)
	}
	return string(data)
}
