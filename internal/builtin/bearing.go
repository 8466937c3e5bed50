package builtin

import (
	"slices"
	"strings"

	"litreview/citations"
	"litreview/internal/appraise"
	"litreview/internal/relevance"
	"litreview/internal/terms"
	"litreview/internal/topic"
	"litreview/sources"
)

// A bearing is how much a paper has to do with a question, from least to most. Only titles and abstracts
// can raise it above sameSubject, so that no paper gains or loses by having a body.
type bearing int

const (
	otherAim     bearing = iota // it prevents what the question would treat, or has the subject for its outcome
	inPassing                   // it names the outcome once, or only in its body, on its way to something else
	elsewhere                   // it does not name the question's subject, or its setting
	sameSubject                 // it names the subject, but tests something else or measures something else
	sameContrast                // and against the same comparator, or for an outcome that any study has
	sameMatter                  // it is about the subject and the question's own outcome
)

// A paper is one that was read, with the stems of its parts.
type paper struct {
	sources.Paper
	list                  Shortlist
	study                 appraise.Study
	title, summary, whole []string // each holds the one before
}

func (list Shortlist) examine(p sources.Paper) paper {
	title := terms.Stems(p.Title)
	summary := relevance.AppendStems(slices.Clip(title), p.Abstract)
	return paper{
		Paper: p, list: list, study: appraise.Describe(p),
		title: title, summary: summary, whole: relevance.AppendStems(slices.Clip(summary), p.Body),
	}
}

// fewKeys is the most key words that a broad question has.
const fewKeys = 4

// mostKeywords returns the share of a list of keywords that a text on them all holds.
// A short list is meant whole; a long one holds details that any text leaves out.
func mostKeywords(t topic.Topic) float64 {
	if len(t.Keys()) <= fewKeys {
		return 0.62
	}
	return mostOf
}

// wholeName is the share of a subject's name that a paper on that very subject holds.
const wholeName = 0.55

func (p paper) bearingOn(t topic.Topic) bearing {
	subject, setting, comparator := t.Keys(topic.Subject), t.Keys(topic.Setting), t.Keys(topic.Comparator)
	outcome := particular(t)
	switch {
	case !servesAim(p.Paper, t), !p.namesVariants(t):
		return otherAim
	case isKeywords(t):
		return p.bearingOnKeywords(t)
	case !p.list.names(subject, p.whole), !p.list.names(setting, p.whole):
		return elsewhere
	case !t.Compares && len(outcome) == 2 && !p.list.covers(outcome[1:], p.whole):
		return elsewhere // "knee" alone is no sign of knee osteoarthritis
	case t.Aim != topic.NoAim && !p.list.covers(outcome, p.title) && p.list.namesOnce(outcome, p.Paper):
		return inPassing
	case len(t.Keys(topic.Outcome)) == 0 && !p.list.names(outcome, p.whole):
		return otherAim
	case p.list.covers(subject, p.title) && effectOn().MatchString(p.Title) && !p.tries(subject, p.Title):
		return otherAim
	case !t.Compares && !p.list.covers(outcome, p.summary):
		return inPassing
	case !p.tests(t), p.list.cover(subject, p.summary) < wholeName, !p.list.covers(setting, p.summary):
		return sameSubject
	case p.list.names(outcome, p.summary) && (len(outcome) > 0 || p.list.covers(t.Keys(topic.Outcome), p.summary)):
		return sameMatter
	case len(outcome) == 0 && p.list.covers(subject, p.title), len(comparator) > 0 && p.list.covers(comparator, p.summary):
		return sameContrast
	}
	return sameSubject
}

func (p paper) bearingOnKeywords(t topic.Topic) bearing {
	keys := t.Keys()
	switch {
	case t.Sentence && len(keys) > fewKeys && !p.list.names(keys[:2], p.whole): // a long question begins with its subject
		return elsewhere
	case p.list.cover(keys, p.summary) >= mostKeywords(t) && (!t.Means || p.list.covers(t.Keys(topic.Setting), p.whole)):
		return sameMatter
	case p.list.cover(keys, p.whole) >= mostKeywords(t) && p.list.cover(keys, p.summary) >= looseMatch:
		return sameSubject
	}
	return elsewhere
}

// isKeywords reports whether a question has no parts to tell from its subject, or asks for a method.
func isKeywords(t topic.Topic) bool {
	has := func(facet topic.Facet) bool {
		return slices.ContainsFunc(t.Terms, func(t topic.Term) bool { return t.Facet == facet })
	}
	return t.Means || !has(topic.Outcome) && !t.Compares && (!has(topic.Setting) || len(t.Keys()) > fewKeys)
}

