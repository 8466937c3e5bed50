package audit

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"litreview/sources"
)

// A paper is a cited paper as its source gives it.
type paper struct {
	record  sources.Paper
	source  sources.Source
	blocks  []block
	fetched bool
}

// A block is a paragraph, a caption or a table's row.
type block struct {
	text     string
	headings []string // all that stand above it, and its own label
	legend   string   // of a row: its caption, parent and headers
}

// paper asks the sources for an id, and returns nil if all answer and none holds it.
// The report's record only says where to look first.
func (a *Auditor) paper(ctx context.Context, id string, hint sources.Paper) (*paper, error) {
	if p, ok := a.papers[id]; ok {
		return p, nil
	}
	ordered := a.sources
	if i := slices.IndexFunc(ordered, func(s sources.Source) bool { return s.Name() == hint.Source }); i > 0 {
		ordered = slices.Concat(ordered[i:i+1], ordered[:i], ordered[i+1:])
	}
	var failure error
	for _, source := range ordered {
		records, err := lookUp(ctx, source, id, hint.Title)
		if failure = cmp.Or(failure, err); len(records) > 0 {
			a.papers[id] = &paper{record: records[0], source: source, blocks: blocksOf(records[0])}
			return a.papers[id], nil
		}
	}
	if failure == nil {
		a.papers[id] = nil
	}
	return nil, failure
}

func lookUp(ctx context.Context, source sources.Source, id, title string) ([]sources.Paper, error) {
	ids, isPublic := sources.ParseID(id)
	if resolver, ok := source.(sources.Resolver); ok && isPublic {
		return resolver.Resolve(ctx, []sources.IDs{ids})
	}
	if resolver, ok := source.(sources.LocalResolver); ok {
		return resolver.ResolveLocal(ctx, id)
	}
	byTitle := sources.Query{Concepts: []sources.Concept{{Terms: []string{title}, Field: sources.Title}}}
	if searchable := byTitle.Validate() == nil; !searchable {
		return nil, nil
	}
	hits, err := source.Search(ctx, byTitle, 20)
	return slices.DeleteFunc(slices.Clone(hits.Papers), func(p sources.Paper) bool { return p.ID != id }), err
}

// fetch adds the paper's full text, once.
func (p *paper) fetch(ctx context.Context) error {
	if p.fetched || !p.record.HasFullText {
		return nil
	}
	text, err := p.source.Fetch(ctx, p.record)
	if err != nil && !errors.Is(err, sources.ErrNoFullText) {
		return err
	}
	p.blocks, p.fetched = append(p.blocks, blocksOf(text)...), true
	p.record.Standing.Retracted = p.record.Standing.Retracted || text.Standing.Retracted
	return nil
}

// find returns a block that holds the quote, one under the heading if there is one.
func (p *paper) find(quote, heading string) (found *block, placed bool) {
	if quote = fold(quote); quote == "" {
		return nil, false
	}
	for i, b := range p.blocks {
		if !strings.Contains(b.text, quote) {
			continue
		}
		found = &p.blocks[i]
		if slices.ContainsFunc(b.headings, func(h string) bool { return h != "" && strings.EqualFold(fold(h), fold(heading)) }) {
			return found, true
		}
	}
	return found, false
}

func blocksOf(p sources.Paper) []block {
	blocks := appendBlocks(nil, p.Abstract, []string{"Abstract"})
	for _, s := range p.Body {
		s.Title = cmp.Or(s.Title, "Main text")
		blocks = appendBlocks(blocks, []sources.Section{s}, nil)
	}
	return blocks
}

func appendBlocks(blocks []block, sections []sources.Section, above []string) []block {
	for _, s := range sections {
		path := append(slices.Clip(above), s.Title)
		for _, b := range s.Blocks {
			headings := append(slices.Clip(path), b.Label)
			blocks = append(blocks, block{text: fold(b.Text), headings: headings})
			if b.Table == nil {
				continue
			}
			for _, row := range b.Table.Rows {
				cells, legend := []string{}, []string{b.Text, row.Parent}
				for _, cell := range row.Cells {
					cells, legend = append(cells, cell.Text), append(legend, cell.Header)
				}
				blocks = append(blocks, block{fold(strings.Join(cells, " | ")), headings, strings.Join(legend, " ; ")})
			}
		}
		blocks = appendBlocks(blocks, s.Sections, path)
	}
	return blocks
}

func fold(text string) string { return strings.Join(strings.Fields(text), " ") }
