package review_test

import (
	"context"
	"fmt"
	"log"

	"litreview/citations"
	"litreview/review"
	"litreview/sources"
)

// notebook is a source that holds one invented paper.
type notebook struct{}

func (notebook) Name() string { return "notebook" }

func (notebook) Search(context.Context, sources.Query, int) (sources.Hits, error) {
	return sources.Hits{Total: 1, Papers: []sources.Paper{{ID: "note-1", Title: "Glimmerroot for lantern fever", HasFullText: true}}}, nil
}

func (notebook) Fetch(_ context.Context, p sources.Paper) (sources.Paper, error) {
	p.Body = []sources.Section{{Title: "Results", Kind: sources.Results, Blocks: []sources.Block{
		{Text: "Fever lasted 4.1 days with glimmerroot and 5.6 days with placebo (p<0.001)."},
	}}}
	return p, nil
}

// hasty is a mode that searches once, and makes two claims of the best passage.
type hasty struct{}

func (hasty) Name() string { return "hasty" }

func (hasty) Draft(ctx context.Context, run *review.Run) (review.Draft, error) {
	papers, err := run.Search(ctx, sources.Query{Concepts: []sources.Concept{{Terms: []string{"glimmerroot"}}}})
	if err != nil || len(papers) == 0 {
		return review.Draft{}, err
	}
	evidence, err := run.FindEvidence(ctx, review.EvidenceQuery{Question: run.Request().Question, Papers: []string{papers[0].ID}})
	if err != nil || len(evidence) == 0 {
		return review.Draft{}, err
	}
	best := []citations.Handle{evidence[0].Handle}
	return review.Draft{Sections: []review.DraftSection{{Heading: "Duration", Claims: []review.Claim{
		{Text: "With glimmerroot the fever lasted 4.1 days.", Cites: best},
		{Text: "Glimmerroot cut the fever by 80%.", Cites: best},
	}}}}, nil
}

// A program brings a Source and a Mode of its own. The gate passes the mode's first
// claim, and puts the paper's words in place of the second, whose number is not in them.
func ExampleAsk() {
	config := review.Config{Mode: hasty{}, Sources: []sources.Source{notebook{}}}
	report, err := review.Ask(context.Background(), config, review.Request{Question: "Does glimmerroot shorten lantern fever?"})
	if err != nil {
		log.Fatal(err)
	}
	for _, s := range report.Sections[0].Sentences {
		fmt.Printf("%s [%s · %s] (%s)\n", s.Text, s.Citations[0].Paper, s.Citations[0].Section, s.Standing)
	}
	// Output:
	// With glimmerroot the fever lasted 4.1 days. [note-1 · Results] (unjudged)
	// Fever lasted 4.1 days with glimmerroot and 5.6 days with placebo (p<0.001). [note-1 · Results] (quote)
}
