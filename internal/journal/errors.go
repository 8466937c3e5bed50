package journal

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"litreview/internal/store"
)

var (
	// ErrPaused is returned by a step's function when the answer has not come.
	// The step then returns a *Pause, which matches it.
	ErrPaused = errors.New("paused for an answer")

	// ErrRejected says that a person refused to let the run go on. From a step's
	// function it is saved for good, and not even Retry asks again.
	ErrRejected = errors.New("rejected")

	// ErrEncoding says that a step's input or value does not survive JSON.
	ErrEncoding = errors.New("cannot be saved as JSON")
)

// A Pause is a step that waits for its answer. To give it, run the step again
// with a function that returns the answer.
type Pause struct {
	Step    StepID
	Request json.RawMessage // the step's input
}

func (p *Pause) Error() string { return fmt.Sprintf("%v at %s", ErrPaused, p.Step.path()) }
func (p *Pause) Unwrap() error { return ErrPaused }

// A Failure is the error of a step's function, as it is saved. A step returns
// it in place of the original even the first time, so that no caller comes to
// depend on more than a replay can give.
type Failure struct {
	Message string
	Code    string // see WithCode
	Fatal   bool   // see Fatal
}

func (f *Failure) Error() string { return f.Message }

// marked is an error with what WithCode and Fatal said about it.
type marked struct {
	error
	code  string
	fatal bool
}

func (m *marked) Unwrap() error { return m.error }

// WithCode gives err a short code, which Code finds again after a replay.
func WithCode(err error, code string) error {
	if err == nil {
		return nil
	}
	return &marked{err, code, isFatal(err)}
}

// Fatal marks err as ending the run, as a spent quota does. It is a control
// error, and a resume tries its step again.
func Fatal(err error) error {
	if err == nil {
		return nil
	}
	return &marked{err, Code(err), true}
}

// Code returns the code that WithCode gave to err, or "".
func Code(err error) string {
	if m, ok := errors.AsType[*marked](err); ok {
		return m.code
	}
	if f, ok := errors.AsType[*Failure](err); ok {
		return f.Code
	}
	return ""
}

func isFatal(err error) bool {
	if m, ok := errors.AsType[*marked](err); ok {
		return m.fatal
	}
	f, ok := errors.AsType[*Failure](err)
	return ok && f.Fatal
}

// ErrDenied is the [ErrRejected] that comes from a run's permissions, and not from a person.
var ErrDenied error = denial{}

type denial struct{}

func (denial) Error() string { return "denied" }
func (denial) Unwrap() error { return ErrRejected }

// rejection is a saved ErrRejected, with the message that it came with.
type rejection string

func (r rejection) Error() string { return string(r) }
func (rejection) Unwrap() error   { return ErrRejected }

// A Divergence is a step that a replay asked for and the journal does not hold.
type Divergence struct {
	Step  StepID
	Label string
	Saved *StepID // the saved step that stood in its place, if there is one
}

func (d *Divergence) Error() string {
	text := "the replay differs at step " + d.Step.String()
	if d.Label != "" {
		text += fmt.Sprintf(" %q", d.Label)
	}
	switch {
	case d.Saved == nil:
		return text + ": the run saved no such step"
	case *d.Saved == d.Step:
		return text + ": its saved value has another form"
	}
	return text + ": the run saved " + d.Saved.String() + " in its place"
}

// A Panic is a panic in a branch of Map.
type Panic struct {
	Scope string
	Value any
	Stack []byte
}

func (p *Panic) Error() string { return fmt.Sprintf("panic in %s: %v", p.Scope, p.Value) }

// IsControl reports whether err must be passed up as it is, and never worked
// around or shown to a model: a pause, a rejection, a Fatal error, a
// cancellation, a divergence, a panic, or a fault of the journal or the store.
func IsControl(err error) bool { return gravityOf(err) > ordinary }

// A gravity orders errors by which should decide the fate of a run.
type gravity int

const (
	none gravity = iota
	ordinary
	pausing
	rejecting
	cancelling
	fatal
	broken
)

func gravityOf(err error) gravity {
	switch {
	case err == nil:
		return none
	case is[*store.Error](err), is[*Divergence](err), is[*Panic](err), errors.Is(err, ErrEncoding):
		return broken
	case isFatal(err):
		return fatal
	case errors.Is(err, context.Canceled), errors.Is(err, context.DeadlineExceeded):
		return cancelling
	case errors.Is(err, ErrRejected):
		return rejecting
	case errors.Is(err, ErrPaused):
		return pausing
	}
	return ordinary
}

func outcomeOf(err error) Outcome {
	return [...]Outcome{
		none: OK, ordinary: Failed, pausing: Paused, rejecting: Rejected,
		cancelling: Cancelled, fatal: Ended, broken: Ended,
	}[gravityOf(err)]
}

func is[E error](err error) bool {
	_, ok := errors.AsType[E](err)
	return ok
}
