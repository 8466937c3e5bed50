// Package testenv finds what some tests need from outside the repository.
//
// A test whose need is not met is skipped, with the reason. When
// LITREVIEW_TEST_STRICT is set, as it is in CI, it fails instead.
package testenv

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/gofrs/flock"
)

// Root returns the repository's top folder.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..")
}

// Shared returns a path inside the folder "shared" beside the repository,
// which holds real papers and recorded replies that cannot be committed.
func Shared(tb testing.TB, elem ...string) string {
	tb.Helper()
	path := filepath.Join(Root(), "..", "shared", filepath.Join(elem...))
	if _, err := os.Stat(path); err != nil {
		missing(tb, "needs the shared data: %v", err)
	}
	return path
}

// Program returns the path of an installed program.
func Program(tb testing.TB, name string) string {
	tb.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		missing(tb, "needs the program %s: %v", name, err)
	}
	return path
}

// Corpus returns a folder of the shared JATS papers, which tests must not change.
// It is unpacked once, into the user's cache folder.
func Corpus(tb testing.TB) string {
	tb.Helper()
	archive := Shared(tb, "data", "papers.tar.xz")
	cache, err := os.UserCacheDir()
	if err != nil {
		missing(tb, "needs a cache folder: %v", err)
	}
	papers := filepath.Join(cache, "litreview-test", "papers")
	if _, err := os.Stat(papers); err == nil {
		return papers
	}
	if err := os.MkdirAll(filepath.Dir(papers), 0o750); err != nil {
		tb.Fatal(err)
	}
	// Packages are tested in parallel: each unpacks apart, and the first rename wins.
	draft, err := os.MkdirTemp(filepath.Dir(papers), "unpack")
	if err != nil {
		tb.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(draft) }()
	tar := exec.CommandContext(tb.Context(), Program(tb, "tar"), "-xf", archive, "-C", draft)
	if out, err := tar.CombinedOutput(); err != nil {
		missing(tb, "needs tar with xz: %v: %s", err, out)
	}
	if err := os.Rename(filepath.Join(draft, "papers"), papers); err != nil && !os.IsExist(err) {
		tb.Fatal(err)
	}
	return papers
}

func missing(tb testing.TB, format string, args ...any) {
	tb.Helper()
	if os.Getenv("LITREVIEW_TEST_STRICT") != "" {
		tb.Fatalf(format, args...)
	}
	tb.Skipf(format, args...)
}

// StandIn serves the shared papers on loopback as Europe PMC and arXiv would, until
// the test ends. flags go to the stand-in, and its log of requests to log, which may be nil.
func StandIn(tb testing.TB, log io.Writer, flags ...string) (europePMC, arXiv string) {
	tb.Helper()
	if testing.Short() {
		tb.Skip("searches the whole corpus")
	}
	args := append([]string{"-B", Shared(tb, "tools", "standin.py"), Corpus(tb)}, flags...)
	// The first start builds an index beside the papers, which two at once would spoil.
	lock := flock.New(Corpus(tb) + ".lock")
	if err := lock.Lock(); err != nil {
		tb.Fatal(err)
	}
	defer lock.Close()
	cmd := exec.CommandContext(tb.Context(), Program(tb, "python3"), args...)
	cmd.Stderr = log
	out, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _ = cmd.Wait() }) // it is killed with the test's context
	if _, err := fmt.Fscanf(out, "LITREVIEW_EUROPEPMC_URL=%s LITREVIEW_ARXIV_URL=%s\n", &europePMC, &arXiv); err != nil {
		tb.Fatal("the stand-in did not start: ", err)
	}
	return europePMC, arXiv
}
