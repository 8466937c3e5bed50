// Package arxiv searches arXiv and reads its papers, from HTML or else from PDF.
package arxiv

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"litreview/internal/fetch"
	"litreview/internal/latexml"
	"litreview/internal/pdf"
	"litreview/internal/record"
	"litreview/sources"
)

const (
	name    = "arxiv"
	apiURL  = "https://export.arxiv.org"
	siteURL = "https://arxiv.org"

	apiInterval  = 3 * time.Second  // from the API's terms of use
	pageInterval = 15 * time.Second // from the site's robots.txt
	pageSize     = 200
)

// Options configures a [Source]. The zero value is the public service.
type Options struct {
	// BaseURL replaces the public addresses of /api/query, /html and /pdf.
	// One on loopback is not paced.
	BaseURL string
	// LockDir is a folder, made when first needed, through which processes share
	// arXiv's pace. If it is empty, each Source keeps the pace alone.
	LockDir string
	// CacheDir is a folder, made when first needed, that keeps the compiled PDF reader.
	// If it is empty, the first PDF that a Source reads takes some seconds longer.
	CacheDir string
}

// A Source is arXiv.
type Source struct {
	api, pages *fetch.Client
	pdfs       *pdf.Reader
}

var _ interface {
	sources.Source
	sources.Translator
	sources.Resolver
	sources.Remote
	sources.Pacer
} = (*Source)(nil)

// New returns a source. It makes no request.
func New(opts Options) (*Source, error) {
	api, err := fetch.New(cmp.Or(opts.BaseURL, apiURL), opts.policy("api", apiInterval))
	if err != nil {
		return nil, err
	}
	pages, err := fetch.New(cmp.Or(opts.BaseURL, siteURL), opts.policy("pages", pageInterval))
	if err != nil {
		return nil, err
	}
	s := &Source{api, pages, pdf.NewReader(opts.CacheDir)}
	runtime.AddCleanup(s, func(r *pdf.Reader) { _ = r.Close() }, s.pdfs)
	return s, nil
}

// policy retries little, because arXiv's blocks last and repeating a request prolongs them.
func (opts Options) policy(part string, interval time.Duration) fetch.Policy {
	policy := fetch.Policy{
		Service:  "arXiv",
		Interval: interval,
		InFlight: 1,
		Attempts: 2,
		Backoff:  3 * time.Second,
		Rest:     time.Minute,
		Strikes:  2,
		Timeout:  30 * time.Second,
		MaxBytes: 32 << 20,
	}
	if opts.LockDir != "" {
		policy.LockFile = filepath.Join(opts.LockDir, "arxiv-"+part+".lock")
	}
	return policy
}

// Name returns "arxiv".
func (*Source) Name() string { return name }

// FetchDelay returns 15 seconds, or zero on loopback.
func (s *Source) FetchDelay() time.Duration { return s.pages.Interval() }

// Search returns up to limit papers, from 1 to 1,000, with one request for each 200.
func (s *Source) Search(ctx context.Context, q sources.Query, limit int) (sources.Hits, error) {
	if err := cmp.Or(q.Validate(), record.CheckLimit(limit)); err != nil {
		return sources.Hits{}, err
	}
	query := s.Translate(q)
	if err := checkLength(query); err != nil {
		return sources.Hits{}, err
	}
	var results sources.Hits
	seen := make(map[string]bool)
	for start := 0; start < limit; {
		size := min(limit-start, pageSize)
		page, err := s.query(ctx, url.Values{"search_query": {query}, "sortBy": {"relevance"}}, start, size)
		if err != nil {
			return sources.Hits{}, err
		}
		results.Total = max(results.Total, page.Total)
		for _, p := range page.Papers[:min(len(page.Papers), size)] {
			if !seen[p.ID] {
				seen[p.ID] = true
				results.Papers = append(results.Papers, p)
			}
		}
		if start += len(page.Papers); start >= page.Total {
			break
		}
	}
	return results, nil
}

