package europepmc

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"

	"litreview/internal/fetch"
	"litreview/sources"
)

var tea = sources.Query{Concepts: []sources.Concept{{Terms: []string{"tea"}}}}

// serve returns a source whose service answers with reply, and its count of requests.
func serve(t *testing.T, reply func(r *http.Request) (status int, body string)) (*Source, *atomic.Int32) {
	t.Helper()
	requests := new(atomic.Int32)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		status, body := reply(r)
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}))
	t.Cleanup(server.Close)
	s, err := New(Options{BaseURL: server.URL})
	if err != nil {
		t.Fatal(err)
	}
	return s, requests
}

func always(status int, body string) func(*http.Request) (int, string) {
	return func(*http.Request) (int, string) { return status, body }
}

func page(total int, next string, records ...string) string {
	return fmt.Sprintf(`{"hitCount":%d,"nextCursorMark":%q,"resultList":{"result":[%s]}}`, total, next, strings.Join(records, ","))
}

func medline(from, n int) []string {
	var records []string
	for i := range n {
		records = append(records, fmt.Sprintf(`{"source":"MED","id":"%d"}`, from+i))
	}
	return records
}

func names(papers []sources.Paper) string {
	var ids []string
	for _, p := range papers {
		ids = append(ids, p.ID)
	}
	return strings.Join(ids, " ")
}

func TestSearchPages(t *testing.T) {
	for _, c := range []struct{ limit, papers, requests int }{{1, 1, 1}, {100, 100, 1}, {130, 130, 2}, {1000, 250, 3}} {
		s, requests := serve(t, func(r *http.Request) (int, string) {
			if r.FormValue("format") != "json" || r.FormValue("resultType") != "core" || r.FormValue("query") != "TITLE_ABS:tea" {
				return 400, ""
			}
			start, _ := strconv.Atoi(strings.TrimPrefix(r.FormValue("cursorMark"), "a+="))
			size, _ := strconv.Atoi(r.FormValue("pageSize"))
			return 200, page(250, fmt.Sprint("a+=", start+size), medline(start+1, min(size, 250-start))...)
		})
		got, err := s.Search(t.Context(), tea, c.limit)
		if err != nil || got.Total != 250 || len(got.Papers) != c.papers || int(requests.Load()) != c.requests {
			t.Errorf("%+v: %d of %d papers in %d requests, %v", c, len(got.Papers), got.Total, requests.Load(), err)
		}
	}
}

func TestSearchStopsShortOfTheCount(t *testing.T) {
	for _, last := range []string{page(9, "c"), page(9, "", medline(1, 1)...), page(9, "b", medline(1, 1)...)} {
		s, requests := serve(t, func(r *http.Request) (int, string) {
			if r.FormValue("cursorMark") == "*" {
				return 200, page(9, "b", append(medline(1, 1), `{"source":"PAT","id":"EP1"}`)...)
			}
			return 200, last
		})
		if got, err := s.Search(t.Context(), tea, 9); err != nil || names(got.Papers) != "PMID:1" || requests.Load() != 2 {
			t.Errorf("%s: %s in %d requests, %v", last, names(got.Papers), requests.Load(), err)
		}
	}
}

func TestFailureIsNeverAnEmptyResult(t *testing.T) {
	for _, c := range []struct {
		body     string
		want     error
		requests int32
	}{
		{page(0, ""), nil, 1},
		{`{"version":"6.9"}`, fetch.ErrBadReply, 4},
		{`{"hitCount":3}`, fetch.ErrBadReply, 4},
		{`<html>Maintenance</html>`, fetch.ErrBadReply, 4},
		{`{"errCode":404,"errMsg":"Bad size"}`, fetch.ErrRefused, 1},
	} {
		s, requests := serve(t, always(200, c.body))
		if _, err := s.Search(t.Context(), tea, 5); !errors.Is(err, c.want) || requests.Load() != c.requests {
			t.Errorf("%s: %v in %d requests", c.body, err, requests.Load())
		}
	}
}

func TestBadSearchIsNotSent(t *testing.T) {
	s, requests := serve(t, always(200, page(0, "")))
	long := sources.Query{Concepts: []sources.Concept{{Terms: []string{strings.Repeat("a", 1490)}}}}
	for _, c := range []struct {
		q     sources.Query
		limit int
	}{{long, 5}, {sources.Query{}, 5}, {tea, 0}, {tea, 1001}} {
		if _, err := s.Search(t.Context(), c.q, c.limit); err == nil || requests.Load() != 0 {
			t.Errorf("%.20s, limit %d: %v", c.q, c.limit, err)
		}
	}
}

const article = `<article><front><article-meta><title-group><article-title>Other title</article-title></title-group>
<abstract><p>Long abstract.</p></abstract></article-meta></front>%s</article>`

var open = sources.Paper{
	ID: "PMC1", IDs: sources.IDs{PMCID: "PMC1", PMID: "1"}, Title: "Record title", HasFullText: true,
	Standing: sources.Standing{Retracted: true}, Abstract: []sources.Section{{Blocks: []sources.Block{{Text: "Short."}}}},
}

func TestFetchAddsTextToTheRecord(t *testing.T) {
	s, _ := serve(t, func(r *http.Request) (int, string) {
		if r.URL.Path != "/PMC1/fullTextXML" {
			return 404, ""
		}
		return 200, fmt.Sprintf(article, "<body><sec><title>Results</title><p>Tea helped.</p></sec></body>")
	})
	got, err := s.Fetch(t.Context(), open)
	if err != nil {
		t.Fatal(err)
	}
	if got.Body[0].Blocks[0].Text != "Tea helped." || got.Abstract[0].Blocks[0].Text != "Long abstract." {
		t.Errorf("got %+v", got)
	}
	got.Body, got.Abstract = nil, open.Abstract
	if diff := cmp.Diff(open, got); diff != "" {
		t.Error(diff)
	}
}

