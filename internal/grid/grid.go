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
	col int
}

// Read returns a table's data rows, each with its column headers and its parent.
// If no row is marked as a header, the first serves when it holds no measurements.
func Read(rows []Row) []sources.Row {
	lines, width := layout(rows)
	heads := countHeads(rows)
	headers := joinHeaders(lines[:heads])
	var out []sources.Row
	var groups outline
	var labels labelColumns
	for r := heads; r < len(lines); r++ {
		own := lines[r]
		if len(own) == 0 {
			continue
		}
		first := own[0]
		isHeading := width > 1 && isHeadingRow(own)
		if first.col == 0 || isHeading {
			groups.enter(first.Cell, isHeading)
		} else if len(groups) > 0 {
			groups[len(groups)-1].used = true
		}
		parents := slices.Concat(groups.parents(), labels.leftOf(first.col, isHeading))
		switch {
		case !isHeading:
			labels.remember(own)
		case len(first.Text) <= maxLabel && r+1 < len(lines) && hasValues(lines[r+1]):
			continue // the next row names it as its parent
		default:
			parents = parents[:max(0, len(parents)-1)]
		}
		row := sources.Row{Parent: clip(strings.Join(parents, " / ")), Cells: make([]sources.Cell, len(own))}
		for i, c := range own {
			row.Cells[i] = sources.Cell{Header: headers[c.col], Text: c.Text}
		}
		out = append(out, row)
	}
	return out
}

// isHeadingRow reports whether a row is one label, at the left or across several columns.
func isHeadingRow(own []placed) bool {
	return len(own) == 1 && (own[0].col == 0 || own[0].col == 1 && own[0].Cols > 1 && !isValue(own[0].Cell))
}

func hasValues(own []placed) bool { return len(own) > 0 && !isHeadingRow(own) }

// layout returns each row's cells that are not empty, with the columns in which they start.
func layout(rows []Row) (lines [][]placed, width int) {
	lines = make([][]placed, len(rows))
	var freeFrom [maxColumns]int // for each column, the first row that no cell above covers
	for r, row := range rows {
		col := 0
		for _, c := range row.Cells {
			for col < maxColumns && freeFrom[col] > r {
				col++
			}
			c.Cols = min(max(c.Cols, 1), maxColumns-col)
			if c.Text != "" {
				lines[r] = append(lines[r], placed{c, col})
			}
			width = max(width, col+1)
			for range c.Cols {
				freeFrom[col] = r + min(c.Rows, len(rows))
				col++
			}
		}
	}
	return lines, width
}

func countHeads(rows []Row) int {
	n := 0
	for n < len(rows) && rows[n].Head {
		n++
	}
	// A heading across the table, set as the last header, names only the first group of rows.
	if n > 1 && len(rows[n-1].Cells) == 1 && len(rows[0].Cells) > 1 && rows[n-1].Cells[0].Cols >= len(rows[0].Cells) && rows[0].Cells[0].Rows < n {
		n--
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
	if len(c.Text) > 80 || strings.Contains(c.Text, "=0.") {
		return true
	}
	return strings.ContainsFunc(c.Text, unicode.IsDigit) && !strings.ContainsFunc(c.Text, unicode.IsLetter)
}

func joinHeaders(lines [][]placed) []string {
	headers := make([]string, maxColumns+1)
	for _, line := range lines {
		for _, c := range line {
			for col := c.col; col < c.col+c.Cols; col++ {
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
