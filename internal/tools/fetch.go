package tools

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"litreview/citations"
	"litreview/internal/journal"
	"litreview/internal/record"
	"litreview/sources"
)

// An Extent says how much of a paper was read, and if only its abstract, why.
type Extent string

// The extents.
const (
	FullText Extent = "full_text"
	NotOpen  Extent = "not_open" // the source has only the record
	Capped   Extent = "capped"   // the run had had its share of slow full texts
	Failed   Extent = "failed"   // the source failed to give the text
)

// A Reading is a paper as a run read it.
type Reading struct {
	Document *citations.Document
	Extent   Extent
	Error    string // why it Failed, unless time ran out
	// other is a lesser reading that a parallel branch made, whose handles stay good.
	other *citations.Document
}

// HasText reports whether there was anything to read, if only an abstract.
func (r Reading) HasText() bool {
	p := r.Document.Paper()
	return len(p.Abstract)+len(p.Body) > 0
}

// with returns the fuller of two readings of one paper.
func (r Reading) with(other Reading) Reading {
	if other.Extent == FullText {
		r, other = other, r
	}
	r.other = other.Document
	return r
}

// Reading returns a paper that has been read.
func (k *Kit) Reading(id string) (Reading, bool) {
	if r, ok := k.readings[id]; ok {
		return r, true
	}
	p, _ := k.Paper(id)
	r, ok := k.readings[p.ID]
	return r, ok
}

// Readings returns a reading of every found paper that has been read, in the order found.
func (k *Kit) Readings() []Reading {
	var all []Reading
	byPaper := k.ReadingsByPaper()
	for _, p := range k.Papers() {
		if r, ok := byPaper[p.ID]; ok {
			all = append(all, r)
		}
	}
	return all
}

// ReadingsByPaper returns the readings under the ids that [Kit.Papers] has now.
// A paper that a later merge renamed keeps its reading, until it is read under its new id.
func (k *Kit) ReadingsByPaper() map[string]Reading {
	byPaper := map[string]Reading{}
	for _, id := range slices.Sorted(maps.Keys(k.readings)) {
		r := k.readings[id]
		now := k.Merged(r.Document.Paper()).ID
		if _, taken := byPaper[now]; !taken || now == id {
			byPaper[now] = r
		}
	}
	return byPaper
}

// parallelFetches bounds the texts asked for at once. Each source also paces itself.
const parallelFetches = 12

// Open reads found papers, given best first, and returns them in that order. A paper
// whose full text cannot be had is read as its abstract, and its Reading says why.
func (k *Kit) Open(ctx context.Context, ids ...string) ([]Reading, error) {
	// Paced papers share the first queue, so that they come best first, behind the other work.
	queues := [][]sources.Paper{nil}
	var seen []string
	for _, id := range ids {
		if _, ok := k.Reading(id); ok {
			continue
		}
		p, ok := k.Paper(id)
		if !ok {
			return nil, unknownPaper(id)
		}
		if slices.Contains(seen, p.ID) {
			continue
		}
		seen = append(seen, p.ID)
		s, _ := k.source(p.Source)
		switch _, isPaced := s.(sources.Pacer); {
		case len(p.Body) > 0:
			k.readings[p.ID] = AsFound(p, FullText)
		case !p.HasFullText || s == nil:
			k.readings[p.ID] = AsFound(p, NotOpen)
		case !isPaced:
			queues = append(queues, []sources.Paper{p})
		case k.paced < k.opts.PacedTexts:
			queues[0], k.paced = append(queues[0], p), k.paced+1
		default:
			k.readings[p.ID] = AsFound(p, Capped)
		}
	}
	if err := k.fetchQueues(ctx, slices.DeleteFunc(queues, func(q []sources.Paper) bool { return len(q) == 0 })); err != nil {
		return nil, err
	}
	readings := make([]Reading, len(ids))
	for i, id := range ids {
		readings[i], _ = k.Reading(id)
	}
	return readings, nil
}

