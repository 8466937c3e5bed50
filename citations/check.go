package citations

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"litreview/internal/quantity"
	"litreview/internal/sentence"
	"litreview/sources"
)

// A Fault is a reason to stop a sentence.
type Fault string

// The faults that code can prove. Whether a sentence follows from its evidence is not among them.
const (
	Uncited       Fault = "uncited"        // it cites nothing, or runs on past its citation
	UnknownHandle Fault = "unknown_handle" // it cites a handle that its writer was not shown
	Retracted     Fault = "retracted"      // it rests on a retracted or withdrawn paper
	WrongNumber   Fault = "wrong_number"   // it holds a number that its evidence does not
	WrongQuote    Fault = "wrong_quote"    // it quotes words that its evidence does not hold
	OwnReference  Fault = "own_reference"  // it holds a reference or a link that its writer made up
)

// An Objection is a fault, worded so that the writer can mend it.
type Objection struct {
	Fault  Fault  `json:"fault"`
	Detail string `json:"detail"`
}

// Support is a passage that a sentence cites, and its paper.
type Support struct {
	Passage Passage
	Paper   sources.Paper
}

// maxSentence is the length in bytes past which a text is not one sentence.
const maxSentence = 4000

// Check returns the objections to a sentence that cites the given passages. A passage
// holds its quote and what is shown with it: the sentence before, and a row's headers.
func Check(text string, support []Support) []Objection {
	if len(support) == 0 {
		return []Objection{{Uncited, "it cites no passage"}}
	}
	var objections []Objection
	for _, s := range support {
		if !s.Paper.Standing.Citable() {
			objections = append(objections, Objection{Retracted, s.Paper.ID + " was retracted or withdrawn, or is a notice about another paper"})
		}
	}
	if slices.ContainsFunc(support, func(s Support) bool { return s.Passage.Quote == text }) {
		return objections
	}
	if len(text) > maxSentence || len(sentence.Split(text)) > 1 {
		return append(objections, Objection{Uncited, "it is more than one sentence, and each needs citations of its own"})
	}
	if !strings.ContainsFunc(text, isWritten) || wordingPatterns().chatter.MatchString(text) {
		return append(objections, Objection{Uncited, "it speaks to the reader, or says nothing: state a finding, with no preamble"})
	}
	held := gather(support)
	return slices.Concat(objections, held.checkNumbers(text), held.checkQuotes(text), held.checkReferences(text))
}

// holdings is all that a sentence's evidence holds.
type holdings struct {
	figures quantity.Reading
	years   []string // of the papers
	texts   []string // as words
	names   []string // as words: the papers' titles and authors
}

func gather(support []Support) holdings {
	var h holdings
	for _, s := range support {
		p := s.Passage
		texts := []string{p.Quote, p.Before}
		if p.Row != nil {
			texts = slices.Concat(texts, []string{p.Row.Caption, p.Row.Parent}, p.Row.Headers)
			h.figures.Quantities = append(h.figures.Quantities, rowPercentages(p.Row)...)
		}
		for _, g := range p.Glossary {
			texts = append(texts, g.Long)
		}
		for _, text := range texts {
			r := quantity.Read(text)
			h.figures.Quantities = append(h.figures.Quantities, r.Quantities...)
			h.figures.Markers = append(h.figures.Markers, r.Markers...)
			h.figures.Names = append(h.figures.Names, r.Names...)
			h.texts = append(h.texts, words(text))
		}
		// A title may name a thing with a number in it, but its figures are not cited.
		label := quantity.Read(p.Section + " ; " + p.Subsection + " ; " + s.Paper.Title + " ; " + s.Paper.ID)
		h.figures.Names = append(h.figures.Names, label.Names...)
		for _, q := range label.Quantities {
			if q.Unit == quantity.Class {
				h.figures.Quantities = append(h.figures.Quantities, q)
			}
		}
		h.years, h.names = append(h.years, strconv.Itoa(s.Paper.Year)), append(h.names, words(s.Paper.Title))
		for _, a := range s.Paper.Authors {
			h.names = append(h.names, words(a.Family))
		}
	}
	return h
}

// rowPercentages returns the bare numbers of a row that its headers call percentages.
// Under "n (%)", only the bracketed ones are.
func rowPercentages(row *Row) []quantity.Quantity {
	var found []quantity.Quantity
	for i, cell := range row.Cells[:min(len(row.Cells), len(row.Headers))] {
		labels := row.Headers[i] + row.Cells[0] + row.Parent + row.Caption
		if !strings.Contains(strings.ReplaceAll(labels, "95%", ""), "%") || strings.HasPrefix(words(row.Headers[i]), " p ") {
			continue
		}
		if _, bracketed, ok := strings.Cut(cell, "("); ok && strings.Contains(labels, "(%)") && !strings.ContainsAny(bracketed, "-–,") {
			cell = bracketed
		}
		for _, q := range quantity.Read(cell).Quantities {
			if q.Unit == "" {
				q.Unit = quantity.Percent
				found = append(found, q)
			}
		}
	}
	return found
}

// fallWords let a sentence give the size of a negative number: "fell by 3.7" for "−3.7".
var fallWords = strings.Fields(`fell fall lower reduc decreas declin drop less fewer short lost loss small
	below earlier sooner faster improv 降 减 少 低 短 早 改`)

func (h holdings) checkNumbers(text string) []Objection {
	var objections []Objection
	written := words(text)
	unsigned := slices.ContainsFunc(fallWords, func(word string) bool { return strings.Contains(written, " "+word) })
	said := quantity.Read(text)
	for _, q := range said.Quantities {
		if isDate := q.IsYear && slices.Contains(h.years, q.Value); !isDate && !h.figures.Holds(q, unsigned) {
			objections = append(objections, Objection{WrongNumber, fmt.Sprintf("the cited passages do not hold %q", q.Text)})
		}
	}
	for _, name := range said.Names {
		if !h.holdsName(name) {
			objections = append(objections, Objection{WrongNumber, fmt.Sprintf("the cited passages do not hold %q", name)})
		}
	}
	for _, marker := range said.Markers {
		if !slices.Contains(h.figures.Markers, marker) {
			objections = append(objections, Objection{OwnReference, marker + " is not a handle"})
		}
	}
	return objections
}

// holdsName also finds "IL-6" where the evidence writes "IL 6", but not in "IL 60".
func (h holdings) holdsName(name string) bool {
	return slices.Contains(h.figures.Names, name) || anyHolds(h.texts, name)
}
