//go:build unix

package paperfile_test

import (
	"errors"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"litreview/internal/paperfile"
)

func TestPipesAndLoopsDoNotHang(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "paper.md", "# Fever")
	pipe := filepath.Join(dir, "pipe.pdf")
	if err := errors.Join(syscall.Mkfifo(pipe, 0o600), os.Symlink(dir, filepath.Join(dir, "again")), os.Symlink("self.pdf", filepath.Join(dir, "self.pdf"))); err != nil {
		t.Fatal(err)
	}
	files, err := paperfile.Walk(t.Context(), []string{dir}, "")
	if err != nil || len(files) != 3 || files[0].Err != nil || !errors.Is(files[1].Err, paperfile.ErrNotFile) || !errors.Is(files[2].Err, syscall.ELOOP) {
		t.Errorf("found %+v, %v; want the paper, the pipe and the link", files, err)
	}
	if _, err := paperfile.NewReader("").Read(t.Context(), pipe); !errors.Is(err, paperfile.ErrNotFile) {
		t.Errorf("reading a pipe gave %v", err)
	}
}
