package builtin

import (
	"cmp"
	"slices"
	"strings"

	"litreview/citations"
	"litreview/internal/terms"
)

// gravestHarm returns a harm that differed between the groups, else one that was
// counted, and only else a paper's word that there was none.
func gravestHarm(found []citations.Evidence) *citations.Passage {
	gravity := func(e citations.Evidence) int {
		differs := e.Direction != citations.NoDifference && e.Direction != citations.Unclear
		switch denies := holdsAny(e.Quote, denials); {
		case differs && isMeasured(e.Passage):
			return 3
		case e.Direction == citations.NoDifference && strings.ContainsAny(e.Before+e.Quote, "123456789"):
			return 2
		case !denies && (isMeasured(e.Passage) || holdsAny(e.Quote, occurring)):
			return 1
		case denies && holdsAny(e.Quote, harmWords):
			return 0
		}
		return -1
	}
	found = slices.DeleteFunc(found, func(e citations.Evidence) bool { return !e.Harm || e.Row != nil || gravity(e) < 0 })
	if len(found) == 0 {
		return nil
	}
	return new(slices.MaxFunc(found, func(a, b citations.Evidence) int { return cmp.Compare(gravity(a), gravity(b)) }).Passage)
}

// firstLimitation returns the first sentence that admits to something, since authors
// lead with the gravest, and not a bare "This study has several limitations."
func firstLimitation(found []citations.Evidence) *citations.Passage {
	slices.SortFunc(found, func(a, b citations.Evidence) int {
		return cmp.Or(cmp.Compare(len(a.Handle), len(b.Handle)), cmp.Compare(a.Handle, b.Handle))
	})
	for _, e := range found {
		if len(terms.Stems(e.Quote)) >= 4 && holdsAny(e.Quote, admissions) && !holdsAny(e.Quote, boasts) {
			return &e.Passage
		}
	}
	return nil
}

var (
	harmWords  = terms.Set(`adverse side complication complications toxicity tolerated issues concerns`)
	occurring  = terms.Set(`occurred reported experienced developed had common frequent`)
	denials    = terms.Set(`no none not neither without tolerated`)
	admissions = terms.Set(`limitation weakness shortcoming not no only lack lacked lacking absence unable cannot small short
		limited limits underpowered unblinded bias biased confounding missing lost may might`)
	boasts = terms.Set(`strength strengths despite notwithstanding nevertheless nonetheless`)
)

func holdsAny(text string, set map[string]bool) bool {
	return slices.ContainsFunc(words(text), func(word string) bool { return set[word] })
}

// words returns a text's words in lower case, stop words included.
func words(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !terms.InWord(r) })
}
