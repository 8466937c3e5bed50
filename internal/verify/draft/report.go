package draft

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"litreview/internal/bibliography"
	"litreview/internal/locale"
	"litreview/internal/render"
	"litreview/review"
	"litreview/sources"
)

func isHeading(text string, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		return text == locale.For("").Heading(name) || text == locale.For(locale.Chinese).Heading(name)
	})
}

// isSetAside reports whether a report's section names papers without resting on them.
func isSetAside(heading string) bool {
	return isHeading(heading, "gaps", "planned", "retracted", "statements", "search")
}

var (
	// reportCite is a citation as a report writes it, in either dialect of Markdown.
	reportCite = `(?:\x01\S+ · [^\x01-\x03]*\x02[^\x01-\x03]*\x03|\[[a-zA-Z]+[:\d]\S* · [^\]]*\]|\[@[^\[\]]+\])`
	reportLine = pattern(`^(.*?) ?((?:` + reportCite + ` ?)+)(?:[✓○]|\((.*)\))?$`)
)

// isReport reports whether blocks are litreview's own writing, or a part of it.
func isReport(blocks []block) bool {
	return slices.ContainsFunc(blocks, func(b block) bool {
		return b.heading && isHeading(b.text, "search") || strings.Contains(b.text, " · ") && reportLine().MatchString(oneLine(b.text))
	})
}

// readReportBlock reads a report's findings, and passes over what code wrote around them:
// glosses, warnings, the headings of studies, and cells with no citation.
func (r *reader) readReportBlock(b block) {
	for _, cell := range b.cells {
		r.readReportLine(b.line, cell, Cell)
	}
	switch {
	case b.cells != nil:
	case b.depth > 0 && r.readReportLine(b.line, oneLine(b.text), Row):
	case b.depth > 1, b.aside && !reportLine().MatchString(oneLine(b.text)):
	default:
		pending, first := "", b.line
		for i, line := range strings.Split(b.text, "\n") {
			if pending += " " + line; reportLine().MatchString(line) && r.readReportLine(first, oneLine(pending), Statement) {
				pending, first = "", b.line+i+1
			}
		}
		r.readParagraph(first, pending, false, Statement)
	}
}

// readReportLine reads a line that ends in a report's citations, and reports whether it is one.
func (r *reader) readReportLine(line int, text string, form Form) bool {
	parts := reportLine().FindStringSubmatch(text)
	if parts == nil {
		parts = r.styledLine(text)
	}
	if parts == nil {
		return false
	}
	words := parts[1]
	quote, opens := strings.CutPrefix(words, "“")
	quote, closes := strings.CutSuffix(quote, "”")
	// In a written sentence, the first and last marks may belong to two quotations.
	isQuote := opens && closes && (form == Row || len(quoteSpans(words)) <= 1) && !strings.Contains(quote, linkStart)
	if !isQuote && (form == Statement || !strings.Contains(words, " — ") && form == Row || strings.Contains(words, linkStart)) {
		r.readParagraph(line, words+" "+parts[2], false, Statement)
		return true
	}
	s := Sentence{Line: line, Text: words, Cites: r.citesOf(r.marksIn(parts[2])), Form: form}
	if len(s.Cites) == 1 && s.Cites[0].Section == "" { // Pandoc's dialect names it among the remarks
		s.Cites[0].Section, _, _ = strings.Cut(strings.NewReplacer(" › ", ";", "；", ";").Replace(parts[3]), ";")
	}
	if isQuote {
		s.Form, s.Quotes = Quotation, []Quote{{Text: quote, Certain: true}}
	}
	if s.Cites != nil {
		r.add(s)
	}
	return true
}

var remarks = pattern(`^\.? ?(?:[✓○]|\((.*)\))?$`)

