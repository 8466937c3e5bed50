package jats

import (
	"cmp"
	"strings"
	"unicode"

	"litreview/internal/grid"
	"litreview/sources"
)

// float reads a figure or a table, or a group of them.
func float(n *node) []sources.Block {
	block := sources.Block{Label: strings.TrimRight(plain(n.child("label")), ".: "), Text: prose(n.child("caption"))}
	name := "Figure"
	if strings.HasPrefix(n.name, "table") || n.name == "array" {
		name = "Table"
	}
	if block.Label == "" || isNumber(block.Label) {
		block.Label = strings.TrimSpace(name + " " + block.Label)
	}
	var members []sources.Block
	switch n.name {
	case "fig-group", "table-wrap-group", "fig":
		for _, kid := range n.kids {
			if isFloat(kid) {
				members = append(members, float(kid)...)
			} else if kid.name == "p" {
				block.Text = strings.TrimSpace(block.Text + " " + prose(kid))
			}
		}
	default:
		block.Table = table(n)
	}
	if block.Text == "" && block.Table == nil {
		return members
	}
	return append([]sources.Block{block}, members...)
}

func isFloat(n *node) bool {
	switch n.name {
	case "fig", "fig-group", "table-wrap", "table-wrap-group", "table", "array":
		return true
	}
	return false
}

// table returns nil for a table that is only a picture.
func table(wrap *node) *sources.Table {
	var t sources.Table
	parts := wrap.all("table")
	if len(parts) == 0 {
		parts = []*node{wrap}
	}
	for _, part := range parts {
		t.Rows = append(t.Rows, grid.Read(tableRows(nil, part, false))...)
	}
	for _, foot := range wrap.all("table-wrap-foot") {
		t.Notes = notes(t.Notes, foot)
	}
	if t.Rows == nil && t.Notes == nil {
		return nil
	}
	return &t
}

// tableRows reads the XHTML model and the OASIS one, whose names are row and entry.
func tableRows(rows []grid.Row, n *node, head bool) []grid.Row {
	var foot []grid.Row
	for _, kid := range n.kids {
		switch kid.name {
		case "thead", "tbody", "tgroup":
			rows = tableRows(rows, kid, kid.name == "thead")
		case "tfoot":
			foot = tableRows(foot, kid, false)
		case "tr", "row":
			row := grid.Row{Head: head || kid.child("th") != nil && kid.child("td") == nil}
			for _, c := range kid.kids {
				if c.name == "td" || c.name == "th" || c.name == "entry" {
					row.Cells = append(row.Cells, cell(c))
				}
			}
			rows = append(rows, row)
		}
	}
	return append(rows, foot...)
}

func cell(n *node) grid.Cell {
	c := grid.Cell{Text: plain(n), Cols: grid.Span(n.attr("colspan")), Rows: grid.Span(n.attr("rowspan"))}
	if more := n.attr("morerows"); more != "" && more != "0" {
		c.Rows = grid.Span(more) + 1
	}
	// Publishers indent with wide or unbreakable spaces. After a line break, plain ones only lay out the XML.
	raw := string(appendRaw(nil, n))
	lead := raw[:len(raw)-len(strings.TrimLeftFunc(raw, unicode.IsSpace))]
	for _, r := range lead {
		if r > unicode.MaxASCII {
			c.Indent++
		}
	}
	if style := n.attr("style"); strings.Contains(style, "padding-left") || strings.Contains(style, "text-indent") {
		c.Indent = cmp.Or(c.Indent, 1)
	}
	return c
}

func notes(list []string, foot *node) []string {
	for _, kid := range foot.kids {
		if kid.name == "fn-group" {
			list = notes(list, kid)
		} else if text := plain(kid); text != "" {
			list = append(list, text)
		}
	}
	return list
}
