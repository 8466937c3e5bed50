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

var (
	onlineSources = []string{"europepmc", "arxiv"}
	sourceNames   = []string{"europepmc", "arxiv", "library"}
)

// folderSource is the name of the source that --papers makes.
const folderSource = "papers"

// sourceOptions says where to look for papers.
type sourceOptions struct {
	names  []string
	papers string
	// cmd is the command that names the sources. A stored run has none.
	cmd *cobra.Command
}

func (o *sourceOptions) register(cmd *cobra.Command) {
	o.cmd = cmd
	cmd.Flags().StringSliceVar(&o.names, "source", nil, "sources to search: "+strings.Join(sourceNames, ", ")+" (default europepmc,arxiv)")
	cmd.Flags().StringVar(&o.papers, "papers", "", "search the papers in this `folder` or file; without --source, nothing else")
	complete(cmd, "source", sourceNames...)
}

func (o *sourceOptions) given(flag string) bool { return o.cmd != nil && o.cmd.Flags().Changed(flag) }

// prepare settles which sources are meant, and refuses before any work those that cannot be.
func (o *sourceOptions) prepare(configured []string) error {
	switch {
	// An unset shell variable must not send online a question that was meant for the user's own papers.
	case o.given("papers") && o.papers == "":
		return usagef("--papers is empty: name a folder of papers, or one file")
	case o.given("source") && len(o.names) == 0:
		return usagef("--source is empty: use %s", strings.Join(sourceNames, ", "))
	case len(o.names) > 0 || o.papers != "":
	case len(configured) > 0:
		o.names = configured
	default:
		o.names = onlineSources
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
		return usagef("--papers needs a folder of papers, or one file: %w", err)
	}
	var err error
	o.papers, err = filepath.Abs(o.papers)
	o.names = append(o.names, folderSource)
	return err
}

// openSources returns the named sources. The user's own papers are loaded at once, so that
// a run does not begin if there are none; not so for a stored run, which may never ask for them.
func (a *app) openSources(o sourceOptions) ([]sources.Source, error) {
	opened := make([]sources.Source, len(o.names))
	for i, name := range o.names {
		var err error
		switch name {
		case "europepmc":
			opened[i], err = europepmc.New(europepmc.Options{BaseURL: a.settings.EuropePMCURL})
		case "arxiv":
			opened[i], err = arxiv.New(arxiv.Options{BaseURL: a.settings.ArxivURL, LockDir: filepath.Join(a.settings.Home, "locks"), CacheDir: a.cacheDir()})
		case "library", folderSource:
			if opened[i], err = a.openOwnPapers(name, o); err != nil {
				return nil, err
			}
		default:
			err = fmt.Errorf("this program has no source %q", name)
		}
		if err != nil {
			return nil, usageError{err}
		}
	}
	return opened, nil
}

func (a *app) openOwnPapers(name string, o sourceOptions) (sources.Source, error) {
	a.hasOwnPapers = true
	bar := a.newBar()
	defer bar.display.Clear()
	own := library.Open(a.settings.Home)
	if name == folderSource {
		opts := library.FolderOptions{CacheDir: a.cacheDir(), Warn: func(err error) {
			bar.display.Clear()
			a.warn(err.Error())
		}}
		if o.cmd != nil {
			opts.Progress = bar.update
		}
		own = library.OpenFolder(o.papers, opts)
	}
	cobra.OnFinalize(func() { own.Close() })
	if o.cmd == nil {
		return own, nil
	}
	return own, own.Load(o.cmd.Context())
}

// cacheDir returns the folder of all that can be made again.
func (a *app) cacheDir() string { return filepath.Join(a.settings.Home, "cache") }

func (a *app) warn(text string) { fmt.Fprintln(a.stderr, "warning:", render.Plain(text)) }
