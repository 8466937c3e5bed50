package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"litreview/internal/atomicfile"
	"litreview/internal/render"
	"litreview/review"
)

// outputOptions says how and where a report is written.
type outputOptions struct {
	format, file string
	style        string // the path of a CSL file
	chosen       render.Format
}

func (o *outputOptions) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&o.format, "format", "", "format of the report: "+strings.Join(formatNames(), ", ")+" (default by -o's extension, else markdown)")
	cmd.Flags().StringVarP(&o.file, "output", "o", "", "write the report to this `file`")
	cmd.Flags().StringVar(&o.style, "csl", "", "set a .docx report's citations in the style of this CSL `file`")
	complete(cmd, "format", formatNames()...)
}

func formatNames() []string {
	var names []string
	for _, f := range render.Formats {
		names = append(names, f.Name)
	}
	return names
}

// prepare chooses the format, and refuses before any work an output that cannot be written.
func (o *outputOptions) prepare() error {
	if err := o.choose(); err != nil {
		return err
	}
	if o.file != "" && o.file != "-" {
		if err := atomicfile.Check(o.file); err != nil {
			return usageError{err}
		}
	}
	if o.chosen.Name != render.Docx {
		if o.style != "" {
			return usagef("--csl styles a .docx file, and the format is %s: add -o review.docx", o.chosen.Name)
		}
		return nil
	}
	if isTerminal(o.file) {
		return usagef("a .docx file cannot be shown on a terminal: name one with -o review.docx")
	}
	word := render.Word{Style: o.style}
	if err := word.Check(); err != nil {
		return usageError{err}
	}
	o.chosen.Write = word.Write
	return nil
}

// choose takes the format that --format names, else that of the file's extension, else the default.
func (o *outputOptions) choose() error {
	var ok bool
	switch extension := filepath.Ext(o.file); {
	case o.format != "":
		if o.chosen, ok = render.Named(o.format); !ok {
			return usagef("unknown format %q: use %s", o.format, strings.Join(formatNames(), ", "))
		}
	case extension != "":
		if o.chosen, ok = render.ForFile(o.file); !ok {
			return usagef("no format goes with %q files: choose one with --format (%s)", extension, strings.Join(formatNames(), ", "))
		}
	default:
		o.chosen = render.Formats[0]
	}
	return nil
}

// isTerminal reports whether what is written to file, or with none to stdout, lands on a terminal.
func isTerminal(file string) bool {
	if file == "" || file == "-" {
		return term.IsTerminal(int(os.Stdout.Fd()))
	}
	if info, err := os.Stat(file); err != nil || info.Mode()&os.ModeCharDevice == 0 {
		return false
	}
	device, err := os.OpenFile(file, os.O_WRONLY, 0)
	if err != nil {
		return false
	}
	defer device.Close()
	return term.IsTerminal(int(device.Fd()))
}

// writeReport writes a report, and returns errFindings if it holds no evidence.
func (a *app) writeReport(o outputOptions, report *review.Report) error {
	var text bytes.Buffer
	err := o.chosen.Write(&text, report)
	if err == nil {
		err = a.write(o.file, text.Bytes())
	}
	switch {
	case err != nil:
		return &review.RunError{Run: report.Run, Err: err}
	case report.Status == review.NoEvidence:
		return errFindings
	}
	return nil
}

// write writes data to a file, whole or not at all, or to stdout if there is none.
func (a *app) write(file string, data []byte) error {
	if file == "" || file == "-" {
		_, err := a.stdout.Write(data)
		return err
	}
	if err := atomicfile.Write(file, data); err != nil {
		return err
	}
	a.keepReceipt(file, data)
	return nil
}

// complete offers fixed values for a flag in the shell.
func complete(cmd *cobra.Command, flag string, values ...string) {
	// This fails only for a flag that does not exist, or is registered twice.
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
}
