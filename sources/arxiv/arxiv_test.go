package arxiv

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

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
	s, err := New(Options{BaseURL: server.URL, LockDir: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	return s, requests
}

func always(status int, body string) func(*http.Request) (int, string) {
	return func(*http.Request) (int, string) { return status, body }
}

func feed(total int, entries ...string) string {
	return fmt.Sprintf(`<feed xmlns="http://www.w3.org/2005/Atom" xmlns:o="http://a9.com/-/spec/opensearch/1.1/" xmlns:arxiv="http://arxiv.org/schemas/atom">`+
		`<o:totalResults>%d</o:totalResults>%s</feed>`, total, strings.Join(entries, ""))
}

func entryFor(id, rest string) string {
	return "<entry><id>http://arxiv.org/abs/" + id + "</id>" + rest + "</entry>"
}

func TestPace(t *testing.T) {
	public, err := New(Options{})
	if err != nil || public.FetchDelay() != 15*time.Second || public.api.Interval() != 3*time.Second {
		t.Errorf("the public service is not paced as it asks: %v", err)
	}
	if local, _ := serve(t, nil); local.FetchDelay() != 0 {
		t.Error("loopback is paced")
	}
}

func TestSearchPages(t *testing.T) {
	for _, c := range []struct{ limit, papers, requests int }{{1, 1, 1}, {100, 100, 1}, {230, 230, 2}, {1000, 450, 3}} {
		s, requests := serve(t, func(r *http.Request) (int, string) {
			if r.URL.Path != "/api/query" || r.Header.Get("Accept") == "" || r.FormValue("search_query") != "(ti:tea OR abs:tea)" {
				return 400, ""
			}
			start, _ := strconv.Atoi(r.FormValue("start"))
			size, _ := strconv.Atoi(r.FormValue("max_results"))
			var entries []string
			for i := start; i < min(start+size, 450); i++ {
				entries = append(entries, entryFor(fmt.Sprintf("2101.%05dv1", i), ""))
			}
			return 200, feed(450, entries...)
		})
		got, err := s.Search(t.Context(), tea, c.limit)
		if err != nil || got.Total != 450 || len(got.Papers) != c.papers || int(requests.Load()) != c.requests {
			t.Errorf("%+v: %d of %d papers in %d requests, %v", c, len(got.Papers), got.Total, requests.Load(), err)
		}
	}
}

func TestFailureIsNeverAnEmptyResult(t *testing.T) {
	refusal := feed(1, "<entry><id>https://arxiv.org/api/errors#x</id><summary>odd bracket</summary></entry>")
	for _, c := range []struct {
		status   int
		body     string
		want     error
		requests int32
	}{
		{200, feed(0), nil, 1},
		{200, feed(5), fetch.ErrBadReply, 2},
		{200, "<feed/>", fetch.ErrBadReply, 2},
		{200, "<html>Sign in</html>", fetch.ErrBadReply, 2},
		{200, "Rate exceeded.", fetch.ErrThrottled, 2},
		{406, "", fetch.ErrThrottled, 2},
		{200, refusal, fetch.ErrRefused, 1},
		{400, refusal, fetch.ErrRefused, 1},
	} {
		s, requests := serve(t, always(c.status, c.body))
		_, err := s.Search(t.Context(), tea, 5)
		if !errors.Is(err, c.want) || requests.Load() != c.requests || c.body == refusal && !strings.Contains(err.Error(), "odd bracket") {
			t.Errorf("%d %s: %v in %d requests", c.status, c.body, err, requests.Load())
		}
	}
}

func TestResolveKeepsTheOrderAskedFor(t *testing.T) {
	s, _ := serve(t, func(r *http.Request) (int, string) {
		if r.FormValue("id_list") != "math/0309001,2101.00009,2101.00001" || r.FormValue("max_results") != "3" {
			return 400, ""
		}
		return 200, feed(2, entryFor("2101.00001v2", ""), entryFor("math/0309001v1", ""))
	})
	got, err := s.Resolve(t.Context(), []sources.IDs{
		{ArXiv: "math/0309001"}, {PMID: "1"}, {ArXiv: "a,b"}, {ArXiv: "2101.00009"}, {DOI: "10.48550/arxiv.2101.00001"},
	})
	if err != nil || len(got) != 2 || got[0].ID != "arXiv:math/0309001" || got[1].ID != "arXiv:2101.00001" {
		t.Errorf("got %+v, %v", got, err)
	}
}

const paperPage = `<html><body><div id="watermark-tr">
arXiv:2101.00001%s [cs.CL]</div><article class="ltx_document"><h1 class="ltx_title ltx_title_document">Other title</h1>
<section class="ltx_section"><h2 class="ltx_title">Results</h2><div class="ltx_para"><p class="ltx_p">Tea helped.</p></div></section></article></body></html>`

func TestFetchNamesTheVersionRead(t *testing.T) {
	s, _ := serve(t, func(r *http.Request) (int, string) {
		if r.URL.Path == "/html/2101.00001v2" {
			return 200, fmt.Sprintf(paperPage, "v2")
		}
		return 200, fmt.Sprintf(paperPage, "v3")
	})
	for address, version := range map[string]string{"https://arxiv.org/abs/2101.00001v2": "v2", "": "v3"} {
		p := sources.Paper{IDs: sources.IDs{ArXiv: "2101.00001"}, Title: "Record title", URL: address, Abstract: make([]sources.Section, 1)}
		got, err := s.Fetch(t.Context(), p)
		if err != nil || got.URL != "https://arxiv.org/html/2101.00001"+version || got.Title != p.Title ||
			len(got.Abstract) != 1 || got.Body[0].Blocks[0].Text != "Tea helped." || !got.Standing.Preprint {
			t.Errorf("got %+v, %v", got, err)
		}
	}
}

func TestFetchTellsNoTextFromFailure(t *testing.T) {
	for _, c := range []struct {
		id     string
		status int
		body   string
		want   error
	}{
		{"../x", 500, "", sources.ErrNoFullText},
		{"2101.00001", 404, "<h1>No HTML for it</h1>", sources.ErrNoFullText},
		{"2101.00001", 200, "<h1>Sign in</h1>", fetch.ErrBadReply},
		{"2101.00001", 200, "Rate exceeded.", fetch.ErrThrottled},
		{"2101.00001", 503, "", fetch.ErrUnavailable},
	} {
		s, _ := serve(t, always(c.status, c.body))
		if _, err := s.Fetch(t.Context(), sources.Paper{IDs: sources.IDs{ArXiv: c.id}}); !errors.Is(err, c.want) {
			t.Errorf("%+v: got %v", c, err)
		}
	}
}
