package fetch

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/gofrs/flock"
	"golang.org/x/sync/semaphore"
)

const (
	lockPoll    = 10 * time.Millisecond
	lockTimeout = 5 * time.Second
)

// A pacer keeps requests an interval apart, first come first served. It books
// nothing ahead, so a request that is cancelled or killed delays no other.
type pacer struct {
	interval time.Duration
	lockFile string
	queue    *semaphore.Weighted

	mu   sync.Mutex
	next time.Time
}

func newPacer(interval time.Duration, lockFile string) *pacer {
	return &pacer{interval: interval, lockFile: lockFile, queue: semaphore.NewWeighted(1)}
}

// wait returns when a request may start, and counts it as started.
func (p *pacer) wait(ctx context.Context) error {
	if err := p.queue.Acquire(ctx, 1); err != nil {
		return err
	}
	defer p.queue.Release(1)
	for {
		p.mu.Lock()
		delay := time.Until(p.next)
		p.mu.Unlock()
		if delay <= 0 && p.lockFile != "" && p.interval > 0 {
			var err error
			if delay, err = p.claim(ctx); err != nil {
				return fmt.Errorf("cannot share the pace of requests with other runs: %w; make %s writable", err, filepath.Dir(p.lockFile))
			}
		}
		if delay <= 0 {
			p.hold(p.interval)
			return nil
		}
		if err := sleep(ctx, delay); err != nil {
			return err
		}
	}
}

// hold lets no request start for a while.
func (p *pacer) hold(d time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if next := time.Now().Add(d); next.After(p.next) {
		p.next = next
	}
}

// claim takes the turn that processes share, or says how long it is until the next.
// The lock is never held across a wait, so a suspended process does not block the rest.
func (p *pacer) claim(ctx context.Context) (time.Duration, error) {
	if err := os.MkdirAll(filepath.Dir(p.lockFile), 0o700); err != nil {
		return 0, err
	}
	ctx, cancel := context.WithTimeout(ctx, lockTimeout)
	defer cancel()
	lock := flock.New(p.lockFile)
	if _, err := lock.TryLockContext(ctx, lockPoll); err != nil {
		return 0, fmt.Errorf("lock %s: %w", p.lockFile, err)
	}
	defer lock.Close()

	// The time has a file of its own, because Windows lets nobody write to a locked one.
	stamp := p.lockFile + ".time"
	text, err := os.ReadFile(stamp)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return 0, err
	}
	now, delay := time.Now(), time.Duration(0)
	if last, err := time.Parse(time.RFC3339Nano, string(text)); err == nil {
		switch since := now.Sub(last); {
		case since < 0: // the clock was set back: count from now
			delay = p.interval
		case since < p.interval:
			return p.interval - since, nil
		}
	}
	return delay, os.WriteFile(stamp, []byte(now.Format(time.RFC3339Nano)), 0o600)
}
