package builtin

import (
	"context"
	"slices"

	"litreview/review"
	"litreview/sources"
)

// Rerank reorders choices, given best first, by words and meaning together.
// Each place keeps its fit, so that the thresholds on fit mean what they did.
func Rerank(ctx context.Context, run *review.Run, question string, choices []Choice) error {
	byWords, papers := slices.Clone(choices), make([]sources.Paper, len(choices))
	for i, c := range choices {
		papers[i] = c.Paper
	}
	ranked, err := run.RankPapers(ctx, question, papers)
	if err != nil {
		return err
	}
	for i, p := range ranked {
		choices[i] = byWords[slices.IndexFunc(byWords, func(c Choice) bool { return c.Paper.ID == p.ID })]
		choices[i].Fit = byWords[i].Fit
	}
	return nil
}
