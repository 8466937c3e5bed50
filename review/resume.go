package review

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"litreview/internal/journal"
	"litreview/internal/store"
	"litreview/internal/version"
	"litreview/sources"
)

// A State says where a stored run stands.
type State string

// The states.
const (
	StateRunning     State = "running"
	StatePaused      State = "paused"      // it waits for an [Answer]
	StateBlocked     State = "blocked"     // it was rejected or denied, and cannot be resumed
	StateInterrupted State = "interrupted" // it was cancelled, or its process died
	StateFailed      State = "failed"
	StateDone        State = "done"
)

// Saved is a stored run.
type Saved struct {
	Run   string
	State State
	// Mode and Sources are the names of what it takes to resume the run.
	Mode    string
	Sources []string
	Request Request
	// Report is set once the run has been done, and Proposal while it is paused.
	Report   *Report
	Proposal *Proposal
}

// Load returns a run stored in home. Like [Resume] and [Replay], it takes
// a run's id, the start of one, or "last", and matches [ErrInvalid] if that names no one run.
func Load(ctx context.Context, home, run string) (Saved, error) {
	st, err := store.Open(ctx, home)
	if err != nil {
		return Saved{}, err
	}
	defer st.Close()
	found, err := st.Find(ctx, run)
	if err != nil {
		return Saved{}, misnamed(err)
	}
	return load(ctx, st, found)
}

// misnamed marks as invalid the error of a name that fits no run, or several.
func misnamed(err error) error {
	if errors.Is(err, store.ErrNotFound) || errors.Is(err, store.ErrAmbiguous) {
		return invalidError{err}
	}
	return err
}

func load(ctx context.Context, st *store.Store, run store.Run) (Saved, error) {
	var s settings
	var outcome result
	rawSettings, settingsErr := st.Settings(ctx, run.ID)
	rawResult, resultErr := st.Result(ctx, run.ID)
	if err := errors.Join(settingsErr, resultErr); err != nil {
		return Saved{}, err
	}
	err := json.Unmarshal(rawSettings, &s)
	if err == nil && rawResult != nil {
		err = json.Unmarshal(rawResult, &outcome)
	}
	if err != nil {
		return Saved{}, fmt.Errorf("run %s cannot be read: %w", run.ID, err)
	}
	saved := Saved{Run: run.ID, State: State(run.State), Mode: run.Mode, Sources: s.Sources, Request: s.Request, Report: outcome.Report}
	if run.State == store.Paused {
		saved.Proposal = outcome.Proposal
	}
	return saved, nil
}

// ResumeOptions says how to carry a run on.
type ResumeOptions struct {
	// Answer answers the proposal that the run is paused on. If it is nil, [Config.Approver] is asked.
	Answer *Answer
	// Retry also tries again what a partial run had to work around.
	Retry bool
}

// Resume carries on a stored run with its own request, paying for no saved step again.
// config must have the run's mode and sources. A run that is done gives its report.
func Resume(ctx context.Context, config Config, run string, opts ResumeOptions) (report *Report, err error) {
	err = withStored(ctx, config, run, func(e *execution, held *store.Held, saved Saved) error {
		switch {
		case held.State == store.Blocked:
			return &RunError{Run: held.ID, Err: fmt.Errorf("run %s was %w: ask again to start a new one", held.ID, ErrRejected)}
		case opts.Answer != nil && opts.Answer.Revise:
			return invalid("only an Approver can ask for a revision: give the queries without Revise")
		case opts.Answer != nil && saved.Proposal != nil:
			if err := saved.Request.validateQueries(opts.Answer.Queries); err != nil {
				return err
			}
			e.approval.given, e.approval.pending = opts.Answer, saved.Proposal.Plan
			e.approval.rest = opts.Answer.Rest && !opts.Answer.Reject // a sibling may ask before the paused branch does
		case opts.Answer != nil && (opts.Answer.Reject || len(opts.Answer.Queries) > 0):
			return invalid("run %s is %s, and has no plan that waits for an answer", held.ID, held.State)
		case held.State == store.Done && !opts.Retry:
			report = saved.Report
			return nil
		case opts.Answer != nil:
			e.approval.rest = opts.Answer.Rest
		}
		if held.Version != version.String() {
			e.tell(Event{Stage: "resume", Warning: true, Text: fmt.Sprintf("litreview %s began this run: steps that have changed since will be run again", held.Version)})
		}
		if err := held.Start(ctx); err != nil {
			return err
		}
		mode := journal.Live
		if opts.Retry {
			mode = journal.Retry
		}
		report, err = e.execute(ctx, held, mode, saved.Report)
		return err
	})
	return report, err
}

