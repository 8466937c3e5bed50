// Package builtin is the engine that runs when no model is set. It plans and
// chooses by rules, and writes nothing: its review is made of quotes.
package builtin

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"litreview/internal/terms"
	"litreview/internal/topic"
	"litreview/review"
	"litreview/sources"
)

// CanPlan returns an error that matches [review.ErrInvalid] if rules cannot make a search of a request.
func CanPlan(request review.Request) error {
	if len(request.Queries) > 0 || topic.Searchable(request.Question) {
		return nil
	}
	return unsearchable{}
}

type unsearchable struct{}

func (unsearchable) Error() string {
	return "with no model, only a question in English that names its subject can be searched: " +
		"set a model with --model, or give the search terms with --query"
}

func (unsearchable) Is(target error) bool { return target == review.ErrInvalid }

// Plan returns the first round of searching, from strict to loose. Sources want
// every word to match, so a question sent as it was typed would find nothing.
func Plan(question string) review.Plan {
	plan := review.Plan{SubQuestions: topic.Split(question)}
	for _, sub := range plan.SubQuestions {
		subject, rest := halves(topic.Parse(sub))
		plan.Queries = append(plan.Queries, query(each(subject, exact), each(rest, exact)))
	}
	t := topic.Parse(question)
	subject, rest := halves(t)
	plan.Queries = append(plan.Queries,
		query(each(subject, exact), anyOf(rest, exact), trials(t)),
		query(anyOf(subject, exact), anyOf(rest, exact)),
	)
	plan.Queries = Untried(plan.Queries, nil)
	return plan
}

// Widen returns a later round, counted from 2: synonyms, full texts, looser
// queries, and one hop along the citations of the best paper not yet followed.
func Widen(question string, round int, found Shortlist, followed []string) review.Plan {
	t := topic.Parse(question)
	subject, rest := halves(t)
	var plan review.Plan
	if round == 2 {
		plan.Queries = []sources.Query{
			query(each(subject, widened), anyOf(rest, widened)),
			inFullText(query(each(subject, exact), each(rest, exact))),
			twoOf(subject, t),
		}
	} else {
		plan.Queries = []sources.Query{twoOf(rest, t)}
	}
	for _, term := range found.Unseen {
		plan.Queries = append(plan.Queries, probe(term))
	}
	if i := slices.IndexFunc(found.Choices, func(c Choice) bool { return !slices.Contains(followed, c.Paper.ID) }); i >= 0 {
		plan.Follow = []string{found.Choices[i].Paper.ID}
	}
	return plan
}

// twoOf returns a query for one half of a question alone, since an abstract may name the other
// in words of its own. It wants two of the half's words: in a source of millions one finds only noise.
// A single word is searched for among trials if the outcome is one that their abstracts leave out.
func twoOf(half []topic.Term, t topic.Topic) sources.Query {
	switch {
	case len(half) > 1:
		return query(anyOf(half[:len(half)/2], widened), anyOf(half[len(half)/2:], widened))
	case len(half) == 1 && half[0].Facet == topic.Subject && len(particular(t)) == 0 && trials(t) != nil:
		return query(each(half, widened), trials(t))
	}
	return sources.Query{}
}

// probe asks whether any paper at all uses a word.
func probe(t topic.Term) sources.Query {
	return inFullText(query(each([]topic.Term{t}, exact)))
}

// Untried returns the queries that are valid and not in tried, each once.
func Untried(queries []sources.Query, tried []string) []sources.Query {
	var fresh []sources.Query
	tried = slices.Clip(tried)
	for _, q := range queries {
		if q.Validate() == nil && !slices.Contains(tried, q.String()) {
			fresh, tried = append(fresh, q), append(tried, q.String())
		}
	}
	return fresh
}

// maxWords bounds each half of a query, to keep it inside the sources' limits.
const maxWords = 5

// halves returns the words that name a question's subject, and its other key words.
// A question that is all subject, as a list of keywords is, is cut in the middle.
func halves(t topic.Topic) (subject, rest []topic.Term) {
	subject, rest = t.Keys(topic.Subject), t.Keys(topic.Outcome, topic.Setting, topic.Comparator)
	if len(subject) == 0 || len(rest) == 0 {
		keys := t.Keys()
		if len(keys) == 0 {
			keys = t.Terms
		}
		subject, rest = keys[:(len(keys)+1)/2], keys[(len(keys)+1)/2:]
	}
	return telling(subject), telling(rest)
}

// telling returns the longest words, which tend to be the rarest, in their order.
func telling(words []topic.Term) []topic.Term {
	length := func(t topic.Term) int {
		if terms.IsAbbreviation(t.Word) {
			return 9
		}
		return len(t.Word)
	}
	words = slices.Clone(words)
	for len(words) > maxWords {
		shortest := slices.MinFunc(words, func(a, b topic.Term) int { return cmp.Compare(length(a), length(b)) })
		words = slices.DeleteFunc(words, func(t topic.Term) bool { return t.Stem == shortest.Stem })
	}
	return words
}

// exact returns the search terms that find a word itself.
func exact(t topic.Term) []string {
	forms := terms.SearchForms(t.Word)
	for _, same := range t.Also {
		forms = append(forms, terms.SearchForms(same)...)
	}
	return forms
}

// widened adds its synonyms.
func widened(t topic.Term) []string {
	forms := exact(t)
	for _, synonym := range t.Synonyms() {
		forms = append(forms, terms.SearchForms(synonym)...)
	}
	return forms
}

func each(words []topic.Term, forms func(topic.Term) []string) []sources.Concept {
	var concepts []sources.Concept
	for _, t := range words {
		concepts = append(concepts, anyOf([]topic.Term{t}, forms)...)
	}
	return concepts
}

func anyOf(words []topic.Term, forms func(topic.Term) []string) []sources.Concept {
	var c sources.Concept
	for _, t := range words {
		for _, form := range forms(t) {
			if !slices.Contains(c.Terms, form) {
				c.Terms = append(c.Terms, form)
			}
		}
	}
	if len(c.Terms) == 0 {
		return nil
	}
	return []sources.Concept{c}
}

// trials keeps one search on a question of effect to trials, which reviews would otherwise outrank.
func trials(t topic.Topic) []sources.Concept {
	if len(t.Keys(topic.Outcome)) == 0 {
		return nil
	}
	return []sources.Concept{{Terms: []string{"random*", "trial"}}}
}

func query(concepts ...[]sources.Concept) sources.Query {
	return sources.Query{Concepts: slices.Concat(concepts...)}
}

func inFullText(q sources.Query) sources.Query {
	for i := range q.Concepts {
		q.Concepts[i].Field = sources.FullText
	}
	return q
}

// quoted lists words for a message.
func quoted(words []topic.Term) string {
	list := make([]string, len(words))
	for i, t := range words {
		list[i] = fmt.Sprintf("“%s”", t.Word)
	}
	return strings.Join(list, ", ")
}
