// Package review asks a research question and returns a checked report.
//
// A [Mode] researches through a [Run] and returns a [Draft], which points at passages by
// handle. Only the gate turns a draft into a [Report]. Every call to a source, a model
// or a person is saved as it happens, so a run can pause, be resumed and be replayed.
package review

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"litreview/sources"
)

// A Mode is a way to do the research.
//
// Draft must be deterministic given what the Run returns: no clock, no random
// numbers, no order taken from a map, and parallel work only through [Map].
// It must return any error for which [MustStop] holds.
type Mode interface {
	Name() string
	Draft(context.Context, *Run) (Draft, error)
}

// Config is what runs are done with. None of it is stored but the names of the mode and the sources.
type Config struct {
	// Home is the folder that keeps runs and cached papers. If it is empty,
	// nothing is kept, and a run can neither pause nor be resumed.
	Home    string
	Mode    Mode
	Sources []sources.Source
	// Server serves the models that a request names.
	Server Server
	// Approver is asked when [Request.Approve] is set. If it is nil, the run pauses.
	Approver Approver
	// Progress, if set, is told what the run is doing. Calls never overlap.
	Progress func(Event)
	// CacheLimit bounds in bytes the cached papers that no run uses. Zero means 1 GiB.
	CacheLimit int64
}

// An Event is a line of progress, or a warning.
type Event struct {
	Run     string
	Stage   string
	Text    string
	Warning bool
}

// A Request is a question and how to go about it. It is stored with its run.
type Request struct {
	Question string `json:"question"`
	// Queries, if any, are searched in place of planned ones.
	Queries []sources.Query `json:"queries,omitempty"`
	// Include holds the ids of papers to read whatever the search finds, beyond MaxPapers.
	Include []string `json:"include,omitempty"`
	// Since and Until bound the year of publication, both included. Zero is no bound.
	Since int `json:"since,omitempty"`
	Until int `json:"until,omitempty"`
	// Depth is Standard if empty.
	Depth Depth `json:"depth,omitempty"`
	// MaxPapers sets [Limits.Papers]. Zero leaves it to Depth.
	MaxPapers int `json:"max_papers,omitempty"`
	// Approve makes every search wait for approval.
	Approve bool   `json:"approve,omitempty"`
	Models  Models `json:"models,omitzero"`
	Budget  Budget `json:"budget,omitzero"`
	Loop    Loop   `json:"loop,omitzero"`
	// Notes are the caller's own, and come back from [Load]. They must hold no secret.
	Notes map[string]string `json:"notes,omitempty"`
}

// Depth says how much work a run may do.
type Depth string

// The depths.
const (
	Quick    Depth = "quick"
	Standard Depth = "standard"
	Deep     Depth = "deep"
)

// Limits is what a depth allows.
type Limits struct {
	Rounds int // of searching
	Hits   int // taken from each source for each query
	// Papers is how many papers rules or the workflow choose to read. A model in a tool loop
	// may weigh so many in one call, and read more over its turns.
	Papers int
	Turns  int // of a tool loop
	// pacedTexts is how many full texts come from sources that make one wait, as arXiv does.
	pacedTexts int
}

var depths = map[Depth]Limits{
	"":       {Rounds: 3, Hits: 25, Papers: 12, Turns: 20, pacedTexts: 3},
	Standard: {Rounds: 3, Hits: 25, Papers: 12, Turns: 20, pacedTexts: 3},
	Quick:    {Rounds: 2, Hits: 15, Papers: 5, Turns: 10, pacedTexts: 1},
	Deep:     {Rounds: 4, Hits: 75, Papers: 30, Turns: 40, pacedTexts: 8},
}

func (req Request) limits() Limits {
	limits := depths[req.Depth]
	limits.Turns = cmp.Or(req.Loop.MaxTurns, limits.Turns)
	if req.MaxPapers > 0 {
		limits.Papers, limits.Hits = req.MaxPapers, max(limits.Hits, req.MaxPapers)
	}
	return limits
}

const (
	maxQuestion = 2000 // characters
	maxQueries  = 20
	maxPapers   = 200
	firstYear   = 1600
	lastYear    = 2999 // as in a query
)

// ErrInvalid marks a request or a configuration that cannot be run as it stands.
var ErrInvalid = errors.New("invalid request")

type invalidError struct{ error }

func (invalidError) Is(target error) bool { return target == ErrInvalid }

func invalid(format string, args ...any) error { return invalidError{fmt.Errorf(format, args...)} }

// Validate returns an error that matches [ErrInvalid] if the request cannot be run. [Ask] calls it.
func (req Request) Validate() error {
	_, knownDepth := depths[req.Depth]
	switch length := utf8.RuneCountInString(req.Question); {
	case !strings.ContainsFunc(req.Question, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }):
		return invalid("the question is empty: ask one, such as \"Do probiotics prevent diarrhoea?\"")
	case length > maxQuestion:
		return invalid("the question has %d characters, and the limit is %d: ask one thing at a time", length, maxQuestion)
	case !utf8.ValidString(req.Question):
		return invalid("the question is not valid UTF-8: check the terminal's encoding")
	case !knownDepth:
		return invalid("unknown depth %q: use quick, standard or deep", req.Depth)
	case req.MaxPapers < 0 || req.MaxPapers > maxPapers:
		return invalid("cannot read %d papers: ask for 1 to %d", req.MaxPapers, maxPapers)
	case req.Until != 0 && req.Since > req.Until:
		return invalid("no year is both since %d and until %d", req.Since, req.Until)
	}
	for _, year := range []int{req.Since, req.Until} {
		if year != 0 && (year < firstYear || year > lastYear) {
			return invalid("%d is not a year of publication: give four digits, such as %d", year, time.Now().Year()-5)
		}
	}
	return cmp.Or(req.validateQueries(req.Queries), validateIncluded(req.Include), req.Models.validate(), req.Budget.validate(req.Models), req.Loop.validate())
}

// validateQueries refuses queries that could not be sent within the request's years.
func (req Request) validateQueries(queries []sources.Query) error {
	if len(queries) > maxQueries {
		return invalid("there are %d queries, and the limit is %d: join synonyms with OR", len(queries), maxQueries)
	}
	for i, q := range queries {
		if _, err := sources.ParseQuery(q.String()); err != nil {
			return invalid("query %d: %w", i+1, err)
		}
		if since, until := max(q.Since, req.Since), min(cmp.Or(q.Until, lastYear), cmp.Or(req.Until, lastYear)); since > until {
			return invalid("query %d: no year is both since %d and until %d", i+1, since, until)
		}
	}
	return nil
}

func (c Config) validate() error {
	if c.Mode == nil {
		return invalid("no mode is set")
	}
	if len(c.Sources) == 0 {
		return invalid("no source is set")
	}
	names := c.sourceNames()
	if slices.Sort(names); len(slices.Compact(names)) < len(c.Sources) {
		return invalid("two sources have the same name")
	}
	return nil
}

func (c Config) sourceNames() []string {
	names := make([]string, len(c.Sources))
	for i, s := range c.Sources {
		names[i] = s.Name()
	}
	return names
}
