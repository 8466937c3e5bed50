package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"litreview/citations"
	"litreview/internal/journal"
	"litreview/internal/render"
	"litreview/internal/store"
	"litreview/internal/tools"
	"litreview/sources"
)

type readOptions struct {
	sources sourceOptions
	format  textOrJSON
	section string
	all     bool
}

func (a *app) readCommand() *cobra.Command {
	var o readOptions
	cmd := &cobra.Command{
		Use:   "read PAPER [SECTION | --all]",
		Short: "Show a paper's outline, one of its sections, or all of it",
		Long: `Show a paper's outline, one of its sections, or all of it, with each sentence's handle.

PAPER is a PMCID, a PMID, an arXiv id, a DOI, or the address of one.
SECTION is a heading, or a part of one, in any case.`,
		Example: `  litreview read PMC1065065
  litreview read PMC1065065 results`,
		Args: func(_ *cobra.Command, args []string) error {
			switch {
			case len(args) == 0:
				return errors.New("read needs a paper's id, such as search gives")
			case len(args) > 1 && o.all:
				return errors.New("give a section or --all, not both")
			}
			return nil
		},
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			o.section = strings.Join(args[1:], " ")
			return a.read(cmd.Context(), args[0], o)
		},
	}
	o.sources.register(cmd)
	o.format.register(cmd)
	cmd.Flags().BoolVar(&o.all, "all", false, "show the whole paper")
	return cmd
}

type readResult struct {
	Paper    sources.Paper       `json:"paper"`
	Read     tools.Extent        `json:"read"`
	Outline  []tools.Heading     `json:"outline"`
	Passages []citations.Passage `json:"passages"`
}

func (a *app) read(ctx context.Context, id string, o readOptions) error {
	opened, err := a.chooseSources(o.sources)
	if err != nil {
		return err
	}
	cache, err := store.Open(ctx, a.settings.Home)
	if err != nil {
		return err
	}
	defer cache.Close()
	kit, reading, err := openPaper(ctx, id, tools.Options{Sources: opened, Cache: cache, Hits: 1, PacedTexts: 1})
	if errors.Is(err, tools.ErrUnknownPaper) {
		return usageError{err}
	} else if err != nil {
		return err
	}
	if reading.Extent == tools.Failed {
		a.warn("only the abstract could be read: " + reading.Error)
	}
	result := readResult{Paper: reading.Document.Paper(), Read: reading.Extent, Passages: []citations.Passage{}}
	result.Paper.Abstract, result.Paper.Body = nil, nil
	if result.Outline, err = kit.Outline(ctx, result.Paper.ID); err != nil {
		return err
	}
	if o.all || o.section != "" {
		passages, err := kit.Read(ctx, result.Paper.ID, o.section)
		if err != nil && reading.Extent != tools.Failed {
			return usageError{err}
		} else if err != nil {
			return err
		}
		result.Passages = append(result.Passages, passages...)
	}
	if _, err := cache.TrimCache(ctx, cmp.Or(a.settings.CacheLimitMB<<20, 1<<30)); err != nil {
		a.warn("could not trim the cache: " + err.Error())
	}
	if o.format.json {
		return render.JSON(a.stdout, result)
	}
	return a.write("", []byte(result.text()))
}

// openPaper reads a paper from a source that knows its id.
func openPaper(ctx context.Context, id string, opts tools.Options) (*tools.Kit, tools.Reading, error) {
	kit := tools.New(opts, journal.Discard().Root())
	paper, err := kit.Resolve(ctx, id)
	if err != nil {
		return nil, tools.Reading{}, err
	}
	readings, err := kit.Open(ctx, paper.ID)
	if err != nil {
		return nil, tools.Reading{}, err
	}
	return kit, readings[0], nil
}

func (r readResult) text() string {
	var b strings.Builder
	line := func(format string, args ...any) { b.WriteString(render.Plain(fmt.Sprintf(format, args...)) + "\n") }
	b.WriteString(paperHeading(r.Paper))
	if len(r.Passages)+len(r.Outline) == 0 {
		line("    There is no text or abstract to read.")
		return b.String()
	}
	if r.Read != tools.FullText {
		line("    Only the abstract could be read.")
	}
	if len(r.Passages) == 0 {
		line("")
		line("PASSAGES  SECTION")
		for _, h := range r.Outline {
			line("%8d  %s", h.Passages, headingPath(h.Section, h.Subsection))
		}
	}
	heading := ""
	for _, p := range r.Passages {
		if path := headingPath(p.Section, p.Subsection); path != heading {
			heading = path
			line("")
			line("## %s", heading)
		}
		line("[%s] %s", p.Handle, passageText(p))
	}
	return b.String()
}

func headingPath(section, subsection string) string {
	if subsection == "" {
		return section
	}
	return section + " > " + subsection
}

// passageText returns a sentence, or a table's row with each value under its header.
func passageText(p citations.Passage) string {
	if p.Row == nil {
		return p.Quote
	}
	var cells []string
	if p.Row.Parent != "" {
		cells = append(cells, p.Row.Parent)
	}
	for i, cell := range p.Row.Cells {
		if header := p.Row.Headers[i]; header != "" {
			cell = header + ": " + cell
		}
		cells = append(cells, cell)
	}
	return strings.Join(cells, " | ")
}
