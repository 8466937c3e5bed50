package workflow

import (
	"context"
	"reflect"
	"slices"

	"litreview/internal/builtin"
	"litreview/review"
)

// maxRewrites is how many times a faulty sentence goes back to its writer.
const maxRewrites = 2

// review gives the draft to the gate and then to the judge, and keeps the best draft so far.
// What is still faulty in the end is left to the gate, which drops it or quotes in its place.
func (s *state) review(ctx context.Context) error {
	if s.rewrites > 0 && reflect.DeepEqual(s.draft, s.reviewed) { // the writer changed nothing
		s.settle()
		return nil
	}
	stops := s.run.Check(s.draft)
	doubts, err := s.run.Judge(ctx, s.draft)
	if err != nil {
		return err
	}
	s.reviewed = s.draft
	s.stops = slices.DeleteFunc(append(stops, doubts...), func(stop review.Stop) bool { return stop.Section >= len(s.briefs) })
	if m := s.merit(); s.rewrites == 0 || m.beats(s.bestMerit) {
		s.best, s.bestMerit = s.draft, m
	}
	if len(s.stops) == 0 || s.rewrites == maxRewrites {
		s.settle()
	}
	return nil
}

func (s *state) writeAgain() bool { return len(s.stops) > 0 }

// A merit says how good a draft is. A draft gains by what it gets right, never by saying less.
type merit struct {
	sound    []int // sentences that pass, by section
	quotable int   // stopped ones that at least cite their own evidence
}

func (s *state) merit() merit {
	var m merit
	for i, b := range s.briefs {
		m.sound = append(m.sound, len(s.draft.Sections[i].Claims))
		for _, stop := range s.stops {
			if stop.Section != i {
				continue
			}
			m.sound[i]--
			if cites := s.draft.Sections[i].Claims[stop.Claim].Cites; len(cites) > 0 && slices.Contains(b.handles(), cites[0]) {
				m.quotable++
			}
		}
	}
	return m
}

func (m merit) total() (n int) {
	for _, sound := range m.sound {
		n += sound
	}
	return n
}

func (m merit) beats(other merit) bool {
	return m.total() > other.total() || m.total() == other.total() && m.quotable > other.quotable
}

// settle ends the rewriting on the best draft. Where no sentence of a section
// is sound, its evidence is quoted, so that weak prose costs no finding.
func (s *state) settle() {
	s.draft, s.stops = s.best, nil
	if len(s.briefs) == 0 {
		return
	}
	if s.bestMerit.total() == 0 {
		fallBack(s.run, review.Writer, "none of its sentences passed the checks")
		s.draft = builtin.Write(s.subQuestions, s.notes)
		return
	}
	s.draft.Sections = slices.Clone(s.draft.Sections)
	for i, b := range s.briefs {
		if s.bestMerit.sound[i] == 0 {
			if len(s.draft.Sections[i].Claims) > 0 {
				fallBack(s.run, review.Writer, "no sentence of a section passed the checks")
			}
			s.draft.Sections[i].Claims = b.quotes()
		}
	}
}
