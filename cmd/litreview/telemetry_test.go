package main

import (
	"strings"
	"testing"

	"litreview/internal/sourcetest"
	"litreview/internal/telemetry/otlptest"
)

func TestSpansArriveOnceAcrossResumes(t *testing.T) {
	t.Parallel()
	u, _ := newUserOf(t, sourcetest.Options{})
	collector := otlptest.New(t)
	u.env = append(u.env, "OTEL_EXPORTER_OTLP_ENDPOINT="+collector.URL)
	u.run(exitPaused, "ask", "--approve", sourcetest.Question)
	u.run(exitOK, "resume", "last", "--yes", "--all")
	u.run(exitOK, "resume", "last")

	ids, steps, roots := map[string]bool{}, 0, 0
	spans := collector.Spans()
	for _, s := range spans {
		if ids[s.ID] || s.Trace != spans[0].Trace || strings.Contains(strings.ToLower(s.Wire), "glimmerroot") {
			t.Errorf("a span is repeated, in another trace, or holds the question's words: %s", s.Wire)
		}
		if ids[s.ID] = true; s.Attributes["litreview.attempt"] != "" {
			steps++
		}
	}
	for _, s := range spans {
		if !ids[s.Parent] {
			roots++
		}
	}
	if want := len(u.steps()); steps != want || roots != 2 {
		t.Errorf("got %d steps under %d roots, want %d under 2", steps, roots, want)
	}

	collector.Close()
	p := u.command("ask", "--quiet", sourcetest.Question).start()
	if p.expect(exitOK); strings.Count(p.stderr.String(), "\n") != 1 || !strings.HasPrefix(p.stderr.String(), "warning: the trace was not sent") {
		t.Errorf("with a dead collector, stderr is %q", &p.stderr)
	}
}
