package journal

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"litreview/internal/store"
)

// A Call describes a step. Kind, Name and Input identify it in its scope.
type Call struct {
	Kind  Kind
	Name  string
	Input any    // all that the result depends on; only a hash of its JSON is saved
	Label string // for the trace: a query, a paper's id
	Model string // for a model call
	Role  string // for a model call
}

// Step returns the saved result of call, or else runs effect and saves what it
// returns. The effect is a leaf: it takes no steps of its own.
//
// A value is saved as json.Marshal writes it (a []byte as it is), and is always
// returned decoded from those bytes, so that the first run sees what a replay
// will. It is saved even if ctx was cancelled meanwhile.
//
// An error comes back with the zero value, as a *Failure unless IsControl holds
// for it. Once ctx is done, any error counts as a cancellation.
func Step[T any](ctx context.Context, s *Scope, call Call, effect func(context.Context) (T, error)) (T, error) {
	return Metered(ctx, s, call, func(ctx context.Context) (T, Tokens, error) {
		value, err := effect(ctx)
		return value, Tokens{}, err
	})
}

// Metered is Step for an effect that uses tokens. They count even if it fails.
func Metered[T any](ctx context.Context, s *Scope, call Call, effect func(context.Context) (T, Tokens, error)) (T, error) {
	var result T
	err := s.step(ctx, call,
		func(ctx context.Context) ([]byte, Tokens, error) {
			value, tokens, err := effect(ctx)
			if err != nil {
				return nil, tokens, err
			}
			data, err := encode(value)
			return data, tokens, err
		},
		func(data []byte) (err error) {
			result, err = decode[T](data)
			return err
		})
	if err != nil {
		var zero T
		return zero, err
	}
	return result, nil
}

func encode[T any](value T) ([]byte, error) {
	if raw, ok := any(&value).(*[]byte); ok {
		return append([]byte{}, *raw...), nil
	}
	data, err := json.Marshal(&value)
	return data, encodingError[T](err)
}

func decode[T any](data []byte) (value T, err error) {
	if raw, ok := any(&value).(*[]byte); ok {
		*raw = data
		return value, nil
	}
	err = json.Unmarshal(data, &value)
	return value, encodingError[T](err)
}

func encodingError[T any](err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("a value of type %T %w: %w", *new(T), ErrEncoding, err)
}

// An encodedEffect is a step's function with its value in saved form.
type encodedEffect func(context.Context) ([]byte, Tokens, error)

// step is look up, run, save. It hands the value to accept, which decodes it.
func (s *Scope) step(ctx context.Context, call Call, effect encodedEffect, accept func([]byte) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	j := s.journal
	input, err := json.Marshal(call.Input)
	if err != nil {
		return fmt.Errorf("the input of step %s %w: %w", call.Name, ErrEncoding, err)
	}
	id, saved := s.lookUp(call, input)

	if saved != nil && saved.answers(j.mode) {
		if saved.Outcome != OK {
			return s.use(saved, input)
		}
		value, err := j.run.Store().Value(context.WithoutCancel(ctx), j.run.ID, saved.number)
		if err != nil {
			return j.remember(err)
		}
		if accept(value) == nil {
			return s.use(saved, input)
		}
		// Another version of the program saved a value of another type.
	}
	if j.mode == Replay {
		return j.diverge(id, call, saved)
	}
	// A result that cannot be saved would be paid for twice.
	if err := j.remember(nil); err != nil {
		return err
	}

	attempt, value, err := j.attempt(ctx, id, call, effect, accept)
	if err := j.save(ctx, attempt.entry(value)); err != nil {
		return j.remember(err)
	}
	switch {
	case attempt.Outcome == Cancelled:
		return ctx.Err()
	case gravityOf(err) == broken:
		return j.remember(err)
	}
	return s.use(attempt, input)
}

// lookUp returns the step's key, and a copy of its last attempt if there is one.
func (s *Scope) lookUp(call Call, input []byte) (StepID, *record) {
	hash := sha256.Sum256(slices.Concat([]byte(call.Kind), []byte{0}, input))
	j := s.journal
	j.mu.Lock()
	defer j.mu.Unlock()
	id := s.nextID(call.Name, hex.EncodeToString(hash[:16]))
	j.used[id] = true
	if saved := j.steps[id]; saved != nil {
		return id, new(*saved)
	}
	return id, nil
}

// attempt runs the effect, and returns its record with the value or the error.
func (j *Journal) attempt(ctx context.Context, id StepID, call Call, effect encodedEffect, accept func([]byte) error) (*record, []byte, error) {
	j.mu.Lock()
	r := j.newRecord(id)
	j.mu.Unlock()
	r.Kind, r.Label, r.Model, r.Role = call.Kind, clip(call.Label), clean(call.Model), clean(call.Role)
	if call.Kind == Person {
		defer j.clock.suspend()()
	}

	began := time.Now()
	value, tokens, err := effect(ctx)
	r.Duration, r.Tokens = time.Since(began), tokens
	if len(value) > store.MaxValue {
		err = fmt.Errorf("the result is %w: the limit is %d MiB", store.ErrTooLarge, store.MaxValue>>20)
	}
	if err == nil {
		err = accept(value)
	}
	r.Outcome = outcomeOf(err)
	switch {
	case err == nil:
		return r, value, nil
	case ctx.Err() != nil && r.Outcome != Rejected:
		r.Outcome = Cancelled
	case r.Outcome == Cancelled:
		r.Outcome = Failed // a time-out of the effect's own
	}
	r.Message, r.Code = clip(err.Error()), clean(Code(err))
	return r, nil, err
}

// use makes r the step's answer in this execution, and returns its error.
func (s *Scope) use(r *record, input []byte) error {
	s.journal.mu.Lock()
	defer s.journal.mu.Unlock()
	s.journal.steps[r.StepID] = r
	if r.Outcome == Paused {
		return &Pause{Step: r.StepID, Request: input}
	}
	s.count(r)
	switch r.Outcome {
	case OK:
		return nil
	case Rejected:
		return rejection(r.Message)
	}
	return &Failure{Message: r.Message, Code: r.Code, Fatal: r.Outcome == Ended}
}

// diverge reports a step that a replay cannot answer. What stood in its place is
// the scope's first unused step of that name, or failing that of any name.
func (j *Journal) diverge(id StepID, call Call, saved *record) error {
	d := &Divergence{Step: id, Label: clip(call.Label)}
	j.mu.Lock()
	others := slices.DeleteFunc(j.unused(), func(other StepID) bool { return other.Scope != id.Scope })
	j.mu.Unlock()
	if saved != nil {
		d.Saved = &saved.StepID
	} else if len(others) > 0 {
		namesake := slices.IndexFunc(others, func(other StepID) bool { return other.Name == id.Name })
		d.Saved = &others[max(namesake, 0)]
	}
	_ = j.remember(d) // each branch reports its own, whichever came first
	return d
}
