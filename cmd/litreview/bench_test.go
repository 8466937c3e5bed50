//go:build unix

package main

import (
	"bufio"
	"io"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"litreview/internal/testenv"
)

// countTexts returns a log for the stand-in, and a count of the full texts that it records.
func countTexts(b *testing.B) (io.Writer, *atomic.Int64) {
	r, w := io.Pipe()
	b.Cleanup(func() { _ = w.Close() })
	texts := new(atomic.Int64)
	go func() {
		for log := bufio.NewScanner(r); log.Scan(); {
			if strings.Contains(log.Text(), "/fullTextXML") || strings.Contains(log.Text(), "/html/") || strings.Contains(log.Text(), "/pdf/") {
				texts.Add(1)
			}
		}
	}()
	return w, texts
}

// BenchmarkAsk asks real questions in turn, each in a fresh home and then once more. Use -benchtime 30x.
func BenchmarkAsk(b *testing.B) {
	var questions []string
	for line := range strings.Lines(string(must(os.ReadFile(testenv.Shared(b, "data", "trials.jsonl")))(b))) {
		questions = append(questions, decoded[struct{ Question string }](b, line).Question)
	}
	for _, delay := range []string{"0", "0.3"} {
		b.Run("delay="+delay, func(b *testing.B) {
			log, texts := countTexts(b)
			env := standIn(b, log, "--delay", delay)
			binary(b)
			var seconds, megabytes []float64
			var refetched int64
			for b.Loop() {
				u, question := newUser(b, env...), questions[len(seconds)%len(questions)]
				began := time.Now()
				p := u.command("ask", question).start()
				if code := p.exitCode(); code != exitOK && code != exitNothing {
					b.Fatalf("%s: %s", question, &p.stderr)
				}
				seconds, megabytes = append(seconds, time.Since(began).Seconds()), append(megabytes, peakMegabytes(p.ProcessState))
				b.StopTimer()
				before := texts.Load()
				u.run(p.ProcessState.ExitCode(), "ask", question)
				refetched += texts.Load() - before
				b.StartTimer()
			}
			slices.Sort(seconds)
			slices.Sort(megabytes)
			b.ReportMetric(seconds[len(seconds)/2], "median-s")
			b.ReportMetric(slices.Max(seconds), "max-s")
			b.ReportMetric(megabytes[len(megabytes)/2], "median-MB")
			b.ReportMetric(slices.Max(megabytes), "max-MB")
			b.ReportMetric(float64(texts.Load()-refetched), "fetched")
			b.ReportMetric(float64(refetched), "refetched")
		})
	}
}

func peakMegabytes(state *os.ProcessState) float64 {
	peak := float64(state.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS == "darwin" {
		return peak / 1e6
	}
	return peak * 1024 / 1e6
}
