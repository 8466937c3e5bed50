package citations

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"litreview/internal/quantity"
	"litreview/internal/sentence"
	"litreview/internal/terms"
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
	held := gather(support)
	return slices.Concat(objections, held.checkNumbers(text), held.checkQuotes(text), held.checkReferences(text))
}

// holdings is all that a sentence's evidence holds.
type holdings struct {
	figures quantity.Reading
	texts   []string // squeezed
	names   string   // squeezed: the texts and the authors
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
			h.texts = append(h.texts, squeeze(text))
		}
		h.figures.Names = append(h.figures.Names, quantity.Read(p.Section+" ; "+s.Paper.Title+" ; "+s.Paper.ID).Names...)
		if s.Paper.Year > 0 {
			h.figures.Quantities = append(h.figures.Quantities, quantity.Quantity{Value: strconv.Itoa(s.Paper.Year), Unit: quantity.Count})
			h.figures.Quantities = append(h.figures.Quantities, quantity.Quantity{Value: strconv.Itoa(s.Paper.Year), Unit: "year"})
		}
		for _, a := range s.Paper.Authors {
			h.names += squeeze(a.Family) + " "
		}
	}
	h.names += strings.Join(h.texts, " ")
	return h
}

// rowPercentages returns the bare numbers of a row that its headers call percentages.
// Under "n (%)", only the bracketed ones are.
func rowPercentages(row *Row) []quantity.Quantity {
	var found []quantity.Quantity
	for i, cell := range row.Cells {
		labels := row.Headers[i] + row.Cells[0] + row.Parent + row.Caption
		if !strings.Contains(strings.ReplaceAll(labels, "95%", ""), "%") {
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
var fallWords = strings.Fields(`fell fall lower reduc decreas declin drop less fewer short lost loss small 降 减 少 低 短`)

func (h holdings) checkNumbers(text string) []Objection {
	var objections []Objection
	lower := strings.ToLower(text)
	unsigned := slices.ContainsFunc(fallWords, func(word string) bool { return strings.Contains(lower, word) })
	said := quantity.Read(text)
	for _, q := range said.Quantities {
		if !h.figures.Holds(q, unsigned) {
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
	if slices.Contains(h.figures.Names, name) {
		return true
	}
	return slices.ContainsFunc(h.texts, func(text string) bool {
		_, after, found := strings.Cut(text, name)
		return found && strings.TrimLeft(after, "0123456789.") == after
	})
}

var checkPatterns = sync.OnceValue(func() (p struct{ quoted, ellipsis, reference *regexp.Regexp }) {
	p.quoted = regexp.MustCompile(`["“”„«「『＂]([^"“”«»「」『』＂]+)(?:["“”»」』＂]|$)|(?:^|[\s(:])['‘](\S.*?)['’](?:$|[\s.,;:)])`)
	p.ellipsis = regexp.MustCompile(`…|\.\s?\.\s?\.|\[[^\]]*\]`)
	p.reference = regexp.MustCompile(`((?:[a-z]+://|www\.)\S*[^\s.,;)])|(\p{Lu}[\p{L}'’-]+)\s+(?:et al|and colleagues)|\((\p{Lu}\p{Ll}+),? (?:19|20)\d\d\)`)
	return p
})

func (h holdings) checkQuotes(text string) []Objection {
	var objections []Objection
	for _, m := range checkPatterns().quoted.FindAllStringSubmatch(text, -1) {
		phrase := m[1] + m[2]
		pieces := checkPatterns().ellipsis.Split(phrase, -1)
		if !slices.ContainsFunc(h.texts, func(held string) bool { return holdsPieces(held, pieces) || holdsPieces(held, []string{phrase}) }) {
			objections = append(objections, Objection{WrongQuote, fmt.Sprintf("the cited passages do not hold the words %q", phrase)})
		}
	}
	return objections
}

func holdsPieces(held string, pieces []string) bool {
	for _, piece := range pieces {
		_, after, found := strings.Cut(held, squeeze(piece))
		if !found {
			return false
		}
		held = after
	}
	return true
}

func (h holdings) checkReferences(text string) []Objection {
	var objections []Objection
	for _, m := range checkPatterns().reference.FindAllStringSubmatch(text, -1) {
		if name := m[1] + m[2] + m[3]; !strings.Contains(h.names, squeeze(name)) {
			objections = append(objections, Objection{OwnReference, fmt.Sprintf("%q is not in the cited papers; cite by handle only", name)})
		}
	}
	return objections
}

// squeeze keeps what a quotation must keep: its letters and digits, and the points and signs of its numbers.
func squeeze(text string) string {
	runes := []rune(terms.Fold(text))
	var b strings.Builder
	for i, r := range runes {
		isPoint := (r == '.' || r == '·') && i+1 < len(runes) && unicode.IsDigit(runes[i+1])
		switch {
		case isPoint:
			b.WriteByte('.')
		case terms.InWord(r) || strings.ContainsRune("<>=%", r):
			b.WriteRune(r)
		}
	}
	return b.String()
}
