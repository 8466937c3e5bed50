package builtin

import (
	"context"
	"slices"

	"litreview/internal/relevance"
	"litreview/internal/terms"
	"litreview/internal/topic"
	"litreview/review"
	"litreview/sources"
)

// Include puts the papers that the user asked for on the list, whatever its limit and their fit.
func (list *Shortlist) Include(ctx context.Context, run *review.Run, question string, subQuestions []string) error {
	papers, err := run.Included(ctx)
	if err != nil || len(papers) == 0 {
		return err
	}
	list.pool = relevance.NewPool(run.Papers())
	fits := list.pool.Rank(list.read(question))
	var subTopics []topic.Topic
	for _, sub := range subQuestions {
		subTopics = append(subTopics, list.read(sub))
	}
	for _, p := range papers {
		i := slices.IndexFunc(list.Choices, func(c Choice) bool { return c.Paper.ID == p.ID })
		if i < 0 {
			fit := fits[slices.IndexFunc(fits, func(f relevance.Fit) bool { return f.Paper.ID == p.ID })]
			c := Choice{Paper: p, Fit: fit.Score, Answers: list.likelyAnswers(p, subTopics), lookalike: !list.namesSubject(p, question)}
			i, list.Choices = len(list.Choices), append(list.Choices, c)
		}
		list.Choices[i].included = true
		run.Keep(p.ID, "included on request")
	}
	ids := make([]string, len(list.Choices))
	for i, c := range list.Choices {
		ids[i] = c.Paper.ID
	}
	list.likeness = list.pool.Likeness(ids)
	return nil
}

// namesSubject reports whether a title or an abstract holds some word of a question's subject, or
// a synonym. A search sees to that for the papers that it finds, and nothing does for an included one.
func (list Shortlist) namesSubject(p sources.Paper, question string) bool {
	t := list.read(question)
	for i, term := range topic.Parse(question).Terms {
		t.Terms[i].Near = term.Near
	}
	return list.cover(t.Keys(topic.Subject), relevance.AppendStems(terms.Stems(p.Title), p.Abstract)) > 0
}
