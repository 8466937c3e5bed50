package workflow

import (
	"context"
	"fmt"
	"slices"

	"litreview/internal/builtin"
	"litreview/internal/topic"
)

// ranker screens all the papers found so far, and shortlists those worth reading.
func (s *state) ranker(context.Context) error {
	s.shortlist = builtin.Screen(s.run, s.run.Focus(), s.rankBy(), s.run.Limits().Papers, builtin.Nearness)
	s.grew = false
	for _, c := range s.shortlist.Choices {
		if !slices.Contains(s.chosen, c.Paper.ID) {
			s.chosen, s.grew = append(s.chosen, c.Paper.ID), true
		}
	}
	s.run.Progress(fmt.Sprintf("%d of %d papers fit", len(s.shortlist.Choices), len(s.run.Papers())))
	return nil
}

// rankBy returns the sub-questions in words that rules can rank by.
func (s *state) rankBy() []string {
	if !topic.Searchable(s.run.Request().Question) {
		return []string{s.run.Focus()}
	}
	return s.subQuestions
}
