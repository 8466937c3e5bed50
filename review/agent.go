package review

import (
	"path/filepath"

	"litreview/citations"
	"litreview/internal/journal"
	"litreview/internal/store"
)

// Loop holds the settings of the modes in which a model chooses its own tools.
type Loop struct {
	// MaxTurns bounds the lead's turns. Zero leaves it to the depth.
	MaxTurns int `json:"max_turns,omitempty"`
	// Permissions holds a permission by tool. A tool that is not named is allowed.
	Permissions map[string]Permission `json:"permissions,omitempty"`
	// Skills are given to the harness from its first turn.
	Skills []Skill `json:"skills,omitempty"`
}

// A Permission says whether a tool may run.
type Permission string

// The permissions.
const (
	Allow    Permission = "allow"
	AskFirst Permission = "ask"
	Deny     Permission = "deny"
)

// A Skill is advice on one kind of review.
type Skill struct {
	Name string `json:"name"`
	// Text is its SKILL.md. It is empty for a skill that comes with the harness.
	Text string `json:"text,omitempty"`
}

const (
	maxTurns  = 500
	maxSkills = 8
)

func (l Loop) validate() error {
	if l.MaxTurns < 0 || l.MaxTurns > maxTurns {
		return invalid("cannot take %d turns: ask for 1 to %d", l.MaxTurns, maxTurns)
	}
	if len(l.Skills) > maxSkills {
		return invalid("there are %d skills, and the limit is %d: each is sent with every turn", len(l.Skills), maxSkills)
	}
	for tool, p := range l.Permissions {
		if p != Allow && p != AskFirst && p != Deny {
			return invalid("the permission of %s is %q: use allow, ask or deny", tool, p)
		}
	}
	return nil
}

// Call runs work as one call of a mode's own tool, which the trace shows and the report counts.
func (r *Run) Call(tool, label string, work func() error) error {
	if r.inTool {
		return r.within(r.scope.Begin(journal.Node, tool, label), r.stage, true, work)
	}
	return r.within(r.scope.Begin(journal.Tool, tool, label), r.stage, true, work)
}

// Note puts a decision, such as a permission given or the reason for a stop, in the trace.
func (r *Run) Note(name, text string) { r.scope.Note(name, text) }

// Show shows a passage of a paper that has been read, so that it may be cited.
// It is how a branch is handed evidence that another one found.
func (r *Run) Show(h citations.Handle) (citations.Passage, bool) { return r.kit.Show(h) }

// Folder returns where a mode may put files for the user to open. The folder may not exist
// yet, and is removed with the run. It is "" if the run is not stored, or is being replayed.
func (r *Run) Folder() string {
	if r.id == "" || r.replaying {
		return ""
	}
	return filepath.Join(r.config.Home, store.Workspaces, r.id)
}
