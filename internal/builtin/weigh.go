package builtin

import (
	"cmp"
	"slices"

	"litreview/citations"
	"litreview/internal/appraise"
	"litreview/internal/locale"
	"litreview/internal/relevance"
	"litreview/review"
)

const noResult = "read, with no result on the question"

// The share of the best paper's fit that another needs to be cited.
const (
	answeringFloor = 0.42
	inPassingFloor = 0.75 // it answers, in a paper about something else
	relatedFloor   = 0.48 // it does not answer
)

// sameField is the likeness of two abstracts that report on one kind of trial.
const sameField = 0.13

// Weigh returns the notes worth citing, best first, and records why the others are not.
// A paper with no result on the question is kept only as related, and only if it is about the same matter.
func Weigh(run *review.Run, all []Notes) []Notes {
	var notes []Notes
	for _, n := range all {
		if len(n.Findings) > 0 {
			closest := slices.MaxFunc(n.Findings, func(a, b Finding) int { return cmp.Compare(a.Match, b.Match) })
			n.Fit *= 0.8 + 0.2*closest.Match
			notes = append(notes, n)
		} else if n.included && appraise.KindOf(n.Paper) != appraise.Protocol {
			run.Exclude(n.Paper.ID, noResult)
		}
	}
	slices.SortStableFunc(notes, func(a, b Notes) int { return cmp.Compare(b.Fit, a.Fit) })
	var anchors, kept []Notes
	for _, n := range notes {
		if n.bearing >= sameContrast || n.answersAny() && n.Fit >= inPassingFloor*notes[0].Fit {
			anchors = append(anchors, n)
		}
	}
	if len(anchors) == 0 && len(notes) > 0 && notes[0].mentions {
		notes[0].bearing = sameContrast // it may name the outcome in words of its own, so the reader should see it
	}
	for _, n := range notes {
		if reason := n.objection(anchors, notes[0].Fit); reason != "" {
			run.Exclude(n.Paper.ID, reason)
		} else {
			kept = append(kept, n)
		}
	}
	return kept
}

// objection returns why a paper is not cited, or "". anchors are the papers that bear on the question.
func (n Notes) objection(anchors []Notes, best float64) string {
	resembles := slices.ContainsFunc(anchors[:min(len(anchors), 3)], func(a Notes) bool { return n.likeness[a.Paper.ID] >= sameField })
	floor := relatedFloor
	switch {
	case n.lookalike:
		return OffTopic
	case n.answersAny() && n.included && n.bearing == sameMatter:
		return ""
	case n.answersAny() && (n.bearing >= sameContrast || resembles && n.bearing == sameSubject):
		floor = answeringFloor
	case n.answersAny():
		floor = inPassingFloor
	case n.bearing <= inPassing, n.bearing < sameContrast && !resembles:
		return noResult
	}
	if n.Fit < floor*best {
		return lessClose
	}
	return ""
}

// Answering returns the findings that answer a sub-question.
func Answering(notes []Notes, subQuestion int) []citations.Evidence {
	return evidence(notes, func(f Finding) bool { return slices.Contains(f.Answers, subQuestion) })
}

// evidence returns the findings that keep accepts, weighed by their papers' fit.
func evidence(notes []Notes, keep func(Finding) bool) []citations.Evidence {
	var all []citations.Evidence
	for _, n := range notes {
		for _, f := range n.Findings {
			if keep(f) {
				f.Score *= relevance.Standing(n.Fit, notes[0].Fit)
				all = append(all, f.Evidence)
			}
		}
	}
	return all
}

// NoteGaps records the sub-questions that no paper's own result answers.
func NoteGaps(run *review.Run, subQuestions []string, notes []Notes, read int) {
	words := locale.For(locale.Detect(run.Request().Question))
	for i, sub := range subQuestions {
		switch {
		case len(Answering(notes, i)) > 0:
		case read == 0:
			run.Gap(sub, words.Text("gap.unfound", len(run.Papers())))
		default:
			run.Gap(sub, words.Text("gap.unanswered", read))
		}
	}
}
