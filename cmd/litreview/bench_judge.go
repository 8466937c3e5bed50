package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"litreview/internal/benchview"
	"litreview/internal/calibrate"
	"litreview/internal/llm"
	"litreview/internal/render"
	"litreview/review"
)

type benchJudgeOptions struct {
	model                string
	count, batch, window int
	seed                 uint64
	timeout              time.Duration
	format               textOrJSON
}

func (a *app) benchJudgeCommand() *cobra.Command {
	var o benchJudgeOptions
	cmd := &cobra.Command{
		Use:   "judge FILE",
		Short: "Measure a judge on labelled claims: accuracy, macro-F1 and Cohen's kappa",
		Long: `Measure a judge on labelled claims: accuracy, macro-F1 and Cohen's kappa.

FILE is JSON Lines, each with a "claim", a "passage", and a "label": supported, contradicted or unsupported.
Claims are judged in a random order, so if the judging is cut short, those so far are scored as a sample.`,
		Example: "  litreview bench judge claims.jsonl --judge-model MODEL -n 100",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := atLeastOne(cmd, "count", "batch", "context-window"); err != nil {
				return err
			}
			return a.benchJudge(cmd.Context(), args[0], o)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&o.model, "judge-model", "", "the `model` to measure (default the settings' judge, or their model)")
	flags.IntVarP(&o.count, "count", "n", 0, "judge a random sample of `N` claims (default all)")
	flags.Uint64Var(&o.seed, "seed", 1, "the seed of the sample")
	flags.IntVar(&o.batch, "batch", 8, "judge at most this many `claims` in one call")
	flags.IntVar(&o.window, "context-window", 0, "`tokens` that the model can take at once (default 32768)")
	flags.DurationVar(&o.timeout, "timeout", 0, "stop after this long, and score the claims judged so far")
	o.format.register(cmd)
	return cmd
}

func (a *app) benchJudge(ctx context.Context, file string, o benchJudgeOptions) error {
	models := slices.Concat(modelList(o.model), a.settings.Roles[string(review.Judge)], modelList(a.settings.Model))
	if len(models) == 0 {
		return usagef("name the judge with --judge-model")
	}
	claims, err := readFileWith(file, calibrate.Read)
	if err != nil {
		return err
	}
	sample := calibrate.Sample(claims, o.count, o.seed)
	c := benchview.Calibration{Model: models[0], Claims: len(claims), Sample: len(sample), Seed: o.seed, Batch: o.batch}
	err = a.judgeClaims(ctx, sample, o, &c)
	if len(c.Verdicts) == 0 {
		return err
	}
	if len(c.Verdicts) < len(sample) {
		a.warn(fmt.Sprintf("only %d of the %d claims were judged", len(c.Verdicts), len(sample)))
	}
	if errors.Is(err, errJudgeTime) {
		err = nil
	}
	c.ThreeLabels, c.Support = calibrate.Score(c.Verdicts), calibrate.ScoreSupport(c.Verdicts)
	if o.format.json {
		return cmp.Or(render.JSON(a.stdout, c), err)
	}
	return cmp.Or(c.Text(a.stdout), err)
}

var errJudgeTime = errors.New("the time ran out before a claim was judged: raise --timeout, or lower --batch")

// judgeClaims fills in c's verdicts and their cost.
func (a *app) judgeClaims(ctx context.Context, claims []calibrate.Claim, o benchJudgeOptions, c *benchview.Calibration) error {
	client, err := llm.New(llm.Options{BaseURL: a.settings.BaseURL, APIKey: a.settings.APIKey, RequestsPerMinute: a.settings.RequestsPerMinute})
	if err != nil {
		return usageError{err}
	}
	if o.timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, o.timeout, errJudgeTime)
		defer cancel()
	}
	chat := func(ctx context.Context, request llm.Request) (llm.Reply, error) {
		request.Model, request.Temperature = c.Model, new(0.0)
		reply, err := client.Chat(ctx, request)
		sum, u := c.Usage, reply.Usage
		c.Usage = llm.Usage{Input: sum.Input + u.Input, Cached: sum.Cached + u.Cached, Output: sum.Output + u.Output, Estimated: sum.Estimated || u.Estimated}
		return reply, err
	}
	display, done := a.showProgress()
	defer done()
	began := time.Now()
	c.Verdicts, err = calibrate.Judge(ctx, chat, claims, calibrate.Options{
		Batch: o.batch, Room: review.Models{ContextWindow: cmp.Or(o.window, a.settings.ContextWindow)}.PromptRoom(),
		Progress: func(done int) {
			if !a.quiet {
				bar{display: display}.update("judge", done, len(claims))
			}
		},
	})
	c.Seconds = time.Since(began).Seconds()
	if err != nil {
		return cmp.Or(context.Cause(ctx), err)
	}
	return nil
}
