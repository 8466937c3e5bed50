package workflow

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"litreview/citations"
	"litreview/internal/builtin"
	"litreview/internal/prompt"
	"litreview/internal/quantity"
	"litreview/internal/record"
	"litreview/review"
	"litreview/sources"
)

// An extraction is what one branch took from one paper.
type extraction struct {
	ruled builtin.Notes
	// picked is set if a model chose among the rules' findings.
	picked  *builtin.Notes
	stances map[citations.Handle]string
	study   review.DraftStudy
}

// extract takes notes on each paper, in a branch of its own.
func (s *state) extract(ctx context.Context) error {
	all, err := review.Map(ctx, s.run, "papers", parallelCalls, s.shortlist.Choices, s.extractOne)
	if err != nil {
		return err
	}
	var ruled, picked []builtin.Notes
	for _, e := range all {
		ruled = append(ruled, e.ruled)
		if e.picked != nil && len(e.picked.Findings) > 0 {
			picked, s.studies = append(picked, *e.picked), append(s.studies, e.study)
			maps.Copy(s.stances, e.stances)
		}
	}
	s.notes = builtin.Weigh(s.run, ruled)
	if len(picked) > 0 {
		s.notes = s.preferPicked(all, picked)
	} else if len(s.notes) > 0 && slices.ContainsFunc(all, func(e extraction) bool { return e.picked != nil }) {
		fallBack(s.run, review.Extractor, "it found no result in papers that have some")
	}
	read := record.CountReadable(all, func(e extraction) sources.Paper { return e.ruled.Paper })
	builtin.NoteGaps(s.run, s.subQuestions, s.notes, read)
	return nil
}

// preferPicked returns the model's notes, and the rules' on the papers that the model failed on.
func (s *state) preferPicked(all []extraction, picked []builtin.Notes) []builtin.Notes {
	for _, e := range all {
		id := e.ruled.Paper.ID
		switch i := slices.IndexFunc(s.notes, func(n builtin.Notes) bool { return n.Paper.ID == id }); {
		case e.picked == nil && i >= 0:
			picked = append(picked, s.notes[i])
		case e.picked != nil && len(e.picked.Findings) == 0:
			s.run.Exclude(id, "read, with no result on the question")
		case e.picked != nil:
			s.run.Keep(id, s.screened[id].Reason)
		}
	}
	return picked
}

func (s *state) extractOne(ctx context.Context, run *review.Run, c builtin.Choice) (extraction, error) {
	ruled, err := s.shortlist.Extract(ctx, run, s.english, c)
	e := extraction{ruled: ruled}
	if err != nil || len(ruled.Findings) == 0 || !run.HasModel(review.Extractor) {
		return e, err
	}
	passages, err := shortlisted(ctx, run, ruled)
	if err != nil {
		return e, err
	}
	data := struct {
		Language, Title string
		Questions       []string
		Passages        []citations.Passage
	}{language(run.Request().Question), prompt.Clip(c.Paper.Title, 200), s.english, passages}
	for len(data.Passages) > 1 && !fits(run, newPrompt("extract", data)) {
		data.Passages = data.Passages[:len(data.Passages)-1]
	}
	reply, ok, err := consult(ctx, run, review.Extractor, newPrompt("extract", data), extractShape(data.Passages, len(s.english)))
	if ok {
		e.adopt(reply, data.Passages, len(s.english))
	}
	return e, err
}

// How many of a paper's passages a model is shown.
const (
	resultsShown = 5
	methodsShown = 2
)

// shortlisted returns a paper's primary result, its closest ones, and what it says of its design.
func shortlisted(ctx context.Context, run *review.Run, notes builtin.Notes) ([]citations.Passage, error) {
	var passages []citations.Passage
	if notes.Primary != nil {
		passages = append(passages, *notes.Primary)
	}
	findings := slices.Clone(notes.Findings)
	slices.SortStableFunc(findings, func(a, b builtin.Finding) int { return cmp.Compare(b.Score, a.Score) })
	for _, f := range findings {
		if len(passages) < resultsShown && (notes.Primary == nil || f.Handle != notes.Primary.Handle) {
			passages = append(passages, f.Passage)
		}
	}
	abstract, err := run.Read(ctx, notes.Paper.ID, "Abstract")
	if review.MustStop(err) {
		return nil, err
	}
	return append(passages, onDesign(abstract)...), nil
}

