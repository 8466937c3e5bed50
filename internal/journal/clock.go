package journal

import (
	"sync"
	"time"
)

// A clock measures active time. It stands still while a person is being asked.
type clock struct {
	mu      sync.Mutex
	banked  time.Duration // the reading when it last stopped
	since   time.Time     // when it last started
	waiting int
}

func startClock(at time.Duration) *clock { return &clock{banked: at, since: time.Now()} }

func (c *clock) read() time.Duration {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.waiting > 0 {
		return c.banked
	}
	return c.banked + time.Since(c.since)
}

// suspend stops the clock until the returned function is called.
func (c *clock) suspend() (resume func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.waiting == 0 {
		c.banked += time.Since(c.since)
	}
	c.waiting++
	return func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.waiting--
		c.since = time.Now()
	}
}
