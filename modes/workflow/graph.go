// Package workflow is the mode that follows a fixed graph of nine nodes.
// It calls the tools itself, and a model, if there is one, only inside a node.
package workflow

import (
	"context"

	"litreview/citations"
	"litreview/internal/graph"
	"litreview/review"
)

var workflow = graph.Graph[*state]{
	Nodes: []graph.Node[*state]{
		{Name: "planner", Run: (*state).planner},
		{Name: "approve", Run: (*state).approve},
		{Name: "search", Run: (*state).search},
		{Name: "ranker", Run: (*state).ranker},
		{Name: "check", Run: (*state).check},
		{Name: "reader", Run: (*state).reader},
		{Name: "extract", Run: (*state).extract}, // fans out, a branch a paper
		{Name: "synthesis", Run: (*state).synthesis},
		{Name: "review", Run: (*state).review},
	},
	Edges: []graph.Edge[*state]{
		{From: "planner", To: "approve"},
		{From: "approve", To: "search"},
		{From: "search", To: "ranker"},
		{From: "ranker", To: "check"},
		{From: "check", To: "approve", When: (*state).searchAgain},
		{From: "check", To: "reader"},
		{From: "reader", To: "extract"},
		{From: "extract", To: "synthesis"},
		{From: "synthesis", To: "review"},
		{From: "review", To: "synthesis", When: (*state).writeAgain},
	},
}

// Mode is the workflow. Its zero value is ready for use.
type Mode struct{}

// Name returns "workflow".
func (Mode) Name() string { return "workflow" }

// Draft walks the graph.
func (Mode) Draft(ctx context.Context, run *review.Run) (review.Draft, error) {
	s := &state{run: run, hits: map[string]int{}, screened: map[string]screening{}, stances: map[citations.Handle]string{}}
	err := workflow.Walk(ctx, s, run.Node)
	return s.draft, err
}
