package agent

import (
	"context"
	"fmt"
	"strings"

	"litreview/citations"
	"litreview/internal/prompt"
	"litreview/review"
)

// passagesIncluded is how many results of each included paper a lead is shown at the start.
const passagesIncluded = 2

// showIncluded adds to a lead's task the papers that the user asked for, with their closest results.
func (c *Conversation) showIncluded(ctx context.Context, run *review.Run) error {
	papers, err := run.Included(ctx)
	if err != nil || len(papers) == 0 {
		return err
	}
	lines := []string{c.Task, "", "The user asks you to weigh these papers beside those that you find. Cite one only if it bears on the question."}
	for _, p := range papers {
		evidence, err := run.FindEvidence(ctx, review.EvidenceQuery{Question: run.Focus(), Papers: []string{p.ID}, Limit: passagesIncluded})
		if err != nil {
			return err
		}
		var passages []citations.Passage
		for _, e := range evidence {
			passages, c.Given = append(passages, e.Passage), append(c.Given, e.Handle)
		}
		lines = append(lines, fmt.Sprintf("- %s %s", p.ID, prompt.Clip(p.Title, 120)), Lines(passages))
	}
	c.Task = strings.Join(lines, "\n")
	return nil
}
