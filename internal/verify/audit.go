package verify

import (
	"slices"

	"litreview/citations"
	"litreview/internal/tools"
	"litreview/sources"
)

// An Audit is what was found of a text's cited sentences and references. Its lists are never null.
type Audit struct {
	Format int `json:"format"`
	// Model names the judge. With none, no claim is [Supported].
	Model      string      `json:"model,omitempty"`
	Summary    Summary     `json:"summary"`
	Warnings   []string    `json:"warnings"`
	Claims     []Claim     `json:"claims"`
	References []Reference `json:"references"`
}

// A Summary counts the claims by their status, and the references.
type Summary struct {
	Claims    int `json:"claims"`
	Faulty    int `json:"faulty"`
	Unchecked int `json:"unchecked"`
	Unjudged  int `json:"unjudged"`
	Supported int `json:"supported"`

	References          int `json:"references"`
	FaultyReferences    int `json:"faulty_references"`
	UncheckedReferences int `json:"unchecked_references"`
}

// A Status is the outcome for a claim or a reference.
type Status string

// The statuses.
const (
	Faulty    Status = "fault"     // a check failed
	Unchecked Status = "unchecked" // no check failed, but one could not be made
	Unjudged  Status = "unjudged"  // a claim passed what code can check; its meaning was not judged
	Supported Status = "supported" // a claim passed, and a model judged that it follows from its passages
	Found     Status = "found"     // a reference leads to the paper that it names
)

// A Claim is a cited sentence.
type Claim struct {
	// Line is where the sentence's paragraph begins in a text, or the paragraph's number in a .docx file.
	Line   int    `json:"line,omitempty"`
	Text   string `json:"text"`
	Status Status `json:"status"`
	// References holds the [Reference.Number] of each work that it cites.
	References []int     `json:"references"`
	Findings   []Finding `json:"findings"`
	// Closest holds up to three passages of each cited paper, closest first.
	Closest []citations.Passage `json:"closest"`
}

// A Reference is a work that the text cites or lists.
type Reference struct {
	Number int `json:"number"` // its place in [Audit.References], from 1
	// Label is what the text calls it: "[3]", "Okafor 2020" or an identifier.
	Label  string `json:"label"`
	Text   string `json:"text,omitempty"` // its entry in the reference list
	Status Status `json:"status"`
	// Paper is the record that it leads to, without the paper's text.
	Paper *sources.Paper `json:"paper,omitempty"`
	// Read is empty for a paper that no sentence cites.
	Read     tools.Extent `json:"read,omitempty"`
	Findings []Finding    `json:"findings"`
}

// A Finding is the result of one check.
type Finding struct {
	Check  Check  `json:"check"`
	Result Result `json:"result"`
	Detail string `json:"detail"`
}

// A Check names what was looked at.
type Check string

// The checks.
const (
	Exists   Check = "exists"
	Title    Check = "title"
	Standing Check = "standing"
	Quote    Check = "quote"
	Number   Check = "number"
	Support  Check = "support"
)

// A Result says how a check came out.
type Result string

// The results.
const (
	Passed  Result = "passed"
	Failed  Result = "failed"
	Unknown Result = "unchecked" // neither false nor fine
	Noted   Result = "note"      // worth knowing, and no fault
)

// HasFaults reports whether any check failed.
func (a *Audit) HasFaults() bool { return a.Summary.Faulty+a.Summary.FaultyReferences > 0 }

// statusOf returns the worst status that findings call for, or otherwise clean.
func statusOf(findings []Finding, clean Status) Status {
	has := func(r Result) bool {
		return slices.ContainsFunc(findings, func(f Finding) bool { return f.Result == r })
	}
	switch {
	case has(Failed):
		return Faulty
	case has(Unknown):
		return Unchecked
	}
	return clean
}

func (a *Audit) summarize() {
	claims, references := map[Status]int{}, map[Status]int{}
	for _, c := range a.Claims {
		claims[c.Status]++
	}
	for _, r := range a.References {
		references[r.Status]++
	}
	a.Summary = Summary{
		Claims: len(a.Claims), Faulty: claims[Faulty], Unchecked: claims[Unchecked], Unjudged: claims[Unjudged], Supported: claims[Supported],
		References: len(a.References), FaultyReferences: references[Faulty], UncheckedReferences: references[Unchecked],
	}
}
