//go:build unix

package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func expect(t *testing.T, path, text string, mode fs.FileMode) {
	t.Helper()
	data, readErr := os.ReadFile(path)
	info, statErr := os.Stat(path)
	if err := errors.Join(readErr, statErr); err != nil {
		t.Fatal(err)
	}
	if string(data) != text || info.Mode() != mode {
		t.Errorf("%s holds %q, with mode %v", path, data, info.Mode())
	}
}

func TestANewFileKeepsToTheUmask(t *testing.T) {
	defer syscall.Umask(syscall.Umask(0o077))
	path := filepath.Join(t.TempDir(), "report")
	if err := errors.Join(Check(path), Write(path, []byte("new"))); err != nil {
		t.Fatal(err)
	}
	expect(t, path, "new", 0o600)
}

func TestAFileIsReplacedThroughItsLinkWithItsMode(t *testing.T) {
	dir := t.TempDir()
	path, link := filepath.Join(dir, "report"), filepath.Join(dir, "link")
	if err := errors.Join(os.WriteFile(path, []byte("older"), 0o600), os.Chmod(path, 0o640), os.Symlink(path, link), Check(link), Write(link, []byte("new"))); err != nil {
		t.Fatal(err)
	}
	expect(t, path, "new", 0o640)
	if entries, _ := os.ReadDir(dir); len(entries) != 2 {
		t.Errorf("left behind: %v", entries)
	}
}

func TestAPlaceThatCannotBeWrittenIsExplained(t *testing.T) {
	dir := t.TempDir()
	for path, want := range map[string]string{dir: "is a folder", filepath.Join(dir, "none", "report"): "create it first"} {
		if err := Check(path); err == nil || !strings.Contains(err.Error(), want) || Write(path, nil) == nil {
			t.Errorf("%s: %v", path, err)
		}
	}
}
