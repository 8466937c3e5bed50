package appraise

import "litreview/sources"

// A Place is where a paragraph stands in its paper.
type Place struct {
	Kind     sources.SectionKind // the section's own, or else its nearest parent's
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
	// Sensitivity marks a check on the main analysis, which is never the primary result.
	Sensitivity bool
	// Direction is [Unclear] unless Role is [Result].
	Direction Direction
}

// Sentences reads the sentences of one paragraph, and returns a reading for each.
// A table's row can be read as a paragraph of one sentence.
func Sentences(paragraph []string, at Place) []Reading {
	passages := make([]passage, len(paragraph))
	cues := make([]cue, len(paragraph))
	for i, text := range paragraph {
		passages[i] = tokenize(text)
		cues[i] = sentenceBook().cues(passages[i])
		if at.Abstract && len(passages[i].tokens) <= mostPhraseTokens && hasRegistryID(text) {
			cues[i] |= paperwork
		}
	}
	heading := headingBook().cuesIn(at.Heading)
	readings := make([]Reading, len(paragraph))
	for i, role := range roles(cues, at, heading) {
		c := cues[i]
		if role == Result && c.has(outlook) && !c.has(observation|statistic|ownFinding|verdict|quantity|speculation) {
			role = Background // a call for more research, even among an abstract's findings
		}
		if role == Result && c.has(supposition) && c.has(speculation) && !c.has(statistic|quantity) {
			role = Background // "if it could be shown to work, it might save lives"
		}
		r := Reading{
			Role:        role,
			Primary:     c.has(primary) || heading.has(primary) && !(c|heading).has(secondary),
			PostHoc:     (c | heading).has(postHoc) && !c.has(pairwise),
			Subgroup:    (c | heading).has(subgroup),
			Sensitivity: (c | heading).has(sensitivity),
			Baseline:    describesEntry(c, heading),
			Harm:        (c | heading).has(harm),
			Dependent:   i > 0 && c.has(pointsBack) && !c.has(selfReference),
			Statistic:   c.has(statistic),
			Comparison:  c.has(comparison),
			Direction:   Unclear,
		}
		if r.Dependent {
			r.inherit(readings[i-1])
		}
		r.Primary = r.Primary && !r.Sensitivity
		if role == Result {
			r.Direction = directionOf(passages[i])
		}
		readings[i] = r
	}
	return readings
}

// OnHarm reports whether a few words, such as a row's label, name adverse events or safety.
func OnHarm(label string) bool { return sentenceBook().cuesIn(label).has(harm) }

// Correlates reports whether a sentence links two measures, which shows no effect of a treatment.
func Correlates(text string) bool { return sentenceBook().cuesIn(text).has(correlation) }

// inherit gives a dependent sentence the subject of the one that it continues.
func (r *Reading) inherit(before Reading) {
	r.Primary = r.Primary || before.Primary && !r.PostHoc && !r.Subgroup
	r.PostHoc = r.PostHoc || before.PostHoc
	r.Subgroup = r.Subgroup || before.Subgroup
	r.Harm = r.Harm || before.Harm
}

func describesEntry(c, heading cue) bool {
	return c.has(entryTraits) && !c.has(adjustment) || (c|heading).has(atEntry) && !c.has(overTime|adjustment)
}
