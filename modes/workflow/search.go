package workflow

import (
	"context"

	"litreview/review"
	"litreview/sources"
)

// parallelSearches bounds a round's requests. Each source also paces itself.
const parallelSearches = 8

// A lead is a query to search, or else a paper whose citations to follow.
type lead struct {
	query sources.Query
	paper string
}

// search runs a round's queries and citation hops at once. One that fails
// costs only its own papers, and the run puts the failure in the report.
func (s *state) search(ctx context.Context) error {
	s.round++
	var leads []lead
	for _, q := range s.plan.Queries {
		leads = append(leads, lead{query: q})
	}
	for _, paper := range s.plan.Follow {
		leads = append(leads, lead{paper: paper})
	}
	found, err := review.Map(ctx, s.run, "leads", parallelSearches, leads, func(ctx context.Context, run *review.Run, l lead) (*int, error) {
		papers, err := l.follow(ctx, run)
		if err != nil && !review.MustStop(err) {
			return nil, nil
		}
		return new(len(papers)), err
	})
	for i, q := range s.plan.Queries {
		if found[i] != nil {
			s.hits[undated(q)] = *found[i]
		}
	}
	s.plan = review.Plan{}
	return err
}

func (l lead) follow(ctx context.Context, run *review.Run) ([]sources.Paper, error) {
	if l.paper != "" {
		return run.Related(ctx, l.paper)
	}
	return run.Search(ctx, l.query)
}

// undated returns a query's text without the years that the run adds to it.
func undated(q sources.Query) string {
	q.Since, q.Until = 0, 0
	return q.String()
}
