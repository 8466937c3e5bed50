package workflow

import (
	"slices"
	"strings"
	"testing"

	"litreview/internal/llm/llmtest"
	"litreview/internal/modeltest"
	"litreview/internal/sourcetest"
	"litreview/review"
	"litreview/sources"
	"litreview/sources/europepmc"
)

// scripts names the tasks at which a model is not the honest one.
type scripts = map[modeltest.Task]llmtest.Script

// A rig is the workflow, the example papers and a scripted model.
type rig struct {
	*testing.T
	model   *llmtest.Server
	config  review.Config
	request review.Request
}

func newRig(t *testing.T, script llmtest.Script) *rig {
	t.Helper()
	return newRigAt(t, sourcetest.New(t, sourcetest.Options{}).EuropePMCURL, script)
}

func newRigAt(t *testing.T, europePMC string, script llmtest.Script) *rig {
	t.Helper()
	source, err := europepmc.New(europepmc.Options{BaseURL: europePMC})
	if err != nil {
		t.Fatal(err)
	}
	model := llmtest.New(t, script)
	return &rig{
		T: t, model: model,
		config:  review.Config{Mode: Mode{}, Sources: []sources.Source{source}, Server: review.Server{BaseURL: model.URL}},
		request: review.Request{Question: sourcetest.Question, Models: review.Models{Default: []string{"scripted"}}},
	}
}

func (r *rig) ask() *review.Report {
	r.Helper()
	report, err := review.Ask(r.Context(), r.config, r.request)
	if err != nil {
		r.Fatal(err)
	}
	return report
}

func (r *rig) asked(task modeltest.Task) []llmtest.Request {
	return modeltest.Only(task, r.model.Requests())
}

func sentences(report *review.Report) []review.Sentence {
	var all []review.Sentence
	for _, section := range report.Sections {
		all = append(all, section.Sentences...)
	}
	return all
}

func count(report *review.Report, standing review.Standing) int {
	return len(slices.DeleteFunc(sentences(report), func(s review.Sentence) bool { return s.Standing != standing }))
}

func says(report *review.Report, text string) bool {
	return slices.ContainsFunc(sentences(report), func(s review.Sentence) bool { return strings.Contains(s.Text, text) })
}

func warns(report *review.Report, kind review.WarningKind, text string) bool {
	return slices.ContainsFunc(report.Warnings, func(w review.Warning) bool { return w.Kind == kind && strings.Contains(w.Text, text) })
}

func isShortAnswer(r llmtest.Request) bool { return strings.Contains(r.Text(), "Answer the question") }

// inParts plans the example question as two sub-questions.
func inParts() llmtest.Script {
	return modeltest.Planned(sourcetest.Question, english("Does glimmerroot shorten the duration of fever?", "Does glimmerroot cause nausea or liver injury?")...)
}

func english(questions ...string) []modeltest.SubQuestion {
	var parts []modeltest.SubQuestion
	for _, q := range questions {
		parts = append(parts, modeltest.SubQuestion{Question: q, English: q})
	}
	return parts
}
