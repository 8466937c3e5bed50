package store

import (
	"context"
	"errors"
	"fmt"
	"syscall"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// Faults of the store itself. Each arrives inside an *Error.
var (
	ErrNewer   = errors.New("was written by a newer litreview")
	ErrDamaged = errors.New("is damaged")
	ErrFull    = errors.New("is on a full disk")
	ErrBusy    = errors.New("is locked by another process")
)

// Refusals of one request by a store that is sound.
var (
	ErrNotFound  = errors.New("no such run")
	ErrAmbiguous = errors.New("more than one run matches")
	ErrHeld      = errors.New("is in use by another process")
	ErrTooLarge  = errors.New("too large to store")
)

// An Error says that the store could not be read or written, and what to do.
type Error struct {
	Path  string
	Fault error // ErrNewer, ErrDamaged, ErrFull, ErrBusy, or nil for any other
	Cause error
}

func (e *Error) Error() string {
	if e.Fault == nil {
		return fmt.Sprintf("cannot use the store %s: %v; check the folder, or set LITREVIEW_HOME to another", e.Path, e.Cause)
	}
	return fmt.Sprintf("the store %s %v (%v); %s", e.Path, e.Fault, e.Cause, remedies[e.Fault])
}

// Is reports whether target is the error's fault.
func (e *Error) Is(target error) bool { return e.Fault != nil && target == e.Fault }

func (e *Error) Unwrap() error { return e.Cause }

var remedies = map[error]string{
	ErrNewer:   "upgrade litreview, or set LITREVIEW_HOME to another folder",
	ErrDamaged: "restore it from a backup, move it aside to start afresh, or set LITREVIEW_HOME to another folder",
	ErrFull:    "free some space and try again: what was saved is kept",
	ErrBusy:    "close the program that has it open and try again",
}

func (s *Store) fault(fault error, format string, args ...any) error {
	return &Error{Path: s.Path(), Fault: fault, Cause: fmt.Errorf(format, args...)}
}

// explain turns an error of SQLite or the file system into an *Error.
func (s *Store) explain(err error) error {
	if _, explained := errors.AsType[*Error](err); explained || err == nil {
		return err
	}
	if errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	if cause, ok := errors.AsType[*sqlite.Error](err); ok && cause.Code() == sqlite3.SQLITE_INTERRUPT {
		return context.Canceled
	}
	return &Error{Path: s.Path(), Fault: faultOf(err), Cause: err}
}

func faultOf(err error) error {
	if errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT) {
		return ErrFull
	}
	cause, ok := errors.AsType[*sqlite.Error](err)
	if !ok {
		return nil
	}
	if cause.Code() == sqlite3.SQLITE_IOERR_SHMSIZE { // no room for the log's index
		return ErrFull
	}
	const primaryCode = 0xff
	switch cause.Code() & primaryCode {
	case sqlite3.SQLITE_FULL:
		return ErrFull
	case sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB:
		return ErrDamaged
	case sqlite3.SQLITE_BUSY:
		return ErrBusy
	}
	return nil
}
