// Package latexml reads a paper from the HTML that LaTeXML makes of TeX, as arXiv serves it.
package latexml

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"

	"litreview/internal/heading"
	"litreview/internal/markup"
	"litreview/sources"
)

// MaxBytes is the size of the largest page that Parse reads. A paper full of maths takes a few MB.
const MaxBytes = 32 << 20

// maxTags bounds the memory that a page's tree takes. The HTML parser itself refuses deep nesting.
const maxTags = 2_000_000

// ErrNotPaper means that the page holds no converted paper, as an error page does not.
var ErrNotPaper = errors.New("the page holds no paper: no article.ltx_document")

// Parse reads a page's title, abstract and body, and its arXiv id and year if the page shows them.
// Maths is given as TeX between dollar signs. Authors are left to the paper's record,
// since a page mixes their names with their addresses.
func Parse(r io.Reader) (sources.Paper, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxBytes+1))
	switch {
	case err != nil:
		return sources.Paper{}, fmt.Errorf("reading HTML: %w", err)
	case len(data) > MaxBytes:
		return sources.Paper{}, fmt.Errorf("the page is larger than the limit of %d MB", MaxBytes>>20)
	case bytes.Count(data, []byte("<")) > maxTags:
		return sources.Paper{}, fmt.Errorf("the page holds more than %d tags", maxTags)
	}
	page, err := goquery.NewDocumentFromReader(bytes.NewReader(data))
	if err != nil {
		return sources.Paper{}, fmt.Errorf("broken HTML: %w", err)
	}
	article := page.Find("article.ltx_document").First()
	if article.Length() == 0 {
		return sources.Paper{}, ErrNotPaper
	}

	paper := watermark(page.Find("#watermark-tr").Text())
	paper.Title = cmp.Or(textOf(article.Find(".ltx_title_document")), markup.Clean(page.Find("head > title").Text()))
	rd := reader{paper: &paper}
	if abstract := article.Find(".ltx_abstract").First(); abstract.Length() > 0 {
		paper.Abstract = abstractOf(rd.content(abstract.Remove().Get(0), ""))
	}
	body := rd.content(article.Get(0), "")
	if len(body.Blocks) > 0 {
		paper.Body = []sources.Section{{Blocks: body.Blocks}}
	}
	paper.Body = append(paper.Body, body.Sections...)
	paper.HasFullText = len(paper.Body) > 0
	return paper, nil
}

var stamp = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`arXiv:((?:[a-zA-Z.-]+/)?(\d\d)\d\d\.?\d+)`)
})

// watermark reads the line "arXiv:2401.00001v2 [cs.CL] 3 Feb 2025". The year is the
// first version's, which the id holds.
func watermark(line string) sources.Paper {
	m := stamp().FindStringSubmatch(line)
	if m == nil {
		return sources.Paper{}
	}
	year, _ := strconv.Atoi(m[2])
	if year < 91 { // arXiv opened in 1991
		year += 100
	}
	ids := sources.IDs{ArXiv: m[1]}
	return sources.Paper{ID: ids.Canonical(), IDs: ids, Year: 1900 + year, Venue: "arXiv", Standing: sources.Standing{Preprint: true}}
}

func abstractOf(s sources.Section) []sources.Section {
	var parts markup.Parts
	for _, part := range append([]sources.Section{s}, s.Sections...) {
		parts.Heading(part.Title)
		for _, b := range part.Blocks {
			if b.Label == "" {
				parts.Paragraph(b.Text)
			} else {
				parts.Block(b)
			}
		}
	}
	return parts.Sections()
}

// A reader reads a page's sections, and writes the statements that it meets to the paper.
type reader struct {
	paper *sources.Paper
}

// content reads what stands under n, which is of the given kind.
func (r reader) content(n *html.Node, kind sources.SectionKind) sources.Section {
	f := flow{reader: r, kind: kind}
	for kid := range n.ChildNodes() {
		if !hasClass(kid, "ltx_title") {
			f.add(kid)
		}
	}
	f.endParagraph()
	return f.section
}

// section reads a section. Boilerplate gives only what stands in it by accident.
func (r reader) section(n *html.Node, parent sources.SectionKind) sources.Section {
	title := titleOf(n)
	kind := heading.Within(parent, title)
	matter := heading.MatterOf(title)
	// On arXiv, supplementary material is the text itself, not a link to a file.
	if heading.Kind(title) == sources.Appendix {
		matter = heading.Content
	}
	if hasClass(n, "ltx_appendix") && kind != sources.Limitations {
		kind = sources.Appendix
	}
	s := r.content(n, cmp.Or(kind, parent))
	switch matter {
	case heading.Content:
		s.Title, s.Kind, s.Anchor = title, kind, markup.Clean(attr(n, "id"))
		return s
	case heading.Funding:
		r.paper.Funding = appendText(r.paper.Funding, s.Blocks)
	case heading.Conflicts:
		r.paper.Conflicts = appendText(r.paper.Conflicts, s.Blocks)
	}
	// TeX has no way to close a section, so the floats at a paper's end fall into its last one.
	var floats sources.Section
	for _, b := range s.Blocks {
		if b.Label != "" {
			floats.Blocks = append(floats.Blocks, b)
		}
	}
	return floats
}

func appendText(text string, blocks []sources.Block) string {
	parts := []string{text}
	for _, b := range blocks {
		if b.Label == "" {
			parts = append(parts, b.Text)
		}
	}
	return strings.TrimSpace(strings.Join(parts, " "))
}

// titleOf returns a section's heading without its number, unless that is all it has.
func titleOf(section *html.Node) string {
	title := selection(section).ChildrenFiltered(".ltx_title").First()
	number := textOf(title.ChildrenFiltered(".ltx_tag"))
	return cmp.Or(strings.Trim(strings.TrimPrefix(textOf(title), number), ".: "), number)
}

func selection(n *html.Node) *goquery.Selection {
	return goquery.NewDocumentFromNode(n).Selection
}

func attr(n *html.Node, name string) string {
	for _, a := range n.Attr {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}

// hasClass reports whether n has any of the classes.
func hasClass(n *html.Node, classes ...string) bool {
	for class := range strings.FieldsSeq(attr(n, "class")) {
		if slices.Contains(classes, class) {
			return true
		}
	}
	return false
}
