package render

import (
	"cmp"
	"fmt"

	"litreview/review"
)

// Counts returns the search log's figures as sentences.
func (v view) Counts() string {
	s := v.Search
	counts := v.Text("search.counts", s.Found, s.Merged, s.Screened, s.Read, s.Cited)
	var reasons []string
	for _, e := range s.Excluded {
		reasons = append(reasons, fmt.Sprintf("%s (%d)", v.reason(e.Reason), e.Papers))
	}
	if len(reasons) == 0 {
		return counts
	}
	return counts + " " + v.Text("search.excluded", v.list(reasons))
}

// reason translates one of the fixed reasons, and leaves a model's as it is.
func (v view) reason(text string) string { return cmp.Or(v.Words["reason."+text], text) }

// Failure returns why a search failed, or "" if it did not.
func (v view) Failure(e review.SearchEntry) string {
	if e.Error == "" {
		return ""
	}
	return v.labelled("search.failed", e.Error)
}

// searchLine returns a search's source, and its hits unless it failed.
func (v view) searchLine(e review.SearchEntry) string {
	if e.Error != "" {
		return e.Source
	}
	return v.Text("search.entry", e.Source, v.Count(e.Hits, "hit"), e.Taken)
}

// Outcome returns what became of a paper, and why.
func (v view) Outcome(d review.Decision) string {
	key := "search.uncited"
	if d.Cited {
		key = "search.cited"
	}
	return join(v.Text("colon"), v.Text(key), v.reason(d.Reason))
}
