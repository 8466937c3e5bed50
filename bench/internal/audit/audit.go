// Package audit rechecks a report's citations against the papers as their sources give them.
// It uses neither the gate, nor a run's passages, nor its cache.
package audit

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"litreview/citations"
	"litreview/internal/quantity"
	"litreview/review"
	"litreview/sources"
)

// An Auditor reads each cited paper once. It belongs to one goroutine.
type Auditor struct {
	sources []sources.Source
	papers  map[string]*paper
}

// New returns an auditor that asks the given sources.
func New(from []sources.Source) *Auditor {
	return &Auditor{sources: from, papers: map[string]*paper{}}
}

// A Sentence is what was found of one sentence of a report.
type Sentence struct {
	Text      string
	Citations []Citation
	// Numbers counts the sentence's numbers. Unheld lists those that its citations do not hold.
	// Neither is set unless the sentence has citations, and all could be checked.
	Numbers int
	Unheld  []string
}

// A Citation is what was found of one citation.
type Citation struct {
	// Passage is the report's, with the paragraph as the source gives it.
	citations.Passage
	// Err is set if the source failed, and then nothing is known.
	Err                                    error
	Exists, Retracted, Verbatim, InSection bool

	held []string // the texts whose numbers a sentence may use
}

// Check returns the findings on each of a report's sentences, in reading order.
func (a *Auditor) Check(ctx context.Context, report *review.Report) []Sentence {
	records := map[string]sources.Paper{}
	for _, p := range report.Papers {
		records[p.ID] = p.Paper
	}
	var checked []Sentence
	for _, section := range report.Sections {
		for _, s := range section.Sentences {
			sentence := Sentence{Text: s.Text}
			for _, c := range s.Citations {
				sentence.Citations = append(sentence.Citations, a.citation(ctx, c.Passage, records[c.Paper]))
			}
			sentence.checkNumbers()
			checked = append(checked, sentence)
		}
	}
	return checked
}

func (a *Auditor) citation(ctx context.Context, cited citations.Passage, hint sources.Paper) Citation {
	c := Citation{Passage: cited, held: []string{cited.Quote}}
	p, err := a.paper(ctx, cited.Paper, hint)
	if c.Err = err; p == nil {
		return c
	}
	found, placed := p.find(cited.Quote, cited.Section)
	if !placed { // a slow source is spared a request for what its abstract shows
		if c.Err = p.fetch(ctx); c.Err != nil {
			return c
		}
		found, placed = p.find(cited.Quote, cited.Section)
	}
	c.Exists, c.Retracted, c.Verbatim, c.InSection = true, !p.record.Standing.Citable(), found != nil, placed
	if found == nil {
		return c
	}
	if cited.Row == nil {
		c.Paragraph = found.text
	}
	if !strings.Contains(found.text, fold(cited.Before)) {
		c.Before = ""
	}
	c.held = append(c.held, c.Before, found.legend, strconv.Itoa(p.record.Year))
	for _, name := range append([]string{p.record.Title}, found.headings...) {
		for _, q := range quantity.Read(name).Quantities {
			if q.Unit == quantity.Class { // as in "type 2 diabetes"
				c.held = append(c.held, q.Value)
			}
		}
	}
	for _, gloss := range cited.Glossary {
		c.held = append(c.held, gloss.Long)
	}
	return c
}

// checkNumbers compares values alone. Units and signs are left to the judge.
func (s *Sentence) checkNumbers() {
	if len(s.Citations) == 0 || slices.ContainsFunc(s.Citations, func(c Citation) bool { return c.Err != nil }) {
		return
	}
	held := map[string]bool{}
	for _, c := range s.Citations {
		for _, text := range c.held {
			for _, q := range quantity.Read(text).Quantities {
				held[q.Value] = true
			}
		}
	}
	for _, q := range quantity.Read(s.Text).Quantities {
		if s.Numbers++; !held[q.Value] {
			s.Unheld = append(s.Unheld, q.Text)
		}
	}
}

// IsQuote reports whether the sentence is a paper's own words, as its source gives them.
func (s Sentence) IsQuote() bool {
	return slices.ContainsFunc(s.Citations, func(c Citation) bool { return c.Verbatim && c.Quote == s.Text })
}
