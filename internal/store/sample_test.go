package store_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"testing"

	"litreview/internal/journal"
	"litreview/internal/store"
)

var newSample = flag.String("sample", "", "write a sample of the current format to this `file`")

// sampleRun leaves one record of each sort. It must not change: the samples of
// earlier formats are replayed through it.
func sampleRun(ctx context.Context, root *journal.Scope) (string, error) {
	node := root.Child("search")
	node.Note("permission", "allowed")
	paper, _ := journal.Step(ctx, node, journal.Call{Kind: journal.Source, Name: "fetch", Input: "P1"},
		func(context.Context) ([]byte, error) { return []byte("paper"), nil })
	_, down := journal.Step(ctx, node, journal.Call{Kind: journal.Source, Name: "fetch", Input: "P2"},
		func(context.Context) ([]byte, error) { return nil, journal.WithCode(errors.New("down"), "503") })
	node.End(nil)
	draft, _ := journal.Metered(ctx, root, journal.Call{Kind: journal.Model, Name: "write", Model: "m", Role: "write"},
		func(context.Context) (string, journal.Tokens, error) {
			return "draft", journal.Tokens{Input: 9, Cached: 4, Output: 2}, nil
		})
	_, err := journal.Step(ctx, root, journal.Call{Kind: journal.Person, Name: "approve", Input: "plan"},
		func(context.Context) (bool, error) { return false, journal.ErrPaused })
	return fmt.Sprintf("%s %v %s %s %v", paper, down, journal.Code(down), draft, root.Totals().ByRole), err
}

func get[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func writeSample(t *testing.T, path string) {
	ctx := t.Context()
	s := get(store.Open(ctx, t.TempDir()))
	run := get(s.Create(ctx, store.NewRun{Question: "Why?", Mode: "workflow", Version: "1.0", Settings: []byte("settings")}))
	defer run.Release()
	j := get(journal.Open(ctx, run, journal.Live))
	_, pause := sampleRun(ctx, j.Root())
	get(0, errors.Join(j.Close(ctx), run.Finish(ctx, store.Paused, pause.Error(), []byte("plan")),
		s.CachePut(ctx, "P1", []byte("paper")),
		s.ChangeLibrary(ctx, func(l store.Library) error {
			return l.Put(ctx, store.NewPaper("P2", []byte("record"), []byte("text")), []string{"doi:10.1000/2"})
		}), s.Close()))
	get(0, os.WriteFile(path, get(os.ReadFile(s.Path())), 0o600))
}

func TestSamplesOfEveryFormat(t *testing.T) {
	if *newSample != "" {
		writeSample(t, *newSample)
	}
	for version := 1; version <= store.Version; version++ {
		t.Run(fmt.Sprint(version), func(t *testing.T) {
			ctx, home := t.Context(), t.TempDir()
			get(0, os.WriteFile(filepath.Join(home, store.FileName), get(os.ReadFile(fmt.Sprintf("testdata/v%d.db", version))), 0o600))
			s := get(store.Open(ctx, home))
			defer s.Close()
			run := get(s.Hold(ctx, "last"))
			defer run.Release()

			replayed, err := sampleRun(ctx, get(journal.Open(ctx, run, journal.Replay)).Root())
			if !errors.Is(err, journal.ErrPaused) {
				t.Errorf("the replay ended with %v, want a pause", err)
			}
			spans := get(journal.Trace(ctx, s, run.ID))
			got := fmt.Sprintf("%s %s %s %s (%s) | %s %s %s | %s | %d %d", run.Question, run.Mode, run.Version, run.State, run.Reason,
				get(s.Settings(ctx, run.ID)), get(s.Result(ctx, run.ID)), get(s.CacheGet(ctx, "P1", math.MaxInt64)),
				replayed, len(spans), len(spans[0].Children))
			const want = "Why? workflow 1.0 paused (paused for an answer at approve) | settings plan paper | " +
				"paper down 503 draft map[write:{1 {9 4 2 false}}] | 3 3"
			if got != want {
				t.Errorf("got  %s\nwant %s", got, want)
			}
			papers := get(s.Library().Find(ctx, []string{"doi:10.1000/2"}))
			if len(papers) != 1 || string(papers[0].Record) != "record" || string(get(s.Library().Text(ctx, papers[0].Digest))) != "text" {
				t.Errorf("the library holds %+v, want the paper with its record and text", papers)
			}
		})
	}
}
