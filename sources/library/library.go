// Package library makes the user's own papers a source: those that "litreview library add"
// has stored, or those in a folder.
package library

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"litreview/internal/record"
	"litreview/internal/shelf"
	"litreview/sources"
)

// ErrEmpty means that a library or a folder holds no paper, which is not the same as finding nothing.
var ErrEmpty = errors.New("holds no paper")

// A Source is a library or a folder of papers. It does no work until it is used, and sees
// what other processes add to a library meanwhile.
type Source struct {
	name string
	open func(context.Context) (holdings, error)

	mu   sync.Mutex
	held holdings // its Shelf is nil while the source is closed
}

// holdings is the papers of an open source, and what could not be read of its folder.
type holdings struct {
	*shelf.Shelf
	unread []sources.Unread
}

// Open returns the library that is kept in home, the folder that LITREVIEW_HOME names.
func Open(home string) *Source {
	return &Source{name: "library", open: func(ctx context.Context) (holdings, error) {
		s, err := shelf.Open(ctx, home)
		if err != nil {
			return holdings{}, err
		}
		return unlessEmpty(ctx, holdings{Shelf: s}, "the library", "add some with: litreview library add PATH")
	}}
}

// Name returns "library", or "papers" for a folder.
func (s *Source) Name() string { return s.name }

// Load does now what the first search would: it opens the library, or reads the folder.
// If there is no paper, the error matches [ErrEmpty].
func (s *Source) Load(ctx context.Context) error {
	_, err := s.load(ctx)
	return err
}

func (s *Source) load(ctx context.Context) (_ holdings, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.held.Shelf == nil {
		s.held, err = s.open(ctx)
	}
	return s.held, err
}

// Close closes the source's files. No call may be under way; a later one opens them again.
func (s *Source) Close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.held.Shelf == nil {
		return nil
	}
	err := s.held.Close()
	s.held = holdings{}
	return err
}

// Search returns up to limit papers, best first by BM25. Words match by their stems.
//
// For a paper with no abstract, the whole text is searched in its place, and the record's
// Abstract holds an excerpt. It serves to rank the paper, and a report never cites it.
func (s *Source) Search(ctx context.Context, q sources.Query, limit int) (sources.Hits, error) {
	if err := errors.Join(q.Validate(), record.CheckLimit(limit)); err != nil {
		return sources.Hits{}, err
	}
	papers, err := s.load(ctx)
	if err != nil {
		return sources.Hits{}, err
	}
	hits, err := papers.Search(ctx, q, limit)
	for i := range hits.Papers {
		hits.Papers[i].Source = s.name
	}
	hits.Unread = slices.Clone(papers.unread)
	return hits, err
}

// Fetch returns the text of the paper that is the same work as p.
func (s *Source) Fetch(ctx context.Context, p sources.Paper) (sources.Paper, error) {
	papers, err := s.load(ctx)
	if err != nil {
		return sources.Paper{}, err
	}
	if p, err = papers.Text(ctx, p); err == nil {
		p.Source = s.name
	}
	return p, err
}

// Resolve implements [sources.Resolver].
func (s *Source) Resolve(ctx context.Context, ids []sources.IDs) ([]sources.Paper, error) {
	wanted := make([]sources.Paper, len(ids))
	for i, id := range ids {
		wanted[i] = sources.Paper{ID: id.Canonical(), IDs: id}
	}
	return s.records(ctx, wanted...)
}

// ResolveLocal implements [sources.LocalResolver].
func (s *Source) ResolveLocal(ctx context.Context, id string) ([]sources.Paper, error) {
	return s.records(ctx, shelf.Named(id))
}

func (s *Source) records(ctx context.Context, wanted ...sources.Paper) ([]sources.Paper, error) {
	papers, err := s.load(ctx)
	if err != nil {
		return nil, err
	}
	var records []sources.Paper
	seen := map[string]bool{}
	for _, w := range wanted {
		p, err := papers.Record(ctx, w)
		if err != nil && !errors.Is(err, shelf.ErrUnknown) {
			return nil, err
		}
		if p.Source = s.name; err == nil && !seen[p.ID] {
			records, seen[p.ID] = append(records, p), true
		}
	}
	return records, nil
}

// unlessEmpty returns s, or closes it if it cannot be searched.
func unlessEmpty(ctx context.Context, s holdings, name, remedy string) (holdings, error) {
	count, err := s.Count(ctx)
	if err == nil && count == 0 {
		err = fmt.Errorf("%s %w: %s", name, ErrEmpty, remedy)
	}
	if err != nil {
		s.Close()
		return holdings{}, err
	}
	return s, nil
}
