package llmtest_test

import (
	"strings"
	"sync"
	"testing"
	"time"

	"litreview/internal/llm"
	"litreview/internal/llm/llmtest"
)

var question = llm.Message{Role: llm.User, Content: "Go."}

func TestToolLoop(t *testing.T) {
	long := strings.Repeat("结果 ", 40) + "end"
	server := llmtest.New(t, llmtest.Sequence(llmtest.Calls(llmtest.Call("search", []string{long})), llmtest.Text(long)))
	client := server.Client()
	req := llm.Request{Model: "m", Messages: []llm.Message{question}, Tools: []llm.Tool{{Name: "search"}}}
	reply, err := client.Chat(t.Context(), req)
	if err != nil || reply.Message.ToolCalls[0].Arguments != `["`+long+`"]` || reply.Usage.Estimated {
		t.Fatalf("got %+v, %v", reply, err)
	}
	req.Messages = append(req.Messages, reply.Message)
	if _, err := client.Chat(t.Context(), req); llm.Code(err) != llm.Refused {
		t.Errorf("a call without its result: %v", err)
	}
	req.Messages = append(req.Messages, llm.Message{Role: llm.ToolResult, ToolCallID: reply.Message.ToolCalls[0].ID})
	if reply, err = client.Chat(t.Context(), req); err != nil || reply.Message.Content != long || !server.Requests()[1].HasTool("search") {
		t.Errorf("got %+v, %v", reply, err)
	}
}

func TestOverlapAndDepth(t *testing.T) {
	var together sync.WaitGroup
	together.Add(3)
	server := llmtest.New(t, func(r llmtest.Request) llmtest.Reply {
		if r.Number > 1 {
			together.Done()
			together.Wait()
		}
		return llmtest.Reply{Text: "ok", Delay: time.Millisecond}
	})
	client := server.Client()
	chat := func() {
		if _, err := client.Chat(t.Context(), llm.Request{Model: "m", Messages: []llm.Message{question}}); err != nil {
			t.Error(err)
		}
	}
	chat()
	var calls sync.WaitGroup
	for range 3 {
		calls.Go(chat)
	}
	calls.Wait()
	if server.MaxOverlap() != 3 || server.Depth() != 2 {
		t.Errorf("overlap %d, depth %d", server.MaxOverlap(), server.Depth())
	}
}
