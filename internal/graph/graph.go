// Package graph runs a declared graph of nodes over one state.
package graph

import (
	"context"
	"fmt"
	"slices"
)

// A Node is a named piece of work on a state of type S.
type Node[S any] struct {
	Name string
	Run  func(S, context.Context) error
}

// An Edge leads from one node to the next. If When is set, it is taken only when that holds.
type Edge[S any] struct {
	From, To string
	When     func(S) bool
}

// A Graph starts at its first node. After each node it takes the first edge that
// applies, and it ends where none does.
type Graph[S any] struct {
	Nodes []Node[S]
	Edges []Edge[S]
}

// maxVisits stops a loop whose condition never fails.
const maxVisits = 100

// Walk runs the graph on state. It calls each node through around, which can trace it.
func (g Graph[S]) Walk(ctx context.Context, state S, around func(name string, run func() error) error) error {
	name := g.Nodes[0].Name
	for range maxVisits {
		if err := ctx.Err(); err != nil {
			return err
		}
		n := slices.IndexFunc(g.Nodes, func(n Node[S]) bool { return n.Name == name })
		if n < 0 {
			return fmt.Errorf("graph: no node is named %q", name)
		}
		if err := around(name, func() error { return g.Nodes[n].Run(state, ctx) }); err != nil {
			return err
		}
		e := slices.IndexFunc(g.Edges, func(e Edge[S]) bool { return e.From == name && (e.When == nil || e.When(state)) })
		if e < 0 {
			return nil
		}
		name = g.Edges[e].To
	}
	return fmt.Errorf("graph: still looping at %q after %d nodes", name, maxVisits)
}
