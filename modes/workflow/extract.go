package workflow

import (
	"context"

	"litreview/internal/builtin"
	"litreview/review"
)

// parallelExtracts bounds the papers that are worked on at once.
const parallelExtracts = 12

// extract takes notes on each paper, in a branch of its own.
func (s *state) extract(ctx context.Context) error {
	subQuestions := s.rankBy()
	notes, err := review.Map(ctx, s.run, "papers", parallelExtracts, s.shortlist.Choices,
		func(ctx context.Context, run *review.Run, c builtin.Choice) (builtin.Notes, error) {
			return s.shortlist.Extract(ctx, run, subQuestions, c)
		})
	if err != nil {
		return err
	}
	s.notes = builtin.Weigh(s.run, notes)
	builtin.NoteGaps(s.run, s.subQuestions, s.notes, len(notes))
	return nil
}
