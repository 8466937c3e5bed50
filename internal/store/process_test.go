package store

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strconv"
	"testing"
	"time"
)

const roleVariable, homeVariable = "STORE_TEST_ROLE", "STORE_TEST_HOME"

// TestMain lets the test binary play another process.
func TestMain(m *testing.M) {
	ctx, home := context.Background(), os.Getenv(homeVariable)
	switch os.Getenv(roleVariable) {
	case "share":
		fmt.Println("ready")
		must(io.ReadAll(os.Stdin))
		share(ctx, home)
	case "save until killed":
		h := must(must(Open(ctx, home)).Create(ctx, NewRun{}))
		for n := 1; ; n++ {
			must(0, h.Save(ctx, time.Duration(n), Entry{Number: n, Record: []byte("r"), Value: noise(byte(n), 9000)}))
			fmt.Println(n)
		}
	default:
		m.Run()
	}
}

// share does what a few commands in a row do.
func share(ctx context.Context, home string) {
	for range 3 {
		s := must(Open(ctx, home))
		h := must(s.Create(ctx, NewRun{}))
		for n := range 3 {
			must(s.CacheGet(ctx, strconv.Itoa(n), time.Hour))
			must(0, s.CachePut(ctx, strconv.Itoa(n), noise(byte(n), 9000)))
			must(0, s.CachePut(ctx, h.ID, noise(byte(n+10), 9000)))
			must(0, h.Save(ctx, 0, Entry{Number: n, Record: []byte("r"), Value: noise(byte(n), 9000)}))
		}
		must(0, h.Finish(ctx, Done, "", []byte("report")))
		h.Release()
		for _, run := range must(s.List(ctx, 0)) {
			if run.State == Interrupted {
				panic("a live run was listed as interrupted")
			}
		}
		must(s.TrimCache(ctx, 0))
		must(0, s.Close())
	}
}

type process struct {
	*exec.Cmd
	stdin io.Closer
	lines *bufio.Scanner
}

func start(t *testing.T, role, home string) process {
	cmd := exec.CommandContext(t.Context(), must(os.Executable()))
	cmd.Env = append(os.Environ(), roleVariable+"="+role, homeVariable+"="+home)
	cmd.Stderr = os.Stderr
	p := process{cmd, must(cmd.StdinPipe()), bufio.NewScanner(must(cmd.StdoutPipe()))}
	check(t, cmd.Start())
	if !p.lines.Scan() {
		t.Fatal("the process said nothing")
	}
	return p
}

func TestEightProcessesShareAFreshHome(t *testing.T) {
	home := t.TempDir()
	var processes []process
	for range 8 {
		processes = append(processes, start(t, "share", home))
	}
	for _, p := range processes {
		p.stdin.Close()
	}
	for _, p := range processes {
		if err := p.Wait(); err != nil {
			t.Error(err)
		}
	}
	if s := openAt(t, home); count(s, "runs WHERE state = 'done'") != 24 || count(s, "entries") != 72 {
		t.Errorf("%d runs and %d entries, want 24 and 72", count(s, "runs"), count(s, "entries"))
	}
}

func TestKilledProcess(t *testing.T) {
	ctx, home := t.Context(), t.TempDir()
	p := start(t, "save until killed", home)
	s := openAt(t, home)
	if state := must(s.List(ctx, 0))[0].State; state != Running {
		t.Errorf("a live run is %s", state)
	}
	if _, err := s.Hold(ctx, "last"); !errors.Is(err, ErrHeld) {
		t.Errorf("a second holder got %v", err)
	}
	check(t, s.Close())

	check(t, p.Process.Kill())
	saved := 1
	for p.lines.Scan() {
		saved++
	}
	if p.Wait() == nil {
		t.Fatal("the process was not killed")
	}

	s = openAt(t, home)
	if state := must(s.List(ctx, 0))[0].State; state != Interrupted {
		t.Errorf("a killed run is listed as %s", state)
	}
	h := must(s.Hold(ctx, "last"))
	defer h.Release()
	if h.State != Interrupted || h.Active < time.Duration(saved) || !bytes.Equal(must(s.Value(ctx, h.ID, saved)), noise(byte(saved), 9000)) {
		t.Errorf("after %d saves: %+v, with %d entries", saved, h.Run, count(s, "entries"))
	}
}
