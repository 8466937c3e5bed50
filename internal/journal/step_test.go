package journal

import (
	"context"
	"errors"
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"

	"litreview/internal/store"
)

// must returns v, and panics on an error in a test's set-up.
func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// A fixture is one stored run, to be executed any number of times.
type fixture struct {
	testing.TB
	store *store.Store
	id    string
}

func newFixture(tb testing.TB) *fixture {
	st := must(store.Open(tb.Context(), tb.TempDir()))
	tb.Cleanup(func() { st.Close() })
	return (&fixture{TB: tb, store: st}).another()
}

// another returns a new run in the same store.
func (f *fixture) another() *fixture {
	run := must(f.store.Create(f.Context(), store.NewRun{}))
	run.Release()
	return &fixture{f.TB, f.store, run.ID}
}

// execute runs body as one execution, and returns the error of Close.
func (f *fixture) execute(mode Mode, body func(*Journal)) error {
	run := must(f.store.Hold(f.Context(), f.id))
	defer run.Release()
	j := must(Open(f.Context(), run, mode))
	body(j)
	return j.Close(f.Context())
}

func (f *fixture) trace() []Span { return must(Trace(f.Context(), f.store, f.id)) }

func returns[T any](value T, err error) func(context.Context) (T, error) {
	return func(context.Context) (T, error) { return value, err }
}

var fetch = Call{Kind: Source, Name: "fetch", Input: "P1"}

// once executes the run as a single step whose effect would give value and err.
func once[T any](f *fixture, mode Mode, value T, err error) (got T, gotErr error) {
	_ = f.execute(mode, func(j *Journal) { got, gotErr = Step(f.Context(), j.Root(), fetch, returns(value, err)) })
	return got, gotErr
}

func TestFirstRunSeesWhatAReplayWill(t *testing.T) {
	type lossy struct {
		Text   string
		Number any
		Empty  []int `json:",omitempty"`
		hidden int
	}
	f := newFixture(t)
	given, want := lossy{"a\xff", 1, []int{}, 7}, lossy{Text: "a\uFFFD", Number: 1.0}
	for name, got := range map[string]lossy{
		"unsaved": must(Step(t.Context(), Discard().Root(), fetch, returns(given, nil))),
		"first":   must(once(f, Live, given, nil)),
		"replay":  must(once(f, Replay, lossy{}, nil)),
	} {
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %#v, want %#v", name, got, want)
		}
	}
	for _, raw := range [][]byte{nil, {0xff, 0}} {
		f = f.another()
		first, again := must(once(f, Live, raw, nil)), must(once(f, Replay, []byte("x"), nil))
		if !reflect.DeepEqual(first, again) || string(first) != string(raw) {
			t.Errorf("%#v came back as %#v, then %#v", raw, first, again)
		}
	}
}

func TestWhatIsTriedAgain(t *testing.T) {
	tests := map[string]struct {
		err                      error
		control, resume, retried bool
	}{
		"failure":      {WithCode(errors.New("down \xff"), "503"), false, false, true},
		"own time-out": {fmt.Errorf("get: %w", context.DeadlineExceeded), false, false, true},
		"fatal":        {fmt.Errorf("model: %w", Fatal(WithCode(errors.New("spent"), "quota"))), true, true, true},
		"pause":        {ErrPaused, true, true, true},
		"rejection":    {fmt.Errorf("plan %w", ErrRejected), true, false, false},
	}
	for name, tt := range tests {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			value, first := once(f, Live, 1, tt.err)
			if value != 0 || first == nil || IsControl(first) != tt.control || Code(first) != Code(tt.err) {
				t.Fatalf("got %d, %#v", value, first)
			}
			if name != "pause" && first.Error() != clean(tt.err.Error()) {
				t.Errorf("the message is %q", first)
			}
			if _, replayed := once(f, Replay, 2, nil); !reflect.DeepEqual(first, replayed) {
				t.Errorf("replayed %#v, want %#v", replayed, first)
			}
			if _, err := once(f, Live, 2, nil); (err == nil) != tt.resume {
				t.Errorf("a resume gave %v", err)
			}
			if _, err := once(f, Retry, 2, nil); (err == nil) != tt.retried {
				t.Errorf("a retry gave %v", err)
			}
			if got, _ := once(f, Replay, 3, nil); tt.retried && got != 2 {
				t.Errorf("the last replay gave %d, want the retried value", got)
			}
		})
	}
}

func TestPauseCarriesItsRequest(t *testing.T) {
	_, err := once(newFixture(t), Live, 0, ErrPaused)
	if pause, ok := errors.AsType[*Pause](err); !ok || string(pause.Request) != `"P1"` || !errors.Is(err, ErrPaused) {
		t.Errorf("got %#v", err)
	}
}

