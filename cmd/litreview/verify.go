package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"litreview/internal/atomicfile"
	"litreview/internal/llm"
	"litreview/internal/render"
	"litreview/internal/store"
	"litreview/internal/verify"
	"litreview/internal/verify/draft"
	"litreview/review"
)

type verifyOptions struct {
	sources       sourceOptions
	model         string
	contextWindow int
	format, file  string
	all           bool
}

// auditFormats holds the formats of an audit, by name and by extension.
var auditFormats = map[string]string{"": "text", "text": "text", "txt": "text", "json": "json", "html": "html", "htm": "html"}

func (a *app) verifyCommand() *cobra.Command {
	var o verifyOptions
	cmd := &cobra.Command{
		Use:   "verify FILE",
		Short: "Check a text's citations, quotations and numbers against the papers",
		Long: `Check each cited sentence of a text against the papers that it cites.

FILE is Markdown, plain text, .docx or a litreview report in JSON; "-" is standard input.
The exit code is 4 if a fault is found. What could not be checked is listed, and is no fault.`,
		Example: `  litreview verify draft.docx
  litreview verify review.md --model MODEL -o audit.html`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New(`verify needs one file, or "-" for standard input`)
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error { return a.verify(cmd.Context(), args[0], o) },
	}
	o.sources.register(cmd)
	flags := cmd.Flags()
	flags.StringVar(&o.model, "model", "", "the model that judges support, and any fallbacks after commas; \"none\" for no model")
	flags.IntVar(&o.contextWindow, "context-window", 0, "`tokens` that the model can take at once (default 32768)")
	flags.StringVar(&o.format, "format", "", "text, json or html (default by -o's extension, else text)")
	flags.StringVarP(&o.file, "output", "o", "", "write the audit to this `file`")
	flags.BoolVar(&o.all, "all", false, "in the text format, also list what passed")
	complete(cmd, "format", "text", "json", "html")
	return cmd
}

// prepare chooses the format, and refuses before any work an output that cannot be written.
func (o *verifyOptions) prepare() error {
	name := cmp.Or(o.format, strings.TrimPrefix(filepath.Ext(o.file), "."))
	if o.format = auditFormats[strings.ToLower(name)]; o.format == "" {
		return usagef("an audit cannot be written as %q: use --format text, json or html", name)
	}
	if o.contextWindow < 0 {
		return usagef("--context-window cannot be negative")
	}
	if o.file == "" || o.file == "-" {
		return nil
	}
	if err := atomicfile.Check(o.file); err != nil {
		return usageError{err}
	}
	return nil
}

func (a *app) verify(ctx context.Context, input string, o verifyOptions) error {
	if err := cmp.Or(o.prepare(), a.spare(ctx, inputs{files: []string{input}, papers: o.sources.papers}, o.file)); err != nil {
		return err
	}
	text, err := a.readDraft(input)
	if err != nil {
		return usagef("cannot verify %s: %w", input, err)
	}
	audit, err := a.auditDraft(ctx, text, o)
	if errors.Is(err, verify.ErrInvalid) {
		return usageError{err}
	} else if err != nil {
		return err
	}
	var out bytes.Buffer
	switch o.format {
	case "json":
		err = render.JSON(&out, audit)
	case "html":
		if input == "-" {
			input = "Standard input"
		}
		err = verify.WriteHTML(&out, audit, filepath.Base(input))
	default:
		err = verify.WriteText(&out, audit, o.all)
	}
	if err != nil {
		return err
	}
	if err := a.write(o.file, out.Bytes()); err != nil {
		return err
	}
	if toFile := o.file != "" && o.file != "-"; toFile || o.format != "text" {
		for _, warning := range audit.Warnings {
			a.warn(warning)
		}
		if toFile && !a.quiet {
			fmt.Fprintln(a.stderr, render.Plain(strings.Join(audit.Totals(), " ")))
		}
	}
	if audit.HasFaults() {
		return errFindings
	}
	return nil
}

func (a *app) readDraft(name string) (*draft.Draft, error) {
	in := a.stdin
	if name != "-" {
		file, err := os.Open(name)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		in = file
	}
	data, err := io.ReadAll(io.LimitReader(in, draft.MaxFileBytes+1))
	if err != nil {
		return nil, err
	}
	return draft.Read(data)
}

func (a *app) auditDraft(ctx context.Context, text *draft.Draft, o verifyOptions) (*verify.Audit, error) {
	var opts verify.Options
	var err error
	if opts.Judge, err = a.auditJudge(o.model, o.contextWindow); err != nil {
		return nil, err
	}
	if opts.Sources, err = a.chooseSources(o.sources); err != nil {
		return nil, err
	}
	if opts.Cache, err = store.Open(ctx, a.settings.Home); err != nil {
		return nil, err
	}
	defer opts.Cache.Close()
	display, done := a.showProgress()
	defer done()
	if !a.quiet {
		opts.Progress = func(text string) { display.Update("verify", render.Plain(text)) }
	}
	audit, err := verify.Draft(ctx, text, opts)
	if err != nil {
		return nil, err
	}
	if _, err := opts.Cache.TrimCache(ctx, cmp.Or(a.settings.CacheLimitMB<<20, 1<<30)); err != nil {
		a.warn("could not trim the cache: " + err.Error())
	}
	return audit, nil
}

// auditJudge returns the judge that --model or else the settings name, or nil if there is none.
func (a *app) auditJudge(model string, contextWindow int) (*verify.Judge, error) {
	s := a.settings
	models := modelList(cmp.Or(model, strings.Join(s.Roles[string(review.Judge)], ","), s.Model))
	if len(models) == 0 || models[0] == "none" {
		return nil, nil
	}
	client, err := llm.New(llm.Options{BaseURL: s.BaseURL, APIKey: s.APIKey, RequestsPerMinute: s.RequestsPerMinute})
	if err != nil {
		return nil, usageError{err}
	}
	return &verify.Judge{Chat: client.Chat, Models: models, ContextWindow: cmp.Or(contextWindow, s.ContextWindow)}, nil
}
