//go:build unix

package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"litreview/internal/testenv"
)

// A cost is what a process took.
type cost struct{ seconds, cpuSeconds, megabytes float64 }

func measure(b *testing.B, cmd *exec.Cmd) cost {
	began := time.Now()
	if err := cmd.Run(); err != nil && cmd.ProcessState.ExitCode() != exitNothing {
		b.Fatalf("%q: %v\n%s", cmd.Args, err, cmd.Stderr)
	}
	state := cmd.ProcessState
	return cost{time.Since(began).Seconds(), (state.UserTime() + state.SystemTime()).Seconds(), peakMegabytes(state)}
}

func (c cost) report(b *testing.B, name string) {
	b.ReportMetric(c.seconds, name+"-s")
	b.ReportMetric(c.cpuSeconds, name+"-cpu-s")
	b.ReportMetric(c.megabytes, name+"-MB")
}

// libraryCosts is what a library of one size takes. A question's cost is that of the median one.
type libraryCosts struct{ add, again, question cost }

// BenchmarkLibrary adds the real papers, adds them again and asks 21 real questions. Then it does the
// same with ten times the papers, which needs 4 GB of disk and is left out under -short. Use -benchtime 1x.
func BenchmarkLibrary(b *testing.B) {
	corpus := testenv.Corpus(b)
	papers := must(filepath.Glob(filepath.Join(corpus, "*xml")))(b)
	binary(b)
	for b.Loop() {
		standIn, once := standInIndexing(b, corpus), measureLibrary(b, corpus, len(papers))
		standIn.report(b, "standin")
		once.add.report(b, "add")
		once.question.report(b, "question")
		b.ReportMetric(once.add.seconds/standIn.seconds, "add/standin")
		b.ReportMetric(100*once.again.seconds/once.add.seconds, "again-%")
		if testing.Short() {
			continue
		}
		tenfold := measureLibrary(b, tenCopies(b, papers), 10*len(papers))
		tenfold.add.report(b, "add10")
		tenfold.question.report(b, "question10")
		b.ReportMetric(tenfold.add.seconds/once.add.seconds, "add10/add")
		b.ReportMetric(tenfold.question.seconds/once.question.seconds, "question10/question")
	}
}

// standInIndexing runs the stand-in's indexing alone, without its server.
func standInIndexing(b *testing.B, corpus string) cost {
	link := filepath.Join(b.TempDir(), "papers") // its index is made beside this
	if err := os.Symlink(corpus, link); err != nil {
		b.Fatal(err)
	}
	const script = "import sys, pathlib; sys.path.insert(0, sys.argv[1]); import standin; standin.EuropePMC(pathlib.Path(sys.argv[2]), [])"
	cmd := exec.CommandContext(b.Context(), testenv.Program(b, "python3"), "-B", "-c", script, testenv.Shared(b, "tools"), link)
	cmd.Stderr = new(bytes.Buffer)
	return measure(b, cmd)
}

func measureLibrary(b *testing.B, folder string, want int) (costs libraryCosts) {
	u := newUser(b)
	add := u.command("library", "add", "--format", "json", folder)
	costs.add = measure(b, add.Cmd)
	if result := decoded[addResult](b, add.stdout.String()); len(result.Skipped) > 0 || result.Papers != want {
		b.Fatalf("%d of %d papers were added; skipped: %v", result.Papers, want, result.Skipped)
	}
	costs.again = measure(b, u.command("library", "add", folder).Cmd)
	var questions []cost
	lines := slices.Collect(strings.Lines(string(must(os.ReadFile(testenv.Shared(b, "data", "trials.jsonl")))(b))))
	for _, line := range lines[:21] {
		questions = append(questions, measure(b, u.command("ask", "--source", "library", decoded[struct{ Question string }](b, line).Question).Cmd))
	}
	slices.SortFunc(questions, func(x, y cost) int { return int(1e6 * (x.seconds - y.seconds)) })
	costs.question = questions[len(questions)/2]
	return costs
}

// tenCopies writes each paper ten times, with ids and a title of its own.
func tenCopies(b *testing.B, papers []string) string {
	folder := b.TempDir()
	ids := regexp.MustCompile(`(?s)<article-id[ >].*?</article-id>`)
	for i, path := range papers {
		data := ids.ReplaceAll(must(os.ReadFile(path))(b), nil)
		for n := 10 * i; n < 10*i+10; n++ {
			text := bytes.Replace(data, []byte("<article-meta>"), fmt.Appendf(nil, `<article-meta><article-id pub-id-type="pmcid">PMC%d</article-id>`, 90_000_000+n), 1)
			text = bytes.Replace(text, []byte("</article-title>"), fmt.Appendf(nil, " (copy %d)</article-title>", n%10), 1)
			if err := os.WriteFile(filepath.Join(folder, fmt.Sprintf("%d.xml", n)), text, 0o600); err != nil {
				b.Fatal(err)
			}
		}
	}
	return folder
}