func TestBlameFailures(t *testing.T) {
	f := newFixture(t)
	must(0, f.execute(Live, func(j *Journal) {
		_, _ = Step(t.Context(), j.Root(), fetch, returns(0, errors.New("no network")))
		j.BlameFailures()
	}))
	if _, err := once(f, Replay, 1, nil); err == nil || IsControl(err) {
		t.Errorf("a replay gave %v, want the ordinary failure", err)
	}
	if got, err := once(f, Live, 1, nil); got != 1 {
		t.Errorf("a resume gave %v, want a new try", err)
	}
}

func TestCancellation(t *testing.T) {
	for _, effectErr := range []error{nil, errors.New("connection reset")} {
		f := newFixture(t)
		ctx, cancel := context.WithCancel(t.Context())
		must(0, f.execute(Live, func(j *Journal) {
			_, err := Step(ctx, j.Root(), fetch, func(context.Context) (string, error) {
				cancel()
				return "first", effectErr
			})
			if errors.Is(err, context.Canceled) != (effectErr != nil) {
				t.Errorf("an effect that ended with %v gave %v", effectErr, err)
			}
		}))
		want, outcome := "first", OK
		if effectErr != nil {
			want, outcome = "second", Cancelled
		}
		if got := must(once(f, Live, "second", nil)); got != want || f.trace()[0].Outcome != outcome {
			t.Errorf("a resume gave %q after %s, want %q after %s", got, f.trace()[0].Outcome, want, outcome)
		}
	}
}

func TestKeysAreDistinct(t *testing.T) {
	f := newFixture(t)
	for _, mode := range []Mode{Live, Replay} {
		must(0, f.execute(mode, func(j *Journal) {
			root := j.Root()
			a := root.Child("a")
			for i, s := range []*Scope{root, root, a, a.Child("b"), root.Child("a/b"), root.Child("a"), root.Child("a#2"), root.Child("")} {
				if got := must(Step(t.Context(), s, fetch, returns(i, nil))); got != i {
					t.Errorf("step %d in %q got the value of step %d", i, s.Path(), got)
				}
			}
		}))
	}
}

func TestDivergence(t *testing.T) {
	f := newFixture(t)
	must(once(f, Live, 1, nil))
	err := f.execute(Replay, func(j *Journal) {
		_, _ = Step(t.Context(), j.Root(), Call{Kind: Source, Name: "fetch", Input: "P2", Label: "P2"},
			func(context.Context) (int, error) { panic("a replay ran an effect") })
		if unused := j.Unused(); len(unused) != 1 {
			t.Errorf("unused steps: %v", unused)
		}
	})
	d, ok := errors.AsType[*Divergence](err)
	if !ok || !IsControl(err) || d.Saved == nil || !strings.Contains(err.Error(), `"P2": the run saved fetch`) {
		t.Errorf("Close returned %v", err)
	}
}

func TestSavedValueOfAnotherType(t *testing.T) {
	f := newFixture(t)
	must(once(f, Live, 1, nil))
	if _, err := once(f, Replay, "text", nil); !is[*Divergence](err) {
		t.Errorf("a replay gave %v", err)
	}
	if got := must(once(f, Live, "text", nil)); got != "text" {
		t.Errorf("a resume gave %q", got)
	}
}

func TestValueThatCannotBeSaved(t *testing.T) {
	if _, err := once(newFixture(t), Live, math.NaN(), nil); !errors.Is(err, ErrEncoding) || !IsControl(err) {
		t.Errorf("got %v", err)
	}
}

func TestNothingRunsAfterAStorageError(t *testing.T) {
	f := newFixture(t)
	ran := 0
	err := f.execute(Live, func(j *Journal) {
		f.store.Close()
		for range 2 {
			if _, err := Step(t.Context(), j.Root(), fetch, func(context.Context) (int, error) { ran++; return 1, nil }); !IsControl(err) {
				t.Errorf("got %v, want a control error", err)
			}
		}
	})
	if ran != 1 || !is[*store.Error](err) {
		t.Errorf("%d effects ran, and Close returned %v", ran, err)
	}
}

func BenchmarkStep(b *testing.B) {
	for _, size := range []int{1 << 10, 64 << 10} {
		var text strings.Builder
		for i := 0; text.Len() < size; i++ {
			fmt.Fprintf(&text, "In arm %d the rate was %d. ", i, i*i*7919%10007)
		}
		step := func(j *Journal, i int) {
			must(Step(b.Context(), j.Root(), Call{Kind: Source, Name: "fetch", Input: i}, returns(fmt.Sprint(i, text.String()), nil)))
		}
		b.Run(fmt.Sprintf("save/%dKiB", size>>10), func(b *testing.B) {
			must(0, newFixture(b).execute(Live, func(j *Journal) {
				for i := 0; b.Loop(); i++ {
					step(j, i)
				}
			}))
		})
		b.Run(fmt.Sprintf("reuse/%dKiB", size>>10), func(b *testing.B) {
			f := newFixture(b)
			must(0, f.execute(Live, func(j *Journal) { step(j, 0) }))
			must(0, f.execute(Replay, func(j *Journal) {
				for b.Loop() {
					clear(j.root.seen)
					step(j, 0)
				}
			}))
		})
	}
}
