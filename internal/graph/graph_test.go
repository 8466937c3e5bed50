package graph

import (
	"context"
	"errors"
	"strings"
	"testing"
)

func TestWalk(t *testing.T) {
	errBroken := errors.New("broken")
	idle := func(*string, context.Context) error { return nil }
	nodes := []Node[*string]{{"a", idle}, {"b", idle}, {"c", idle}, {"x", func(*string, context.Context) error { return errBroken }}}
	short := func(path *string) bool { return len(*path) < 4 }
	for name, c := range map[string]struct {
		edges     []Edge[*string]
		path, err string
	}{
		"the first edge that applies": {[]Edge[*string]{{"a", "b", nil}, {"b", "a", short}, {"b", "c", nil}}, "ababc", ""},
		"a node that fails":           {[]Edge[*string]{{"a", "x", nil}, {"x", "b", nil}}, "ax", "broken"},
		"a missing node":              {[]Edge[*string]{{"a", "z", nil}}, "a", `no node is named "z"`},
		"an endless loop":             {[]Edge[*string]{{"a", "a", nil}}, strings.Repeat("a", maxVisits), "still looping"},
	} {
		path := ""
		err := Graph[*string]{nodes, c.edges}.Walk(t.Context(), &path, func(name string, run func() error) error {
			path += name
			return run()
		})
		if path != c.path || (err == nil) != (c.err == "") || err != nil && !strings.Contains(err.Error(), c.err) {
			t.Errorf("%s: went %s, and ended with %v", name, path, err)
		}
	}
}

func TestACancelledWalkRunsNoNode(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := (Graph[int]{Nodes: []Node[int]{{Name: "a"}}}).Walk(ctx, 0, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("the error is %v", err)
	}
}
