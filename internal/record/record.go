// Package record holds what the online sources do alike with searches and records.
package record

import (
	"cmp"
	"fmt"
	"slices"

	"litreview/sources"
)

// MaxResults bounds the papers that one call may ask for.
const MaxResults = 1000

// CheckLimit refuses a number of papers that no call may ask for.
func CheckLimit(limit int) error {
	if limit < 1 || limit > MaxResults {
		return fmt.Errorf("cannot ask for %d papers at once: ask for 1 to %d", limit, MaxResults)
	}
	return nil
}

// ExcerptTitle heads sentences of a paper's body that stand in a search record's Abstract, for ranking alone.
const ExcerptTitle = "Excerpt from the text"

// WithoutExcerpt returns a record that is fit to quote: an excerpt would be cited as its abstract.
func WithoutExcerpt(p sources.Paper) sources.Paper {
	if len(p.Abstract) == 1 && p.Abstract[0].Title == ExcerptTitle {
		p.Abstract = nil
	}
	return p
}

// CountReadable counts the items whose paper has, or promises, a text or an abstract.
func CountReadable[T any](items []T, paper func(T) sources.Paper) (n int) {
	for _, item := range items {
		if p := paper(item); p.HasFullText || len(p.Abstract)+len(p.Body) > 0 {
			n++
		}
	}
	return n
}

// WithText returns a search record with the text of its parsed document. The record's
// metadata wins, and a mark against the paper in either of them stands.
func WithText(p, text sources.Paper) sources.Paper {
	p = WithoutExcerpt(p)
	p.Body, p.Funding, p.Conflicts, p.HasFullText = text.Body, text.Funding, text.Conflicts, true
	if len(text.Abstract) > 0 {
		p.Abstract = text.Abstract
	}
	p.Title = cmp.Or(p.Title, text.Title)
	p.Year = cmp.Or(p.Year, text.Year)
	if len(p.Authors) == 0 {
		p.Authors = text.Authors
	}
	p.Types = slices.Clone(p.Types)
	for _, t := range text.Types {
		if !slices.Contains(p.Types, t) {
			p.Types = append(p.Types, t)
		}
	}
	s, t := &p.Standing, text.Standing
	s.Retracted = s.Retracted || t.Retracted
	s.Withdrawn = s.Withdrawn || t.Withdrawn
	s.Concern = s.Concern || t.Concern
	s.Corrected = s.Corrected || t.Corrected
	s.Notice = s.Notice || t.Notice
	return p
}
