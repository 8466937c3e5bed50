package review

import (
	"slices"

	"litreview/internal/appraise"
	"litreview/internal/relevance"
	"litreview/internal/topic"
)

// nearness is how close to the best paper's fit another's must be, to count as on the question.
const nearness = 0.6

// maxSetAside bounds the lists of planned and of retracted papers. The search log counts the rest.
const maxSetAside = 10

// setAside returns the protocols and the retracted papers that are on the question.
// It goes by the papers found, so that no mode can forget to mention them.
func (r *Run) setAside(cited map[string]bool) (planned, retracted []Paper) {
	planned, retracted = []Paper{}, []Paper{}
	papers, readings := slices.Clone(r.kit.Papers()), r.kit.ReadingsByPaper()
	for i, p := range papers {
		if reading, ok := readings[p.ID]; ok {
			papers[i] = r.kit.AsRead(reading.Document)
		}
	}
	fits := relevance.NewPool(papers).Rank(topic.Parse(r.Focus()))
	for _, fit := range fits {
		p := fit.Paper
		if fit.Score == 0 || fit.Score < nearness*fits[0].Score {
			break
		}
		switch {
		case !fit.OnTopic(), cited[r.kit.Merged(p).ID]:
		case p.Standing.Retracted || p.Standing.Withdrawn:
			retracted = append(retracted, r.entry(p, appraise.Describe(p)))
		case len(planned) < maxSetAside && fit.Title >= nearness && appraise.KindOf(p) == appraise.Protocol:
			planned = append(planned, r.entry(p, appraise.Describe(p)))
		}
	}
	return planned, retracted[:min(len(retracted), maxSetAside)]
}