// ErrDiverged matches the error of a replay that did not go as its run had.
var ErrDiverged = errors.New("the replay differs from the run")

type divergedError struct{ error }

func (divergedError) Is(target error) bool { return target == ErrDiverged }

// Replay runs a finished run again from its journal, with no source, model or
// person, and changes nothing. It returns the new report. If that is not the
// stored one, the error matches [ErrDiverged], and names the first step that differs.
func Replay(ctx context.Context, config Config, run string) (report *Report, err error) {
	err = withStored(ctx, config, run, func(e *execution, held *store.Held, saved Saved) (err error) {
		if held.State != store.Done {
			return invalid("run %s is %s: only a run that is done can be replayed", held.ID, held.State)
		}
		e.replaying = true
		if e.journal, err = journal.Open(ctx, held, journal.Replay); err != nil {
			return err
		}
		report, err = e.research(ctx, nil)
		if closeErr := e.journal.Close(ctx); closeErr != nil {
			err = closeErr
		}
		if _, ok := errors.AsType[*journal.Divergence](err); ok {
			return divergedError{err}
		}
		if err != nil {
			return err
		}
		report.Usage.Seconds = saved.Report.Usage.Seconds
		return compare(saved.Report, report, e.journal.Unused())
	})
	return report, err
}

func compare(stored, replayed *Report, unused []journal.StepID) error {
	was, storedErr := json.MarshalIndent(stored, "", " ")
	now, replayedErr := json.MarshalIndent(replayed, "", " ")
	if err := errors.Join(storedErr, replayedErr); err != nil || slices.Equal(was, now) {
		return err
	}
	if len(unused) > 0 {
		return fmt.Errorf("%w: it never took the step %s", ErrDiverged, unused[0])
	}
	before, after := strings.Split(string(was), "\n"), strings.Split(string(now), "\n")
	line := 0
	for line < min(len(before), len(after))-1 && before[line] == after[line] {
		line++
	}
	return fmt.Errorf("%w: its steps are the same, but the report has %.80s where it had %.80s",
		ErrDiverged, strings.TrimSpace(after[line]), strings.TrimSpace(before[line]))
}

// withStored holds a stored run, and calls work with an execution that has the run's own settings.
func withStored(ctx context.Context, config Config, run string, work func(*execution, *store.Held, Saved) error) error {
	if err := config.validate(); err != nil {
		return err
	}
	if config.Home == "" {
		return invalid("no home folder is set, so no run is stored")
	}
	st, err := store.Open(ctx, config.Home)
	if err != nil {
		return err
	}
	defer st.Close()
	held, err := st.Hold(ctx, run)
	if err != nil {
		return misnamed(err)
	}
	defer held.Release()
	saved, err := load(ctx, st, held.Run)
	if err != nil {
		return err
	}
	if config.Mode.Name() != saved.Mode {
		return invalid("run %s needs the mode %s, not %s", held.ID, saved.Mode, config.Mode.Name())
	}
	offered, names := config.Sources, config.sourceNames()
	config.Sources = make([]sources.Source, len(saved.Sources))
	for i, name := range saved.Sources {
		j := slices.Index(names, name)
		if j < 0 {
			return invalid("run %s needs the source %s", held.ID, name)
		}
		config.Sources[i] = offered[j]
	}
	return work(&execution{id: held.ID, request: saved.Request, config: config}, held, saved)
}
