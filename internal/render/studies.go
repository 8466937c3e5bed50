package render

import (
	"slices"
	"strconv"
	"strings"

	"litreview/review"
)

// A table is the studies with a result on the question, side by side.
type table struct {
	Headers []string // of the name, and then of each cell
	Rows    []studyRow
	// Backing holds the passages that written cells rest on.
	Backing []review.Citation
}

type studyRow struct {
	Name  string
	Notes []string
	Cells []review.Cell
}

// Table returns the table of studies. Its last column holds the results if a model wrote any, and else their directions.
func (v view) Table() table {
	written := slices.ContainsFunc(v.Studies, func(s review.Study) bool { return isWrittenCell(s.Result) })
	last := "column.direction"
	if written {
		last = "column.result"
	}
	var t table
	for _, key := range []string{"column.study", "column.design", "column.population", "column.size", last} {
		t.Headers = append(t.Headers, v.Text(key))
	}
	for _, s := range v.Studies {
		if s.Direction == "" {
			continue
		}
		var names []string
		for _, id := range s.Papers {
			names = append(names, Name(v.Paper(id).Paper))
		}
		for _, cell := range []*review.Cell{&s.Design, &s.Population, &s.Size, &s.Result} {
			if isWrittenCell(*cell) {
				t.Backing = appendCitations(t.Backing, cell.Citations)
			} else if len(cell.Citations) > 0 {
				cell.Text = v.Quotation(cell.Citations[0])
			}
		}
		if !written {
			s.Result.Text = v.Text(string(s.Direction))
		}
		s.Population.Text = v.population(s)
		t.Rows = append(t.Rows, studyRow{
			Name: v.list(names), Notes: slices.Concat(s.Registry, v.Standing(v.Paper(s.Papers[0]))),
			Cells: []review.Cell{s.Design, s.Population, s.Size, s.Result},
		})
	}
	return t
}

// isWrittenCell reports whether a model wrote a cell, and it is not a quote.
func isWrittenCell(c review.Cell) bool { return len(c.Citations) > 0 && c.Text != c.Citations[0].Quote }

// StudyLine returns a study's design, population and size, or its data, metrics and baselines.
func (v view) StudyLine(s review.Study) string {
	parts := []string{s.Design.Text, v.population(s), s.Size.Text}
	if _, err := strconv.Atoi(s.Size.Text); err == nil {
		parts[2] = v.Text("size", s.Size.Text)
	}
	return v.list(slices.Concat(parts, s.Registry))
}

// population returns who was studied, or for a computational paper on what and against what.
func (v view) population(s review.Study) string {
	parts := []string{s.Population.Text}
	if len(s.Metrics) > 0 {
		parts = append(parts, v.Text("metrics", strings.Join(s.Metrics, ", ")))
	}
	if len(s.Baselines) > 0 {
		parts = append(parts, v.Text("baselines", strings.Join(s.Baselines, ", ")))
	}
	return v.list(parts)
}
