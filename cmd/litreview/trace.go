package main

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"litreview/internal/journal"
	"litreview/internal/render"
	"litreview/internal/store"
)

func (a *app) traceCommand() *cobra.Command {
	var format textOrJSON
	cmd := &cobra.Command{
		Use:               "trace RUN",
		Short:             "Show what a run did: its nodes and calls, with time, tokens and outcome",
		Long:              "Show what a run did, over all its resumes, with failures and pauses.\n\n" + runHelp,
		Args:              oneRun,
		ValidArgsFunction: a.completeRun,
		RunE:              func(cmd *cobra.Command, args []string) error { return a.trace(cmd.Context(), args[0], format) },
	}
	format.register(cmd)
	return cmd
}

type runTrace struct {
	store.Run
	Spans []journal.Span `json:"spans"`
}

func (a *app) trace(ctx context.Context, run string, format textOrJSON) error {
	st, err := store.Open(ctx, a.settings.Home)
	if err != nil {
		return err
	}
	defer st.Close()
	var t runTrace
	if t.Run, err = st.Find(ctx, run); err != nil {
		return err
	}
	if t.Spans, err = journal.Trace(ctx, st, t.ID); err != nil {
		return err
	}
	if format.json {
		return render.JSON(a.stdout, t)
	}
	var b strings.Builder
	fmt.Fprintf(&b, "%s\nrun %s, %s, %s, %s of work\n", render.Plain(t.Question), t.ID, render.Plain(t.Mode), stateText(t.Run), spanTime(t.Active))
	if t.State == store.Failed {
		fmt.Fprintln(&b, render.Plain(t.Reason))
	}
	fmt.Fprintf(&b, "\n"+traceRow, "TIME", "TOKENS IN/OUT", "OUTCOME", "STEP")
	writeSpans(&b, t.Spans, "")
	return a.write("", []byte(b.String()))
}

const traceRow = "%9s  %14s  %-9s  %s\n"

func writeSpans(b *strings.Builder, spans []journal.Span, indent string) {
	spans = withoutBranches(spans)
	for i, s := range spans {
		twig, below := "├─ ", "│  "
		if i == len(spans)-1 {
			twig, below = "└─ ", "   "
		}
		fmt.Fprintf(b, traceRow, spanTime(s.Duration), spanTokens(s.Tokens), s.Outcome, indent+twig+render.Plain(spanText(s)))
		writeSpans(b, s.Children, indent+below)
	}
}

// withoutBranches puts in place of each numbered branch of a fan-out the one span that it holds.
func withoutBranches(spans []journal.Span) []journal.Span {
	var shown []journal.Span
	for _, s := range spans {
		if _, err := strconv.Atoi(s.Name); err == nil && len(s.Children) == 1 && (s.Outcome == journal.OK || s.Outcome == s.Children[0].Outcome) {
			s = s.Children[0]
		}
		shown = append(shown, s)
	}
	return shown
}

func spanText(s journal.Span) string {
	text := s.Name
	if s.Model != "" {
		text += " [" + s.Model + "]"
	}
	if s.Attempt > 1 {
		text += fmt.Sprintf(" (attempt %d)", s.Attempt)
	}
	if s.Label != "" {
		text += "  " + render.Shorten(s.Label, 70)
	}
	failed := s.Outcome == journal.Failed || s.Outcome == journal.Ended
	if failed && (len(s.Children) == 0 || s.Children[len(s.Children)-1].Error != s.Error) {
		text += "  ! " + render.Shorten(s.Error, 200)
	}
	return text
}

func spanTime(d time.Duration) string {
	if d < time.Second {
		return fmt.Sprintf("%.1f ms", d.Seconds()*1000)
	}
	return fmt.Sprintf("%.1f s", d.Seconds())
}

func spanTokens(t journal.Tokens) string {
	switch {
	case t.Input+t.Output == 0:
		return ""
	case t.Estimated:
		return fmt.Sprintf("~%d/%d", t.Input, t.Output)
	}
	return fmt.Sprintf("%d/%d", t.Input, t.Output)
}
