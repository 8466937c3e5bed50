package fetch

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"net/http/httptrace"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// These tests run on a simulated clock and a transport that opens no connection.

const second = time.Second

var (
	slow = Policy{Service: "Slow", Interval: 3 * second, InFlight: 1, Attempts: 2, Backoff: 3 * second, Rest: time.Minute, Strikes: 2, Timeout: 30 * second, MaxBytes: 9}
	fast = Policy{Service: "Fast", Interval: second / 8, InFlight: 4, Attempts: 4, Backoff: second / 2, Rest: 15 * second, Strikes: 8, Timeout: 30 * second, MaxBytes: 9}
)

// A service answers its nth request with reply, and records when each came.
type service struct {
	reply func(n int, r *http.Request) (*http.Response, error)
	epoch time.Time

	mu     sync.Mutex
	starts []time.Duration
}

func (s *service) RoundTrip(r *http.Request) (*http.Response, error) {
	s.mu.Lock()
	n := len(s.starts)
	s.starts = append(s.starts, time.Since(s.epoch))
	s.mu.Unlock()
	return s.reply(n, r)
}

func (s *service) client(t *testing.T, policy Policy) *Client {
	c := newClient(t, "https://service.test", policy)
	c.http.Transport, s.epoch = s, time.Now()
	return c
}

func answer(r *http.Request, after time.Duration, status int, retryAfter string) (*http.Response, error) {
	httptrace.ContextClientTrace(r.Context()).GotConn(httptrace.GotConnInfo{})
	if err := sleep(r.Context(), after); err != nil {
		return nil, err
	}
	w := httptest.NewRecorder()
	w.Header().Set("Retry-After", retryAfter)
	w.WriteHeader(status)
	return w.Result(), nil
}

func answering(after time.Duration, status int) *service {
	return &service{reply: func(_ int, r *http.Request) (*http.Response, error) { return answer(r, after, status, "") }}
}

// getAll makes n requests at once, dealing them out among the clients.
func getAll(ctx context.Context, n int, clients ...*Client) []error {
	errs := make([]error, n)
	var wg sync.WaitGroup
	for i := range n {
		wg.Go(func() { errs[i] = clients[i%len(clients)].Get(ctx, Request{Read: accept}) })
	}
	wg.Wait()
	return errs
}

func wantAll(t *testing.T, errs []error, want error) {
	t.Helper()
	for _, err := range errs {
		if !errors.Is(err, want) {
			t.Fatalf("got %v, want %v", err, want)
		}
	}
}

func (s *service) wantStarts(t *testing.T, want ...time.Duration) {
	t.Helper()
	if !slices.Equal(s.starts, want) {
		t.Errorf("requests at %v, want %v", s.starts, want)
	}
}

func TestIntervalAndInFlight(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := answering(2*second, 200)
		wantAll(t, getAll(t.Context(), 6, s.client(t, fast)), nil)
		s.wantStarts(t, 0, second/8, 2*second/8, 3*second/8, 2*second, 2*second+second/8)
	})
}

// Two clients share nothing but the files, as two processes do.
func TestLockFileSharesThePace(t *testing.T) {
	policy := slow
	policy.LockFile = filepath.Join(t.TempDir(), "new", "lock")
	synctest.Test(t, func(t *testing.T) {
		s := answering(0, 200)
		wantAll(t, getAll(t.Context(), 6, s.client(t, policy), s.client(t, policy)), nil)
		for i := 1; i < len(s.starts); i++ {
			if gap := s.starts[i] - s.starts[i-1]; gap < 3*second || gap > 4*second {
				t.Fatalf("requests at %v", s.starts)
			}
		}
	})
}

func TestOddTimeFileDoesNotBlock(t *testing.T) {
	for stamp, want := range map[string]time.Duration{"2999-01-01T00:00:00Z": 3 * second, "broken": 0} {
		policy := slow
		policy.LockFile = filepath.Join(t.TempDir(), "lock")
		if err := os.WriteFile(policy.LockFile+".time", []byte(stamp), 0o600); err != nil {
			t.Fatal(err)
		}
		synctest.Test(t, func(t *testing.T) {
			s := answering(0, 200)
			wantAll(t, getAll(t.Context(), 1, s.client(t, policy)), nil)
			s.wantStarts(t, want)
		})
	}
}

