package shelf

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"litreview/internal/paperfile"
	"litreview/sources"
)

// A fetcher is what an adder has learnt of its sources.
type fetcher struct {
	answered bool
	// down holds why a source is no longer asked, and unasked how many papers that has left out.
	down    map[string]error
	unasked map[string]int
}

// parallelFetches bounds the texts asked for at once. Each source also paces itself.
const parallelFetches = 8

// fetch joins each entry that has an identifier with what the sources hold of it.
func (a *adder) fetch(ctx context.Context, entries []*entry) error {
	if len(a.Fetch) == 0 {
		return nil
	}
	if a.fetcher.down == nil {
		a.fetcher = fetcher{down: map[string]error{}, unasked: map[string]int{}}
	}
	entries = slices.DeleteFunc(slices.Clone(entries), func(e *entry) bool { return e.Paper.IDs == sources.IDs{} })
	unsure := map[*entry]bool{}
	for _, source := range a.Fetch {
		asked := slices.DeleteFunc(slices.Clone(entries), func(e *entry) bool { return !serves(source, e.Paper.IDs) })
		resolver, ok := source.(sources.Resolver)
		if !ok || len(asked) == 0 {
			continue
		}
		ids := make([]sources.IDs, len(asked))
		for i, e := range asked {
			ids[i] = e.Paper.IDs
		}
		var records []sources.Paper
		err := a.fetcher.down[source.Name()]
		if err == nil {
			records, err = resolver.Resolve(ctx, ids)
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil {
			a.fetcher.down[source.Name()] = err
			a.fetcher.unasked[source.Name()] += len(asked)
			for _, e := range asked {
				unsure[e] = true
			}
			continue
		}
		a.fetcher.answered = true
		if err := a.fetchTexts(ctx, source, asked, records); err != nil {
			return err
		}
	}
	for _, e := range entries {
		if !e.fetched && !unsure[e] {
			a.Report(Outcome{Kind: Warning, From: e.from, Reason: "no source knows " + e.Paper.IDs.Canonical() + ", so it was not checked for retraction"})
		}
	}
	return nil
}

// serves reports whether a source can know a paper. One that cannot would seem to answer while it is down.
func serves(source sources.Source, ids sources.IDs) bool {
	if source.Name() == "arxiv" {
		return ids.ArXiv != ""
	}
	return ids != sources.IDs{ArXiv: ids.ArXiv}
}

func (a *adder) fetchTexts(ctx context.Context, source sources.Source, entries []*entry, records []sources.Paper) error {
	failures := make([]error, len(entries))
	var done atomic.Int64
	var g errgroup.Group
	g.SetLimit(parallelFetches)
	for i, e := range entries {
		at := slices.IndexFunc(records, func(r sources.Paper) bool { return sources.Same(r, sources.Paper{IDs: e.Paper.IDs}) })
		if at < 0 {
			continue
		}
		g.Go(func() error {
			found := entry{Paper: records[at], Format: paperfile.HTML, from: e.from, fetched: true}
			held, _, err := heldAs(ctx, a.store.Library(), join(*e, entry{Paper: withoutText(found.Paper)}))
			if err != nil {
				return err
			}
			hasText := e.Paper.HasFullText || slices.ContainsFunc(held, func(h entry) bool { return h.Paper.HasFullText })
			if found.Paper.HasFullText && !hasText {
				if text, err := source.Fetch(ctx, found.Paper); err == nil {
					found.Paper = text
				} else if !errors.Is(err, sources.ErrNoFullText) {
					failures[i] = err
				}
				a.Progress("Fetching from "+source.Name(), int(done.Add(1)), len(records))
			}
			found.Paper.HasFullText = len(found.Paper.Body) > 0
			*e = join(found, *e)
			return ctx.Err()
		})
	}
	if err := g.Wait(); err != nil {
		return err
	}
	for i, err := range failures {
		if err != nil {
			a.Report(Outcome{Kind: Warning, From: entries[i].from, Reason: fmt.Sprintf("the full text of %s could not be fetched: %v", entries[i].Paper.ID, err)})
		}
	}
	return nil
}

func withoutText(p sources.Paper) sources.Paper {
	p.Body, p.HasFullText = nil, false
	return p
}

// finishFetching reports the sources that failed.
func (a *adder) finishFetching() error {
	for _, source := range a.Fetch {
		if err := a.fetcher.down[source.Name()]; err != nil {
			a.Report(Outcome{Kind: Warning, From: source.Name(),
				Reason: fmt.Sprintf("the source failed, so %d of the papers were not fetched or checked for retraction: %v", a.fetcher.unasked[source.Name()], err)})
		}
	}
	if len(a.fetcher.down) > 0 && !a.fetcher.answered {
		return ErrFetchFailed
	}
	return nil
}
