package store

import (
	"errors"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

func TestRunLifecycle(t *testing.T) {
	ctx, s := t.Context(), openAt(t, t.TempDir())
	h := create(t, s)
	expect := func(state State, reason, result string) {
		t.Helper()
		run := must(s.Find(ctx, h.ID))
		if got := string(must(s.Result(ctx, h.ID))); run.State != state || run.Reason != reason || got != result {
			t.Errorf("got %s, %q, %q; want %s, %q, %q", run.State, run.Reason, got, state, reason, result)
		}
	}
	expect(Running, "", "")
	check(t, h.Save(ctx, time.Minute))
	check(t, h.Finish(ctx, Paused, "needs approval", []byte("plan")))
	h.Release()
	expect(Paused, "needs approval", "plan")

	h = must(s.Hold(ctx, "last"))
	defer h.Release()
	if h.State != Paused || h.Active != time.Minute || h.Question != "Why?" || h.Mode != "workflow" || h.Version != "1.0" {
		t.Errorf("held %+v", h.Run)
	}
	check(t, h.Start(ctx))
	expect(Running, "", "plan")
	check(t, h.Finish(ctx, Done, "", []byte("report")))
	expect(Done, "", "report")
	if n := count(s, "blobs"); n != 2 {
		t.Errorf("%d values stored, want the settings and the report", n)
	}
}

func TestFind(t *testing.T) {
	ctx, s := t.Context(), openAt(t, t.TempDir())
	if _, err := s.Find(ctx, "last"); !errors.Is(err, ErrNotFound) {
		t.Errorf("in an empty store: %v", err)
	}
	for _, id := range []string{"abc00000", "abd00000", "12300000"} {
		execute(t, s, `UPDATE runs SET id = ? WHERE id = ?`, id, create(t, s).ID)
	}
	for ref, want := range map[string]string{"last": "12300000", "abc00000": "abc00000", "ABD": "abd00000", "1": "12300000"} {
		if got := must(s.Find(ctx, ref)).ID; got != want {
			t.Errorf("Find(%q) = %s, want %s", ref, got, want)
		}
	}
	for ref, want := range map[string]error{"ab": ErrAmbiguous, "": ErrNotFound, "%": ErrNotFound, "abc000000": ErrNotFound, "../x": ErrNotFound} {
		if _, err := s.Find(ctx, ref); !errors.Is(err, want) {
			t.Errorf("Find(%q): %v, want %v", ref, err, want)
		}
	}
	if runs := must(s.List(ctx, 2)); len(runs) != 2 || runs[0].ID != "12300000" || runs[1].ID != "abd00000" {
		t.Errorf("the two newest are %v", runs)
	}
}

func TestRemove(t *testing.T) {
	ctx, s := t.Context(), openAt(t, t.TempDir())
	first, second := create(t, s), create(t, s)
	shared := Entry{Number: 1, Record: []byte("r"), Value: []byte("shared")}
	check(t, first.Save(ctx, 0, shared, Entry{Number: 2, Record: []byte("r"), Value: []byte("own")}))
	check(t, second.Save(ctx, 0, shared))

	if err := s.Remove(ctx, first.ID); !errors.Is(err, ErrHeld) {
		t.Fatalf("removing a held run: %v", err)
	}
	first.Release()
	check(t, s.Remove(ctx, first.ID))
	if got := string(must(s.Value(ctx, second.ID, 1))); got != "shared" {
		t.Errorf("the other run's value is %q", got)
	}
	second.Release()
	check(t, s.Remove(ctx, second.ID))
	if left := count(s, "runs") + count(s, "entries") + count(s, "blobs"); left != 0 {
		t.Errorf("%d rows are left", left)
	}
	if _, err := os.Stat(filepath.Join(s.home, lockFolder, first.ID+".lock")); !os.IsNotExist(err) {
		t.Errorf("the lock file is left: %v", err)
	}
}

// Holders delete the lock file as they leave, which must not let two in at once.
func TestOneHolderAtATime(t *testing.T) {
	s := openAt(t, t.TempDir())
	var inside, entered atomic.Int32
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			for range 200 {
				lock, err := s.lockRun(t.Context(), "run")
				if err != nil {
					continue
				}
				entered.Add(1)
				if inside.Add(1) > 1 {
					t.Error("two holders at once")
				}
				must(os.Stat(s.home)) // a moment in which another could enter
				inside.Add(-1)
				unlock(lock)
			}
		})
	}
	group.Wait()
	if entered.Load() < 200 {
		t.Errorf("the lock was taken only %d times", entered.Load())
	}
}

func BenchmarkList10000(b *testing.B) {
	s := openAt(b, b.TempDir())
	execute(b, s, `
		WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 10000)
		INSERT INTO runs (id, question, mode, version, state, created, updated)
		SELECT printf('%08x', i), printf('%.120c', 'q'), 'workflow', '1.0', iif(i % 100, 'done', 'running'), i, i FROM n`)
	for b.Loop() {
		if n := len(must(s.List(b.Context(), 0))); n != 10000 {
			b.Fatalf("listed %d runs", n)
		}
	}
}
