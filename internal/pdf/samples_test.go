package pdf

import (
	"bytes"
	"os"
	"slices"
	"strings"
	"testing"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"litreview/internal/jats"
	"litreview/internal/sentence"
	"litreview/internal/testenv"
	"litreview/sources"
)

func sample(tb testing.TB, folder, name string) []byte {
	tb.Helper()
	if testing.Short() {
		tb.Skip("reads whole papers")
	}
	data, err := os.ReadFile(testenv.Shared(tb, "data", "samples", folder, name))
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

func flatten(sections []sources.Section) (all []sources.Section) {
	for _, s := range sections {
		all = append(append(all, s), flatten(s.Sections)...)
	}
	return all
}

func sentences(sections []sources.Section) (all []string) {
	for _, s := range flatten(sections) {
		for _, b := range s.Blocks {
			if b.Label == "" {
				all = append(all, sentence.Split(b.Text)...)
			}
		}
	}
	return all
}

func plain(s string) string { return squeeze(norm.NFKD.String(s)) }

// names returns the headings without their numbers.
func names(sections []sources.Section) (all []string) {
	for _, s := range sections {
		if s.Title != "" {
			all = append(all, strings.TrimLeftFunc(plain(s.Title), unicode.IsDigit))
		}
	}
	return all
}

func TestAgreesWithJATS(t *testing.T) {
	var whole, wanted, topFound, top, wrong, found int
	for _, id := range []string{"PMC12077731", "PMC12092414", "PMC12099753", "PMC12124168", "PMC4179036"} {
		want, err := jats.Parse(bytes.NewReader(sample(t, "jats", id+".xml")))
		if err != nil {
			t.Fatal(err)
		}
		got, err := reader.Parse(t.Context(), sample(t, "pdf", id+".pdf"))
		if err != nil {
			t.Fatal(err)
		}
		if plain(got.Title) != plain(want.Title) || got.IDs.DOI != want.IDs.DOI || got.Year != want.Year || (len(got.Abstract) == 0) != (len(want.Abstract) == 0) {
			t.Errorf("%s: got %q, %q, %d, %d parts of an abstract; want %q, %q, %d",
				id, got.Title, got.IDs.DOI, got.Year, len(got.Abstract), want.Title, want.IDs.DOI, want.Year)
		}
		if plain(authorList(got.Authors)) != plain(authorList(want.Authors)) {
			t.Errorf("%s: the authors are %q, want %q", id, authorList(got.Authors), authorList(want.Authors))
		}
		var blocks []string
		for _, s := range flatten(got.Body) {
			for _, b := range s.Blocks {
				blocks = append(blocks, plain(b.Text))
			}
		}
		text := strings.Join(blocks, " ")
		for _, s := range sentences(want.Body) {
			if wanted++; strings.Contains(text, plain(s)) {
				whole++
			} else {
				t.Logf("%s lacks the sentence %q", id, s)
			}
		}
		for _, name := range names(want.Body) {
			if top++; slices.Contains(names(got.Body), name) {
				topFound++
			} else {
				t.Logf("%s lacks the heading %q", id, name)
			}
		}
		for _, name := range names(flatten(got.Body)) {
			if found++; !slices.Contains(names(flatten(want.Body)), name) {
				wrong++
				t.Logf("%s has the false heading %q", id, name)
			}
		}
	}
	t.Logf("%d of %d sentences whole, %d of %d top headings found, %d of %d headings false", whole, wanted, topFound, top, wrong, found)
	if whole*100 < wanted*95 || topFound*100 < top*80 || wrong*100 > found*10 {
		t.Error("want at least 95% whole, at least 80% found and at most 10% false")
	}
}

func TestArXivRecords(t *testing.T) {
	for id, year := range map[string]int{"1111.2011v2": 2011, "1406.2661v1": 2014} {
		got, err := reader.Parse(t.Context(), sample(t, "pdf", "arxiv-"+id+".pdf"))
		if err != nil || got.ID != "arXiv:"+id[:9] || got.Year != year || len(got.Abstract) != 1 || got.Body[0].Kind != sources.Introduction {
			t.Errorf("%s: got %q, %d, %v", id, got.ID, got.Year, err)
		}
	}
}

func BenchmarkParse(b *testing.B) {
	data := sample(b, "pdf", "PMC12124168.pdf")
	for b.Loop() {
		if _, err := reader.Parse(b.Context(), data); err != nil {
			b.Fatal(err)
		}
	}
}
