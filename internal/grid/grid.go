// Package grid turns a table's cells, as they were typeset, into rows that can be read alone.
package grid

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"litreview/sources"
)

const (
	// maxColumns bounds the layout. Cells to the right of it are kept, without a header.
	maxColumns = 256
	// maxHeaderRows bounds the rows whose text is repeated above every cell.
	maxHeaderRows = 8
	// maxLabel is the most bytes of a header or a parent that are repeated.
	maxLabel = 400
)

// A Cell is one cell as typeset.
type Cell struct {
	Text       string
	Cols, Rows int // spans; less than 1 counts as 1
	Indent     int // any measure that grows with the indentation
}

// A Row is one line of cells, without those that span down into it.
type Row struct {
	Cells []Cell
	Head  bool // marked up as column headers
}

// Span reads a colspan or rowspan attribute. Anything but a number counts as 1.
func Span(attr string) int {
	if attr == "" {
		return 1
	}
	n, _ := strconv.Atoi(strings.TrimSpace(attr))
	return max(n, 1)
}

// placed is a cell at its place in the layout.
type placed struct {
	Cell
	row, col int
}

// Read returns a table's data rows, each with its column headers and its parent.
// If no row is marked as a header, the first serves when it holds no measurements.
func Read(rows []Row) []sources.Row {
	lines := layout(rows)
	heads := countHeads(rows)
	headers := joinHeaders(lines[:heads])
	width := 0
	for _, line := range lines {
		if len(line) > 0 {
			width = max(width, line[len(line)-1].col+1)
		}
	}

	var out []sources.Row
	var groups outline
	for r := heads; r < len(lines); r++ {
		var row sources.Row
		var spanning []string
		var first placed
		for _, c := range lines[r] {
			switch {
			case c.Text == "":
			case c.row == r:
				if row.Cells == nil {
					first = c
				}
				row.Cells = append(row.Cells, sources.Cell{Header: headers[c.col], Text: c.Text})
			case row.Cells == nil && c.row >= heads:
				spanning = append(spanning, clip(c.Text))
			}
		}
		if row.Cells == nil {
			continue
		}
		alone := len(row.Cells) == 1 && first.col == 0 && width > 1
		parents := groups.enter(first, alone, len(spanning) > 0)
		if alone && leadsData(lines, r) && len(first.Text) <= maxLabel {
			continue
		}
		row.Parent = strings.Join(append(parents, spanning...), " / ")
		out = append(out, row)
	}
	return out
}

// leadsData reports whether a row with values follows within two rows.
// A heading row that leads none is nobody's parent, and so stays a row.
func leadsData(lines [][]placed, r int) bool {
	return r+1 < len(lines) && slices.ContainsFunc(lines[r+1], func(c placed) bool { return c.col > 0 && c.Text != "" && c.row > r })
}

// layout returns, for each row, its own cells and those that span down into it, from left to right.
func layout(rows []Row) [][]placed {
	lines := make([][]placed, len(rows))
	var above []placed
	for r, row := range rows {
		line := make([]placed, 0, len(row.Cells))
		col := 0
		carry := func(limit func() int) {
			for ; len(above) > 0 && above[0].col <= limit(); above = above[1:] {
				if c := above[0]; r-c.row < c.Rows && c.col < maxColumns {
					line = append(line, c)
					col = max(col, c.col+c.Cols)
				}
			}
		}
		for _, c := range row.Cells {
			carry(func() int { return col })
			c.Cols = min(max(c.Cols, 1), maxColumns)
			line = append(line, placed{c, r, min(col, maxColumns)})
			col += c.Cols
		}
		carry(func() int { return maxColumns })
		lines[r], above = line, line
	}
	return lines
}

func countHeads(rows []Row) int {
	n := 0
	for n < len(rows) && rows[n].Head {
		n++
	}
	if n == 0 && len(rows) > 1 && len(rows[0].Cells) > 1 && !slices.ContainsFunc(rows[0].Cells, isValue) {
		n = 1
		for _, c := range rows[0].Cells {
			n = max(n, c.Rows)
		}
	}
	return max(0, min(n, maxHeaderRows, len(rows)-1))
}

// isValue reports whether a cell holds a measurement or prose, and so is no header.
func isValue(c Cell) bool {
	return len(c.Text) > 80 || strings.ContainsFunc(c.Text, unicode.IsDigit) && !strings.ContainsFunc(c.Text, unicode.IsLetter)
}

func joinHeaders(lines [][]placed) []string {
	headers := make([]string, maxColumns+1)
	for r, line := range lines {
		for _, c := range line {
			if c.row != r || c.Text == "" {
				continue
			}
			for col := c.col; col < min(c.col+c.Cols, maxColumns); col++ {
				if headers[col] != "" {
					headers[col] += " / "
				}
				headers[col] += clip(c.Text)
			}
		}
	}
	return headers
}

func clip(s string) string {
	if len(s) <= maxLabel {
		return s
	}
	return strings.ToValidUTF8(s[:maxLabel], "") + "…"
}
