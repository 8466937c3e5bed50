// Package standing reads what publishers and indexers call a paper that was retracted,
// corrected or the like. Every format shares these rules, so that none misses a retraction that another sees.
package standing

import (
	"regexp"
	"strings"
	"sync"

	"litreview/sources"
)

// Mark adds to s what a paper's title and labels say. A label is a publication type, or the
// type of a link such as "Retraction in"; case and hyphens do not matter, and unknown ones say nothing.
func Mark(s *sources.Standing, title string, labels ...string) {
	for _, label := range labels {
		mark(s, strings.ReplaceAll(strings.ToLower(label), "-", " "))
	}
	// A title is often marked weeks before indexers catch up.
	title = strings.ToLower(title)
	if lead, _, ok := strings.Cut(strings.Replace(strings.TrimPrefix(title, "["), "]", ":", 1), ":"); ok {
		if match := titleLead().FindStringSubmatch(strings.TrimSpace(lead)); match != nil {
			mark(s, match[1]+match[2])
		}
	}
	if match := titleSuffix().FindStringSubmatch(title); match != nil {
		mark(s, match[1]+match[2])
	}
}

// titleLead matches all that stands before a colon, which keeps out "Correction of myopia".
var titleLead = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:(retracted|withdrawn)(?: article)?|(?:(?:author|publisher|editorial|notice of) )?` +
		`(correction|erratum|corrigendum|retraction|expression of concern)(?: note| notice)?(?: to| for)?)$`)
})

// titleSuffix matches the marks that Web of Science puts after a title.
var titleSuffix = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`[(\[](?:(retracted)(?: article\b|[)\]])|(retraction of) vol\b)`)
})

func mark(s *sources.Standing, label string) {
	switch label {
	case "retracted", "retracted publication", "retracted article", "retraction in", "retracted and republished in":
		s.Retracted = true
	case "withdrawn", "preprint withdrawal", "preprint removal":
		s.Withdrawn = true
	case "under concern", "expression of concern in", "partial retraction in":
		s.Concern = true
	case "corrected", "erratum in", "corrected and republished in":
		s.Corrected = true
	case "preprint":
		s.Preprint = true
	case "retraction", "retraction of", "retraction note", "retraction notice", "retraction of publication",
		"partial retraction", "partial retraction of", "erratum", "erratum for", "published erratum",
		"correction", "corrigendum", "expression of concern", "expression of concern for", "editorial notice":
		s.Notice = true
	}
}
