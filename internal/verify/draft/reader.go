package draft

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"litreview/internal/terms"
)

// A reader builds a draft from blocks.
type reader struct {
	Draft
	numbered map[int]int          // works, by their number in the list
	keyed    map[string]int       // works, by Pandoc's key
	named    map[string]int       // works, by each identifier or label
	byYear   map[string][]listing // listed works
	notes    map[string][]pointer // what each footnote cites

	hasBrackets bool // citations are numbered in brackets or superscripts
	isReport    bool // litreview wrote it
}

// A listing is an entry under one of its dates.
type listing struct {
	work        int
	firstAuthor string // folded, between spaces
	initials    string // of the first author, who may be a group
}

func newReader() *reader {
	return &reader{numbered: map[int]int{}, keyed: map[string]int{}, named: map[string]int{}, byYear: map[string][]listing{}, notes: map[string][]pointer{}}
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
	for i := 0; i < len(body); i++ {
		switch b := body[i]; {
		case b.heading:
			setAside = r.isReport && isSetAside(b.text)
		case setAside:
		case r.isReport:
			r.readReportBlock(b)
		case isQuotation(b):
			i = r.readQuotation(body, i) - 1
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

func (r *reader) listEntry(e entry) {
	w := workOf("["+strconv.Itoa(e.number)+"]", e.text)
	author, dates := authorIn(w.Entry), date().FindAllString(withoutIDs(w.Entry), maxDates)
	if e.number > 0 {
		r.numbered[e.number] = len(r.Works)
	} else if w.Label = w.name(); len(dates) > 0 {
		w.Label = strings.TrimSpace(author + " " + dates[0])
	}
	for _, y := range dates {
		r.byYear[dateKey(y)] = append(r.byYear[dateKey(y)], listing{len(r.Works), " " + terms.Fold(author) + " ", initialsOf(author)})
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
