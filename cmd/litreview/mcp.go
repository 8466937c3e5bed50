package main

import (
	"context"
	"io"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"

	"litreview/internal/mcpserver"
	"litreview/internal/store"
)

func (a *app) mcpCommand() *cobra.Command {
	var o researchOptions
	cmd := &cobra.Command{
		Use:   "mcp",
		Short: "Serve search, read, find_evidence, ask and verify to an MCP client",
		Long: `Serve search, read, find_evidence, ask and verify to a client of the Model Context
Protocol, over stdin and stdout. The client starts this command; the flags hold for every call.`,
		Example: `  litreview mcp --source library,europepmc --depth quick`,
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := a.prepareResearch(cmd, &o); err != nil {
				return err
			}
			return a.serveMCP(cmd.Context(), o)
		},
	}
	o.register(cmd)
	cmd.Flags().StringVar(&o.mode, "mode", "", "how ask researches: "+strings.Join(modeNames, ", ")+" (default workflow)")
	complete(cmd, "mode", modeNames...)
	return cmd
}

func (a *app) serveMCP(ctx context.Context, o researchOptions) error {
	sample := o.request
	sample.Question = "any" // so that a bad flag is refused now, and not at each call
	if err := sample.Validate(); err != nil {
		return err
	}
	config, err := a.configure(o)
	if err != nil {
		return err
	}
	cache, err := store.Open(ctx, a.settings.Home)
	if err != nil {
		return err
	}
	defer cache.Close()
	o.request.Notes = a.notes(o)
	server, err := mcpserver.New(ctx, mcpserver.Options{Config: config, Request: o.request, Cache: cache})
	if err != nil {
		return usageError{err}
	}
	return server.Run(ctx, &mcp.IOTransport{Reader: io.NopCloser(a.stdin), Writer: keptOpen{a.stdout}})
}

type keptOpen struct{ io.Writer }

func (keptOpen) Close() error { return nil }
