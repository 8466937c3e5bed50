package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"litreview/internal/render"
	"litreview/internal/store"
	"litreview/review"
)

// The exit codes. Scripts rely on them.
const (
	exitOK          = 0
	exitFailure     = 1
	exitUsage       = 2
	exitPaused      = 3
	exitNothing     = 4 // no evidence, or a check that found faults
	exitRejected    = 5
	exitInterrupted = 130
)

// A usageError is a command that cannot be run as it was typed.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// errFindings ends a command whose output has already said that there is no evidence, or what the faults are.
var errFindings = errors.New("no evidence, or faults found")

// exit is the one place that turns an error into a message and an exit code.
func (a *app) exit(ctx context.Context, err error) int {
	code, message := exitFailure, ""
	if err != nil {
		message = err.Error()
	}
	_, isUsage := errors.AsType[usageError](err)
	switch {
	case err == nil:
		return exitOK
	case errors.Is(err, errFindings):
		return exitNothing
	case errors.Is(err, review.ErrPaused):
		return exitPaused
	case ctx.Err() != nil, errors.Is(err, context.Canceled):
		code, message = exitInterrupted, "interrupted"
	case errors.Is(err, review.ErrRejected):
		code = exitRejected
	case !a.started:
		code, message = exitUsage, strings.TrimSpace(message)+"\nSee litreview --help."
	case isUsage, errors.Is(err, review.ErrInvalid), errors.Is(err, store.ErrNotFound), errors.Is(err, store.ErrAmbiguous):
		code = exitUsage
	case errors.Is(err, review.ErrDiverged):
		code = exitNothing
	case errors.Is(err, review.ErrSourcesFailed) && !a.hasOwnPapers:
		message += "\nTo work with no network, point --papers at a folder of papers."
	}
	if stopped, ok := errors.AsType[*review.RunError](err); ok && (code == exitFailure || code == exitInterrupted) {
		message += "\nThe work so far is saved. Carry on with: litreview resume " + stopped.Run
	}
	fmt.Fprint(a.stderr, "litreview: ")
	for line := range strings.SplitSeq(message, "\n") {
		fmt.Fprintln(a.stderr, render.Plain(line))
	}
	return code
}
