package builtin

import (
	"cmp"
	"slices"

	"litreview/citations"
	"litreview/internal/relevance"
	"litreview/review"
)

const (
	closestFindings = 5
	leadingStudies  = 3 // each has a place among the closest findings
	quotesPerStudy  = 2
	nearMisses      = 3 // from the best paper, if none of its findings answers
	sideNotes       = 5 // harms, and limitations
)

// Write arranges weighed notes as quotes: the closest findings, the rest by study,
// harms and limitations, and last the related papers that have no result on the question.
func Write(subQuestions []string, notes []Notes) review.Draft {
	answering := slices.DeleteFunc(slices.Clone(notes), func(n Notes) bool { return !n.answersAny() })
	var d digest
	d.section(review.ClosestFindings, closest(subQuestions, answering))
	var byStudy, harms, limitations, related []citations.Passage
	for _, n := range answering {
		byStudy = append(byStudy, d.further(n)...)
		if n.Harm != nil && len(harms) < sideNotes {
			harms = append(harms, *n.Harm)
		}
		if n.Limitation != nil && len(limitations) < sideNotes {
			limitations = append(limitations, *n.Limitation)
		}
	}
	for i, n := range notes {
		switch {
		case n.answersAny():
		case i == 0: // the paper that fits best may answer in words that rules do not know
			for _, e := range relevance.Closest(n.nearest(), nearMisses) {
				related = append(related, e.Passage)
			}
		default:
			i := slices.IndexFunc(n.Findings, func(f Finding) bool { return !f.Baseline })
			related = append(related, n.Findings[max(i, 0)].Passage)
		}
	}
	d.section(review.ByStudy, byStudy)
	d.section(review.Harms, harms)
	d.section(review.Limitations, limitations)
	d.section(review.Related, related)
	return d.draft
}

// rival is the share of the best study's fit at which another is as much what was asked for.
const rival = 0.55

// closest returns the best findings of studies that answer, with one for each
// sub-question that has any, and with both sides if studies disagree.
func closest(subQuestions []string, notes []Notes) []citations.Passage {
	direct := slices.DeleteFunc(slices.Clone(notes), func(n Notes) bool { return n.indirect })
	if len(direct) == 0 {
		direct = notes
	}
	// A question that points at one study leaves room for more of that study's words.
	alone := len(direct) < 2 || !slices.ContainsFunc(direct[1:], func(n Notes) bool { return n.bearing == sameMatter && n.Fit >= rival*direct[0].Fit })
	picked := relevance.Closest(evidence(direct, func(f Finding) bool { return len(f.Answers) > 0 && (alone || !f.spare) }), closestFindings)
	if alone && len(direct) > 0 && len(picked) < closestFindings {
		picked = fillUp(picked, direct[0].nearest())
	}
	include := func(group []citations.Evidence) {
		if !slices.ContainsFunc(picked, func(e citations.Evidence) bool {
			return slices.ContainsFunc(group, func(g citations.Evidence) bool { return g.Handle == e.Handle })
		}) {
			picked = append(picked, group[:min(1, len(group))]...)
		}
	}
	var none, some []citations.Evidence
	primaries := map[string]citations.Evidence{}
	for i, n := range direct {
		lead := n.Findings[0].Evidence
		if i < leadingStudies && n.bearing == sameMatter {
			picked = makeRoom(picked, lead)
		}
		if n.Primary != nil {
			primaries[n.Paper.ID] = citations.Evidence{Passage: *n.Primary}
		}
		switch lead.Direction {
		case citations.NoDifference:
			none = append(none, lead)
		case citations.Higher, citations.Lower, citations.Differs:
			some = append(some, lead)
		case citations.Unclear:
		}
	}
	for i := range subQuestions {
		include(Answering(notes, i))
	}
	include(none)
	include(some)
	var passages []citations.Passage
	for _, e := range relevance.PrimaryFirst(picked, primaries) {
		passages = append(passages, e.Passage)
	}
	return passages
}

// nearest returns the findings that hold nearly as much of the question as the paper's closest does.
func (n Notes) nearest() []citations.Evidence {
	closest := slices.MaxFunc(n.Findings, func(a, b Finding) int { return cmp.Compare(a.Match, b.Match) })
	var near []citations.Evidence
	for _, f := range n.Findings {
		if f.Match >= 0.6*closest.Match {
			near = append(near, f.Evidence)
		}
	}
	return near
}

// fillUp gives the places that are left among the closest findings to passages that say something new.
func fillUp(picked, more []citations.Evidence) []citations.Evidence {
	for _, e := range more {
		if len(picked) < closestFindings && !slices.ContainsFunc(picked, func(p citations.Evidence) bool { return relevance.Repeats(e.Passage, p.Passage) }) {
			picked = append(picked, e)
		}
	}
	return picked
}

// makeRoom adds a study's leading finding to picked, if the study has none there. When
// picked is full, it takes the place of the last pick that is some study's third or later.
func makeRoom(picked []citations.Evidence, lead citations.Evidence) []citations.Evidence {
	told, spare := map[string]int{}, -1
	for i, e := range picked {
		if told[e.Paper]++; told[e.Paper] > quotesPerStudy {
			spare = i
		}
	}
	if told[lead.Paper] > 0 {
		return picked
	}
	if len(picked) >= closestFindings && spare >= 0 {
		picked = slices.Delete(picked, spare, spare+1)
	}
	return append(picked, lead)
}

// A digest is a draft in which nothing is quoted twice.
type digest struct {
	draft  review.Draft
	quoted []citations.Passage
}

func repeatsAny(p citations.Passage, told []citations.Passage) bool {
	return slices.ContainsFunc(told, func(q citations.Passage) bool { return relevance.Repeats(p, q) })
}

func (d *digest) section(kind review.SectionKind, passages []citations.Passage) {
	section := review.DraftSection{Kind: kind}
	for _, p := range passages {
		if !repeatsAny(p, d.quoted) {
			section.Claims, d.quoted = append(section.Claims, review.Quote(p.Handle)), append(d.quoted, p)
		}
	}
	d.draft.Sections = append(d.draft.Sections, section)
}

// further returns the best answers that a study adds to the closest findings.
// Its primary result comes before any from a subgroup or a post hoc analysis.
func (d *digest) further(n Notes) []citations.Passage {
	told := slices.DeleteFunc(slices.Clone(d.quoted), func(q citations.Passage) bool { return q.Paper != n.Paper.ID })
	before := len(told)
	add := func(p citations.Passage) {
		if !repeatsAny(p, told) {
			told = append(told, p)
		}
	}
	for _, f := range n.Findings {
		if len(f.Answers) == 0 || len(told) >= quotesPerStudy {
			break
		}
		if f.spare {
			continue
		}
		if n.Primary != nil && (f.PostHoc || f.Subgroup) && !hasPrimary(told) {
			add(*n.Primary)
		}
		add(f.Passage)
	}
	return told[before:]
}

func hasPrimary(passages []citations.Passage) bool {
	return slices.ContainsFunc(passages, func(p citations.Passage) bool { return p.Primary })
}
