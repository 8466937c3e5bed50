package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"litreview/review"
)

func (a *app) showCommand() *cobra.Command {
	return a.reportCommand("show", "Write a stored run's report, in any format", a.show)
}

func (a *app) replayCommand() *cobra.Command {
	return a.reportCommand("replay", "Run a run again from its journal alone, and check that the report is the same", a.replay)
}

// reportCommand returns a command that writes a report of one stored run.
func (a *app) reportCommand(name, short string, run func(context.Context, string, outputOptions) error) *cobra.Command {
	var output outputOptions
	cmd := &cobra.Command{
		Use:               name + " RUN",
		Short:             short,
		Long:              short + ".\n\n" + runHelp,
		Args:              oneRun,
		ValidArgsFunction: a.completeRun,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := output.prepare(); err != nil {
				return err
			}
			return run(cmd.Context(), args[0], output)
		},
	}
	output.register(cmd)
	return cmd
}

func (a *app) show(ctx context.Context, run string, output outputOptions) error {
	saved, err := review.Load(ctx, a.settings.Home, run)
	if err == nil {
		err = a.spare(ctx, storedInputs(saved, output.style), output.file)
	}
	switch {
	case err != nil:
		return err
	case saved.Proposal != nil:
		if err := a.writePause(output, *saved.Proposal); err != nil {
			return err
		}
		return review.ErrPaused
	case saved.Report != nil:
		return a.writeStored(output, saved.Report)
	case saved.State == review.StateBlocked:
		return fmt.Errorf("run %s was %w, and has no report", saved.Run, review.ErrRejected)
	case saved.State == review.StateRunning:
		return fmt.Errorf("run %s is still running, and has no report yet", saved.Run)
	}
	return &review.RunError{Run: saved.Run, Err: fmt.Errorf("run %s has no report: its state is %s", saved.Run, saved.State)}
}

func (a *app) replay(ctx context.Context, run string, output outputOptions) error {
	saved, config, err := a.reopen(ctx, run)
	if err != nil {
		return err
	}
	if err := a.spare(ctx, storedInputs(saved, output.style), output.file); err != nil {
		return err
	}
	report, err := review.Replay(ctx, config, saved.Run)
	if err != nil {
		return err
	}
	if !a.quiet {
		fmt.Fprintf(a.stderr, "The replay of run %s gives the stored report.\n", saved.Run)
	}
	return a.writeStored(output, report)
}

// writeStored writes the report of an earlier run, whose lack of evidence is no fault of this command.
func (a *app) writeStored(output outputOptions, report *review.Report) error {
	if err := a.writeReport(output, report); !errors.Is(err, errFindings) {
		return err
	}
	return nil
}
