package workflow

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"litreview/internal/builtin"
	"litreview/internal/prompt"
	"litreview/internal/terms"
	"litreview/internal/topic"
	"litreview/review"
	"litreview/sources"
)

// planner splits the question, and plans the first round of searching.
func (s *state) planner(ctx context.Context) error {
	request := s.run.Request()
	s.focus = request.Question
	s.plan = builtin.Plan(s.focus)
	s.subQuestions, s.english = s.plan.SubQuestions, s.plan.SubQuestions
	planned, err := s.planByModel(ctx)
	if err != nil {
		return err
	}
	if len(request.Queries) > 0 {
		s.plan.Queries = request.Queries
	}
	if planned || topic.Searchable(request.Question) {
		return nil
	}
	s.focus, s.english = "", nil // to be taken from the queries
	if err := builtin.CanPlan(request); err != nil && s.run.HasModel(review.Planner) {
		return errors.New("the model could not plan a search of this question: try another --model, or give English search terms with --query")
	}
	return builtin.CanPlan(request)
}

type planReply struct {
	English      string `json:"english"`
	SubQuestions []struct {
		Question string `json:"question"`
		English  string `json:"english"`
	} `json:"sub_questions"`
	Queries []plannedQuery `json:"queries"`
}

type plannedQuery struct {
	Concepts [][]string `json:"concepts"`
}

const (
	maxSubQuestions = 3
	maxQueries      = 3 // from a model, in one round
	maxConcepts     = 4
	maxSynonyms     = 6
)

func (s *state) planByModel(ctx context.Context) (bool, error) {
	question := s.run.Request().Question
	p := newPrompt("plan", struct {
		Question string
		Most     int
	}{question, maxSubQuestions})
	reply, ok, err := consult(ctx, s.run, review.Planner, p, shape("plan", func(fields map[string]*jsonschema.Schema) {
		fields["sub_questions"].MaxItems = new(maxSubQuestions)
		boundQueries(fields["queries"])
	}, func(r planReply) error {
		if !topic.Searchable(question) && !topic.Searchable(r.English) {
			return errors.New(`"english" must be the question in English`)
		}
		return checkQueries(r.Queries)
	}))
	if !ok {
		return false, err
	}
	if !topic.Searchable(question) {
		s.focus = reply.English
	}
	s.subQuestions, s.english = nil, nil
	for _, sub := range reply.SubQuestions {
		if topic.Searchable(question) {
			sub.Question = sub.English
		}
		// A sub-question reaches the report uncited, as a heading or a gap.
		if len(s.english) < maxSubQuestions && !prompt.Asserts(sub.Question, question) && isNew(sub.English, s.english) && onTopic(sub.English, s.focus) {
			s.subQuestions, s.english = append(s.subQuestions, sub.Question), append(s.english, sub.English)
		}
	}
	if len(s.english) < 2 { // a restatement can only lose something
		s.subQuestions, s.english = []string{question}, []string{s.focus}
		if parts := topic.Split(s.focus); s.focus == question {
			s.subQuestions, s.english = parts, parts
		}
	}
	// The rules' queries go too, so that a poor plan finds no less than none.
	s.plan = review.Plan{SubQuestions: s.subQuestions, Queries: builtin.Untried(append(s.adopt(reply.Queries), builtin.Plan(s.focus).Queries...), nil)}
	return true, nil
}

// isNew reports whether a sub-question asks about other things than those kept, and not only in other words.
func isNew(sub string, kept []string) bool {
	t := topic.Parse(sub)
	return !slices.ContainsFunc(kept, func(other string) bool {
		o := topic.Parse(other)
		return o.Aim == t.Aim && slices.Equal(keyStems(o), keyStems(t))
	})
}

func keyStems(t topic.Topic) []string {
	var stems []string
	for _, term := range t.Keys() {
		stems = append(stems, term.Stem+term.Variant)
	}
	slices.Sort(stems)
	return stems
}

// onTopic reports whether a sub-question keeps to the question: it names some of
// its subject, and is no bare "what is X?" where the question has an outcome.
func onTopic(sub, question string) bool {
	asked := topic.Parse(question)
	subject := asked.Keys(topic.Subject)
	goesBeyond := func(t topic.Term) bool {
		return !slices.ContainsFunc(subject, func(s topic.Term) bool { return s.Stem == t.Stem })
	}
	if len(asked.Keys(topic.Outcome)) > 0 && !slices.ContainsFunc(topic.Parse(sub).Terms, goesBeyond) {
		return false
	}
	if len(subject) == 0 {
		subject = asked.Terms
	}
	stems := terms.Stems(sub)
	return topic.Searchable(sub) && slices.ContainsFunc(subject, func(t topic.Term) bool {
		return t.Match(func(stem string) bool { return slices.Contains(stems, stem) }) > 0
	})
}

func boundQueries(queries *jsonschema.Schema) {
	queries.MinItems, queries.MaxItems = new(1), new(maxQueries) // a small model fills a list to its bound
	concepts := queries.Items.Properties["concepts"]
	concepts.MaxItems, concepts.Items.MaxItems = new(2*maxConcepts), new(2*maxSynonyms)
}

func checkQueries(planned []plannedQuery) error {
	if !slices.ContainsFunc(planned, func(p plannedQuery) bool { return p.query().Validate() == nil }) {
		return fmt.Errorf("no query can be searched: give each 2 or 3 concepts, and each concept 1 to %d English terms", maxSynonyms)
	}
	return nil
}

// adopt returns a model's queries, and keeps their synonyms for ranking.
func (s *state) adopt(planned []plannedQuery) []sources.Query {
	var queries []sources.Query
	for _, p := range planned[:min(maxQueries, len(planned))] {
		if !p.namesSomething() {
			continue
		}
		queries = append(queries, p.query())
		for _, concept := range p.Concepts {
			s.synonyms = append(s.synonyms, sources.Concept{Terms: concept})
		}
	}
	return builtin.Untried(queries, nil)
}

// namesSomething reports whether any term is more than a word that all papers use, such as "effect".
func (p plannedQuery) namesSomething() bool {
	return len(topic.Parse(strings.Join(slices.Concat(p.Concepts...), ", ")).Keys()) > 0
}

// query gives each word the spellings and endings that sources do not add by themselves.
func (p plannedQuery) query() sources.Query {
	var q sources.Query
	for _, synonyms := range p.Concepts[:min(maxConcepts, len(p.Concepts))] {
		var concept sources.Concept
		for _, term := range synonyms[:min(maxSynonyms, len(synonyms))] {
			words := strings.FieldsFunc(term, func(r rune) bool { return !terms.InWord(r) && !terms.IsHyphen(r) })
			forms := []string{strings.Join(words, " ")}
			if len(words) == 1 {
				forms = terms.SearchForms(words[0])
			}
			for _, form := range forms {
				if len(terms.Stems(form)) > 0 && len(words) <= 5 && !slices.Contains(concept.Terms, form) {
					concept.Terms = append(concept.Terms, form)
				}
			}
		}
		if len(concept.Terms) > 0 {
			q.Concepts = append(q.Concepts, concept)
		}
	}
	return q
}
