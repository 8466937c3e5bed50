package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"litreview/internal/render"
	"litreview/internal/shelf"
	"litreview/sources"
)

func (a *app) libraryCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "library add PATH... | list | remove ID",
		Short: "Keep your own papers, to search with --source library",
		Example: `  litreview library add ~/papers export.bib
  litreview ask --source library "Do probiotics prevent diarrhoea?"`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error { return usagef("library needs a command: add, list or remove") },
	}
	cmd.AddCommand(a.libraryAddCommand(), a.libraryListCommand(), a.libraryRemoveCommand())
	return cmd
}

func (a *app) libraryListCommand() *cobra.Command {
	var format textOrJSON
	cmd := &cobra.Command{
		Use:               "list",
		Short:             "List the library's papers",
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return a.withShelf(cmd.Context(), func(s *shelf.Shelf) error {
				papers, err := s.List(cmd.Context())
				if err != nil {
					return err
				}
				return a.listPapers(papers, format, fmt.Sprintf("Papers: %d.\n", len(papers)))
			})
		},
	}
	format.register(cmd)
	return cmd
}

func (a *app) libraryRemoveCommand() *cobra.Command {
	var format textOrJSON
	cmd := &cobra.Command{
		Use:               "remove ID...",
		Short:             "Remove papers from the library, and leave their files",
		Args:              needs("library remove needs a paper's id, such as library list gives"),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, ids []string) error {
			return a.withShelf(cmd.Context(), func(s *shelf.Shelf) error {
				removed, err := s.Remove(cmd.Context(), ids...)
				if errors.Is(err, shelf.ErrUnknown) {
					return usagef("%w\nNothing was removed. See the ids with: litreview library list", err)
				} else if err != nil {
					return err
				}
				return a.listPapers(removed, format, fmt.Sprintf("Removed: %d.\n", len(removed)))
			})
		},
	}
	format.register(cmd)
	return cmd
}

func needs(message string) cobra.PositionalArgs {
	return func(_ *cobra.Command, args []string) error {
		if len(args) == 0 {
			return errors.New(message)
		}
		return nil
	}
}

func (a *app) withShelf(ctx context.Context, use func(*shelf.Shelf) error) error {
	s, err := shelf.Open(ctx, a.settings.Home)
	if err != nil {
		return err
	}
	return cmp.Or(use(s), s.Close())
}

func (a *app) listPapers(papers []sources.Paper, format textOrJSON, last string) error {
	if format.json {
		return render.JSON(a.stdout, papers)
	}
	var b strings.Builder
	for _, p := range papers {
		b.WriteString(paperHeading(p))
	}
	return a.write("", []byte(b.String()+last))
}

type addOptions struct {
	fetch  bool
	format textOrJSON
}

func (a *app) libraryAddCommand() *cobra.Command {
	var o addOptions
	cmd := &cobra.Command{
		Use:   "add PATH...",
		Short: "Add papers, folders of them, and reference managers' exports",
		Long: `Add papers, folders of them, and reference managers' exports with their attached files.

Papers:  PDF, JATS, arXiv HTML, Markdown, plain text.
Exports: BibTeX, RIS, PubMed (.nbib), CSL-JSON, Zotero or PubMed CSV, or one id a line.

Only new and changed files are read, so run it again to carry on or to catch up.`,
		Example: `  litreview library add ~/papers export.bib
  litreview library add --fetch dois.txt`,
		Args: needs("library add needs a file or a folder"),
		RunE: func(cmd *cobra.Command, paths []string) error { return a.addToLibrary(cmd.Context(), paths, o) },
	}
	o.format.register(cmd)
	cmd.Flags().BoolVar(&o.fetch, "fetch", false, "ask Europe PMC and arXiv for each paper's record, retraction status and open full text")
	return cmd
}

func (a *app) addToLibrary(ctx context.Context, paths []string, o addOptions) (err error) {
	if slices.Contains(paths, "") {
		return usagef("library add was given an empty path: name a file or a folder")
	}
	if !slices.ContainsFunc(paths, func(path string) bool { _, err = os.Stat(path); return err == nil }) {
		return usagef("library add needs a file or a folder: %w", err)
	}
	opts := shelf.AddOptions{CacheDir: a.cacheDir()}
	if o.fetch {
		if opts.Fetch, err = a.openSources(sourceOptions{names: onlineSources}); err != nil {
			return err
		}
	}
	return a.withShelf(ctx, func(s *shelf.Shelf) error {
		bar := a.newBar()
		result := addResult{Added: []shelf.Outcome{}, Merged: []shelf.Outcome{}, Skipped: []shelf.Outcome{}, Warnings: []shelf.Outcome{}}
		opts.Progress = bar.update
		opts.Report = func(outcome shelf.Outcome) {
			if result.note(outcome); !o.format.json && !a.quiet && (outcome.Kind == shelf.Added || outcome.Kind == shelf.Merged) {
				fmt.Fprint(bar.stdout, outcomeLine(outcome))
			}
		}
		err := s.Add(ctx, paths, opts)
		bar.display.Clear()
		var countErr, writeErr error
		result.Papers, countErr = s.Count(context.WithoutCancel(ctx))
		if o.format.json {
			writeErr = render.JSON(a.stdout, result)
		} else {
			writeErr = a.write("", []byte(result.text(o.fetch)))
		}
		if err == nil && len(result.Added)+len(result.Merged)+result.Unchanged == 0 {
			err = errors.New("no paper was found to add: see the formats with litreview library add --help")
		}
		return cmp.Or(err, countErr, writeErr)
	})
}
