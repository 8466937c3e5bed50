package journal

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"reflect"
	"runtime"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"
)

// A program is a step if it has no parts, and else runs them in a scope.
type program struct {
	Name     string
	Ending   string // of a step
	Parallel bool
	Parts    []program
}

func programs(depth int) *rapid.Generator[program] {
	return rapid.Custom(func(t *rapid.T) program {
		p := program{Name: rapid.SampledFrom([]string{"a", "b", "a#2", "a/b"}).Draw(t, "name")}
		if depth == 0 || depth < 3 && rapid.Bool().Draw(t, "leaf") {
			p.Ending = rapid.SampledFrom([]string{"value", "value", "failure", "pause once", "fatal once"}).Draw(t, "ending")
			return p
		}
		p.Parallel = rapid.Bool().Draw(t, "parallel")
		p.Parts = rapid.SliceOfN(programs(depth-1), 1, 4).Draw(t, "parts")
		return p
	})
}

// A world is the outside, as the steps of a program see it.
type world struct {
	mu       sync.Mutex
	calm     bool            // no step pauses or ends the run
	stalled  map[string]bool // the steps that already have
	answered map[string]int
	fuse     int // calls until cancel
	cancel   func()
	late     bool // the call that meets the cancellation still gets its result
}

func (w *world) effect(ctx context.Context, place, ending string) (string, Tokens, error) {
	for range rand.N(4) {
		runtime.Gosched() // vary the order in which branches finish
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.fuse--; w.fuse == 0 {
		w.cancel()
	}
	if ctx.Err() != nil && !w.late {
		return "", Tokens{}, errors.New("connection closed")
	}
	if strings.HasSuffix(ending, "once") && !w.calm && !w.stalled[place] {
		w.stalled[place] = true
		if ending == "pause once" {
			return "", Tokens{}, ErrPaused
		}
		return "", Tokens{}, Fatal(errors.New("spent"))
	}
	if ending == "failure" {
		if ctx.Err() == nil {
			w.answered[place]++
		}
		return "", Tokens{Input: 1}, errors.New("failed at " + place)
	}
	w.answered[place]++
	return place, Tokens{Input: len(place)}, nil
}

// run works around failures, and lets each step's input depend on earlier results.
func (w *world) run(ctx context.Context, s *Scope, p program, place, before string) (string, error) {
	if p.Parts == nil {
		call := Call{Kind: Model, Name: p.Name, Role: p.Name, Input: len(before) % 2}
		text, err := Metered(ctx, s, call, func(ctx context.Context) (string, Tokens, error) { return w.effect(ctx, place, p.Ending) })
		if err != nil && !IsControl(err) {
			return err.Error(), nil
		}
		return text, err
	}
	if p.Parallel {
		texts, err := Map(ctx, s, p.Name, 3, []int{0, 1, 2, 3}[:len(p.Parts)], func(ctx context.Context, s *Scope, i int) (string, error) {
			return w.run(ctx, s, p.Parts[i], fmt.Sprint(place, ".", i), before)
		})
		return strings.Join(texts, "|"), err
	}
	s = s.Child(p.Name)
	for i, part := range p.Parts {
		text, err := w.run(ctx, s, part, fmt.Sprint(place, ".", i), before)
		if err != nil {
			return "", err
		}
		before += " " + text
	}
	return before, nil
}

// settledSpans counts the scopes, and the attempts that gave an answer.
func settledSpans(spans []Span) (n int) {
	for _, s := range spans {
		if s.Attempt == 0 || s.Outcome == OK || s.Outcome == Failed {
			n++
		}
		n += settledSpans(s.Children)
	}
	return n
}

func TestBrokenRunsEqualUnbrokenOnes(t *testing.T) {
	for name, quick := range map[string]string{"rapid.seed": "1", "rapid.checks": "25"} {
		if f := flag.Lookup(name); f.Value.String() == f.DefValue {
			must(0, f.Value.Set(quick))
		}
	}
	shared := newFixture(t)
	rapid.Check(t, func(t *rapid.T) {
		p := programs(3).Draw(t, "program")
		type result struct {
			Text   string
			Totals Totals
			Unused []StepID
		}
		execute := func(f *fixture, mode Mode, w *world) (got result, err error) {
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			w.cancel = cancel
			must(0, f.execute(mode, func(j *Journal) {
				got.Text, err = w.run(ctx, j.Root(), p, "0", "")
				got.Totals, got.Unused = j.Root().Totals(), j.Unused()
			}))
			return got, err
		}
		unbroken, broken := shared.another(), shared.another()
		calm := &world{calm: true, answered: map[string]int{}}
		want := must(execute(unbroken, Live, calm))

		w := &world{stalled: map[string]bool{}, answered: map[string]int{}, late: rapid.Bool().Draw(t, "late")}
		for _, w.fuse = range rapid.SliceOfN(rapid.IntRange(1, 8), 0, 4).Draw(t, "fuses") {
			_, _ = execute(broken, Live, w)
		}
		w.fuse = 0
		resumed, err := execute(broken, Live, w)
		for left := len(calm.answered); err != nil && left > 0; left-- {
			resumed, err = execute(broken, Live, w)
		}
		replayed := must(execute(broken, Replay, w))

		if err != nil || !reflect.DeepEqual(resumed, want) || !reflect.DeepEqual(replayed, want) {
			t.Fatalf("unbroken %v\nresumed  %v, %v\nreplayed %v", want, resumed, err, replayed)
		}
		if !reflect.DeepEqual(w.answered, calm.answered) {
			t.Fatalf("calls answered: %v, want each once", w.answered)
		}
		if got, want := settledSpans(broken.trace()), settledSpans(unbroken.trace()); got != want {
			t.Fatalf("the trace has %d settled spans, want %d", got, want)
		}
	})
}
