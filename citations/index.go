package citations

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/blevesearch/bleve/v2"
	"github.com/blevesearch/bleve/v2/index/scorch"

	"litreview/internal/stemindex"
	"litreview/internal/topic"
)

// maxCandidates is how many of a paper's paragraphs and tables are ranked sentence by sentence.
const maxCandidates = 100

// candidates returns the numbers of the blocks that are worth ranking, in reading order.
//
// Bleve picks them from a long paper. Each paper gets an index of its own, filled in one
// batch, because Bleve's scores depend on what else was indexed and when.
func (d *Document) candidates(ctx context.Context, t topic.Topic) ([]int, error) {
	lex := d.lexicon()
	var stems []string
	var blocks []int
	for _, term := range t.Terms {
		for _, stem := range slices.Concat([]string{term.Stem}, term.Same, term.Near) {
			stems = append(stems, stem)
			for _, i := range lex.holders[stem] {
				blocks = append(blocks, d.passages[i].block)
			}
		}
	}
	for b, context := range lex.contexts {
		if len(stems) == 0 || slices.ContainsFunc(context, func(stem string) bool { return slices.Contains(stems, stem) }) {
			blocks = append(blocks, b)
		}
	}
	slices.Sort(blocks)
	if blocks = slices.Compact(blocks); len(blocks) <= maxCandidates || len(stems) == 0 {
		return blocks, nil
	}
	best, err := d.searchBlocks(ctx, blocks, stems)
	if err != nil {
		return nil, fmt.Errorf("indexing %s: %w", d.paper.ID, err)
	}
	slices.Sort(best)
	return best, nil
}

func (d *Document) searchBlocks(ctx context.Context, blocks []int, stems []string) ([]int, error) {
	index, err := bleve.NewUsing("", stemindex.Mapping("text"), scorch.Name, scorch.Name, nil)
	if err != nil {
		return nil, err
	}
	defer index.Close()
	type entry struct {
		Text string `json:"text"`
	}
	lex, batch := d.lexicon(), index.NewBatch()
	for _, b := range blocks {
		words := slices.Concat(lex.contexts[b], slices.Concat(lex.passages[d.blocks[b].start:d.blocks[b].end]...))
		if err := batch.Index(strconv.Itoa(b), entry{strings.Join(words, " ")}); err != nil {
			return nil, err
		}
	}
	if err := index.Batch(batch); err != nil {
		return nil, err
	}
	request := bleve.NewSearchRequestOptions(stemindex.Any("text", stems), maxCandidates, 0, false)
	request.SortBy([]string{"-_score", "_id"})
	found, err := index.SearchInContext(ctx, request)
	if err != nil {
		return nil, err
	}
	best := make([]int, len(found.Hits))
	for i, hit := range found.Hits {
		if best[i], err = strconv.Atoi(hit.ID); err != nil {
			return nil, err
		}
	}
	return best, nil
}