func TestUnusableLockFolderSendsNothing(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(file, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	policy, s := slow, answering(0, 200)
	policy.LockFile = filepath.Join(file, "lock")
	if err := s.client(t, policy).Get(t.Context(), Request{Read: accept}); err == nil || !strings.Contains(err.Error(), "writable") {
		t.Errorf("got %v", err)
	}
	s.wantStarts(t)
}

func TestRetryAfterHoldsEveryRequest(t *testing.T) {
	// The simulated clock starts at midnight on 1 January 2000.
	for _, header := range []string{"7", "Sat, 01 Jan 2000 00:00:07 GMT"} {
		synctest.Test(t, func(t *testing.T) {
			s := &service{reply: func(n int, r *http.Request) (*http.Response, error) {
				if n == 0 {
					return answer(r, 0, 429, header)
				}
				return answer(r, 0, 200, "")
			}}
			wantAll(t, getAll(t.Context(), 2, s.client(t, fast)), nil)
			s.wantStarts(t, 0, 7*second, 7*second+second/8)
		})
	}
}

func TestBackoffDoubles(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := answering(0, 502)
		wantAll(t, getAll(t.Context(), 1, s.client(t, fast)), ErrUnavailable)
		for i := range 3 {
			if gap, least := s.starts[i+1]-s.starts[i], fast.Backoff<<i; gap < least || gap > least*5/4 {
				t.Errorf("requests at %v", s.starts)
			}
		}
	})
}

func TestNoNetworkEndsTheWholeQueue(t *testing.T) {
	for name, connect := range map[string]time.Duration{"refused": 0, "slow DNS failure": 2 * second, "dropped": time.Hour} {
		for _, policy := range []Policy{slow, fast} {
			synctest.Test(t, func(t *testing.T) {
				s := &service{reply: func(_ int, r *http.Request) (*http.Response, error) {
					return nil, errors.Join(sleep(r.Context(), connect), errors.New(name))
				}}
				c := s.client(t, policy)
				wantAll(t, getAll(t.Context(), 12, c), ErrUnreachable)
				wantAll(t, getAll(t.Context(), 12, c), ErrUnreachable)
				if took := time.Since(s.epoch); took > 10*second {
					t.Errorf("%s, %s: gave up after %v", policy.Service, name, took)
				}
				time.Sleep(offlineRest)
				s.reply = answering(0, 200).reply
				wantAll(t, getAll(t.Context(), 2, c), nil)
			})
		}
	}
}

func TestOneFailedConnectionIsRetried(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := &service{reply: func(n int, r *http.Request) (*http.Response, error) {
			if n == 0 {
				return nil, errors.New("refused")
			}
			return answer(r, 0, 200, "")
		}}
		wantAll(t, getAll(t.Context(), 3, s.client(t, slow)), nil)
	})
}

func TestOverloadedServiceIsLeftAlone(t *testing.T) {
	for s, want := range map[*service]error{answering(0, 429): ErrThrottled, answering(time.Hour, 200): ErrUnavailable} {
		synctest.Test(t, func(t *testing.T) {
			wantAll(t, getAll(t.Context(), 10, s.client(t, slow)), want)
			if len(s.starts) > 2 {
				t.Errorf("requests at %v", s.starts)
			}
		})
	}
}

func TestOneDocumentsTroubleStaysThere(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := answering(0, 503)
		c := s.client(t, fast)
		wantAll(t, getAll(t.Context(), 1, c), ErrUnavailable)
		s.reply = answering(0, 200).reply
		wantAll(t, getAll(t.Context(), 1, c), nil)
	})
}

func TestSilentServiceEndsTheWholeQueue(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := answering(time.Hour, 200)
		wantAll(t, getAll(t.Context(), 20, s.client(t, fast)), ErrUnavailable)
		if took := time.Since(s.epoch); took > 4*fast.Timeout {
			t.Errorf("gave up after %v", took)
		}
	})
}

func TestCancellingEndsEveryWait(t *testing.T) {
	for _, s := range []*service{answering(time.Hour, 200), answering(0, 502)} {
		synctest.Test(t, func(t *testing.T) {
			ctx, cancel := context.WithCancel(t.Context())
			time.AfterFunc(second, cancel)
			wantAll(t, getAll(ctx, 3, s.client(t, slow)), context.Canceled)
			if took := time.Since(s.epoch); took != second {
				t.Errorf("returned after %v", took)
			}
		})
	}
}
