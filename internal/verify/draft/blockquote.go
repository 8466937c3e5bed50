package draft

import (
	"slices"
	"strings"

	"litreview/internal/terms"
)

var (
	// callout is the writer's own remark, set off as a quotation is.
	callout = pattern(`(?i)^\W*(?:\[!\w+\]|(?:note|nb|tip|warning|caution|caveat|important|summary|in short|bottom line|takeaway|key \w+|tl;dr)\s*[:：])`)
	// attribution ends a quotation: a dash and a source, on a line of their own or after the last stop.
	attribution = pattern(`(?:^|\n|[.!?…”"] )\s*((?:[—―–]|--|(?i:source):)[^\n]{1,300})$`)
	leadsIn     = pattern(`[:：,]\s*$`)
)

func isQuotation(b block) bool {
	return b.quoted && !b.heading && b.cells == nil && !callout().MatchString(b.text)
}

// readQuotation reads the block quotation that starts at body[start], and returns the index after it.
// A paragraph's source is the citation at its end, or else the next one in the quotation, or else the lead-in's.
func (r *reader) readQuotation(body []block, start int) (end int) {
	for end = start + 1; end < len(body) && isQuotation(body[end]); {
		end++
	}
	var source []mark
	if end < len(body) && !body[end].heading && body[end].depth == 0 {
		if words, marks := r.cutAttribution(body[end].text); words == "" && marks != nil {
			source = marks
			end++
		}
	}
	lead, introduced := r.leadIn(body[:start])
	first := len(r.Sentences)
	for _, b := range slices.Backward(body[start:end]) {
		words, own := r.cutAttribution(b.text)
		if own == nil {
			words, own = r.cutClosingMarks(oneLine(words))
		}
		if own != nil {
			source = own
		}
		switch {
		case len(r.Sentences) > MaxSentences:
		case source != nil:
			r.addQuotation(b.line, oneLine(words), source, true)
		case lead != nil:
			r.addQuotation(b.line, words, lead, introduced)
		default:
			r.addQuotation(b.line, words, r.marksIn(words), false)
		}
	}
	slices.Reverse(r.Sentences[first:])
	return end
}

// cutAttribution parts a quotation from a closing "— Okafor, 2020".
func (r *reader) cutAttribution(text string) (words string, source []mark) {
	at := attribution().FindStringSubmatchIndex(text)
	if at == nil {
		return text, nil
	}
	line := oneLine(text[at[2]:])
	if source = r.marksIn(line); source == nil {
		source = r.marksIn("(" + strings.TrimRight(line, ".") + ")")
	}
	if source == nil { // only a name, so the citation may stand before it
		return r.cutClosingMarks(oneLine(text[:at[2]]))
	}
	words, closing := r.cutClosingMarks(oneLine(text[:at[2]]))
	return words, append(source, closing...)
}

// cutClosingMarks parts a text from the citations that end it.
func (r *reader) cutClosingMarks(text string) (words string, closing []mark) {
	marks, end := r.marksIn(text), len(text)
	first := len(marks)
	for first > 0 && !strings.ContainsFunc(text[marks[first-1].end:end], terms.InWord) {
		first--
		end = marks[first].start
	}
	if first == len(marks) {
		return text, nil
	}
	bare, _ := withoutMarks(text, marks[first:])
	return tidySentence(bare), marks[first:]
}

// leadIn returns the citations in the last sentence before a quotation, and whether that sentence surely introduces it.
func (r *reader) leadIn(before []block) (marks []mark, introduces bool) {
	if len(before) == 0 || before[len(before)-1].heading {
		return nil, false
	}
	text := oneLine(before[len(before)-1].text)
	marks = r.marksIn(text)
	bare, offsets := withoutMarks(text, marks)
	introduces = leadsIn().MatchString(bare)
	ends := sentenceEnds(bare)
	if len(ends) > 1 {
		if own := slices.IndexFunc(offsets[:len(marks)], func(at int) bool { return at > ends[len(ends)-2]+1 }); own >= 0 {
			return marks[own:], introduces
		}
		if !introduces {
			return nil, false
		}
		return marks[max(0, len(marks)-1):], false // "A trial agrees [1]. Its authors write:"
	}
	return marks, introduces
}

// addQuotation adds a paragraph as the words of the works that source cites.
func (r *reader) addQuotation(line int, text string, source []mark, certain bool) {
	cites := r.citesOf(source)
	if cites == nil {
		return
	}
	// Other marks stay, as the quoted paper's own. If one leads to a work here, the paragraph may join two papers' words.
	repeated := slices.DeleteFunc(r.marksIn(text), func(m mark) bool {
		isRepeated := len(m.works) > 0 && slices.ContainsFunc(source, func(s mark) bool { return slices.EqualFunc(s.works, m.works, pointer.same) })
		if !isRepeated && slices.ContainsFunc(m.works, func(p pointer) bool { return p.inline == nil || p.inline.isIdentified() }) {
			certain = false
		}
		return !isRepeated
	})
	bare, _ := withoutMarks(text, repeated)
	s := Sentence{Line: line, Text: tidySentence(unlinked(bare)), Cites: cites, Credits: r.creditsOf(source, cites)}
	// With quotation marks at its start, they say which words are the paper's.
	if spans := quoteSpans(s.Text); len(spans) == 0 || spans[0][0] > 0 {
		s.Form, s.Quotes = Quotation, []Quote{{Text: s.Text, Certain: certain && len(strings.Fields(s.Text)) >= certainWords}}
	}
	r.add(s)
}

func (p pointer) same(other pointer) bool {
	if p.inline == nil || other.inline == nil {
		return p == other
	}
	return p.inline.name() == other.inline.name() && p.inline.Label == other.inline.Label
}
