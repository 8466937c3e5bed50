package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"litreview/internal/render"
	"litreview/internal/store"
)

const runHelp = `RUN is a run's id, the start of one, or "last".`

func oneRun(cmd *cobra.Command, args []string) error {
	if len(args) != 1 {
		return fmt.Errorf(`%s needs one run: its id, the start of it, or "last"`, cmd.Name())
	}
	return nil
}

// A textOrJSON is the --format of a command whose result is not a report.
type textOrJSON struct{ json bool }

func (f *textOrJSON) register(cmd *cobra.Command) {
	cmd.Flags().Var(f, "format", "text or json")
	complete(cmd, "format", "text", "json")
}

func (*textOrJSON) Type() string { return "string" }

func (f *textOrJSON) String() string {
	if f.json {
		return "json"
	}
	return "text"
}

func (f *textOrJSON) Set(name string) error {
	if f.json = strings.EqualFold(name, "json"); !f.json && !strings.EqualFold(name, "text") {
		return errors.New("use text or json")
	}
	return nil
}

func (a *app) runsCommand() *cobra.Command {
	var format textOrJSON
	var limit int
	cmd := &cobra.Command{
		Use:   "runs",
		Short: "List the stored runs, newest first",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if limit < 0 {
				return usagef("--limit cannot be negative: give 0 for all runs")
			}
			return a.runs(cmd.Context(), limit, format)
		},
	}
	format.register(cmd)
	cmd.Flags().IntVar(&limit, "limit", 20, "list at most this many, or all if 0")
	cmd.AddCommand(&cobra.Command{
		Use:               "rm RUN...",
		Short:             "Remove runs, with their reports and journals",
		Long:              "Remove runs, with their reports and journals.\n\n" + runHelp,
		Args:              cobra.MinimumNArgs(1),
		ValidArgsFunction: a.completeRun,
		RunE:              func(cmd *cobra.Command, args []string) error { return a.removeRuns(cmd.Context(), args) },
	})
	return cmd
}

func (a *app) listRuns(ctx context.Context, limit int) ([]store.Run, error) {
	st, err := store.Open(ctx, a.settings.Home)
	if err != nil {
		return nil, err
	}
	defer st.Close()
	return st.List(ctx, limit)
}

func (a *app) runs(ctx context.Context, limit int, format textOrJSON) error {
	runs, err := a.listRuns(ctx, limit)
	switch {
	case err != nil:
		return err
	case format.json:
		return render.JSON(a.stdout, append([]store.Run{}, runs...))
	case len(runs) == 0:
		fmt.Fprintln(a.stderr, "No run is stored. Start one with: litreview ask QUESTION")
		return nil
	}
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "RUN\tSTARTED\tSTATE\tMODE\tQUESTION")
	for _, run := range runs {
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\n", run.ID, run.Created.Local().Format("2006-01-02 15:04"),
			stateText(run), render.Plain(run.Mode), render.Shorten(render.Plain(run.Question), 70))
	}
	return cmp.Or(table.Flush(), a.write("", []byte(text.String())))
}

// stateText returns a run's state, with its reason if that is a word.
func stateText(run store.Run) string {
	if run.Reason == "" || run.State == store.Failed {
		return string(run.State)
	}
	return fmt.Sprintf("%s (%s)", run.State, render.Plain(run.Reason))
}

// removeRuns removes nothing unless every name is that of a run.
func (a *app) removeRuns(ctx context.Context, names []string) error {
	st, err := store.Open(ctx, a.settings.Home)
	if err != nil {
		return err
	}
	defer st.Close()
	var ids []string
	for _, name := range names {
		run, err := st.Find(ctx, name)
		if err != nil {
			return err
		}
		if !slices.Contains(ids, run.ID) {
			ids = append(ids, run.ID)
		}
	}
	var failures []error
	for _, id := range ids {
		if err := st.Remove(ctx, id); err != nil {
			failures = append(failures, err)
		} else if !a.quiet {
			fmt.Fprintln(a.stderr, "removed", id)
		}
	}
	return errors.Join(failures...)
}

func (a *app) completeRun(cmd *cobra.Command, _ []string, prefix string) ([]cobra.Completion, cobra.ShellCompDirective) {
	const recent = 50
	runs, _ := a.listRuns(cmd.Context(), recent) // a shell has nowhere to show an error
	var offers []cobra.Completion
	for _, run := range append([]store.Run{{ID: "last", Question: "the newest run"}}, runs...) {
		if strings.HasPrefix(run.ID, prefix) {
			offers = append(offers, cobra.CompletionWithDesc(run.ID, render.Shorten(render.Plain(run.Question), 60)))
		}
	}
	return offers, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveKeepOrder
}
