package appraise

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"litreview/internal/sentence"
	"litreview/sources"
)

// registryID matches the identifiers of the registries in the WHO's network.
var registryID = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\b(?:` + strings.Join([]string{
		`NCT ?\d{8}`, `ISRCTN[ :]*\d{8}`, `ACTRN[ :]*\d{14}`, `ChiCTR-?(?:[A-Z]{2,4}-)?\d{8,10}`,
		`DRKS ?\d{8}`, `NTR ?\d{3,4}`, `UMIN ?\d{9}`, `IRCT ?\d{8,16}N\d{1,3}`, `PACTR ?\d{15,16}`,
		`CTRI/\d{4}/\d{2,3}/\d{6}`, `KCT\d{7}`, `TCTR\d{11}`, `RBR-[0-9a-z]{6,7}`, `jRCTs?\d{9,10}`,
		`20\d\d-\d{6}-\d\d`, // EudraCT
	}, "|") + `)\b`)
})

// registryHints are cheap to look for, and every identifier has one in or near it.
var registryHints = []string{"NCT", "RCT", "CTR", "KCT", "raCT", "RACT", "DRKS", "NTR", "UMIN", "RBR-"}

// Whose trial a sentence is about.
const (
	ownTrial cue = 1 << iota
	otherTrial
)

var registryBook = lazily(table{
	ownTrial: `
		registered|registration
		this|present|current|our ~4 trial|study
		^ the trial|study|protocol
		clinicaltrials ~2 identifier|number|id`,
	otherTrial: `
		ongoing|underway|another|previous|previously|earlier|future|planned|forthcoming|separate
		et al`,
})

// registrations returns the identifiers in the title and abstract or, failing those,
// the ones that the body says are the study's own.
func registrations(p sources.Paper) []string {
	ids := registryIDs(nil, p.Title)
	for _, text := range paragraphs(p.Abstract) {
		for _, s := range sentencesWithIDs(text) {
			if !registryBook().cuesIn(s).has(otherTrial) {
				ids = registryIDs(ids, s)
			}
		}
	}
	if len(ids) > 0 {
		return ids
	}
	for section, text := range paragraphs(p.Body) {
		for _, s := range sentencesWithIDs(text) {
			c := registryBook().cuesIn(s) | registryBook().cuesIn(section.Title)
			if !c.has(otherTrial) && (section.Kind == sources.Methods || c.has(ownTrial) && section.Kind != sources.Discussion) {
				ids = registryIDs(ids, s)
			}
		}
	}
	return ids
}

func sentencesWithIDs(text string) []string {
	if !hasRegistryID(text) {
		return nil
	}
	return sentence.Split(text)
}

func hasRegistryID(text string) bool {
	hinted := slices.ContainsFunc(registryHints, func(hint string) bool { return strings.Contains(text, hint) })
	return hinted && registryID().MatchString(text)
}

// registryIDs adds the identifiers in text to ids, each once and in one spelling.
func registryIDs(ids []string, text string) []string {
	for _, id := range registryID().FindAllString(text, -1) {
		id = strings.ReplaceAll(strings.ReplaceAll(id, " ", ""), ":", "")
		if isDigit(id, 0) {
			id = "EudraCT " + id
		}
		if !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	return ids
}
