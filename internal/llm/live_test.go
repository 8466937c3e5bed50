package llm_test

import (
	"cmp"
	"context"
	"os"
	"testing"
	"time"

	"litreview/internal/llm"
)

// TestRealServer makes each kind of call to the server of scripts/local-model.sh.
func TestRealServer(t *testing.T) {
	base := os.Getenv("LITREVIEW_TEST_MODEL_URL")
	if base == "" {
		t.Skip("set LITREVIEW_TEST_MODEL_URL to the address that scripts/local-model.sh prints")
	}
	client := newClient(t, llm.Options{BaseURL: base})
	timed := func(ctx context.Context, req llm.Request) (llm.Reply, error) {
		req.Model, req.Temperature, req.MaxOutputTokens = "local", new(0.0), cmp.Or(req.MaxOutputTokens, 150)
		start := time.Now()
		reply, err := client.Chat(ctx, req)
		t.Logf("%.1f s, %+v (estimated input %d), %s, %q, %v", time.Since(start).Seconds(), reply.Usage, req.EstimateTokens(), reply.Message.Raw, reply.Warnings, err)
		return reply, err
	}

	holds(t, mustChat(t, timed, ask("What is the capital of France?")).Message.Content, "Paris")

	req := ask("1. Aspirin reduced strokes.\n2. Aspirin did not reduce strokes.\nGive each sentence's stance on the claim that aspirin reduces strokes.")
	if _, err := llm.Structured(t.Context(), timed, req, picksOutput()); err != nil {
		t.Error(err)
	}

	schema := llm.SchemaFor[struct {
		Query string `json:"query"`
	}]()
	req = ask("Search for papers on aspirin and stroke.")
	req.Tools = []llm.Tool{{Name: "search", Description: "Search for papers.", Schema: []byte(encode(schema))}}
	for _, req.ToolChoice = range []llm.ToolChoice{llm.AutoTool, "search"} {
		call := mustChat(t, timed, req).Message
		if len(call.ToolCalls) == 0 {
			t.Fatalf("choice %q gave %+v", req.ToolChoice, call.Content)
		}
		if _, err := llm.Conform(call.ToolCalls[0].Arguments, schema); err != nil {
			t.Error(err)
		}
		next := req
		next.ToolChoice = llm.AutoTool
		next.Messages = append(next.Messages, call)
		for _, tc := range call.ToolCalls {
			next.Messages = append(next.Messages, llm.Message{Role: llm.ToolResult, ToolCallID: tc.ID, Content: "One paper: Aspirin after stroke."})
		}
		mustChat(t, timed, next)
	}

	short := ask("Count to fifty.")
	short.MaxOutputTokens = 3
	if _, err := timed(t.Context(), short); llm.Code(err) != llm.Length {
		t.Errorf("a cut answer gave %v", err)
	}
}
