package citations_test

import (
	"slices"
	"testing"

	"litreview/citations"
	"litreview/sources"
)

func TestASentenceHasThePageOnWhichItBegins(t *testing.T) {
	const first = "The fever fell. It rose again "
	block := sources.Block{Text: first + "at night. The fever fell.", Page: 4, Break: sources.PageBreak{Offset: len(first), Page: 6}}
	var pages []int
	for _, p := range citations.Cut(sources.Paper{ID: "P", Body: []sources.Section{{Blocks: []sources.Block{block}}}}).Passages() {
		pages = append(pages, p.Page)
	}
	if want := []int{4, 4, 6}; !slices.Equal(pages, want) {
		t.Errorf("the pages are %v, want %v", pages, want)
	}
}
