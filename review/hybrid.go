package review

import (
	"context"

	"litreview/internal/tools"
	"litreview/sources"
)

// embedder is the role of [Models.Embedding] in a report's usage.
const embedder Role = tools.EmbedRole

// The tokens that a run may rank by meaning: so many for screening, and so many for each paper that it may read.
const (
	screeningTokens = 40_000
	paperTokens     = 10_000
)

func (e *execution) embedding() tools.Embedding {
	papers := e.request.limits().Papers + len(e.request.Include)
	return tools.Embedding{Client: e.client, Model: e.request.Models.Embedding, Tokens: screeningTokens + papers*paperTokens}
}

// RankPapers takes papers in their order by the question's words, and joins that order with their
// order by meaning. It returns them as they are if [Models.Embedding] is not set or fails.
// The error is one for which [MustStop] holds.
func (r *Run) RankPapers(ctx context.Context, question string, papers []sources.Paper) ([]sources.Paper, error) {
	return r.kit.RankPapers(ctx, question, papers)
}

// An embeddingPayer pays for embeddings from a branch's part of the budget for research.
type embeddingPayer struct{ run *Run }

func (p embeddingPayer) price() Price {
	models := p.run.request.Models
	return models.Prices[models.Embedding]
}

func (p embeddingPayer) CanPay(tokens int) bool {
	budget := p.run.budget
	return budget.tokens.left(false) >= float64(tokens) && budget.cost.left(false) >= p.price().of(tokens, 0, 0)
}

func (p embeddingPayer) Pay(tokens int) {
	p.run.budget.spend(p.price(), tokens, 0, 0)
	p.run.calls = append(p.run.calls, ModelCall{Role: embedder, Input: tokens})
}

// noteEmbeddingTrouble tells the reader if some ranking went by words alone.
func (r *Run) noteEmbeddingTrouble() {
	words, model := wordsFor(r.request.Question), r.request.Models.Embedding
	failure, limited := r.kit.EmbeddingTrouble()
	if failure != "" {
		r.notice(words.Text("embed.failed", model, failure))
	}
	if limited {
		r.notice(words.Text("embed.limited", model))
	}
}
