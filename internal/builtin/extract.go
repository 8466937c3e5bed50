package builtin

import (
	"cmp"
	"context"
	"slices"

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

// asClose is the share of the closest finding's match at which another is about the same thing.
const asClose = 0.8

// order puts the findings that answer first. Among those about the same thing, the
// primary result leads, or failing that a measured one, however well a conclusion echoes the question.
func (n *Notes) order() {
	slices.SortStableFunc(n.Findings, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(min(len(b.Answers), 1), min(len(a.Answers), 1)), cmp.Compare(b.Score, a.Score))
	})
	if !n.answersAny() {
		return
	}
	top := n.Findings[0]
	for _, leads := range []func(Finding) bool{
		func(f Finding) bool {
			return f.Primary && (!top.Primary || f.Handle == top.Handle || !isMeasured(top.Passage))
		},
		func(f Finding) bool { return f.Direction != string(appraise.Unclear) },
		func(Finding) bool { return true },
	} {
		i := slices.IndexFunc(n.Findings, func(f Finding) bool {
			return len(f.Answers) > 0 && f.Match >= asClose*top.Match && f.Row == nil && !f.PostHoc && !f.Subgroup && !f.Baseline && isMeasured(f.Passage) && leads(f)
		})
		if i >= 0 {
			lead := n.Findings[i]
			lead.Score = top.Score
			rest := slices.Delete(n.Findings, i, i+1)
			for j := range rest {
				rest[j].spare = lead.supersedes(rest[j])
			}
			n.Findings = slices.Insert(rest, 0, lead)
			return
		}
	}
}

// supersedes reports whether a measured finding leaves nothing for another to add: the other states
// no comparison, or is no closer to the question and says the same in words or is one stratum of a table.
func (f Finding) supersedes(other Finding) bool {
	agrees := (other.Direction == string(appraise.NoDifference)) == (f.Direction == string(appraise.NoDifference))
	inWords := !isMeasured(other.Passage)
	if other.Baseline || inWords && other.Direction == string(appraise.Unclear) {
		return true
	}
	return f.Match >= asClose*other.Match && (inWords && agrees || other.Row != nil && other.Subgroup)
}

// isMeasured reports whether a passage gives figures, and not only words.
func isMeasured(p citations.Passage) bool {
	text := p.Before + " " + p.Quote
	return len(relevance.Figures(text)) > 0 || holdsAny(text, statistics)
}

var statistics = terms.Set(`p ci`)

func (n Notes) answersAny() bool {
	return slices.ContainsFunc(n.Findings, func(f Finding) bool { return len(f.Answers) > 0 })
}
