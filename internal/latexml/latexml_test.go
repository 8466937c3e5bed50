package latexml_test

import (
	"bytes"
	_ "embed"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/PuerkitoBio/goquery"
	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"litreview/internal/latexml"
	"litreview/internal/testenv"
	"litreview/sources"
)

//go:embed testdata/paper.html
var page string

func TestParse(t *testing.T) {
	got, err := latexml.Parse(strings.NewReader(page))
	if err != nil {
		t.Fatal(err)
	}
	want := sources.Paper{
		ID: "arXiv:2401.00000", IDs: sources.IDs{ArXiv: "2401.00000"}, Title: "Invented $k$-Lanterns", Year: 2024, Venue: "arXiv",
		Standing: sources.Standing{Preprint: true}, HasFullText: true, Funding: "A fund.",
		Abstract: []sources.Section{{Blocks: []sources.Block{{Text: "We gain 4.5%."}}}},
		Body: []sources.Section{
			{Title: "Experiments", Kind: sources.Results, Anchor: "S1", Blocks: []sources.Block{
				{Text: "Most wicks [3] obey $t=w^{2},$ at night."}, {Text: "Not all."}, {Text: "An item."},
				{Label: "Table 1", Text: "Scores.", Table: &sources.Table{Notes: []string{"ᵃ Best."}, Rows: []sources.Row{
					{Cells: []sources.Cell{{Header: "Model", Text: "Small"}, {Header: "Model", Text: "Base"}, {Header: "Score", Text: "1.0"}}},
					{Parent: "Small", Cells: []sources.Cell{{Header: "Model", Text: "Ours"}, {Header: "Score", Text: "2.0ᵃ"}}},
				}}},
			}},
			{Title: "Supplementary material", Kind: sources.Appendix, Anchor: "A1", Sections: []sources.Section{
				{Title: "Limitations", Kind: sources.Limitations, Anchor: "A1.1", Blocks: []sources.Block{{Text: "One hall."}}},
			}},
		},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestBadInput(t *testing.T) {
	for _, tt := range []struct{ page, want string }{
		{"<h1>No HTML for this paper</h1>", "holds no paper"},
		{strings.Repeat("<div>", 1000), "broken HTML"},
		{strings.Repeat("<br>", 2_000_001), "more than 2000000 tags"},
		{strings.Repeat(" ", latexml.MaxBytes+1), "limit of 32 MB"},
	} {
		if _, err := latexml.Parse(strings.NewReader(tt.page)); err == nil || !strings.Contains(err.Error(), tt.want) {
			t.Errorf("%.30q: got %v, want an error with %q", tt.page, err, tt.want)
		}
	}
}

// letters keeps ASCII letters only, so that spacing and signs never decide a comparison.
func letters(s string) string {
	return strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII || !unicode.IsLetter(r) {
			return -1
		}
		return r
	}, s)
}

// eachBlock visits the blocks with the nearest section that has an anchor.
func eachBlock(sections []sources.Section, named sources.Section, visit func(sources.Section, sources.Block)) {
	for _, s := range sections {
		owner := named
		if s.Anchor != "" {
			owner = s
		}
		for _, b := range s.Blocks {
			visit(owner, b)
		}
		eachBlock(s.Sections, owner, visit)
	}
}

func samples(tb testing.TB) map[string][]byte {
	tb.Helper()
	files, _ := filepath.Glob(filepath.Join(testenv.Shared(tb, "data", "samples", "arxiv-html"), "*.html"))
	pages := map[string][]byte{}
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			tb.Fatal(err)
		}
		pages[filepath.Base(file)] = data
	}
	if len(pages) == 0 {
		tb.Fatal("no pages")
	}
	return pages
}

