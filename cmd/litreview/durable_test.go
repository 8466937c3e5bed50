package main

import (
	"cmp"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"litreview/internal/journal"
	"litreview/internal/sourcetest"
	"litreview/internal/store"
	"litreview/review"
)

// jitter makes parallel requests finish in an order that the seed varies.
func jitter(seed uint64) func(sourcetest.Request) {
	var n atomic.Uint64
	return func(sourcetest.Request) {
		time.Sleep(time.Duration(rand.New(rand.NewPCG(seed, n.Add(1))).IntN(12)) * time.Millisecond)
	}
}

// tally counts requests by the name and label that their steps have in a trace.
func tally(requests []sourcetest.Request) map[string]int {
	counts := map[string]int{}
	for _, r := range requests {
		counts[r.Source+" "+cmp.Or(r.Paper, r.Query, r.Path)]++
	}
	return counts
}

// savedCalls returns the calls to sources that the last run has saved, named as by tally.
func savedCalls(u user) []string {
	var calls []string
	for _, s := range u.steps() {
		if source, _, _ := strings.Cut(s.Name, "."); s.Kind == journal.Source && s.Outcome == journal.OK {
			calls = append(calls, source+" "+s.Label)
		}
	}
	return calls
}

// A baseline is an unbroken run.
type baseline struct {
	report   *review.Report
	requests []sourcetest.Request
}

func unbroken(t *testing.T) baseline {
	u, server := newUserOf(t, sourcetest.Options{})
	return baseline{u.report(exitOK, "ask", sourcetest.Question), server.Requests()}
}

// checkResume resumes the last run, which must give the unbroken report and repeat no saved call.
// A new server takes the requests, so that none left over from a killed process is counted.
func (b baseline) checkResume(t *testing.T, u user) (saved int) {
	t.Helper()
	calls, server := savedCalls(u), sourcetest.New(t, sourcetest.Options{})
	u.env = append(u.env, server.Env()...)
	sameReport(t, u.report(exitOK, "resume", "last"), b.report)
	needed, sent := tally(b.requests), tally(server.Requests())
	for _, call := range calls {
		if needed[call]--; sent[call] > needed[call] {
			t.Errorf("the saved call %q was repeated", call)
		}
	}
	return len(calls)
}

func TestResumeAfterKill(t *testing.T) {
	t.Parallel()
	want, points := unbroken(t), 50
	if testing.Short() {
		points = 5
	}
	var mu sync.Mutex
	depths := map[int]bool{} // how many calls had been saved
	t.Run("points", func(t *testing.T) {
		for seed := range uint64(points) {
			t.Run(strconv.FormatUint(seed, 10), func(t *testing.T) {
				t.Parallel()
				saved := want.checkResume(t, killed(t, seed, len(want.requests)))
				mu.Lock()
				defer mu.Unlock()
				depths[saved] = true
			})
		}
	})
	if t.Logf("the kills left %d different numbers of saved calls", len(depths)); len(depths) <= points/10 {
		t.Error("the kills did not spread over the run")
	}
}

// killed returns a user whose run was killed a seeded while after a seeded request.
func killed(t *testing.T, seed uint64, requests int) user {
	random := rand.New(rand.NewPCG(seed, 0))
	fatal, wait := 1+random.Int64N(int64(requests)), time.Duration(random.IntN(30_000))*time.Microsecond
	for ; ; wait /= 2 {
		var n atomic.Int64
		due, shuffle := make(chan struct{}), jitter(seed)
		u, _ := newUserOf(t, sourcetest.Options{Before: func(r sourcetest.Request) {
			if n.Add(1) == fatal {
				close(due)
			}
			shuffle(r)
		}})
		p := u.command("ask", sourcetest.Question).start()
		await(t, due)
		time.Sleep(wait)
		_ = p.Process.Kill() // it may have finished
		p.exitCode()
		switch state := u.runs()[0].State; state {
		case store.Interrupted:
			return u
		case store.Done: // too late: kill another sooner
		default:
			t.Fatalf("a killed run is listed as %s", state)
		}
	}
}

func await(t *testing.T, event <-chan struct{}) {
	t.Helper()
	select {
	case <-event:
	case <-time.After(time.Minute):
		t.Fatal("the program did not make the request expected")
	}
}

