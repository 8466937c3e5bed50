package main

import (
	"bufio"
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"litreview/review"
)

type resumeOptions struct {
	output                  outputOptions
	yes, all, reject, retry bool
	queries                 string
}

func (a *app) resumeCommand() *cobra.Command {
	var o resumeOptions
	cmd := &cobra.Command{
		Use:   "resume RUN",
		Short: "Carry on with a run that paused, failed or was interrupted",
		Long:  "Carry on with a run, with its own settings, repeating no saved step.\n\n" + runHelp,
		Example: `  litreview resume last
  litreview resume 0d64 --yes
  litreview resume 0d64 --queries edited.txt`,
		Args:              oneRun,
		ValidArgsFunction: a.completeRun,
		RunE: func(cmd *cobra.Command, args []string) error {
			if cmd.Flags().Changed("queries") && o.queries == "" {
				return usagef("--queries needs a file, or - for stdin")
			}
			return a.resume(cmd.Context(), args[0], o)
		},
	}
	o.output.register(cmd)
	flags := cmd.Flags()
	flags.BoolVarP(&o.yes, "yes", "y", false, "approve the plan that the run showed")
	flags.BoolVar(&o.all, "all", false, "also approve whatever the run proposes later")
	flags.BoolVar(&o.reject, "reject", false, "reject the plan, which ends the run")
	flags.StringVar(&o.queries, "queries", "", "search for the queries in this `file` instead, one on each line (- for stdin)")
	flags.BoolVar(&o.retry, "retry", false, "also try again what a partial run had to work around")
	cmd.MarkFlagsMutuallyExclusive("yes", "reject", "queries")
	cmd.MarkFlagsMutuallyExclusive("all", "reject")
	return cmd
}

func (a *app) resume(ctx context.Context, run string, o resumeOptions) error {
	if err := o.output.prepare(); err != nil {
		return err
	}
	saved, config, err := a.reopen(ctx, run)
	if err != nil {
		return err
	}
	if err := a.spare(ctx, storedInputs(saved, o.output.style, o.queries), o.output.file); err != nil {
		return err
	}
	answer, err := a.answer(ctx, o)
	if err != nil {
		return err
	}
	return a.conduct(ctx, config, o.output, func(config review.Config) (*review.Report, error) {
		return review.Resume(ctx, config, saved.Run, review.ResumeOptions{Answer: answer, Retry: o.retry})
	})
}

// reopen returns a stored run and what it was done with.
func (a *app) reopen(ctx context.Context, run string) (review.Saved, review.Config, error) {
	saved, err := review.Load(ctx, a.settings.Home, run)
	if err != nil {
		return saved, review.Config{}, err
	}
	config, err := a.reconfigure(saved)
	return saved, config, err
}

// answer returns what the flags say to a paused run, or nil if they say nothing.
func (a *app) answer(ctx context.Context, o resumeOptions) (answer *review.Answer, err error) {
	answer = &review.Answer{Reject: o.reject, Rest: o.all}
	switch o.queries {
	case "":
		if !o.yes && !o.all && !o.reject {
			return nil, nil
		}
	case "-":
		answer.Queries, err = readQueries(&keyboard{ctx: ctx, keys: bufio.NewReader(a.stdin)})
	default:
		answer.Queries, err = readQueriesFile(o.queries)
	}
	if err != nil {
		return nil, usageError{fmt.Errorf("--queries %s: %w", o.queries, err)}
	}
	return answer, nil
}
