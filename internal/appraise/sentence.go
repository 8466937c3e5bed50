package appraise

import "litreview/sources"

// A Place is where a paragraph stands in its paper.
type Place struct {
	Kind     sources.SectionKind
	Abstract bool
	Heading  string // the innermost
	// Position is the share of the abstract's paragraphs that come before this one:
	// 0 for the first or only one. It counts only in an abstract without headings.
	Position float64
}

// A Role is the job that a sentence does in its paper.
type Role string

// The roles.
const (
	Result     Role = "result"     // the paper's own finding or conclusion
	Method     Role = "method"     // also aims, hypotheses and the flow of participants
	Background Role = "background" // others' work, general claims and speculation
	Limitation Role = "limitation"
)

// A Reading is what the rules make of one sentence.
type Reading struct {
	Role       Role
	Primary    bool // is about the primary outcome
	PostHoc    bool // comes from a post hoc or exploratory analysis
	Subgroup   bool // is about a part of those studied
	Baseline   bool // describes the groups at entry
	Harm       bool // is about adverse events or safety
	Dependent  bool // cannot be understood without the sentence before
	Statistic  bool // holds a p-value, a confidence interval or an effect size
	Comparison bool // compares groups or methods
	// Direction is [Unclear] unless Role is [Result].
	Direction Direction
}

// Sentences reads the sentences of one paragraph, and returns a reading for each.
func Sentences(paragraph []string, at Place) []Reading {
	readings := make([]Reading, len(paragraph))
	heading := sentenceBook().cuesIn(at.Heading)
	var p passage
	for i, text := range paragraph {
		p = tokenize(text, p.tokens)
		c := sentenceBook().cues(p)
		r := Reading{
			Role:       roleOf(c, at),
			Primary:    (c | heading).has(primary),
			PostHoc:    (c | heading).has(postHoc),
			Subgroup:   (c | heading).has(subgroup),
			Baseline:   (c | heading).has(atEntry) && !c.has(overTime),
			Harm:       (c | heading).has(harm),
			Dependent:  i > 0 && c.has(pointsBack) && !c.has(ownWork),
			Statistic:  c.has(statistic),
			Comparison: c.has(comparison),
			Direction:  Unclear,
		}
		if r.Role == Result {
			r.Direction = directionOf(p)
		}
		readings[i] = r
	}
	return readings
}

func roleOf(c cue, at Place) Role {
	switch {
	case at.Kind == sources.Methods:
		return Method
	case at.Kind == sources.Limitations, c.has(weakness) && at.Kind != sources.Introduction:
		return Limitation
	case c.has(ownFinding):
		return Result
	case at.Kind == sources.Results:
		if c.has(flow|display) && !c.has(observation|statistic) {
			return Method
		}
		return Result
	case c.has(aim):
		return Method
	case c.has(othersWork|citation|generality|outlook) || at.Kind == sources.Introduction:
		return Background
	case c.has(statistic|observation|verdict) || at.Kind == sources.Conclusion:
		return Result
	case c.has(procedure | flow):
		return Method
	}
	return Background
}
