package workflow

import (
	"context"

	"litreview/internal/builtin"
)

// planner splits the question, and plans the first round of searching.
func (s *state) planner(context.Context) error {
	request := s.run.Request()
	if err := builtin.CanPlan(request); err != nil {
		return err
	}
	s.plan = builtin.Plan(request.Question)
	if len(request.Queries) > 0 {
		s.plan.Queries = request.Queries
	}
	s.subQuestions = s.plan.SubQuestions
	return nil
}
