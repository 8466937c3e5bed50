// Package fetch gets documents from a public service politely: paced, bounded and retried.
package fetch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"time"

	"golang.org/x/sync/semaphore"
)

const (
	loopbackBackoff = 10 * time.Millisecond
	// maxRetryAfter is the longest wait that a service may ask for. Past it, a request fails at once.
	maxRetryAfter = 30 * time.Second
)

// A Policy says how a service is to be treated. On a loopback address, Interval,
// InFlight and Rest do not apply, and Backoff is short.
type Policy struct {
	// Service is the name that errors use.
	Service string
	// Interval is the least time from the start of one request to the start of the next.
	Interval time.Duration
	// LockFile, if set, shares Interval among all processes that name it.
	LockFile string
	// InFlight bounds the requests under way. A retry runs alone. Zero is no bound.
	InFlight int
	// Attempts bounds the tries of one request. Backoff is the first wait between them, and doubles.
	Attempts int
	Backoff  time.Duration
	// Rest is how long the service is left alone once it has throttled or ignored
	// Strikes tries in a row, over more than a moment. Requests meanwhile fail at once.
	Rest    time.Duration
	Strikes int
	// Timeout bounds one try, and MaxBytes its reply after decompression.
	Timeout  time.Duration
	MaxBytes int64
}

// A Client gets documents from one service. It is safe for concurrent use.
type Client struct {
	base     *url.URL
	policy   Policy
	loopback bool
	http     *http.Client
	slots    *semaphore.Weighted
	pacer    *pacer
	breaker  breaker
}

// New returns a client for the service at an http or https address. It touches neither network nor disk.
func New(address string, policy Policy) (*Client, error) {
	base, err := url.Parse(strings.TrimSpace(address))
	if err != nil || base.Hostname() == "" || base.Scheme != "http" && base.Scheme != "https" || base.RawQuery != "" || base.Fragment != "" {
		// The address is not repeated, as it may hold a password.
		return nil, fmt.Errorf("the address for %s is not valid: give one like https://host/path, with no ? or #", policy.Service)
	}
	c := &Client{base: base, loopback: isLoopback(base.Hostname()), http: newHTTPClient()}
	if c.loopback {
		policy.Interval, policy.InFlight, policy.Rest, policy.Backoff = 0, 0, 0, loopbackBackoff
	}
	c.policy = policy
	c.slots = semaphore.NewWeighted(int64(policy.InFlight))
	c.pacer = newPacer(policy.Interval, policy.LockFile)
	return c, nil
}

func isLoopback(host string) bool {
	addr, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && addr.IsLoopback()
}

// Interval returns the pace that is kept, which is zero on loopback.
func (c *Client) Interval() time.Duration { return c.policy.Interval }

// A Request is one document to get.
type Request struct {
	// Path follows the client's address. The caller must have checked any part that is not its own.
	Path   string
	Query  url.Values
	Accept string
	// Read is given the body of each reply with status 200. An error from it is a bad
	// reply that is worth another try, unless [Refused], [Throttled] or [Unusable] made it.
	Read func(body []byte) error
	// FinalStatus is a status that would be retried, and for this document should not be.
	FinalStatus int
}

// Get tries a request until Read accepts a reply. It returns the context's
// error if that ended it, and an [*Error] if the service failed.
func (c *Client) Get(ctx context.Context, r Request) error {
	// The breaker ends waits. It leaves alone a request that is under way.
	waiting, release := c.breaker.watch(ctx)
	defer release()
	for attempt := 1; ; attempt++ {
		leave, err := c.admit(waiting, attempt)
		if err != nil {
			return cmp.Or(ctx.Err(), context.Cause(waiting), err)
		}
		failure, retryAfter := c.try(ctx, r)
		if ctx.Err() != nil && failure != nil {
			leave()
			return ctx.Err()
		}
		c.learn(failure, retryAfter)
		leave()
		if failure == nil {
			return nil
		}
		if failure.final || attempt >= c.policy.Attempts || retryAfter > maxRetryAfter {
			return failure
		}
		backoff := c.policy.Backoff << (attempt - 1)
		if sleep(waiting, max(retryAfter, backoff+rand.N(backoff/4+1))) != nil {
			return cmp.Or(ctx.Err(), error(failure))
		}
	}
}

// admit waits for a free slot and then for the pacer.
func (c *Client) admit(ctx context.Context, attempt int) (leave func(), err error) {
	weight := int64(c.policy.InFlight)
	if attempt == 1 {
		weight = min(weight, 1)
	}
	if err := c.slots.Acquire(ctx, weight); err != nil {
		return nil, err
	}
	leave = func() { c.slots.Release(weight) }
	if err := c.pacer.wait(ctx); err != nil {
		leave()
		return nil, err
	}
	return leave, nil
}

// learn applies what one try says about the service to the other requests.
func (c *Client) learn(failure *Error, retryAfter time.Duration) {
	switch {
	case c.loopback:
		return
	case failure != nil && errors.Is(failure, ErrUnreachable):
		c.breaker.unreachable(failure)
		return
	}
	strikes, lasted := c.breaker.reached(failure != nil && overloaded(failure))
	switch {
	case failure == nil:
	case retryAfter > maxRetryAfter:
		c.breaker.trip(failure, min(retryAfter, time.Hour))
	case c.policy.Rest > 0 && strikes >= c.policy.Strikes && lasted >= blip:
		c.breaker.trip(failure, c.policy.Rest)
	case retryAfter > 0:
		c.pacer.hold(retryAfter)
	}
}

// overloaded tells the whole service's trouble from one document's.
func overloaded(e *Error) bool {
	return errors.Is(e, ErrThrottled) ||
		errors.Is(e, ErrUnavailable) && (e.Status == 0 || e.Status == http.StatusServiceUnavailable)
}

func sleep(ctx context.Context, d time.Duration) error {
	timer := time.NewTimer(d)
	defer timer.Stop()
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-timer.C:
		return nil
	}
}

// Address returns the base address without any user, password or query.
func (c *Client) Address() string {
	return (&url.URL{Scheme: c.base.Scheme, Host: c.base.Host, Path: c.base.Path}).String()
}