func TestFetchTellsNoTextFromFailure(t *testing.T) {
	preprint := sources.Paper{IDs: sources.IDs{Preprint: "PPR1"}, HasFullText: true, Standing: sources.Standing{Preprint: true}}
	for _, c := range []struct {
		name     string
		paper    sources.Paper
		status   int
		body     string
		want     error
		requests int32
	}{
		{"closed", sources.Paper{IDs: open.IDs}, 200, "", sources.ErrNoFullText, 0},
		{"malformed id", sources.Paper{IDs: sources.IDs{PMCID: "../x"}, HasFullText: true}, 200, "", sources.ErrNoFullText, 0},
		{"article with a preprint's id", sources.Paper{IDs: preprint.IDs, HasFullText: true}, 200, "", sources.ErrNoFullText, 0},
		{"404", open, 404, "", sources.ErrNoFullText, 1},
		{"front matter only", open, 200, fmt.Sprintf(article, ""), sources.ErrNoFullText, 1},
		{"500 for a preprint", preprint, 500, "", sources.ErrNoFullText, 1},
		{"500 for an open article", open, 500, "", fetch.ErrUnavailable, 4},
		{"cut short", open, 200, "<article><body><p>Te", fetch.ErrBadReply, 4},
		{"error under 200", open, 200, "<errorBean><errMsg>Busy</errMsg></errorBean>", fetch.ErrRefused, 1},
	} {
		s, requests := serve(t, always(c.status, c.body))
		if _, err := s.Fetch(t.Context(), c.paper); !errors.Is(err, c.want) || requests.Load() != c.requests {
			t.Errorf("%s: %v in %d requests", c.name, err, requests.Load())
		}
	}
}

func TestResolveKeepsTheOrderAskedFor(t *testing.T) {
	const want = `DOI:"10.5555/a" OR (EXT_ID:PPR3 AND SRC:PPR) OR PMCID:PMC2 OR ((EXT_ID:9 OR EXT_ID:2) AND SRC:MED)`
	s, _ := serve(t, func(r *http.Request) (int, string) {
		if got := r.FormValue("query"); got != want {
			t.Errorf("query %s", got)
		}
		return 200, page(4, "", `{"source":"MED","id":"2","pmcid":"PMC2"}`, `{"source":"PPR","id":"PPR3"}`,
			`{"source":"MED","id":"5","doi":"10.5555/a","title":"Erratum: Tea"}`, `{"source":"MED","id":"4","doi":"10.5555/A"}`)
	})
	got, err := s.Resolve(t.Context(), []sources.IDs{
		{DOI: "10.5555/a"}, {PMID: "9"}, {ArXiv: "2101.00001"}, {PMID: "1 OR x"}, {DOI: `10.5555/a" OR "b`}, {Preprint: "PPR3"}, {PMCID: "PMC2"}, {PMID: "2"},
	})
	if err != nil || names(got) != "PMID:4 PPR3 PMC2" {
		t.Errorf("got %s, %v", names(got), err)
	}
}

func TestLinks(t *testing.T) {
	const first = 30000001
	list := strings.Join(append([]string{`{"match":"N","pubYear":1999}`}, medline(first, 200)...), ",")
	s, requests := serve(t, func(r *http.Request) (int, string) {
		switch query := r.FormValue("query"); {
		case r.URL.Path == "/MED/1/references":
			return 200, `{"hitCount":201,"referenceList":{"reference":[` + list + `]}}`
		case r.URL.Path == "/MED/1/citations":
			return 200, `{"hitCount":1,"citationList":{"citation":[{"source":"MED","id":"7"}]}}`
		case query == `DOI:"10.5555/a"`:
			return 200, page(1, "", `{"source":"MED","id":"1","doi":"10.5555/a"}`)
		case r.URL.Path != "/search" || len(query) >= 1500:
			return 400, ""
		default:
			var records []string
			for _, id := range slices.Backward(regexp.MustCompile(`\d+`).FindAllString(query, -1)) {
				records = append(records, fmt.Sprintf(`{"source":"MED","id":%q,"abstractText":"Whole."}`, id))
			}
			return 200, page(len(records), "", records...)
		}
	})
	for limit, want := range map[int]int32{1: 2, 75: 2, 200: 4} {
		requests.Store(0)
		got, err := s.References(t.Context(), open, limit)
		if err != nil || len(got) != limit || requests.Load() != want {
			t.Fatalf("limit %d: %d papers in %d requests, %v", limit, len(got), requests.Load(), err)
		}
		for i, p := range got {
			if p.IDs.PMID != strconv.Itoa(first+i) || len(p.Abstract) == 0 {
				t.Fatalf("reference %d is %+v", i, p)
			}
		}
	}
	for _, p := range []sources.Paper{open, {Versions: []sources.IDs{{DOI: "10.5555/a"}}}} {
		if got, err := s.Citations(t.Context(), p, 5); err != nil || names(got) != "PMID:7" {
			t.Errorf("citations of %+v: %s, %v", p, names(got), err)
		}
	}
	if got, err := s.Citations(t.Context(), sources.Paper{IDs: sources.IDs{ArXiv: "2101.00001"}}, 5); got != nil || err != nil {
		t.Errorf("a paper from elsewhere: %v, %v", got, err)
	}
}