// styledLine is [reportLine] for a report in Word, whose citations are in a journal's style.
func (r *reader) styledLine(text string) []string {
	const maxClosing = 50
	marks := r.marksIn(text)
	marks = marks[max(0, len(marks)-maxClosing):]
	for i, m := range marks {
		rest := remarks().FindStringSubmatch(text[m.end:])
		if rest == nil {
			continue
		}
		for i > 0 && strings.Trim(text[marks[i-1].end:marks[i].start], " ,;") == "" {
			i--
		}
		return []string{text, strings.TrimSpace(text[:marks[i].start]), " " + text[marks[i].start:m.end], rest[1]}
	}
	return nil
}

// readReport reads a report in JSON.
func readReport(text string) (*Draft, error) {
	var report review.Report
	if err := json.Unmarshal([]byte(text), &report); err != nil {
		return nil, fmt.Errorf("this JSON is not a litreview report: %w", err)
	}
	if report.Sections == nil {
		return nil, errors.New(`this JSON is not a litreview report: it has no "sections"`)
	}
	r := newReader()
	for _, p := range report.Papers {
		r.list(workFor(p.Paper, p.ID))
	}
	for _, section := range report.Sections {
		for _, s := range section.Sentences {
			r.addReported(s.Text, s.Citations, Statement)
		}
	}
	for _, study := range report.Studies {
		for _, cell := range []review.Cell{study.Design, study.Population, study.Size, study.Result} {
			r.addReported(cell.Text, cell.Citations, Cell)
		}
	}
	return &r.Draft, r.checkLimits()
}

func (r *reader) addReported(text string, citations []review.Citation, form Form) {
	if len(citations) == 0 || r.checkLimits() != nil {
		return
	}
	s := Sentence{Text: oneLine(tidy(text)), Form: form}
	for _, c := range citations {
		w := Work{Label: c.Paper}
		w.note(c.Paper)
		cite := r.cite(pointer{inline: &w, section: c.Section})
		s.Cites = append(s.Cites, cite)
		s.Quotes = append(s.Quotes, Quote{Text: strings.TrimSpace(c.Before + " " + c.Quote), Certain: true, From: &cite})
		if text == c.Quote || text == c.Before+" "+c.Quote {
			s.Form = Quotation
		}
	}
	r.add(s)
}

// workFor returns the work that a record describes.
func workFor(p sources.Paper, label string) Work {
	w := Work{Label: label, Entry: render.Reference(p), Title: p.Title}
	ids := p.IDs
	for _, id := range []string{p.ID, ids.PMCID, ids.PMID, ids.Preprint, ids.ArXiv, ids.DOI} {
		if id != "" {
			w.note(id)
		}
	}
	return w
}

// A keyedWork is a reference in the header of Pandoc's Markdown.
type keyedWork struct {
	Work
	key string
}

var (
	header       = pattern(`(?s)^---\n\w[\w-]*:.*?\n(?:---|\.\.\.)\n`)
	jsonEscaping = pattern("\\\\\\\\(\\\\\\\\|\\\\\"|\\\\u00..|[!-/:-@\\[-`{-~])")
)

// cutHeader returns the references in a text's YAML header, and the text with blank lines in the header's place.
func cutHeader(text string) (string, []keyedWork) {
	head := header().FindString(text)
	var fields struct {
		References []map[string]any `yaml:"references"` // CSL items, which package bibliography reads
	}
	if head == "" || yaml.Unmarshal([]byte(head[:len(head)-len("---\n")]), &fields) != nil {
		return text, nil
	}
	var works []keyedWork
	for _, item := range fields.References[:min(len(fields.References), MaxWorks+1)] {
		key := literal(fmt.Append(nil, item["id"]))
		csl, err := json.Marshal([]map[string]any{item})
		if err != nil {
			continue
		}
		// Pandoc reads the values as Markdown, so they hold its escapes.
		if entries, _, _ := bibliography.Parse(jsonEscaping().ReplaceAllString(string(csl), "$1")); len(entries) == 1 {
			works = append(works, keyedWork{workFor(entries[0].Paper, "@"+key), key})
		}
	}
	return strings.Repeat("\n", strings.Count(head, "\n")) + text[len(head):], works
}
