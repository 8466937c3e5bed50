package agent

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"litreview/citations"
	"litreview/internal/appraise"
	"litreview/internal/builtin"
	"litreview/internal/llm"
	"litreview/internal/prompt"
	"litreview/internal/relevance"
	"litreview/internal/tools"
	"litreview/internal/topic"
	"litreview/review"
	"litreview/sources"
)

// How much each tool shows at once. Every line is paid for again in the turns that follow.
const (
	papersShown   = 8
	papersBriefed = 4
	pageTokens    = 700
	keptEvidence  = 3
)

// Search returns the search tool.
func Search() Tool {
	return newTool(tools.SearchSpec, func(ctx context.Context, run *review.Run, call *Call, args tools.SearchArgs) (Result, error) {
		if call.approved != nil {
			return search(ctx, run, call.approved, args.Query)
		}
		q, err := readQuery(args.Query)
		if err != nil {
			return Result{}, err
		}
		return search(ctx, run, []sources.Query{q}, q.String())
	}).InParallel()
}

// readQuery reads a model's query. A whole question would find nothing as it stands, so rules make a query of it.
func readQuery(text string) (sources.Query, error) {
	if strings.HasSuffix(strings.TrimSpace(text), "?") && topic.Searchable(text) {
		if queries := builtin.Plan(text).Queries; len(queries) > 0 {
			return queries[0], nil
		}
	}
	return sources.ParseQuery(text)
}

// search lists what queries find, and names those that are not the one asked for.
// One that fails costs only its own papers, and the run puts the failure in the report.
func search(ctx context.Context, run *review.Run, queries []sources.Query, asked string) (Result, error) {
	var papers []sources.Paper
	var failures []error
	note := ""
	for _, q := range queries {
		found, err := run.Search(ctx, q)
		if review.MustStop(err) {
			return Result{}, err
		} else if err != nil {
			failures = append(failures, err)
		} else if papers = append(papers, found...); q.String() != asked {
			note += "Searched, as the user put it: " + q.String() + "\n"
		}
	}
	if len(failures) > 0 && len(papers) == 0 {
		return Result{}, failures[0]
	}
	result, err := listPapers(ctx, run, sources.Merge(papers), noMatch)
	result.Text = note + result.Text
	return result, err
}

const (
	noMatch = "No paper matches. Use fewer concepts, more synonyms, or word* for any ending."
	listing = "The best %d of %d papers:"
)

// papersListed returns how many papers a search's result says were found, if it says.
func papersListed(result string) (n int, answered bool) {
	_, err := fmt.Sscanf(result[max(0, strings.Index(result, "The best ")):], listing, new(int), &n)
	return n, err == nil || strings.HasSuffix(result, noMatch)
}

// Related returns the tool that follows citations.
func Related() Tool {
	return NewTool(tools.RelatedSpec, func(ctx context.Context, run *review.Run, args tools.PaperArgs) (Result, error) {
		papers, err := run.Related(ctx, paperID(args.Paper))
		if err != nil {
			return Result{}, err
		}
		return listPapers(ctx, run, papers, "No linked paper is known.")
	}).InParallel()
}

// listPapers lists the papers that fit the question best. One that cannot be cited is left out.
func listPapers(ctx context.Context, run *review.Run, papers []sources.Paper, none string) (Result, error) {
	var byWords []sources.Paper
	for _, fit := range relevance.NewPool(papers).Rank(topic.Parse(run.Focus())) {
		byWords = append(byWords, fit.Paper)
	}
	ranked, err := run.RankPapers(ctx, run.Focus(), byWords)
	if err != nil {
		return Result{}, err
	}
	var lines []string
	for _, p := range ranked {
		if p.Standing.Citable() && len(lines) < papersShown {
			about := []string{}
			if p.Year > 0 {
				about = append(about, fmt.Sprint(p.Year))
			}
			if kind := appraise.KindOf(p); kind != appraise.Original {
				about = append(about, string(kind))
			}
			lines = append(lines, fmt.Sprintf("- %s (%s) %s", p.ID, strings.Join(about, ", "), prompt.Clip(p.Title, 120)))
		}
	}
	if len(papers) == 0 {
		return Result{Text: none}, nil
	}
	brief := make([]string, min(papersBriefed, len(lines)))
	for i := range brief {
		brief[i] = prompt.Clip(lines[i], 80)
	}
	return Result{Text: fmt.Sprintf(listing, len(lines), len(papers)) + "\n" + strings.Join(lines, "\n"), Brief: strings.Join(brief, "\n")}, nil
}

