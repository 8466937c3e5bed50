package workflow

import "context"

// approve puts the round to the user, if the run needs that.
// What the user takes out of a plan is not proposed again.
func (s *state) approve(ctx context.Context) (err error) {
	s.markTried()
	s.plan, err = s.run.Approve(ctx, s.plan)
	s.markTried()
	return err
}

func (s *state) markTried() {
	for _, q := range s.plan.Queries {
		s.tried = append(s.tried, undated(q))
	}
	s.followed = append(s.followed, s.plan.Follow...)
}
