package workspace

import (
	"errors"
	"io/fs"
	"os"
	"path"
)

// A Mirror copies a workspace to a folder, through an [os.Root] that no path or link can leave.
// A nil Mirror does nothing.
type Mirror struct {
	dir  string
	root *os.Root
	err  error
}

// NewMirror returns a mirror that creates dir when it first has a file, or nil if dir is "".
func NewMirror(dir string) *Mirror {
	if dir == "" {
		return nil
	}
	return &Mirror{dir: dir}
}

// Close returns the first failure to copy a file. The run does not depend on the copies.
func (m *Mirror) Close() error {
	if m == nil {
		return nil
	}
	if m.root != nil {
		m.fail(m.root.Close())
	}
	return m.err
}

func (m *Mirror) fail(err error) bool {
	if m.err == nil {
		m.err = err
	}
	return err != nil
}

func (m *Mirror) open() bool {
	if m == nil || m.root != nil {
		return m != nil
	}
	if m.fail(os.MkdirAll(m.dir, 0o700)) {
		return false
	}
	var err error
	m.root, err = os.OpenRoot(m.dir)
	return !m.fail(err)
}

// write makes a new file each time, so that a link put in a file's place is replaced and not followed.
func (m *Mirror) write(name string, file File) {
	if m.remove(name); !m.open() || m.fail(m.root.MkdirAll(path.Dir(name), 0o700)) {
		return
	}
	mode := fs.FileMode(0o600)
	if file.ReadOnly {
		mode = 0o400
	}
	f, err := m.root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if m.fail(err) {
		return
	}
	_, err = f.WriteString(file.Text)
	m.fail(errors.Join(err, f.Close()))
}

func (m *Mirror) remove(name string) {
	if !m.open() {
		return
	}
	if err := m.root.Remove(name); !errors.Is(err, fs.ErrNotExist) {
		m.fail(err)
	}
}
