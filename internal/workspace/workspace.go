// Package workspace is an agent's files.
//
// They live in memory, and are built from a run's steps, so a resume builds them again.
// A [Mirror] copies them to a folder for the user. Nothing is ever read back from
// there, so no change on disk, and no link, can reach an agent or its evidence.
package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode"
)

// The limits on what an agent writes, and on all files together.
const (
	MaxFileSize  = 64 << 10
	MaxOwnFiles  = 100
	maxFiles     = 5000
	maxTotalSize = 64 << 20
	maxPath      = 200
	maxDepth     = 5
)

// The folders that only code writes to.
const (
	Papers  = "papers"
	Results = "results"
)

// A File is a text. A read-only one was written by code.
type File struct {
	Text     string
	ReadOnly bool
}

// A Workspace holds files by their slash-separated paths. It belongs to one goroutine.
type Workspace struct {
	files   map[string]File
	changed []string // since the fork, in order
	mirror  *Mirror
}

// New returns an empty workspace. mirror may be nil.
func New(mirror *Mirror) *Workspace { return &Workspace{files: map[string]File{}, mirror: mirror} }

// Fork returns a copy for a sub-agent. It is mirrored only once it is joined.
func (w *Workspace) Fork() *Workspace { return &Workspace{files: maps.Clone(w.files)} }

// Join applies a fork's changes. Of two changes to one file, the later joined stands.
func (w *Workspace) Join(fork *Workspace) {
	for _, name := range fork.changed {
		if file, ok := fork.files[name]; ok {
			_ = w.put(name, file) // one that no longer fits is left out
		} else {
			_ = w.Delete(name) // it may be gone already
		}
	}
}

// Clean returns the usual form of a path inside the workspace, or an error if it is not one.
// A leading slash means the top of the workspace, and "" or "." the top itself.
func Clean(name string) (string, error) {
	clean := path.Clean(strings.TrimLeft(strings.TrimSpace(name), "/"))
	switch {
	case slices.Contains(strings.Split(name, "/"), ".."), !fs.ValidPath(clean):
		return "", fmt.Errorf("%.60q leaves the workspace: use a path such as notes/plan.md", name)
	case len(clean) > maxPath || strings.Count(clean, "/") >= maxDepth:
		return "", fmt.Errorf("a path has at most %d characters and %d parts", maxPath, maxDepth)
	case strings.ContainsFunc(clean, func(r rune) bool { return !unicode.IsGraphic(r) || strings.ContainsRune(`\:*?"<>|`, r) }):
		return "", fmt.Errorf("%.60q holds a character that file names cannot", name)
	}
	return clean, nil
}

// Read returns a file.
func (w *Workspace) Read(name string) (File, error) {
	name, err := Clean(name)
	file, ok := w.files[name]
	if err == nil && !ok {
		err = fmt.Errorf("there is no file %q: use ls or glob", name)
	}
	return file, err
}

// Write creates or replaces one of the agent's own files.
func (w *Workspace) Write(name, text string) error {
	name, err := w.own(name)
	if err != nil {
		return err
	}
	if len(text) > MaxFileSize {
		return fmt.Errorf("a file holds at most %d KB: split it", MaxFileSize>>10)
	}
	return w.put(name, File{Text: text})
}

// Delete removes one of the agent's own files.
func (w *Workspace) Delete(name string) error {
	name, err := w.own(name)
	if err == nil {
		_, err = w.Read(name)
	}
	if err != nil {
		return err
	}
	delete(w.files, name)
	w.note(name)
	w.mirror.remove(name)
	return nil
}

// own returns a path that an agent may change. Case is ignored, as some file systems do.
func (w *Workspace) own(name string) (string, error) {
	name, err := Clean(name)
	if top, _, _ := strings.Cut(strings.ToLower(name), "/"); top == Papers || top == Results {
		return "", fmt.Errorf("%s/ is read-only: write elsewhere, such as notes/", top)
	}
	if name == "." {
		return "", errors.New("name a file")
	}
	return name, err
}

// Land writes a read-only file. Its path must begin with [Papers] or [Results].
func (w *Workspace) Land(name, text string) error {
	name, err := Clean(name)
	if err != nil {
		return err
	}
	return w.put(name, File{Text: text, ReadOnly: true})
}

func (w *Workspace) put(name string, file File) error {
	if have, ok := w.files[name]; ok && have == file {
		return nil
	}
	own, size := 0, len(file.Text)
	for other, f := range w.files {
		if other == name {
			continue
		}
		if strings.HasPrefix(other, name+"/") || strings.HasPrefix(name, other+"/") {
			return fmt.Errorf("%q and %q cannot both be files", name, other)
		}
		if size += len(f.Text); !f.ReadOnly {
			own++
		}
	}
	if !file.ReadOnly && own >= MaxOwnFiles || len(w.files) >= maxFiles || size > maxTotalSize {
		return errors.New("the workspace is full: delete a file")
	}
	w.files[name] = file
	w.note(name)
	w.mirror.write(name, file)
	return nil
}

func (w *Workspace) note(name string) {
	if !slices.Contains(w.changed, name) {
		w.changed = append(w.changed, name)
	}
}

// Under returns in order the path of a file, or those of all files below a folder.
func (w *Workspace) Under(folder string) ([]string, error) {
	folder, err := Clean(folder)
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(w.files)), func(name string) bool {
		return folder != "." && name != folder && !strings.HasPrefix(name, folder+"/")
	}), nil
}

// Glob returns in order the paths that match a pattern, in which ** stands for any folders.
func (w *Workspace) Glob(pattern string) ([]string, error) {
	parts := slices.Compact(strings.Split(strings.TrimLeft(pattern, "/"), "/"))
	if _, err := path.Match(pattern, ""); err != nil || len(parts) > 2*maxDepth {
		return nil, fmt.Errorf("%.60q is not a pattern such as papers/*/*results*", pattern)
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(w.files)), func(name string) bool { return !matches(parts, strings.Split(name, "/")) }), nil
}

func matches(pattern, name []string) bool {
	switch {
	case len(pattern) == 0 || len(name) == 0:
		return len(pattern) == len(name)
	case pattern[0] == "**":
		return len(pattern) == 1 || matches(pattern[1:], name) || matches(pattern, name[1:])
	}
	ok, _ := path.Match(pattern[0], name[0]) // Glob has checked the pattern
	return ok && matches(pattern[1:], name[1:])
}
