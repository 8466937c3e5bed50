package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"litreview/internal/render"
	"litreview/sources"
	"litreview/sources/arxiv"
	"litreview/sources/europepmc"
	"litreview/sources/library"
)

var sourceNames = []string{"europepmc", "arxiv"}

// folderSource is the name of the source that --papers makes.
const folderSource = "papers"

// sourceOptions says where to look for papers.
type sourceOptions struct {
	names  []string
	papers string
}

func (o *sourceOptions) register(cmd *cobra.Command) {
	cmd.Flags().StringSliceVar(&o.names, "source", nil, "sources to search: "+strings.Join(sourceNames, ", ")+" (default europepmc,arxiv)")
	cmd.Flags().StringVar(&o.papers, "papers", "", "search the papers in this `folder`; without --source, nothing else")
	complete(cmd, "source", sourceNames...)
}

// prepare settles which sources are meant, and refuses before any work those that cannot be.
func (o *sourceOptions) prepare(configured []string) error {
	switch {
	case len(o.names) > 0 || o.papers != "":
	case len(configured) > 0:
		o.names = configured
	default:
		o.names = []string{"europepmc", "arxiv"}
	}
	var names []string
	for _, name := range o.names {
		if name = strings.ToLower(strings.TrimSpace(name)); !slices.Contains(sourceNames, name) {
			return usagef("unknown source %q: use %s", name, strings.Join(sourceNames, ", "))
		} else if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	if o.names = names; o.papers == "" {
		return nil
	}
	if _, err := os.Stat(o.papers); err != nil {
		return usagef("--papers needs a folder of papers: %w", err)
	}
	var err error
	o.papers, err = filepath.Abs(o.papers)
	o.names = append(o.names, folderSource)
	return err
}

// openSources returns the named sources. None of them does any work until it is asked.
func (a *app) openSources(o sourceOptions) ([]sources.Source, error) {
	opened := make([]sources.Source, len(o.names))
	for i, name := range o.names {
		var err error
		switch name {
		case "europepmc":
			opened[i], err = europepmc.New(europepmc.Options{BaseURL: a.settings.EuropePMCURL})
		case "arxiv":
			opened[i], err = arxiv.New(arxiv.Options{BaseURL: a.settings.ArxivURL, LockDir: filepath.Join(a.settings.Home, "locks")})
		case folderSource:
			opened[i] = library.OpenFolder(o.papers, func(err error) { a.warn(err.Error()) })
		default:
			err = fmt.Errorf("this program has no source %q", name)
		}
		if err != nil {
			return nil, usageError{err}
		}
	}
	return opened, nil
}

func (a *app) warn(text string) { fmt.Fprintln(a.stderr, "warning:", render.Plain(text)) }
