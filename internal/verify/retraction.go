package verify

import "litreview/internal/verify/draft"

const (
	paperNoun  = `(?:papers?|stud(?:y|ies)|trials?|rcts?|articles?|reports?|publications?|preprints?|reviews?|(?:meta-)?analys[ei]s|manuscripts?|work|findings?|results?|claims?|data)`
	pulled     = `(?:retracted|withdrawn)`
	afterwards = `(?:later|since|subsequently|eventually|now|then|formally|officially|ultimately|recently|soon)`
	wasPulled  = `(?:(?:was|were|is|are)|(?:has|have|had)(?: ` + afterwards + `)? been)(?: ` + afterwards + `)? ` + pulled
	// paperSubject opens a clause, so that "in the trial" is none.
	paperSubject = `(?:^|[,;:(—–] ?|\b(?:but|and|although|though|because|however|yet|that) )(?:(?:the|an?|this|that|these|those|both|one|two|its|their) (?:[\w'’-]+ ){0,3}?` + paperNoun + `|\S+ et al\.?)`
)

var (
	saidOfPaper = pattern(`(?i)` + paperSubject + `(?: \([^()]*\))?,? (?:which |that |itself )?` + wasPulled +
		`|\b` + pulled + `(?: (?:\d{4}|(?-i:\p{Lu}\S*)|randomi[sz]ed|controlled|clinical|cohort|pilot|observational|original))* ` + paperNoun + `\b` +
		`|[(\[](?:` + afterwards + ` )?` + pulled + `(?: in \d{4})?[)\]]` +
		`|\b(?:now|since)-retracted|` + paperNoun + `,? ` + afterwards + ` ` + pulled +
		`|\bretracted (?:by (?:the|its) (?:journal|authors|editors?|publisher)|in (?:19|20)\d\d\b|for (?:fraud|misconduct|plagiarism|(?:data )?fabrication))` +
		`|\b(?:it|this) (?:was ` + afterwards + `|has(?: ` + afterwards + `)? been) retracted|^(?:it|this) was retracted\W*$` +
		`|\bretracted (?:the|their|its|this|that) ` + paperNoun + `\b` +
		`|\bretraction (?:notice|of (?:the|this|that|their) ` + paperNoun + `\b)|` + paperNoun + `['’]s retraction|撤稿`)
	// describedPaper has words between the paper and the verb, which must not bring in another subject.
	describedPaper = pattern(`(?i)` + paperSubject + `,? (?:that|which|by|of|on|from|\w+ing) ([^;]*?),? ` + wasPulled)
	otherSubject   = pattern(`(?i)\b(?:that|which|where|when|whom?|whose|while|after|before|if|whether|showed|found|reported|noted)\b`)
	denied         = pattern(`(?i)\b(?:not|never|non|un)[ -]?(?:(?:been|yet|a|an|later) )*` + pulled + `|n['’]t (?:been )?` + pulled + `|\b(?:no|none of the|neither) (?:\w+ ){0,4}?` + pulled + `|\bno retraction|(?:未|没有|非|不是)被?撤稿`)
)

// speaksOfRetraction reports whether a sentence says that a paper was retracted, and not a chest wall.
func speaksOfRetraction(s draft.Sentence) bool {
	prose := denied().ReplaceAllString(s.Prose, ";")
	if saidOfPaper().MatchString(prose) {
		return true
	}
	match := describedPaper().FindStringSubmatch(prose)
	return match != nil && !otherSubject().MatchString(match[1])
}
