package workflow

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"litreview/citations"
	"litreview/internal/appraise"
	"litreview/internal/builtin"
	"litreview/internal/prompt"
	"litreview/internal/relevance"
	"litreview/internal/terms"
	"litreview/internal/topic"
	"litreview/review"
	"litreview/sources"
)

// ranker screens all the papers found so far, and shortlists those worth reading.
func (s *state) ranker(ctx context.Context) (err error) {
	if s.english == nil {
		s.focus = s.run.Focus()
		s.english = []string{s.focus}
	}
	if s.shortlist, err = builtin.Screen(ctx, s.run, s.focus, s.english, s.run.Limits().Papers, builtin.Nearness); err != nil {
		return err
	}
	// If even the rules find too little in the first round, the model screens both rounds' papers at once.
	if s.unscreened = s.round == 1 && len(s.open()) > 0; !s.unscreened {
		if err := s.screenByModel(ctx); err != nil {
			return err
		}
	}
	if err := s.shortlist.Include(ctx, s.run, s.focus, s.english); err != nil {
		return err
	}
	s.grew = false
	for _, c := range s.shortlist.Choices {
		if !slices.Contains(s.chosen, c.Paper.ID) {
			s.chosen, s.grew = append(s.chosen, c.Paper.ID), true
		}
	}
	s.run.Progress(fmt.Sprintf("%d of %d papers fit", len(s.shortlist.Choices), len(s.run.Papers())))
	return nil
}

// A screening is a model's decision on one paper.
type screening struct {
	Paper     int    `json:"paper"`
	Reason    string `json:"reason"`
	Questions []int  `json:"questions"`
}

const (
	screenBatch = 12
	// leastFit is the share of the best fit below which a paper is not worth a model's look.
	leastFit = 0.25
	// safetyNet is how many of the rules' choices are read even if a model turns every paper down.
	safetyNet = 2
)

// screenByModel has the model decide on the likeliest papers. The rules' choice stands where it gives none.
func (s *state) screenByModel(ctx context.Context) error {
	if !s.run.HasModel(review.Screener) {
		return nil
	}
	limit, candidates := s.run.Limits().Papers, s.candidates()
	if err := builtin.Rerank(ctx, s.run, s.focus, candidates); err != nil {
		return err
	}
	fresh := slices.DeleteFunc(slices.Clone(candidates), func(c builtin.Choice) bool {
		_, done := s.screened[c.Paper.ID]
		return done
	})
	batches := slices.Collect(slices.Chunk(fresh, screenBatch))
	decided, err := review.Map(ctx, s.run, "batches", parallelCalls, batches, s.screen)
	if err != nil {
		return err
	}
	for i, batch := range batches {
		for _, d := range decided[i] {
			s.screened[batch[d.Paper-1].Paper.ID] = d
		}
	}
	ruled := s.shortlist.Choices
	var choices []builtin.Choice
	for _, c := range candidates {
		d, done := s.screened[c.Paper.ID]
		i := slices.IndexFunc(ruled, func(r builtin.Choice) bool { return r.Paper.ID == c.Paper.ID })
		switch {
		case done && len(d.Questions) == 0:
			s.run.Keep(c.Paper.ID, d.Reason)
			s.run.Exclude(c.Paper.ID, "screened out by the model")
		case len(choices) == limit:
			s.run.Exclude(c.Paper.ID, "past the limit on papers")
		case done:
			for _, n := range d.Questions {
				c.Answers = append(c.Answers, n-1)
			}
			choices = append(choices, c)
			s.run.Keep(c.Paper.ID, d.Reason)
		case i >= 0:
			choices = append(choices, ruled[i])
		}
	}
	if len(choices) == 0 && len(ruled) > 0 {
		fallBack(s.run, review.Screener, "it turned down every paper, so the closest were read all the same")
		choices = ruled[:min(safetyNet, len(ruled))]
	}
	s.shortlist.Choices = choices
	return nil
}

// candidates returns the papers that fit best when the planner's synonyms count too.
func (s *state) candidates() []builtin.Choice {
	t := topic.Parse(s.focus)
	for i, term := range t.Terms {
		for _, concept := range s.synonyms {
			stems := terms.Stems(strings.Join(concept.Terms, " "))
			if !term.Key() || !slices.Contains(stems, term.Stem) {
				continue
			}
			for _, synonym := range topic.Parse(strings.Join(concept.Terms, ", ")).Keys() {
				t.Terms[i].Near = append(t.Terms[i].Near, synonym.Stem)
			}
		}
	}
	var candidates []builtin.Choice
	fits := relevance.NewPool(s.run.Papers()).Rank(t)
	for _, fit := range fits {
		isRuled := slices.ContainsFunc(s.shortlist.Choices, func(c builtin.Choice) bool { return c.Paper.ID == fit.Paper.ID })
		isLikely := len(candidates) < 2*s.run.Limits().Papers && fit.Score > leastFit*fits[0].Score
		if isRuled || isLikely && fit.Paper.Standing.Citable() && appraise.KindOf(fit.Paper) != appraise.Protocol {
			candidates = append(candidates, builtin.Choice{Paper: fit.Paper, Fit: fit.Score})
		}
	}
	return candidates
}

func (s *state) screen(ctx context.Context, run *review.Run, batch []builtin.Choice) ([]screening, error) {
	data := struct{ Questions, Papers []string }{Questions: s.english}
	for _, c := range batch {
		gist, err := gist(ctx, c.Paper, s.focus)
		if err != nil {
			return nil, err
		}
		data.Papers = append(data.Papers, gist)
	}
	type reply struct {
		Papers []screening `json:"papers"`
	}
	r, _, err := consult(ctx, run, review.Screener, newPrompt("screen", data), shape[reply]("screening", func(fields map[string]*jsonschema.Schema) {
		fields["papers"].MinItems, fields["papers"].MaxItems = new(1), new(len(batch))
		decision := fields["papers"].Items.Properties
		decision["questions"].MaxItems = new(maxSubQuestions + 1)
		decision["reason"].MaxLength = new(120) // or a small model copies out the abstract
		countFromOne(decision["paper"], len(batch))
		countFromOne(decision["questions"].Items, len(s.english))
	}, nil))
	for i, d := range r.Papers {
		// A reason reaches the search log uncited.
		if r.Papers[i].Reason = prompt.Clip(d.Reason, 200); prompt.Asserts(r.Papers[i].Reason, data.Papers[d.Paper-1]+" "+s.focus) {
			r.Papers[i].Reason = "the model gave no usable reason"
		}
	}
	return r.Papers, err
}

func countFromOne(number *jsonschema.Schema, last int) {
	number.Minimum, number.Maximum = new(1.0), new(float64(last))
}

// gist returns a paper's title and the sentence of its abstract that is closest to the question.
func gist(ctx context.Context, p sources.Paper, question string) (string, error) {
	p.Body = nil
	closest, err := citations.Cut(p).Rank(ctx, question, 1)
	if len(closest) == 0 {
		return prompt.Clip(p.Title, 200), err
	}
	return prompt.Clip(p.Title, 200) + " — " + prompt.Clip(closest[0].Quote, 240), err
}
