package review

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"litreview/internal/journal"
	"litreview/internal/store"
	"litreview/internal/tools"
	"litreview/internal/version"
)

// ErrSourcesFailed matches the error of a search, or a run, in which no source could be reached.
var ErrSourcesFailed = tools.ErrSourcesFailed

// A RunError is a stored run that stopped without a report. Unless it was rejected, [Resume] carries it on.
type RunError struct {
	Run string
	// Proposal is what a paused run waits on.
	Proposal *Proposal
	Err      error
}

func (e *RunError) Error() string { return e.Err.Error() }

func (e *RunError) Unwrap() error { return e.Err }

// settings is what is stored with a run, so that it is resumed as it was begun.
type settings struct {
	Request Request  `json:"request"`
	Sources []string `json:"sources"`
}

// result is what is stored when a run stops.
type result struct {
	Report   *Report   `json:"report,omitempty"`
	Proposal *Proposal `json:"proposal,omitempty"`
}

// Ask researches a question and returns the checked report, which may be partial or hold no evidence.
// If the run was stored and did not finish, the error is a [*RunError].
func Ask(ctx context.Context, config Config, request Request) (*Report, error) {
	if err := errors.Join(request.Validate(), config.validate()); err != nil {
		return nil, err
	}
	request.Question = oneLine(request.Question)
	e := &execution{request: request, config: config}
	if config.Home == "" {
		e.journal = journal.Discard()
		return e.research(ctx, nil)
	}
	st, err := store.Open(ctx, config.Home)
	if err != nil {
		return nil, err
	}
	defer st.Close()
	stored, err := json.Marshal(settings{Request: request, Sources: config.sourceNames()})
	if err != nil {
		return nil, err
	}
	held, err := st.Create(ctx, store.NewRun{Question: request.Question, Mode: config.Mode.Name(), Version: version.String(), Settings: stored})
	if err != nil {
		return nil, err
	}
	defer held.Release()
	return e.execute(ctx, held, journal.Live, nil)
}

const defaultCacheLimit = 1 << 30

// execute runs a held run as far as it goes, and stores how it stopped.
// earlier is the report of a run that is being retried, which a pause must not lose.
func (e *execution) execute(ctx context.Context, held *store.Held, mode journal.Mode, earlier *Report) (*Report, error) {
	e.id = held.ID
	var err error
	if e.journal, err = journal.Open(ctx, held, mode); err != nil {
		return nil, &RunError{Run: e.id, Err: err}
	}
	e.tell(Event{Stage: "run", Text: e.id})
	report, err := e.research(ctx, held.Store())
	if closeErr := e.journal.Close(ctx); closeErr != nil {
		report, err = nil, closeErr
	}
	outcome := result{Report: report}
	if pause, ok := errors.AsType[*journal.Pause](err); ok {
		var plan Plan
		if err := json.Unmarshal(pause.Request, &plan); err != nil {
			return nil, &RunError{Run: e.id, Err: err}
		}
		outcome = result{Report: earlier, Proposal: new(e.propose(plan))}
	}
	if saveErr := finish(ctx, held, outcome, err); saveErr != nil {
		return nil, &RunError{Run: e.id, Err: saveErr}
	}
	if err != nil {
		return nil, &RunError{Run: e.id, Proposal: outcome.Proposal, Err: err}
	}
	if _, err := held.Store().TrimCache(ctx, cmp.Or(e.config.CacheLimit, defaultCacheLimit)); err != nil {
		e.tell(Event{Stage: "cache", Text: "could not trim the cache: " + err.Error(), Warning: true})
	}
	return report, nil
}

func finish(ctx context.Context, held *store.Held, outcome result, err error) error {
	state, reason := store.Failed, ""
	switch {
	case err == nil:
		state, reason = store.Done, string(outcome.Report.Status)
	case errors.Is(err, ErrPaused):
		state = store.Paused
	case errors.Is(err, journal.ErrDenied):
		state, reason = store.Blocked, "denied"
	case errors.Is(err, ErrRejected):
		state, reason = store.Blocked, "rejected"
	case ctx.Err() != nil:
		state = store.Interrupted
	default:
		reason = err.Error()
	}
	if outcome == (result{}) {
		return held.Finish(ctx, state, reason, nil)
	}
	stored, err := json.Marshal(outcome)
	if err != nil {
		return err
	}
	return held.Finish(ctx, state, reason, stored)
}

// research has the mode write its draft, and makes the report of it.
func (e *execution) research(ctx context.Context, cache *store.Store) (*Report, error) {
	limits, root := e.request.limits(), e.journal.Root()
	if err := e.connect(); err != nil {
		return nil, err
	}
	budget := e.request.Budget
	run := &Run{execution: e, scope: root, stage: e.config.Mode.Name(), budget: wallet{newPurse(float64(budget.Tokens)), newPurse(budget.Cost)}}
	run.kit = tools.New(tools.Options{
		Sources: e.config.Sources, Cache: cache, Since: e.request.Since, Until: e.request.Until,
		Hits: limits.Hits, PacedTexts: limits.pacedTexts, Embedding: e.embedding(),
		InTime: func(ctx context.Context, effect func(context.Context) error) error {
			return e.inTime(ctx, false, effect)
		},
		Progress: func(text string) { e.tell(Event{Stage: "fetch", Text: text}) },
	}, root)
	run.kit.ChargeTo(embeddingPayer{run})
	draft, err := e.config.Mode.Draft(ctx, run)
	if err == nil {
		_, err = run.Included(ctx) // for a mode that never asked for them
	}
	if MustStop(err) {
		return nil, err
	}
	if failure := allFailed(run.kit.Searches()); failure != nil {
		e.journal.BlameFailures()
		return nil, failure
	}
	if err = cmp.Or(err, ctx.Err()); err != nil {
		return nil, err
	}
	date, err := journal.Step(ctx, root, journal.Call{Kind: journal.Local, Name: "date"}, func(context.Context) (string, error) {
		return time.Now().UTC().Format(time.DateOnly), nil
	})
	if err != nil {
		return nil, err
	}
	return run.report(draft, date), nil
}

// allFailed returns an error if sources were asked and none ever answered.
func allFailed(searches []tools.Search) error {
	var failed, reasons []string
	for _, s := range searches {
		if s.Error == "" {
			return nil
		}
		if !slices.Contains(failed, s.Source) {
			failed, reasons = append(failed, s.Source), append(reasons, s.Error)
		}
	}
	if len(reasons) == 0 {
		return nil
	}
	return fmt.Errorf("%w: %s", ErrSourcesFailed, strings.Join(slices.Compact(reasons), "; "))
}
