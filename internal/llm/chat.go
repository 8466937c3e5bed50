package llm

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/tmc/langchaingo/llms"
	"github.com/tmc/langchaingo/llms/openai"
)

// Chat returns the model's next message, whole. The error is an [*Error], or
// that of ctx. With an error, the reply holds the usage and nothing else.
func (c *Client) Chat(ctx context.Context, req Request) (Reply, error) {
	if err := req.check(); err != nil {
		return Reply{}, err
	}
	call := &chatCall{client: c, req: req, dialect: c.dialect(req.Model)}
	choice, err := call.generate(ctx)
	if err != nil {
		return Reply{Usage: call.usage}, c.explain(ctx, err, req.Model, call.usage)
	}

	reply := Reply{
		Message: Message{Role: Assistant, Content: stripThinking(choice.Content), Raw: call.whole.history},
		Stop:    Answered,
		Usage:   call.usage,
	}
	// Some servers say "stop" after a tool call, so the calls decide.
	for _, tc := range choice.ToolCalls {
		reply.Stop = CalledTools
		reply.Message.ToolCalls = append(reply.Message.ToolCalls, ToolCall{tc.ID, tc.FunctionCall.Name, tc.FunctionCall.Arguments})
	}
	if call.inputWasCut() {
		reply.Warnings = append(reply.Warnings, fmt.Sprintf("the server read far less of the prompt than was sent to %s, so it seems to cut long input: "+
			"raise its context length (OLLAMA_CONTEXT_LENGTH for Ollama), or lower --context-window", req.Model))
	}
	if called := reply.Stop == CalledTools; called && req.ToolChoice == NoTool || !called && req.ToolChoice.forced() {
		reply.Warnings = append(reply.Warnings, fmt.Sprintf("the server ignored tool_choice for %s, so the prompt asks for it instead", req.Model))
		c.learn(req.Model, dialect{noToolChoice: true})
	}
	return reply, nil
}

func (r Request) check() error {
	bad := func(format string, args ...any) error {
		return &Error{Code: Refused, Message: "bad model request: " + fmt.Sprintf(format, args...)}
	}
	switch {
	case r.Model == "":
		return bad("no model is named: pass --model")
	case len(r.Messages) == 0:
		return bad("it has no messages")
	case r.Temperature != nil && !(*r.Temperature >= 0 && *r.Temperature <= 2):
		return bad("the temperature must be from 0 to 2")
	case r.Schema != nil && !json.Valid(r.Schema.JSON):
		return bad("the schema %q is not JSON", r.Schema.Name)
	case r.ToolChoice.forced() && len(r.offeredTools()) == 0:
		return bad("no tool fits the tool choice %q", r.ToolChoice)
	}
	for _, m := range r.Messages {
		if _, ok := chainRoles[m.Role]; !ok {
			return bad("unknown role %q", m.Role)
		}
		if m.Raw != nil && !json.Valid(m.Raw) {
			return bad("a raw message is not JSON")
		}
	}
	for _, t := range r.Tools {
		if t.Schema != nil && !json.Valid(t.Schema) {
			return bad("the schema of the tool %q is not JSON", t.Name)
		}
	}
	return nil
}

// offeredTools returns only the named tool if one is named. Requiring any of
// one works everywhere, whereas llama.cpp takes a name to mean "auto".
func (r Request) offeredTools() []Tool {
	if !r.ToolChoice.forced() || r.ToolChoice == AnyTool {
		return r.Tools
	}
	return slices.DeleteFunc(slices.Clone(r.Tools), func(t Tool) bool { return t.Name != string(r.ToolChoice) })
}

// generate runs the call through langchaingo, with call as its Doer.
func (call *chatCall) generate(ctx context.Context) (*llms.ContentChoice, error) {
	model, err := call.client.chain(call, call.req.Model)
	if err != nil {
		return nil, err
	}
	var tools []llms.Tool
	for _, t := range call.req.offeredTools() {
		schema := cmp.Or(string(t.Schema), `{"type":"object","properties":{}}`)
		tools = append(tools, llms.Tool{Type: "function", Function: &llms.FunctionDefinition{
			Name: t.Name, Description: t.Description, Parameters: json.RawMessage(schema),
		}})
	}
	resp, err := model.GenerateContent(ctx, chainMessages(call.req.prompt()), llms.WithTools(tools))
	if err != nil {
		return nil, err
	}
	return resp.Choices[0], nil
}

// chain returns a langchaingo client for one call. Every setting is given, so
// that none is taken from the environment. It never sees the key.
func (c *Client) chain(d doer, model string) (*openai.LLM, error) {
	return openai.New(openai.WithHTTPClient(d), openai.WithBaseURL(c.opts.BaseURL), openai.WithToken("unused"),
		openai.WithOrganization(""), openai.WithModel(model), openai.WithEmbeddingModel(model))
}

var chainRoles = map[Role]llms.ChatMessageType{
	System:     llms.ChatMessageTypeSystem,
	User:       llms.ChatMessageTypeHuman,
	Assistant:  llms.ChatMessageTypeAI,
	ToolResult: llms.ChatMessageTypeTool,
}

func chainMessages(messages []Message) []llms.MessageContent {
	out := make([]llms.MessageContent, len(messages))
	for i, m := range messages {
		parts := []llms.ContentPart{llms.TextPart(m.Content)}
		if m.Role == ToolResult {
			parts[0] = llms.ToolCallResponse{ToolCallID: m.ToolCallID, Content: m.Content}
		}
		for _, tc := range m.ToolCalls {
			parts = append(parts, llms.ToolCall{ID: tc.ID, Type: "function",
				FunctionCall: &llms.FunctionCall{Name: tc.Name, Arguments: sendableArguments(tc.Arguments)}})
		}
		out[i] = llms.MessageContent{Role: chainRoles[m.Role], Parts: parts}
	}
	return out
}

// prompt returns the messages with the reply's shape added to the system
// message. Even a server that enforces a schema may not show it to the model.
func (r Request) prompt() []Message {
	if r.Schema == nil {
		return r.Messages
	}
	hint := shapeHint(r.Schema.JSON)
	if len(r.Messages) == 0 || r.Messages[0].Role != System {
		return append([]Message{{Role: System, Content: hint}}, r.Messages...)
	}
	messages := slices.Clone(r.Messages)
	messages[0].Content += "\n\n" + hint
	return messages
}