// particular returns the words of a question's outcome that a study of something else would not use.
func particular(t topic.Topic) []topic.Term {
	if len(t.Keys(topic.Outcome)) == 0 {
		return slices.DeleteFunc(t.Keys(), func(t topic.Term) bool { return !t.Target })
	}
	return slices.DeleteFunc(t.Keys(topic.Outcome), func(t topic.Term) bool { return t.Common })
}

// namesOnce reports whether an abstract names a condition just once, as it does in passing.
func (list Shortlist) namesOnce(condition []topic.Term, p sources.Paper) bool {
	stems := relevance.AppendStems(nil, p.Abstract)
	return len(condition) > 0 && list.covers(condition, stems) && !slices.ContainsFunc(condition, func(t topic.Term) bool {
		return t.Count(func(stem string) float64 { return float64(count(stems, stem)) }) > 1
	})
}

func count(stems []string, stem string) (n int) {
	for _, s := range stems {
		if s == stem {
			n++
		}
	}
	return n
}

// A result that holds closeMatch of a question answers it. One that holds
// looseMatch answers a question that names no outcome.
const (
	closeMatch = 0.6
	looseMatch = 0.25
)

// answers reports whether a passage of the paper is its own result on a question.
func (p paper) answers(t topic.Topic, b bearing, e citations.Evidence) bool {
	switch {
	case b == otherAim, b == elsewhere, p.study.Secondhand() && !isKeywords(t):
		return false
	case !isKeywords(t) && !p.list.covers(t.Keys(topic.Setting), append(terms.Stems(surroundings(e)), p.summary...)):
		return false // a trial that excludes pregnant women names pregnancy too
	case t.Means && !p.list.covers(t.Keys(topic.Subject), terms.Stems(surroundings(e))):
		return false
	case !isKeywords(t) && p.isOthers(t, e):
		return false
	case e.Role != citations.Result:
		return b == sameMatter && e.Section == "Abstract" && e.Match >= looseMatch
	case p.study.Kind != appraise.Animal && !asksOfAnimals(t) && holdsAny(e.Quote, rodents):
		return false // a paper on people may report on mice too
	case t.Harms && e.Harm:
		return true
	case t.Harms && e.Row != nil:
		return false // its caption may name harms beside benefits
	case t.Timed && !holdsAny(surroundings(e), timeWords):
		return false
	case b != sameMatter && e.Row == nil && e.Direction == citations.Unclear && !holdsAny(e.Quote, contrasts):
		return false // a paper on something else must compare the outcome, and not just mention it
	}
	return e.Match >= closeMatch || p.list.names(particular(t), p.whole) && p.reportsOn(t, e)
}

var (
	timeWords = terms.Set(`shorten shortens shortened shortening shorter longer duration length time days day hours h
		minutes min weeks faster sooner earlier resolution recovery`)
	rodents   = terms.Set(`mice rats`)
	contrasts = terms.Set(`than versus vs compared respectively groups arms placebo control baseline baselines p ci`)
)

// reportsOn reports whether a result is about a question's outcome. It may leave
// part of the outcome's name to the paper's title, as "fever" for "yellow fever".
func (p paper) reportsOn(t topic.Topic, e citations.Evidence) bool {
	outcome := t.Keys(topic.Outcome)
	if len(outcome) == 0 {
		return e.Match >= looseMatch || e.Primary && !isKeywords(t)
	}
	stems := terms.Stems(surroundings(e))
	return p.list.cover(outcome, stems) > 0 && p.list.covers(outcome, append(stems, p.title...))
}

// surroundings returns a passage with all that tells what it is about.
func surroundings(e citations.Evidence) string {
	text := []string{e.Before, e.Quote, e.Subsection}
	if e.Row != nil {
		text = append(text, e.Row.Parent, e.Row.Caption)
	}
	for _, g := range e.Glossary {
		text = append(text, g.Long)
	}
	return strings.Join(text, " ")
}

// names reports whether a text names a thing: the greater part of its words stand close
// together. A long paper holds the words of "green light fasting" somewhere, and is not about it.
func (list Shortlist) names(thing []topic.Term, text []string) bool {
	window := 2*len(thing) + 3
	for i, stem := range text {
		begins := slices.ContainsFunc(thing, func(t topic.Term) bool { return t.Match(func(s string) bool { return s == stem }) > 0 })
		if begins && list.covers(thing, text[i:min(len(text), i+window)]) {
			return true
		}
	}
	return len(thing) == 0
}
