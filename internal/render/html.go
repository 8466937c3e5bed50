package render

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"slices"
	"strings"
	"sync"

	"litreview/internal/locale"
	"litreview/review"
)

// Stylesheet is what every page of litreview shares: colours for light, dark and print, type, tables,
// and the classes eyebrow, summary, warning, note, tag (with good, caution or bad), number and cards.
//
//go:embed base.css
var Stylesheet string

var (
	//go:embed report.css
	reportStyles string
	//go:embed report.html
	reportTemplate string
)

// Head returns the start of a page's head: its encoding, its viewport, [Stylesheet] followed by the page's own
// styles, and a policy under which the page loads nothing, runs no script and takes no other style.
// The styles must be the program's own.
func Head(styles string) template.HTML {
	css := "\n" + strings.ReplaceAll(Stylesheet+styles, "\r", "") // a browser hashes the text without them
	hash := sha256.Sum256([]byte(css))
	return template.HTML(`<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'sha256-` + base64.StdEncoding.EncodeToString(hash[:]) + `'; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<meta http-equiv="x-dns-prefetch-control" content="off">
<style>` + css + `</style>`)
}

var reportPage = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("report").Funcs(template.FuncMap{
		"head":    func() template.HTML { return Head(reportStyles) },
		"address": func(p review.Paper) string { return SafeURL(Address(p.Paper)) },
		"name":    Name, "reference": Reference, "mark": Mark, "written": isWritten, "language": languageTag,
		"inc": func(i int) int { return i + 1 },
	}).Parse(reportTemplate))
})

// HTML writes a report as one page that needs no other file and no script.
// Each citation opens a panel with the quote marked where it stands in its paper.
func HTML(w io.Writer, r *review.Report) error {
	p := &page{view: newView(r)}
	for _, s := range r.Sections {
		p.cited = appendCitations(p.cited, p.Backing(s))
	}
	for _, row := range p.Table().Rows {
		for _, cell := range row.Cells {
			p.cited = appendCitations(p.cited, cell.Citations)
		}
	}
	var text strings.Builder
	if err := reportPage().Execute(&text, p); err != nil {
		return err
	}
	return writePlain(w, text.String()) // html/template lets control characters through
}

func languageTag(language string) string {
	if language == locale.Chinese {
		return "zh-CN"
	}
	return locale.English
}

// A page is what the template draws.
type page struct {
	view
	cited []review.Citation
}

// A bound is a value with its page, since a template takes one argument.
type bound struct {
	Page  *page
	Value any
}

// With binds a value to the page.
func (p *page) With(value any) bound { return bound{p, value} }

// A panel is a citation with what its button and its popover show.
type panel struct {
	review.Citation
	ID     string
	Source review.Paper
	Number int // of Source among the references
	Link   string
	// Lead and Tail are the paragraph on either side of the quote.
	Lead, Tail string
}

// Panel returns the panel of one of the report's citations.
func (p *page) Panel(c review.Citation) panel {
	i := slices.IndexFunc(p.cited, func(have review.Citation) bool { return have.Handle == c.Handle })
	shown := panel{
		Citation: c, ID: fmt.Sprintf("quote-%d", i+1), Source: p.Paper(c.Paper), Link: Pinpoint(p.Target(c), c.Passage),
		Number: 1 + slices.IndexFunc(p.Papers, func(paper review.Paper) bool { return paper.ID == c.Paper }),
	}
	// The sentence before tells apart a quote that its paragraph holds twice.
	quoted := join(" ", c.Before, c.Quote)
	if lead, tail, ok := strings.Cut(c.Paragraph, quoted); ok {
		shown.Lead, shown.Tail = lead+strings.TrimSuffix(quoted, c.Quote), tail
	} else if lead, tail, ok := strings.Cut(c.Paragraph, c.Quote); ok {
		shown.Lead, shown.Tail = lead, tail
	}
	return shown
}

// Panels returns a panel for each passage cited.
func (p *page) Panels() []panel {
	panels := make([]panel, len(p.cited))
	for i, c := range p.cited {
		panels[i] = p.Panel(c)
	}
	return panels
}

// A part is a section of the page, by its id.
type part struct{ ID, Heading string }

// Contents returns the page's sections in order.
func (p *page) Contents() []part {
	var parts []part
	add := func(present bool, id string) {
		if present {
			parts = append(parts, part{id, p.Heading(id)})
		}
	}
	for i, s := range p.Sections {
		parts = append(parts, part{fmt.Sprintf("section-%d", i+1), s.Heading})
		add(i == 0 && len(p.Table().Rows) > 0, "studies")
	}
	add(len(p.Gaps) > 0, "gaps")
	add(len(p.Planned) > 0, "planned")
	add(len(p.Retracted) > 0, "retracted")
	add(len(p.Papers) > 0, "references")
	add(true, "search")
	return parts
}
