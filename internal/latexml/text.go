package latexml

import (
	"strings"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"

	"litreview/internal/markup"
)

// A line gathers inline content into text, and sets its footnotes aside.
type line struct {
	buf   strings.Builder
	notes []*html.Node
}

// textOf returns the text of the first selected element, without its footnotes.
func textOf(s *goquery.Selection) string {
	var l line
	if s.Length() > 0 {
		l.content(s.Get(0))
	}
	return l.take()
}

// take returns the clean text, and empties the line.
func (l *line) take() string {
	defer l.buf.Reset()
	return markup.Clean(l.buf.String())
}

func (l *line) content(n *html.Node) {
	for kid := range n.ChildNodes() {
		l.add(kid)
	}
}

func (l *line) add(n *html.Node) {
	switch {
	case n.Type == html.TextNode:
		l.buf.WriteString(n.Data)
	case n.Type != html.ElementNode || isFurniture(n):
	case n.Data == "math":
		l.buf.WriteString(formula(attr(n, "alttext")))
	case hasClass(n, "ltx_note"):
		l.notes = append(l.notes, selection(n).Find(".ltx_note_content").First().Nodes...)
	case n.Data == "cite":
		text := l.inner(n)
		if number := strings.Trim(text, "()[] "); markup.IsMarker(number) {
			text = "[" + number + "]"
		}
		l.buf.WriteString(text)
	case n.Data == "sup" && n.FirstChild != nil && hasClass(n.Parent, "ltx_cite"):
		l.content(n)
	case n.Data == "sup":
		l.buf.WriteString(markup.Raise(l.inner(n)))
	case n.Data == "br" || n.Data == "td" || n.Data == "th" || n.Data == "div" || hasClass(n, "ltx_p", "ltx_td", "ltx_tr"):
		l.buf.WriteByte(' ')
		l.content(n)
		l.buf.WriteByte(' ')
	default:
		l.content(n)
	}
}

func (l *line) inner(n *html.Node) string {
	var inner line
	inner.content(n)
	l.notes = append(l.notes, inner.notes...)
	return inner.take()
}

// isFurniture reports whether an element holds none of the paper's prose.
func isFurniture(n *html.Node) bool {
	switch n.Data {
	case "script", "style", "nav", "button", "template":
		return true
	case "svg":
		// A framed box is drawn as a picture too, and holds whole paragraphs.
		return selection(n).Find(".ltx_p").Length() == 0
	}
	return hasClass(n, "ltx_ERROR", "ltx_authors", "ltx_dates", "ltx_keywords", "ltx_classification", "ltx_acknowledgements",
		"ltx_bibliography", "ltx_biblist", "ltx_index", "ltx_rdf", "ltx_title_document", "ltx_subtitle", "ltx_TOC",
		"ltx_note_mark", "ltx_note_type", "ltx_tag_note", "ltx_tag_equation", "ltx_note_frontmatter", "ltx_listing_data", "ltx_phantom")
}

// signs are the commands that authors set as maths in the middle of a number or a word.
var signs = strings.NewReplacer(`\%`, "%", `\pm`, "±", `\times`, "×", `\sim`, "~", `\approx`, "≈",
	`\uparrow`, "↑", `\downarrow`, "↓", `\,`, "", "{,}", ",", "{", "", "}", "")

// layout drops what only sets a formula out. LaTeXML wraps long ones with a comment sign.
var layout = strings.NewReplacer("\\%\n", "\\% ", "%\n", "", `\displaystyle`, "", `\$`, `\$`, "$", "")

// formula returns TeX between dollar signs, or as plain text if it is only numbers and signs.
func formula(tex string) string {
	tex = strings.TrimSpace(layout.Replace(tex))
	if plain := signs.Replace(tex); strings.Trim(plain, "0123456789.,%±×~≈↑↓+-<>=/ ") == "" {
		return plain
	}
	return "$" + tex + "$"
}