// Resolve finds the latest versions of up to 1,000 papers by their arXiv ids.
func (s *Source) Resolve(ctx context.Context, ids []sources.IDs) ([]sources.Paper, error) {
	if err := record.CheckLimit(max(len(ids), 1)); err != nil {
		return nil, err
	}
	var wanted []string
	for _, paper := range ids {
		// One malformed id would fail the whole request.
		if id := arXivID(paper); id != "" && !slices.Contains(wanted, id) {
			wanted = append(wanted, id)
		}
	}
	var papers []sources.Paper
	for batch := range slices.Chunk(wanted, pageSize) {
		page, err := s.query(ctx, url.Values{"id_list": {strings.Join(batch, ",")}}, 0, len(batch))
		if err != nil {
			return nil, err
		}
		for _, id := range batch {
			if i := slices.IndexFunc(page.Papers, func(p sources.Paper) bool { return p.IDs.ArXiv == id }); i >= 0 {
				papers = append(papers, page.Papers[i])
			}
		}
	}
	return papers, nil
}

// arXivID returns a well-formed id, which is safe in a path or a list, or "".
func arXivID(ids sources.IDs) string {
	parsed, _ := sources.ParseID(cmp.Or(ids.ArXiv, ids.DOI))
	return parsed.ArXiv
}

func (s *Source) query(ctx context.Context, values url.Values, start, size int) (sources.Hits, error) {
	values.Set("start", strconv.Itoa(start))
	values.Set("max_results", strconv.Itoa(size))
	var page sources.Hits
	err := s.api.Get(ctx, fetch.Request{
		Path:   "api/query",
		Query:  values,
		Accept: "application/atom+xml",
		Read: func(body []byte) (err error) {
			page, err = decodeFeed(body)
			if err == nil && len(page.Papers) == 0 && start < page.Total {
				return errors.New("it counts hits and lists none")
			}
			return err
		},
	})
	if e, ok := errors.AsType[*fetch.Error](err); ok && e.Status == http.StatusBadRequest {
		_, feedErr := decodeFeed(e.Body)
		if reason, ok := errors.AsType[*fetch.Error](feedErr); ok {
			e.Detail = reason.Detail
		}
	}
	return page, err
}

// Fetch adds the text of the version that the record describes. The result's URL is that
// version's page, or its PDF if it has no HTML, which takes a second paced request.
func (s *Source) Fetch(ctx context.Context, p sources.Paper) (sources.Paper, error) {
	id := arXivID(p.IDs)
	if id == "" || p.Standing.Withdrawn {
		return sources.Paper{}, sources.ErrNoFullText
	}
	version := versionIn(p.URL, id)
	var text sources.Paper
	err := s.pages.Get(ctx, fetch.Request{
		Path:   "html/" + id + version,
		Accept: "text/html",
		Read: func(body []byte) (err error) {
			if isThrottleText(body) {
				return fetch.Throttled(throttleText)
			}
			if match := watermark().FindSubmatch(body); match != nil {
				version = cmp.Or(versionIn(string(match[1]), id), version)
			}
			if text, err = latexml.Parse(bytes.NewReader(body)); err != nil {
				return fetch.Unusable(err.Error())
			}
			return nil
		},
	})
	form := "/html/"
	if e, ok := errors.AsType[*fetch.Error](err); ok && e.Status == http.StatusNotFound || err == nil && len(text.Body) == 0 {
		form = "/pdf/"
		text, err = s.fetchPDF(ctx, id+version)
		// The record's abstract is exact, where a PDF's is inferred from the layout.
		if len(p.Abstract) > 0 {
			text.Abstract = nil
		}
	}
	if err != nil {
		return sources.Paper{}, err
	}
	p = record.WithText(p, text)
	p.URL = siteURL + form + id + version
	// Whatever the record said, the words are the preprint's.
	p.Standing.Preprint = true
	return p, nil
}

var watermark = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`id="watermark-tr"[^>]*>\s*arXiv:([^\s<]+)`)
})

// versionIn returns the "v2" that follows id at the end of s, or "".
func versionIn(s, id string) string {
	_, number, _ := strings.Cut(s, id+"v")
	if _, err := strconv.ParseUint(number, 10, 16); err != nil {
		return ""
	}
	return "v" + number
}

// Address implements [sources.Remote].
func (s *Source) Address() string { return s.pages.Address() }
