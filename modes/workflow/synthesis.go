package workflow

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"litreview/citations"
	"litreview/internal/appraise"
	"litreview/internal/builtin"
	"litreview/internal/prompt"
	"litreview/internal/relevance"
	"litreview/review"
)

// synthesis writes the draft from the notes, or rewrites the sentences that review stopped.
func (s *state) synthesis(ctx context.Context) error {
	if len(s.stops) > 0 {
		return s.rewrite(ctx)
	}
	s.draft = builtin.Write(s.subQuestions, s.notes)
	if !s.run.HasModel(review.Writer) {
		return nil
	}
	briefs := s.plannedSections()
	sections, err := review.Map(ctx, s.run, "sections", parallelCalls, briefs, write)
	if err != nil || !slices.ContainsFunc(sections, func(d review.DraftSection) bool { return len(d.Claims) > 0 }) {
		return err
	}
	sideNotes := slices.DeleteFunc(s.draft.Sections, func(d review.DraftSection) bool { return d.Kind != review.Harms && d.Kind != review.Limitations })
	s.briefs, s.draft = briefs, review.Draft{Sections: append(sections, sideNotes...), Studies: s.studies}
	return nil
}

// A brief is all that one section's writer is given.
type brief struct {
	Question, Language string
	Short              bool // the short answer
	Most               int  // sentences
	Studies            []briefStudy
	Faults             []string // for a rewrite
	heading            string
}

type briefStudy struct {
	Name     string
	Findings []briefFinding
}

type briefFinding struct {
	citations.Passage
	Stance string
}

const (
	answerEvidence   = 8
	answerSentences  = 3
	sectionEvidence  = 24 // in all the sections together
	sectionSentences = 10
	// roomPerSentence keeps a section within the reply that a small window allows, which is a third of the prompt's room.
	roomPerSentence = 600
)

// plannedSections returns a brief for the short answer, and one for each sub-question that has evidence.
func (s *state) plannedSections() []brief {
	question := s.run.Request().Question
	var briefs []brief
	var leading []citations.Evidence
	for i, sub := range s.subQuestions {
		evidence := builtin.Answering(s.notes, i)
		if len(evidence) == 0 {
			continue
		}
		b := s.brief(sub, spread(evidence, max(sectionEvidence/len(s.subQuestions), len(s.notes))))
		b.Most = min(2+len(b.Studies), sectionSentences, s.run.Request().Models.PromptRoom()/roomPerSentence)
		if len(s.subQuestions) > 1 {
			b.heading = sub
		}
		briefs, leading = append(briefs, b), append(leading, evidence...)
	}
	if len(briefs) == 0 {
		return nil
	}
	answer := s.brief(question, spread(leading, min(answerEvidence, 2+len(s.notes))))
	answer.Short, answer.Most = true, answerSentences
	return append([]brief{answer}, briefs...)
}

// spread picks at most limit passages, taking one from each paper before a second from any.
func spread(evidence []citations.Evidence, limit int) []citations.Evidence {
	var picked []citations.Evidence
	ranked, taken := relevance.Closest(evidence, len(evidence)), map[string]int{}
	for round := range maxPicks + 1 {
		for _, e := range ranked {
			isNew := !slices.ContainsFunc(picked, func(p citations.Evidence) bool { return p.Handle == e.Handle })
			if len(picked) < limit && taken[e.Paper] == round && isNew {
				picked, taken[e.Paper] = append(picked, e), round+1
			}
		}
	}
	return picked
}

// brief groups evidence by study, and leaves out the last of it until the prompt fits.
func (s *state) brief(question string, evidence []citations.Evidence) brief {
	b := brief{Question: question, Language: language(s.run.Request().Question)}
	for _, n := range s.notes {
		var findings []briefFinding
		for _, e := range evidence {
			if e.Paper == n.Paper.ID {
				findings = append(findings, briefFinding{e.Passage, s.stances[e.Handle]})
			}
		}
		if len(findings) > 0 {
			b.Studies = append(b.Studies, briefStudy{Name: studyName(n), Findings: findings})
		}
	}
	if len(evidence) > 1 && !fits(s.run, newPrompt("write", b)) {
		return s.brief(question, evidence[:len(evidence)-1])
	}
	return b
}

// studyName tells a writer what a study was. It holds no figure, since a writer may not use one from here.
func studyName(n builtin.Notes) string {
	name := prompt.Clip(n.Paper.Title, 110)
	if kind := appraise.KindOf(n.Paper); kind != appraise.Original {
		name += " (" + string(kind) + ")"
	}
	return name
}

func (b brief) handles() []citations.Handle {
	var handles []citations.Handle
	for _, study := range b.Studies {
		for _, f := range study.Findings {
			handles = append(handles, f.Handle)
		}
	}
	return handles
}

// quotes returns the section that stands in for one that a model could not write.
func (b brief) quotes() []review.Claim {
	var claims []review.Claim
	if !b.Short {
		for _, h := range b.handles() {
			claims = append(claims, review.Quote(h))
		}
	}
	return claims
}

