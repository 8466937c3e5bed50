package agent

import (
	"context"
	"maps"
	"slices"
	"strings"

	"litreview/citations"
	"litreview/internal/builtin"
	"litreview/internal/record"
	"litreview/internal/tools"
	"litreview/internal/topic"
	"litreview/review"
	"litreview/sources"
)

// Answering is a sub-question and the papers that answer it.
type Answering struct {
	Question string
	Papers   []string
}

// enough is how many papers make a second round of searching needless.
const enough = 3

// Choose searches from strict to loose, and picks the papers worth citing. It records the gaps.
func (p *Player) Choose(ctx context.Context) ([]Answering, error) {
	run, request := p.Run, p.Run.Request()
	plan := builtin.Plan(request.Question)
	if len(request.Queries) > 0 {
		plan.Queries = request.Queries
	}
	hits := map[string]int{}
	if builtin.CanPlan(request) == nil {
		p.search(plan, hits)
	}
	if p.ended {
		return nil, nil
	}
	focus, subQuestions := run.Focus(), plan.SubQuestions
	if !topic.Searchable(request.Question) {
		subQuestions = []string{focus}
	}
	list, err := builtin.Screen(ctx, run, focus, subQuestions, run.Limits().Papers, builtin.Nearness)
	if err == nil && len(request.Queries) == 0 && len(hits) > 0 && (len(list.Choices) < enough || len(list.Unseen) > 0) {
		if p.search(builtin.Widen(focus, 2, list, nil), hits); p.ended {
			return nil, nil
		}
		list, err = builtin.Screen(ctx, run, focus, subQuestions, run.Limits().Papers, builtin.Nearness)
	}
	if err == nil {
		err = list.Include(ctx, run, focus, subQuestions)
	}
	if err != nil {
		return nil, err
	}
	if unknown := list.Unknown(func(q sources.Query) (int, bool) { n, ok := hits[q.String()]; return n, ok }); len(unknown) > 0 {
		run.Gap(request.Question, builtin.UnknownReason(unknown))
		return nil, nil
	}
	if len(list.Choices) > 0 && Permission(run, tools.EvidenceSpec.Name) == review.Deny {
		run.Note("permission", tools.EvidenceSpec.Name+": deny")
		warnOfDenial(run)
		return nil, nil
	}
	notes, err := p.weigh(ctx, list, subQuestions)
	if err != nil {
		return nil, err
	}
	read := record.CountReadable(list.Choices, func(c builtin.Choice) sources.Paper { return c.Paper })
	builtin.NoteGaps(run, plan.SubQuestions, notes, read)
	var chosen []Answering
	for i, sub := range subQuestions {
		a := Answering{Question: sub}
		for _, e := range builtin.Answering(notes, i) {
			if !slices.Contains(a.Papers, e.Paper) {
				a.Papers = append(a.Papers, e.Paper)
			}
		}
		if len(a.Papers) > 0 {
			chosen = append(chosen, a)
		}
	}
	return chosen, nil
}

// search takes one turn, and notes for each query that was answered whether it found anything.
func (p *Player) search(plan review.Plan, hits map[string]int) {
	var calls []review.ToolCall
	queries := builtin.Untried(plan.Queries, slices.Collect(maps.Keys(hits)))
	for _, q := range queries {
		calls = append(calls, Wish(tools.SearchSpec, tools.SearchArgs{Query: q.String()}))
	}
	for _, paper := range plan.Follow {
		calls = append(calls, Wish(tools.RelatedSpec, tools.PaperArgs{Paper: paper}))
	}
	for i, text := range p.Turn(calls...)[:len(queries)] {
		if n, answered := papersListed(text); answered {
			hits[queries[i].String()] = n
		}
	}
}

// weigh is the policy's judgement of which papers answer, where a model would use its own.
// It fetches them as find_evidence does, and so needs that tool's permission.
func (p *Player) weigh(ctx context.Context, list builtin.Shortlist, subQuestions []string) (notes []builtin.Notes, err error) {
	var ids []string
	for _, c := range list.Choices {
		ids = append(ids, c.Paper.ID)
	}
	if len(ids) == 0 {
		return nil, nil
	}
	if Permission(p.Run, tools.EvidenceSpec.Name) == review.AskFirst {
		approved, err := p.Run.Approve(ctx, review.Plan{SubQuestions: subQuestions, Calls: []string{tools.EvidenceSpec.Name + " in " + strings.Join(ids, ", ")}})
		if err == nil {
			err = searchInstead(ctx, p.Run, approved.Queries, nil)
		}
		if err != nil {
			return nil, err
		}
	}
	err = p.Run.Call("weigh", "", func() error {
		if _, err := p.Run.Fetch(ctx, ids...); err != nil {
			return err
		}
		notes, err = review.Map(ctx, p.Run, "papers", len(ids), list.Choices, func(ctx context.Context, run *review.Run, c builtin.Choice) (builtin.Notes, error) {
			return list.Extract(ctx, run, subQuestions, c)
		})
		return err
	})
	return builtin.Weigh(p.Run, notes), err
}

// Submit hands in the passages that results show as quotes, taking from each result in turn.
func (p *Player) Submit(results []string) {
	var lists [][]citations.Handle
	longest := 0
	for _, text := range results {
		lists = append(lists, Handles(text))
		longest = max(longest, len(lists[len(lists)-1]))
	}
	section := SubmittedSection{Heading: string(review.ClosestFindings)}
	for rank := range longest {
		for _, handles := range lists {
			if rank < len(handles) {
				section.Sentences = append(section.Sentences, Sentence{Cites: []string{string(handles[rank])}})
			}
		}
	}
	submission := Submission{Sections: []SubmittedSection{}}
	if longest > 0 {
		submission.Sections = append(submission.Sections, section)
	}
	p.Turn(Wish(SubmitSpec, submission))
}