// onDesign returns the sentences of an abstract that say most about who was studied, and how.
func onDesign(abstract []citations.Passage) []citations.Passage {
	cues := func(p citations.Passage) (n int) {
		for _, cue := range []string{"random", "trial", "cohort", "enrol", "recruit", "patients", "participants", "children", "dataset", "benchmark"} {
			if strings.Contains(strings.ToLower(p.Quote), cue) {
				n++
			}
		}
		if strings.ContainsAny(p.Quote, "0123456789") {
			n += 2
		}
		return n
	}
	methods := slices.DeleteFunc(abstract, func(p citations.Passage) bool { return p.Role != citations.Method })
	slices.SortStableFunc(methods, func(a, b citations.Passage) int { return cmp.Compare(cues(b), cues(a)) })
	return methods[:min(methodsShown, len(methods))]
}

type extractReply struct {
	Findings []struct {
		Handle   string `json:"handle"`
		Question int    `json:"question"`
		Stance   string `json:"stance"`
	} `json:"findings"`
	Facts []struct {
		Name   string `json:"name"`
		Text   string `json:"text"`
		Handle string `json:"handle"`
	} `json:"facts"`
}

const maxPicks = 3

// extractShape lists the handles in the schema. Left to itself, a small model makes them up.
func extractShape(passages []citations.Passage, questions int) review.Shape[extractReply] {
	return shape("findings", func(fields map[string]*jsonschema.Schema) {
		finding, fact := fields["findings"].Items.Properties, fields["facts"].Items.Properties
		fields["findings"].MaxItems, fields["facts"].MaxItems = new(maxPicks), new(4)
		finding["stance"].Enum = []any{"for", "against", "no difference", "unclear"}
		fact["name"].Enum = []any{"design", "population", "size", "result"}
		fact["text"].MaxLength = new(300)
		for _, p := range passages {
			if p.Role == citations.Result {
				finding["handle"].Enum = append(finding["handle"].Enum, string(p.Handle))
			}
		}
	}, func(r extractReply) error {
		for _, f := range r.Findings {
			if find(passages, f.Handle) < 0 {
				return fmt.Errorf("%.40q is not a handle: copy one as it is shown, such as %q", f.Handle, passages[0].Handle)
			}
			if questions > 1 && (f.Question < 1 || f.Question > questions) {
				return fmt.Errorf("questions are numbered 1 to %d", questions)
			}
		}
		return nil
	})
}

// isCount reports whether text gives a number of people or things, and not of days or milligrams.
func isCount(text string) bool {
	return slices.ContainsFunc(quantity.Read(text).Quantities, func(q quantity.Quantity) bool { return q.Unit == quantity.Count || q.Unit == "" })
}

func find(passages []citations.Passage, handle string) int {
	return slices.IndexFunc(passages, func(p citations.Passage) bool { return p.Handle == prompt.Handle(handle) })
}

// adopt takes a model's picks. Only the paper's own results count as findings,
// and a post hoc one brings the primary result before it.
func (e *extraction) adopt(reply extractReply, shown []citations.Passage, questions int) {
	notes := e.ruled
	notes.Findings, e.stances = nil, map[citations.Handle]string{}
	add := func(p citations.Passage, question int) {
		i := slices.IndexFunc(notes.Findings, func(f builtin.Finding) bool { return f.Handle == p.Handle })
		if i < 0 {
			i = len(notes.Findings)
			notes.Findings = append(notes.Findings, builtin.Finding{Evidence: citations.Evidence{Passage: p, Score: 1 / float64(i+1)}})
		}
		notes.Findings[i].Answers = append(notes.Findings[i].Answers, question)
	}
	for _, f := range reply.Findings {
		p, question := shown[find(shown, f.Handle)], min(max(1, f.Question), questions)-1
		if p.Role != citations.Result || len(e.stances) == maxPicks {
			continue
		}
		if notes.Primary != nil && (p.PostHoc || p.Subgroup) {
			add(*notes.Primary, question)
		}
		add(p, question)
		e.stances[p.Handle] = f.Stance
	}
	e.picked, e.study.Paper = &notes, notes.Paper.ID
	cells := map[string]*review.Claim{"design": &e.study.Design, "population": &e.study.Population, "size": &e.study.Size, "result": &e.study.Result}
	named := map[string]bool{}
	for _, fact := range reply.Facts {
		if named[fact.Name] { // a model that gives one fact twice has not understood the table
			e.study = review.DraftStudy{Paper: notes.Paper.ID}
			return
		}
		named[fact.Name] = true
		text, cites := prompt.Cited(fact.Text, []string{fact.Handle})
		if text != "" && (fact.Name != "size" || isCount(text)) && !slices.ContainsFunc(cites, func(h citations.Handle) bool {
			i := find(shown, string(h))
			return i < 0 || fact.Name == "result" && shown[i].Role != citations.Result
		}) {
			*cells[fact.Name] = review.Claim{Text: text, Cites: cites}
		}
	}
}
