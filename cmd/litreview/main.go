// Litreview turns a research question into a literature review in which every
// sentence leads to the exact words of a paper.
package main

import (
	"context"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"

	"litreview/internal/config"
	"litreview/internal/version"
)

func main() { os.Exit(run()) }

func run() int {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(200) // a run is short, and most of what it allocates stays in use
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second Ctrl-C kills at once
	a := &app{stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr}
	return a.exit(ctx, a.root().ExecuteContext(ctx))
}

// An app is what every command has: the streams and the settings.
type app struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	settings       config.Settings
	// started is set once flags and arguments are accepted. An error before that is one of usage.
	started bool
	quiet   bool
	// hasOwnPapers is set once the library or a folder is among the sources.
	hasOwnPapers bool
}

func (a *app) root() *cobra.Command {
	root := &cobra.Command{
		Use:   "litreview",
		Short: "Literature reviews in which every sentence leads to a paper's exact words",
		Example: `  litreview ask "Do probiotics prevent diarrhoea?"
  litreview ask --papers examples/papers "Does glimmerroot shorten lantern fever?"`,
		Version:       version.String(),
		SilenceErrors: true,
		SilenceUsage:  true,
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) (err error) {
			if err := cmd.ValidateFlagGroups(); err != nil {
				return err
			}
			a.started = true
			if a.settings, err = config.Load(); err != nil {
				return usageError{err}
			}
			return nil
		},
	}
	root.PersistentFlags().BoolVarP(&a.quiet, "quiet", "q", false, "show warnings and errors, and no progress")
	root.SetIn(a.stdin)
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.AddCommand(
		a.askCommand(),
		a.verifyCommand(),
		a.benchCommand(),
		a.mcpCommand(),
		a.doctorCommand(),
		a.libraryCommand(),
		a.resumeCommand(), a.runsCommand(), a.showCommand(), a.replayCommand(), a.traceCommand(), a.searchCommand(), a.readCommand(),
	)
	return root
}
