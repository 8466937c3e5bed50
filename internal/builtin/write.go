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

const (
	closestFindings = 5
	quotesPerStudy  = 2
	sideNotes       = 5 // harms, and limitations
)

// Weigh returns the notes worth citing, best first, and records why the others are not.
// A paper counts for more when one of its own results speaks to the question.
func Weigh(run *review.Run, all []Notes) []Notes {
	var notes []Notes
	for _, n := range all {
		if len(n.Findings) > 0 {
			closest := slices.MaxFunc(n.Findings, func(a, b Finding) int { return cmp.Compare(a.Match, b.Match) })
			n.Fit *= 0.8 + 0.2*closest.Match
			notes = append(notes, n)
		}
	}
	slices.SortStableFunc(notes, func(a, b Notes) int { return cmp.Compare(b.Fit, a.Fit) })
	if !slices.ContainsFunc(notes, func(n Notes) bool { return n.onQuestion }) {
		for _, n := range notes {
			run.Exclude(n.Paper.ID, "read, with no result on the question")
		}
		return nil
	}
	best := notes[0].Fit
	return slices.DeleteFunc(notes, func(n Notes) bool {
		floor := Nearness - 0.03
		if !n.answersAny() {
			floor = Nearness + 0.03
		}
		if n.Fit < floor*best {
			run.Exclude(n.Paper.ID, lessClose)
		}
		return n.Fit < floor*best
	})
}

func (n Notes) answersAny() bool {
	return slices.ContainsFunc(n.Findings, func(f Finding) bool { return len(f.Answers) > 0 })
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

// Write arranges weighed notes as quotes: the closest findings, the rest by study, then harms and limitations.
func Write(subQuestions []string, notes []Notes) review.Draft {
	var d digest
	d.section(review.ClosestFindings, closest(subQuestions, notes))
	var byStudy, harms, limitations []citations.Passage
	for _, n := range notes {
		byStudy = append(byStudy, d.further(n)...)
		if n.Harm != nil && len(harms) < sideNotes {
			harms = append(harms, *n.Harm)
		}
		if n.Limitation != nil && len(limitations) < sideNotes {
			limitations = append(limitations, *n.Limitation)
		}
	}
	d.section(review.ByStudy, byStudy)
	d.section(review.Harms, harms)
	d.section(review.Limitations, limitations)
	return d.draft
}

// closest returns the best findings, with one for each sub-question that has any,
// and with both sides if studies disagree.
func closest(subQuestions []string, notes []Notes) []citations.Passage {
	all := evidence(notes, func(Finding) bool { return true })
	for i, e := range all {
		if !answers(notes, e.Handle) {
			all[i].Score *= 0.7
		}
	}
	picked := relevance.Closest(all, closestFindings)
	picked = slices.DeleteFunc(picked, func(e citations.Evidence) bool {
		return !answers(notes, e.Handle) && e.Score < 0.3*picked[0].Score
	})
	include := func(group []citations.Evidence) {
		if !slices.ContainsFunc(picked, func(e citations.Evidence) bool {
			return slices.ContainsFunc(group, func(g citations.Evidence) bool { return g.Handle == e.Handle })
		}) {
			picked = append(picked, relevance.Closest(group, 1)...)
		}
	}
	for i := range subQuestions {
		include(Answering(notes, i))
	}
	var none, some []citations.Evidence
	primaries := map[string]citations.Evidence{}
	for _, n := range notes {
		if n.Primary != nil {
			primaries[n.Paper.ID] = citations.Evidence{Passage: *n.Primary}
		}
		switch f := n.Findings[0]; {
		case len(f.Answers) == 0 || f.Direction == string(appraise.Unclear):
		case f.Direction == string(appraise.NoDifference):
			none = append(none, f.Evidence)
		default:
			some = append(some, f.Evidence)
		}
	}
	include(none)
	include(some)
	var passages []citations.Passage
	for _, e := range relevance.PrimaryFirst(picked, primaries) {
		passages = append(passages, e.Passage)
	}
	return passages
}

func answers(notes []Notes, h citations.Handle) bool {
	return slices.ContainsFunc(notes, func(n Notes) bool {
		return slices.ContainsFunc(n.Findings, func(f Finding) bool { return f.Handle == h && len(f.Answers) > 0 })
	})
}

// A digest is a draft in which nothing is quoted twice.
type digest struct {
	draft  review.Draft
	quoted []citations.Passage
}

func (d *digest) has(p citations.Passage) bool {
	return slices.ContainsFunc(d.quoted, func(q citations.Passage) bool { return relevance.Repeats(p, q) })
}

func (d *digest) section(kind review.SectionKind, passages []citations.Passage) {
	section := review.DraftSection{Kind: kind}
	for _, p := range passages {
		if !d.has(p) {
			section.Claims, d.quoted = append(section.Claims, review.Quote(p.Handle)), append(d.quoted, p)
		}
	}
	d.draft.Sections = append(d.draft.Sections, section)
}

// further returns what a study adds to the closest findings: its primary result, then its best answers.
func (d *digest) further(n Notes) []citations.Passage {
	told := 0
	for _, q := range d.quoted {
		if q.Paper == n.Paper.ID {
			told++
		}
	}
	var more []citations.Passage
	if n.Primary != nil && !slices.ContainsFunc(d.quoted, func(q citations.Passage) bool { return q.Paper == n.Paper.ID && q.Primary }) {
		more = append(more, *n.Primary)
	}
	for _, f := range n.Findings {
		isNew := !d.has(f.Passage) && !slices.ContainsFunc(more, func(p citations.Passage) bool { return relevance.Repeats(f.Passage, p) })
		if isNew && (len(f.Answers) > 0 && told+len(more) < quotesPerStudy || told+len(more) == 0) {
			more = append(more, f.Passage)
		}
	}
	return more
}
