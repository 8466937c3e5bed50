package paperfile

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// MaxFiles bounds the files and folders that one walk looks at.
const MaxFiles = 500_000

// A File is a file as it was found, or a path that could not be looked at.
type File struct {
	Path     string // absolute
	Size     int64
	Modified int64 // in nanoseconds
	Err      error
}

// Stat looks at a file, through any links. Only a regular file has no Err.
func Stat(path string) File {
	info, err := os.Stat(path)
	return fileOf(path, info, err)
}

func fileOf(path string, info fs.FileInfo, err error) File {
	switch {
	case err != nil:
		return File{Path: path, Err: Cause(err)}
	case !info.Mode().IsRegular():
		return File{Path: path, Err: ErrNotFile}
	}
	return File{Path: path, Size: info.Size(), Modified: info.ModTime().UnixNano()}
}

// Stamp returns a text that changes when the file does.
func (f File) Stamp() string { return fmt.Sprintf("%d %d %+q", f.Size, f.Modified, f.Path) }

// Current reports whether the file that gave a stamp is still as it was.
func Current(stamp string) bool {
	path, err := strconv.Unquote(stamp[max(0, strings.IndexByte(stamp, '"')):])
	return err == nil && Stat(path).Stamp() == stamp
}

// Walk returns the files at and below paths, each once and in order of name. It follows
// links, and enters no folder twice. Inside a folder it passes over hidden files,
// pictures and the like, and the folder that is named by except.
func Walk(ctx context.Context, paths []string, except string) ([]File, error) {
	w := walker{seen: map[string]bool{}}
	for _, path := range paths {
		abs, err := filepath.Abs(path)
		if err != nil {
			return nil, err
		}
		w.except, _ = os.Stat(except)
		if err := w.visit(ctx, abs, true); err != nil {
			return nil, err
		}
	}
	return w.files, nil
}

type walker struct {
	files  []File
	seen   map[string]bool
	except fs.FileInfo
}

func (w *walker) visit(ctx context.Context, path string, named bool) error {
	info, err := os.Stat(path)
	isDir, place := err == nil && info.IsDir(), path
	if isDir {
		place, err = filepath.EvalSymlinks(path)
	}
	if w.seen[place] || !named && (isDir && os.SameFile(info, w.except) || !isDir && isClutter(filepath.Base(path))) {
		return nil
	}
	if w.seen[place] = true; len(w.seen) > MaxFiles {
		return fmt.Errorf("there are more than %d files: name the folders that hold papers", MaxFiles)
	}
	var entries []fs.DirEntry
	if isDir && err == nil {
		entries, err = os.ReadDir(path)
	}
	if !isDir || err != nil {
		w.files = append(w.files, fileOf(path, info, err))
	}
	for _, entry := range entries {
		if name := entry.Name(); !strings.HasPrefix(name, ".") && name != "__MACOSX" {
			if err := w.visit(ctx, filepath.Join(path, name), false); err != nil {
				return err
			}
		}
	}
	return ctx.Err()
}

var (
	clutterNames      = []string{"readme", "license", "licence", "changelog", "thumbs", "desktop"}
	clutterExtensions = strings.Fields(".png .jpg .jpeg .gif .svg .tif .tiff .webp .ico .css .js .woff .woff2 .ttf .mp3 .mp4 .mov")
)

// isClutter reports whether a file is of a kind that lies beside papers and is never one.
func isClutter(name string) bool {
	name = strings.ToLower(name)
	extension := filepath.Ext(name)
	return slices.Contains(clutterExtensions, extension) || slices.Contains(clutterNames, strings.TrimSuffix(name, extension))
}
