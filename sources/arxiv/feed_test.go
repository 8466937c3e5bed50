package arxiv

import (
	"errors"
	"html"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"litreview/internal/fetch"
	"litreview/internal/testenv"
	"litreview/sources"
)

var wholeEntry = entryFor("math/0309001v2", `<title>Moonleaf
  tea</title><summary>  We show $a&lt;b&gt;c$. </summary><published>2003-09-01T00:00:00Z</published>
<author><name>Example Collaboration</name></author><author><name>Given M. van Family Jr.</name></author>
<arxiv:doi>10.5555/TEA 10.5555/erratum</arxiv:doi>`)

func TestEntry(t *testing.T) {
	want := sources.Hits{Total: 7, Papers: []sources.Paper{{
		ID: "arXiv:math/0309001", IDs: sources.IDs{ArXiv: "math/0309001"}, Versions: []sources.IDs{{DOI: "10.5555/tea"}},
		Source: "arxiv", Title: "Moonleaf tea", Year: 2003, Venue: "arXiv", URL: "https://arxiv.org/abs/math/0309001v2",
		Authors: []sources.Author{{Family: "Example Collaboration"}, {Family: "van Family Jr.", Given: "Given M."}},
		Types:   []string{"preprint"}, Standing: sources.Standing{Preprint: true}, HasFullText: true,
		Abstract: []sources.Section{{Blocks: []sources.Block{{Text: "We show $a<b>c$."}}}},
	}}}
	got, err := decodeFeed([]byte(feed(7, wholeEntry)))
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

func TestWithdrawal(t *testing.T) {
	for _, c := range []struct {
		entry
		want bool
	}{
		{entry{Comment: "Withdrawn"}, true},
		{entry{Comment: "9 pages. Paper withdrawn: the lemma is wrong"}, true},
		{entry{Comment: "Admin note: This submission has been temporarily\n withdrawn"}, true},
		{entry{Comment: "The authors have decided to withdraw this manuscript"}, true},
		{entry{Summary: "This paper has been withdrawn."}, true},
		{entry{Comment: "Replaces a withdrawn note"}, false},
		{entry{Comment: "This paper was withdrawn from the conference and extended"}, false},
		{entry{Summary: "Withdrawn drugs are listed. The drug was withdrawn by the maker."}, false},
		{entry{Summary: "We ask how often the article is retracted after a complaint."}, false},
	} {
		if p := c.paper(); p.Standing.Withdrawn != c.want || p.HasFullText == c.want {
			t.Errorf("%q %q: want %v", c.Comment, c.Summary, c.want)
		}
	}
}

func checkFeed(t rapid.TB, body []byte) {
	got, _ := decodeFeed(body)
	for _, p := range got.Papers {
		if ids, _ := sources.ParseID(p.URL); ids != p.IDs || ids.ArXiv == "" || strings.ContainsAny(p.Title, "\n\x1b") {
			t.Fatalf("unsound record %+v", p)
		}
	}
}

func TestAnyEntryGivesASoundRecord(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		id := rapid.StringMatching(`(2101\.00001|math/0309001|\.\./x)(v[0-9]{0,7})?[ /?]?`).Draw(t, "id")
		text := html.EscapeString(rapid.StringMatching(`([a <&\n]|van|Jr\.|Group){0,6}`).Draw(t, "text"))
		checkFeed(t, []byte(feed(1, entryFor(id, "<title>"+text+"</title><author><name>"+text+"</name></author>"))))
	})
}

func FuzzDecodeFeed(f *testing.F) {
	f.Add([]byte(feed(1, wholeEntry)))
	f.Fuzz(func(t *testing.T, body []byte) { checkFeed(t, body) })
}

func TestRecordedReplies(t *testing.T) {
	dir := testenv.Shared(t, "data", "samples", "arxiv-atom")
	files, err := os.ReadDir(dir)
	if err != nil || len(files) == 0 {
		t.Fatal("no samples: ", err)
	}
	for _, file := range files {
		t.Run(file.Name(), func(t *testing.T) {
			data, err := os.ReadFile(filepath.Join(dir, file.Name()))
			if err != nil {
				t.Fatal(err)
			}
			body := string(data)
			for status, want := range map[int]error{400: fetch.ErrRefused, 429: fetch.ErrThrottled} {
				if !strings.Contains(file.Name(), strconv.Itoa(status)) {
					continue
				}
				for _, sent := range []int{status, 200} {
					s, _ := serve(t, always(sent, body))
					if _, err := s.Search(t.Context(), tea, 1); !errors.Is(err, want) {
						t.Errorf("under %d: %v", sent, err)
					}
				}
				return
			}
			ids := regexp.MustCompile(`<id>http://arxiv.org/abs/(.+)(v\d+)</id>`).FindAllStringSubmatch(body, -1)
			s, _ := serve(t, always(200, body))
			got, err := s.Search(t.Context(), tea, max(len(ids), 1))
			if err != nil || len(got.Papers) != strings.Count(body, "<entry>") || !strings.Contains(body, ">"+strconv.Itoa(got.Total)+"</opensearch:totalResults>") {
				t.Fatalf("%d of %d papers, %v", len(got.Papers), got.Total, err)
			}
			authors, versions := 0, 0
			for i, p := range got.Papers {
				if p.IDs.ArXiv != ids[i][1] || !strings.HasSuffix(p.URL, ids[i][2]) || p.Title == "" || len(p.Abstract) != 1 || p.Year < 1990 || !p.Standing.Citable() {
					t.Errorf("entry %d: %+v", i, p)
				}
				authors, versions = authors+len(p.Authors), versions+len(p.Versions)
			}
			if authors != strings.Count(body, "<name>") || versions != strings.Count(body, "<arxiv:doi") {
				t.Errorf("%d authors and %d DOIs", authors, versions)
			}
		})
	}
}
