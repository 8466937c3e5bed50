package review

import (
	"context"

	"litreview/citations"
	"litreview/sources"
)

// tool runs one call of a tool, under its name in the trace.
func tool[T any](r *Run, name, label string, call func() (T, error)) (result T, err error) {
	err = r.Call(name, label, func() error {
		result, err = call()
		return err
	})
	return result, err
}

// Search asks every source, and returns the papers found, each once. A source that
// fails is noted in the report; the error is set only if all fail.
//
// If the run needs approval and [Run.Approve] has not passed the query, Search asks
// for it first, and searches for whatever the person approves.
func (r *Run) Search(ctx context.Context, q sources.Query) ([]sources.Paper, error) {
	plan, err := r.permit(ctx, Plan{Queries: []sources.Query{q}})
	if err != nil {
		return nil, err
	}
	var papers []sources.Paper
	for _, q := range plan.Queries {
		r.Progress(q.String())
		found, err := tool(r, "search", q.String(), func() ([]sources.Paper, error) { return r.kit.Search(ctx, q) })
		if err != nil {
			return nil, err
		}
		papers = append(papers, found...)
	}
	return sources.Merge(papers), nil
}

// Related returns the papers that a found paper cites and is cited by. It needs approval as Search does.
func (r *Run) Related(ctx context.Context, paper string) ([]sources.Paper, error) {
	plan, err := r.permit(ctx, Plan{Follow: []string{paper}})
	if err != nil || len(plan.Follow) == 0 {
		return nil, err
	}
	r.Progress("references and citations of " + paper)
	return tool(r, "related", paper, func() ([]sources.Paper, error) { return r.kit.Related(ctx, paper) })
}

// Papers returns every paper found so far, each once, in the order found. The caller must not change them.
func (r *Run) Papers() []sources.Paper { return r.kit.Papers() }

// Fetch reads found papers in parallel, and returns them with their text. Give them best
// first: only the first few from a slow source are read in full. A paper whose full
// text cannot be had comes back with its abstract, and the report says so.
//
// The other tools fetch what they need, so calling Fetch is only a matter of speed and order.
func (r *Run) Fetch(ctx context.Context, papers ...string) ([]sources.Paper, error) {
	return tool(r, "fetch", "", func() ([]sources.Paper, error) {
		readings, err := r.kit.Open(ctx, papers...)
		texts := make([]sources.Paper, len(readings))
		for i, reading := range readings {
			texts[i] = reading.Document.Paper()
		}
		return texts, err
	})
}

// A Heading is a section, table or figure in a paper's outline.
type Heading struct {
	Section    string `json:"section"`
	Subsection string `json:"subsection,omitempty"`
	Passages   int    `json:"passages"`
}

// Outline returns the parts of a found paper, in order.
func (r *Run) Outline(ctx context.Context, paper string) ([]Heading, error) {
	return tool(r, "outline", paper, func() ([]Heading, error) {
		parts, err := r.kit.Outline(ctx, paper)
		outline := make([]Heading, len(parts))
		for i, part := range parts {
			outline[i] = Heading(part)
		}
		return outline, err
	})
}

// Read shows the passages under one of a found paper's headings, or all of them if section is empty.
func (r *Run) Read(ctx context.Context, paper, section string) ([]citations.Passage, error) {
	return tool(r, "read", paper+" "+section, func() ([]citations.Passage, error) { return r.kit.Read(ctx, paper, section) })
}

// An EvidenceQuery says what evidence to look for, and where.
type EvidenceQuery struct {
	Question string
	// Papers names found papers. Only these are ranked.
	Papers []string
	// Limit is how many passages to return at most. Zero means 10.
	Limit int
	// Roles is the papers' own results if empty.
	Roles []citations.Role
}

// FindEvidence shows the passages that are closest to a question, best first. No paper
// crowds out others that answer as well, a primary result comes before its paper's post
// hoc ones, and a retracted paper gives none.
func (r *Run) FindEvidence(ctx context.Context, q EvidenceQuery) ([]citations.Evidence, error) {
	if q.Limit <= 0 {
		q.Limit = 10
	}
	return tool(r, "find_evidence", q.Question, func() ([]citations.Evidence, error) {
		return r.kit.FindEvidence(ctx, q.Question, q.Papers, q.Limit, q.Roles...)
	})
}

// PrimaryResult shows the result on the primary outcome of a paper that has been read, if it names one.
func (r *Run) PrimaryResult(paper string) (citations.Passage, bool) { return r.kit.Primary(paper) }
