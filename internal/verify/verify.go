// Package verify audits the cited sentences of any text against the papers that they cite.
// It asks only the sources that it is given, and never fetches an address from the text.
package verify

import (
	"context"
	"errors"

	"litreview/internal/llm"
	"litreview/internal/store"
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
func Text(_ context.Context, _ string, _ Options) (*Audit, error) {
	return nil, errors.ErrUnsupported
}
