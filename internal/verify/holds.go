package verify

import (
	"slices"
	"strings"

	"litreview/internal/quantity"
	"litreview/internal/terms"
)

func (p *passage) quantities() []quantity.Quantity {
	if p.figures == nil {
		p.figures = new(quantity.Read(p.text))
	}
	return p.figures.Quantities
}

// holds reports whether a passage states a number, or one that rounds to it, and whether it does so of a like thing.
func (p *passage) holds(f figure) (holds, alike bool) {
	q := f.Quantity
	for _, have := range p.quantities() {
		if !roundsTo(have.Value, q.Value) && have.Value != "50" {
			continue
		}
		if roundsTo(have.Value, q.Value) {
			have.Value = q.Value
		}
		fits := true
		switch {
		case have.Unit == q.Unit:
		case q.Unit == "":
			fits = !f.counts || have.Unit == quantity.Count
		case p.Row != nil && have.Unit == "": // a table gives its units in its headers
			have.Unit, fits = q.Unit, p.headsWith(f, have)
		case have.Unit != quantity.Percent && q.Unit != quantity.Percent && (have.Unit == quantity.Count || q.Unit == quantity.Count):
			// A word that is not known as a unit reads as a thing counted.
			fits = have.Unit == "" || have.Unit == quantity.Class || have.Unit == quantity.Count && names(p.text, f.following())
			have.Unit = q.Unit
		}
		if (quantity.Reading{Quantities: []quantity.Quantity{have}}).Holds(q, true) {
			holds, alike = true, alike || fits
		}
	}
	return holds, alike
}

var countLabel = pattern(`(?i)\b(?:n|no|numbers?|total|counts?|size|events|cases|patients|participants|subjects)\b`)

// headsWith reports whether a row's label and headers, or for a measure its caption and notes, give a cell the figure's unit.
func (p *passage) headsWith(f figure, cell quantity.Quantity) bool {
	labels := strings.Join(slices.Concat(p.Row.Headers, p.Row.Cells[:min(1, len(p.Row.Cells))]), " ; ")
	if f.Unit == quantity.Count {
		isGroupSize := cell.Bound == '=' && groupSize().MatchString(p.text)
		return isGroupSize || countLabel().MatchString(groupSize().ReplaceAllString(labels, "")) || names(labels, f.following())
	}
	all := labels + " ; " + p.Row.Caption + " ; " + strings.Join(p.Row.Notes, " ")
	if f.Unit == quantity.Percent {
		// In a row that marks its percentages, a bare number is none.
		marksOthers := slices.ContainsFunc(p.Row.Cells[min(1, len(p.Row.Cells)):], func(cell string) bool { return strings.Contains(cell, "%") })
		return !marksOthers && (strings.Contains(all, "%") || strings.Contains(strings.ToLower(all), "percent"))
	}
	return names(all, f.following()) || names(all, tokens(f.Unit))
}

// names reports whether a text has some words, of which there is at least one.
func names(text string, words []string) bool { return len(words) > 0 && absent(words, text) == nil }

// isRowAbout reports whether a row's own label has a word of the sentence, or the figure is a group's size.
// A caption and headers fit every row of their table alike.
func (p *passage) isRowAbout(stems []string, f figure) bool {
	label := p.Row.Parent + " " + strings.Join(p.Row.Cells[:min(1, len(p.Row.Cells))], "")
	if sizeLabel().MatchString(label) || slices.ContainsFunc(groupSize().FindAllString(p.text, -1), func(size string) bool { return digits().FindString(size) == f.Value }) {
		return true
	}
	for _, g := range p.Glossary {
		if strings.Contains(label, g.Short) {
			label += " " + g.Long
		}
	}
	label += " " + strings.ToLower(label) // a short word in capitals reads as an abbreviation
	return slices.ContainsFunc(terms.Stems(label), func(stem string) bool { return canonical(stem) == "" && slices.Contains(stems, stem) })
}

var sizeLabel = pattern(`(?i)^\W*(?:n|total|(?:(?:no\.?|number) of )?(?:patients|participants|subjects))\W*n?\W*$`)

// groupSize is a header's "(n = 20)", which says nothing of the cells under it.
var groupSize = pattern(`(?i)\bn ?= ?\d+`)

// following returns the word after a figure, which is its unit or what it counts. It returns nil if there is none.
func (f figure) following() []string {
	if f.at < 0 || f.at+1 == len(f.tokens) {
		return nil
	}
	return f.tokens[f.at+1 : f.at+2]
}
