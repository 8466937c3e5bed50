// Package europepmc searches Europe PMC, which covers PubMed, PubMed Central and
// the life sciences' preprint servers, and reads its open full texts.
package europepmc

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"litreview/internal/fetch"
	"litreview/internal/jats"
	"litreview/internal/record"
	"litreview/sources"
)

const (
	name      = "europepmc"
	publicURL = "https://www.ebi.ac.uk/europepmc/webservices/rest"
	// pageSize keeps a page of whole records to about a megabyte.
	pageSize = 100
)

// Options configures a [Source]. The zero value is the public service.
type Options struct {
	// BaseURL replaces the public service's address. One on loopback is not paced.
	BaseURL string
}

// A Source is Europe PMC. Share one, since it is what keeps the pace.
type Source struct {
	client *fetch.Client
}

var _ interface {
	sources.Source
	sources.Translator
	sources.Resolver
	sources.Remote
	sources.Linker
} = (*Source)(nil)

// New returns a source. It makes no request.
func New(opts Options) (*Source, error) {
	client, err := fetch.New(cmp.Or(opts.BaseURL, publicURL), fetch.Policy{
		Service:  "Europe PMC",
		Interval: time.Second / 8,
		InFlight: 4,
		Attempts: 4,
		Backoff:  500 * time.Millisecond,
		Rest:     15 * time.Second,
		Strikes:  8, // more than one paper's tries
		Timeout:  30 * time.Second,
		MaxBytes: 32 << 20,
	})
	if err != nil {
		return nil, err
	}
	return &Source{client}, nil
}

// Name returns "europepmc".
func (*Source) Name() string { return name }

// Search returns up to limit papers, from 1 to 1,000, with one request for each 100.
// It leaves out hits that have no identifier to cite, such as patents.
func (s *Source) Search(ctx context.Context, q sources.Query, limit int) (sources.Hits, error) {
	if err := cmp.Or(q.Validate(), record.CheckLimit(limit)); err != nil {
		return sources.Hits{}, err
	}
	query := s.Translate(q)
	if len(query) > maxQueryLength {
		return sources.Hits{}, fmt.Errorf("the query is %d characters long in Europe PMC's syntax, which allows %d: use fewer terms", len(query), maxQueryLength)
	}
	return s.search(ctx, query, limit)
}

func (s *Source) search(ctx context.Context, query string, limit int) (sources.Hits, error) {
	var results sources.Hits
	seen := make(map[string]bool)
	for cursor, read := "*", 0; ; {
		var page searchPage
		err := s.client.Get(ctx, fetch.Request{
			Path: "search",
			Query: url.Values{
				"query": {query}, "format": {"json"}, "resultType": {"core"},
				"pageSize": {strconv.Itoa(min(limit-read, pageSize))}, "cursorMark": {cursor},
			},
			Accept: "application/json",
			Read: func(body []byte) (err error) {
				page, err = decodeSearch(body)
				if err == nil && read == 0 && page.total > 0 && len(page.hits) == 0 {
					return errors.New("it counts hits and lists none")
				}
				return err
			},
		})
		if err != nil {
			return sources.Hits{}, err
		}
		results.Total = max(results.Total, page.total)
		for _, hit := range page.hits[:min(len(page.hits), limit-read)] {
			if p := hit.paper(); p.ID != "" && !seen[p.ID] {
				seen[p.ID] = true
				results.Papers = append(results.Papers, p)
			}
		}
		read += len(page.hits)
		if read >= min(limit, page.total) || len(page.hits) == 0 || page.next == "" || page.next == cursor {
			return results, nil
		}
		cursor = page.next
	}
}

// Fetch adds the full text to a record. It makes no request for one without HasFullText.
func (s *Source) Fetch(ctx context.Context, p sources.Paper) (sources.Paper, error) {
	ids := checked(p.IDs)
	id := cmp.Or(ids.PMCID, ids.Preprint)
	// A preprint's text must not pass as its journal article's.
	if !p.HasFullText || id == "" || ids.PMCID == "" && !p.Standing.Preprint {
		return sources.Paper{}, sources.ErrNoFullText
	}
	var text sources.Paper
	request := fetch.Request{
		Path:   id + "/fullTextXML",
		Accept: "application/xml",
		Read: func(body []byte) (err error) {
			text, err = decodeFullText(body)
			return err
		},
	}
	// A 500 is a fault for an open article, and the lasting answer for most preprints.
	if ids.PMCID == "" {
		request.FinalStatus = http.StatusInternalServerError
	}
	err := s.client.Get(ctx, request)
	if e, ok := errors.AsType[*fetch.Error](err); ok && e.Status != 0 && (e.Status == http.StatusNotFound || e.Status == request.FinalStatus) {
		return sources.Paper{}, sources.ErrNoFullText
	}
	if err != nil {
		return sources.Paper{}, err
	}
	if len(text.Body) == 0 {
		return sources.Paper{}, sources.ErrNoFullText
	}
	return record.WithText(p, text), nil
}

// decodeFullText returns a paper with no Body if the reply says that the text is not open.
func decodeFullText(body []byte) (sources.Paper, error) {
	if reason, ok := errorBean(body); ok {
		if bytes.Contains(body, []byte("not open access")) {
			return sources.Paper{}, nil
		}
		return sources.Paper{}, fetch.Refused(reason)
	}
	return jats.Parse(bytes.NewReader(body))
}

// Address implements [sources.Remote].
func (s *Source) Address() string { return s.client.Address() }
