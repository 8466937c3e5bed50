package builtin

import (
	"regexp"
	"slices"
	"sync"

	"litreview/citations"
	"litreview/internal/appraise"
	"litreview/internal/sentence"
	"litreview/internal/terms"
	"litreview/internal/topic"
)

var effectOn = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)\b(effects?|impact|influence) of .+ on `) })

var trying = terms.Set(`effect effects efficacy effectiveness effective impact whether randomised randomized randomly
	assigned allocated received receive compared compare versus vs evaluate evaluated tested propose introduce present`)

// tests reports whether the title, or a sentence on the paper's aim or arms, names the subject
// as the thing tried. A drug trial that measures "exercise tolerance" is no test of exercise.
func (p paper) tests(t topic.Topic) bool {
	subject := t.Keys(topic.Subject)
	if !t.Compares && p.onlyMentions(subject) {
		return false
	}
	onAim := func(s string) bool { return holdsAny(s, trying) && p.tries(subject, s) }
	return p.tries(subject, p.Title) || slices.ContainsFunc(sentence.Split(abstractOf(p.Paper)), onAim)
}

// tries reports whether a title or a sentence names the subject, and not as an outcome.
func (p paper) tries(subject []topic.Term, text string) bool {
	if !p.list.covers(subject, terms.Stems(text)) {
		return false
	}
	var stems []string
	for _, term := range topic.Parse(text).Terms {
		if term.Facet != topic.Outcome {
			stems = append(append(stems, term.Stem), term.Same...)
		}
	}
	return p.list.covers(subject, stems)
}

// onlyMentions reports whether the title has the subject as what every arm was given, or else the abstract has it just once.
func (p paper) onlyMentions(subject []topic.Term) bool {
	if p.list.covers(subject, p.title) {
		return !p.namesAsTried(subject, p.Title) && !p.namesAsArm(subject)
	}
	return len(subject) == 1 && p.list.namesOnce(subject, p.Paper) // a longer name is no accident
}

// isOthers reports whether a result that does not name the question's subject belongs to something
// else: to the treatment that the paper tests in its place, or to a link between two measures.
func (p paper) isOthers(t topic.Topic, e citations.Evidence) bool {
	subject := t.Keys(topic.Subject)
	return !t.Compares && len(subject) > 0 && !p.namesAsTried(subject, surroundings(e)) && (appraise.Correlates(e.Quote) || p.onlyMentions(subject))
}

var backgroundTherapy = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)\b((add-on|adjunct(ive)?)( therapy| treatment)? to|added to|despite|(un|inadequately |poorly |not )controlled (with|on)|` +
		`on (stable|background)|patients (on|taking|treated with))( [\pL\pN-]+){1,2}`)
})

// namesAsTried reports whether a text names the subject, other than as in "X added to metformin".
func (p paper) namesAsTried(subject []topic.Term, text string) bool {
	return p.list.covers(subject, terms.Stems(backgroundTherapy().ReplaceAllString(text, " ")))
}

var arm = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)\b(to receive|received|either|versus|vs\.?)( \S+){1,2}|(\S+ ){1,2}(or|versus|vs\.?|than( with)?) (placebo|control|usual|no)\b`)
})

// namesAsArm reports whether the abstract gives the subject as one side of a comparison.
func (p paper) namesAsArm(subject []topic.Term) bool {
	arms := arm().FindAllString(backgroundTherapy().ReplaceAllString(abstractOf(p.Paper), " "), -1)
	return slices.ContainsFunc(arms, func(words string) bool { return p.list.covers(subject, terms.Stems(words)) })
}
