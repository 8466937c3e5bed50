package grid

// maxNesting bounds the parents that one row names.
const maxNesting = 6

// An outline holds the rows above the current one that may be its parents, outermost first.
type outline []group

type group struct {
	label   string
	depth   int
	heading bool // the row held a label and no values
	// indents records that the rows under a heading are indented, so that a row that is not ends the group.
	indents bool
	used    bool
}

// enter takes the next row's first cell, and returns the labels of that row's parents.
// A row that lies under a spanning cell continues the row above.
func (o *outline) enter(first placed, heading, spanned bool) []string {
	// A label further to the right is deeper than any indentation.
	const column = 1000
	depth := first.col*column + min(first.Indent, column-1)
	for len(*o) > 0 {
		top := &(*o)[len(*o)-1]
		if spanned {
			if top.heading || top.depth < 0 {
				break
			}
			top.depth = -1 // the spanning cell already names this row
			break
		}
		if top.depth >= 0 && depth > top.depth {
			top.indents = top.indents || !top.used
			break
		}
		if top.heading && depth == top.depth && !top.indents && (!heading || !top.used) {
			break
		}
		*o = (*o)[:len(*o)-1]
	}
	var labels []string
	for i := range *o {
		g := &(*o)[i]
		if g.depth >= 0 {
			labels = append(labels, g.label)
		}
		g.used = true
	}
	if !spanned && first.col == 0 && len(*o) < maxNesting {
		*o = append(*o, group{label: clip(first.Text), depth: depth, heading: heading})
	}
	return labels
}