// Outline returns the tool that lists a paper's parts.
func Outline() Tool {
	return NewTool(tools.OutlineSpec, func(ctx context.Context, run *review.Run, args tools.PaperArgs) (Result, error) {
		outline, err := run.Outline(ctx, paperID(args.Paper))
		var parts []string
		for _, h := range outline {
			parts = append(parts, fmt.Sprintf("%s (%d)", strings.TrimSuffix(h.Section+" > "+prompt.Clip(h.Subsection, 50), " > "), h.Passages))
		}
		return Result{Text: prompt.Clip(strings.Join(parts, "; "), 1500)}, err
	}).InParallel()
}

// Read returns the tool that reads a section, a page at a time.
func Read() Tool {
	return NewTool(tools.ReadSpec, func(ctx context.Context, run *review.Run, args tools.ReadArgs) (Result, error) {
		passages, err := run.Read(ctx, paperID(args.Paper), args.Section)
		return Result{Text: Page(strings.Split(Lines(passages), "\n"), args.Offset), Passages: true}, err
	}).InParallel()
}

// Page returns the lines from offset on that fit one result, and says how to get the rest.
func Page(lines []string, offset int) string {
	start := min(max(0, offset), len(lines))
	end, tokens := start, 0
	for ; end < len(lines) && tokens < pageTokens; end++ {
		tokens += llm.EstimateTokens(lines[end])
	}
	text := strings.Join(lines[start:end], "\n")
	if end < len(lines) {
		text += fmt.Sprintf("\n(%d more lines: call again with offset %d)", len(lines)-end, end)
	}
	return text
}

// FindEvidence returns the tool that ranks results.
func FindEvidence() Tool {
	return NewTool(tools.EvidenceSpec, Evidence).InParallel()
}

// Evidence is what the tool of [FindEvidence] does.
func Evidence(ctx context.Context, run *review.Run, args tools.EvidenceArgs) (Result, error) {
	var papers []string
	for _, paper := range args.Papers {
		if id := paperID(paper); !slices.Contains(papers, id) {
			papers = append(papers, id)
		}
	}
	if limit := run.Limits().Papers + len(run.Request().Include); len(papers) == 0 || len(papers) > limit {
		return Result{}, fmt.Errorf("name 1 to %d papers, by the ids that search gave", limit)
	}
	if strings.TrimSpace(args.Question) == "" {
		return Result{}, errors.New("say what to look for")
	}
	evidence, err := run.FindEvidence(ctx, review.EvidenceQuery{Question: args.Question, Papers: papers, Limit: max(6, 2+len(papers))})
	if len(evidence) == 0 {
		return Result{Text: "These papers have no result of their own on that. Try other words or other papers."}, err
	}
	passages := make([]citations.Passage, len(evidence))
	for i, e := range evidence {
		passages[i] = e.Passage
	}
	return Result{Text: Lines(passages), Passages: true, Keep: passages[:min(max(keptEvidence, len(papers)/2), len(passages))]}, err
}

type keepArgs struct {
	Handles []string `json:"handles"`
	Plan    string   `json:"plan,omitempty"`
}

// maxKept bounds the passages that an agent can hold in view.
const maxKept = 60

// Keep returns the tool with which an agent holds evidence, and its plan, in view.
func Keep(c *Conversation) Tool {
	spec := tools.Spec[keepArgs]{Name: "keep", Description: "Old results drop out of view. Keep the passages that you will cite, and your plan."}
	return NewTool(spec, func(_ context.Context, run *review.Run, args keepArgs) (Result, error) {
		passages, err := c.Recall(run, args.Handles)
		if err != nil {
			return Result{}, err
		}
		passages = slices.DeleteFunc(passages, func(p citations.Passage) bool {
			return slices.ContainsFunc(c.Kept, func(have citations.Passage) bool { return have.Handle == p.Handle })
		})
		if len(c.Kept)+len(passages) > maxKept {
			return Result{}, fmt.Errorf("at most %d passages can be kept: it is time to write", maxKept)
		}
		if c.Kept = append(c.Kept, passages...); args.Plan != "" {
			c.Plan = args.Plan
		}
		text := "Kept.\n" + Lines(passages) // the result that first showed them may be the next to go
		return Result{Text: text, Brief: text}, nil
	})
}

// Recall returns the passages that handles name. It is an error if the agent was not shown one.
func (c *Conversation) Recall(run *review.Run, handles []string) ([]citations.Passage, error) {
	var passages []citations.Passage
	shown := c.Shown()
	_, named := prompt.Cited("", handles)
	for _, h := range named {
		if !slices.Contains(shown, h) {
			return nil, fmt.Errorf("%.60q was not shown to you: copy a handle from a result", h)
		}
		if p, ok := run.Show(h); ok {
			passages = append(passages, p)
		}
	}
	return passages, nil
}
