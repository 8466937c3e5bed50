package appraise

import (
	"iter"
	"slices"

	"litreview/internal/sentence"
	"litreview/sources"
)

// A Study describes the work that a paper reports. What the rules cannot tell is left empty.
type Study struct {
	Kind           Kind
	Design         string   // such as "double-blind randomised controlled trial"
	Population     string   // a short phrase in the paper's own words
	Size           int      // how many took part; 0 for a protocol, a review or a comment
	Registry       []string // the paper's own registrations, not trials that it mentions
	PrimaryOutcome string   // in the paper's own words
	// Datasets, Metrics and Baselines describe a computational paper.
	Datasets, Metrics, Baselines []string
}

// Secondhand reports whether the paper only recounts others' work, as a comment or a narrative review does.
func (s Study) Secondhand() bool {
	return s.Kind == Comment || s.Kind == Review && s.Design == ""
}

// Describe reads a paper's record, and its body if it has one.
func Describe(p sources.Paper) Study {
	study := Study{Kind: KindOf(p)}
	if study.Kind == Comment {
		return study
	}
	title := tokenize(p.Title)
	abstract := ownSentences(p.Abstract)
	study.Design = designOf(title, abstract, p.Types, study.Kind)
	if study.Kind == Review {
		return study
	}
	study.Registry = registrations(p)
	study.PrimaryOutcome = primaryOutcome(abstract, p.Body)
	size, counted := participants(abstract, p.Body)
	study.Population = population(counted, title, abstract)
	if study.Kind != Protocol {
		study.Size = size
	}
	if study.Design == "" && study.Size == 0 && isComputational(title, abstract) {
		study.Population = ""
		study.Datasets, study.Metrics, study.Baselines = experiments(p)
	}
	return study
}

// paragraphs yields the prose under sections, each paragraph with its innermost section.
func paragraphs(sections []sources.Section) iter.Seq2[sources.Section, string] {
	return func(yield func(sources.Section, string) bool) { walk(sections, "", yield) }
}

func walk(sections []sources.Section, inherited sources.SectionKind, yield func(sources.Section, string) bool) bool {
	for _, s := range sections {
		if s.Kind == "" {
			s.Kind = inherited
		}
		for _, b := range s.Blocks {
			if b.Label == "" && b.Text != "" && !yield(s, b.Text) {
				return false
			}
		}
		if !walk(s.Sections, s.Kind, yield) {
			return false
		}
	}
	return true
}

// ownSentences returns an abstract's sentences, without those about others' work.
func ownSentences(abstract []sources.Section) []passage {
	var own []passage
	for s, text := range paragraphs(abstract) {
		sentences := sentence.Split(text)
		for i, r := range Sentences(sentences, Place{Kind: s.Kind, Abstract: true, Heading: s.Title}) {
			if r.Role != Background {
				own = append(own, tokenize(sentences[i]))
			}
		}
	}
	return own
}

// sentencesIn yields the sentences of the body's sections of the given kinds.
func sentencesIn(body []sources.Section, kinds ...sources.SectionKind) iter.Seq[passage] {
	return func(yield func(passage) bool) {
		for s, text := range paragraphs(body) {
			if !slices.Contains(kinds, s.Kind) {
				continue
			}
			for _, one := range sentence.Split(text) {
				if !yield(tokenize(one)) {
					return
				}
			}
		}
	}
}
