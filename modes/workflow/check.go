package workflow

import (
	"context"
	"slices"

	"litreview/internal/builtin"
	"litreview/sources"
)

// enough is how many papers a sub-question needs for the search to stop.
const enough = 3

// check counts the papers for each sub-question. Where there are too few it plans
// another round, for as long as rounds bring something new and the depth allows.
func (s *state) check(context.Context) error {
	unknown := s.shortlist.Unknown(func(q sources.Query) (int, bool) {
		n, ok := s.hits[undated(q)]
		return n, ok
	})
	if len(unknown) > 0 {
		// Papers that share the question's other words are about something else.
		for _, c := range s.shortlist.Choices {
			s.run.Exclude(c.Paper.ID, builtin.OffTopic)
		}
		s.run.Gap(s.run.Request().Question, builtin.UnknownReason(unknown))
		s.shortlist.Choices, s.subQuestions = nil, nil
		return nil
	}
	if s.isDone() {
		return nil
	}
	s.plan = builtin.Widen(s.run.Focus(), s.round+1, s.shortlist, s.followed)
	s.plan.SubQuestions, s.plan.Queries = s.subQuestions, builtin.Untried(s.plan.Queries, s.tried)
	return nil
}

func (s *state) isDone() bool {
	usersOwn, nothingWorks := len(s.run.Request().Queries) > 0, len(s.hits) == 0
	if usersOwn || nothingWorks || s.round >= s.run.Limits().Rounds || s.round > 1 && !s.grew {
		return true
	}
	for i := range s.subQuestions {
		papers := 0
		for _, c := range s.shortlist.Choices {
			if slices.Contains(c.Answers, i) {
				papers++
			}
		}
		if papers < min(enough, s.run.Limits().Papers) {
			return false
		}
	}
	return s.round > 1 || len(s.shortlist.Unseen) == 0
}

func (s *state) searchAgain() bool { return len(s.plan.Queries)+len(s.plan.Follow) > 0 }