func (k *Kit) fetchQueues(ctx context.Context, queues [][]sources.Paper) error {
	if len(queues) == 0 {
		return nil
	}
	fetched, err := journal.Map(ctx, k.scope, "fetch", parallelFetches, queues,
		func(ctx context.Context, scope *journal.Scope, queue []sources.Paper) ([]Reading, error) {
			var readings []Reading
			for _, p := range queue {
				r, err := k.fetch(ctx, scope, p)
				if err != nil {
					return nil, err
				}
				readings = append(readings, r)
			}
			return readings, nil
		})
	if err != nil {
		return err
	}
	for _, r := range slices.Concat(fetched...) {
		k.readings[r.Document.Paper().ID] = r
		k.late = k.late || r.Extent == Failed && r.Error == ""
	}
	return nil
}

// AsFound returns the reading of a paper's record, with no text fetched for it.
func AsFound(p sources.Paper, extent Extent) Reading {
	return Reading{Document: citations.Cut(record.WithoutExcerpt(p)), Extent: extent}
}

// Unread returns the reading of a paper whose text could not be fetched.
func Unread(p sources.Paper, cause error) Reading {
	r := AsFound(p, Failed)
	r.Error = cause.Error()
	return r
}

func (k *Kit) fetch(ctx context.Context, scope *journal.Scope, p sources.Paper) (Reading, error) {
	s, _ := k.source(p.Source)
	call := journal.Call{Kind: journal.Source, Name: p.Source + ".fetch", Input: []string{p.ID, p.URL}, Label: p.ID}
	saved, err := journal.Step(ctx, scope, call, func(ctx context.Context) ([]byte, error) { return k.cachedText(ctx, s, p) })
	if journal.IsControl(err) {
		return Reading{}, err
	}
	var text sources.Paper
	if err == nil {
		err = json.Unmarshal(saved, &text)
	}
	switch {
	case journal.Code(err) == OutOfTime:
		return AsFound(p, Failed), nil
	case err != nil:
		return Unread(p, err), nil
	case len(text.Body) == 0:
		return AsFound(p, NotOpen), nil
	}
	// The record is newer than a cached text, and may know of a retraction.
	return Reading{Document: citations.Cut(record.WithText(p, text)), Extent: FullText}, nil
}

// How long the cache is trusted. A text that was not open may become so.
const (
	textAge   = 90 * 24 * time.Hour
	noTextAge = 7 * 24 * time.Hour
)

var noText = []byte("{}")

// cachedText returns a paper's full text as JSON, or noText if the source has none.
func (k *Kit) cachedText(ctx context.Context, s sources.Source, p sources.Paper) ([]byte, error) {
	remote, ok := s.(sources.Remote)
	if !ok || k.opts.Cache == nil {
		return k.fetchText(ctx, s, p)
	}
	key := fmt.Sprintf("%s %s %s", remote.Address(), p.ID, p.URL)
	for _, kept := range []struct {
		prefix string
		age    time.Duration
	}{{textKey, textAge}, {noTextKey, noTextAge}} {
		if text, err := k.opts.Cache.CacheGet(ctx, kept.prefix+key, kept.age); err != nil || text != nil {
			return text, err
		}
	}
	text, err := k.fetchText(ctx, s, p)
	if err != nil {
		return nil, err
	}
	if slices.Equal(text, noText) {
		return text, k.opts.Cache.CachePut(ctx, noTextKey+key, text)
	}
	return text, k.opts.Cache.CachePut(ctx, textKey+key, text)
}

// The cache's keys begin with these. A new number makes every paper be read afresh.
const (
	textKey   = "text/1 "
	noTextKey = "none/1 "
)

func (k *Kit) fetchText(ctx context.Context, s sources.Source, p sources.Paper) ([]byte, error) {
	if pacer, ok := s.(sources.Pacer); ok && pacer.FetchDelay() > 0 {
		k.progress(fmt.Sprintf("%s from %s, which allows a page every %s", p.ID, s.Name(), pacer.FetchDelay()))
	}
	text, err := inTime(ctx, k, func(ctx context.Context) (sources.Paper, error) { return s.Fetch(ctx, p) })
	if errors.Is(err, sources.ErrNoFullText) {
		return noText, nil
	}
	if err != nil {
		return nil, err
	}
	return json.Marshal(text)
}
