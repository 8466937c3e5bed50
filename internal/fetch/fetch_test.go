package fetch

import (
	"compress/gzip"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

var plain = Policy{Service: "Example", Interval: time.Hour, InFlight: 1, Attempts: 3, Backoff: time.Hour, Timeout: time.Minute, MaxBytes: 1 << 20}

func newClient(t *testing.T, address string, policy Policy) *Client {
	t.Helper()
	c, err := New(address, policy)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func accept([]byte) error { return nil }

func TestGetSendsHeadersAndQuery(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		product, _, _ := strings.Cut(r.UserAgent(), "/")
		_, _ = io.WriteString(w, strings.Join([]string{r.URL.Path, r.FormValue("q"), r.Header.Get("Accept"), product}, "|"))
	}))
	defer server.Close()
	var got string
	err := newClient(t, server.URL+"/base/", plain).Get(t.Context(), Request{
		Path: "x", Query: url.Values{"q": {"a+b &c"}}, Accept: "text/plain",
		Read: func(body []byte) error { got = string(body); return nil },
	})
	if want := "/base/x|a+b &c|text/plain|litreview"; err != nil || got != want {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

// The policy's hour-long waits also show that loopback is not paced.
func TestFailures(t *testing.T) {
	status := func(code int) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(code) }
	}
	elsewhere := httptest.NewServer(status(200))
	defer elsewhere.Close()
	for _, c := range []struct {
		name    string
		handler http.HandlerFunc
		read    error
		kind    error
		tries   int32
	}{
		{"429", status(429), nil, ErrThrottled, 3},
		{"406", status(406), nil, ErrThrottled, 3},
		{"503", status(503), nil, ErrUnavailable, 3},
		{"final status", status(500), nil, ErrUnavailable, 1},
		{"404", status(404), nil, ErrRefused, 1},
		{"bad body", status(200), errors.New("odd\x1b[2J\n" + strings.Repeat("x", 999)), ErrBadReply, 3},
		{"refusal under 200", status(200), Refused("no"), ErrRefused, 1},
		{"throttling under 200", status(200), Throttled("slow"), ErrThrottled, 3},
		{"cut short", func(w http.ResponseWriter, _ *http.Request) { w.Header().Set("Content-Length", "9") }, nil, ErrUnavailable, 3},
		{"other site", http.RedirectHandler(elsewhere.URL, http.StatusFound).ServeHTTP, nil, ErrBadReply, 1},
		{"redirect loop", http.RedirectHandler("/again", http.StatusFound).ServeHTTP, nil, ErrBadReply, 1 + maxRedirects},
		{"long wait", func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Retry-After", "99999999999999")
			w.WriteHeader(http.StatusTooManyRequests)
		}, nil, ErrThrottled, 1},
		{"too big once unpacked", func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Encoding", "gzip")
			z := gzip.NewWriter(w)
			_, _ = z.Write(make([]byte, plain.MaxBytes+1))
			_ = z.Close()
		}, nil, ErrBadReply, 1},
	} {
		t.Run(c.name, func(t *testing.T) {
			var tries atomic.Int32
			server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { tries.Add(1); c.handler(w, r) }))
			defer server.Close()
			err := newClient(t, server.URL, plain).Get(t.Context(), Request{FinalStatus: 500, Read: func([]byte) error { return c.read }})
			if !errors.Is(err, c.kind) || tries.Load() != c.tries {
				t.Fatalf("%v after %d tries; want %q after %d", err, tries.Load(), c.kind, c.tries)
			}
			if text := err.Error(); !strings.HasPrefix(text, "Example (") || strings.ContainsAny(text, "\x1b\n") || len(text) > 500 {
				t.Errorf("not fit to show: %q", text)
			}
		})
	}
}

func TestErrorsHoldNoCredentials(t *testing.T) {
	server := httptest.NewServer(nil)
	server.Close()
	err := newClient(t, strings.Replace(server.URL, "//", "//secret:secret@", 1)+"/secret", plain).Get(t.Context(), Request{Read: accept})
	if !errors.Is(err, ErrUnreachable) || strings.Contains(err.Error(), "secret") {
		t.Errorf("got %v", err)
	}
	for _, address := range []string{"", "secret", "ftp://u:secret@localhost", "http://u:secret@localhost:x", "http://localhost/?key=secret"} {
		if _, err := New(address, plain); err == nil || strings.Contains(err.Error(), "secret") {
			t.Errorf("New(%q): %v", address, err)
		}
	}
}

func TestOnlyLoopbackIsUnpaced(t *testing.T) {
	for host, want := range map[string]time.Duration{"localhost:1": 0, "127.0.0.2": 0, "[::1]:1": 0, "localhost.test": time.Hour, "127.0.0.1.test": time.Hour} {
		if got := newClient(t, "http://"+host, plain).Interval(); got != want {
			t.Errorf("%s: interval %v, want %v", host, got, want)
		}
	}
}
