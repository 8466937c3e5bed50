package harness

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"litreview/internal/agent"
	"litreview/internal/prompt"
	"litreview/internal/tools"
	"litreview/review"
)

// reportName is the tool through which every sub-agent hands in its work, each kind in its own shape.
const reportName = "report"

type (
	evidenceReport struct {
		Handles []string `json:"handles"`
	}
	draftReport struct {
		Sentences []agent.Sentence `json:"sentences"`
	}
	reviewReport struct {
		Problems []string `json:"problems"`
	}
)

var (
	evidenceSpec = tools.Spec[evidenceReport]{Name: reportName, Description: "Hand in the handles of the best passages, best first."}
	draftSpec    = tools.Spec[draftReport]{Name: reportName, Description: "Hand in the sentences."}
	reviewSpec   = tools.Spec[reviewReport]{Name: reportName, Description: "Hand in the faults found, if any."}
)

// maxReported bounds each list in a sub-agent's result.
const maxReported = 16

// equip returns the tools of a kind of sub-agent, whose report fills out, and the role of its model.
func (m *member) equip(run *review.Run, kind string, out *outcome) ([]agent.Tool, review.Role) {
	roleOr := func(role review.Role) review.Role {
		if run.HasModel(role) {
			return role
		}
		return review.Writer
	}
	switch kind {
	case writer:
		return append(m.readingTools(), m.draftTool(out)), review.Writer
	case reviewer:
		return append(m.readingTools(), agent.NewTool(reviewSpec, func(_ context.Context, _ *review.Run, r reviewReport) (agent.Result, error) {
			out.problems = r.Problems[:min(maxReported, len(r.Problems))]
			return agent.Result{Done: true}, nil
		})), roleOr(review.Judge)
	}
	kit := slices.Concat(m.researchTools(), m.readingTools())
	if m.depth < maxDepth(run) {
		kit = append(kit, m.taskTool())
	}
	return append(kit, agent.NewTool(evidenceSpec, func(_ context.Context, run *review.Run, r evidenceReport) (_ agent.Result, err error) {
		out.passages, err = m.conversation.Recall(run, r.Handles[:min(maxReported, len(r.Handles))])
		return agent.Result{Done: true}, err
	})), roleOr(review.Extractor)
}

// draftTool takes a writer's sentences. It has one chance to mend those that the gate stops; the rest are kept.
func (m *member) draftTool(out *outcome) agent.Tool {
	tries := 0
	return agent.NewTool(draftSpec, func(_ context.Context, run *review.Run, r draftReport) (agent.Result, error) {
		section := m.conversation.Section(run, agent.SubmittedSection{Sentences: r.Sentences[:min(maxReported, len(r.Sentences))]})
		stops := run.Check(review.Draft{Sections: []review.DraftSection{section}})
		var sound []agent.Sentence
		var faults []string
		for i, claim := range section.Claims {
			if j := slices.IndexFunc(stops, func(s review.Stop) bool { return s.Claim == i }); j >= 0 {
				faults = append(faults, fmt.Sprintf("%q: %s", prompt.Clip(claim.Text, 70), stops[j].Objections[0].Detail))
			} else {
				sound = append(sound, agent.Sentence{Text: claim.Text, Cites: texts(claim.Cites)})
			}
		}
		if len(sound) >= len(out.sentences) {
			out.sentences = sound
		}
		tries++
		return agent.Result{Text: "Stopped; mend these and report all again:\n" + strings.Join(faults, "\n"), Done: len(faults) == 0 || tries == 2}, nil
	}).Stateful()
}
