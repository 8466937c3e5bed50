package bench

import (
	"context"
	"errors"

	"litreview/bench/internal/audit"
	"litreview/internal/journal"
	"litreview/internal/llm"
	"litreview/internal/store"
	"litreview/internal/version"
	"litreview/review"
)

// A task is one run to be done.
type task struct {
	Case
	mode   review.Mode
	repeat int
}

// attempt does a task, scores it and saves it. A run's own failure is part of its outcome.
// The error is one that every run would meet, such as an interruption or a wrong key.
func (b *bench) attempt(ctx context.Context, t task, auditor *audit.Auditor) (Outcome, error) {
	o := Outcome{Case: t.ID, Mode: t.mode.Name(), Repeat: t.repeat, Version: version.String()}
	report, err := b.research(ctx, t)
	switch {
	case ctx.Err() != nil:
		return o, ctx.Err()
	case err == nil:
		o.Report, o.Usage = report, report.Usage
	case review.MustStop(err) && !errors.Is(err, review.ErrPaused), isLasting(journal.Code(err)), isLasting(llm.Code(err)):
		if stopped, ok := errors.AsType[*review.RunError](err); ok {
			err = stopped.Err // it is the bench that resumes this run
		}
		return o, err
	default:
		o.Error = err.Error()
		if o.Usage, err = spent(ctx, b.shelf.home(t), b.Request.Models.Prices); err != nil {
			return o, err
		}
	}
	if err := o.score(ctx, t.Case, auditor, b.referee); err != nil {
		return o, err
	}
	err = b.shelf.save(t, &o, b.KeepRuns)
	return o, err
}

// research asks a task's question, or carries on the run that an interruption left.
func (b *bench) research(ctx context.Context, t task) (*review.Report, error) {
	config := review.Config{Home: b.shelf.home(t), Mode: t.mode, Sources: b.Sources, Server: b.Server}
	if limit := b.Server.RequestsPerMinute; limit > 0 {
		config.Server.RequestsPerMinute = max(1, limit/b.Parallel)
	}
	if begun, err := review.Load(ctx, config.Home, "last"); err == nil {
		return review.Resume(ctx, config, begun.Run, review.ResumeOptions{})
	}
	request := b.Request
	request.Question = t.Question
	return review.Ask(ctx, config, request)
}

// spent reads from its journal what a run with no report cost.
func spent(ctx context.Context, home string, prices map[string]review.Price) (review.Usage, error) {
	usage := review.Usage{Roles: []review.RoleUsage{}, Calls: []review.ModelCall{}}
	st, err := store.Open(ctx, home)
	if err != nil {
		return usage, err
	}
	defer st.Close()
	runs, err := st.List(ctx, 1)
	if err != nil || len(runs) == 0 {
		return usage, err
	}
	spans, err := journal.Trace(ctx, st, runs[0].ID)
	usage.Seconds = runs[0].Active.Seconds()
	cost, priced := 0.0, true
	for ; len(spans) > 0; spans = append(spans[0].Children, spans[1:]...) {
		switch s, t := spans[0], spans[0].Tokens; s.Kind {
		case journal.Tool:
			usage.ToolCalls++
		case journal.Model:
			usage.ModelCalls, usage.Estimated = usage.ModelCalls+1, usage.Estimated || t.Estimated
			usage.InputTokens, usage.CachedTokens, usage.OutputTokens = usage.InputTokens+t.Input, usage.CachedTokens+t.Cached, usage.OutputTokens+t.Output
			usage.Calls = append(usage.Calls, review.ModelCall{Role: review.Role(s.Role), Model: s.Model, Input: t.Input, Output: t.Output})
			price, ok := prices[s.Model]
			cost, priced = cost+costOf(price, t.Input, t.Cached, t.Output), priced && ok
		}
	}
	if priced && usage.ModelCalls > 0 {
		usage.Cost = &cost
	}
	return usage, err
}
