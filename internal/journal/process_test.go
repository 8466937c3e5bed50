package journal

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"litreview/internal/store"
)

const homeVariable, fuseVariable = "JOURNAL_TEST_HOME", "JOURNAL_TEST_FUSE"

// TestMain lets the test binary resume a run, and be killed inside one of its effects.
func TestMain(m *testing.M) {
	home := os.Getenv(homeVariable)
	if home == "" {
		m.Run()
		return
	}
	ctx, fuse := context.Background(), must(strconv.Atoi(os.Getenv(fuseVariable)))
	j := must(Open(ctx, must(must(store.Open(ctx, home)).Hold(ctx, "last")), Live))
	sum := 0
	for i := range 6 {
		sum += must(Step(ctx, j.Root().Child("node"), Call{Kind: Source, Name: "add", Input: sum}, func(context.Context) (int, error) {
			if fuse--; fuse == 0 {
				must(0, must(os.FindProcess(os.Getpid())).Kill())
				select {}
			}
			fmt.Print(i, " ")
			return i, nil
		}))
	}
	fmt.Print("= ", sum)
	must(0, j.Close(ctx))
}

func TestKilledProcessesRepeatNoSavedStep(t *testing.T) {
	home := t.TempDir()
	st := must(store.Open(t.Context(), home))
	must(st.Create(t.Context(), store.NewRun{})).Release()
	must(0, st.Close())

	var log strings.Builder
	for _, fuse := range []string{"2", "1", "4", "0"} {
		cmd := exec.CommandContext(t.Context(), must(os.Executable()))
		cmd.Env = append(os.Environ(), homeVariable+"="+home, fuseVariable+"="+fuse)
		cmd.Stdout, cmd.Stderr = &log, os.Stderr
		if cmd.Run() != nil {
			log.WriteString("killed ")
		}
	}
	if got, want := log.String(), "0 killed killed 1 2 3 killed 4 5 = 15"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
