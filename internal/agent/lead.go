package agent

import (
	"context"
	"embed"
	"fmt"
	"slices"

	"litreview/internal/builtin"
	"litreview/internal/journal"
	"litreview/internal/locale"
	"litreview/internal/prompt"
	"litreview/review"
)

//go:embed prompts/*.tmpl
var promptFiles embed.FS

var templates = prompt.Parse(promptFiles, "prompts/*.tmpl")

// Rules returns what every writer of a review is told.
func Rules() string { return prompt.Fill(templates, "rules", struct{}{}) }

// Model returns the brain that is a role's model.
func Model(role review.Role) Brain {
	return func(ctx context.Context, run *review.Run, p review.Prompt) (review.Message, error) {
		return run.Chat(ctx, role, p)
	}
}

// A Setup equips a lead agent: it fills in the conversation's system prompt, and returns
// the tools beside submit, any further hooks, and the script that drives them with no model.
type Setup func(c *Conversation, byModel bool) (tools []Tool, hooks []Hooks, script Script)

// Lead runs a mode's lead agent, and returns the review that it hands in.
//
// Whatever goes wrong with a model, the work is not lost: the evidence that it kept is
// quoted, or the built-in policy carries on from the papers that it found, and the report says so.
func Lead(ctx context.Context, run *review.Run, setup Setup) (review.Draft, error) {
	if !run.HasModel(review.Writer) {
		if err := builtin.CanPlan(run.Request()); err != nil {
			return review.Draft{}, err
		}
		return leadByRules(ctx, run, setup)
	}
	c, desk, stop, err := lead(ctx, run, setup, true)
	if err != nil {
		return review.Draft{}, err
	}
	words := locale.For(locale.Detect(run.Request().Question))
	switch stop {
	case TurnLimit:
		run.Warn(review.LimitReached, words.Text("limit.turns", run.Limits().Turns))
	case Repeating, NoCalls:
		run.Warn(review.ModelFailed, words.Text("stop."+string(stop)))
	case ModelFailed:
		run.Warn(review.ModelFailed, words.Text("stop.failed", c.Failure))
	}
	declined := stop == Finished && !slices.ContainsFunc(desk.Draft.Sections, func(s review.DraftSection) bool { return len(s.Claims) > 0 })
	evidence := c.Evidence()
	switch {
	case desk.Sound > 0, declined && len(c.Shown()) > len(c.Given):
		desk.noteGaps(run)
		return desk.Draft, nil
	case len(evidence) > 0:
		run.Warn(review.ModelFailed, words.Text("fallback.write", "it handed in no sentence that passed the gate"))
		section := review.DraftSection{Kind: review.ClosestFindings}
		for _, p := range evidence {
			section.Claims = append(section.Claims, review.Quote(p.Handle))
		}
		return review.Draft{Sections: []review.DraftSection{section}}, nil
	}
	// A model that has looked at no passage is in no position to say that there is no evidence.
	draft, err := leadByRules(ctx, run, setup)
	if neverSearched := run.Focus() == ""; !declined || len(draft.Sections) > 0 || neverSearched {
		run.Warn(review.ModelFailed, words.Text("fallback.loop"))
	}
	return draft, err
}

func leadByRules(ctx context.Context, run *review.Run, setup Setup) (review.Draft, error) {
	c, desk, stop, err := lead(ctx, run, setup, false)
	switch {
	case err != nil:
		return review.Draft{}, err
	case len(run.Papers()) == 0 && wasDenied(c, findsPapers):
		return review.Draft{}, fmt.Errorf("the run was %w: the permissions deny the tools that find papers", journal.ErrDenied)
	case stop == ModelFailed:
		return review.Draft{}, c.Failure
	case wasDenied(c, findsPapers), wasDenied(c, func(tool string) bool { return tool == "task" }):
		warnOfDenial(run) // the policy's other calls add no evidence
	}
	return desk.Draft, nil
}

func wasDenied(c *Conversation, tool func(name string) bool) bool {
	return slices.ContainsFunc(c.Calls(), func(call *Call) bool { return call.Refusal == denied && tool(call.Name) })
}

func warnOfDenial(run *review.Run) {
	run.Warn(review.LimitReached, locale.For(locale.Detect(run.Request().Question)).Text("limit.denied"))
}

// rulesTurns is more than any script takes.
const rulesTurns = 20

func lead(ctx context.Context, run *review.Run, setup Setup, byModel bool) (*Conversation, *Desk, Stop, error) {
	c, desk := &Conversation{Task: prompt.Fill(templates, "task", run.Request())}, &Desk{}
	if byModel {
		if err := c.showIncluded(ctx, run); err != nil {
			return c, desk, "", err
		}
	}
	tools, hooks, script := setup(c, byModel)
	loop := Loop{Tools: append(tools, desk.Tool(c)), Final: SubmitSpec.Name, Lead: true, Hooks: append(hooks, Permit())}
	stop, err := loop.Drive(ctx, run, c, byModel, review.Writer, run.Limits().Turns, script)
	return c, desk, stop, err
}

// Drive runs the loop with a role's model for at most turns, or else with a script.
func (l Loop) Drive(ctx context.Context, run *review.Run, c *Conversation, byModel bool, role review.Role, turns int, script Script) (Stop, error) {
	if byModel {
		l.Brain, l.MaxTurns, l.Hooks = Model(role), turns, append(l.Hooks, Compact(run))
		return l.Run(ctx, run, c)
	}
	brain, end := script.brain(ctx, run)
	defer end()
	l.Brain, l.MaxTurns = brain, rulesTurns
	return l.Run(ctx, run, c)
}
