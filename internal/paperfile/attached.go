package paperfile

import (
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"
)

// MaxAttached is how many of one record's files are looked at.
const MaxAttached = 10

// The reasons for which an attached file is not read.
var (
	ErrMissing   = errors.New("not found: put it in or below the export's folder")
	ErrAmbiguous = errors.New("not found, and several files below the export's folder have its name")
)

// Attachments finds the files that one export names. It is safe for concurrent use.
type Attachments struct {
	dir    string
	once   sync.Once
	byName map[string][]File
}

// AttachmentsOf returns the finder for the export at a path.
func AttachmentsOf(export string) *Attachments { return &Attachments{dir: filepath.Dir(export)} }

var attachedExtensions = []string{".pdf", ".xml", ".nxml", ".html", ".htm", ".md", ".txt"}

// Find returns those of a record's files that may be papers. One that is not where the
// export says is looked for by name below the export's folder.
//
// An export may come from anyone. So it cannot lead to another machine, nor outside
// its own folder to anything but a PDF or marked-up paper.
func (a *Attachments) Find(ctx context.Context, names []string) []File {
	var files []File
	for _, name := range names {
		name = strings.ReplaceAll(name, `\`, "/")
		if len(files) < MaxAttached && slices.Contains(attachedExtensions, strings.ToLower(filepath.Ext(name))) {
			files = append(files, a.find(ctx, name))
		}
	}
	return files
}

// Allows reports whether a file of this format may be taken from where it was found.
func (a *Attachments) Allows(f File, format Format) bool {
	if format != Text {
		return format != 0
	}
	dir, dirErr := filepath.EvalSymlinks(a.dir)
	path, pathErr := filepath.EvalSymlinks(f.Path)
	below, err := filepath.Rel(dir, path)
	return errors.Join(dirErr, pathErr, err) == nil && filepath.IsLocal(below)
}

func (a *Attachments) find(ctx context.Context, name string) File {
	if !strings.HasPrefix(name, "//") {
		path := filepath.Clean(name)
		if !filepath.IsAbs(path) {
			path = filepath.Join(a.dir, path)
		}
		if f := Stat(path); f.Err == nil || errors.Is(f.Err, ErrNotFile) || errors.Is(f.Err, fs.ErrPermission) {
			return f
		}
	}
	a.once.Do(func() {
		a.byName = map[string][]File{}
		files, _ := Walk(ctx, []string{a.dir}, "") // in too large a folder nothing is found by name
		for _, f := range files {
			base := steps(f.Path)[0]
			a.byName[base] = append(a.byName[base], f)
		}
	})
	// Of several files with one name, such as Zotero's "Full Text PDF.pdf", the folders above tell which is meant.
	want := steps(name)
	best, most := File{Path: name, Err: ErrMissing}, 0
	for _, f := range a.byName[want[0]] {
		have, shared := steps(f.Path), 0
		for shared < min(len(want), len(have)) && want[shared] == have[shared] {
			shared++
		}
		if shared > most {
			best, most = f, shared
		} else if shared == most {
			best = File{Path: name, Err: ErrAmbiguous}
		}
	}
	if most == 1 && len(want) > 1 && isGeneric(want[0]) {
		return File{Path: name, Err: ErrMissing}
	}
	return best
}

// steps returns a path's names from the last to the first, in a form that all systems agree on.
func steps(path string) []string {
	names := strings.Split(norm.NFC.String(strings.ToLower(filepath.ToSlash(path))), "/")
	slices.Reverse(names)
	return names
}

// isGeneric reports whether publishers give a name to the files of many papers.
func isGeneric(name string) bool {
	name = strings.NewReplacer(" ", "", "-", "", "_", "").Replace(strings.TrimSuffix(name, filepath.Ext(name)))
	return slices.Contains([]string{"fulltext", "fulltextpdf", "pdf", "main", "paper", "article", "download", "document", "file"}, name)
}
