package draft

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"litreview/internal/sentence"
	"litreview/internal/terms"
)

// A reader builds a draft from blocks.
type reader struct {
	Draft
	numbered map[int]int          // works, by their number in the list
	keyed    map[string]int       // works, by Pandoc's key
	named    map[string]int       // works, by each identifier or label
	byYear   map[string][]byline  // listed works
	notes    map[string][]pointer // what each footnote cites

	hasBrackets bool // citations are numbered in brackets or superscripts
	isReport    bool // litreview wrote it
}

type byline struct {
	work        int
	firstAuthor string // folded, between spaces
}

func newReader() *reader {
	return &reader{numbered: map[int]int{}, keyed: map[string]int{}, named: map[string]int{}, byYear: map[string][]byline{}, notes: map[string][]pointer{}}
}

func assemble(blocks []block, keyed []keyedWork) (*Draft, error) {
	r := newReader()
	var main, notes []block
	for _, b := range blocks {
		switch {
		case len(b.text) > 10*maxParagraph:
			return nil, fmt.Errorf("the paragraph at %d is too long to be prose: break it up with blank lines", b.line)
		case b.note != "":
			notes = append(notes, b)
		default:
			main = append(main, b)
		}
	}
	r.isReport = isReport(main)
	body, entries := cutReferences(main)
	for _, k := range keyed {
		r.keyed[k.key] = r.list(k.Work)
	}
	for _, e := range entries {
		r.listEntry(e)
	}
	r.hasBrackets = slices.ContainsFunc(body, func(b block) bool { return firstMarker().MatchString(b.text) })
	body = append(body, r.readNotes(notes)...)
	setAside := false
	for _, b := range body {
		switch {
		case b.heading:
			setAside = r.isReport && isSetAside(b.text)
		case setAside:
		case r.isReport:
			r.readReportBlock(b)
		default:
			r.readParagraph(b.line, b.text, b.cells != nil, Statement)
		}
		if err := r.checkLimits(); err != nil {
			return nil, err
		}
	}
	return &r.Draft, r.checkLimits()
}

func (r *reader) list(w Work) int {
	i := len(r.Works)
	r.Works = append(r.Works, w)
	for _, name := range append(strings.Split(w.name(), ", "), w.name()) {
		if _, taken := r.named[name]; !taken && name != "" {
			r.named[name] = i
		}
	}
	return i
}

var firstAuthor = pattern(`^(?:\p{Lu}\.[ -]?)*([^,.(;&\d]{1,80})`)

func (r *reader) listEntry(e entry) {
	w := workOf("["+strconv.Itoa(e.number)+"]", e.text)
	author, dates := "", year().FindAllString(withoutIDs(w.Entry), 4)
	if match := firstAuthor().FindStringSubmatch(w.Entry); match != nil {
		author, _, _ = strings.Cut(strings.TrimSpace(match[1]), " and ")
	}
	if e.number > 0 {
		r.numbered[e.number] = len(r.Works)
	} else if w.Label = w.name(); len(dates) > 0 {
		w.Label = strings.TrimSpace(author + " " + dates[0])
	}
	for _, y := range dates {
		r.byYear[y] = append(r.byYear[y], byline{len(r.Works), " " + terms.Fold(author) + " "})
	}
	r.list(w)
}

var ibid = pattern(`(?i)^(?:ibid|id\.)`)

// readNotes lists the footnotes that are references, and returns those that are prose.
func (r *reader) readNotes(notes []block) (prose []block) {
	var last []pointer
	for _, b := range notes {
		var cited []pointer
		for _, part := range splitNote(b.text) {
			w := workOf("note "+strings.TrimPrefix(b.note, "footnote "), part)
			if w.name() != "" || w.Title != "" && year().MatchString(part) && authorStart().MatchString(part) || quotedTitle().MatchString(part) && year().MatchString(part) {
				// A remark that ends in an identifier gives no title to compare.
				if !year().MatchString(withoutIDs(w.Entry)) {
					w.Title = ""
				}
				cited = append(cited, pointer{inline: &w})
			}
		}
		if ibid().MatchString(b.text) {
			cited = last
		} else if cited == nil {
			prose = append(prose, b)
		}
		r.notes[b.note], last = append(r.notes[b.note], cited...), cited
	}
	return prose
}

// splitNote parts the references of a footnote at each semicolon that follows an identifier.
func splitNote(text string) []string {
	var parts []string
	last := 0
	for _, s := range findIDs(text) {
		if rest := strings.TrimPrefix(text[s[1]:], linkEnd); strings.HasPrefix(rest, "; ") {
			end := len(text) - len(rest)
			parts, last = append(parts, text[last:end]), end+len("; ")
		}
	}
	return append(parts, text[last:])
}

func (r *reader) notePointers(name string) []pointer {
	if cited, ok := r.notes[name]; ok {
		return append([]pointer{}, cited...)
	}
	return []pointer{{inline: &Work{Label: "note " + name}}}
}

// cite returns the citation that a pointer makes, and adds its work to the draft if it is new.
func (r *reader) cite(p pointer) Cite {
	if p.inline == nil {
		return Cite{p.listed, p.section}
	}
	w := *p.inline
	w.Label = cmp.Or(w.Label, w.name())
	name := cmp.Or(w.name(), w.Label) + w.Entry
	i, ok := r.named[name]
	if !ok {
		// An address beside an identifier is often the same paper's DOI.
		i, ok = r.listedWith(w)
	}
	if !ok {
		i = len(r.Works)
		r.Works = append(r.Works, w)
	}
	r.named[name] = i
	return Cite{i, p.section}
}

// listedWith returns the work that has all of w's identifiers.
func (r *reader) listedWith(w Work) (int, bool) {
	names := strings.Split(w.name(), ", ")
	i, ok := r.named[names[0]]
	return i, ok && w.Entry == "" && !slices.ContainsFunc(names, func(name string) bool {
		other, known := r.named[name]
		return !known || other != i
	})
}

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
			r.add(Sentence{Line: line, Text: tidySentence(bare[start:end]), Cites: cites, Form: form})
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

func (r *reader) citesOf(marks []mark) []Cite {
	hasStrong := slices.ContainsFunc(marks, func(m mark) bool { return !m.weak && len(m.works) > 0 })
	var cites []Cite
	for _, m := range marks {
		for _, p := range m.works {
			// With no list, "Okafor (2020)" beside an identifier is that identifier's name.
			if m.weak && hasStrong && p.inline != nil && p.inline.Link == "" && len(r.byYear) == 0 || len(r.Works) > MaxWorks {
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
		last := 0
		for _, q := range quoteSpans(s.Text) {
			words := []rune(s.Text[q[0]:q[1]])
			text := string(words[1 : len(words)-1])
			s.Quotes = append(s.Quotes, Quote{Text: text, Certain: len(strings.Fields(text)) >= certainWords})
			s.Prose, last = s.Prose+s.Text[last:q[0]]+" ; ", q[1]
		}
		if s.Prose = withoutIDs(s.Prose + s.Text[last:]); last > 0 && !strings.ContainsFunc(s.Prose, terms.InWord) {
			s.Form = Quotation
		}
	}
	r.Sentences = append(r.Sentences, s)
}
