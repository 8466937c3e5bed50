package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"litreview/bench"
	"litreview/internal/atomicfile"
	"litreview/internal/benchview"
	"litreview/internal/render"
	"litreview/review"
)

type benchOptions struct {
	researchOptions
	config bench.Config
	output benchOutput
	modes  []string
	cases  string
	count  int
}

func (a *app) benchCommand() *cobra.Command {
	var o benchOptions
	cmd := &cobra.Command{
		Use:   "bench",
		Short: "Compare the modes on the same questions: cost, citation accuracy and coverage",
		Long: `Compare the modes on the same questions: cost, citation accuracy and coverage.

Each run is saved as it ends, so after an interruption the same command carries on.
--max-tokens, --max-cost and --timeout bound one run, and the --total flags the whole bench.`,
		Example: `  litreview bench --cases example --papers examples/papers
  litreview bench --model MODEL --judge-model MODEL --repeat 3 -o bench.json -o bench.html`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := cmp.Or(atLeastOne(cmd, "count", "repeat", "parallel"), o.output.prepare(), a.prepareResearch(cmd, &o.researchOptions)); err != nil {
				return err
			}
			return a.bench(cmd.Context(), o)
		},
	}
	o.register(cmd)
	o.output.register(cmd)
	flags := cmd.Flags()
	flags.StringVar(&o.cases, "cases", "live", "the questions: a JSON Lines `file`, or the built-in set \"live\" or \"example\"")
	flags.IntVarP(&o.count, "count", "n", 0, "run only the first `N` cases")
	flags.StringSliceVar(&o.modes, "modes", modeNames, "the modes to compare")
	flags.IntVar(&o.config.Repeat, "repeat", 1, "run each case this many `times`; 2 or more give intervals")
	flags.IntVar(&o.config.Parallel, "parallel", 1, "run this many `cases` at once")
	flags.StringVar(&o.config.Judge, "judge-model", "", "the `model` that judges whether each written sentence is supported")
	flags.IntVar(&o.config.Total.Tokens, "total-tokens", 0, "begin no case that is likely to take the bench past this many `tokens`")
	flags.Float64Var(&o.config.Total.Cost, "total-cost", 0, "likewise for this `amount`, at the prices given")
	flags.DurationVar(&o.config.Total.Time, "total-time", 0, "likewise for this much time, such as 1h")
	flags.BoolVar(&o.config.Fresh, "fresh", false, "discard the runs of an unfinished bench with these settings")
	flags.BoolVar(&o.config.KeepRuns, "keep-runs", false, "keep each run's journal, in the folder that the JSON names as its home")
	complete(cmd, "modes", modeNames...)
	cmd.AddCommand(a.benchShowCommand(), a.benchCompareCommand(), a.benchJudgeCommand())
	return cmd
}

// atLeastOne refuses a number below one in any of the flags that was given.
func atLeastOne(cmd *cobra.Command, names ...string) error {
	for _, name := range names {
		if n, err := cmd.Flags().GetInt(name); err == nil && n < 1 && cmd.Flags().Changed(name) {
			return usagef("--%s must be at least 1", name)
		}
	}
	return nil
}

func (a *app) bench(ctx context.Context, o benchOptions) error {
	cases, err := o.readCases()
	if err = cmp.Or(err, a.spare(ctx, o.inputs(o.cases), o.output.files...)); err != nil {
		return err
	}
	config := o.config
	for _, name := range o.modes {
		mode, err := openMode(strings.TrimSpace(name))
		if err != nil {
			return err
		}
		config.Modes = append(config.Modes, mode)
	}
	o.mode = modeNames[0] // the settings' own mode plays no part
	shared, err := a.configure(o.researchOptions)
	if err != nil {
		return err
	}
	o.request.Notes = a.notes(o.researchOptions)
	config.Sources, config.Server, config.Request, config.Dir = shared.Sources, shared.Server, o.request, filepath.Join(a.settings.Home, "bench")
	results, err := a.runBench(ctx, config, cases)
	if err != nil {
		if !errors.Is(err, review.ErrInvalid) {
			fmt.Fprintln(a.stderr, "The runs so far are saved, and the same command carries on.")
		}
		return err
	}
	if !a.quiet {
		fmt.Fprintln(a.stderr, "The results are saved in", render.Plain(results.File))
	}
	if err := a.writeResults(o.output, results); err != nil {
		return err
	}
	if !slices.ContainsFunc(results.Runs, func(o bench.Outcome) bool { return o.Report != nil }) {
		return errors.New("every run failed")
	}
	return nil
}

