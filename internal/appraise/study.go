package appraise

import (
	"strings"

	"litreview/sources"
)

// A Kind says what sort of paper this is.
type Kind string

// The kinds of paper. Original is what a paper is taken for when nothing says otherwise.
const (
	Original   Kind = "study"
	Protocol   Kind = "protocol" // a plan, with no results
	Review     Kind = "review"
	Comment    Kind = "comment"
	Animal     Kind = "animal" // in animals or in vitro
	CaseReport Kind = "case report"
)

// A Study describes the work that a paper reports. What the rules cannot tell is left empty.
type Study struct {
	Kind           Kind
	Design         string   // such as "double-blind randomised controlled trial"
	Population     string   // a short phrase in the paper's own words
	Size           int      // how many took part
	Registry       []string // the paper's own registrations, not trials that it mentions
	PrimaryOutcome string   // in the paper's own words
	// Datasets, Metrics and Baselines describe a computational paper.
	Datasets, Metrics, Baselines []string
}

// Describe reads a paper's record, and its body if it has one.
func Describe(p sources.Paper) Study { return Study{Kind: KindOf(p)} }

// KindOf tells a paper's kind. It is cheap enough for every hit of a search.
func KindOf(p sources.Paper) Kind {
	switch title := strings.ToLower(p.Title); {
	case strings.Contains(title, "study protocol"), strings.Contains(title, "protocol for"):
		return Protocol
	case strings.Contains(title, "systematic review"), strings.Contains(title, "meta-analysis"):
		return Review
	}
	return Original
}
