package main

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"litreview/internal/atomicfile"
	"litreview/internal/render"
	"litreview/review"
)

// outputOptions says how and where a report is written.
type outputOptions struct {
	format, file string
	chosen       render.Format
}

func (o *outputOptions) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&o.format, "format", "", "format of the report: "+strings.Join(formatNames(), ", ")+" (default by -o's extension, else markdown)")
	cmd.Flags().StringVarP(&o.file, "output", "o", "", "write the report to this `file`")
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
	name, extension := strings.ToLower(o.format), strings.ToLower(filepath.Ext(o.file))
	i := slices.IndexFunc(render.Formats, func(f render.Format) bool {
		return f.Name == name || slices.Contains(f.Extensions, "."+name) || name == "" && slices.Contains(f.Extensions, extension)
	})
	switch {
	case i >= 0:
		o.chosen = render.Formats[i]
	case name != "":
		return usagef("unknown format %q: use %s", o.format, strings.Join(formatNames(), ", "))
	case extension != "":
		return usagef("no format goes with %q files: choose one with --format (%s)", extension, strings.Join(formatNames(), ", "))
	default:
		o.chosen = render.Formats[0]
	}
	if o.file == "" || o.file == "-" {
		return nil
	}
	if err := atomicfile.Check(o.file); err != nil {
		return usageError{err}
	}
	return nil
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
	if file != "" && file != "-" {
		return atomicfile.Write(file, data)
	}
	_, err := a.stdout.Write(data)
	return err
}

// complete offers fixed values for a flag in the shell.
func complete(cmd *cobra.Command, flag string, values ...string) {
	// This fails only for a flag that does not exist, or is registered twice.
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
}