func (a *app) runBench(ctx context.Context, config bench.Config, cases []bench.Case) (*bench.Results, error) {
	display, done := a.showProgress()
	defer done()
	tell := func(done, total int) {
		if !a.quiet {
			bar{display: display}.update("bench", done, total)
		}
	}
	resumed := false
	config.Progress = func(p bench.Progress) {
		switch {
		case p.Saved && !resumed:
			resumed = true
			a.warn("carrying on an unfinished bench with these settings; --fresh would begin anew")
		case !p.Saved && p.Last.Error != "":
			a.warn(fmt.Sprintf("%s failed in %s: %s", p.Last.Case, p.Last.Mode, p.Last.Error))
		}
		tell(p.Done, p.Total)
	}
	tell(0, len(cases)*len(config.Modes)*config.Repeat)
	return bench.Run(ctx, config, cases)
}

func (o benchOptions) readCases() (cases []bench.Case, err error) {
	cases, isBuiltIn := bench.BuiltInCases(o.cases)
	if !isBuiltIn {
		cases, err = readFileWith(o.cases, bench.ReadCases)
	}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, usagef(`--cases needs a file, "live" or "example": %w`, err)
	case isBuiltIn && o.cases == "example" && o.sources.papers == "" && !o.sources.given("source"):
		return nil, usagef("the example cases are about invented papers: add --papers examples/papers")
	case o.count > 0:
		cases = cases[:min(o.count, len(cases))]
	}
	return cases, err
}

// readFileWith reads a file that the user named. Any error is one of usage.
func readFileWith[T any](path string, read func(io.Reader) (T, error)) (value T, err error) {
	file, err := os.Open(path)
	if err != nil {
		return value, usageError{err}
	}
	defer file.Close()
	if value, err = read(file); err != nil {
		return value, usagef("%s: %w", path, err)
	}
	return value, nil
}

// benchOutput says where results go: to stdout, and to any files.
type benchOutput struct {
	format  textOrJSON
	files   []string
	summary bool
}

var resultWriters = map[string]func(io.Writer, *bench.Results) error{
	".json": render.JSON[*bench.Results], ".html": benchview.HTML, ".htm": benchview.HTML, ".txt": benchview.Text,
}

func (o *benchOutput) register(cmd *cobra.Command) {
	o.format.register(cmd)
	cmd.Flags().StringArrayVarP(&o.files, "output", "o", nil, "also write the results to this .json, .html or .txt `file`; may be repeated")
	cmd.Flags().BoolVar(&o.summary, "summary", false, "write only the figures by mode, with no report, path or address: a baseline to commit")
}

func (o *benchOutput) prepare() error {
	for _, file := range o.files {
		if resultWriters[strings.ToLower(filepath.Ext(file))] == nil {
			return usagef("-o %s: name a .json, .html or .txt file", file)
		}
		if err := atomicfile.Check(file); err != nil {
			return usageError{err}
		}
	}
	return nil
}

func (a *app) writeResults(o benchOutput, results *bench.Results) error {
	if o.summary {
		results = new(*results)
		results.Runs, results.Settings.Request.Notes = []bench.Outcome{}, nil
	}
	var errs []error
	for _, file := range o.files {
		var text bytes.Buffer
		err := resultWriters[strings.ToLower(filepath.Ext(file))](&text, results)
		if err == nil {
			err = a.write(file, text.Bytes())
		}
		errs = append(errs, err)
	}
	write := benchview.Text
	if o.format.json {
		write = render.JSON
	}
	return errors.Join(append(errs, write(a.stdout, results))...)
}
