package main

import (
	"compress/gzip"
	"flag"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"litreview/internal/render"
	"litreview/internal/sourcetest"
	"litreview/internal/store"
)

var newSample = flag.String("sample", "", "store this version's runs in this `file`, such as testdata/homes/0.2.0.db.gz")

// TestStoredSamples opens the runs that each release stored. A sample is never made again.
func TestStoredSamples(t *testing.T) {
	if *newSample != "" {
		writeSample(t, *newSample)
	}
	samples, err := filepath.Glob(filepath.Join("testdata", "homes", "*.db.gz"))
	if err != nil || len(samples) == 0 {
		t.Fatal("no sample was found:", err)
	}
	for _, sample := range samples {
		u, _ := newUserOf(t, sourcetest.Options{})
		unpackSample(t, sample, filepath.Join(u.home, store.FileName))
		runs := u.runs()
		if len(runs) != 2 || runs[0].State != store.Done || runs[1].State != store.Paused {
			t.Fatalf("%s holds %+v", sample, runs)
		}
		for _, format := range render.Formats {
			if u.run(exitOK, "show", "last", "--format", format.Name) == "" {
				t.Errorf("%s: the report in %s is empty", sample, format.Name)
			}
		}
		for _, test := range []struct{ got, want string }{
			{u.run(exitOK, "show", "last"), "The mean duration of fever was shorter with GRE than with placebo"},
			{u.run(exitOK, "trace", "last"), "europepmc.fetch"},
			{u.run(exitPaused, "show", runs[1].ID), "europepmc receives: TITLE_ABS:glimmerroot"},
			{u.run(exitOK, "resume", runs[1].ID, "--yes", "--all"), "## References"},
		} {
			if !strings.Contains(test.got, test.want) {
				t.Errorf("%s: %q is missing from:\n%s", sample, test.want, test.got)
			}
		}
	}
}

func writeSample(t *testing.T, path string) {
	u, _ := newUserOf(t, sourcetest.Options{})
	u.run(exitPaused, "ask", "--approve", sourcetest.Question)
	u.run(exitOK, "ask", sourcetest.Question)
	data := must(os.ReadFile(filepath.Join(u.home, store.FileName)))(t)
	file := must(os.Create(path))(t)
	defer file.Close()
	packer := gzip.NewWriter(file)
	must(packer.Write(data))(t)
	if err := packer.Close(); err != nil {
		t.Fatal(err)
	}
}

func unpackSample(t *testing.T, sample, path string) {
	file := must(os.Open(sample))(t)
	defer file.Close()
	if err := os.WriteFile(path, must(io.ReadAll(must(gzip.NewReader(file))(t)))(t), 0o600); err != nil {
		t.Fatal(err)
	}
}

// must turns a call's error into the end of the test.
func must[T any](value T, err error) func(testing.TB) T {
	return func(tb testing.TB) T {
		tb.Helper()
		if err != nil {
			tb.Fatal(err)
		}
		return value
	}
}
