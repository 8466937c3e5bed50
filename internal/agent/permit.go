package agent

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"litreview/internal/prompt"
	"litreview/internal/tools"
	"litreview/review"
	"litreview/sources"
)

// Permit returns one agent's hook that applies the run's permissions. All of a turn's
// calls that need approval are put to the user together, before any of the turn runs.
func Permit() Hooks { return Hooks{BeforeTools: new(permitter).permit} }

// Permission returns a tool's permission in a run.
func Permission(run *review.Run, tool string) review.Permission {
	request := run.Request()
	own := []review.Permission{request.Loop.Permissions[tool]}
	if tool == "plan" { // its steps are tasks
		own = append(own, request.Loop.Permissions["task"])
	}
	switch {
	case tool == SubmitSpec.Name: // a review has to be handed in
	case slices.Contains(own, review.Deny):
		return review.Deny
	case slices.Contains(own, review.AskFirst), request.Approve && findsPapers(tool):
		return review.AskFirst
	}
	return review.Allow
}

func findsPapers(tool string) bool {
	return tool == tools.SearchSpec.Name || tool == tools.RelatedSpec.Name
}

const (
	denied     = "The user does not allow this tool. Carry on without it."
	takenOut   = "The user took this call out. Do not make it again."
	ownQueries = "Only the user's own queries are searched, once. Work with the papers that they find."
)

type permitter struct {
	searched bool // the user's own queries have been run
}

func (p *permitter) permit(ctx context.Context, run *review.Run, calls []*Call) error {
	own := run.Request().Queries
	plan := review.Plan{SubQuestions: []string{run.Request().Question}}
	var searches, hops []*Call
	for _, call := range calls {
		if call.Refusal != "" {
			continue
		}
		permission, isSearch := Permission(run, call.Name), call.Name == tools.SearchSpec.Name
		run.Note("permission", fmt.Sprintf("%s: %s", call.Name, permission))
		switch {
		case permission == review.Deny:
			call.Refusal = denied
		case len(own) > 0 && findsPapers(call.Name) && (p.searched || !isSearch):
			call.Refusal = ownQueries
		case len(own) > 0 && isSearch:
			// A call that cannot be read would fail, and the user's queries with it.
			if _, err := Decode(tools.SearchSpec, call.Arguments); err == nil {
				plan.Queries, searches = own, append(searches, call)
			}
		case permission == review.Allow:
		case isSearch:
			// A call that cannot be read is not put to the user. It fails when it runs, and sends nothing.
			if q, err := queryOf(call.Arguments); err == nil {
				plan.Queries, searches = append(plan.Queries, q), append(searches, call)
			}
		case call.Name == tools.RelatedSpec.Name:
			if args, err := Decode(tools.RelatedSpec, call.Arguments); err == nil {
				plan.Follow, hops = append(plan.Follow, paperID(args.Paper)), append(hops, call)
			}
		default:
			plan.Calls = append(plan.Calls, call.Name+" "+prompt.Clip(call.Arguments, 2000))
		}
	}
	approved, err := run.Approve(ctx, plan)
	if err != nil {
		return err
	}
	if len(approved.Follow) == 0 {
		refuse(hops)
	}
	if len(searches) == 0 {
		return searchInstead(ctx, run, approved.Queries, hops)
	}
	p.searched = true
	adopt(searches, approved.Queries)
	return nil
}

// searchInstead runs the queries that the user gave in a turn that had no search.
// The first call that they replaced tells what they found.
func searchInstead(ctx context.Context, run *review.Run, queries []sources.Query, replaced []*Call) error {
	if len(queries) == 0 {
		return nil
	}
	result, err := search(ctx, run, queries, "")
	if review.MustStop(err) {
		return err
	}
	if len(replaced) > 0 {
		replaced[0].Refusal += "\n" + result.Text
	}
	return nil
}

// adopt makes the search calls run the approved queries, which the user may have edited.
func adopt(searches []*Call, approved []sources.Query) {
	for i, call := range searches {
		if i >= len(approved) {
			refuse(searches[i:])
			break
		}
		own := approved[i : i+1]
		if i == len(searches)-1 {
			own = approved[i:]
		}
		call.approved = slices.Clone(own)
	}
}

func refuse(calls []*Call) {
	for _, call := range calls {
		call.Refusal = takenOut
	}
}

func queryOf(arguments string) (sources.Query, error) {
	args, err := Decode(tools.SearchSpec, arguments)
	if err != nil {
		return sources.Query{}, err
	}
	return readQuery(args.Query)
}

// paperID returns the id of a paper as a model wrote it, perhaps in brackets.
func paperID(text string) string { return strings.Trim(text, " []") }
