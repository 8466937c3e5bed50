package verify

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"

	"litreview/citations"
	"litreview/internal/journal"
	"litreview/internal/record"
	"litreview/internal/tools"
	"litreview/sources"
)

// pacedTexts is how many full texts an audit takes from sources that make one wait for each.
const pacedTexts = 20

// read reads each cited paper once.
func (a *auditor) read(ctx context.Context) error {
	var papers []sources.Paper
	citing := map[string][]*work{}
	capped, paced := map[string]bool{}, 0
	for _, w := range a.works {
		if w.paper == nil || !w.cited || w.isMistaken() {
			continue
		}
		id := w.paper.ID
		if citing[id] = append(citing[id], w); len(citing[id]) > 1 {
			continue
		}
		papers = append(papers, *w.paper)
		if pacer, ok := a.source(*w.paper).(sources.Pacer); ok && pacer.FetchDelay() > 0 {
			paced++
			capped[id] = paced > pacedTexts
		}
	}
	if paced > pacedTexts {
		a.warn("%d papers are from a source that is slow to give full texts. Past the first %d, only abstracts were read.", paced, pacedTexts)
	}
	var started atomic.Int64
	return each(ctx, papers, func(_ int, p sources.Paper) {
		a.progress("reading %s (%d of %d)", p.ID, started.Add(1), len(papers))
		var reading tools.Reading
		if capped[p.ID] {
			reading = tools.AsFound(p, tools.Capped)
		} else if reading = a.fetch(ctx, p); reading.Extent == tools.Failed {
			a.warn("Only the abstract of %s was read: %s", p.ID, reading.Error)
		}
		text := newPaperText(reading)
		for _, w := range citing[p.ID] {
			w.text, w.extent = text, reading.Extent
		}
	})
}

func (a *auditor) source(p sources.Paper) sources.Source {
	return a.Sources[slices.IndexFunc(a.Sources, func(s sources.Source) bool { return s.Name() == p.Source })]
}

// fetch returns as much of a paper as its source gives.
func (a *auditor) fetch(ctx context.Context, p sources.Paper) tools.Reading {
	s := a.source(p)
	text, err := p, error(nil)
	if remote, ok := s.(sources.Remote); ok {
		var reading tools.Reading
		if reading, err = a.fetchCached(ctx, resolved{s, remote, p}); err == nil {
			return reading
		}
	} else if len(p.Body) == 0 && p.HasFullText {
		text, err = s.Fetch(ctx, p)
	}
	switch {
	case err != nil && !errors.Is(err, sources.ErrNoFullText):
		return tools.Unread(p, err)
	case err != nil || len(text.Body) == 0:
		return tools.AsFound(p, tools.NotOpen)
	}
	return tools.Reading{Document: citations.Cut(record.WithText(p, text)), Extent: tools.FullText}
}

// fetchCached reads through the tools, so that an audit shares the cache of the run that it checks.
func (a *auditor) fetchCached(ctx context.Context, s resolved) (tools.Reading, error) {
	kit := tools.New(tools.Options{Sources: []sources.Source{s}, Cache: a.Cache}, journal.Discard().Root())
	p, err := kit.Resolve(ctx, s.paper.ID)
	if err != nil {
		return tools.Reading{}, err
	}
	readings, err := kit.Open(ctx, p.ID)
	if err != nil {
		return tools.Reading{}, err
	}
	return readings[0], nil
}

// A resolved is a remote source that need not be asked again for a paper's record.
type resolved struct {
	sources.Source
	sources.Remote
	paper sources.Paper
}

func (r resolved) Resolve(context.Context, []sources.IDs) ([]sources.Paper, error) {
	return []sources.Paper{r.paper}, nil
}
