package journal

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func TestMapIsOrderedAndBounded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var running atomic.Int32
		began := time.Now()
		got := must(Map(t.Context(), Discard().Root(), "m", 2, []time.Duration{3, 1, 1, 1},
			func(_ context.Context, s *Scope, wait time.Duration) (string, error) {
				if running.Add(1) > 2 {
					t.Error("more than two branches at once")
				}
				defer running.Add(-1)
				time.Sleep(wait)
				return s.Path(), nil
			}))
		if !slices.Equal(got, []string{"m/1", "m/2", "m/3", "m/4"}) || time.Since(began) != 3 {
			t.Errorf("got %v after %v", got, time.Since(began))
		}
	})
}

func TestMapSparesSiblings(t *testing.T) {
	first, crash := errors.New("first"), errors.New("crash")
	tests := map[string]struct {
		errs []error
		want string
	}{
		"failures": {[]error{first, errors.New("second"), nil}, "first"},
		"pause":    {[]error{first, ErrPaused, nil}, ErrPaused.Error()},
		"fatal":    {[]error{ErrPaused, Fatal(errors.New("spent")), nil}, "spent"},
		"panic":    {[]error{ErrRejected, crash, nil}, "panic in m/2: crash"},
	}
	for name, tt := range tests {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			for _, mode := range []Mode{Live, Replay} {
				must(0, f.execute(mode, func(j *Journal) {
					got, err := Map(t.Context(), j.Root(), "m", 1, tt.errs, func(ctx context.Context, s *Scope, err error) (int, error) {
						if errors.Is(err, crash) {
							panic(err)
						}
						if err != nil {
							return 0, err
						}
						return Step(ctx, s, fetch, returns(7, nil))
					})
					if err == nil || err.Error() != tt.want || got[2] != 7 {
						t.Errorf("got %v and %v, want the last result and %q", got, err, tt.want)
					}
				}))
			}
		})
	}
}
