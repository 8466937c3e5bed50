package harness

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"litreview/citations"
	"litreview/internal/agent"
	"litreview/internal/locale"
	"litreview/internal/prompt"
	"litreview/internal/tools"
	"litreview/internal/workspace"
	"litreview/review"
)

type taskArgs struct {
	Agent   string   `json:"agent"`
	Goal    string   `json:"goal"`
	Papers  []string `json:"papers,omitempty"`
	Handles []string `json:"handles,omitempty"`
}

var taskSpec = tools.Spec[taskArgs]{
	Name:        "task",
	Description: "Give a goal to a fresh agent: a researcher finds passages, a writer drafts from handles, a reviewer checks the sentences in the goal.",
}

// The kinds of sub-agent.
const (
	researcher = "researcher"
	writer     = "writer"
	reviewer   = "reviewer"
)

// An assignment is a task with its evidence looked up.
type assignment struct {
	Agent, Goal string
	Papers      []string
	Passages    []citations.Passage
	Sentences   []agent.Sentence
}

// An outcome is what a sub-agent returns: handles, not paraphrase.
type outcome struct {
	passages  []citations.Passage // a researcher's
	sentences []agent.Sentence    // a writer's, which pass the gate
	problems  []string            // a reviewer's
	files     *workspace.Workspace
}

func checkAgent(kind string) error {
	if kind != researcher && kind != writer && kind != reviewer {
		return fmt.Errorf("there is no agent %.30q: use researcher, writer or reviewer", kind)
	}
	return nil
}

func (m *member) taskTool() agent.Tool {
	return agent.NewTool(taskSpec, func(ctx context.Context, run *review.Run, args taskArgs) (agent.Result, error) {
		if err := checkAgent(args.Agent); err != nil {
			return agent.Result{}, err
		}
		goal, cited := prompt.Cited(args.Goal, args.Handles)
		passages, err := m.conversation.Recall(run, texts(cited))
		if err != nil {
			return agent.Result{}, err
		}
		if args.Agent == reviewer {
			goal = args.Goal // it must see which sentence cites what
		}
		// Even one task gets a branch of its own, for its share of the budget and a fresh set of shown handles.
		outcomes, err := review.Map(ctx, run, args.Agent, 1, []assignment{{Agent: args.Agent, Goal: goal, Papers: args.Papers, Passages: passages}}, m.delegate)
		if err != nil {
			return agent.Result{}, err
		}
		result := tell(outcomes[0].String(), outcomes)
		result.Then = func(*agent.Result) { m.files.Join(outcomes[0].files) }
		return result, nil
	}).InParallel()
}

// tell returns the result that hands outcomes to their caller.
func tell(text string, outcomes []outcome) agent.Result {
	result := agent.Result{Text: text, Passages: true}
	var drafted []string
	for _, o := range outcomes {
		result.Keep = append(result.Keep, o.passages...)
		for _, s := range o.sentences {
			_, cites := prompt.Cited("", s.Cites)
			result.Shows, drafted = append(result.Shows, cites...), append(drafted, sentenceLine(s))
		}
	}
	if len(drafted) > 0 {
		result.Brief = strings.TrimSpace(agent.Lines(result.Keep) + "\n" + strings.Join(drafted, "\n"))
	}
	return result
}

func (o outcome) String() string {
	lines := []string{agent.Lines(o.passages)}
	for _, s := range o.sentences {
		lines = append(lines, sentenceLine(s))
	}
	for _, problem := range o.problems {
		lines = append(lines, "Problem: "+prompt.Clip(problem, 300))
	}
	if text := strings.TrimSpace(strings.Join(lines, "\n")); text != "" {
		return text
	}
	return "Nothing to report."
}

func sentenceLine(s agent.Sentence) string {
	return fmt.Sprintf("Sentence: %s [%s]", prompt.Clip(s.Text, 600), strings.Join(s.Cites, ", "))
}

func texts(handles []citations.Handle) []string {
	list := make([]string, len(handles))
	for i, h := range handles {
		list[i] = string(h)
	}
	return list
}

// subTurns bounds a sub-agent's turns.
const subTurns = 6

// How many sub-agents the lead may start in all, and how many a researcher.
const (
	leadTasks = 32
	subTasks  = 4
)

var errNoMoreTasks = errors.New("no more agents can be started: do the rest yourself")

// hire counts one more sub-agent, or reports that the member has had its share.
func (m *member) hire() bool {
	m.hired++
	return m.hired <= subTasks || m.depth == 0 && m.hired <= leadTasks
}

// ration is the hook that counts a turn's tasks in their order, before they run together.
func (m *member) ration() agent.Hooks {
	return agent.Hooks{BeforeTools: func(_ context.Context, _ *review.Run, calls []*agent.Call) error {
		for _, call := range calls {
			if call.Name == taskSpec.Name && call.Refusal == "" && !m.hire() {
				call.Refusal = "Error: " + errNoMoreTasks.Error()
			}
		}
		return nil
	}}
}

// maxDepth returns how deep sub-agents may nest.
func maxDepth(run *review.Run) int {
	if run.Request().Depth == review.Deep {
		return 2
	}
	return 1
}

// delegate runs a sub-agent in the branch that it is given. The evidence of one that stops short is still returned.
func (m *member) delegate(ctx context.Context, run *review.Run, a assignment) (outcome, error) {
	if a.Agent != researcher && len(a.Passages) == 0 {
		return outcome{}, fmt.Errorf("a %s needs the handles of some evidence", a.Agent)
	}
	c := &agent.Conversation{
		System: prompt.Fill(templates, a.Agent, struct {
			Rules  string
			Chosen []skill
		}{agent.Rules(), m.skills}),
		Task: prompt.Fill(templates, "assignment", struct {
			Question string
			assignment
		}{run.Request().Question, a}),
	}
	for _, p := range a.Passages {
		run.Show(p.Handle)
		c.Given = append(c.Given, p.Handle)
	}
	sub := &member{conversation: c, files: m.files.Fork(), byModel: m.byModel, skills: m.skills, depth: m.depth + 1}
	out := outcome{files: sub.files}
	tools, role := sub.equip(run, a.Agent, &out)
	loop := agent.Loop{Tools: tools, Final: reportName, Hooks: []agent.Hooks{sub.spill(), sub.ration(), agent.Permit()}}
	var stop agent.Stop
	err := run.Node(a.Agent, func() (err error) {
		run.Progress(prompt.Clip(a.Goal, 100))
		stop, err = loop.Drive(ctx, run, c, m.byModel, role, subTurns, researchPolicy(a))
		return err
	})
	if err != nil || stop == agent.Finished || slices.ContainsFunc(c.Calls(), func(c *agent.Call) bool { return c.Result.Done }) {
		return out, err
	}
	if stop != agent.OutOfBudget { // which the report tells of by itself
		run.Warn(review.ModelFailed, locale.For(locale.Detect(run.Request().Question)).Text("fallback.task", a.Agent, stop))
	}
	if out.passages = c.Evidence(); len(out.passages)+len(out.sentences) == 0 {
		return out, errors.Join(fmt.Errorf("the %s stopped with nothing (%s)", a.Agent, stop), c.Failure)
	}
	return out, nil
}
