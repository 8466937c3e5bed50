package jats_test

import (
	"strings"
	"testing"

	"litreview/internal/jats"
)

func TestFootnoteMarksAndBoldHeadingsAreNotText(t *testing.T) {
	p, err := jats.Parse(strings.NewReader(`<article><front><article-meta><title-group>
		<article-title>Kelp for cough<sup><xref ref-type="fn">☆</xref></sup><xref ref-type="fn">☆☆</xref></article-title>
		</title-group></article-meta></front><body><sec><title>Results</title><table-wrap><label>Table 1</label><table>
		<thead><tr><th>Outcome</th><th>Kelp</th></tr></thead>
		<tbody><tr><td>Episodes</td><td>164<xref ref-type="table-fn">a</xref></td></tr></tbody></table></table-wrap></sec></body>
		<back><fn-group><fn><p><bold>Competing interests</bold></p><p>Two of us sell kelp.</p></fn></fn-group></back></article>`))
	if err != nil {
		t.Fatal(err)
	}
	cell := p.Body[0].Blocks[0].Table.Rows[0].Cells[1].Text
	if p.Title != "Kelp for cough" || cell != "164ᵃ" || p.Conflicts != "Two of us sell kelp." {
		t.Errorf("title %q, cell %q, conflicts %q", p.Title, cell, p.Conflicts)
	}
}
