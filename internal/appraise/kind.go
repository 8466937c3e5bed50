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

// KindOf tells a paper's kind from its labels, title and abstract.
// It is cheap enough for every hit of a search.
func KindOf(p sources.Paper) Kind {
	title := titleBook().cuesIn(p.Title)
	abstract := summarise(p.Abstract)
	labelled := labelledKind(p.Types)
	switch {
	case title.has(commentary):
		return Comment
	case labelled == Protocol && !abstract.hasFindings(), isPlan(title, abstract):
		return Protocol
	case title.has(synthesis) && !title.has(newData), abstract.has(synthesis) && !abstract.has(newData) && !title.has(newData):
		return Review
	case title.has(survey) && !(title | abstract.cue).has(human|reported):
		return Review
	case title.has(singleCase), abstract.has(singleCase) && !abstract.has(newData):
		return CaseReport
	case labelled != Original && !title.has(newData) && !abstract.has(newData|reported) && !abstract.hasResults:
		return labelled
	case title.has(nonHuman) && !title.has(human), abstract.has(nonHuman) && !(title | abstract.cue).has(human):
		return Animal
	}
	return Original
}

func labelledKind(types []string) Kind {
	kind := Original
	for _, label := range types {
		switch k, ok := kindByLabel[label]; {
		case k == Protocol:
			return k
		case ok:
			kind = k
		}
	}
	return kind
}

// A summary is what an abstract signals.
type summary struct {
	cue
	promises   int  // verbs in the future tense, outside the conclusion
	hasResults bool // there is a part headed as such
}

// hasFindings reports whether the abstract gives results, whatever the paper is labelled.
func (s summary) hasFindings() bool {
	return s.promises == 0 && (s.hasResults || s.has(reported))
}

func summarise(abstract []sources.Section) summary {
	var sum summary
	for s, text := range paragraphs(abstract) {
		sum.hasResults = sum.hasResults || s.Kind == sources.Results
		abstractBook().scan(tokenize(text), func(h hit) {
			if h.cue.has(reported|nonHuman) && s.Kind == sources.Introduction {
				return
			}
			sum.cue |= h.cue
			if h.cue == promise && s.Kind != sources.Conclusion {
				sum.promises++
			}
		})
		if strings.EqualFold(s.Title, "methods/design") {
			sum.promises++
		}
	}
	return sum
}

func isPlan(title cue, abstract summary) bool {
	switch {
	case title.has(plan):
		return true
	case abstract.has(reported):
		return false
	case title.has(blueprint):
		return true
	case title.has(planWord):
		return abstract.promises > 0 || abstract.has(plan)
	case abstract.hasResults:
		return abstract.promises >= 4
	}
	return abstract.has(plan) || abstract.promises >= 2 && abstract.has(enrolment) || abstract.promises >= 3 && abstract.has(human)
}
