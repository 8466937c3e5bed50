package review

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"litreview/internal/journal"
	"litreview/internal/tools"
	"litreview/sources"
)

// A Plan is a round of searching.
type Plan struct {
	SubQuestions []string        `json:"sub_questions"`
	Queries      []sources.Query `json:"queries"`
	// Follow names found papers whose references and citations are to be searched.
	Follow []string `json:"follow"`
	// Calls describes calls of other tools, whose permission is [AskFirst].
	Calls []string `json:"calls,omitempty"`
}

// A Proposal is a plan that waits for a person's answer.
type Proposal struct {
	Run      string `json:"run"`
	Question string `json:"question"`
	Plan
	// Sent holds, for each of Queries, what each source would receive.
	Sent [][]Translation `json:"sent"`
}

// A Translation is a query in one source's syntax.
type Translation struct {
	Source string `json:"source"`
	Query  string `json:"query"`
}

// An Answer approves a proposal, as it is or with other queries, or rejects it.
type Answer struct {
	Reject bool `json:"reject,omitempty"`
	// Queries, if any, are searched in place of all that was proposed.
	Queries []sources.Query `json:"queries,omitempty"`
	// Rest also approves whatever the run proposes later.
	Rest bool `json:"rest,omitempty"`
	// Revise, from an [Approver], approves nothing yet: the Approver is asked again with
	// Queries as the proposal, so that a person sees an edit as each source would receive it.
	Revise bool `json:"-"`
}

// An Approver answers a proposal, or returns [ErrPaused] to leave it for [Resume]. Calls never overlap.
type Approver func(context.Context, Proposal) (Answer, error)

var (
	// ErrPaused matches the error of a run that waits for approval.
	ErrPaused = journal.ErrPaused
	// ErrRejected matches the error of a run whose plan was rejected, or whose permissions deny it any search.
	ErrRejected = journal.ErrRejected
)

// approval is the state of asking, which a run's branches share.
type approval struct {
	sync.Mutex
	rest bool // the rest of the run is approved
	// given answers the plan that a resumed run had paused on, and no other.
	given   *Answer
	pending Plan
}

// Approve returns the plan as a person approved it, or as it is if the run needs no approval.
// If the permissions deny "related", it follows no paper. If they deny "search", a plan with queries is rejected.
func (r *Run) Approve(ctx context.Context, plan Plan) (Plan, error) {
	if r.request.Loop.Permissions["search"] == Deny && len(plan.Queries) > 0 {
		return Plan{}, fmt.Errorf("the run was %w: the permissions deny search", journal.ErrDenied)
	}
	if r.request.Loop.Permissions["related"] == Deny && len(plan.Follow) > 0 {
		plan.Follow = nil
		r.Warn(LimitReached, wordsFor(r.request.Question).Text("limit.denied"))
	}
	plan = r.bounded(plan)
	if !r.needsApproval(plan) {
		return plan, nil
	}
	// Approval of the rest is a step too, so that a branch's steps do not depend on its siblings' timing.
	call := journal.Call{Kind: journal.Person, Name: "approve", Input: plan}
	answer, err := journal.Step(ctx, r.scope, call, func(ctx context.Context) (Answer, error) { return r.ask(ctx, plan) })
	if err != nil {
		return Plan{}, err
	}
	if answer.Rest {
		r.approval.Lock()
		r.approval.rest = true
		r.approval.Unlock()
	}
	if len(answer.Queries) > 0 {
		plan = r.bounded(Plan{SubQuestions: plan.SubQuestions, Queries: answer.Queries, Calls: plan.Calls})
	}
	r.approved = appendNew(r.approved, plan.items())
	return plan, nil
}

func (r *Run) needsApproval(plan Plan) bool {
	asks := func(tool string) bool { return r.request.Approve || r.request.Loop.Permissions[tool] == AskFirst }
	return len(plan.Calls) > 0 || len(plan.Queries) > 0 && asks("search") || len(plan.Follow) > 0 && asks("related")
}

func (r *Run) ask(ctx context.Context, plan Plan) (answer Answer, err error) {
	r.approval.Lock()
	defer r.approval.Unlock()
	switch a := &r.approval; {
	case a.given != nil && slices.Equal(a.pending.items(), plan.items()):
		answer, a.given = *a.given, nil
	case a.rest:
		answer.Rest = true // saved, so that it outlasts this process
	case r.config.Approver == nil:
		err = ErrPaused
	default:
		answer, err = r.consult(ctx, plan)
	}
	if err == nil {
		err = r.request.validateQueries(answer.Queries)
	}
	switch {
	case err != nil && !MustStop(err):
		return Answer{}, journal.Fatal(err) // to be asked again, and never taken for a yes
	case err == nil && answer.Reject:
		return Answer{}, ErrRejected
	}
	r.approval.rest = r.approval.rest || err == nil && answer.Rest
	return answer, err
}

// consult asks the approver until it gives an answer that is not a revision.
func (r *Run) consult(ctx context.Context, plan Plan) (Answer, error) {
	var revised []sources.Query
	for ctx.Err() == nil {
		answer, err := r.config.Approver(ctx, r.propose(plan))
		if len(answer.Queries) == 0 {
			answer.Queries = revised
		}
		if err != nil || answer.Reject || !answer.Revise {
			return answer, err
		}
		if err := r.request.validateQueries(answer.Queries); err != nil {
			return Answer{}, err
		}
		if revised = answer.Queries; len(revised) > 0 {
			plan = r.bounded(Plan{SubQuestions: plan.SubQuestions, Queries: revised, Calls: plan.Calls})
		}
	}
	return Answer{}, ctx.Err()
}

// permit asks for approval of a plan unless all of it has been approved.
func (r *Run) permit(ctx context.Context, plan Plan) (Plan, error) {
	plan = r.bounded(plan)
	if slices.ContainsFunc(plan.items(), func(item string) bool { return !slices.Contains(r.approved, item) }) {
		return r.Approve(ctx, plan)
	}
	return plan, nil
}

// bounded returns the plan with the run's years in its queries, and no nil list.
func (r *Run) bounded(plan Plan) Plan {
	queries := make([]sources.Query, len(plan.Queries))
	for i, q := range plan.Queries {
		queries[i] = r.kit.Bounded(q)
	}
	return Plan{SubQuestions: orEmpty(plan.SubQuestions), Queries: queries, Follow: orEmpty(plan.Follow), Calls: plan.Calls}
}

func (p Plan) items() []string {
	var items []string
	for _, q := range p.Queries {
		items = append(items, "search "+q.String())
	}
	for _, paper := range p.Follow {
		items = append(items, "follow "+paper)
	}
	return append(items, p.Calls...)
}

func (e *execution) propose(plan Plan) Proposal {
	proposal := Proposal{Run: e.id, Question: e.request.Question, Plan: plan, Sent: make([][]Translation, len(plan.Queries))}
	for i, q := range plan.Queries {
		for _, s := range e.config.Sources {
			proposal.Sent[i] = append(proposal.Sent[i], Translation{Source: s.Name(), Query: tools.Translate(s, q)})
		}
	}
	return proposal
}

// orEmpty keeps a list from being null in JSON.
func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}
