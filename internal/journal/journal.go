// Package journal makes a run durable. Every effect is a [Step]: look it up,
// else run it, then save it. Resuming is running the same code again, with saved
// steps free; replay is that with the outside shut off; and a pause is a step
// whose answer has not come.
//
// That works for code that is deterministic given its steps. Goroutines keep it
// so by working in scopes of their own, as the branches of [Map] do.
package journal

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"litreview/internal/store"
)

// A Mode says what a journal does with a step.
type Mode int

// The modes of a journal.
const (
	Live   Mode = iota // use what is saved, and run the rest
	Retry              // as Live, but try saved failures again
	Replay             // run nothing and save nothing
)

// heartbeat bounds the active time and the scopes that a kill can lose.
const heartbeat = time.Second

// A Journal is one execution of a run. It is safe for concurrent use.
type Journal struct {
	run   *store.Held // nil if nothing is saved
	mode  Mode
	root  *Scope
	clock *clock
	stop  func() // ends the heartbeat, and waits for it

	saving sync.Mutex // keeps writes in the order in which their records were read

	mu      sync.Mutex // guards the fields below, the records and the scopes
	last    int        // the highest entry number given out
	steps   map[StepID]*record
	scopes  map[string]*record
	used    map[StepID]bool
	unsaved map[int]*record // changes that ride along with the next write
	err     error
}

// Open starts an execution of a held run. Close it before releasing the run.
func Open(ctx context.Context, run *store.Held, mode Mode) (*Journal, error) {
	records, err := load(ctx, run.Store(), run.ID)
	if err != nil {
		return nil, err
	}
	j := Discard()
	j.run, j.mode, j.clock = run, mode, startClock(run.Active)
	for _, r := range records {
		j.last = r.number
		switch {
		case !r.isStep():
			j.scopes[r.path()] = r
		case r.Outcome != Cancelled:
			j.steps[r.StepID] = r // a later attempt takes the place of an earlier one
		}
	}
	if mode != Replay {
		j.startHeartbeat(ctx)
	}
	return j, nil
}

// Discard returns a journal that runs every step and saves nothing. Its steps
// return just what those of a stored run would.
func Discard() *Journal {
	j := &Journal{
		clock:   startClock(0),
		stop:    func() {},
		steps:   map[StepID]*record{},
		scopes:  map[string]*record{},
		used:    map[StepID]bool{},
		unsaved: map[int]*record{},
	}
	j.root = &Scope{journal: j, record: &record{}}
	return j
}

// Root returns the scope that holds all others.
func (j *Journal) Root() *Scope { return j.root }

// Active returns the time spent on the run over all its executions, less any
// wait for a person. A decision that depends on it must be a Local step.
func (j *Journal) Active() time.Duration {
	if j.mode == Replay {
		return j.run.Active
	}
	return j.clock.read()
}

// Unused lists the saved results and failures that this execution has not asked
// for, oldest first. They are left by a changed program, or by a retry that took
// another way.
func (j *Journal) Unused() []StepID {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.unused()
}

func (j *Journal) unused() []StepID {
	var ids []StepID
	for _, r := range slices.SortedFunc(maps.Values(j.steps), byNumber) {
		if !j.used[r.StepID] && r.settled() {
			ids = append(ids, r.StepID)
		}
	}
	return ids
}

// BlameFailures records that the failures met in this execution ended the run
// after all, as when every source was down, so that a plain resume tries them
// again. It is saved by Close.
func (j *Journal) BlameFailures() {
	j.mu.Lock()
	defer j.mu.Unlock()
	for id := range j.used {
		if r := j.steps[id]; r != nil && r.Outcome == Failed {
			r.Blamed = true
			j.unsaved[r.number] = r
		}
	}
}

// Close saves what is left to save. It also returns the first storage error or
// divergence that a step met, so that one swallowed on the way is not lost.
func (j *Journal) Close(ctx context.Context) error {
	j.stop()
	return j.remember(j.save(ctx))
}

// remember keeps the first error that it is given, and returns that one.
func (j *Journal) remember(err error) error {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.err == nil {
		j.err = err
	}
	return j.err
}

// save writes the entries, the unsaved records and the active time at once.
func (j *Journal) save(ctx context.Context, entries ...store.Entry) error {
	if j.run == nil || j.mode == Replay {
		return nil
	}
	j.saving.Lock()
	defer j.saving.Unlock()

	j.mu.Lock()
	riders := j.unsaved
	j.unsaved = map[int]*record{}
	for _, r := range riders {
		entries = append(entries, r.entry(nil))
	}
	j.mu.Unlock()

	err := j.run.Save(ctx, j.clock.read(), entries...)
	if err != nil {
		j.mu.Lock()
		maps.Copy(j.unsaved, riders)
		j.mu.Unlock()
	}
	return err
}

func (j *Journal) startHeartbeat(ctx context.Context) {
	done := make(chan struct{})
	var beating sync.WaitGroup
	beating.Go(func() {
		for ticks := time.Tick(heartbeat); ; {
			select {
			case <-done:
				return
			case <-ticks:
				_ = j.save(ctx) // the next step, or Close, reports a fault that lasts
			}
		}
	})
	j.stop = sync.OnceFunc(func() {
		close(done)
		beating.Wait()
	})
}
