package workflow

import (
	"context"
	"slices"

	"github.com/google/jsonschema-go/jsonschema"

	"litreview/internal/builtin"
	"litreview/internal/prompt"
	"litreview/review"
	"litreview/sources"
)

// enough is how many papers a sub-question needs for the search to stop.
const enough = 3

// check counts the papers for each sub-question. Where there are too few it plans
// another round, for as long as rounds bring something new and the depth allows.
func (s *state) check(ctx context.Context) error {
	if s.asksOfTheUnknown() {
		return nil
	}
	if err := s.planRound(ctx); err != nil || s.searchAgain() || !s.unscreened {
		return err
	}
	return s.screenByModel(ctx)
}

func (s *state) planRound(ctx context.Context) error {
	usersOwn, nothingWorks := len(s.run.Request().Queries) > 0, len(s.hits) == 0
	if usersOwn || nothingWorks || s.round >= s.run.Limits().Rounds || s.round > 1 && !s.grew {
		return nil
	}
	open := s.open()
	if len(open) == 0 && (s.round > 1 || len(s.shortlist.Unseen) == 0) {
		return nil
	}
	s.plan = builtin.Widen(s.focus, s.round+1, s.shortlist, s.followed)
	learnt, err := s.replanByModel(ctx, open)
	s.plan.SubQuestions, s.plan.Queries = s.subQuestions, builtin.Untried(append(learnt, s.plan.Queries...), s.tried)
	return err
}

func (s *state) searchAgain() bool { return len(s.plan.Queries)+len(s.plan.Follow) > 0 }

// open returns the sub-questions that have too few papers.
func (s *state) open() []string {
	var open []string
	for i, sub := range s.english {
		papers := 0
		for _, c := range s.shortlist.Choices {
			if slices.Contains(c.Answers, i) {
				papers++
			}
		}
		if papers < min(enough, s.run.Limits().Papers) {
			open = append(open, sub)
		}
	}
	return open
}

// asksOfTheUnknown ends the search if the question names something that no paper does.
// The papers that share its other words are about something else.
func (s *state) asksOfTheUnknown() bool {
	unknown := s.shortlist.Unknown(func(q sources.Query) (int, bool) {
		n, ok := s.hits[undated(q)]
		return n, ok
	})
	if len(unknown) == 0 {
		return false
	}
	for _, c := range s.shortlist.Choices {
		s.run.Exclude(c.Paper.ID, builtin.OffTopic)
	}
	s.run.Gap(s.run.Request().Question, builtin.UnknownReason(unknown))
	s.shortlist.Choices, s.subQuestions = nil, nil
	return true
}

// titlesShown is how many of the titles found a model learns from.
const titlesShown = 10

func (s *state) replanByModel(ctx context.Context, open []string) ([]sources.Query, error) {
	if len(open) == 0 || !s.run.HasModel(review.Planner) {
		return nil, nil
	}
	data := struct{ Open, Tried, Titles []string }{Open: open}
	for _, q := range slices.Compact(slices.Sorted(slices.Values(s.tried))) {
		data.Tried = append(data.Tried, prompt.Clip(q, 160))
	}
	candidates := s.candidates()
	for _, c := range candidates[:min(titlesShown, len(candidates))] {
		data.Titles = append(data.Titles, prompt.Clip(c.Paper.Title, 160))
	}
	type reply struct {
		Queries []plannedQuery `json:"queries"`
	}
	r, _, err := consult(ctx, s.run, review.Planner, newPrompt("replan", data), shape("queries",
		func(fields map[string]*jsonschema.Schema) { boundQueries(fields["queries"]) },
		func(r reply) error { return checkQueries(r.Queries) }))
	return s.adopt(r.Queries), err
}
