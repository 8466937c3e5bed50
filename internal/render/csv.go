package render

import (
	"encoding/csv"
	"io"
	"strconv"
	"strings"
	"unicode"

	"litreview/review"
)

var csvHeader = []string{
	"row", "heading", "sentence", "standing", "quote", "context", "section", "subsection", "page", "labels",
	"paper", "key", "study", "title", "year", "doi", "paper_standing", "url",
}

// byteOrderMark tells Excel that a file is in UTF-8.
const byteOrderMark = "\uFEFF"

// CSV writes a report's evidence: a row for each citation of each sentence, and then of each written cell in the table of studies.
func CSV(w io.Writer, r *review.Report) error {
	v, keys := newView(r), keysByID(r)
	rows := [][]string{csvHeader}
	add := func(heading string, s review.Sentence) {
		for _, c := range s.Citations {
			p := v.Paper(c.Paper)
			row := []string{
				strconv.Itoa(len(rows)), heading, s.Text, string(s.Standing), c.Quote, v.csvContext(c), c.Section, c.Subsection, ifKnown(c.Page), v.list(v.Traits(c)),
				c.Paper, keys[c.Paper], Name(p.Paper), p.Title, ifKnown(p.Year), p.IDs.DOI, v.list(v.Standing(p)), v.Target(c),
			}
			for i, cell := range row {
				row[i] = inert(cell)
			}
			rows = append(rows, row)
		}
	}
	for _, section := range r.Sections {
		for _, sentence := range section.Sentences {
			add(section.Heading, sentence)
		}
	}
	for _, s := range r.Studies {
		columns := []string{"column.design", "column.population", "column.size", "column.result"}
		for i, cell := range []review.Cell{s.Design, s.Population, s.Size, s.Result} {
			if isWrittenCell(cell) {
				add(v.Heading("studies")+" › "+v.Text(columns[i]), review.Sentence{Text: cell.Text, Citations: cell.Citations})
			}
		}
	}
	if _, err := io.WriteString(w, byteOrderMark); err != nil {
		return err
	}
	return csv.NewWriter(w).WriteAll(rows)
}

func ifKnown(n int) string {
	if n == 0 {
		return ""
	}
	return strconv.Itoa(n)
}

// csvContext returns a quote's paragraph, or its row with the headers, caption and notes.
func (v view) csvContext(c review.Citation) string {
	if c.Row == nil {
		return c.Paragraph
	}
	return strings.Join(append([]string{RowText(c.Row)}, v.Context(c.Passage)...), " ¶ ")
}

// inert puts an apostrophe before a cell that a spreadsheet would take for a formula.
func inert(cell string) string {
	cell = strings.TrimSpace(Plain(cell))
	seen := strings.TrimLeftFunc(cell, func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) })
	if strings.IndexAny(seen, "=+-@＝＋－＠") == 0 {
		return "'" + cell
	}
	return cell
}
