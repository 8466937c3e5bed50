// Package shelf keeps a library of the user's papers: it adds, merges, removes and searches them.
//
// SQLite holds the truth. The search index follows it, and is brought up to date before a search.
package shelf

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"sync"

	"litreview/internal/paperindex"
	"litreview/internal/store"
	"litreview/sources"
)

// IndexFolder is the name of the search index in the home folder.
const IndexFolder = "library-index"

// A Shelf is an open library. It is safe for concurrent use, also by several processes.
type Shelf struct {
	home  string
	store *store.Store
	index *paperindex.Index

	mu      sync.Mutex
	indexed store.Revision
}

// Open opens the library in home, creating it if need be.
func Open(ctx context.Context, home string) (*Shelf, error) {
	st, err := store.Open(ctx, home)
	if err != nil {
		return nil, err
	}
	return &Shelf{home: home, store: st, index: paperindex.New(filepath.Join(home, IndexFolder), papers{st.Library()})}, nil
}

// Close closes the library.
func (s *Shelf) Close() error { return errors.Join(s.index.Close(), s.store.Close()) }

// Count returns how many papers there are.
func (s *Shelf) Count(ctx context.Context) (int, error) {
	revision, err := s.store.Library().Revision(ctx)
	return int(revision.Papers), err
}

// List returns every paper without its Body, the one changed last at the end.
func (s *Shelf) List(ctx context.Context) ([]sources.Paper, error) {
	all, err := decodeAll(s.store.Library().All(ctx))
	list := make([]sources.Paper, len(all))
	for i, e := range all {
		list[i] = e.Paper
	}
	return list, err
}

// ErrUnknown means that the library holds no such paper.
var ErrUnknown = errors.New("the library holds no such paper")

// Remove removes the papers that ids name: all of them, or none if one is unknown.
func (s *Shelf) Remove(ctx context.Context, ids ...string) ([]sources.Paper, error) {
	ctx = context.WithoutCancel(ctx)
	var removed []sources.Paper
	err := s.store.ChangeLibrary(ctx, func(l store.Library) error {
		var doomed []entry
		for _, id := range ids {
			e, err := find(ctx, l, Named(id))
			if err != nil {
				return err
			}
			if !slices.ContainsFunc(doomed, func(d entry) bool { return d.digest == e.digest }) {
				doomed = append(doomed, e)
			}
		}
		for _, e := range doomed {
			if err := l.Delete(ctx, e.digest); err != nil {
				return err
			}
			removed = append(removed, e.Paper)
		}
		return nil
	})
	if errors.Is(err, ErrUnknown) {
		return nil, errors.Unwrap(err) // no fault of the store's
	}
	return removed, err
}

// Named returns a record that stands for the paper with an id, in any form that people write it.
func Named(id string) sources.Paper {
	ids, _ := sources.ParseID(id)
	return sources.Paper{ID: id, IDs: ids}
}

// find returns the paper that is the same work as p, and if it can, the same version.
func find(ctx context.Context, l store.Library, p sources.Paper) (entry, error) {
	held, err := decodeAll(l.Find(ctx, keysOf(p)))
	if err != nil {
		return entry{}, err
	}
	for _, matches := range []func(entry) bool{
		func(e entry) bool { return e.Paper.ID == p.ID },
		func(e entry) bool { return sources.Same(e.Paper, p) },
		func(entry) bool { return p.Title == "" && IsLocal(p.ID) }, // the id that it had before a merge
	} {
		if i := slices.IndexFunc(held, matches); i >= 0 {
			return held[i], nil
		}
	}
	return entry{}, fmt.Errorf("%w: %.100q", ErrUnknown, p.ID)
}

// refresh brings the index up to date.
func (s *Shelf) refresh(ctx context.Context, progress func(done, total int)) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	revision, err := s.store.Library().Revision(ctx)
	if err != nil || revision == s.indexed {
		return err
	}
	if err := s.index.Sync(ctx, progress); err != nil {
		return err
	}
	s.indexed = revision
	return nil
}

// papers gives the index what it indexes.
type papers struct{ store.Library }

func (l papers) Load(ctx context.Context, digest store.Digest, body bool) (sources.Paper, error) {
	found, err := decodeAll(l.Get(ctx, digest))
	if err != nil || len(found) == 0 {
		return sources.Paper{}, err
	}
	if body {
		err = found[0].loadBody(ctx, l.Library)
	}
	return found[0].Paper, err
}

func decodeAll(rows []store.Paper, err error) ([]entry, error) {
	if err != nil {
		return nil, err
	}
	entries := make([]entry, len(rows))
	for i, row := range rows {
		entries[i].digest = row.Digest
		if err := json.Unmarshal(row.Record, &entries[i]); err != nil {
			return nil, fmt.Errorf("the library's record of %s cannot be read: %w", row.ID, err)
		}
	}
	return entries, nil
}
