package llm

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/url"
	"strconv"
	"time"
)

const (
	maxRequestBytes = 32 << 20
	maxReplyBytes   = 128 << 20 // a stream spends about 300 bytes on a token
	maxErrorBytes   = 64 << 10
	maxBackoff      = 30 * time.Second
	maxRetryAfter   = 2 * time.Minute // a longer wait counts as a spent quota
)

var errSilent = errors.New("silent for too long")

// A replyReader reads a body that came with status 200. It calls progress when
// the model has written something, which a keep-alive does not show.
type replyReader func(body io.Reader, progress func()) error

// post sends body until read accepts the reply or trying again cannot help.
func (c *Client) post(ctx context.Context, url string, body []byte, read replyReader) error {
	if len(body) > maxRequestBytes {
		return &fault{code: ContextOverflow, detail: fmt.Sprintf("the request is over %d MB", maxRequestBytes>>20)}
	}
	backoff := c.opts.Backoff
	for attempt := 1; ; attempt++ {
		err := c.attempt(ctx, url, body, read)
		var f *fault
		if !errors.As(err, &f) || attempt >= min(f.attempts, c.opts.Attempts) {
			return err
		}
		if f.wait == 0 {
			if err := sleep(ctx, backoff+rand.N(backoff/4+1)); err != nil {
				return err
			}
			backoff = min(2*backoff, maxBackoff)
		}
	}
}

func (c *Client) attempt(ctx context.Context, url string, body []byte, read replyReader) error {
	select {
	case c.slots <- struct{}{}:
		defer func() { <-c.slots }()
	case <-ctx.Done():
		return ctx.Err()
	}
	if err := c.waitTurn(ctx); err != nil {
		return err
	}

	watched, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	patience := c.opts.FirstTokenTimeout
	watchdog := time.AfterFunc(patience, func() { cancel(errSilent) })
	defer watchdog.Stop()
	err := c.exchange(watched, url, body, read, func() {
		patience = c.opts.IdleTimeout
		watchdog.Reset(patience)
	})

	var f *fault
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return ctx.Err()
	case watched.Err() != nil:
		return &fault{code: Unreachable, detail: fmt.Sprintf("it wrote nothing for %v", patience), attempts: 2}
	case !errors.As(err, &f):
		return networkFault(err)
	case f.attempts > 0 && f.wait > maxRetryAfter:
		return &fault{code: Quota, status: f.status, detail: fmt.Sprintf("it asks for a wait of %v: %s", f.wait.Round(time.Second), f.detail)}
	case f.attempts > 0 && f.wait > 0:
		c.holdOff(f.wait)
	}
	return f
}

func (c *Client) exchange(ctx context.Context, url string, body []byte, read replyReader, progress func()) error {
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, url, bytes.NewReader(body))
	if err != nil {
		return err
	}
	req.Header.Set("Content-Type", "application/json")
	req.Header.Set("Accept", "application/json, text/event-stream")
	req.Header.Set("User-Agent", "litreview")
	if c.opts.APIKey != "" {
		req.Header.Set("Authorization", "Bearer "+c.opts.APIKey)
	}
	resp, err := c.http.Do(req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		text, _ := io.ReadAll(io.LimitReader(resp.Body, maxErrorBytes)) // the status says enough without it
		return classify(resp.StatusCode, retryAfter(resp.Header), text)
	}
	return read(http.MaxBytesReader(nil, resp.Body, maxReplyBytes), progress)
}

func networkFault(err error) *fault {
	if wrapper, ok := errors.AsType[*url.Error](err); ok {
		err = wrapper.Err
	}
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return &fault{code: BadReply, detail: fmt.Sprintf("it is over %d MB", maxReplyBytes>>20)}
	}
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok || errors.Is(err, http.ErrSchemeMismatch) {
		return &fault{code: Unreachable, detail: err.Error()}
	}
	return &fault{code: Unreachable, detail: err.Error(), attempts: 3}
}

// holdOff keeps every call back for d, since the server's limit covers them all.
func (c *Client) holdOff(d time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if until := time.Now().Add(d); until.After(c.notBefore) {
		c.notBefore = until
	}
}

func (c *Client) quietFor() time.Duration {
	c.mu.Lock()
	defer c.mu.Unlock()
	return time.Until(c.notBefore)
}

// waitTurn waits out the server's pause and then the user's rate limit.
func (c *Client) waitTurn(ctx context.Context) error {
	for {
		if err := sleep(ctx, c.quietFor()); err != nil {
			return err
		}
		turn := c.limiter.Reserve()
		if err := sleep(ctx, turn.Delay()); err != nil {
			turn.Cancel()
			return err
		}
		if c.quietFor() <= 0 {
			return nil
		}
	}
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
	return ctx.Err()
}

// retryAfter returns the wait that h asks for, or 0.
func retryAfter(h http.Header) time.Duration {
	if d := parseWait(h.Get("Retry-After-Ms"), time.Millisecond); d > 0 {
		return d
	}
	if when, err := http.ParseTime(h.Get("Retry-After")); err == nil {
		return max(time.Until(when), 0)
	}
	return parseWait(h.Get("Retry-After"), time.Second)
}

func parseWait(number string, unit time.Duration) time.Duration {
	if n, err := strconv.ParseFloat(number, 64); err == nil && n > 0 {
		return time.Duration(min(n, 1e9) * float64(unit))
	}
	return 0
}
