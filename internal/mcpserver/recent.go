package mcpserver

import (
	"slices"
	"sync"
	"time"

	"litreview/sources"
)

// How many records are remembered, and for how long. An older one may have been retracted since.
const (
	maxRecent = 500
	recentAge = time.Hour
)

// recent holds the records last found, so that reading one costs no request for its record.
type recent struct {
	mu      sync.Mutex
	records []dated // oldest first
}

type dated struct {
	paper sources.Paper
	found time.Time
}

// add remembers records. One that comes with its text is large, and cheap to ask for again.
func (r *recent) add(now time.Time, papers ...sources.Paper) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, p := range papers {
		r.records = slices.DeleteFunc(r.records, func(d dated) bool { return d.paper.ID == p.ID })
		if len(p.Body) == 0 {
			r.records = append(r.records, dated{p, now})
		}
	}
	r.records = slices.Delete(r.records, 0, max(0, len(r.records)-maxRecent))
}

func (r *recent) find(now time.Time, id string) (sources.Paper, bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, d := range r.records {
		if d.paper.ID == id && now.Sub(d.found) < recentAge {
			return d.paper, true
		}
	}
	return sources.Paper{}, false
}
