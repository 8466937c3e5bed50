// Package bench runs the same questions through several modes, with the same model, tools
// and sources, and measures what each costs and how far its reports can be trusted.
//
// Citations are rechecked against the papers as the sources give them. A failed run stays in the figures.
package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"litreview/bench/internal/audit"
	"litreview/review"
	"litreview/sources"
)

// Config says how to run a bench.
type Config struct {
	Modes   []review.Mode
	Sources []sources.Source
	Server  review.Server
	// Request is that of every run, but for its question. Its budget is for one run.
	Request review.Request
	// Judge names the model that judges support. If it is empty, support is not measured.
	Judge string
	// Repeat is how often each case is run in each mode, and Parallel how many cases run at once. Zero means 1.
	Repeat, Parallel int
	// Total bounds the whole bench, the judge included. A case is begun only if the mean so far
	// says that it will fit, and is then finished in every mode. Time counts from the call of [Run].
	Total review.Budget
	// Dir keeps each run as it ends, so that the same bench carries on after an interruption. It is required.
	Dir string
	// Fresh discards what an unfinished bench left in Dir.
	Fresh bool
	// KeepRuns keeps each run's journal, in [Outcome.Home].
	KeepRuns bool
	// Progress, if set, is told of each run as it ends or is found saved. Calls never overlap.
	Progress func(Progress)
}

// Progress is how far a bench has come.
type Progress struct {
	Done, Total int
	Last        Outcome
	// Saved is set if Last was run before an interruption.
	Saved bool
}

const (
	maxRepeat   = 20
	maxParallel = 64
)

// Run runs every case in every mode. If it is interrupted, or its total budget runs out, the same
// call carries on and pays for nothing twice. Once it has finished, the same call measures anew.
// An error in the config or the cases matches [review.ErrInvalid].
func Run(ctx context.Context, config Config, cases []Case) (*Results, error) {
	config.Repeat, config.Parallel = cmp.Or(config.Repeat, 1), cmp.Or(config.Parallel, 1)
	referee, err := newReferee(config)
	if err = cmp.Or(config.validate(cases), err); err != nil {
		return nil, invalidError{err}
	}
	b := &bench{Config: config, cases: cases, referee: referee, began: time.Now(), rounds: make([][]Outcome, config.Repeat*len(cases))}
	if b.shelf, err = openShelf(config.Dir, config.settings(), config.Fresh); err != nil {
		return nil, err
	}
	defer b.shelf.close()
	if err := b.runRounds(ctx); err != nil {
		return nil, err
	}
	results := b.results()
	return results, b.shelf.finish(results)
}

type invalidError struct{ error }

func (invalidError) Is(target error) bool { return target == review.ErrInvalid }

func (c Config) validate(cases []Case) error {
	var modes []string
	for _, m := range c.Modes {
		modes = append(modes, m.Name())
	}
	switch {
	case len(cases) == 0, len(modes) == 0, len(c.Sources) == 0, c.Dir == "":
		return errors.New("a bench needs cases, modes, sources and a folder")
	case len(distinct(modes)) < len(modes):
		return errors.New("a mode is named twice")
	case c.Repeat < 1 || c.Repeat > maxRepeat:
		return fmt.Errorf("a case can be repeated 1 to %d times", maxRepeat)
	case c.Parallel < 1 || c.Parallel > maxParallel:
		return fmt.Errorf("1 to %d cases can run at once", maxParallel)
	case c.Total.Tokens < 0 || !(c.Total.Cost >= 0) || c.Total.Time < 0:
		return errors.New("a total budget cannot be negative")
	case c.Request.Approve || slices.Contains(slices.Collect(maps.Values(c.Request.Loop.Permissions)), review.AskFirst):
		return errors.New("a bench cannot wait for approval: allow or deny each tool")
	}
	if c.Total.Cost > 0 {
		models := c.Request.Models
		for _, name := range slices.Concat(append(slices.Collect(maps.Values(models.Roles)), models.Default, []string{c.Judge})...) {
			if _, ok := models.Prices[name]; !ok && name != "" {
				return fmt.Errorf("a total cost needs a price for the model %q", name)
			}
		}
	}
	ids := map[string]bool{}
	for _, one := range cases {
		if ids[one.ID] {
			return fmt.Errorf("two cases have the id %q", one.ID)
		}
		if err := one.validate(); err != nil {
			return fmt.Errorf("case %q: %w", one.ID, err)
		}
		ids[one.ID] = true
	}
	c.Request.Question = cases[0].Question
	return c.Request.Validate()
}

