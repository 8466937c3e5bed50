package fetch

import (
	"context"
	"sync"
	"time"
)

const (
	// blip is how long tries may fail before that says anything about the service.
	blip = time.Second
	// offlineRest is how long a service counts as unreachable.
	offlineRest = 10 * time.Second
)

// A breaker lets one request's failure answer for those queued behind it, which
// would otherwise each wait their turn to find out the same.
type breaker struct {
	mu           sync.Mutex
	failingSince time.Time
	strikes      int
	firstStrike  time.Time
	until        time.Time
	open         context.Context // ends, with the failure as its cause, at a trip
	cancel       context.CancelCauseFunc
}

// watch returns a context that also ends when the breaker trips.
func (b *breaker) watch(parent context.Context) (context.Context, func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.open == nil || b.open.Err() != nil && !time.Now().Before(b.until) {
		b.open, b.cancel = context.WithCancelCause(context.Background())
		b.failingSince, b.strikes = time.Time{}, 0
	}
	open := b.open
	// Deriving from open makes a trip take effect before the failed request frees its slot.
	ctx, cancel := context.WithCancel(open)
	stop := context.AfterFunc(parent, cancel)
	if parent.Err() != nil {
		cancel()
	}
	return ctx, func() { stop(); cancel() }
}

func (b *breaker) trip(cause error, rest time.Duration) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.until = time.Now().Add(rest)
	b.cancel(cause)
}

// reached notes a try that connected, and returns how many in a row found the
// service overloaded, and for how long.
func (b *breaker) reached(overloaded bool) (strikes int, lasted time.Duration) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.failingSince = time.Time{}
	if b.strikes == 0 {
		b.firstStrike = time.Now()
	}
	if b.strikes++; !overloaded {
		b.strikes = 0
	}
	return b.strikes, time.Since(b.firstStrike)
}

func (b *breaker) unreachable(cause error) {
	b.mu.Lock()
	if b.failingSince.IsZero() {
		b.failingSince = time.Now()
	}
	lasting := time.Since(b.failingSince) >= blip
	b.mu.Unlock()
	if lasting {
		b.trip(cause, offlineRest)
	}
}
