package review

import (
	"strings"

	"litreview/internal/topic"
	"litreview/sources"
)

// Focus returns the words that papers are ranked against: the question, or if
// rules cannot read it, the terms of the queries searched so far.
func (r *Run) Focus() string {
	if topic.Searchable(r.request.Question) {
		return r.request.Question
	}
	var words []string
	for _, s := range r.kit.Searches() {
		q, err := sources.ParseQuery(s.Query)
		if err != nil || s.Query != q.String() {
			continue
		}
		for _, concept := range q.Concepts {
			words = appendNew(words, concept.Terms)
		}
	}
	return strings.ReplaceAll(strings.Join(words, ", "), "*", "")
}
