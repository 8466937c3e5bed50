package workflow

import (
	"litreview/citations"
	"litreview/internal/builtin"
	"litreview/review"
	"litreview/sources"
)

// state is what the nodes hand on to each other.
type state struct {
	run *review.Run

	// focus and english are the question and the sub-questions in the words that papers are ranked by.
	focus                 string
	subQuestions, english []string

	plan     review.Plan // the round that waits to be searched
	round    int
	synonyms []sources.Concept // from a model's queries
	tried    []string          // queries that were proposed or searched, in text form
	followed []string          // papers whose citations were
	hits     map[string]int    // papers found, by query

	shortlist  builtin.Shortlist
	screened   map[string]screening // a model's decisions, by paper
	unscreened bool                 // the model has yet to see the shortlist
	chosen     []string             // every paper that has been on the shortlist
	grew       bool                 // the last round added to chosen

	notes   []builtin.Notes
	stances map[citations.Handle]string
	studies []review.DraftStudy

	briefs    []brief // what the writer of each of the draft's first sections was given
	draft     review.Draft
	reviewed  review.Draft
	stops     []review.Stop
	rewrites  int
	best      review.Draft
	bestMerit merit
}
