package draft

import (
	"slices"
	"strings"
	"unicode"

	"litreview/internal/sentence"
	"litreview/internal/terms"
)

var quotation = pattern(`“(?:[^“”]|“[^“”]*”)+”|„[^„“”]+[“”]|«[^«»]+»|「[^「」]+」|\B"[^"\s][^"]*"|(?:^|[\s(])(?:‘[^\s‘](?:[^‘’]|’\pL)*’|'[^\s'](?:[^']|'\pL)*')\B`)

// quoteSpans returns where a text's quotations start and end, with their marks.
func quoteSpans(text string) [][]int {
	spans := quotation().FindAllStringIndex(text, -1)
	for _, s := range spans {
		s[0] = s[1] - len(strings.TrimLeft(text[s[0]:s[1]], " \t\n("))
	}
	return spans
}

var (
	emptyBrackets = pattern(`\s*[(\[（](?:[\s,;]|see|also|e\.g\.|cf\.)*[)\]）]`)
	looseStop     = pattern(`[\s,;]+([.,;:)])(\s|$)`)
	subjectOf     = pattern(`^ \p{Ll}`)
)

// anchor stands in a paragraph where a citation was.
const anchor = "\x04"

// readParagraph adds a paragraph's cited sentences. If whole is set, it is one sentence.
func (r *reader) readParagraph(line int, text string, whole bool, form Form) {
	text = oneLine(text)
	marks := r.marksIn(text)
	if len(marks) == 0 {
		return
	}
	bare, offsets := withoutMarks(text, marks)
	ends := []int{len(bare)}
	if !whole {
		ends = sentenceEnds(bare)
	}
	start, next := 0, 0
	for i, end := range ends {
		first := next
		// A mark between two sentences is the earlier one's.
		following := len(bare) - len(strings.TrimLeft(bare[end:], " "))
		for next < len(marks) && (offsets[next] <= following || i == len(ends)-1) {
			next++
		}
		if cites := r.citesOf(marks[first:next]); cites != nil && len(r.Sentences) <= MaxSentences {
			s := Sentence{Line: line, Text: tidySentence(bare[start:end]), Cites: cites, Form: form, Credits: r.creditsOf(marks[first:next], cites)}
			s.Clauses = r.clauses(bare[:end], start, marks[first:next], offsets[first:next], cites)
			r.add(s)
		}
		start = end
	}
}

func tidySentence(text string) string {
	text = emptyBrackets().ReplaceAllString(text, "")
	return strings.Trim(oneLine(looseStop().ReplaceAllString(text, "$1$2")), " ,;")
}

var anchorsInBrackets = pattern(`[(\[（](?:[\s,;\x04]|see|also|and|e\.g\.|cf\.)*\x04[\s,;.]*[)\]）]`)

// withoutMarks returns a paragraph without its citations, and the offset at which each stood.
func withoutMarks(text string, marks []mark) (string, []int) {
	var b strings.Builder
	last := 0
	for _, m := range marks {
		b.WriteString(text[last:m.start])
		lead := strings.TrimRight(text[max(0, m.start-4):m.start], " ")
		if written := text[m.start:m.end]; m.keep == "" && unicode.IsLetter(rune(written[0])) && written[0] < unicode.MaxASCII &&
			(lead == "" || strings.HasSuffix(lead, ".")) && subjectOf().MatchString(text[m.end:min(len(text), m.end+5)]) {
			m.keep = written // "PMC1065065 found that"
		}
		b.WriteString(m.keep + anchor)
		last = m.end
	}
	anchored := anchorsInBrackets().ReplaceAllStringFunc(b.String()+text[last:], func(s string) string {
		return strings.Repeat(anchor, strings.Count(s, anchor))
	})
	var offsets []int
	b.Reset()
	for piece := range strings.SplitSeq(anchored, anchor) {
		if len(offsets) > 0 && len(offsets) < len(marks) && strings.Trim(piece, ",; ") == "" {
			piece = "" // between two marks
		}
		b.WriteString(piece)
		offsets = append(offsets, b.Len())
	}
	return b.String(), offsets
}

// sentenceEnds returns the offset after each sentence. None ends inside a quotation.
func sentenceEnds(text string) []int {
	var ends []int
	quotes, at := quoteSpans(text), 0
	for _, s := range sentence.Split(text) {
		at += strings.Index(text[at:], s) + len(s)
		for len(quotes) > 0 && quotes[0][1] <= at {
			quotes = quotes[1:]
		}
		if len(quotes) == 0 || at <= quotes[0][0] {
			ends = append(ends, at)
		}
	}
	return ends
}

func hasStrong(marks []mark) bool {
	return slices.ContainsFunc(marks, func(m mark) bool { return !m.weak && len(m.works) > 0 })
}

func (r *reader) citesOf(marks []mark) []Cite { return r.citesBeside(marks, hasStrong(marks)) }

// citesBeside returns what some marks cite, given whether their sentence has a strong one.
func (r *reader) citesBeside(marks []mark, strong bool) []Cite {
	var cites []Cite
	for _, m := range marks {
		for _, p := range m.works {
			// With no list, "Okafor (2020)" beside an identifier is that identifier's name.
			if strong && (m.vague || m.weak && p.inline != nil && p.inline.Link == "" && len(r.byYear) == 0) || len(r.Works) > MaxWorks {
				continue
			}
			if c := r.cite(p); !slices.Contains(cites, c) {
				cites = append(cites, c)
			}
		}
	}
	return cites
}

// certainWords is the length from which words in quotation marks are not taken for a mere term.
const certainWords = 4

// add parts a sentence's quotations from its prose, and adds it unless it says nothing.
func (r *reader) add(s Sentence) {
	if !strings.ContainsFunc(s.Text, terms.InWord) {
		return
	}
	if s.Form != Quotation {
		prose, quotes := partQuotes(s.Text)
		if s.Prose, s.Quotes = prose, append(s.Quotes, quotes...); quotes != nil && !strings.ContainsFunc(prose, terms.InWord) {
			s.Form = Quotation
		}
	}
	r.Sentences = append(r.Sentences, s)
}

// partQuotes returns a text without its quotations and identifiers, and the quotations.
func partQuotes(text string) (prose string, quotes []Quote) {
	last := 0
	for _, q := range quoteSpans(text) {
		runes := []rune(text[q[0]:q[1]])
		words := string(runes[1 : len(runes)-1])
		quotes = append(quotes, Quote{Text: words, Certain: len(strings.Fields(words)) >= certainWords})
		prose, last = prose+text[last:q[0]]+" ; ", q[1]
	}
	return withoutIDs(prose + text[last:]), quotes
}
