package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"litreview/bench"
	"litreview/internal/benchview"
	"litreview/internal/render"
)

func (a *app) benchShowCommand() *cobra.Command {
	var output benchOutput
	cmd := &cobra.Command{
		Use:     "show FILE",
		Short:   "Write a bench's saved results again, as tables or a page",
		Example: "  litreview bench show bench.json -o bench.html",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			results, err := readFileWith(args[0], bench.ReadResults)
			if err = cmp.Or(err, output.prepare(), a.spare(cmd.Context(), inputs{files: args}, output.files...)); err != nil {
				return err
			}
			return a.writeResults(output, results)
		},
	}
	output.register(cmd)
	return cmd
}

func (a *app) benchCompareCommand() *cobra.Command {
	var format textOrJSON
	var tolerance float64
	cmd := &cobra.Command{
		Use:     "compare OLD NEW",
		Short:   "Compare two benches on the same cases, and exit 4 if a figure other than time got worse",
		Example: "  litreview bench compare baseline.json bench.json",
		Args:    cobra.ExactArgs(2),
		RunE: func(_ *cobra.Command, args []string) error {
			return a.benchCompare(args[0], args[1], tolerance, format)
		},
	}
	format.register(cmd)
	cmd.Flags().Float64Var(&tolerance, "tolerance", 0, "let a figure move by this `fraction`: 0.02 is 2 points of a share, and 2% of a cost")
	return cmd
}

func (a *app) benchCompare(oldFile, newFile string, tolerance float64, format textOrJSON) error {
	if !(tolerance >= 0 && tolerance < 1) {
		return usagef("--tolerance is a fraction from 0 up to 1, such as 0.02")
	}
	older, oldErr := readFileWith(oldFile, bench.ReadResults)
	newer, newErr := readFileWith(newFile, bench.ReadResults)
	if err := cmp.Or(oldErr, newErr); err != nil {
		return err
	}
	comparison, err := bench.Compare(older, newer, tolerance)
	if err != nil {
		return usageError{err}
	}
	write := benchview.Comparison
	if format.json {
		write = render.JSON
	}
	if err := write(a.stdout, comparison); err != nil || len(comparison.Regressions) == 0 {
		return err
	}
	return errFindings
}
