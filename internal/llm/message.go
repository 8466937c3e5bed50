// Package llm talks to any OpenAI-compatible server, and hides how they differ.
//
// A [Client] makes one call: it paces it, retries it, drops what the server
// refuses, and returns a whole message or an [*Error]. [Structured] turns such
// calls into a validated value. Requests and replies survive JSON, so a caller
// can hash the one and save the other.
package llm

import (
	"context"
	"encoding/json"
)

// A Role says who wrote a message.
type Role string

// The roles.
const (
	System     Role = "system"
	User       Role = "user"
	Assistant  Role = "assistant"
	ToolResult Role = "tool"
)

// A Message is one turn of a conversation.
type Message struct {
	Role       Role       `json:"role"`
	Content    string     `json:"content,omitempty"` // without the model's thinking
	ToolCalls  []ToolCall `json:"tool_calls,omitempty"`
	ToolCallID string     `json:"tool_call_id,omitempty"` // the call that a ToolResult answers

	// Raw is an assistant's message with its thinking and vendor fields, which
	// some servers demand back. It is sent in place of the fields above, so
	// clear it after changing them.
	Raw json.RawMessage `json:"raw,omitempty"`
}

// A ToolCall is a model's wish to run a tool.
type ToolCall struct {
	ID        string `json:"id"` // never empty, and unique in its message
	Name      string `json:"name"`
	Arguments string `json:"arguments"` // as written, so perhaps not JSON: see Conform
}

// A Tool is a function that a model may call.
type Tool struct {
	Name        string          `json:"name"`
	Description string          `json:"description,omitempty"`
	Schema      json.RawMessage `json:"schema,omitempty"` // the JSON schema of its arguments
}

// A ToolChoice is one of the constants below, or the name of the tool to call.
// A server may ignore it, and the reply then has a warning.
type ToolChoice string

// The choices that name no tool.
const (
	AutoTool ToolChoice = ""
	NoTool   ToolChoice = "none"
	AnyTool  ToolChoice = "required"
)

func (c ToolChoice) forced() bool { return c != AutoTool && c != NoTool }

// A Schema is the JSON schema of a reply.
type Schema struct {
	Name string          `json:"name"` // letters, digits, _ and -
	JSON json.RawMessage `json:"json"`
}

// A Request is all that a reply depends on.
type Request struct {
	Model           string     `json:"model"`
	Messages        []Message  `json:"messages"`
	Tools           []Tool     `json:"tools,omitempty"`
	ToolChoice      ToolChoice `json:"tool_choice,omitempty"`
	Schema          *Schema    `json:"schema,omitempty"`            // asked for; Structured also checks it
	MaxOutputTokens int        `json:"max_output_tokens,omitempty"` // thinking included; 0 leaves it to the server

	// Temperature is dropped if the model refuses it. Nil leaves it to the
	// server, which for Ollama means 1.
	Temperature *float64 `json:"temperature,omitempty"`
}

// A Stop says why a whole message ended.
type Stop string

// The stops. Any other end is an error.
const (
	Answered    Stop = "stop"
	CalledTools Stop = "tool_calls"
)

// A Reply is a whole message and its cost.
type Reply struct {
	Message  Message  `json:"message"`
	Stop     Stop     `json:"stop"`
	Usage    Usage    `json:"usage"`
	Warnings []string `json:"warnings,omitempty"` // for the user; one cause always has the same words
}

// Usage counts tokens, those of attempts that broke off included.
type Usage struct {
	Input     int  `json:"input"`
	Cached    int  `json:"cached"` // the part of Input that the provider had cached
	Output    int  `json:"output"`
	Estimated bool `json:"estimated,omitempty"` // some count was not the provider's own
}

func (u *Usage) add(v Usage) {
	u.Input += v.Input
	u.Cached += v.Cached
	u.Output += v.Output
	u.Estimated = u.Estimated || v.Estimated
}

// A ChatFunc is [Client.Chat], or something that wraps it.
type ChatFunc func(context.Context, Request) (Reply, error)
