package latexml

import (
	"cmp"
	"strings"

	"golang.org/x/net/html"

	"litreview/internal/grid"
	"litreview/sources"
)

// isTable tells a table from one that only stacks the lines of a phrase.
func isTable(n *html.Node) bool {
	return hasClass(n, "ltx_tabular") && selection(n).Find(".ltx_td + .ltx_td").Length() > 0
}

// A floatReader gathers a float's parts. Floats set side by side share one element,
// and each has a caption of its own.
type floatReader struct {
	captions []sources.Block
	tables   []sources.Table
	text     line
	panels   []*html.Node
}

// float reads a figure, a table or a listing. A panel takes the label of the float that holds it.
func float(n *html.Node, outer string) []sources.Block {
	var r floatReader
	if isTable(n) {
		r.add(n)
	} else {
		r.children(n)
	}
	blocks := r.captions
	if len(blocks) == 0 {
		blocks = []sources.Block{{}}
	}
	for i := range r.tables {
		b := &blocks[min(i, len(blocks)-1)]
		if b.Table == nil {
			b.Table = &sources.Table{}
		}
		b.Table.Rows = append(b.Table.Rows, r.tables[i].Rows...)
		b.Table.Notes = append(b.Table.Notes, r.tables[i].Notes...)
	}
	last := &blocks[len(blocks)-1]
	rest := append([]string{r.text.take()}, r.text.takeNotes()...)
	var out, loose []sources.Block
	for _, text := range rest {
		switch {
		case !hasWords(text):
		case last.Table != nil:
			last.Table.Notes = append(last.Table.Notes, text)
		default:
			loose = append(loose, sources.Block{Text: text})
		}
	}
	label := outer
	for _, b := range append(blocks, loose...) {
		switch {
		case strings.HasPrefix(b.Label, "("):
			b.Label = strings.TrimSpace(outer + " " + b.Label)
		case b.Label != "":
			label = b.Label
		case b.Table != nil:
			b.Label = cmp.Or(label, "Table")
		default:
			b.Label = cmp.Or(label, "Figure")
		}
		if b.Text != "" || b.Table != nil {
			out = append(out, b)
		}
	}
	for _, panel := range r.panels {
		out = append(out, float(panel, label)...)
	}
	return joinStrayCaptions(out)
}

// joinStrayCaptions gives a table without a caption the one that was set as a float of its own after it.
func joinStrayCaptions(blocks []sources.Block) []sources.Block {
	var out []sources.Block
	for _, b := range blocks {
		if last := len(out) - 1; last >= 0 && out[last].Text == "" && b.Table == nil && strings.HasPrefix(b.Label, "Table") {
			out[last].Label, out[last].Text = b.Label, b.Text
		} else {
			out = append(out, b)
		}
	}
	return out
}

func (r *floatReader) children(n *html.Node) {
	for kid := range n.ChildNodes() {
		r.add(kid)
	}
}

func (r *floatReader) add(n *html.Node) {
	switch {
	case n.Type == html.ElementNode && isFurniture(n):
	case hasClass(n, "ltx_caption"):
		tag := textOf(selection(n).Find(".ltx_tag"))
		text := strings.TrimPrefix(r.text.inner(n), tag)
		r.captions = append(r.captions, sources.Block{Label: strings.TrimRight(tag, ":. "), Text: strings.TrimSpace(text)})
	case isTable(n):
		var l line
		if rows := grid.Read(l.rows(nil, n, false)); len(rows) > 0 {
			r.tables = append(r.tables, sources.Table{Rows: rows, Notes: l.takeNotes()})
		}
	case n.Data == "figure" && selection(n).Find(".ltx_caption").Length() > 0:
		r.panels = append(r.panels, n)
	case n.Type == html.ElementNode && selection(n).Find(".ltx_caption, .ltx_tabular").Length() > 0:
		r.children(n)
	default:
		r.text.add(n)
	}
}

// rows reads a table by its classes, since one in a scaled box is made of spans.
func (l *line) rows(rows []grid.Row, n *html.Node, head bool) []grid.Row {
	for kid := range n.ChildNodes() {
		if !hasClass(kid, "ltx_tr") {
			rows = l.rows(rows, kid, hasClass(kid, "ltx_thead"))
			continue
		}
		row := grid.Row{Head: head}
		for c := range kid.ChildNodes() {
			if hasClass(c, "ltx_td") {
				row.Cells = append(row.Cells, grid.Cell{Text: l.inner(c), Cols: span(c, "colspan"), Rows: span(c, "rowspan")})
			}
		}
		rows = append(rows, row)
	}
	return rows
}

func span(cell *html.Node, name string) int {
	for class := range strings.FieldsSeq(attr(cell, "class")) {
		if n, ok := strings.CutPrefix(class, "ltx_"+name+"_"); ok {
			return grid.Span(n)
		}
	}
	return grid.Span(attr(cell, name))
}
