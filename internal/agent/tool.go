package agent

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"litreview/citations"
	"litreview/internal/llm"
	"litreview/internal/prompt"
	"litreview/internal/tools"
	"litreview/review"
	"litreview/sources"
)

// A Tool is a typed function that a brain may call.
type Tool struct {
	review.Tool
	// Parallel lets it run beside its neighbours, in a branch of its own. It must
	// then leave any change to the agent's state to [Result.Then].
	Parallel bool
	// Repeatable marks a tool whose result can change between identical calls.
	Repeatable bool
	run        func(context.Context, *review.Run, *Call) (Result, error)
}

// A Result is what a call gives.
type Result struct {
	Text string
	// Brief stands in for Text once the conversation is compacted.
	Brief string
	// Passages marks a Text whose lines that begin with a handle were written by code.
	// Only those, and Shows, count as shown to the agent.
	Passages bool
	Shows    []citations.Handle
	// Keep holds evidence that compaction must not take away.
	Keep []citations.Passage
	// Stays marks a Text that is never cut short or folded away.
	Stays bool
	// Done ends the loop.
	Done bool
	// Then, if set, is called after the turn's branches have joined, in the order of the calls.
	Then func(*Result)
}

// A Call is one call of a tool, and in the end its result.
type Call struct {
	review.ToolCall
	// Refusal, if set, is the result, and the call does not run.
	Refusal string
	// Repeated marks a call that was made before, and whose result is still in view.
	Repeated bool
	// Last marks a call of the last turn, which has no chance to be mended.
	Last   bool
	Result Result
	// approved holds what a search is to run in place of its own query.
	approved []sources.Query
}

// NewTool returns a tool whose arguments are checked against the schema of Args.
// An error from run goes to the model as text, unless it ends the run.
func NewTool[Args any](spec tools.Spec[Args], run func(context.Context, *review.Run, Args) (Result, error)) Tool {
	return newTool(spec, func(ctx context.Context, r *review.Run, _ *Call, args Args) (Result, error) { return run(ctx, r, args) })
}

func newTool[Args any](spec tools.Spec[Args], run func(context.Context, *review.Run, *Call, Args) (Result, error)) Tool {
	schema, err := json.Marshal(spec.Schema())
	if err != nil {
		panic(err) // the argument types are part of the program
	}
	// The loop refuses unknown arguments itself, and every turn would pay for the server being told.
	schema = []byte(strings.ReplaceAll(string(schema), `,"additionalProperties":false`, ""))
	return Tool{
		Tool: review.Tool{Name: spec.Name, Description: spec.Description, Schema: schema},
		run: func(ctx context.Context, r *review.Run, call *Call) (Result, error) {
			args, err := Decode(spec, call.Arguments)
			if err != nil {
				return Result{}, fmt.Errorf("the arguments do not fit %s: %w\nTheir form is %s", spec.Name, err, llm.Outline(spec.Schema()))
			}
			return run(ctx, r, call, args)
		},
	}
}

// Decode returns a call's arguments, if they fit the tool's schema.
func Decode[Args any](spec tools.Spec[Args], arguments string) (args Args, err error) {
	conformed, err := llm.Conform(arguments, spec.Schema())
	if err == nil {
		err = json.Unmarshal(conformed, &args)
	}
	return args, err
}

// InParallel returns the tool, marked as one that may run beside others.
func (t Tool) InParallel() Tool {
	t.Parallel = true
	return t
}

// Stateful returns the tool, marked as one whose result can change between identical calls.
func (t Tool) Stateful() Tool {
	t.Repeatable = true
	return t
}

func describe(offered []Tool) []review.Tool {
	described := make([]review.Tool, len(offered))
	for i, t := range offered {
		described[i] = t.Tool
	}
	return described
}

// maxCalls is how many calls of one turn are run.
const maxCalls = 12

// execute gives every call a result. Neighbours that may run in parallel do.
func (l *Loop) execute(ctx context.Context, run *review.Run, offered []Tool, calls []*Call) error {
	named := map[string]Tool{}
	var names []string
	for _, t := range offered {
		named[t.Name], names = t, append(names, t.Name)
	}
	for i, call := range calls {
		switch tool, ok := named[call.Name]; {
		case !ok:
			call.Refusal = fmt.Sprintf("There is no tool %.40q. Use one of: %s.", call.Name, strings.Join(names, ", "))
		case i >= maxCalls:
			call.Refusal = fmt.Sprintf("Only %d calls run in one turn. Make this one again.", maxCalls)
		case call.Repeated && !tool.Repeatable:
			call.Refusal = "You made this very call before, and its result is above. Do something else, or call " + l.Final + "."
		}
	}
	for _, h := range l.Hooks {
		if h.BeforeTools != nil {
			if err := h.BeforeTools(ctx, run, calls); err != nil {
				return err
			}
		}
	}
	for len(calls) > 0 {
		n := 1
		if named[calls[0].Name].Parallel {
			if n = slices.IndexFunc(calls, func(c *Call) bool { return !named[c.Name].Parallel }); n < 0 {
				n = len(calls)
			}
		}
		if err := l.executeGroup(ctx, run, named, calls[:n]); err != nil {
			return err
		}
		calls = calls[n:]
	}
	return nil
}

func (l *Loop) executeGroup(ctx context.Context, run *review.Run, named map[string]Tool, calls []*Call) (err error) {
	one := func(ctx context.Context, run *review.Run, call *Call) (struct{}, error) {
		return struct{}{}, l.call(ctx, run, named[call.Name], call)
	}
	if len(calls) == 1 {
		_, err = one(ctx, run, calls[0])
	} else {
		_, err = review.Map(ctx, run, "calls", len(calls), calls, one)
	}
	for _, call := range calls {
		if err == nil && call.Result.Then != nil {
			call.Result.Then(&call.Result)
		}
	}
	return err
}

func (l *Loop) call(ctx context.Context, run *review.Run, tool Tool, call *Call) error {
	if call.Refusal != "" {
		run.Note("refused", prompt.Clip(call.Name, 40)+": "+call.Refusal)
		call.Result = Result{Text: call.Refusal}
		return nil
	}
	next := func() (Result, error) { return tool.run(ctx, run, call) }
	for _, h := range l.Hooks {
		if inner := next; h.AroundTool != nil {
			next = func() (Result, error) { return h.AroundTool(ctx, run, call, inner) }
		}
	}
	err := run.Call(call.Name, prompt.Clip(call.Arguments, 200), func() (err error) {
		call.Result, err = next()
		return err
	})
	if err != nil && !review.MustStop(err) {
		call.Result, err = Result{Text: "Error: " + prompt.Clip(err.Error(), 600)}, nil
	}
	return err
}
