package sources

import (
	"fmt"
	"slices"
	"strconv"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

const longTitle = "Moonleaf tea for glimmer fever: a randomised trial"

var (
	asPreprint = Standing{Preprint: true}
	asNotice   = Standing{Notice: true}
)

func prose(text string) []Section { return []Section{{Blocks: []Block{{Text: text}}}} }

func TestSame(t *testing.T) {
	one, two, doi := IDs{PMID: "1"}, IDs{PMID: "2"}, IDs{DOI: "10.5555/a"}
	for _, c := range []struct {
		name string
		a, b Paper
		want bool
	}{
		{"nothing known", Paper{}, Paper{}, false},
		{"PMID", Paper{IDs: one}, Paper{IDs: IDs{PMID: "1", PMCID: "PMC9"}}, true},
		{"local name", Paper{ID: "local:ab"}, Paper{ID: "local:ab"}, true},
		{"DOI in any case", Paper{IDs: doi}, Paper{IDs: IDs{DOI: "10.5555/A"}}, true},
		{"arXiv's DOI", Paper{IDs: IDs{ArXiv: "2101.00001"}}, Paper{IDs: IDs{DOI: "10.48550/arxiv.2101.00001"}}, true},
		{"version", Paper{IDs: one}, Paper{Versions: []IDs{one}}, true},
		{"title", Paper{Title: longTitle}, Paper{Title: "MOON-LEAF téa for glimmer fever — a randomised trial."}, true},
		{"labelled title", Paper{Title: longTitle}, Paper{Title: "RETRACTED: " + longTitle}, true},
		{"preprint with its own PMID", Paper{IDs: one, Title: longTitle, Year: 2024}, Paper{IDs: two, Title: longTitle, Year: 2020, Standing: asPreprint}, true},
		{"generic title", Paper{Title: "Letter to the editor"}, Paper{Title: "Letter to the editor"}, false},
		{"title of two PMIDs", Paper{IDs: one, Title: longTitle}, Paper{IDs: two, Title: longTitle}, false},
		{"title of two DOIs", Paper{IDs: doi, Title: longTitle}, Paper{IDs: IDs{DOI: "10.5555/b"}, Title: longTitle}, false},
		{"title years apart", Paper{Title: longTitle, Year: 2010}, Paper{Title: longTitle, Year: 2015}, false},
		{"title of other authors", Paper{Title: longTitle, Authors: []Author{{Family: "Example Group"}}}, Paper{Title: longTitle, Authors: []Author{{Family: "Sample Team"}}}, false},
		{"notice with the title", Paper{Title: longTitle}, Paper{Title: longTitle, Standing: asNotice}, false},
		{"notice with the DOI", Paper{IDs: doi}, Paper{IDs: doi, Standing: asNotice}, false},
		{"DOI of two PMIDs", Paper{IDs: doi.filledFrom(one)}, Paper{IDs: doi.filledFrom(two)}, false},
	} {
		if Same(c.a, c.b) != c.want || Same(c.b, c.a) != c.want {
			t.Errorf("%s: want %v both ways", c.name, c.want)
		}
	}
}

func TestMergeKeepsTextWithItsVersion(t *testing.T) {
	preprint := Paper{
		ID: "arXiv:2101.00001", IDs: IDs{ArXiv: "2101.00001"}, Versions: []IDs{{DOI: "10.5555/a"}}, Source: "arxiv",
		Standing: asPreprint, HasFullText: true, Abstract: prose("early"), Body: prose("early body"),
	}
	article := Paper{ID: "PMID:1", IDs: IDs{PMID: "1", DOI: "10.5555/a"}, Source: "europepmc", Abstract: prose("final")}
	other := Paper{ID: "PMID:2", IDs: IDs{PMID: "2"}}

	want := article
	want.Versions = []IDs{preprint.IDs}
	if diff := cmp.Diff([]Paper{want, other}, Merge([]Paper{preprint, other, article})); diff != "" {
		t.Errorf("an article with an abstract:\n%s", diff)
	}

	article.Abstract, article.Standing.Retracted = nil, true
	want = preprint
	want.Versions, want.Standing.Retracted = []IDs{article.IDs}, true
	if diff := cmp.Diff([]Paper{want}, Merge([]Paper{article, preprint})); diff != "" {
		t.Errorf("a retracted article with no text:\n%s", diff)
	}
}

func TestMergeWithdrawal(t *testing.T) {
	first := Paper{Title: longTitle, IDs: IDs{Preprint: "PPR1"}, Standing: asPreprint}
	second := Paper{Title: longTitle, IDs: IDs{Preprint: "PPR2"}, Standing: Standing{Preprint: true, Withdrawn: true}}
	if got := Merge([]Paper{first, second}); len(got) != 1 || got[0].Standing.Citable() {
		t.Errorf("an earlier version outlived the withdrawal: %+v", got)
	}
	if got := Merge([]Paper{second, {Title: longTitle, IDs: IDs{PMID: "1"}}}); len(got) != 1 || got[0].Standing != (Standing{}) {
		t.Errorf("the journal article took its preprint's standing: %+v", got)
	}
}

func TestMergeDoesNotBridgeDistinctArticles(t *testing.T) {
	got := Merge([]Paper{{Title: longTitle}, {Title: longTitle, IDs: IDs{PMID: "1"}}, {Title: longTitle, IDs: IDs{PMID: "2"}}})
	if len(got) != 2 || got[0].ID != "PMID:1" || got[1].IDs.PMID != "2" {
		t.Errorf("got %+v", got)
	}
}

func TestMergeLosesNothing(t *testing.T) {
	ids := rapid.Custom(func(t *rapid.T) IDs {
		pick := func(a, b string) string { return rapid.SampledFrom([]string{"", "", a, b}).Draw(t, "id") }
		return IDs{PMID: pick("1", "2"), PMCID: pick("PMC1", "PMC2"), Preprint: pick("PPR1", "PPR2"), DOI: pick("10.5555/a", "10.5555/b")}
	})
	paper := rapid.Custom(func(t *rapid.T) Paper {
		return Paper{
			IDs: ids.Draw(t, "ids"), Versions: rapid.SliceOfN(ids, 0, 1).Draw(t, "versions"), Standing: rapid.Make[Standing]().Draw(t, "standing"),
			Title: rapid.SampledFrom([]string{"", longTitle}).Draw(t, "title"), HasFullText: rapid.Bool().Draw(t, "open"),
		}
	})
	rapid.Check(t, func(t *rapid.T) {
		papers := rapid.SliceOfN(paper, 0, 6).Draw(t, "papers")
		before := fmt.Sprint(papers)
		merged := Merge(papers)
		if fmt.Sprint(papers) != before || !cmp.Equal(merged, Merge(papers)) {
			t.Fatal("Merge changed its argument, or its answer")
		}
		for _, p := range papers {
			if !slices.ContainsFunc(merged, func(m Paper) bool {
				lost := func(key string) bool { return !slices.Contains(versionKeys(m), key) }
				return !slices.ContainsFunc(versionKeys(p), lost) && (m.Standing.Retracted || !p.Standing.Retracted)
			}) {
				t.Fatalf("%+v lost an identifier or its retraction in %+v", p, merged)
			}
		}
	})
}

// BenchmarkMerge takes the worst case: distinct papers that all share a title.
func BenchmarkMerge(b *testing.B) {
	for _, n := range []int{500, 5000} {
		papers := make([]Paper, n)
		for i := range papers {
			papers[i] = Paper{Title: longTitle, IDs: IDs{PMID: strconv.Itoa(i / 2)}}
		}
		b.Run(strconv.Itoa(n), func(b *testing.B) {
			for b.Loop() {
				Merge(papers)
			}
		})
	}
}
