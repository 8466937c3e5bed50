// Package heading tells from a section's heading what the section is for.
package heading

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"litreview/sources"
)

// normal returns a heading's words in lower case, without its number or punctuation.
func normal(title string) string {
	words := strings.FieldsFunc(strings.ToLower(title), func(r rune) bool { return !unicode.IsLetter(r) })
	if len(words) > 1 && (strings.Trim(words[0], "ivx") == "" || len(words[0]) == 1) {
		words = words[1:]
	}
	return strings.Join(words, " ")
}

type cue struct {
	kind sources.SectionKind
	// starts holds beginnings of words; one that ends in a space is a whole word.
	starts []string
}

// cues are tried in order, so that "Methods and results" is Results.
var cues = []cue{
	{sources.Limitations, []string{"limitation", "weaknesses", "threats to validity", "caveats"}},
	{sources.Appendix, []string{"appendix", "appendices", "supplementary", "supplemental"}},
	{sources.Results, []string{"result", "findings"}},
	{sources.Discussion, []string{"discussion", "comment ", "comments "}},
	{sources.Conclusion, []string{"conclu", "interpretation ", "summary and ", "future directions", "future work", "outlook", "implications", "clinical relevance"}},
	{sources.Methods, []string{"method", "materials", "design ", "statistic", "experimental set", "experimental proc",
		"experimental section", "data analys", "procedure", "outcome measure", "study population", "sample size"}},
	{sources.Introduction, []string{"introduction", "background", "related work", "prior work", "previous work",
		"literature review", "preliminaries", "motivation", "rationale", "aim ", "aims ", "purpose"}},
	{sources.Results, []string{"experiments ", "ablation stud", "ablations "}},
}

// Kind returns the kind that a top-level heading, or one in an abstract, names. It may be unknown.
func Kind(title string) sources.SectionKind {
	name := normal(title)
	switch name {
	case "objective", "objectives", "study objective", "study objectives", "context", "importance", "hypothesis", "goal", "goals":
		return sources.Introduction
	case "setting", "settings", "participants", "patients", "subjects", "population", "intervention", "interventions",
		"measurements", "measures", "main measures", "main outcomes and measures", "setting and participants", "setting participants",
		"data sources", "study selection", "data extraction", "randomisation", "randomization", "approach", "experimental":
		return sources.Methods
	case "experiment", "evaluation", "experimental evaluation", "data synthesis":
		return sources.Results
	case "significance", "summary":
		return sources.Conclusion
	}
	name = " " + name + " "
	for _, c := range cues {
		if slices.ContainsFunc(c.starts, func(s string) bool { return strings.Contains(name, " "+s) }) {
			return c.kind
		}
	}
	return ""
}

// Within returns the kind of a subsection whose parent is of the given kind, or
// the zero kind if it takes its parent's. Only a plain heading overrules a parent:
// "Summary of findings" under Discussion is still discussion.
func Within(parent sources.SectionKind, title string) sources.SectionKind {
	kind := Kind(title)
	if parent == "" {
		return kind
	}
	if kind == parent {
		return ""
	}
	name := normal(title)
	if kind == sources.Limitations {
		// Elsewhere a limitation may be a patient's, or that of earlier work.
		if parent == sources.Discussion || parent == sources.Conclusion || ownLimits().MatchString(name) {
			return kind
		}
		return ""
	}
	if parent == sources.Appendix {
		return ""
	}
	switch name {
	case "methods", "materials and methods", "patients and methods", "results", "results and discussion",
		"discussion", "conclusion", "conclusions", "concluding remarks", "related work":
		return kind
	case "experimental setup", "experimental settings", "setup", "implementation details":
		if parent != sources.Methods {
			return sources.Methods
		}
	}
	return ""
}

var ownLimits = lazy(`^(strengths and |study |trial |discussion and )?limitations?( of (the|this|our) .*| and .*)?$`)

// Matter is what a section holds: the paper's content, or one kind of boilerplate.
type Matter int

// The kinds of matter.
const (
	Content     Matter = iota
	Funding            // who paid
	Conflicts          // the authors' interests
	References         // the reference list
	Boilerplate        // all other text that is never evidence
)

var (
	funding = lazy(`^((sources?|role|declaration) of (the )?)?(study |trial |primary |research )?` +
		`(funding|funders?|financial (support|disclosure)|grant support|financing)` +
		`( (sources?|statement|information|support|details|and (support|sponsorship|acknowledge?ments?)))*$|^sources? of support$`)
	conflicts = lazy(`(competing|conflicts? of|conflicting|declarations? of|statements? of|duality of|disclosure of) (financial )?interests?\b|` +
		`^(authors? (s )?|financial )?disclosures?( statement| summary)?$|^coi statement$`)
	references  = lazy(`^(references?( list| cited| and notes)?|bibliography|literature cited|works cited)$`)
	boilerplate = lazy(`^(acknowledge?ments?\b.*|(credit )?author(s|ship)? (s )?(contribut|information|details|note|roles|statement).*|` +
		`contribut(ors?|ions? of authors|orship)( information| statement)?|authorship|(list of |non ?standard )?abbreviations?( used| list| and acronyms)?|` +
		`glossary|key ?words?|footnotes?|endnotes|pre publication history|associated data|declarations?|disclaimer|` +
		`(electronic |online )?supplementa(ry|l) (materials?|data|information|files?)( section)?|supporting information|additional (data )?files?|` +
		`(data|code|data and code|software) (availability|sharing|accessibility)( statement)?|availability of (supporting )?(data|materials).*|` +
		`consent (for|to) publi(cation|sh)|(patient )?consent for publication|publisher s note|open access|copyright|peer review.*|` +
		`provenance and peer review|reporting summary|orcid( ids?)?|biograph(y|ies)|about the authors?|(neurips )?paper checklist)$`)
)

// matterHints holds a part of every heading that the patterns above match. It spares most headings the patterns.
var matterHints = []string{"fund", "financ", "support", "interest", "disclos", "coi ", "reference", "biograph", "bibliog", "cited",
	"acknowledg", "author", "contribut", "abbrev", "glossary", "word", "note", "publi", "associated data", "declar", "disclaim",
	"supplement", "additional", "availab", "sharing", "access", "copyright", "peer", "reporting", "orcid", "checklist"}

var declaration = lazy(`^(ethic(s|al) (statement|approval|declarations?)( and consent.*)?|(informed |patient )?consent( statement)?|` +
	`institutional review board statement|compliance with ethical standards|transparency statement|additional information)$`)

// IsDeclaration reports whether a heading names one of the formal statements that close a paper.
// Inside the methods, the same headings name content.
func IsDeclaration(title string) bool {
	return declaration().MatchString(normal(title))
}

// MatterOf returns what a section with this heading holds.
func MatterOf(title string) Matter {
	name := normal(title)
	switch {
	case len(name) > 80 || !slices.ContainsFunc(matterHints, func(hint string) bool { return strings.Contains(name, hint) }):
		return Content
	case funding().MatchString(name):
		return Funding
	case conflicts().MatchString(name):
		return Conflicts
	case references().MatchString(name):
		return References
	case boilerplate().MatchString(name):
		return Boilerplate
	}
	return Content
}

func lazy(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
