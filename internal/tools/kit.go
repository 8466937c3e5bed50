// Package tools holds the literature tools that every mode shares: search, outline,
// read a section, find evidence, related papers. Each call to a source is a journal step.
package tools

import (
	"context"
	"maps"
	"slices"

	"litreview/citations"
	"litreview/internal/journal"
	"litreview/internal/store"
	"litreview/sources"
)

// Options is what a kit works with.
type Options struct {
	Sources []sources.Source
	// Cache keeps fetched papers between runs. It may be nil.
	Cache *store.Store
	// Since and Until bound every search by year. Zero is no bound.
	Since, Until int
	// Hits is how many papers a search takes from each source.
	Hits int
	// PacedTexts is how many full texts may be fetched from sources that make one wait.
	PacedTexts int
	// Embedding, if set, ranks by meaning beside the ranking by words.
	Embedding Embedding
	// InTime, if set, runs each request to a source, and may end it with an error whose code is [OutOfTime].
	InTime func(ctx context.Context, request func(context.Context) error) error
	// Progress, if set, is told of slow work, from any goroutine.
	Progress func(text string)
}

// A Kit is the tools and what they have turned up in one scope of a run. All of it
// is built from the values of steps, so a resume builds it again.
//
// A Kit belongs to one goroutine. Parallel work takes a [Kit.Fork] each.
type Kit struct {
	opts  Options
	scope *journal.Scope

	records  []sources.Paper // as the sources gave them
	inherits int             // how many of records came from the parent
	merged   []sources.Paper // records, merged; nil when stale
	readings map[string]Reading
	shown    map[citations.Handle]bool
	searches []Search
	unread   []sources.Unread
	down     map[string]string // why a source is no longer asked
	paced    int               // paced texts fetched here
	late     bool              // a request ran out of time
	included []Inclusion
	meaning  meaning
}

// New returns a kit whose steps are taken in scope.
func New(opts Options, scope *journal.Scope) *Kit {
	return &Kit{
		opts: opts, scope: scope, readings: map[string]Reading{}, shown: map[citations.Handle]bool{},
		meaning: meaning{known: map[comparison]int{}},
	}
}

// Enter makes the kit take its next steps in scope.
func (k *Kit) Enter(scope *journal.Scope) { k.scope = scope }

// Fork returns a kit for branch i of n. It knows the papers that k knows, has its
// share of the paced texts and of the text to embed, and has shown nothing. Forking does not change k.
func (k *Kit) Fork(scope *journal.Scope, i, n int) *Kit {
	fork := New(k.opts, scope)
	fork.records, fork.inherits, fork.merged = slices.Clip(k.records), len(k.records), k.merged
	fork.readings, fork.down = maps.Clone(k.readings), k.failingSources()
	fork.opts.PacedTexts = (k.opts.PacedTexts - k.paced + n - 1 - i) / n
	fork.included, fork.meaning = k.included, k.meaning.fork()
	fork.opts.Embedding.Tokens = (k.opts.Embedding.Tokens - k.meaning.spent) / n
	return fork
}

// Join takes in what a fork turned up. Join forks in the order in which they were made.
func (k *Kit) Join(fork *Kit) {
	k.learn(fork.records[fork.inherits:])
	for id, r := range fork.readings {
		if have, ok := k.readings[id]; !ok {
			k.readings[id] = r
		} else if have.Document != r.Document && have.Extent != r.Extent {
			k.readings[id] = have.with(r)
		}
	}
	maps.Copy(k.shown, fork.shown)
	k.searches = append(k.searches, fork.searches...)
	k.noteUnread(fork.unread)
	k.meaning.join(fork.meaning)
	if k.included == nil {
		k.included = fork.included
	}
	k.paced += fork.paced
	k.late = k.late || fork.late
}

// Learn makes the kit know records that were found before, as if its own search had found them.
func (k *Kit) Learn(records ...sources.Paper) { k.learn(records) }

func (k *Kit) learn(records []sources.Paper) {
	if len(records) > 0 {
		k.records, k.merged = append(k.records, records...), nil
	}
}

// Papers returns every paper found so far, each once, in the order found.
func (k *Kit) Papers() []sources.Paper {
	if k.merged == nil {
		k.merged = sources.Merge(k.records)
	}
	return k.merged
}

// Records returns how many records the sources have given, duplicates included.
func (k *Kit) Records() int { return len(k.records) }

// Paper returns the found paper that has this id, or had it before a merge.
func (k *Kit) Paper(id string) (sources.Paper, bool) {
	papers := k.Papers()
	i := slices.IndexFunc(papers, func(p sources.Paper) bool { return p.ID == id })
	if i < 0 {
		ids, _ := sources.ParseID(id)
		i = slices.IndexFunc(papers, func(p sources.Paper) bool { return sources.Same(p, sources.Paper{ID: id, IDs: ids}) })
	}
	if i < 0 {
		return sources.Paper{}, false
	}
	return papers[i], true
}

// Merged returns the found paper that p is a version of, or p if there is none.
func (k *Kit) Merged(p sources.Paper) sources.Paper {
	papers := k.Papers()
	i := slices.IndexFunc(papers, func(found sources.Paper) bool { return found.ID == p.ID })
	if i < 0 {
		i = slices.IndexFunc(papers, func(found sources.Paper) bool { return sources.Same(found, p) })
	}
	if i < 0 {
		return p
	}
	return papers[i]
}

// AsRead returns the version of a paper that was read, marked with what records
// found since then tell of its retraction, its withdrawal or a concern.
func (k *Kit) AsRead(doc *citations.Document) sources.Paper {
	p := doc.Paper()
	s, latest := &p.Standing, k.Merged(p).Standing
	s.Retracted = s.Retracted || latest.Retracted
	s.Withdrawn = s.Withdrawn || latest.Withdrawn
	s.Concern = s.Concern || latest.Concern
	return p
}

func (k *Kit) source(name string) (sources.Source, bool) {
	i := slices.IndexFunc(k.opts.Sources, func(s sources.Source) bool { return s.Name() == name })
	if i < 0 {
		return nil, false
	}
	return k.opts.Sources[i], true
}

func (k *Kit) progress(text string) {
	if k.opts.Progress != nil {
		k.opts.Progress(text)
	}
}

// OutOfTime is the code of a step that the run's time limit cut short.
const OutOfTime = "out_of_time"

// RanOutOfTime reports whether the time limit has cut a request short.
func (k *Kit) RanOutOfTime() bool { return k.late }

func inTime[T any](ctx context.Context, k *Kit, request func(context.Context) (T, error)) (value T, err error) {
	if k.opts.InTime == nil {
		return request(ctx)
	}
	err = k.opts.InTime(ctx, func(ctx context.Context) (err error) {
		value, err = request(ctx)
		return err
	})
	return value, err
}
