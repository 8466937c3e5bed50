package main

import (
	"cmp"
	"context"
	"errors"

	"litreview/internal/progress"
	"litreview/internal/render"
	"litreview/internal/telemetry"
	"litreview/review"
)

// conduct carries out a run that start begins or resumes: it shows progress, asks for approval, and writes the outcome.
func (a *app) conduct(ctx context.Context, config review.Config, output outputOptions, start func(review.Config) (*review.Report, error)) error {
	display, done := a.showProgress()
	var run string
	config.Progress = func(e review.Event) {
		run = e.Run
		a.tell(display, e)
	}
	if p, ok := a.prompter(display); ok {
		config.Approver = p.approve
	}
	report, err := start(config)
	done()
	if stopped, ok := errors.AsType[*review.RunError](err); ok && stopped.Proposal != nil {
		err = cmp.Or(a.writePause(output, *stopped.Proposal), err)
	} else if err == nil {
		run, err = report.Run, a.writeReport(output, report)
	}
	if run != "" {
		a.exportTrace(ctx, run)
	}
	return err
}

// showProgress puts a display in front of stderr until done is called, so that no warning lands in its live line.
func (a *app) showProgress() (display *progress.Display, done func()) {
	stderr := a.stderr
	display = progress.New(stderr)
	a.stderr = display
	return display, func() {
		display.Clear()
		a.stderr = stderr
	}
}

func (a *app) tell(display *progress.Display, e review.Event) {
	switch {
	case e.Warning:
		a.warn(e.Text)
	case !a.quiet:
		display.Update(render.Plain(e.Stage), render.Plain(e.Text))
	}
}

// exportTrace sends a stored run's new spans to OpenTelemetry, if a collector is set. A failure is only a warning.
func (a *app) exportTrace(ctx context.Context, run string) {
	if err := telemetry.Export(ctx, a.settings.Home, run); err != nil {
		a.warn("the trace was not sent to OpenTelemetry: " + err.Error())
	}
}
