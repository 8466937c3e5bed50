package workflow

import (
	"litreview/internal/builtin"
	"litreview/review"
)

// state is what the nodes hand on to each other.
type state struct {
	run *review.Run

	subQuestions []string
	plan         review.Plan // the round that waits to be searched
	round        int
	tried        []string       // queries that were proposed or searched, in text form
	followed     []string       // papers whose citations were
	hits         map[string]int // papers found, by query

	shortlist builtin.Shortlist
	chosen    []string // every paper that has been on the shortlist
	grew      bool     // the last round added to chosen

	notes []builtin.Notes
	draft review.Draft
	stops []review.Stop
}
