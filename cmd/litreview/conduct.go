package main

import (
	"context"
	"fmt"

	"litreview/internal/render"
	"litreview/review"
)

// conduct carries out a run that start begins or resumes: it shows progress, asks for approval, and writes the outcome.
func (a *app) conduct(_ context.Context, config review.Config, output outputOptions, start func(review.Config) (*review.Report, error)) error {
	config.Progress = func(e review.Event) { fmt.Fprintf(a.stderr, "%s: %s\n", e.Stage, render.Plain(e.Text)) }
	report, err := start(config)
	if err != nil {
		return err
	}
	return a.writeReport(output, report)
}