func (c Config) settings() Settings {
	s := Settings{Request: c.Request, Judge: c.Judge}
	s.Request.Question = ""
	for _, source := range c.Sources {
		s.Sources = append(s.Sources, source.Name())
	}
	return s
}

// A bench is one call of Run. Its work comes in rounds: one case, once, in every mode.
type bench struct {
	Config
	cases   []Case
	shelf   *shelf
	referee *referee
	began   time.Time

	mu     sync.Mutex
	rounds [][]Outcome // nil until done
	done   int         // runs
	ledger ledger
}

func (b *bench) runRounds(ctx context.Context) error {
	group, ctx := errgroup.WithContext(ctx)
	slots := make(chan struct{}, b.Parallel)
	for i := range b.rounds {
		slots <- struct{}{}
		if ctx.Err() != nil || !b.admit(i) {
			break
		}
		round := func() error {
			defer func() { <-slots }()
			return b.runRound(ctx, i)
		}
		if i > 0 || b.Total == (review.Budget{}) {
			group.Go(round)
		} else if err := round(); err != nil { // alone, to learn what a round costs
			return err
		}
	}
	interrupted := ctx.Err()
	return cmp.Or(group.Wait(), interrupted)
}

func (b *bench) task(round, mode int) task {
	return task{Case: b.cases[round%len(b.cases)], mode: b.Modes[mode], repeat: round/len(b.cases) + 1}
}

// admit reports whether a round may begin. One that is saved whole costs nothing more.
func (b *bench) admit(round int) bool {
	saved := true
	for mode := range b.Modes {
		saved = saved && b.shelf.has(b.task(round, mode))
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if !saved && !b.ledger.affords(b.Total, time.Since(b.began)) {
		return false
	}
	b.ledger.begun++
	return true
}

// runRound begins with another mode for each case and each repeat, since providers cache prompts.
func (b *bench) runRound(ctx context.Context, round int) error {
	auditor := audit.New(b.Sources)
	outcomes := make([]Outcome, len(b.Modes))
	for turn := range b.Modes {
		mode := (round%len(b.cases) + round/len(b.cases) + turn) % len(b.Modes)
		t := b.task(round, mode)
		outcome, saved := b.shelf.load(t)
		if !saved {
			var err error
			if outcome, err = b.attempt(ctx, t, auditor); err != nil {
				return err
			}
		}
		outcomes[mode] = outcome
		b.tell(outcome, saved)
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.rounds[round] = outcomes
	b.ledger.enter(outcomes)
	return nil
}

func (b *bench) tell(last Outcome, saved bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.done++; b.Progress != nil {
		b.Progress(Progress{Done: b.done, Total: len(b.rounds) * len(b.Modes), Last: last, Saved: saved})
	}
}

func (b *bench) results() *Results {
	r := &Results{
		Format: resultsFormat, Settings: b.settings(), Repeat: b.Repeat, Parallel: b.Parallel,
		Cases: head(b.cases, b.ledger.begun), Runs: slices.Concat(b.rounds...),
	}
	r.CasesSHA256, r.Skipped = digest(r.Cases...), len(b.rounds)*len(b.Modes)-len(r.Runs)
	for _, run := range r.Runs {
		r.Versions = append(r.Versions, run.Version)
	}
	r.Versions = distinct(r.Versions)
	for _, mode := range b.Modes {
		r.Modes = append(r.Modes, Summarize(mode.Name(), r.Runs))
	}
	return r
}

// A ledger is what the rounds have cost.
type ledger struct {
	begun, ended          int
	tokens, cost, seconds float64
}

func (l *ledger) enter(round []Outcome) {
	l.ended++
	for _, o := range round {
		l.tokens += o.Figures[inputTokens].Sum + o.Figures[outputTokens].Sum + o.Figures[judgeTokens].Sum
		l.cost += o.Figures[money].Sum + o.Figures[judgeMoney].Sum
		l.seconds += o.Usage.Seconds
	}
}

// affords reports whether one more round fits, if it and those under way cost the mean.
func (l ledger) affords(total review.Budget, elapsed time.Duration) bool {
	if l.ended == 0 {
		return true
	}
	fits := func(need, limit float64) bool { return limit == 0 || need <= limit }
	scale := float64(l.begun+1) / float64(l.ended)
	return fits(l.tokens*scale, float64(total.Tokens)) && fits(l.cost*scale, total.Cost) &&
		fits(elapsed.Seconds()+l.seconds/float64(l.ended), total.Time.Seconds())
}
