package main

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"litreview/internal/sourcetest"
)

// The client ends the session at the first line of stdout that is not protocol.
func TestMCPOverStdio(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.run(exitUsage, "mcp", "--depth", "bottomless")
	cmd := exec.CommandContext(t.Context(), binary(t), "mcp", "--papers", "../../examples/papers", "--mode", "react")
	cmd.Env, cmd.Stderr = u.env, t.Output()
	session := must(mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), &mcp.CommandTransport{Command: cmd}, nil))(t)
	result := must(session.CallTool(t.Context(), &mcp.CallToolParams{Name: "ask", Arguments: map[string]string{"question": sourcetest.Question}}))(t)
	if text := result.Content[0].(*mcp.TextContent).Text; result.IsError || !strings.Contains(text, "[doi:10.5555/harbour-trial · ") || !strings.Contains(text, "react mode") {
		t.Errorf("ask gave:\n%.2000s", text)
	}
	if err := session.Close(); err != nil {
		t.Errorf("the server should exit cleanly when its stdin ends: %v", err)
	}
}
