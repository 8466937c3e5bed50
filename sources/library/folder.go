// Package library makes the user's own papers a source.
package library

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"litreview/internal/jats"
	"litreview/internal/relevance"
	"litreview/internal/terms"
	"litreview/sources"
)

// A Folder is the JATS files under a folder, read when it is first searched.
type Folder struct {
	dir  string
	warn func(error)
	once sync.Once
	err  error
	all  []indexed
}

type indexed struct {
	paper sources.Paper
	stems []string
}

// OpenFolder returns the papers under dir as a source. warn is told of each file that cannot be read.
func OpenFolder(dir string, warn func(error)) *Folder { return &Folder{dir: dir, warn: warn} }

// Name returns "papers".
func (*Folder) Name() string { return "papers" }

func (f *Folder) load(ctx context.Context) error {
	var paths []string
	err := filepath.WalkDir(f.dir, func(path string, d fs.DirEntry, err error) error {
		if err == nil && !d.IsDir() && strings.HasSuffix(path, "xml") {
			paths = append(paths, path)
		}
		return err
	})
	if err != nil {
		return err
	}
	all := make([]indexed, len(paths))
	var g errgroup.Group
	g.SetLimit(runtime.GOMAXPROCS(0))
	for i, path := range paths {
		g.Go(func() error {
			data, err := os.ReadFile(path)
			if err == nil {
				all[i].paper, err = jats.Parse(strings.NewReader(string(data)))
			}
			if err != nil {
				f.warn(fmt.Errorf("%s: %w", path, err))
				return ctx.Err()
			}
			p := &all[i].paper
			if p.ID == "" {
				p.ID = fmt.Sprintf("local:%.6x", sha256.Sum256(data))
			}
			stems := relevance.AppendStems(relevance.AppendStems(terms.Stems(p.Title), p.Abstract), p.Body)
			slices.Sort(stems)
			all[i].stems = slices.Compact(stems)
			return ctx.Err()
		})
	}
	err = g.Wait()
	if f.all = slices.DeleteFunc(all, func(x indexed) bool { return x.paper.ID == "" }); len(f.all) == 0 {
		return errors.New(f.dir + " holds no readable paper")
	}
	return err
}

// Search implements [sources.Source].
func (f *Folder) Search(ctx context.Context, q sources.Query, limit int) (sources.Hits, error) {
	f.once.Do(func() { f.err = f.load(ctx) })
	var hits sources.Hits
	for _, x := range f.all {
		holds := func(c sources.Concept) bool {
			return slices.ContainsFunc(c.Terms, func(term string) bool {
				word, open := strings.CutSuffix(term, "*")
				return !slices.ContainsFunc(terms.Stems(word), func(stem string) bool {
					i, found := slices.BinarySearch(x.stems, stem)
					return !found && (!open || i == len(x.stems) || !strings.HasPrefix(x.stems[i], stem))
				})
			})
		}
		if !slices.ContainsFunc(q.Concepts, func(c sources.Concept) bool { return !holds(c) }) && !slices.ContainsFunc(q.Exclude, holds) {
			if hits.Total++; len(hits.Papers) < limit {
				hits.Papers = append(hits.Papers, x.paper)
			}
		}
	}
	return hits, f.err
}

// Fetch implements [sources.Source]. Search has already given all the text that there is.
func (f *Folder) Fetch(context.Context, sources.Paper) (sources.Paper, error) {
	return sources.Paper{}, sources.ErrNoFullText
}
