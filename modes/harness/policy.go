package harness

import (
	"context"
	"strings"

	"litreview/internal/agent"
	"litreview/internal/tools"
	"litreview/review"
)

// leadPolicy drives the lead where there is no model: it searches, sends a researcher
// after each sub-question, notes what they found in a file, and hands that in.
func leadPolicy(ctx context.Context, p *agent.Player) error {
	chosen, err := p.Choose(ctx)
	if err != nil {
		return err
	}
	var tasks []review.ToolCall
	for _, a := range chosen {
		tasks = append(tasks, agent.Wish(taskSpec, taskArgs{Agent: researcher, Goal: a.Question, Papers: a.Papers}))
	}
	found := p.Turn(tasks...)
	if len(found) > 0 {
		p.Turn(agent.Wish(writeFileSpec, writeFileArgs{Path: "notes/evidence.md", Content: strings.Join(found, "\n\n") + "\n"}))
	}
	p.Submit(found)
	return nil
}

// researchPolicy drives a researcher where there is no model: it lands the best
// paper, looks in its files for the primary result, finds the evidence, and reports the handles.
func researchPolicy(a assignment) agent.Script {
	return func(_ context.Context, p *agent.Player) error {
		var handles []string
		if len(a.Papers) > 0 {
			p.Turn(agent.Wish(openSpec, tools.PaperArgs{Paper: a.Papers[0]}))
			listed := p.Turn(agent.Wish(grepSpec, grepArgs{Pattern: `\(primary outcome\)`, Path: folderOf(a.Papers[0])}))
			found := p.Turn(agent.Wish(tools.EvidenceSpec, tools.EvidenceArgs{Question: a.Goal, Papers: a.Papers}))
			handles = texts(agent.Handles(found[0]))
			if primary := agent.Handles(listed[0]); len(primary) > 0 && len(handles) > 0 && !strings.Contains(found[0], "(primary outcome)") {
				handles = append(handles, string(primary[0]))
			}
		}
		p.Turn(agent.Wish(evidenceSpec, evidenceReport{Handles: append([]string{}, handles...)}))
		return nil
	}
}
