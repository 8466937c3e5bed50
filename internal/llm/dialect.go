package llm

import (
	"cmp"
	"encoding/json"
	"net/http"
	"slices"
	"strings"
)

// A dialect is what a model has been found to refuse. It only ever steps down,
// which bounds the attempts.
type dialect struct {
	format           jsonFormat
	completionTokens bool // max_completion_tokens, not the max_tokens that Ollama needs
	noTemperature    bool
	noToolChoice     bool
	noStreamOptions  bool
	noStream         bool
}

// A jsonFormat is a way to ask for JSON, best first.
type jsonFormat int

const (
	bySchema jsonFormat = iota
	byObject
	byPrompt
)

type responseFormat struct {
	Type   string      `json:"type"`
	Schema *wireSchema `json:"json_schema,omitempty"`
}

type wireSchema struct {
	Name   string          `json:"name"`
	Strict bool            `json:"strict,omitempty"`
	Schema json.RawMessage `json:"schema"`
}

func (c *Client) dialect(model string) dialect {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.dialects[model]
}

// learn adds d to what is known of model.
func (c *Client) learn(model string, d dialect) {
	c.mu.Lock()
	defer c.mu.Unlock()
	known := c.dialects[model]
	c.dialects[model] = dialect{
		format:           max(known.format, d.format),
		completionTokens: known.completionTokens || d.completionTokens,
		noTemperature:    known.noTemperature || d.noTemperature,
		noToolChoice:     known.noToolChoice || d.noToolChoice,
		noStreamOptions:  known.noStreamOptions || d.noStreamOptions,
		noStream:         known.noStream || d.noStream,
	}
}

// apply returns body with the parameters of req, as d spells them.
func (d dialect) apply(body chatBody, req Request) chatBody {
	body.Temperature = req.Temperature // never langchaingo's 0
	if d.noTemperature {
		body.Temperature = nil
	}
	body.Stream = !d.noStream
	if body.Stream && !d.noStreamOptions {
		body.StreamOptions = json.RawMessage(`{"include_usage":true}`)
	}
	if d.completionTokens {
		body.MaxCompletionTokens = req.MaxOutputTokens
	} else {
		body.MaxTokens = req.MaxOutputTokens
	}

	switch {
	case req.Schema == nil:
	case d.format == bySchema:
		body.ResponseFormat = &responseFormat{"json_schema", &wireSchema{
			Name: cmp.Or(req.Schema.Name, "reply"), Strict: parseShape(req.Schema.JSON).strict(), Schema: req.Schema.JSON,
		}}
	case d.format == byObject:
		body.ResponseFormat = &responseFormat{Type: "json_object"}
	}

	switch {
	case req.ToolChoice == AutoTool || body.Tools == nil:
	case req.ToolChoice == NoTool && d.noToolChoice:
		body.Tools = nil
	case req.ToolChoice == NoTool:
		body.ToolChoice = NoTool
	case !d.noToolChoice:
		body.ToolChoice = AnyTool
	default:
		ask := "Reply by calling the tool " + string(req.ToolChoice) + "."
		if req.ToolChoice == AnyTool {
			ask = "Reply by calling a tool."
		}
		body.Messages = append(slices.Clip(body.Messages), mustJSON(Message{Role: User, Content: ask}))
	}
	return body
}

// stepDown gives up a parameter of sent that f names, and reports whether
// there was one.
func (d *dialect) stepDown(f *fault, sent chatBody) bool {
	if f.code != Refused || f.status == 0 {
		return false
	}
	names := func(words ...string) bool { return containsAny(f.evidence, words...) }
	switch {
	case sent.MaxTokens > 0 && names("max_tokens") && names("max_completion_tokens", "unsupported", "not supported", "unknown", "unrecognized"):
		d.completionTokens = true
	case sent.Temperature != nil && names("temperature"):
		d.noTemperature = true
	case sent.StreamOptions != nil && names("stream_options", "include_usage"):
		d.noStreamOptions = true
	case sent.ToolChoice != "" && names("tool_choice", "tool choice"):
		d.noToolChoice = true
	case sent.ResponseFormat != nil && names("response_format", "response format", "schema", "grammar", "json_object", "json mode", "structured output"):
		d.format++
	case sent.Stream && f.status != http.StatusNotFound && strings.Contains(strings.ReplaceAll(f.evidence, "upstream", ""), "stream"):
		d.noStream = true
	default:
		return false
	}
	return true
}

func containsAny(s string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(p string) bool { return strings.Contains(s, p) })
}
