package shelf

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"

	"litreview/internal/paperfile"
	"litreview/internal/store"
	"litreview/sources"
)

// mirrorKey is where a mirror notes its last complete reading.
const mirrorKey = "mirror"

// A reading is the state of the files that were read, and what was wrong with them.
type reading struct {
	Files  string           `json:"files"`
	Faults []sources.Unread `json:"faults"`
}

// Mirror makes the library hold the papers of these files and no others, and returns what is
// wrong with any. It reads only what has changed. It is for a library that serves one folder.
func (s *Shelf) Mirror(ctx context.Context, files []paperfile.File, opts AddOptions) (faults []sources.Unread, err error) {
	var stamps []byte
	for _, f := range files {
		stamps = fmt.Appendln(stamps, f.Stamp(), f.Err)
	}
	now, last := reading{Files: paperfile.Digest(stamps)}, reading{}
	saved, err := s.store.CacheGet(ctx, mirrorKey, math.MaxInt64)
	if err != nil {
		return nil, err
	}
	stale, err := s.staleKeys(ctx)
	if err != nil {
		return nil, err
	}
	if json.Unmarshal(saved, &last) == nil && last.Files == now.Files && len(stale) == 0 {
		return last.Faults, nil
	}
	if err := s.store.CachePut(ctx, mirrorKey, nil); err != nil {
		return nil, err
	}
	if err := s.forget(context.WithoutCancel(ctx), stale); err != nil {
		return nil, err
	}
	opts.Report = func(o Outcome) {
		if o.Kind == Skipped || o.Kind == Warning {
			now.Faults = append(now.Faults, sources.Unread{Name: o.From, Reason: o.Reason, Lost: o.Lost})
		}
	}
	if err := s.add(ctx, files, opts, true); err != nil {
		return nil, err
	}
	if saved, err = json.Marshal(now); err != nil {
		return nil, err
	}
	return now.Faults, s.store.CachePut(ctx, mirrorKey, saved)
}

// staleKeys returns the keys of files that have changed or gone.
func (s *Shelf) staleKeys(ctx context.Context) ([]string, error) {
	var stale []string
	for _, kind := range []string{stampKey, exportKey} {
		keys, err := s.store.Library().KeysFrom(ctx, kind)
		if err != nil {
			return nil, err
		}
		stale = append(stale, slices.DeleteFunc(keys, func(key string) bool { return paperfile.Current(strings.TrimPrefix(key, kind)) })...)
	}
	return stale, nil
}

// forget removes the papers that have any of the keys. Their other files are then read afresh.
func (s *Shelf) forget(ctx context.Context, keys []string) error {
	return s.store.ChangeLibrary(ctx, func(l store.Library) error {
		rows, err := l.Find(ctx, keys)
		if err != nil {
			return err
		}
		for _, row := range rows {
			if err := l.Delete(ctx, row.Digest); err != nil {
				return err
			}
		}
		return nil
	})
}