// stall holds back every full text until release is called, and closes reached at the first.
func stall(t *testing.T, server *sourcetest.Server) (reached <-chan struct{}, release func()) {
	first, gate := make(chan struct{}), make(chan struct{})
	reach := sync.OnceFunc(func() { close(first) })
	release = sync.OnceFunc(func() { close(gate) })
	t.Cleanup(release)
	server.Set(sourcetest.Options{Before: func(r sourcetest.Request) {
		if r.Paper != "" {
			reach()
			<-gate
		}
	}})
	return first, release
}

func TestInterruptWaitsForNoSource(t *testing.T) {
	t.Parallel()
	u, server := newUserOf(t, sourcetest.Options{})
	reached, _ := stall(t, server)
	p := u.command("ask", sourcetest.Question).start()
	await(t, reached)
	if err := p.Process.Signal(os.Interrupt); err != nil {
		t.Skip("cannot interrupt a process:", err)
	}
	if out := p.expect(exitInterrupted); out != "" || !strings.Contains(p.stderr.String(), "litreview resume "+u.runs()[0].ID) {
		t.Errorf("stdout %q, stderr %q", out, &p.stderr)
	}
	if unbroken(t).checkResume(t, u) == 0 {
		t.Error("no search was saved")
	}
}

func TestResumeAfterFullDisk(t *testing.T) {
	t.Parallel()
	u, _ := newUserOf(t, sourcetest.Options{})
	u.runs() // creates the store
	p := u.command("ask", sourcetest.Question)
	p.Path, p.Args = "/bin/sh", append([]string{"sh", "-c", `ulimit -f 500 && exec "$@"`, "sh"}, p.Args...)
	if _, err := os.Stat(p.Path); err != nil {
		t.Skip("needs a shell:", err)
	}
	if out := p.start().expect(exitFailure); out != "" || !strings.Contains(p.stderr.String(), "litreview resume") {
		t.Errorf("stdout %q, stderr %q", out, &p.stderr)
	}
	if unbroken(t).checkResume(t, u) == 0 {
		t.Error("nothing was saved before the disk filled")
	}
}

func TestReplayNeedsNoServer(t *testing.T) {
	t.Parallel()
	want := unbroken(t)
	for seed := range uint64(4) {
		u, server := newUserOf(t, sourcetest.Options{Before: jitter(seed)})
		original := u.run(exitOK, "ask", sourcetest.Question, "--format", "json")
		server.Close()
		if replayed := u.run(exitOK, "replay", "last", "--format", "json"); replayed != original {
			t.Errorf("seed %d: the replay's bytes differ from the run's", seed)
		}
		sameReport(t, decoded[*review.Report](t, original), want.report)
	}
}

func TestEightProcessesShareAHome(t *testing.T) {
	t.Parallel()
	want := unbroken(t)
	u, _ := newUserOf(t, sourcetest.Options{Before: jitter(1)})
	var all []*process
	for range 8 {
		all = append(all, u.command("ask", sourcetest.Question, "--quiet", "--format", "json").start())
	}
	for _, p := range all {
		if sameReport(t, decoded[*review.Report](t, p.expect(exitOK)), want.report); p.stderr.Len() > 0 {
			t.Errorf("stderr: %s", &p.stderr)
		}
	}
	if runs := u.runs(); len(runs) != len(all) {
		t.Errorf("%d runs are stored", len(runs))
	}
}

func TestOneOfTwoResumesRuns(t *testing.T) {
	t.Parallel()
	u, server := newUserOf(t, sourcetest.Options{})
	u.run(exitPaused, "ask", "--approve", sourcetest.Question)
	reached, release := stall(t, server)
	first := u.command("resume", "last", "--yes", "--all").start()
	await(t, reached)
	if state := u.runs()[0].State; state != store.Running {
		t.Errorf("the run is listed as %s", state)
	}
	for _, args := range [][]string{{"resume", "last", "--yes"}, {"runs", "rm", "last"}} {
		second := u.command(args...).start()
		if second.expect(exitFailure); !strings.Contains(second.stderr.String(), "in use by another process") {
			t.Errorf("%q says: %s", args, &second.stderr)
		}
	}
	release()
	first.expect(exitOK)
	if got, want := len(server.Requests()), len(unbroken(t).requests); got != want {
		t.Errorf("%d requests were made, want %d", got, want)
	}
}
