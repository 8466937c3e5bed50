package fetch

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"runtime/debug"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// connectTimeout covers DNS, TCP and TLS. Two of them tell that there is no network.
	connectTimeout = 4500 * time.Millisecond
	maxRedirects   = 5
	maxErrorBody   = 64 << 10
)

var userAgent = sync.OnceValue(func() string {
	version := "devel"
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v") {
		version = info.Main.Version
	}
	return "litreview/" + version + " (literature review tool)"
})

func newHTTPClient() *http.Client {
	return &http.Client{
		Transport: &http.Transport{
			Proxy:               http.ProxyFromEnvironment,
			MaxIdleConnsPerHost: 16,
			IdleConnTimeout:     time.Minute,
			TLSHandshakeTimeout: connectTimeout,
		},
		CheckRedirect: func(next *http.Request, via []*http.Request) error {
			first := via[0].URL
			if len(via) > maxRedirects || next.URL.Host != first.Host || next.URL.Scheme != first.Scheme && next.URL.Scheme != "https" {
				return http.ErrUseLastResponse
			}
			return nil
		},
	}
}

// try sends a request once, and returns any wait that the service asked for.
func (c *Client) try(ctx context.Context, r Request) (failure *Error, retryAfter time.Duration) {
	resp, body, failure := c.send(ctx, r)
	switch {
	case failure != nil:
	case resp.StatusCode != http.StatusOK:
		failure = statusError(resp.StatusCode, body)
		failure.final = failure.final || resp.StatusCode == r.FinalStatus
		if !failure.final {
			retryAfter = parseRetryAfter(resp.Header.Get("Retry-After"))
		}
		if retryAfter > 0 {
			failure.Detail += fmt.Sprintf(", asking for a wait of %v", retryAfter.Round(time.Second))
		}
	case int64(len(body)) > c.policy.MaxBytes:
		failure = &Error{Kind: ErrBadReply, Detail: fmt.Sprintf("it is over the limit of %d MB", c.policy.MaxBytes>>20), final: true}
	default:
		err := r.Read(body)
		if err == nil {
			return nil, 0
		}
		if !errors.As(err, &failure) {
			failure = &Error{Kind: ErrBadReply, Detail: err.Error()}
		}
	}
	failure.Service, failure.Host = c.policy.Service, c.base.Host
	return failure, retryAfter
}

// A head is what matters of a reply besides its body.
type head struct {
	StatusCode int
	Header     http.Header
}

// send reads at most one byte more than the limit, which shows that a reply is over it.
func (c *Client) send(ctx context.Context, r Request) (head, []byte, *Error) {
	ctx, cancel := context.WithTimeout(ctx, c.policy.Timeout)
	defer cancel()
	var connected atomic.Bool
	watchdog := time.AfterFunc(connectTimeout, func() {
		if !connected.Load() {
			cancel()
		}
	})
	defer watchdog.Stop()
	ctx = httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{GotConn: func(httptrace.GotConnInfo) { connected.Store(true) }})

	failed := func(err error) (head, []byte, *Error) {
		if wrapper, ok := errors.AsType[*url.Error](err); ok {
			err = wrapper.Err // the wrapper holds the whole address
		}
		e := &Error{Kind: ErrUnavailable, Detail: "the connection broke: " + err.Error()}
		switch {
		case !connected.Load() && ctx.Err() != nil:
			e.Kind, e.Detail = ErrUnreachable, "connecting timed out"
		case !connected.Load():
			e.Kind, e.Detail = ErrUnreachable, err.Error()
		case ctx.Err() != nil:
			e.Detail = fmt.Sprintf("no whole reply within %v", c.policy.Timeout)
		}
		return head{}, nil, e
	}

	address := c.base.JoinPath(r.Path)
	address.RawQuery = r.Query.Encode()
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, address.String(), nil)
	if err != nil {
		return failed(err)
	}
	req.Header.Set("Accept", r.Accept)
	req.Header.Set("User-Agent", userAgent())
	resp, err := c.http.Do(req)
	if err != nil {
		return failed(err)
	}
	defer resp.Body.Close()
	limit := c.policy.MaxBytes + 1
	if resp.StatusCode != http.StatusOK {
		limit = maxErrorBody
	}
	body, err := io.ReadAll(io.LimitReader(resp.Body, limit))
	if err != nil && resp.StatusCode == http.StatusOK {
		return failed(err)
	}
	return head{resp.StatusCode, resp.Header}, body, nil
}

func statusError(status int, body []byte) *Error {
	e := &Error{Status: status, Body: body, Detail: strings.TrimSpace(fmt.Sprintf("HTTP %d %s", status, http.StatusText(status)))}
	switch {
	// arXiv's edge throttles with 406.
	case status == http.StatusTooManyRequests, status == http.StatusNotAcceptable:
		e.Kind = ErrThrottled
	case status >= 500, status == http.StatusRequestTimeout:
		e.Kind = ErrUnavailable
	case status >= 400:
		e.Kind, e.final = ErrRefused, true
	case status >= 300:
		e.Kind, e.final = ErrBadReply, true
		e.Detail += ", which leads to another site or in a circle"
	default:
		e.Kind = ErrBadReply
	}
	return e
}

// parseRetryAfter reads seconds or a date. Anything else asks for no wait.
func parseRetryAfter(value string) time.Duration {
	if seconds, err := strconv.ParseUint(value, 10, 32); err == nil || errors.Is(err, strconv.ErrRange) {
		return time.Duration(seconds) * time.Second
	}
	if date, err := http.ParseTime(value); err == nil {
		return max(time.Until(date), 0)
	}
	return 0
}
