// Package paperindex searches a library's papers with Bleve.
//
// A Bleve index that is being written shuts out every other process. So this one is made
// of parts, each a Bleve index that is written once, renamed into place and then only read.
// A part names its papers by digest, which is how a stale one is told, and its own name
// is its checksum. Whoever finds papers that no sound part holds indexes them, so
// processes need no lock, and deleting any part at any time costs only time.
package paperindex

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"litreview/internal/store"
	"litreview/sources"
)

// PartSize is the most papers in a part. It bounds the memory that indexing takes.
const PartSize = 500

// Papers is what is indexed.
type Papers interface {
	Digests(ctx context.Context) ([]store.Digest, error)
	// Load returns a paper, with its Body if asked. One that is gone has no ID.
	Load(ctx context.Context, paper store.Digest, body bool) (sources.Paper, error)
}

// An Index is the index in one folder. It is safe for concurrent use.
type Index struct {
	dir    string
	papers Papers

	mu    sync.RWMutex
	parts []*part
	view  *view
}

// New returns the index of papers that is kept in dir. It finds nothing before [Index.Sync].
func New(dir string, papers Papers) *Index {
	return &Index{dir: dir, papers: papers, view: newView(nil)}
}

// Close closes the index.
func (x *Index) Close() error {
	x.mu.Lock()
	defer x.mu.Unlock()
	var err error
	for _, p := range x.parts {
		err = errors.Join(err, p.close())
	}
	x.parts, x.view = nil, newView(nil)
	return err
}

// Sync brings the index up to date with the papers. It tells progress, from any
// goroutine, how many of those that were missing have been indexed.
func (x *Index) Sync(ctx context.Context, progress func(done, total int)) error {
	return x.sync(ctx, false, progress)
}

// Advance is [Index.Sync] while more papers are to come: it writes only full parts.
func (x *Index) Advance(ctx context.Context) error { return x.sync(ctx, true, func(int, int) {}) }

func (x *Index) sync(ctx context.Context, onlyFull bool, progress func(done, total int)) (err error) {
	x.mu.Lock()
	defer x.mu.Unlock()
	const tries = 3
	for range tries {
		if err = x.update(ctx, onlyFull, progress); !errors.Is(err, errLost) {
			break
		}
	}
	x.view = newView(x.parts)
	return err
}

func (x *Index) update(ctx context.Context, onlyFull bool, progress func(done, total int)) error {
	// Parts are listed first, so that one newer than the list of papers is not taken for stale.
	if err := x.openParts(); err != nil {
		return err
	}
	digests, err := x.papers.Digests(ctx)
	if err != nil {
		return err
	}
	missing, spent := x.assign(digests)
	if onlyFull {
		missing, spent = missing[:len(missing)-len(missing)%PartSize], nil
	}
	batches := slices.Collect(slices.Chunk(missing, PartSize))
	built := make([]*part, len(batches))
	var mu sync.Mutex
	done := 0
	g, groupCtx := errgroup.WithContext(ctx)
	g.SetLimit(2)
	for i, batch := range batches {
		g.Go(func() (err error) {
			built[i], err = buildPart(groupCtx, x.dir, x.papers, batch, func() {
				mu.Lock()
				defer mu.Unlock()
				done++
				progress(done, len(missing))
			})
			return err
		})
	}
	err = g.Wait()
	x.parts = append(x.parts, slices.DeleteFunc(built, func(p *part) bool { return p == nil })...)
	if err != nil {
		return err
	}
	x.parts = slices.DeleteFunc(x.parts, func(p *part) bool { return slices.Contains(spent, p) })
	for _, p := range spent {
		p.close()
		x.discard(p.name)
	}
	return nil
}

// assign gives each paper to one part. It returns the papers to index, and the
// parts that this replaces: those that are mostly stale, and small ones.
func (x *Index) assign(digests []store.Digest) (missing []store.Digest, spent []*part) {
	unplaced := make(map[store.Digest]bool, len(digests))
	for _, d := range digests {
		unplaced[d] = true
	}
	slices.SortFunc(x.parts, func(a, b *part) int {
		return cmp.Or(cmp.Compare(len(b.docs), len(a.docs)), cmp.Compare(a.name, b.name))
	})
	for _, p := range x.parts {
		for i := range p.docs {
			d := &p.docs[i]
			d.live = unplaced[d.Digest]
			delete(unplaced, d.Digest)
		}
	}
	missing = slices.Collect(maps.Keys(unplaced))
	for _, p := range slices.Backward(x.parts) {
		// A part joins new papers only if they double it, so that no paper is indexed often.
		live := p.live()
		if 2*len(live) <= len(p.docs) || len(live) <= len(missing) && len(live)+len(missing) <= PartSize {
			missing, spent = append(missing, live...), append(spent, p)
		}
	}
	slices.Sort(missing)
	return missing, spent
}

// abandoned is the age at which an unfinished part is taken to be that of a killed process.
const abandoned = time.Hour

// openParts opens the parts that are new in the folder, and discards whatever else is there.
func (x *Index) openParts() error {
	entries, err := os.ReadDir(x.dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	opened := make([]*part, len(entries))
	var g errgroup.Group
	g.SetLimit(runtime.GOMAXPROCS(0))
	for i, entry := range entries {
		name := entry.Name()
		if slices.ContainsFunc(x.parts, func(p *part) bool { return p.name == name }) {
			continue
		}
		g.Go(func() (err error) {
			if strings.HasPrefix(name, draftPrefix) {
				if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > abandoned {
					x.discard(name)
				}
			} else if opened[i], err = openPart(x.dir, name); err != nil {
				x.discard(name)
			}
			return nil
		})
	}
	err = g.Wait()
	x.parts = append(x.parts, slices.DeleteFunc(opened, func(p *part) bool { return p == nil })...)
	return err
}

// discard deletes a part. If the system refuses, as Windows does while it is open, a later sync will.
func (x *Index) discard(name string) { os.RemoveAll(filepath.Join(x.dir, name)) }
