package library

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"

	"litreview/internal/paperfile"
	"litreview/internal/shelf"
	"litreview/internal/store"
	"litreview/internal/version"
	"litreview/sources"
)

// FolderOptions says how a folder is read.
type FolderOptions struct {
	// CacheDir keeps what was read, so that next time only changed files are, and the
	// compiled PDF reader. If it is empty, a folder in [os.UserCacheDir] does.
	CacheDir string
	// Warn, if set, is told of each file or record that cannot be read.
	Warn func(error)
	// Progress, if set, is told how far a stage of reading has come, from any goroutine.
	Progress func(stage string, done, total int)
}

// OpenFolder returns the papers and exports at and below path as a source. Nothing is
// written there, or to the user's library. Each search lists what could not be read.
func OpenFolder(path string, opts FolderOptions) *Source {
	return &Source{name: "papers", open: func(ctx context.Context) (holdings, error) { return openFolder(ctx, path, opts) }}
}

func openFolder(ctx context.Context, path string, opts FolderOptions) (holdings, error) {
	if path == "" {
		return holdings{}, errors.New("no folder of papers is named")
	}
	path, err := filepath.Abs(path)
	if err == nil && opts.CacheDir == "" {
		opts.CacheDir, err = os.UserCacheDir()
		opts.CacheDir = filepath.Join(opts.CacheDir, "litreview")
	}
	if err != nil {
		return holdings{}, err
	}
	// Another version of the program may read the files differently.
	home := filepath.Join(opts.CacheDir, "folders", paperfile.Digest([]byte(version.String()+" "+path)))
	h, err := mirror(ctx, path, home, opts)
	if errors.Is(err, store.ErrDamaged) && os.RemoveAll(home) == nil {
		h, err = mirror(ctx, path, home, opts)
	}
	if err != nil {
		return holdings{}, err
	}
	dropUnused(home)
	return unlessEmpty(ctx, h, path, "it needs PDF, JATS, arXiv HTML, Markdown or text files, or a reference manager's export")
}

func mirror(ctx context.Context, path, home string, opts FolderOptions) (holdings, error) {
	s, err := shelf.Open(ctx, home)
	if err != nil {
		return holdings{}, err
	}
	var faults []sources.Unread
	files, err := paperfile.Walk(ctx, []string{path}, opts.CacheDir)
	if err == nil {
		faults, err = s.Mirror(ctx, files, shelf.AddOptions{CacheDir: opts.CacheDir, Progress: opts.Progress})
	}
	if err != nil {
		s.Close()
		return holdings{}, err
	}
	for _, fault := range faults {
		if opts.Warn != nil {
			opts.Warn(errors.New(fault.Name + ": " + fault.Reason))
		}
	}
	return holdings{Shelf: s, unread: relativeTo(path, faults)}, nil
}

// relativeTo names files from the folder, or from that of a single file, since a report is passed on to others.
func relativeTo(path string, faults []sources.Unread) []sources.Unread {
	if info, err := os.Stat(path); err == nil && !info.IsDir() {
		path = filepath.Dir(path)
	}
	prefix := path + string(filepath.Separator)
	for i, fault := range faults {
		faults[i].Name, faults[i].Reason = strings.TrimPrefix(fault.Name, prefix), strings.ReplaceAll(fault.Reason, " "+prefix, " ")
	}
	return faults
}

// unusedAge is how long what was read of a folder outlasts its last use.
const unusedAge = 30 * 24 * time.Hour

// dropUnused marks one folder's cache as used, and deletes the others that are old. A failure only costs space.
func dropUnused(used string) {
	_ = os.Chtimes(used, time.Time{}, time.Now())
	entries, _ := os.ReadDir(filepath.Dir(used))
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > unusedAge && entry.Name() != filepath.Base(used) {
			os.RemoveAll(filepath.Join(filepath.Dir(used), entry.Name()))
		}
	}
}
