package llm

import (
	"context"
	"errors"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// These tests run on a fake clock, with a function in place of the network.

const (
	token    = `data: {"choices":[{"delta":{"content":"a"}}]}` + "\n\n"
	roleOnly = `data: {"choices":[{"delta":{"role":"assistant","content":""}}]}` + "\n\n"
	stop     = `data: {"choices":[{"finish_reason":"stop"}]}` + "\n\n"
)

var hello = Request{Model: "m", Messages: []Message{{Role: User, Content: "Hello."}}}

type network struct {
	respond func(n int, r *http.Request) *http.Response
	start   time.Time
	mu      sync.Mutex
	sent    []time.Duration
}

func (n *network) RoundTrip(r *http.Request) (*http.Response, error) {
	n.mu.Lock()
	n.sent = append(n.sent, time.Since(n.start))
	count := len(n.sent)
	n.mu.Unlock()
	return n.respond(count, r), nil
}

func offline(t *testing.T, opts Options, respond func(int, *http.Request) *http.Response) (*Client, *network) {
	opts.BaseURL = "http://localhost"
	c, err := New(opts)
	if err != nil {
		t.Fatal(err)
	}
	n := &network{respond: respond, start: time.Now()}
	c.http.Transport = n
	return c, n
}

// slowly sends each part after a gap.
func slowly(r *http.Request, gap time.Duration, parts ...string) *http.Response {
	body, w := io.Pipe()
	go func() {
		for _, part := range parts {
			if err := sleep(r.Context(), gap); err != nil {
				w.CloseWithError(err)
				return
			}
			_, _ = io.WriteString(w, part)
		}
		w.Close()
	}()
	return &http.Response{StatusCode: http.StatusOK, Body: body}
}

func busy(status int, header, value string) *http.Response {
	return &http.Response{StatusCode: status, Header: http.Header{header: {value}}, Body: http.NoBody}
}

func TestRetryAfter(t *testing.T) {
	for _, tt := range []struct {
		status        int
		header, value string
	}{
		{429, "Retry-After", "40"},
		{402, "Retry-After", "40"},
		{429, "Retry-After-Ms", "40000"},
		{503, "Retry-After", "Sat, 01 Jan 2000 00:00:40 GMT"},
	} {
		synctest.Test(t, func(t *testing.T) {
			c, net := offline(t, Options{}, func(n int, r *http.Request) *http.Response {
				if n == 1 {
					return busy(tt.status, tt.header, tt.value)
				}
				return slowly(r, 0, token, stop)
			})
			var calls sync.WaitGroup
			for range 2 { // the second call is held back too
				calls.Go(func() { _, _ = c.Chat(t.Context(), hello) })
				time.Sleep(time.Second)
			}
			calls.Wait()
			if want := []time.Duration{0, 40 * time.Second, 40 * time.Second}; !slices.Equal(net.sent, want) {
				t.Errorf("%v: sent at %v", tt, net.sent)
			}
		})
	}
}

func TestLongRetryAfterIsASpentQuota(t *testing.T) {
	c, net := offline(t, Options{}, func(int, *http.Request) *http.Response { return busy(429, "Retry-After", "7200") })
	if _, err := c.Chat(t.Context(), hello); Code(err) != Quota || len(net.sent) != 1 || !strings.Contains(err.Error(), "2h") {
		t.Errorf("%v after %d requests", err, len(net.sent))
	}
}

func TestLimitsAreShared(t *testing.T) {
	const s = time.Second
	for opts, want := range map[Options][]time.Duration{
		{RequestsPerMinute: 30}: {0, 2 * s, 4 * s, 6 * s},
		{MaxInFlight: 2}:        {0, 0, 10 * s, 10 * s},
	} {
		synctest.Test(t, func(t *testing.T) {
			c, net := offline(t, opts, func(_ int, r *http.Request) *http.Response { return slowly(r, 10*s, token+stop) })
			var calls sync.WaitGroup
			for range want {
				calls.Go(func() { _, _ = c.Chat(t.Context(), hello) })
			}
			calls.Wait()
			if !slices.Equal(net.sent, want) {
				t.Errorf("%+v: sent at %v", opts, net.sent)
			}
		})
	}
}

func TestTimeouts(t *testing.T) {
	alive := func(minutes int) []string { return slices.Repeat([]string{": alive\n\n"}, minutes) }
	for _, tt := range []struct {
		name  string
		parts []string // a minute apart
		want  string
	}{
		{"a slow start", slices.Concat([]string{roleOnly}, alive(25), []string{token, stop}), ""},
		{"a slow writer", append(slices.Repeat([]string{token}, 90), stop), ""},
		{"no start", append(alive(31), token, stop), "nothing for 30m"},
		{"a stall", slices.Concat([]string{token}, alive(6), []string{stop}), "nothing for 5m"},
	} {
		synctest.Test(t, func(t *testing.T) {
			c, _ := offline(t, Options{}, func(_ int, r *http.Request) *http.Response { return slowly(r, time.Minute, tt.parts...) })
			_, err := c.Chat(t.Context(), hello)
			if (err == nil) != (tt.want == "") || err != nil && !strings.Contains(err.Error(), tt.want) {
				t.Errorf("%s: %v", tt.name, err)
			}
		})
	}
}

func TestCancelledMidStream(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, _ := offline(t, Options{}, func(_ int, r *http.Request) *http.Response { return slowly(r, time.Minute, token, stop) })
		ctx, cancel := context.WithTimeout(t.Context(), 90*time.Second)
		defer cancel()
		if reply, err := c.Chat(ctx, hello); !errors.Is(err, context.DeadlineExceeded) || reply.Message.Content != "" {
			t.Errorf("got %+v, %v", reply, err)
		}
	})
}
