package harness

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"litreview/citations"
	"litreview/internal/agent"
	"litreview/internal/prompt"
	"litreview/internal/tools"
	"litreview/review"
)

type planArgs struct {
	Steps []step `json:"steps"`
}

// A step is a task that takes earlier steps' output, and may fan out.
type step struct {
	ID    string   `json:"id"`
	Agent string   `json:"agent"`
	Goal  string   `json:"goal"`
	Takes []string `json:"takes,omitempty"`
	Each  []string `json:"each,omitempty"`
}

// eachPaper as a step's only item fans it out over the papers in the output that it takes.
const eachPaper = "$paper"

var planSpec = tools.Spec[planArgs]{
	Name:        "plan",
	Description: `Run tasks as steps. takes: ids of the steps whose output it needs. each: items to run it for, or ["$paper"] for each paper taken.`,
}

const (
	maxSteps = 8
	maxItems = 8
	// parallelTasks bounds the sub-agents at work at once.
	parallelTasks = 6
)

func (m *member) planTool() agent.Tool { return agent.NewTool(planSpec, m.runPlan) }

// A job is one step, or one item of a step that fans out.
type job struct {
	step, item string
	assignment
}

func (j job) name() string { return prompt.Clip("Step "+j.step+" "+j.item, 100) }

func (j job) skipped(why error) string {
	return j.name() + " failed, and was skipped: " + prompt.Clip(why.Error(), 200)
}

type finished struct {
	outcome
	failure error
}

// runPlan runs the steps in waves: all those whose inputs are ready run together.
func (m *member) runPlan(ctx context.Context, run *review.Run, args planArgs) (agent.Result, error) {
	waves, err := schedule(args.Steps)
	if err != nil {
		return agent.Result{}, err
	}
	var summary, report []string
	for _, s := range args.Steps {
		summary = append(summary, fmt.Sprintf("%s (%s): %s", s.ID, s.Agent, s.Goal))
	}
	m.conversation.Plan = strings.Join(summary, "; ")
	outputs := map[string][]outcome{}
	var all []outcome
	for _, wave := range waves {
		var jobs []job
		for _, s := range wave {
			for i, j := range s.jobs(run, outputs) {
				switch {
				case i >= maxItems:
					report = append(report, j.skipped(fmt.Errorf("a step runs for at most %d items", maxItems)))
				case !m.hire():
					report = append(report, j.skipped(errNoMoreTasks))
				default:
					jobs = append(jobs, j)
				}
			}
		}
		results, err := review.Map(ctx, run, "steps", parallelTasks, jobs, func(ctx context.Context, run *review.Run, j job) (finished, error) {
			out, err := m.delegate(ctx, run, j.assignment)
			if review.MustStop(err) {
				return finished{}, err
			}
			return finished{out, err}, nil
		})
		if err != nil {
			return agent.Result{}, err
		}
		for i, r := range results {
			if r.failure != nil {
				report = append(report, jobs[i].skipped(r.failure))
				continue
			}
			m.files.Join(r.files) // now, so that the next wave can read them
			outputs[jobs[i].step], all = append(outputs[jobs[i].step], r.outcome), append(all, r.outcome)
			report = append(report, jobs[i].name()+":\n"+r.String())
		}
	}
	return tell(strings.Join(report, "\n"), all), nil
}

// jobs returns a step's assignments, given the output of the steps before it.
func (s step) jobs(run *review.Run, outputs map[string][]outcome) []job {
	base := assignment{Agent: s.Agent, Goal: s.Goal}
	take := func(p citations.Passage) {
		if !slices.ContainsFunc(base.Passages, func(have citations.Passage) bool { return have.Handle == p.Handle }) {
			base.Passages = append(base.Passages, p)
		}
		if !slices.Contains(base.Papers, p.Paper) {
			base.Papers = append(base.Papers, p.Paper)
		}
	}
	for _, id := range s.Takes {
		for _, o := range outputs[id] {
			for _, p := range o.passages {
				take(p)
			}
			for _, sentence := range o.sentences {
				base.Sentences = append(base.Sentences, sentence)
				for _, cite := range sentence.Cites {
					if p, ok := run.Show(citations.Handle(cite)); ok {
						take(p)
					}
				}
			}
			for _, problem := range o.problems {
				base.Goal += "\nMend: " + prompt.Clip(problem, 300)
			}
		}
	}
	items, byPaper := s.Each, slices.Equal(s.Each, []string{eachPaper})
	if byPaper {
		items = base.Papers
	}
	if len(items) == 0 {
		return []job{{step: s.ID, assignment: base}}
	}
	jobs := make([]job, len(items))
	for i, item := range items {
		a := base
		if a.Goal += "\nOnly for: " + item; byPaper {
			a.Papers = []string{item}
			a.Passages = slices.DeleteFunc(slices.Clone(a.Passages), func(p citations.Passage) bool { return p.Paper != item })
		}
		jobs[i] = job{step: s.ID, item: item, assignment: a}
	}
	return jobs
}

// schedule orders steps into waves, or says in words that a model can act on why it cannot.
func schedule(steps []step) ([][]step, error) {
	if len(steps) == 0 || len(steps) > maxSteps {
		return nil, fmt.Errorf("a plan has 1 to %d steps", maxSteps)
	}
	var ids []string
	for _, s := range steps {
		if s.ID == "" || slices.Contains(ids, s.ID) {
			return nil, fmt.Errorf("each step needs an id of its own, and %.30q is empty or used twice", s.ID)
		}
		if len(s.Each) > maxItems {
			return nil, fmt.Errorf("step %.30q has more than %d items", s.ID, maxItems)
		}
		if err := checkAgent(s.Agent); err != nil {
			return nil, fmt.Errorf("step %.30q: %w", s.ID, err)
		}
		ids = append(ids, s.ID)
	}
	for _, s := range steps {
		if i := slices.IndexFunc(s.Takes, func(id string) bool { return !slices.Contains(ids, id) }); i >= 0 {
			return nil, fmt.Errorf("step %.30q takes %.30q, which is not a step: the steps are %s", s.ID, s.Takes[i], strings.Join(ids, ", "))
		}
	}
	var waves [][]step
	for waiting := ids; len(waiting) > 0; {
		wave := slices.DeleteFunc(slices.Clone(steps), func(s step) bool {
			return !slices.Contains(waiting, s.ID) || slices.ContainsFunc(s.Takes, func(id string) bool { return slices.Contains(waiting, id) })
		})
		if len(wave) == 0 {
			return nil, fmt.Errorf("the steps %s wait for each other in a cycle: let one of them take nothing", strings.Join(waiting, ", "))
		}
		waves = append(waves, wave)
		waiting = slices.DeleteFunc(waiting, func(id string) bool { return slices.ContainsFunc(wave, func(s step) bool { return s.ID == id }) })
	}
	return waves, nil
}