type writeReply struct {
	Sentences []struct {
		Text  string   `json:"text"`
		Cites []string `json:"cites"`
	} `json:"sentences"`
}

func (r writeReply) claims() []review.Claim {
	claims := make([]review.Claim, len(r.Sentences))
	for i, s := range r.Sentences {
		claims[i].Text, claims[i].Cites = prompt.Cited(s.Text, s.Cites)
	}
	return claims
}

func writeShape(least, most int, check func(writeReply) error) review.Shape[writeReply] {
	return shape("sentences", func(fields map[string]*jsonschema.Schema) {
		fields["sentences"].MinItems, fields["sentences"].MaxItems = new(least), new(most)
		fields["sentences"].Items.Properties["cites"].MaxItems = new(12)
	}, check)
}

// write returns one section. It has no claims if the model could not write it.
func write(ctx context.Context, run *review.Run, b brief) (review.DraftSection, error) {
	section := review.DraftSection{Heading: b.heading, Shown: b.handles()}
	if b.Short {
		section.Kind = review.ShortAnswer
	}
	p := newPrompt("write", b)
	p.WriteUp = true
	reply, _, err := consult(ctx, run, review.Writer, p, writeShape(1, b.Most+2, func(r writeReply) error {
		if !slices.ContainsFunc(r.claims(), func(c review.Claim) bool { return c.Text != "" }) {
			return errors.New("every text is empty")
		}
		return nil
	}))
	section.Claims = slices.DeleteFunc(reply.claims(), func(c review.Claim) bool { return c.Text == "" || b.namesStudy(c.Text) })
	return section, err
}

// namesStudy reports whether a text is just a study's name, which a small model copies from its prompt.
func (b brief) namesStudy(text string) bool {
	return slices.ContainsFunc(b.Studies, func(s briefStudy) bool { return strings.TrimSuffix(s.Name, ".") == strings.TrimSuffix(text, ".") })
}

// rewrite has each section's writer mend its stopped sentences, and leaves all others as they are.
func (s *state) rewrite(ctx context.Context) error {
	s.rewrites++
	stopped := make([][]review.Stop, len(s.briefs))
	for _, stop := range s.stops {
		stopped[stop.Section] = append(stopped[stop.Section], stop)
	}
	stopped = slices.DeleteFunc(stopped, func(stops []review.Stop) bool { return len(stops) == 0 })
	mended, err := review.Map(ctx, s.run, "sections", parallelCalls, stopped, s.mend)
	s.draft.Sections = slices.Clone(s.draft.Sections)
	for i, claims := range mended {
		if claims != nil {
			s.draft.Sections[stopped[i][0].Section].Claims = claims
		}
	}
	return err
}

// mend returns a section's claims with the stopped ones rewritten, or nil if none was.
// Those that do not fit the prompt wait for the next round.
func (s *state) mend(ctx context.Context, run *review.Run, stops []review.Stop) ([]review.Claim, error) {
	b, claims := s.briefs[stops[0].Section], slices.Clone(s.draft.Sections[stops[0].Section].Claims)
	p := b.rewritePrompt(claims, stops)
	for len(stops) > 1 && !fits(run, p) {
		stops = stops[:len(stops)-1]
		p = b.rewritePrompt(claims, stops)
	}
	reply, ok, err := consult(ctx, run, review.Writer, p, writeShape(len(stops), len(stops), nil))
	if !ok {
		return nil, err
	}
	for i, c := range reply.claims() {
		// A sentence that its writer gives up stays stopped, so that the gate can put its quote there.
		if c.Text != "" {
			claims[stops[i].Claim] = c
		}
	}
	return claims, nil
}

func (b brief) rewritePrompt(claims []review.Claim, stops []review.Stop) review.Prompt {
	var cited []citations.Handle
	for _, stop := range stops {
		var reasons []string
		for _, o := range stop.Objections {
			reasons = append(reasons, o.Detail)
		}
		c := claims[stop.Claim]
		if cited = append(cited, c.Cites...); len(c.Cites) == 0 {
			cited = append(cited, b.handles()...)
		}
		b.Faults = append(b.Faults, fmt.Sprintf("%s %.200v\n   Fault: %s", prompt.Clip(c.Text, 500), c.Cites, prompt.Clip(strings.Join(reasons, "; "), 300)))
	}
	p := newPrompt("rewrite", b.narrowed(cited))
	p.WriteUp = true
	return p
}

// narrowed keeps only the studies that faulty sentences cite, if they cite nothing else.
func (b brief) narrowed(cited []citations.Handle) brief {
	shown := b.handles()
	if slices.ContainsFunc(cited, func(h citations.Handle) bool { return !slices.Contains(shown, h) }) {
		return b
	}
	b.Studies = slices.DeleteFunc(slices.Clone(b.Studies), func(study briefStudy) bool {
		return !slices.ContainsFunc(cited, func(h citations.Handle) bool { return h.Paper() == study.Findings[0].Paper })
	})
	return b
}
