package review

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/google/jsonschema-go/jsonschema"

	"litreview/internal/journal"
	"litreview/internal/llm"
)

var (
	// ErrNoModel means that a role has no model.
	ErrNoModel = errors.New("no model is set")
	// ErrOverflow means that a prompt is too long for the model, and a shorter one may work.
	ErrOverflow = errors.New("the prompt does not fit the context window")
)

// HasModel reports whether a role has a model.
func (r *Run) HasModel(role Role) bool { return len(r.request.Models.For(role)) > 0 }

// Chat returns the next message of a role's model, or of the first of its fallbacks that works.
// Unless [MustStop] holds for the error, the mode should carry on without the message.
func (r *Run) Chat(ctx context.Context, role Role, prompt Prompt) (Message, error) {
	reply, err := r.withFallbacks(role, func(model string) (llm.Reply, error) {
		return r.chatFunc(role, model, prompt.WriteUp)(ctx, prompt.request())
	})
	return fromModel(reply.Message), err
}

// A Shape describes the value that [Generate] asks for.
type Shape[T any] struct {
	// Name is made of letters, digits and underscores.
	Name string
	// Schema is a JSON schema. If it is nil, one is derived from T.
	Schema json.RawMessage
	// Check, if set, may refuse a value. The model reads its error, and tries once more.
	Check func(T) error
}

// Generate asks a role's model for a value, validates it, and allows one repair. Errors are as for [Run.Chat].
func Generate[T any](ctx context.Context, run *Run, role Role, prompt Prompt, shape Shape[T]) (value T, err error) {
	output := llm.Output[T]{Name: shape.Name, Check: shape.Check}
	if shape.Schema != nil {
		output.Schema = new(jsonschema.Schema)
		if err := json.Unmarshal(shape.Schema, output.Schema); err != nil {
			return value, fmt.Errorf("the schema of %s: %w", shape.Name, err)
		}
	}
	_, err = run.withFallbacks(role, func(model string) (_ llm.Reply, err error) {
		value, err = llm.Structured(ctx, run.chatFunc(role, model, prompt.WriteUp), prompt.request(), output)
		return llm.Reply{}, err
	})
	return value, err
}

// withFallbacks tries each of a role's models in turn. A model that could not be reached is not waited for again.
func (r *Run) withFallbacks(role Role, try func(model string) (llm.Reply, error)) (llm.Reply, error) {
	models, err := r.request.Models.For(role), ErrNoModel
	for i, model := range models {
		if j := slices.IndexFunc(r.lost, func(l lostModel) bool { return l.name == model }); j >= 0 {
			err = errors.New(r.lost[j].reason)
			continue
		}
		var reply llm.Reply
		if reply, err = try(model); err == nil || MustStop(err) || errors.Is(err, ErrBudget) || errors.Is(err, ErrOverflow) {
			return reply, err
		}
		if code := journal.Code(err); code == llm.Unreachable || needsUser(code) {
			r.lost = append(r.lost, lostModel{model, err.Error()})
		}
		if i+1 < len(models) {
			r.notice(fmt.Sprintf("%s failed, so %s stood in for it: %v", model, models[i+1], err))
		}
	}
	return llm.Reply{}, err
}

// engine names the model that writes: the first of the writers that has answered.
func (r *Run) engine() string {
	writers := r.request.Models.For(Writer)
	if len(writers) == 0 {
		return BuiltIn
	}
	return writers[max(0, slices.IndexFunc(writers, func(model string) bool {
		return slices.ContainsFunc(r.calls, func(c ModelCall) bool { return c.Role == Writer && c.Model == model && c.Output > 0 })
	}))]
}

// A lostModel is one that the run has stopped calling.
type lostModel struct{ name, reason string }

// needsUser reports whether a failure lasts until the user mends it.
func needsUser(code string) bool {
	return code == llm.Quota || code == llm.Auth || code == llm.ModelNotFound
}

// chatFunc returns a function that makes each call to one model a step, within the budget.
func (r *Run) chatFunc(role Role, model string, writeUp bool) llm.ChatFunc {
	models := r.request.Models
	isLast := model == models.For(role)[len(models.For(role))-1]
	return func(ctx context.Context, request llm.Request) (llm.Reply, error) {
		request.Model, request.Temperature = model, models.Temperature
		input := request.EstimateTokens()
		// A repair may eat into the reply's room, but no prompt may fill the window.
		spare := models.PromptRoom() + models.replyRoom() - input
		if spare < minReply {
			return llm.Reply{}, fmt.Errorf("%w: it has about %d tokens", ErrOverflow, input)
		}
		affordable, err := r.afford(ctx, models.Prices[model], input, writeUp)
		if err != nil {
			return llm.Reply{}, err
		}
		request.MaxOutputTokens = min(models.replyRoom(), spare, affordable)
		call := journal.Call{Kind: journal.Model, Name: "chat", Input: request, Model: model, Role: string(role)}
		before := r.scope.Totals().ByKind[journal.Model].Tokens
		reply, err := journal.Metered(ctx, r.scope, call, func(ctx context.Context) (llm.Reply, journal.Tokens, error) {
			return r.callModel(ctx, request, r.timeFor(role, writeUp), isLast)
		})
		after := r.scope.Totals().ByKind[journal.Model].Tokens
		r.budget.spend(models.Prices[model], after.Input-before.Input, after.Cached-before.Cached, after.Output-before.Output)
		r.calls = append(r.calls, ModelCall{Role: role, Model: model, Input: after.Input - before.Input, Output: after.Output - before.Output})
		for _, warning := range reply.Warnings {
			r.notice(warning)
		}
		switch code := journal.Code(err); {
		case code == outOfTime:
			return reply, r.exhausted("time")
		case code == llm.Length && request.MaxOutputTokens == affordable:
			return reply, r.exhausted(r.budget.tightest())
		case code == llm.ContextOverflow:
			return reply, fmt.Errorf("%w: %w", ErrOverflow, err)
		}
		return reply, err
	}
}

// callModel is the effect of a model step. A fault that only the user can mend ends
// the run, unless there is a fallback, so that a resume tries the step again.
func (e *execution) callModel(ctx context.Context, request llm.Request, allowed time.Duration, isLast bool) (llm.Reply, journal.Tokens, error) {
	var reply llm.Reply
	err := e.inTimeOf(ctx, allowed, func(ctx context.Context) (err error) {
		reply, err = e.client.Chat(ctx, request)
		return err
	})
	if code := llm.Code(err); code != "" {
		if err = journal.WithCode(err, code); isLast && needsUser(code) {
			err = journal.Fatal(err)
		}
	}
	return reply, journal.Tokens(reply.Usage), err
}

// parallelCalls lets a whole fan-out be in flight at once. A local server queues them.
const parallelCalls = 16

func (e *execution) connect() (err error) {
	if len(e.request.Models.all()) == 0 && e.request.Models.Embedding == "" {
		return nil
	}
	s := e.config.Server
	e.client, err = llm.New(llm.Options{BaseURL: s.BaseURL, APIKey: s.APIKey, RequestsPerMinute: s.RequestsPerMinute, MaxInFlight: parallelCalls})
	if err != nil {
		return invalid("%w", err)
	}
	return nil
}
