// Package atomicfile writes a file whole or not at all.
package atomicfile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Check reports why path could not be written, if that can be known beforehand. It leaves nothing behind.
func Check(path string) error {
	info, err := os.Stat(path)
	switch {
	case err == nil && info.IsDir():
		return fmt.Errorf("cannot write %s: it is a folder; name a file in it", path)
	case err == nil && !info.Mode().IsRegular():
		return nil
	case err == nil:
		existing, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return explain(path, err)
		}
		existing.Close()
	}
	draft, err := newDraft(target(path))
	if err != nil {
		return explain(path, err)
	}
	draft.Close()
	return os.Remove(draft.Name())
}

// Write replaces the file at path with data. A device or a pipe is written in place.
func Write(path string, data []byte) error {
	old, err := os.Stat(path)
	if err == nil && !old.Mode().IsRegular() {
		return explain(path, os.WriteFile(path, data, newMode))
	}
	draft, err := newDraft(target(path))
	if err != nil {
		return explain(path, err)
	}
	if old != nil {
		err = draft.Chmod(old.Mode().Perm())
	}
	if err == nil {
		_, err = draft.Write(data)
	}
	if err = errors.Join(err, draft.Sync(), draft.Close()); err == nil {
		err = os.Rename(draft.Name(), target(path))
	}
	if err != nil {
		_ = os.Remove(draft.Name())
	}
	return explain(path, err)
}

// target follows a link, so that the file is replaced and the link is not.
func target(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}

// newMode is a new file's permissions, before the user's umask.
const newMode = 0o666

func newDraft(path string) (*os.File, error) {
	return os.OpenFile(filepath.Join(filepath.Dir(path), ".litreview-"+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, newMode)
}

func explain(path string, err error) error {
	if err == nil {
		return nil
	}
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("cannot write %s: the folder %s does not exist; create it first", path, filepath.Dir(path))
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("cannot write %s: %w; choose another place", path, err)
}
