package agent

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"

	"litreview/internal/tools"
	"litreview/review"
)

// A Script is a policy of rules that drives a loop where there is no model. It reads as
// straight code, and each call of [Player.Turn] is one turn of the loop.
type Script func(ctx context.Context, p *Player) error

// A Player plays a script's turns.
type Player struct {
	Run     *review.Run
	yield   func([]review.ToolCall) bool
	results []string
	ended   bool
	calls   int
}

// Wish returns a call of a tool.
func Wish[Args any](spec tools.Spec[Args], args Args) review.ToolCall {
	encoded, err := json.Marshal(args)
	if err != nil {
		panic(err) // the argument types are part of the program
	}
	return review.ToolCall{Name: spec.Name, Arguments: string(encoded)}
}

// Turn makes the calls, and returns the text of each result. Once the loop has ended,
// the texts are empty, and the script must leave the run alone.
func (p *Player) Turn(calls ...review.ToolCall) []string {
	for i := range calls {
		p.calls++
		calls[i].ID = fmt.Sprint("call_", p.calls)
	}
	if len(calls) > 0 && !p.ended {
		p.ended = !p.yield(calls)
	}
	if p.ended {
		return make([]string, len(calls))
	}
	return p.results[len(p.results)-len(calls):]
}

// brain runs the script as a coroutine. Call end when the loop is done.
func (s Script) brain(ctx context.Context, run *review.Run) (brain Brain, end func()) {
	p := &Player{Run: run}
	failure := errors.New("the built-in policy handed nothing in")
	next, stop := iter.Pull(func(yield func([]review.ToolCall) bool) {
		p.yield = yield
		if err := s(ctx, p); err != nil {
			failure = err
		}
	})
	brain = func(_ context.Context, _ *review.Run, prompt review.Prompt) (review.Message, error) {
		p.results = nil
		for _, m := range prompt.Messages {
			if m.Role == review.FromTool {
				p.results = append(p.results, m.Content)
			}
		}
		if calls, ok := next(); ok {
			return review.Message{Role: review.FromAssistant, ToolCalls: calls}, nil
		}
		return review.Message{}, failure
	}
	return brain, stop
}
