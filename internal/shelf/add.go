package shelf

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"litreview/internal/paperfile"
	"litreview/internal/paperindex"
	"litreview/internal/store"
	"litreview/sources"
)

// AddOptions says how files are added.
type AddOptions struct {
	// CacheDir keeps the compiled PDF reader. It may be empty.
	CacheDir string
	// Fetch holds the sources that are asked for each paper's record, standing and open full text.
	Fetch []sources.Source
	// Report, if set, is told of each outcome in turn, and only once it is saved.
	Report func(Outcome)
	// Progress, if set, is told how far a stage has come, from any goroutine.
	Progress func(stage string, done, total int)
}

// ErrFetchFailed means that the files were added, and that no source answered.
var ErrFetchFailed = errors.New("no source could be reached, so nothing was fetched: add the files again with --fetch later")

// Add adds the papers and exports at and below paths. A bad file or record is an
// outcome and not an error. If Add is stopped, calling it again carries on.
func (s *Shelf) Add(ctx context.Context, paths []string, opts AddOptions) error {
	files, err := paperfile.Walk(ctx, paths, s.home)
	if err != nil {
		return err
	}
	return s.add(ctx, files, opts, false)
}

// An adder is one call of Add.
type adder struct {
	*Shelf
	AddOptions
	reader  *paperfile.Reader
	fetcher fetcher
	// known holds the stamps of the files that the library has read.
	known map[string]bool
	// marksExports makes each record keep the stamp of its export.
	marksExports bool
	// added holds the ids of the papers that are new in this call.
	added     map[string]bool
	unindexed int
	indexing  errgroup.Group
}

// A job reads one file, or one record with its attachments.
type job struct {
	bytes int64
	read  func(context.Context) yield
}

// A yield is what a job read.
type yield struct {
	entry    *entry
	outcomes []Outcome
	records  []job // of an export
}

func (s *Shelf) add(ctx context.Context, files []paperfile.File, opts AddOptions, marksExports bool) error {
	if opts.Report == nil {
		opts.Report = func(Outcome) {}
	}
	if opts.Progress == nil {
		opts.Progress = func(string, int, int) {}
	}
	a := &adder{Shelf: s, AddOptions: opts, reader: paperfile.NewReader(opts.CacheDir), marksExports: marksExports, added: map[string]bool{}}
	defer a.reader.Close()
	a.indexing.SetLimit(1)
	jobs := make([]job, len(files))
	for i, f := range files {
		jobs[i] = job{f.Size, func(ctx context.Context) yield { return a.readFile(ctx, f) }}
	}
	// Records come after all files, so that an attachment among those is read once.
	records, err := a.run(ctx, "Reading files", jobs)
	if err == nil {
		_, err = a.run(ctx, "Reading records", records)
	}
	if err := cmp.Or(err, a.indexing.Wait()); err != nil {
		return err
	}
	if err := s.refresh(ctx, func(done, total int) { a.Progress("Indexing", done, total) }); err != nil {
		return err
	}
	return a.finishFetching()
}

// A batch is read in parallel and saved in one transaction, which is the most work that a kill
// loses. Other processes get their turn to write while the next is read.
const (
	batchJobs  = 64
	batchBytes = 16 << 20
)

func nextBatch(jobs []job) []job {
	bytes := int64(0)
	for i, j := range jobs {
		if i == batchJobs || i >= runtime.GOMAXPROCS(0) && bytes > batchBytes {
			return jobs[:i]
		}
		bytes += j.bytes
	}
	return jobs
}

// run does jobs, and returns the further ones that they yield.
func (a *adder) run(ctx context.Context, stage string, jobs []job) (records []job, err error) {
	if len(jobs) == 0 {
		return nil, nil
	}
	a.Progress(stage, 0, len(jobs)) // the first PDF takes seconds
	stamps, err := a.store.Library().KeysFrom(ctx, stampKey)
	if err != nil {
		return nil, err
	}
	a.known = make(map[string]bool, len(stamps))
	for _, stamp := range stamps {
		a.known[stamp] = true
	}
	var done atomic.Int64
	for rest := jobs; len(rest) > 0; {
		batch := nextBatch(rest)
		rest = rest[len(batch):]
		yields := make([]yield, len(batch))
		var g errgroup.Group
		g.SetLimit(runtime.GOMAXPROCS(0))
		for i, j := range batch {
			g.Go(func() error {
				if ctx.Err() == nil {
					yields[i] = j.read(ctx)
					a.Progress(stage, int(done.Add(1)), len(jobs))
				}
				return ctx.Err()
			})
		}
		if err := g.Wait(); err != nil {
			return nil, err
		}
		if err := a.save(ctx, yields); err != nil {
			return nil, err
		}
		for _, y := range yields {
			records = append(records, y.records...)
		}
	}
	return records, nil
}

func (a *adder) save(ctx context.Context, yields []yield) error {
	var entries []*entry
	var outcomes []Outcome
	for _, y := range yields {
		if outcomes = append(outcomes, y.outcomes...); y.entry != nil {
			entries = append(entries, y.entry)
		}
	}
	if err := a.fetch(ctx, entries); err != nil {
		return err
	}
	if len(entries) > 0 {
		err := a.store.ChangeLibrary(ctx, func(l store.Library) error {
			for _, e := range entries {
				o, err := put(context.WithoutCancel(ctx), l, *e)
				if err != nil {
					return err
				}
				outcomes = append(outcomes, o)
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	for _, o := range outcomes {
		if o.Kind == Unchanged && a.added[o.ID] {
			o.Kind, o.Reason = Merged, "a copy of one just added"
		} else if o.Kind == Added {
			a.added[o.ID] = true
			a.unindexed++
		}
		a.Report(o)
	}
	if a.unindexed >= paperindex.PartSize { // so that someone who asks meanwhile has little to index
		a.unindexed -= paperindex.PartSize
		a.indexing.Go(func() error { return a.index.Advance(ctx) })
	}
	return nil
}
