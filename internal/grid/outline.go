package grid

import (
	"slices"
	"strings"
	"unicode"
)

// maxNesting bounds the parents that one row takes from headings, and from columns.
const maxNesting = 6

// An outline holds the last row that began at the left edge, after the rows that it stands under.
type outline []group

type group struct {
	label   string
	indent  int
	heading bool // the row held a label and no values
	used    bool // a row stands under it
	// indents records that its rows are indented, so that one that is not ends the group.
	indents bool
}

// enter moves on to the row that opens with the cell.
func (o *outline) enter(first Cell, heading bool) {
	for ; len(*o) > 0; *o = (*o)[:len(*o)-1] {
		top := &(*o)[len(*o)-1]
		deeper := first.Indent > top.indent
		level := top.heading && first.Indent == top.indent && !top.indents && (!heading || !top.used)
		if (deeper || level) && len(*o) < maxNesting {
			top.indents = top.indents || deeper && !top.used
			top.used = true
			break
		}
	}
	*o = append(*o, group{label: clip(first.Text), indent: first.Indent, heading: heading})
}

// parents returns the groups that are open: all but the last row, unless that is a heading.
func (o outline) parents() []string {
	var labels []string
	for i, g := range o {
		if g.heading || i < len(o)-1 {
			labels = append(labels, g.label)
		}
	}
	return labels
}

// labelColumns holds the labels in force at the left of the table. A row that starts further
// right goes on under them, whether they span down or the cells below them are left empty.
type labelColumns []placed

// leftOf returns the labels to the left of the column, and forgets the others. A heading ends them all.
func (l *labelColumns) leftOf(col int, heading bool) []string {
	*l = slices.DeleteFunc(*l, func(c placed) bool { return heading || c.col >= col })
	var labels []string
	for _, c := range *l {
		labels = append(labels, clip(c.Text))
	}
	return labels
}

// remember adds a row's labels, which end at its first value.
func (l *labelColumns) remember(own []placed) {
	for _, c := range own {
		if len(*l) == maxNesting || c.col > 0 && c.Rows < 2 && !strings.ContainsFunc(c.Text, unicode.IsLetter) {
			return
		}
		*l = append(*l, c)
	}
}
