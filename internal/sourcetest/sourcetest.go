// Package sourcetest serves the invented papers of examples/papers on loopback,
// as Europe PMC and arXiv would, for tests that run the whole program.
//
// Europe PMC holds every paper but the mouse study, each under the PMCID that
// [Server.ID] gives. arXiv holds the mouse study, and a preprint of the HARBOUR trial.
// No paper cites another, and hits come in the order of their files' names.
package sourcetest

import (
	"cmp"
	"hash/crc32"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

// The names of the sources.
const (
	EuropePMC = "europepmc"
	ArXiv     = "arxiv"
)

// Question is one that the papers answer.
const Question = "Does glimmerroot shorten lantern fever?"

// Options says how a server misbehaves. The zero value is a healthy one.
type Options struct {
	// Delay is the wait before each reply.
	Delay time.Duration
	// Flaky makes one address in so many fail the first time, as its service does.
	Flaky int
	// Down names the sources that answer 503.
	Down []string
	// Retract names the papers, by file name without ".xml", that are marked as retracted.
	Retract []string
	// Before is called as each request arrives, from many goroutines.
	Before func(Request)
}

// A Request is one line of a server's log.
type Request struct {
	Source string
	Path   string // within the source, as in "/search"
	Query  string // of a search, in the source's syntax
	Paper  string // the id of the paper whose full text is asked for
}

// A Server is both sources. It is safe for concurrent use.
type Server struct {
	EuropePMCURL, ArxivURL string

	http   *httptest.Server
	papers []paper

	mu     sync.Mutex
	opts   Options
	log    []Request
	flaked map[string]bool
}

// New starts a server, which stops when the test ends.
func New(tb testing.TB, opts Options) *Server {
	tb.Helper()
	papers, err := examples()
	if err != nil {
		tb.Fatal(err)
	}
	s := &Server{papers: papers, opts: opts, flaked: map[string]bool{}}
	s.http = httptest.NewServer(http.HandlerFunc(s.serve))
	s.EuropePMCURL, s.ArxivURL = s.http.URL+"/"+EuropePMC, s.http.URL+"/"+ArXiv
	tb.Cleanup(s.Close)
	return s
}

// Close stops the server, so that connections to it are refused.
func (s *Server) Close() { s.http.Close() }

// Env returns the environment variables that point the program at the server.
func (s *Server) Env() []string {
	return []string{"LITREVIEW_EUROPEPMC_URL=" + s.EuropePMCURL, "LITREVIEW_ARXIV_URL=" + s.ArxivURL}
}

// Set replaces the server's options.
func (s *Server) Set(opts Options) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.opts = opts
}

// Requests returns the requests so far, in the order of their arrival.
func (s *Server) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.log)
}

// ID returns the id that reports give to the paper in name+".xml", or "" if there is none.
func (s *Server) ID(name string) string {
	for _, p := range s.papers {
		if p.name == name {
			return p.IDs.Canonical()
		}
	}
	return ""
}

func (s *Server) serve(w http.ResponseWriter, r *http.Request) {
	request := describe(r)
	opts, flakes := s.note(request, r.URL.String())
	if opts.Before != nil {
		opts.Before(request)
	}
	select {
	case <-time.After(opts.Delay):
	case <-r.Context().Done():
		return
	}
	switch {
	case slices.Contains(opts.Down, request.Source):
		http.Error(w, "Service Unavailable", http.StatusServiceUnavailable)
	case flakes && request.Source == ArXiv:
		http.Error(w, "Rate exceeded.", http.StatusTooManyRequests)
	case flakes && request.Path == "/search":
		writeJSON(w, struct{}{})
	case flakes:
		w.WriteHeader(http.StatusBadGateway)
	case request.Source == EuropePMC:
		s.europePMC(w, r, request, opts.Retract)
	case request.Source == ArXiv:
		s.arXiv(w, r, request)
	default:
		http.NotFound(w, r)
	}
}

func describe(r *http.Request) Request {
	source, path, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
	request := Request{Source: source, Path: "/" + path, Query: cmp.Or(r.FormValue("query"), r.FormValue("search_query"))}
	if id, ok := strings.CutSuffix(path, "/fullTextXML"); ok {
		request.Paper = id
	} else if id, ok := strings.CutPrefix(path, "html/"); ok {
		request.Paper = "arXiv:" + strings.TrimSuffix(id, "v1")
	}
	return request
}

// note logs a request, and says whether it is to fail as a flake.
func (s *Server) note(request Request, address string) (opts Options, flakes bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.log = append(s.log, request)
	if s.opts.Flaky > 0 && int64(crc32.ChecksumIEEE([]byte(address)))%int64(s.opts.Flaky) == 0 && !s.flaked[address] {
		s.flaked[address], flakes = true, true
	}
	return s.opts, flakes
}
