package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"litreview/internal/builtin"
	"litreview/review"
	"litreview/sources"
)

// researchOptions is how a question is researched, whichever command asks it.
type researchOptions struct {
	sources sourceOptions
	models  modelOptions
	loop    loopOptions
	mode    string
	depth   string
	request review.Request
}

func (o *researchOptions) register(cmd *cobra.Command) {
	o.sources.register(cmd)
	o.models.register(cmd, &o.request)
	o.loop.register(cmd, &o.request.Loop)
	flags := cmd.Flags()
	flags.StringVar(&o.depth, "depth", "", "how much work to do: quick, standard or deep (default standard)")
	flags.IntVar(&o.request.MaxPapers, "max-papers", 0, "choose at most this many papers to read; a model in react or harness is held to it for each call, not for the run (default 5, 12 or 30, by depth)")
	flags.IntVar(&o.request.Since, "since", 0, "only papers from this `year` on")
	flags.IntVar(&o.request.Until, "until", 0, "only papers up to this `year`")
	complete(cmd, "depth", "quick", "standard", "deep")
}

// prepareResearch fills in from the settings what the flags left open.
func (a *app) prepareResearch(cmd *cobra.Command, o *researchOptions) error {
	if cmd.Flags().Changed("max-papers") && o.request.MaxPapers < 1 {
		return usagef("--max-papers must be at least 1")
	}
	o.mode = cmp.Or(o.mode, a.settings.Mode, modeNames[0])
	o.request.Depth = review.Depth(cmp.Or(o.depth, a.settings.Depth))
	return cmp.Or(o.models.prepare(cmd, a.settings, &o.request), o.loop.prepare(a.settings, &o.request.Loop), o.sources.prepare(a.settings.Sources))
}

// inputs returns what the research reads, with more files.
func (o researchOptions) inputs(more ...string) inputs {
	return inputs{files: slices.Concat(o.loop.skillFiles, more), papers: o.sources.papers}
}

type askOptions struct {
	researchOptions
	output  outputOptions
	queries []string
}

func (a *app) askCommand() *cobra.Command {
	var o askOptions
	cmd := &cobra.Command{
		Use:   "ask QUESTION",
		Short: "Research a question, and write a cited review",
		Example: `  litreview ask "Do probiotics prevent diarrhoea?"
  litreview ask --since 2020 --depth deep -o review.md "Does exercise reduce depression?"`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return errors.New("ask needs a question, in quotes")
			}
			return nil
		},
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			o.request.Question = strings.Join(args, " ")
			if err := a.prepareResearch(cmd, &o.researchOptions); err != nil {
				return err
			}
			return a.ask(cmd.Context(), o)
		},
	}
	o.register(cmd)
	o.output.register(cmd)
	cmd.Flags().StringVar(&o.mode, "mode", "", "how to research: "+strings.Join(modeNames, ", ")+" (default workflow)")
	cmd.Flags().StringArrayVar(&o.queries, "query", nil, "search for this in place of planned queries; may be repeated")
	cmd.Flags().StringArrayVar(&o.request.Include, "include", nil, "read the paper with this `id` too, and say why it is or is not cited; may be repeated")
	cmd.Flags().BoolVar(&o.request.Approve, "approve", false, "show the queries, and search only when they are approved")
	complete(cmd, "mode", modeNames...)
	return cmd
}

func (a *app) ask(ctx context.Context, o askOptions) error {
	for _, text := range o.queries {
		q, err := sources.ParseQuery(text)
		if err != nil {
			return usageError{fmt.Errorf("--query: %w", err)}
		}
		o.request.Queries = append(o.request.Queries, q)
	}
	if err := cmp.Or(o.request.Validate(), a.spare(ctx, o.inputs(o.output.style), o.output.file), o.output.prepare()); err != nil {
		return err
	}
	if err := builtin.CanPlan(o.request); err != nil && len(o.request.Models.For(review.Planner)) == 0 {
		return err
	}
	config, err := a.configure(o.researchOptions)
	if err != nil {
		return err
	}
	o.request.Notes = a.notes(o.researchOptions)
	return a.conduct(ctx, config, o.output, func(config review.Config) (*review.Report, error) {
		return review.Ask(ctx, config, o.request)
	})
}
