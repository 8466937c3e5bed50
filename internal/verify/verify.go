// Package verify audits the cited sentences of any text against the papers that they cite.
// It asks only the sources that it is given, and never fetches an address from the text.
package verify

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"litreview/internal/llm"
	"litreview/internal/store"
	"litreview/internal/verify/draft"
	"litreview/sources"
)

// ErrInvalid means that a text cannot be audited as it is: it is unreadable, past a limit, or cites nothing.
var ErrInvalid = errors.New("cannot verify")

// Options is what an audit works with.
type Options struct {
	Sources []sources.Source
	// Cache keeps fetched papers between audits. It may be nil.
	Cache *store.Store
	// Progress, if set, is told of slow work. Calls never overlap.
	Progress func(text string)
	// Judge, if set, is asked whether each claim follows from its closest passages.
	Judge *Judge
}

// A Judge is a model that judges claims.
type Judge struct {
	Chat llm.ChatFunc
	// Models holds the model's name, and then those of its fallbacks.
	Models []string
	// ContextWindow is how many tokens the model takes at once. Zero means 32768.
	ContextWindow int
}

// Text audits Markdown, plain text or a report in JSON. Faults in the text are in the audit, and are no error.
// The error is [ErrInvalid], the context's, or tools.ErrSourcesFailed if a source failed and the others settled no reference.
func Text(ctx context.Context, text string, opts Options) (*Audit, error) {
	d, err := draft.Parse(text)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrInvalid, err)
	}
	return Draft(ctx, d, opts)
}

// Draft is [Text] for a draft that has been read, such as a .docx file.
func Draft(ctx context.Context, d *draft.Draft, opts Options) (*Audit, error) {
	if len(d.Works) == 0 {
		return nil, fmt.Errorf("%w: the text cites nothing: cite by DOI, PMID, PMCID, arXiv id or link, inline or in a list headed References", ErrInvalid)
	}
	a := &auditor{Options: opts, warnings: []string{}, failures: map[string]error{}}
	for _, w := range d.Works {
		a.works = append(a.works, &work{Work: w})
	}
	for _, s := range d.Sentences {
		for _, c := range s.Cites {
			a.works[c.Work].citedBy(s)
		}
	}
	if err := a.identify(ctx); err != nil {
		return nil, err
	}
	if err := a.read(ctx); err != nil {
		return nil, err
	}
	audit := &Audit{Format: 1, Claims: make([]Claim, len(d.Sentences))}
	for i, s := range d.Sentences {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		audit.Claims[i] = a.check(s)
	}
	if opts.Judge != nil && len(opts.Judge.Models) > 0 {
		audit.Model = opts.Judge.Models[0]
		if err := a.judge(ctx, d.Sentences, audit.Claims); err != nil {
			return nil, err
		}
	}
	for i, w := range a.works {
		audit.References = append(audit.References, w.reference(i+1))
	}
	if len(d.Sentences) == 0 {
		a.warn("No sentence was seen to cite the references, so only they were checked.")
	}
	slices.Sort(a.warnings)
	audit.Warnings = slices.Compact(a.warnings)
	audit.summarize()
	return audit, nil
}

// An auditor is one audit in progress.
type auditor struct {
	Options
	works []*work

	mu       sync.Mutex
	warnings []string
	failures map[string]error // by source
}

func (a *auditor) progress(format string, args ...any) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.Progress != nil {
		a.Progress(fmt.Sprintf(format, args...))
	}
}

func (a *auditor) warn(format string, args ...any) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.warnings = append(a.warnings, fmt.Sprintf(format, args...))
}

func finding(check Check, result Result, format string, args ...any) Finding {
	return Finding{check, result, fmt.Sprintf(format, args...)}
}
