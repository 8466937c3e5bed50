package builtin

import (
	"context"
	"slices"
	"strings"

	"litreview/citations"
	"litreview/internal/appraise"
	"litreview/internal/relevance"
	"litreview/internal/terms"
	"litreview/internal/topic"
	"litreview/review"
)

// Notes is what was taken from one paper.
type Notes struct {
	Choice
	// Findings holds the paper's own results that are closest to the question, best first.
	Findings []Finding
	// Primary is its result on its primary outcome, if it names one.
	Primary *citations.Passage
	// Harm and Limitation are the paper's own words on those, if it has any.
	Harm, Limitation *citations.Passage
	// onQuestion is set if the paper names all that the question is about,
	// whether or not it reports the outcome asked for.
	onQuestion bool
}

// A Finding is a result, and the numbers of the sub-questions that it answers.
type Finding struct {
	citations.Evidence
	Answers []int
}

// findingsPerPaper is how many results are taken from a paper for each sub-question.
const findingsPerPaper = 7

// A result that holds closeMatch of a question answers it. One that holds
// looseMatch answers a question that names no outcome.
const (
	closeMatch = 0.6
	looseMatch = 0.25
)

// Extract takes notes on a chosen paper. They hold no finding if its full text
// shows it to be a protocol, retracted, or about something else.
func (list Shortlist) Extract(ctx context.Context, run *review.Run, subQuestions []string, c Choice) (Notes, error) {
	texts, err := run.Fetch(ctx, c.Paper.ID)
	if err != nil {
		return Notes{}, err
	}
	c.Paper = texts[0]
	notes := Notes{Choice: c}
	if appraise.KindOf(c.Paper) == appraise.Protocol {
		run.Exclude(c.Paper.ID, planned)
		return notes, nil
	}
	find := func(question string, limit int, roles ...citations.Role) ([]citations.Evidence, error) {
		return run.FindEvidence(ctx, review.EvidenceQuery{Question: question, Papers: []string{c.Paper.ID}, Limit: limit, Roles: roles})
	}
	title := terms.Stems(c.Paper.Title)
	whole := relevance.AppendStems(relevance.AppendStems(title, c.Paper.Abstract), c.Paper.Body)
	for i, sub := range subQuestions {
		found, err := find(sub, findingsPerPaper)
		if err != nil {
			return Notes{}, err
		}
		t := list.read(sub)
		particular := slices.DeleteFunc(t.Keys(topic.Outcome), func(t topic.Term) bool { return t.Common })
		tests := servesAim(c.Paper, t) && list.names(t.Keys(topic.Subject), whole) && list.names(t.Keys(topic.Setting), whole)
		namesOutcome := list.names(particular, whole)
		for _, e := range found {
			notes.add(e, i, tests && (e.Match >= closeMatch || namesOutcome && list.reportsOn(t, e, title)))
		}
		notes.onQuestion = notes.onQuestion || notes.answersAny() || tests && namesOutcome
	}
	if primary, ok := run.PrimaryResult(c.Paper.ID); ok {
		notes.Primary = &primary
	}
	harms, err := find("adverse events, side effects, safety", 5)
	if err != nil {
		return Notes{}, err
	}
	notes.Harm = first(harms, func(p citations.Passage) bool { return p.Harm && p.Row == nil })
	limitations, err := find("", 20, citations.Limitation)
	notes.Limitation = earliest(limitations)
	return notes, err
}

func (n *Notes) add(e citations.Evidence, subQuestion int, answers bool) {
	i := slices.IndexFunc(n.Findings, func(f Finding) bool { return f.Handle == e.Handle })
	if i < 0 {
		i, n.Findings = len(n.Findings), append(n.Findings, Finding{Evidence: e})
	}
	f := &n.Findings[i]
	f.Score, f.Match = max(f.Score, e.Score), max(f.Match, e.Match)
	if answers {
		f.Answers = append(f.Answers, subQuestion)
	}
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

// reportsOn reports whether a result is about a question's outcome. It may leave
// part of the outcome's name to the paper's title, as "fever" for "yellow fever".
func (list Shortlist) reportsOn(t topic.Topic, e citations.Evidence, title []string) bool {
	outcome := t.Keys(topic.Outcome)
	if len(outcome) == 0 {
		return e.Match >= looseMatch
	}
	text := []string{e.Before, e.Quote, e.Subsection}
	if e.Row != nil {
		text = append(text, e.Row.Parent, e.Row.Caption)
	}
	for _, g := range e.Glossary {
		text = append(text, g.Long)
	}
	stems := terms.Stems(strings.Join(text, " "))
	namesSome := list.pool.Cover(outcome, func(stem string) bool { return slices.Contains(stems, stem) }) > 0
	return namesSome && list.covers(outcome, append(stems, title...))
}

func first(evidence []citations.Evidence, ok func(citations.Passage) bool) *citations.Passage {
	for _, e := range evidence {
		if ok(e.Passage) {
			return &e.Passage
		}
	}
	return nil
}

// earliest returns the first limitation that says something, since authors lead with
// the gravest, and not a bare "This study has several limitations."
func earliest(limitations []citations.Evidence) *citations.Passage {
	slices.SortFunc(limitations, func(a, b citations.Evidence) int {
		if longer := len(a.Handle) - len(b.Handle); longer != 0 {
			return longer
		}
		return strings.Compare(string(a.Handle), string(b.Handle))
	})
	return first(limitations, func(p citations.Passage) bool {
		stems := terms.Stems(p.Quote)
		announces := strings.Contains(strings.ToLower(p.Quote), "limitations") && len(stems) < 10
		return len(stems) >= 5 && !announces && !strings.Contains(strings.ToLower(p.Quote), "strength")
	})
}
