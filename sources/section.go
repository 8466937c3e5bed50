package sources

// A Section is a heading and what stands under it, in reading order: Blocks, then Sections.
type Section struct {
	// Title is the paper's own heading. It is empty for text that stands under none.
	Title string `json:"title,omitempty"`
	// Kind says what part of a paper this is. A subsection of no kind takes its parent's.
	Kind SectionKind `json:"kind,omitempty"`
	// Anchor is the section's id in the source's page, for links.
	Anchor   string    `json:"anchor,omitempty"`
	Blocks   []Block   `json:"blocks,omitempty"`
	Sections []Section `json:"sections,omitempty"`
}

// SectionKind is a section's job, whatever its heading calls it. The zero value is unknown.
type SectionKind string

// The kinds of section. "Results and discussion" is Results, and related work is Introduction.
const (
	Introduction SectionKind = "introduction"
	Methods      SectionKind = "methods"
	Results      SectionKind = "results"
	Discussion   SectionKind = "discussion"
	Limitations  SectionKind = "limitations"
	Conclusion   SectionKind = "conclusion"
	Appendix     SectionKind = "appendix"
)

// A Block is a paragraph, or a figure or table with its caption.
type Block struct {
	// Text is the paragraph or the caption, on one line and in the paper's own words.
	// Numbered reference markers stand in square brackets, and superscripts stay raised: 10⁷.
	Text string `json:"text,omitempty"`
	// Label names a figure or a table, as in "Table 2". It is empty for a paragraph.
	Label string `json:"label,omitempty"`
	Table *Table `json:"table,omitempty"`
	// Page is the page of a PDF on which the block begins, counted from 1. It is zero in other formats.
	Page int `json:"page,omitempty"`
	// Break is set if Text runs on to a later page. No block lies on more than two pages.
	Break PageBreak `json:"break,omitzero"`
}

// A PageBreak is the place where a block's text goes on to another page,
// which is not the next one if a page of figures lies between.
type PageBreak struct {
	Offset int `json:"offset"` // in bytes of the text
	Page   int `json:"page"`
}

// A Table is read row by row, so that one row can be quoted with what explains it.
type Table struct {
	Rows  []Row    `json:"rows,omitempty"`
	Notes []string `json:"notes,omitempty"` // footnotes, each with its mark
}

// A Row is one line of a table's data.
type Row struct {
	// Parent names the group that the row belongs to: the heading row above it,
	// or a cell that spans down into it.
	Parent string `json:"parent,omitempty"`
	// Cells holds the row's own cells that are not empty, from left to right.
	Cells []Cell `json:"cells"`
}

// A Cell is a value and the headers of its column, joined from the top down by " / ".
type Cell struct {
	Header string `json:"header,omitempty"`
	Text   string `json:"text"`
}
