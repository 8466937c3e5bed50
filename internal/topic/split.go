package topic

import (
	"slices"
	"strings"

	"litreview/internal/terms"
)

// maxParts bounds how many questions one question is split into.
const maxParts = 4

// Split returns the questions that a question joins: several sentences, two verbs
// ("prevent or shorten"), or a short list of outcomes. Else it returns the question alone.
func Split(question string) []string {
	question = strings.TrimSpace(question)
	tokens := tokenize(question)
	assignFacets(tokens)
	for _, split := range []func(string, []token) []string{bySentence, byVerb, byOutcome} {
		if parts := split(question, tokens); len(parts) > 1 && len(parts) <= maxParts {
			return parts
		}
	}
	return []string{question}
}

var (
	conjunctions = terms.Set(`and or ,`)
	pronouns     = terms.Set(`it its they them their this these`)
)

// bySentence splits only where each sentence can be searched without the others.
func bySentence(question string, tokens []token) []string {
	if slices.ContainsFunc(tokens, func(t token) bool { return pronouns[t.lower] }) {
		return nil
	}
	var parts []string
	for part := range strings.SplitAfterSeq(question, "?") {
		if part = strings.TrimSpace(part); part == "" {
			continue
		}
		if len(Parse(part).Keys()) < 2 {
			return nil
		}
		parts = append(parts, part)
	}
	return parts
}

func byVerb(question string, tokens []token) []string {
	for i := 0; i+3 < len(tokens); i++ {
		first, second := tokens[i], tokens[i+2]
		if first.cue && second.cue && conjunctions[tokens[i+1].lower] && aims[first.lower] != NoAim && aims[second.lower] != NoAim && aims[first.lower] != aims[second.lower] {
			return []string{
				question[:tokens[i+1].start] + question[tokens[i+3].start:],
				question[:first.start] + question[second.start:],
			}
		}
	}
	return nil
}

// maxItemWords keeps a long name that holds an "and" from being taken for a list.
const maxItemWords = 2

func byOutcome(question string, tokens []token) []string {
	first := slices.IndexFunc(tokens, func(t token) bool { return t.facet == Outcome && t.isContent() })
	if first <= 0 || !tokens[first-1].cue {
		return nil
	}
	var items []string
	start, end := first, first
	for ; ; end++ {
		ended := end == len(tokens) || tokens[end].facet != Outcome || tokens[end].lower == "?"
		if !ended && !conjunctions[tokens[end].lower] {
			if t := tokens[end]; !t.isContent() || t.aside || t.text != t.lower {
				return nil
			}
			continue
		}
		if end > start {
			item := question[tokens[start].start : tokens[end-1].start+len(tokens[end-1].text)]
			if end-start > maxItemWords || len(Parse(item).Keys()) == 0 {
				return nil
			}
			items = append(items, item)
		}
		if start = end + 1; ended {
			break
		}
	}
	last := tokens[end-1]
	for i, item := range items {
		items[i] = question[:tokens[first].start] + item + question[last.start+len(last.text):]
	}
	return items
}
