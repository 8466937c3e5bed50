package builtin

import (
	"context"
	"slices"

	"litreview/citations"
	"litreview/internal/appraise"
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
	// bearing is how the paper bears on the sub-question that it is closest to.
	bearing bearing
	// mentions is set if its title names the question's subject, and its text the outcome.
	mentions bool
	// likeness is how much its abstract resembles those of the other papers chosen, by id.
	likeness map[string]float64
	// indirect is set for evidence that is not from the kind of study asked about.
	indirect bool
}

// A Finding is a result, and the numbers of the sub-questions that it answers.
type Finding struct {
	citations.Evidence
	Answers []int
	// spare is set if the paper's leading finding makes this one needless.
	spare bool
}

// How many passages of a paper are looked at: results for each sub-question, harms and limitations.
const (
	findingsPerPaper    = 8
	harmsPerPaper       = 10
	limitationsPerPaper = 20
)

// Extract takes notes on a chosen paper. They hold no finding if its full text
// shows it to be a protocol or retracted.
func (list Shortlist) Extract(ctx context.Context, run *review.Run, subQuestions []string, c Choice) (Notes, error) {
	texts, err := run.Fetch(ctx, c.Paper.ID)
	if err != nil {
		return Notes{}, err
	}
	c.Paper = texts[0]
	notes := Notes{Choice: c, likeness: list.likeness[c.Paper.ID]}
	paper := list.examine(c.Paper)
	if paper.study.Kind == appraise.Protocol {
		run.Exclude(c.Paper.ID, planned)
		return notes, nil
	}
	find := func(question string, limit int, roles ...citations.Role) ([]citations.Evidence, error) {
		return run.FindEvidence(ctx, review.EvidenceQuery{Question: question, Papers: []string{c.Paper.ID}, Limit: limit, Roles: roles})
	}
	if primary, ok := run.PrimaryResult(c.Paper.ID); ok {
		notes.Primary = &primary
	}
	for i, sub := range subQuestions {
		t := list.read(sub)
		roles := []citations.Role{citations.Result}
		if t.Means {
			roles = append(roles, citations.Method)
		}
		found, err := find(sub, findingsPerPaper, roles...)
		if err != nil {
			return Notes{}, err
		}
		b := paper.bearingOn(t)
		if t.Harms && !t.Compares && !slices.ContainsFunc(found, func(e citations.Evidence) bool { return e.Harm }) {
			b = min(b, inPassing) // its benefits would only pad; the trials of one named comparison are few, and stay
		}
		closest := 0.0
		for _, e := range found {
			closest = max(closest, e.Match)
		}
		// How the groups began is context for a result, and no result by itself.
		hasResult := t.Mentions("baseline") || slices.ContainsFunc(found, func(e citations.Evidence) bool { return !e.Baseline && paper.answers(t, b, e) })
		for _, e := range found {
			notes.add(e, i, hasResult && paper.answers(t, b, e) && (!isKeywords(t) || len(t.Keys()) > fewKeys || e.Match >= mostKeywords(t)*closest))
		}
		if namesNoOutcome := len(t.Keys(topic.Outcome)) == 0 && !isKeywords(t) && len(t.Keys()) <= fewKeys; namesNoOutcome && b == sameMatter && notes.Primary != nil {
			e := citations.Evidence{Passage: *notes.Primary, Score: closest, Match: closest}
			notes.add(e, i, paper.answers(t, b, e))
		}
		notes.mentions = notes.mentions || b >= sameSubject && list.covers(t.Keys(topic.Subject), paper.title) && list.names(particular(t), paper.whole)
		notes.bearing, notes.indirect = max(notes.bearing, b), kindWeight(paper.study.Kind, t) < 1 && paper.study.Kind != appraise.Review
	}
	notes.order()
	if !notes.answersAny() {
		return notes, nil
	}
	harms, err := find("adverse events, side effects, safety", harmsPerPaper)
	if err != nil {
		return Notes{}, err
	}
	limitations, err := find("", limitationsPerPaper, citations.Limitation)
	notes.Harm, notes.Limitation = gravestHarm(harms), firstLimitation(limitations)
	return notes, err
}

func (n *Notes) add(e citations.Evidence, subQuestion int, answers bool) {
	i := slices.IndexFunc(n.Findings, func(f Finding) bool { return f.Handle == e.Handle })
	if i < 0 {
		i, n.Findings = len(n.Findings), append(n.Findings, Finding{Evidence: e})
	}
	f := &n.Findings[i]
	f.Score, f.Match = max(f.Score, e.Score), max(f.Match, e.Match)
	if answers && !slices.Contains(f.Answers, subQuestion) {
		f.Answers = append(f.Answers, subQuestion)
	}
}

func (n Notes) answersAny() bool {
	return slices.ContainsFunc(n.Findings, func(f Finding) bool { return len(f.Answers) > 0 })
}
