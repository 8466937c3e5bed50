package mcpserver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"litreview/internal/builtin"
	"litreview/internal/render"
	"litreview/internal/tools"
	"litreview/internal/verify"
	"litreview/review"
)

var (
	askSpec = tools.Spec[askArgs]{
		Name:        "ask",
		Description: "Research a question, and return a review in which every sentence cites a paper's exact words, with its gaps and its search log.",
	}
	verifySpec = tools.Spec[verifyArgs]{
		Name:        "verify",
		Description: `Check a text's citations: whether each paper exists or is retracted, and whether quotes and numbers stand in it. "unchecked" is neither false nor fine.`,
	}
)

type askArgs struct {
	Question string   `json:"question"`
	Include  []string `json:"include,omitempty" jsonschema:"ids of papers to read, whatever the search finds"`
	Since    int      `json:"since,omitempty" jsonschema:"the first year of publication"`
	Until    int      `json:"until,omitempty" jsonschema:"the last year of publication"`
}

// ask returns a [*review.Report]. Neither it nor an audit declares a schema, since a paper's sections nest without end.
func (s *server) ask(ctx context.Context, c *call, args askArgs) (any, error) {
	config, request := s.Config, s.Request
	request.Question, request.Include = args.Question, args.Include
	request.Since, request.Until = cmp.Or(args.Since, request.Since), cmp.Or(args.Until, request.Until)
	if err := request.Validate(); err != nil {
		return nil, err
	}
	if err := builtin.CanPlan(request); err != nil && len(request.Models.For(review.Planner)) == 0 {
		return nil, err
	}
	config.Progress = func(e review.Event) { c.progress(e.Stage + ": " + e.Text) }
	report, err := review.Ask(ctx, config, request)
	if stopped, ok := errors.AsType[*review.RunError](err); ok && !errors.Is(err, review.ErrRejected) {
		return nil, fmt.Errorf("%w\nThe work so far is saved. The user can carry on with: litreview resume %s", err, stopped.Run)
	} else if err != nil {
		return nil, err
	}
	var text strings.Builder
	err = render.Markdown(&text, report)
	c.text = text.String()
	return report, err
}

type verifyArgs struct {
	Text string `json:"text" jsonschema:"Markdown or plain text that cites by DOI, PMID, PMCID, arXiv id or link, inline or in a reference list"`
}

// verify returns a [*verify.Audit].
func (s *server) verify(ctx context.Context, c *call, args verifyArgs) (any, error) {
	opts := verify.Options{Sources: s.Config.Sources, Cache: s.Cache, Progress: c.progress}
	if judges := s.Request.Models.For(review.Judge); len(judges) > 0 {
		opts.Judge = &verify.Judge{Chat: s.client.Chat, Models: judges, ContextWindow: s.Request.Models.ContextWindow}
	}
	audit, err := verify.Text(ctx, args.Text, opts)
	if err != nil {
		return nil, err
	}
	audit.Warnings = append(audit.Warnings, s.trimCache(ctx)...)
	return audit, nil
}
