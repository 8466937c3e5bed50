// Package citations cuts papers into quotable passages, ranks them against a
// question, and checks that a sentence says no more than its passages hold.
package citations

import (
	"strconv"
	"strings"
)

// A Handle names one passage of one paper, as in "PMC1065065:42". Writers point
// at handles, and code supplies the paper, the section and the quote.
type Handle string

func newHandle(paper string, n int) Handle {
	return Handle(paper + ":" + strconv.Itoa(n))
}

// Paper returns the id of the paper that the handle points into.
func (h Handle) Paper() string {
	return string(h[:max(0, strings.LastIndexByte(string(h), ':'))])
}

// A Passage is a sentence or a table row, with what is needed to read it rightly.
type Passage struct {
	Handle Handle `json:"handle"`
	Paper  string `json:"paper"`
	// Section is the paper's own top heading, "Abstract", or the label of a table or figure.
	Section string `json:"section"`
	// Subsection is the innermost heading, if there is one below Section.
	Subsection string `json:"subsection,omitempty"`
	// Anchor is the id of the passage's section in the source's page.
	Anchor string `json:"anchor,omitempty"`
	// Page is the page of a PDF on which the quote begins, counted from 1. It is zero in other formats.
	Page int `json:"page,omitempty"`
	// Quote is the paper's words, in order. A row's cells are joined by " | ".
	Quote string `json:"quote"`
	// Paragraph is the paragraph or caption that holds the quote. It is empty for a row.
	Paragraph string `json:"paragraph,omitempty"`
	// Before is the sentence before the quote, if the quote depends on it.
	Before string `json:"before,omitempty"`
	// Row explains a quote that is a row of a table.
	Row *Row `json:"row,omitempty"`
	// Glossary spells out the paper's own abbreviations in Quote and Before.
	Glossary []Gloss `json:"glossary,omitempty"`

	// The fields below are read by rules, which can be wrong.

	Role Role `json:"role"`
	// Direction is set for a result.
	Direction Direction `json:"direction,omitempty"`
	Primary   bool      `json:"primary,omitempty"`  // about the study's primary outcome
	PostHoc   bool      `json:"post_hoc,omitempty"` // from a post hoc or exploratory analysis
	Subgroup  bool      `json:"subgroup,omitempty"` // about a part of those studied
	Baseline  bool      `json:"baseline,omitempty"` // about the groups before any treatment
	Harm      bool      `json:"harm,omitempty"`     // about adverse events or safety
}

// A Role is the job that a passage does in its paper.
type Role string

// The roles. Only a Result is the paper's own finding.
const (
	Result     Role = "result"
	Method     Role = "method"
	Background Role = "background"
	Limitation Role = "limitation"
)

// A Direction is the way that a result points.
type Direction string

// The directions. Higher and Lower are said of the outcome in the
// group that the passage is about, and say nothing of whether that is good.
const (
	Higher       Direction = "higher"
	Lower        Direction = "lower"
	Differs      Direction = "differs" // a clear difference whose sign cannot be told
	NoDifference Direction = "no significant difference"
	Unclear      Direction = "unclear"
)

// A Row is the part of a table that gives one row its meaning.
type Row struct {
	Caption string `json:"caption,omitempty"`
	Parent  string `json:"parent,omitempty"`
	// Headers holds the column header of each of Cells.
	Headers []string `json:"headers"`
	Cells   []string `json:"cells"`
	Notes   []string `json:"notes,omitempty"`
}

// A Gloss is an abbreviation and its meaning, in the paper's words.
type Gloss struct {
	Short string `json:"short"`
	Long  string `json:"long"`
}

// Evidence is a passage that was ranked against a question.
type Evidence struct {
	Passage
	// Score orders passages: higher is closer to the question.
	Score float64 `json:"score"`
	// Match is the share of the question, from 0 to 1, that the passage speaks of.
	Match float64 `json:"match"`
}