func TestSamplesGiveEachParagraphOnceUnderItsHeading(t *testing.T) {
	for name, data := range samples(t) {
		t.Run(name, func(t *testing.T) {
			p, err := latexml.Parse(bytes.NewReader(data))
			if err != nil {
				t.Fatal(err)
			}
			text, titles := map[string]string{}, map[string]string{}
			eachBlock(p.Abstract, sources.Section{}, func(_ sources.Section, b sources.Block) { text["abstract"] += letters(b.Text) })
			eachBlock(p.Body, sources.Section{}, func(s sources.Section, b sources.Block) {
				text[s.Anchor] += letters(b.Text)
				titles[s.Anchor] = letters(s.Title)
			})

			// The plain reading cuts each paragraph at its maths, and wants every piece.
			doc, err := goquery.NewDocumentFromReader(bytes.NewReader(data))
			if err != nil {
				t.Fatal(err)
			}
			doc.Find(".ltx_note, .ltx_ERROR, .ltx_acknowledgements, .ltx_title .ltx_tag").Remove()
			doc.Find("math, sup, .ltx_tabular, svg").ReplaceWithHtml("¦")
			opening := func(s *goquery.Selection) string { return letters(strings.Split(s.Text(), "¦")[0]) }
			if want := opening(doc.Find(".ltx_title_document")); want == "" || !strings.HasPrefix(letters(p.Title), want) {
				t.Errorf("title %q, want %q", p.Title, want)
			}
			checked := 0
			for _, para := range doc.Find("article p.ltx_p").Not("figure p, .ltx_bibliography p").EachIter() {
				section := para.Closest("section")
				anchor, title := section.AttrOr("id", ""), opening(section.ChildrenFiltered(".ltx_title"))
				if para.Closest(".ltx_abstract").Length() > 0 {
					anchor = "abstract"
				}
				if slices.ContainsFunc([]string{"acknowledg", "availability", "contributions"}, func(s string) bool {
					return strings.Contains(strings.ToLower(title), s) && titles[anchor] == ""
				}) {
					continue
				}
				if !strings.HasPrefix(titles[anchor], title) {
					t.Errorf("section %s has the title %q, want %q", anchor, titles[anchor], title)
				}
				for piece := range strings.SplitSeq(para.Text(), "¦") {
					piece = letters(piece)
					checked++
					n := strings.Count(text[anchor], piece)
					if n == 0 || n > 1 && len(piece) > 40 && n > strings.Count(letters(section.Text()), piece) {
						t.Errorf("%d times in %q: %.60s", n, anchor, piece)
					}
				}
			}
			if checked < 10 {
				t.Errorf("only %d pieces were checked", checked)
			}
		})
	}
}

func TestAnyNestingKeepsEachWordOnce(t *testing.T) {
	wrappers := []string{`<div class="ltx_para">|</div>`, `<span class="ltx_p">|</span>`, `<em>|</em>`, `<section>|</section>`, `<figure>|</figure>`,
		`<span class="ltx_note"><span class="ltx_note_content">|</span></span>`}
	rapid.Check(t, func(t *rapid.T) {
		var words, got []string
		var content func(depth int) string
		content = func(depth int) (s string) {
			for range rapid.IntRange(1, 3).Draw(t, "parts") {
				if depth > 0 && rapid.Bool().Draw(t, "nest") {
					s += strings.Replace(rapid.SampledFrom(wrappers).Draw(t, "wrapper"), "|", content(depth-1), 1)
				} else {
					words = append(words, fmt.Sprintf("w%03d", len(words)))
					s += " " + words[len(words)-1] + " "
				}
			}
			return s
		}
		p, err := latexml.Parse(strings.NewReader(`<article class="ltx_document">` + content(3)))
		if err != nil {
			t.Fatal(err)
		}
		eachBlock(p.Body, sources.Section{}, func(_ sources.Section, b sources.Block) { got = append(got, strings.Fields(b.Text)...) })
		if slices.Sort(got); !slices.Equal(got, words) {
			t.Fatalf("got %v, want %v", got, words)
		}
	})
}

func FuzzParse(f *testing.F) {
	f.Add(page)
	f.Fuzz(func(t *testing.T, page string) {
		p, _ := latexml.Parse(strings.NewReader(page))
		eachBlock(slices.Concat(p.Abstract, p.Body), sources.Section{}, func(s sources.Section, b sources.Block) {
			if text := p.Title + s.Title + b.Label + b.Text; strings.ContainsFunc(text, unicode.IsControl) {
				t.Fatalf("a control character in %q", text)
			}
		})
	})
}

// BenchmarkParse reads the sample pages in turn. One operation is one page.
func BenchmarkParse(b *testing.B) {
	var pages [][]byte
	for _, data := range samples(b) {
		pages = append(pages, data)
	}
	for i := 0; b.Loop(); i++ {
		if _, err := latexml.Parse(bytes.NewReader(pages[i%len(pages)])); err != nil {
			b.Fatal(err)
		}
	}
}
