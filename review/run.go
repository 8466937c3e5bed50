package review

import (
	"context"
	"slices"
	"sync"

	"litreview/internal/journal"
	"litreview/internal/llm"
	"litreview/internal/tools"
)

// A Run is one question being researched. It offers a [Mode] the tools,
// approval and the gate, and gathers what the report must tell.
//
// A Run belongs to one goroutine. [Map] gives each branch a Run of its own.
type Run struct {
	*execution
	scope  *journal.Scope
	kit    *tools.Kit
	stage  string
	budget wallet
	// inTool is set inside a tool call, where the tools that it uses are not counted again.
	inTool bool
	ledger
}

// An execution is what all of a run's branches share.
type execution struct {
	id        string
	request   Request
	config    Config
	journal   *journal.Journal
	client    *llm.Client // nil if no model is set
	approval  approval
	replaying bool
	talking   sync.Mutex // held while Progress is called
	warned    []string   // what Progress has been warned of
}

// A ledger is what one branch has recorded for the report.
type ledger struct {
	approved    []string // queries and papers, in text form
	decisions   []decision
	gaps        []Gap
	warnings    []Warning
	drafts      []DraftCheck
	lastChecked Draft
	notices     []string
	calls       []ModelCall
	lost        []lostModel
	verdicts    []verdict
}

// A decision is why a paper was kept or set aside. A later one overrides it.
type decision struct {
	paper, reason string
	kept          bool
	detail        string // the reason for which it had been kept before
}

// Request returns what was asked.
func (r *Run) Request() Request { return r.request }

// Limits returns how much work the run may do.
func (r *Run) Limits() Limits { return r.request.limits() }

// MustStop reports whether err ends the run for now, as a pause, a rejection, a
// cancellation or a full disk does. A mode must return such an error, and never
// work around it or show it to a model.
func MustStop(err error) bool { return journal.IsControl(err) }

// Progress tells the user what the run is doing.
func (r *Run) Progress(text string) { r.tell(Event{Stage: r.stage, Text: text}) }

func (e *execution) tell(event Event) {
	if e.config.Progress == nil {
		return
	}
	e.talking.Lock()
	defer e.talking.Unlock()
	if event.Warning {
		if slices.Contains(e.warned, event.Text) {
			return
		}
		e.warned = append(e.warned, event.Text)
	}
	event.Run = e.id
	e.config.Progress(event)
}

// Gap records something that the research left unanswered, for the report.
func (r *Run) Gap(topic, reason string) {
	if gap := (Gap{Topic: topic, Reason: reason}); !slices.Contains(r.gaps, gap) {
		r.gaps = append(r.gaps, gap)
	}
}

// Warn records that the research fell short of its plan, which makes the report partial.
func (r *Run) Warn(kind WarningKind, text string) {
	if warning := (Warning{Kind: kind, Text: text}); !slices.Contains(r.warnings, warning) {
		r.warnings = append(r.warnings, warning)
		r.tell(Event{Stage: r.stage, Text: text, Warning: true})
	}
}

func (r *Run) notice(text string) {
	r.notices = appendNew(r.notices, []string{text})
	r.tell(Event{Stage: r.stage, Text: text, Warning: true})
}

// Keep records why a found paper was chosen, for the search log.
func (r *Run) Keep(paper, reason string) {
	r.decisions = append(r.decisions, decision{paper: paper, reason: reason, kept: true})
}

// Exclude records why a found paper was set aside. The search log counts papers
// by reason, so a reason should be one of a few.
func (r *Run) Exclude(paper, reason string) {
	r.decisions = append(r.decisions, decision{paper: paper, reason: reason})
}

// Node runs work as a named part of the run, which shows in the trace and in progress.
func (r *Run) Node(name string, work func() error) error {
	return r.within(r.scope.Child(name), name, false, work)
}

func (r *Run) within(scope *journal.Scope, stage string, inTool bool, work func() error) error {
	outer, outerStage, outerInTool := r.scope, r.stage, r.inTool
	r.scope, r.stage, r.inTool = scope, stage, inTool
	r.kit.Enter(scope)
	err := work()
	scope.End(err)
	r.scope, r.stage, r.inTool = outer, outerStage, outerInTool
	r.kit.Enter(outer)
	return err
}

// Map calls branch for each item, at most limit at once, and returns the results in order.
//
// Each branch knows the papers that run knows, and starts with no passage shown. What
// the branches find, show and record joins run in the order of items, whichever finishes
// first. A branch's error does not cancel the others; Map returns the gravest.
func Map[In, Out any](ctx context.Context, run *Run, name string, limit int, items []In,
	branch func(context.Context, *Run, In) (Out, error),
) ([]Out, error) {
	forks, order := make([]*Run, len(items)), make([]int, len(items))
	for i := range order {
		order[i] = i
	}
	run.kit.Papers() // merged once, for all the branches
	results, err := journal.Map(ctx, run.scope, name, limit, order, func(ctx context.Context, scope *journal.Scope, i int) (Out, error) {
		forks[i] = run.fork(scope, i, len(items))
		return branch(ctx, forks[i], items[i])
	})
	for _, fork := range forks {
		if fork != nil {
			run.join(fork)
		}
	}
	return results, err
}

func (r *Run) fork(scope *journal.Scope, i, n int) *Run {
	fork := &Run{
		execution: r.execution, scope: scope, kit: r.kit.Fork(scope, i, n), stage: r.stage, inTool: r.inTool,
		budget: r.budget.share(n),
		ledger: ledger{approved: slices.Clip(r.approved), lost: slices.Clip(r.lost), verdicts: slices.Clip(r.verdicts)},
	}
	fork.kit.ChargeTo(embeddingPayer{fork})
	return fork
}

func (r *Run) join(fork *Run) {
	r.kit.Join(fork.kit)
	r.approved = appendNew(r.approved, fork.approved)
	r.budget.tokens.spent += fork.budget.tokens.spent
	r.budget.cost.spent += fork.budget.cost.spent
	r.calls = append(r.calls, fork.calls...)
	r.lost = appendNew(r.lost, fork.lost)
	r.verdicts = appendNew(r.verdicts, fork.verdicts)
	r.notices = appendNew(r.notices, fork.notices)
	r.gaps = appendNew(r.gaps, fork.gaps)
	r.warnings = appendNew(r.warnings, fork.warnings)
	r.decisions = append(r.decisions, fork.decisions...)
	r.drafts = append(r.drafts, fork.drafts...)
}

func appendNew[T comparable](list, more []T) []T {
	for _, item := range more {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}
