// Package react is the mode in which a model calls the literature tools in a loop, and nothing more.
package react

import (
	"context"
	_ "embed"

	"litreview/internal/agent"
	"litreview/internal/tools"
	"litreview/review"
)

//go:embed system.tmpl
var system string

// Mode is the ReAct loop. Its zero value is ready for use.
type Mode struct{}

// Name returns "react".
func (Mode) Name() string { return "react" }

// Draft runs the loop until a review is handed in.
func (Mode) Draft(ctx context.Context, run *review.Run) (review.Draft, error) {
	return agent.Lead(ctx, run, func(c *agent.Conversation, _ bool) ([]agent.Tool, []agent.Hooks, agent.Script) {
		c.System = system + agent.Rules()
		return []agent.Tool{agent.Search(), agent.Related(), agent.Outline(), agent.Read(), agent.FindEvidence(), agent.Keep(c)}, nil, policy
	})
}

// policy drives the loop where there is no model: search, read, find evidence, hand in.
func policy(ctx context.Context, p *agent.Player) error {
	chosen, err := p.Choose(ctx)
	if err != nil {
		return err
	}
	var finds []review.ToolCall
	for _, a := range chosen {
		finds = append(finds, agent.Wish(tools.EvidenceSpec, tools.EvidenceArgs{Question: a.Question, Papers: a.Papers}))
	}
	if len(chosen) > 0 {
		p.Turn(agent.Wish(tools.ReadSpec, tools.ReadArgs{Paper: chosen[0].Papers[0], Section: "Abstract"}))
	}
	p.Submit(p.Turn(finds...))
	return nil
}
