package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"litreview/internal/journal"
	"litreview/internal/sourcetest"
	"litreview/internal/store"
	"litreview/review"
)

var buildDir string

func TestMain(m *testing.M) {
	m.Run()
	_ = os.RemoveAll(buildDir)
}

var build = sync.OnceValues(func() (path string, err error) {
	if buildDir, err = os.MkdirTemp("", "litreview-test"); err != nil {
		return "", err
	}
	cmd := exec.CommandContext(context.Background(), "go", "build", "-buildvcs=false", "-ldflags=-s -w", "-o", buildDir, ".")
	if out, err := cmd.CombinedOutput(); err != nil {
		return "", fmt.Errorf("building the program: %w\n%s", err, out)
	}
	return exec.LookPath(filepath.Join(buildDir, "litreview"))
})

// binary returns the path of the real program, which is built once.
func binary(tb testing.TB) string {
	tb.Helper()
	path, err := build()
	if err != nil {
		tb.Fatal(err)
	}
	return path
}

// A user runs the program with a home of their own, and none of the test's settings.
type user struct {
	tb   testing.TB
	home string
	env  []string
}

func newUser(tb testing.TB, env ...string) user {
	home := tb.TempDir()
	return user{tb, home, append([]string{"LITREVIEW_HOME=" + home, "HOME=" + home, "PATH=" + os.Getenv("PATH")}, env...)}
}

// newUserOf returns a user whose sources are a new server.
func newUserOf(tb testing.TB, opts sourcetest.Options) (user, *sourcetest.Server) {
	server := sourcetest.New(tb, opts)
	return newUser(tb, server.Env()...), server
}

type process struct {
	*exec.Cmd
	tb             testing.TB
	stdout, stderr bytes.Buffer
}

func (u user) command(args ...string) *process {
	p := &process{Cmd: exec.CommandContext(u.tb.Context(), binary(u.tb), args...), tb: u.tb}
	p.Env, p.Stdout, p.Stderr = u.env, &p.stdout, &p.stderr
	return p
}

func (p *process) start() *process {
	p.tb.Helper()
	if err := p.Start(); err != nil {
		p.tb.Fatal(err)
	}
	return p
}

// exitCode waits for the process. It returns -1 for one that was killed.
func (p *process) exitCode() int {
	p.tb.Helper()
	err := p.Wait()
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
		p.tb.Fatal(err)
	}
	return p.ProcessState.ExitCode()
}

// expect waits for the process to exit with a code, and returns its stdout.
func (p *process) expect(code int) string {
	p.tb.Helper()
	if got := p.exitCode(); got != code {
		p.tb.Fatalf("%q exited with %d, want %d\n%s", p.Args[1:], got, code, &p.stderr)
	}
	return p.stdout.String()
}

func (u user) run(code int, args ...string) string {
	u.tb.Helper()
	return u.command(args...).start().expect(code)
}

func (u user) report(code int, args ...string) *review.Report {
	u.tb.Helper()
	return decoded[*review.Report](u.tb, u.run(code, append(args, "--format", "json")...))
}

func (u user) runs() []store.Run {
	u.tb.Helper()
	return decoded[[]store.Run](u.tb, u.run(exitOK, "runs", "--format", "json"))
}

// steps returns every attempt at a step in the last run.
func (u user) steps() []journal.Span {
	u.tb.Helper()
	var steps []journal.Span
	var walk func([]journal.Span)
	walk = func(spans []journal.Span) {
		for _, s := range spans {
			if s.Attempt > 0 {
				steps = append(steps, s)
			}
			walk(s.Children)
		}
	}
	walk(decoded[runTrace](u.tb, u.run(exitOK, "trace", "last", "--format", "json")).Spans)
	return steps
}

func decoded[T any](tb testing.TB, text string) (value T) {
	tb.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		tb.Fatalf("%v in %.300q", err, text)
	}
	return value
}

// sameReport fails unless two reports differ only in their runs' ids and times.
func sameReport(tb testing.TB, got, want *review.Report) {
	tb.Helper()
	lines := func(r review.Report) []string {
		r.Run, r.Usage.Seconds, r.Search.Date = "", 0, ""
		text, err := json.MarshalIndent(r, "", " ")
		if err != nil {
			tb.Fatal(err)
		}
		return strings.Split(string(text), "\n")
	}
	gotLines, wantLines := lines(*got), lines(*want)
	for i := range min(len(gotLines), len(wantLines)) {
		if gotLines[i] != wantLines[i] {
			tb.Fatalf("line %d of the report is\n%s\nwant\n%s", i+1, gotLines[i], wantLines[i])
		}
	}
}
