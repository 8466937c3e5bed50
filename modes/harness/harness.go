// Package harness is the mode that gives the tool loop files, a plan, sub-agents and skills.
//
// It has no tool that runs a program, on purpose: papers are untrusted text.
package harness

import (
	"context"
	"embed"

	"litreview/internal/agent"
	"litreview/internal/prompt"
	"litreview/internal/workspace"
	"litreview/review"
)

//go:embed prompts/*.tmpl
var promptFiles embed.FS

var templates = prompt.Parse(promptFiles, "prompts/*.tmpl")

// Mode is the harness. Its zero value is ready for use.
type Mode struct{}

// Name returns "harness".
func (Mode) Name() string { return "harness" }

// Draft runs the lead agent until it hands a review in. Its files are copied to [review.Run.Folder].
func (Mode) Draft(ctx context.Context, run *review.Run) (review.Draft, error) {
	shelf, err := newShelf(run)
	if err != nil {
		return review.Draft{}, err
	}
	mirror := workspace.NewMirror(run.Folder())
	files := workspace.New(mirror)
	if run.Folder() != "" {
		run.Progress("files are in " + run.Folder())
	}
	draft, err := agent.Lead(ctx, run, func(c *agent.Conversation, byModel bool) ([]agent.Tool, []agent.Hooks, agent.Script) {
		lead := &member{conversation: c, files: files, byModel: byModel, skills: shelf.chosen}
		c.System = prompt.Fill(templates, "lead", struct {
			Rules           string
			Chosen, Offered []skill
		}{agent.Rules(), shelf.chosen, shelf.offered})
		tools := append(lead.researchTools(), lead.fileTools()...)
		tools = append(tools, agent.Keep(c), lead.taskTool(), lead.planTool())
		if len(shelf.offered) > 0 {
			tools = append(tools, shelf.tool())
		}
		return tools, []agent.Hooks{lead.spill(), lead.ration()}, leadPolicy
	})
	if closeErr := mirror.Close(); closeErr != nil {
		run.Progress("not every file could be copied to the run's folder: " + closeErr.Error())
	}
	return draft, err
}

// A member is one agent of the harness: the lead, or a sub-agent.
type member struct {
	conversation *agent.Conversation
	files        *workspace.Workspace
	byModel      bool
	skills       []skill
	depth        int // 0 for the lead
	hired        int // sub-agents asked for
}
