package modes_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"litreview/internal/journal"
	"litreview/internal/llm/llmtest"
	"litreview/internal/sourcetest"
	"litreview/internal/store"
	"litreview/modes/harness"
	"litreview/modes/react"
	"litreview/modes/workflow"
	"litreview/review"
	"litreview/sources"
	"litreview/sources/arxiv"
	"litreview/sources/europepmc"
)

var (
	loopModes = []review.Mode{react.Mode{}, harness.Mode{}}
	allModes  = append([]review.Mode{workflow.Mode{}}, loopModes...)
)

// A lab is one mode with its own sources, model and home.
type lab struct {
	*testing.T
	sources *sourcetest.Server
	model   *llmtest.Server // nil for the built-in engine
	config  review.Config
	request review.Request
}

func newLab(t *testing.T, mode review.Mode, script llmtest.Script) *lab {
	t.Helper()
	l := &lab{T: t, sources: sourcetest.New(t, sourcetest.Options{}), request: review.Request{Question: sourcetest.Question}}
	l.config = review.Config{Home: t.TempDir(), Mode: mode, Sources: open(t, l.sources.EuropePMCURL, l.sources.ArxivURL)}
	if script != nil {
		l.model = llmtest.New(t, script)
		l.config.Server.BaseURL, l.request.Models.Default = l.model.URL, []string{"scripted"}
	}
	return l
}

func open(t *testing.T, europePMC, arXiv string) []sources.Source {
	t.Helper()
	e, err := europepmc.New(europepmc.Options{BaseURL: europePMC})
	if err != nil {
		t.Fatal(err)
	}
	a, err := arxiv.New(arxiv.Options{BaseURL: arXiv})
	if err != nil {
		t.Fatal(err)
	}
	return []sources.Source{e, a}
}

func each(t *testing.T, modes []review.Mode, test func(*testing.T, review.Mode)) {
	t.Parallel()
	for _, mode := range modes {
		t.Run(mode.Name(), func(t *testing.T) {
			t.Parallel()
			test(t, mode)
		})
	}
}

func (l *lab) ask() *review.Report {
	l.Helper()
	report, err := review.Ask(l.Context(), l.config, l.request)
	if err != nil {
		l.Fatal(err)
	}
	return report
}

func (l *lab) resume(answer *review.Answer) (*review.Report, error) {
	return review.Resume(l.Context(), l.config, "last", review.ResumeOptions{Answer: answer})
}

// told returns all that tools have told the model.
func (l *lab) told() string {
	var b strings.Builder
	for _, r := range l.model.Requests() {
		for _, m := range r.Messages {
			if m.Role == "tool" {
				b.WriteString(m.Content + "\n")
			}
		}
	}
	return b.String()
}

func (l *lab) want(report *review.Report, status review.Status, warning review.WarningKind) {
	l.Helper()
	if report.Status != status || len(report.Sections) == 0 {
		l.Fatalf("status %s with %d sections, want %s with some; warnings: %v", report.Status, len(report.Sections), status, report.Warnings)
	}
	for _, w := range report.Warnings {
		if w.Kind == warning {
			return
		}
	}
	if warning != "" {
		l.Fatalf("no warning of kind %s in %v", warning, report.Warnings)
	}
}

// timeless returns a report as JSON, without what differs between two runs that did the same.
func timeless(report *review.Report) string {
	r := *report
	r.Run, r.Usage.Seconds = "", 0
	text, _ := json.MarshalIndent(r, "", " ")
	return string(text)
}

// spans returns every span of the last run's trace, parents first.
func (l *lab) spans() []journal.Span {
	l.Helper()
	st, err := store.Open(l.Context(), l.config.Home)
	if err != nil {
		l.Fatal(err)
	}
	defer st.Close()
	run, err := st.Find(l.Context(), "last")
	if err != nil {
		l.Fatal(err)
	}
	all, err := journal.Trace(l.Context(), st, run.ID)
	if err != nil {
		l.Fatal(err)
	}
	for i := 0; i < len(all); i++ {
		all = append(all, all[i].Children...)
	}
	return all
}

func savedModelCalls(l *lab) (n int) {
	for _, s := range l.spans() {
		if s.Kind == journal.Model && s.Outcome == journal.OK {
			n++
		}
	}
	return n
}

// noted reports whether the trace holds a decision.
func (l *lab) noted(name, label string) bool {
	return slices.ContainsFunc(l.spans(), func(s journal.Span) bool { return s.Name == name && strings.Contains(s.Label, label) })
}
