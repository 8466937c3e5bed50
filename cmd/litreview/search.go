package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"litreview/internal/journal"
	"litreview/internal/record"
	"litreview/internal/render"
	"litreview/internal/tools"
	"litreview/review"
	"litreview/sources"
)

type searchOptions struct {
	sources             sourceOptions
	format              textOrJSON
	since, until, limit int
}

func (a *app) searchCommand() *cobra.Command {
	var o searchOptions
	cmd := &cobra.Command{
		Use:   "search QUERY",
		Short: "List the papers that match a query",
		Long:  "List the papers that match a query. Every word must match: for a question, use ask.",
		Example: `  litreview search 'probiotic* AND (diarrhoea OR diarrhea) NOT mice'
  litreview search --source arxiv --since 2023 'title:"retrieval augmented"'`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return errors.New("search needs a query, in quotes")
			}
			return nil
		},
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.search(cmd.Context(), strings.Join(args, " "), o)
		},
	}
	o.sources.register(cmd)
	o.format.register(cmd)
	cmd.Flags().IntVar(&o.since, "since", 0, "only papers from this `year` on")
	cmd.Flags().IntVar(&o.until, "until", 0, "only papers up to this `year`")
	cmd.Flags().IntVar(&o.limit, "limit", 10, "list at most this many papers")
	return cmd
}

type searchResult struct {
	Query    string           `json:"query"`
	Status   review.Status    `json:"status"`
	Searches []tools.Search   `json:"searches"`
	Papers   []sources.Paper  `json:"papers"`
	Unread   []sources.Unread `json:"unread,omitempty"`
}

func (a *app) search(ctx context.Context, text string, o searchOptions) error {
	q, err := sources.ParseQuery(text)
	if err != nil {
		return usageError{err}
	}
	if o.limit < 1 || o.limit > record.MaxResults {
		return usagef("--limit must be from 1 to %d", record.MaxResults)
	}
	if err := (review.Request{Question: "search", Since: o.since, Until: o.until}).Validate(); err != nil {
		return err
	}
	opened, err := a.chooseSources(o.sources)
	if err != nil {
		return err
	}
	kit := tools.New(tools.Options{Sources: opened, Since: o.since, Until: o.until, Hits: o.limit}, journal.Discard().Root())
	q = kit.Bounded(q)
	if err := q.Validate(); err != nil {
		return usageError{err}
	}
	papers, err := kit.Search(ctx, q)
	if err != nil {
		return err
	}
	result := searchResult{Query: q.String(), Status: review.Complete, Searches: kit.Searches(), Papers: []sources.Paper{}, Unread: kit.Unread()}
	for _, p := range papers[:min(len(papers), o.limit)] {
		p.Body = nil
		result.Papers = append(result.Papers, p)
	}
	if a.warnOfFailures(result.Searches) || slices.ContainsFunc(result.Unread, func(u sources.Unread) bool { return u.Lost }) {
		result.Status = review.Partial
	} else if len(papers) == 0 {
		result.Status = review.NoEvidence
	}
	if o.format.json {
		err = render.JSON(a.stdout, result)
	} else {
		err = a.write("", []byte(result.text()))
	}
	if err == nil && result.Status == review.NoEvidence {
		return errFindings
	}
	return err
}

func (a *app) chooseSources(o sourceOptions) ([]sources.Source, error) {
	if err := o.prepare(a.settings.Sources); err != nil {
		return nil, err
	}
	return a.openSources(o)
}

func (a *app) warnOfFailures(searches []tools.Search) (failed bool) {
	for _, s := range searches {
		if s.Error != "" {
			a.warn(fmt.Sprintf("%s could not be searched, so its papers are missing: %s", s.Source, s.Error))
			failed = true
		}
	}
	return failed
}

func (r searchResult) text() string {
	var b strings.Builder
	for _, p := range r.Papers {
		b.WriteString(paperHeading(p) + "\n")
	}
	var counts []string
	for _, s := range r.Searches {
		count := strconv.Itoa(s.Hits)
		if s.Error != "" {
			count = "failed"
		}
		counts = append(counts, s.Source+" "+count)
	}
	fmt.Fprintf(&b, "Shown: %d. Hits: %s.\n", len(r.Papers), strings.Join(counts, ", "))
	if r.Status == review.NoEvidence {
		b.WriteString("Every word must match: use fewer, or join them with OR.\n")
	}
	return b.String()
}

// paperHeading returns two lines: a paper's id, standing and title, and where it appeared.
func paperHeading(p sources.Paper) string {
	title := p.ID + "  "
	for _, mark := range []struct {
		holds bool
		text  string
	}{
		{p.Standing.Retracted, "RETRACTED"}, {p.Standing.Withdrawn, "WITHDRAWN"}, {p.Standing.Concern, "EXPRESSION OF CONCERN"},
		{p.Standing.Notice, "notice"}, {p.Standing.Corrected, "corrected"}, {p.Standing.Preprint, "preprint"},
	} {
		if mark.holds {
			title += "[" + mark.text + "] "
		}
	}
	var author, year, access string
	if len(p.Authors) > 0 {
		author = p.Authors[0].Family
	}
	if len(p.Authors) > 1 {
		author += " et al."
	}
	if p.Year != 0 {
		year = strconv.Itoa(p.Year)
	}
	if !p.HasFullText {
		access = "no open full text"
	}
	details := slices.DeleteFunc([]string{author, year, p.Venue, access}, func(s string) bool { return s == "" })
	return render.Plain(title+p.Title) + "\n    " + render.Plain(strings.Join(details, " · ")) + "\n"
}
