package workflow

import (
	"context"
	"fmt"
)

// reader fetches the shortlisted papers, best first.
func (s *state) reader(ctx context.Context) error {
	ids := make([]string, len(s.shortlist.Choices))
	for i, c := range s.shortlist.Choices {
		ids[i] = c.Paper.ID
	}
	s.run.Progress(fmt.Sprintf("papers to read: %d", len(ids)))
	_, err := s.run.Fetch(ctx, ids...)
	return err
}
