package render

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"litreview/citations"
	"litreview/internal/locale"
	"litreview/internal/testenv"
	"litreview/modes/workflow"
	"litreview/review"
	"litreview/sources"
	"litreview/sources/library"
)

func ask(t *testing.T, question string) *review.Report {
	t.Helper()
	papers := library.OpenFolder(filepath.Join(testenv.Root(), "examples", "papers"), library.FolderOptions{CacheDir: t.TempDir()})
	r, err := review.Ask(t.Context(), review.Config{Mode: workflow.Mode{}, Sources: []sources.Source{papers}}, review.Request{Question: question})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestRealReportsHoldNoNullAndRenderInEveryFormat(t *testing.T) {
	null := regexp.MustCompile(`(?m)^.*: null,?$`)
	for question, status := range map[string]review.Status{
		"Does glimmerroot shorten lantern fever?": review.Complete, "Does moonwort mend bicycles?": review.NoEvidence,
	} {
		r := ask(t, question)
		if r.Status != status {
			t.Errorf("%q is %s", question, r.Status)
		}
		if nulls := null.FindAllString(write(t, "json", r), -1); nulls != nil {
			t.Errorf("%q: %q", question, nulls)
		}
		for _, f := range Formats {
			if f.Name != Docx {
				write(t, f.Name, r)
			}
		}
		checkCitationsOpenTheirQuotes(t, r)
	}
}

func checkCitationsOpenTheirQuotes(t *testing.T, r *review.Report) {
	t.Helper()
	doc := parseHTML(t, write(t, "html", r))
	var want []string
	for _, s := range r.Sections {
		for _, sentence := range s.Sentences {
			for _, c := range sentence.Citations {
				want = append(want, c.Quote)
			}
		}
	}
	got := doc.Find(".prose .citation, section > .quotes .citation").Map(func(_ int, button *goquery.Selection) string {
		marks := doc.Find("#" + button.AttrOr("popovertarget", "") + " mark")
		return strings.Join(marks.Map(func(_ int, mark *goquery.Selection) string { return mark.Text() }), " | ")
	})
	if !slices.Equal(got, want) {
		t.Errorf("the citations mark\n%q, want\n%q", got, want)
	}
	doc.Find("nav a").Each(func(_ int, a *goquery.Selection) {
		if heading := doc.Find(a.AttrOr("href", "") + " > h2").Text(); heading != a.Text() {
			t.Errorf("%q in the contents leads to %q", a.Text(), heading)
		}
	})
}

func TestWrittenReport(t *testing.T) {
	r := sample(same)
	checkCitationsOpenTheirQuotes(t, r)
	wantAll(t, write(t, "markdown", r),
		"5.6 with placebo. [PMC1 · Results](https://example.org/PMC1#s3) ✓\n", "[PMC1 · Table 2, p. 4](https://example.org/PMC1#t2) ○\n",
		"> - “"+sampleQuote+"”", "Digestive › Nausea — Extract: 31 (15.0); Placebo: 14 (6.8)", "| Main result |", "| “The syrup did not shorten fever (p=0.17).” ",
	)
	wantAll(t, write(t, "pandoc", r), "5.6 with placebo [@"+keysByID(r)["PMC1"]+"]. ✓\n")
	wantAll(t, seen(parseHTML(t, write(t, "html", r)).Find("#quote-3").Text()), "Table 2, p. 4", "Adverse events by group", "Digestive", "Values are n (%).", "corrected", r.Papers[0].Title)
}

func TestEveryFormatWithProseHasTheSearchLog(t *testing.T) {
	r := sample(same)
	for format, toHTML := range map[string]func(*testing.T, string) string{
		"html":     func(_ *testing.T, s string) string { return s },
		"markdown": func(t *testing.T, s string) string { return gfm(t, s) },
		"pandoc":   func(t *testing.T, s string) string { return pandoc(t, s, "--to=html") },
	} {
		t.Run(format, func(t *testing.T) {
			doc := parseHTML(t, toHTML(t, write(t, format, r)))
			if got := doc.Find("code").First().Text(); got != sampleQuery {
				t.Errorf("the query is %q, want %q", got, sampleQuery)
			}
			wantAll(t, doc.Find("body").Text(), "Searched on 2026-01-02", "not a systematic review", "57", "failed: timed out", "This report is partial.",
				"Records found: 9. Duplicates merged: 3. Screened: 6. Read: 4. Cited: 2. Excluded: not about the question (3); in sheep (1).",
				"Older people", "a protocol", "A cure in a day")
		})
	}
}

func TestNoKeyShowsInPlaceOfItsWords(t *testing.T) {
	key := regexp.MustCompile(`\b(html|search|column|standing|heading|label|evidence|many)\.[a-z]+|%!`)
	for language, heading := range map[string]string{locale.English: "Search log", locale.Chinese: "检索记录"} {
		r := sample(same)
		r.Language = language
		for _, format := range []string{"html", "markdown", "pandoc"} {
			text := write(t, format, r)
			wantAll(t, text, heading)
			if found := key.FindString(text); found != "" {
				t.Errorf("%s in %s shows %q", format, language, found)
			}
		}
	}
}

func TestPinpoint(t *testing.T) {
	for _, c := range []struct{ address, quote, want string }{
		{"https://example.org/a#s3", "Well-fed, & so on.", "https://example.org/a#s3:~:text=Well%2Dfed%2C%20%26%20so%20on."},
		{"https://example.org/a", "As before [1, 2 and 3], it rose by 10⁷ units.", "https://example.org/a#:~:text=it%20rose%20by"},
		{"https://example.org/a", "$x$", "https://example.org/a"},
		{"javascript:alert(1)", "It rose.", ""},
	} {
		if got := Pinpoint(c.address, citations.Passage{Quote: c.quote}); got != c.want {
			t.Errorf("Pinpoint(%q, %q) = %q, want %q", c.address, c.quote, got, c.want)
		}
	}
}
