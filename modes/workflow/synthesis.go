package workflow

import (
	"context"

	"litreview/internal/builtin"
)

// synthesis writes the draft from the notes.
func (s *state) synthesis(context.Context) error {
	s.draft = builtin.Write(s.subQuestions, s.notes)
	return nil
}
