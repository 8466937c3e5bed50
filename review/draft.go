package review

import "litreview/citations"

// A Draft is a mode's review before the gate. It holds handles, and no citation.
type Draft struct {
	// Sections stand in the order of the report, best evidence first.
	Sections []DraftSection
	// Studies fills the table of studies. Code fills what it leaves out.
	Studies []DraftStudy
}

// A DraftSection is claims under a heading.
type DraftSection struct {
	// Kind, if set, gives the section its fixed heading, and Heading is not used.
	Kind    SectionKind
	Heading string
	Claims  []Claim
	// Shown, if not nil, is all that the section's writer was shown.
	Shown []citations.Handle
}

// A SectionKind is a section with a fixed job, and a fixed heading in each language.
type SectionKind string

// The fixed sections.
const (
	ShortAnswer     SectionKind = "answer"
	ClosestFindings SectionKind = "closest"
	ByStudy         SectionKind = "by_study"
	Harms           SectionKind = "harms"
	Limitations     SectionKind = "limitations"
	// Related holds papers on the question's subject that have no result on the question itself.
	Related SectionKind = "related"
)

// A Claim is one sentence and the passages that it rests on.
// With no Text, it is the first passage's own words.
type Claim struct {
	Text  string
	Cites []citations.Handle
}

// Quote returns the claim that is a passage's own words.
func Quote(h citations.Handle) Claim { return Claim{Cites: []citations.Handle{h}} }

// A DraftStudy is a paper's row in the table of studies. Its cells pass the gate
// as sentences do, and may cite only that paper.
type DraftStudy struct {
	Paper                            string
	Design, Population, Size, Result Claim
}
