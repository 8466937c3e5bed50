package workflow

import "context"

// review gives the draft to the gate.
func (s *state) review(context.Context) error {
	s.stops = s.run.Check(s.draft)
	return nil
}

// writeAgain is never true of quotes, which would come out the same.
func (s *state) writeAgain() bool { return false }
