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

// Permit is the hook that applies the run's permissions. All of a turn's calls that
// need approval are put to the user together, before any of the turn runs.
func Permit() Hooks { return Hooks{BeforeTools: permit} }

// Permission returns a tool's permission in a run.
func Permission(run *review.Run, tool string) review.Permission {
	request := run.Request()
	switch own := request.Loop.Permissions[tool]; {
	case own == review.Deny && tool == SubmitSpec.Name: // a review has to be handed in
	case own == review.Deny, own == review.AskFirst:
		return own
	case request.Approve && (tool == tools.SearchSpec.Name || tool == tools.RelatedSpec.Name):
		return review.AskFirst
	}
	return review.Allow
}

const denied = "The user does not allow this tool. Carry on without it."

func permit(ctx context.Context, run *review.Run, calls []*Call) error {
	plan := review.Plan{SubQuestions: []string{run.Request().Question}}
	var searches, hops []*Call
	for _, call := range calls {
		if call.Refusal != "" {
			continue
		}
		permission := Permission(run, call.Name)
		run.Note("permission", fmt.Sprintf("%s: %s", call.Name, permission))
		switch {
		case permission == review.Deny:
			call.Refusal = denied
		case permission == review.Allow:
		case call.Name == tools.SearchSpec.Name:
			// A call that cannot be read is not put to the user. It fails when it runs, and sends nothing.
			if queries, err := queriesOf(call.Arguments); err == nil {
				plan.Queries, searches = append(plan.Queries, queries...), append(searches, call)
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
	return adopt(ctx, run, searches, approved.Queries)
}

// adopt makes the search calls run the approved queries, which the user may have edited.
func adopt(ctx context.Context, run *review.Run, searches []*Call, approved []sources.Query) error {
	if len(searches) == 0 { // the user put queries in place of something else
		for _, q := range approved {
			if _, err := run.Search(ctx, q); review.MustStop(err) {
				return err
			}
		}
		return nil
	}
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
	return nil
}

func refuse(calls []*Call) {
	for _, call := range calls {
		call.Refusal = "The user took this call out. Do not make it again."
	}
}

func queriesOf(arguments string) ([]sources.Query, error) {
	args, err := Decode(tools.SearchSpec, arguments)
	if err != nil {
		return nil, err
	}
	q, err := sources.ParseQuery(args.Query)
	return []sources.Query{q}, err
}

// paperID returns the id of a paper as a model wrote it, perhaps in brackets.
func paperID(text string) string { return strings.Trim(text, " []") }
