package review

import (
	"cmp"
	"encoding/json"
	"slices"

	"litreview/internal/llm"
)

// A Role is a job that a model does in a run.
type Role string

// The roles. A tool loop's lead is the Writer.
const (
	Planner   Role = "plan"
	Screener  Role = "screen"
	Extractor Role = "extract"
	Writer    Role = "write"
	Judge     Role = "judge"
)

var roles = []Role{Planner, Screener, Extractor, Writer, Judge}

// Models names the models of a run. With none, the built-in engine runs, and no model is called.
type Models struct {
	// Default holds the model of every role, and then its fallbacks in order.
	Default []string `json:"default,omitempty"`
	// Roles overrides Default for a role.
	Roles map[Role][]string `json:"roles,omitempty"`
	// Embedding, if set, ranks papers and passages by meaning, beside the ranking by words.
	// It works with or without the other models.
	Embedding string `json:"embedding,omitempty"`
	// ContextWindow is how many tokens a prompt and its reply may take together. Zero means 32,768.
	ContextWindow int `json:"context_window,omitempty"`
	// Temperature is left to the server if nil.
	Temperature *float64 `json:"temperature,omitempty"`
	// Prices holds the user's own prices, by model.
	Prices map[string]Price `json:"prices,omitempty"`
}

// A Price is what a million tokens cost. If Cached is zero, cached tokens cost as Input does.
type Price struct {
	Input  float64 `json:"input"`
	Cached float64 `json:"cached,omitempty"`
	Output float64 `json:"output"`
}

func (p Price) of(input, cached, output int) float64 {
	return (p.Input*float64(input-cached) + cmp.Or(p.Cached, p.Input)*float64(cached) + p.Output*float64(output)) / 1e6
}

// For returns a role's model and its fallbacks, or nothing if the role has none.
func (m Models) For(role Role) []string {
	if own := m.Roles[role]; len(own) > 0 {
		return own
	}
	return m.Default
}

func (m Models) all() []string {
	var names []string
	for _, role := range roles {
		names = appendNew(names, m.For(role))
	}
	return names
}

const (
	defaultWindow = 32_768
	minWindow     = 4096
	maxReply      = 16_384
)

// replyRoom is the part of the window kept for a reply and the thinking before it.
func (m Models) replyRoom() int { return min(cmp.Or(m.ContextWindow, defaultWindow)/4, maxReply) }

// PromptRoom returns how many tokens a prompt may take.
func (m Models) PromptRoom() int { return cmp.Or(m.ContextWindow, defaultWindow) - m.replyRoom() }

func (m Models) validate() error {
	for role := range m.Roles {
		if !slices.Contains(roles, role) {
			return invalid("unknown role %q: use plan, screen, extract, write or judge", role)
		}
	}
	if slices.Contains(m.all(), "") {
		return invalid("a model's name is empty")
	}
	if m.ContextWindow != 0 && m.ContextWindow < minWindow {
		return invalid("a context window of %d tokens is too small: the least is %d", m.ContextWindow, minWindow)
	}
	if t := m.Temperature; t != nil && !(*t >= 0 && *t <= 2) {
		return invalid("the temperature must be from 0 to 2")
	}
	for name, p := range m.Prices {
		if !(p.Input >= 0 && p.Cached >= 0 && p.Output >= 0 && p.Input+p.Cached+p.Output < 1e9) {
			return invalid("the prices of %s must be numbers from zero up", name)
		}
	}
	return nil
}

// A Server is an OpenAI-compatible endpoint. Its key is never stored, logged or reported.
type Server struct {
	// BaseURL is OpenAI's if empty.
	BaseURL string
	APIKey  string
	// RequestsPerMinute bounds a run's calls. Zero is no bound.
	RequestsPerMinute int
}

// A Prompt is one request to a model.
type Prompt struct {
	Messages []Message
	Tools    []Tool
	// MustCall names a tool that the model has to call, on servers that can see to it.
	MustCall string
	// WriteUp marks a call that writes up or checks what was found. It may
	// spend the part of the budget that is held back from research.
	WriteUp bool
}

// A Speaker is the side of a conversation that a message comes from.
type Speaker string

// The speakers.
const (
	FromSystem    Speaker = "system"
	FromUser      Speaker = "user"
	FromAssistant Speaker = "assistant"
	FromTool      Speaker = "tool"
)

// A Message is one turn of a conversation.
type Message struct {
	Role      Speaker
	Content   string
	ToolCalls []ToolCall
	// ToolCallID names the call that a tool's message answers.
	ToolCallID string
	// Raw is an assistant's message as its server sent it, which some servers
	// demand back. It is sent in place of the other fields.
	Raw json.RawMessage
}

// A Tool is a function that a model may call.
type Tool struct {
	Name, Description string
	// Schema is the JSON schema of its arguments.
	Schema json.RawMessage
}

// A ToolCall is a model's wish to run a tool. Its Arguments may not be valid JSON.
type ToolCall struct {
	ID, Name, Arguments string
}

// Tokens estimates the prompt's size, a little on the high side.
func (p Prompt) Tokens() int { return p.request().EstimateTokens() }

func (p Prompt) request() llm.Request {
	request := llm.Request{ToolChoice: llm.ToolChoice(p.MustCall)}
	for _, m := range p.Messages {
		message := llm.Message{Role: llm.Role(m.Role), Content: m.Content, ToolCallID: m.ToolCallID, Raw: m.Raw}
		for _, call := range m.ToolCalls {
			message.ToolCalls = append(message.ToolCalls, llm.ToolCall(call))
		}
		request.Messages = append(request.Messages, message)
	}
	for _, t := range p.Tools {
		request.Tools = append(request.Tools, llm.Tool(t))
	}
	return request
}

func fromModel(m llm.Message) Message {
	message := Message{Role: Speaker(m.Role), Content: m.Content, Raw: m.Raw}
	for _, call := range m.ToolCalls {
		message.ToolCalls = append(message.ToolCalls, ToolCall(call))
	}
	return message
}
