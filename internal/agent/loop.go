// Package agent is the tool loop that the react and harness modes share.
//
// The loop asks for a message, runs the calls in it, and repeats. Permissions,
// compaction and files are all added through its [Hooks].
package agent

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"litreview/review"
)

// A Loop is one agent: something that chooses calls, and the tools that it may call.
type Loop struct {
	Brain Brain
	// Tools is the allow-list. A call of any other tool is refused.
	Tools []Tool
	// Final names the tool through which the work is handed in.
	Final    string
	MaxTurns int
	// Lead lets the last turn spend the part of the budget that is held back for the write-up.
	Lead  bool
	Hooks []Hooks
}

// A Brain returns the next message of a conversation. It is a model, or rules.
type Brain func(context.Context, *review.Run, review.Prompt) (review.Message, error)

// Hooks add to the loop. Each may be nil.
type Hooks struct {
	// BeforeModel may change the prompt. overflows counts the times that this turn's was too long.
	BeforeModel func(c *Conversation, p *review.Prompt, overflows int)
	// BeforeTools sees a turn's calls together, and may change or refuse them.
	BeforeTools func(context.Context, *review.Run, []*Call) error
	// AroundTool wraps one call, perhaps in a branch of its own.
	AroundTool func(ctx context.Context, run *review.Run, call *Call, next func() (Result, error)) (Result, error)
}

// A Stop names why a loop ended.
type Stop string

// The stops. All but Finished come after one last turn to write up.
const (
	Finished    Stop = "finished"
	TurnLimit   Stop = "turn limit"
	OutOfBudget Stop = "budget"
	Repeating   Stop = "repeated calls"
	NoCalls     Stop = "no tool call"
	ModelFailed Stop = "model failed"
)

// patience is how many turns in a row may bring nothing new.
const patience = 3

// Run takes turns until the work is handed in or a limit is reached.
// The error is one for which [review.MustStop] holds.
func (l *Loop) Run(ctx context.Context, run *review.Run, c *Conversation) (Stop, error) {
	stop, err := l.work(ctx, run, c)
	if err != nil {
		return "", err
	}
	if stop != Finished {
		c.Say(fmt.Sprintf("Stop here (%s). Call %s now, with the evidence that you have.", stop, l.Final))
		if _, err := l.turn(ctx, run, c, true); review.MustStop(err) {
			return "", err
		}
	}
	run.Note("stop", string(stop))
	return stop, nil
}

func (l *Loop) work(ctx context.Context, run *review.Run, c *Conversation) (Stop, error) {
	idle := 0
	for range l.MaxTurns {
		calls, err := l.turn(ctx, run, c, false)
		switch {
		case review.MustStop(err):
			return "", err
		case errors.Is(err, review.ErrBudget):
			return OutOfBudget, nil
		case err != nil:
			c.Failure = err
			return ModelFailed, nil //nolint:nilerr // it is a reason to stop, kept in c.Failure
		case slices.ContainsFunc(calls, func(c *Call) bool { return c.Result.Done }):
			return Finished, nil
		case slices.ContainsFunc(calls, func(c *Call) bool { return !c.Repeated }):
			idle = 0
			continue
		}
		switch idle++; {
		case idle == patience && len(calls) == 0:
			return NoCalls, nil
		case idle == patience:
			return Repeating, nil
		case len(calls) == 0:
			c.Say("Plain text is not read. Call a tool, and hand the work in with " + l.Final + ".")
		}
	}
	return TurnLimit, nil
}

// turn gets one message and runs its calls. On the last turn only the final tool is offered.
func (l *Loop) turn(ctx context.Context, run *review.Run, c *Conversation, last bool) (calls []*Call, err error) {
	offered, p := l.Tools, review.Prompt{}
	if last {
		offered = slices.DeleteFunc(slices.Clone(offered), func(t Tool) bool { return t.Name != l.Final })
		p.MustCall, p.WriteUp = l.Final, l.Lead
	}
	p.Tools = describe(offered)
	err = run.Node("turn", func() error {
		message, err := l.ask(ctx, run, c, p)
		if err != nil {
			return err
		}
		calls = c.add(message, last)
		return l.execute(ctx, run, offered, calls)
	})
	return calls, err
}

// maxOverflows is how many times a prompt that is too long is compacted and sent again.
const maxOverflows = 2

// ask shows the conversation to the brain, and returns its message.
func (l *Loop) ask(ctx context.Context, run *review.Run, c *Conversation, p review.Prompt) (review.Message, error) {
	for overflows := 0; ; overflows++ {
		p.Messages = c.messages()
		for _, h := range l.Hooks {
			if h.BeforeModel != nil {
				h.BeforeModel(c, &p, overflows)
			}
		}
		message, err := l.Brain(ctx, run, p)
		if !errors.Is(err, review.ErrOverflow) || overflows == maxOverflows {
			return message, err
		}
	}
}
