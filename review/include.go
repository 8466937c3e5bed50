package review

import (
	"context"
	"slices"
	"strings"

	"litreview/sources"
)

const maxIncluded = 50

func validateIncluded(ids []string) error {
	if len(ids) > maxIncluded {
		return invalid("%d papers are to be included, and the limit is %d: add them to the library, and search that", len(ids), maxIncluded)
	}
	for _, id := range ids {
		if _, ok := sources.ParseID(id); !ok && !isLocalID(id) {
			return invalid("cannot include %.80q: give a PMCID, PMID:…, arXiv:…, a DOI, or an id that the library lists", id)
		}
	}
	return nil
}

func isLocalID(id string) bool {
	name, ok := strings.CutPrefix(id, "local:")
	return ok && name != "" && len(name) <= 200 && name == oneLine(name)
}

// Included reads the papers of [Request.Include], and returns those that were found and may be cited.
// A mode should weigh them beside the papers that it chooses, and not count them against [Limits.Papers].
// They are read in any case when the mode is done, and the report says what became of each.
//
// If the run needs approval and has had none yet, Included asks for it first.
func (r *Run) Included(ctx context.Context) ([]sources.Paper, error) {
	if len(r.request.Include) > 0 && r.kit.Inclusions() == nil {
		if err := r.include(ctx); err != nil {
			return nil, err
		}
	}
	var papers []sources.Paper
	for _, inclusion := range r.kit.Inclusions() {
		if p, ok := r.includedPaper(inclusion.Paper); ok && p.Standing.Citable() {
			papers = append(papers, p)
		}
	}
	return papers, nil
}

func (r *Run) includedPaper(id string) (sources.Paper, bool) {
	if id == "" {
		return sources.Paper{}, false
	}
	return r.kit.Paper(id)
}

func (r *Run) include(ctx context.Context) error {
	var plan Plan
	if r.request.Approve && len(r.approved) == 0 {
		var err error
		if plan, err = r.Approve(ctx, Plan{Calls: []string{"read " + strings.Join(r.request.Include, ", ")}}); err != nil {
			return err
		}
	}
	for _, q := range plan.Queries { // the person added these
		if _, err := r.Search(ctx, q); MustStop(err) {
			return err
		}
	}
	r.Progress("papers to include: " + strings.Join(r.request.Include, ", "))
	return r.Call("include", "", func() error { return r.kit.Include(ctx, r.request.Include) })
}

// inclusions says what became of each paper that the request included, given the decisions on all papers.
func (r *Run) inclusions(decisions []Decision) []Decision {
	included := []Decision{}
	for _, inclusion := range r.kit.Inclusions() {
		d := Decision{Paper: oneLine(inclusion.Asked), Reason: "the sources could not be asked for it"}
		if p, ok := r.includedPaper(inclusion.Paper); ok {
			d = Decision{Paper: p.ID, Title: p.Title, Reason: "merged with another record, and not cited"}
			if i := slices.IndexFunc(decisions, func(d Decision) bool { return d.Paper == p.ID }); i >= 0 {
				d = decisions[i]
			}
		} else if inclusion.Unheld {
			d.Reason = "no source that was searched holds it"
			r.notice(wordsFor(r.request.Question).Text("include.unheld", d.Paper))
		}
		if d.Screening = ""; d.Cited {
			d.Reason = "it has a passage that bears on the question"
		}
		included = append(included, d)
	}
	return included
}
