package journal

import (
	"context"
	"time"

	"litreview/internal/store"
)

// A Span is a scope, or one attempt at a step, in the trace of a run.
type Span struct {
	Name     string        `json:"name"`
	Kind     Kind          `json:"kind"`
	Label    string        `json:"label,omitempty"`
	Start    time.Time     `json:"start"`
	Duration time.Duration `json:"duration_ns"`       // for a scope, active time over all executions
	Outcome  Outcome       `json:"outcome,omitempty"` // empty for a scope that was not ended
	Error    string        `json:"error,omitempty"`
	Code     string        `json:"code,omitempty"`
	Attempt  int           `json:"attempt,omitempty"` // from 1 for a step; 0 for a scope
	Model    string        `json:"model,omitempty"`
	Role     string        `json:"role,omitempty"`
	Tokens   Tokens        `json:"tokens,omitzero"` // for a scope, of all attempts inside it
	Children []Span        `json:"children,omitempty"`
}

// Trace returns what a stored run did over all its executions: the spans of its
// root scope, in the order in which they began. The run need not be held.
func Trace(ctx context.Context, st *store.Store, id string) ([]Span, error) {
	records, err := load(ctx, st, id)
	if err != nil {
		return nil, err
	}
	t := tracer{inside: map[string][]*record{}, attempts: map[StepID]int{}}
	for _, r := range records {
		t.inside[r.Scope] = append(t.inside[r.Scope], r)
	}
	spans, _ := t.spans("")
	return append([]Span{}, spans...), nil
}

type tracer struct {
	inside   map[string][]*record // by the path of their scope
	attempts map[StepID]int
}

// spans returns the spans in a scope, and the active time at which the last ended.
func (t tracer) spans(path string) (spans []Span, end time.Duration) {
	for _, r := range t.inside[path] {
		span := Span{
			Name: r.Name, Kind: r.Kind, Label: r.Label, Start: r.Start, Duration: r.Duration,
			Outcome: r.Outcome, Error: r.Message, Code: r.Code, Model: r.Model, Role: r.Role, Tokens: r.Tokens,
		}
		if r.isStep() {
			t.attempts[r.StepID]++
			span.Attempt = t.attempts[r.StepID]
		} else {
			var innerEnd time.Duration
			span.Children, innerEnd = t.spans(r.path())
			for _, child := range span.Children {
				span.Tokens = span.Tokens.plus(child.Tokens)
			}
			if r.Outcome == "" {
				span.Duration = max(span.Duration, innerEnd-r.At)
			}
		}
		if r.Kind == Person {
			end = max(end, r.At)
		} else {
			end = max(end, r.At+span.Duration)
		}
		spans = append(spans, span)
	}
	return spans, end
}
