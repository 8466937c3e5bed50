package workspace

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestNoPathLeavesTheFolder(t *testing.T) {
	outer := t.TempDir()
	mirror := NewMirror(filepath.Join(outer, "a", "run"))
	defer mirror.Close()
	rapid.Check(t, func(t *rapid.T) {
		parts := rapid.SliceOfN(rapid.SampledFrom([]string{"..", ".", "", "x", `..\x`, "C:", "run", "\x00", " ..", "~"}), 1, 5).Draw(t, "parts")
		name := strings.Join(parts, "/")
		if err := New(mirror).Write(name, "text"); err == nil && slices.Contains(parts, "..") {
			t.Fatalf("%q was accepted", name)
		}
	})
	must(t, filepath.WalkDir(outer, func(path string, d fs.DirEntry, err error) error {
		if err == nil && !d.IsDir() && !strings.HasPrefix(path, mirror.dir+string(filepath.Separator)) {
			t.Errorf("%s was written", path)
		}
		return err
	}))
}

func TestLinksAreNotFollowed(t *testing.T) {
	dir, outside := t.TempDir(), t.TempDir()
	secret := filepath.Join(outside, "secret")
	must(t, os.WriteFile(secret, []byte("mine"), 0o600))
	must(t, os.Symlink(secret, filepath.Join(dir, "file")))
	must(t, os.Symlink(outside, filepath.Join(dir, "folder")))
	mirror := NewMirror(dir)
	w := New(mirror)
	if _, err := w.Read("file"); err == nil {
		t.Error("a link on disk could be read")
	}
	must(t, w.Write("file", "theirs"))
	must(t, w.Write("folder/secret", "theirs"))
	must(t, w.Delete("folder/secret"))
	if text, err := os.ReadFile(secret); string(text) != "mine" {
		t.Errorf("the file outside now holds %q, %v", text, err)
	}
	if mirror.Close() == nil {
		t.Error("the copy that failed was not reported")
	}
}

func TestLimits(t *testing.T) {
	w := New(nil)
	if w.Write("big", strings.Repeat("x", MaxFileSize+1)) == nil || w.Write("a/b/c/d/e/f", "") == nil {
		t.Error("a file too large or too deep was written")
	}
	for i := range MaxOwnFiles {
		must(t, w.Write(fmt.Sprint("n/", i), ""))
	}
	if w.Write("one-more", "") == nil || w.Write("n", "") == nil {
		t.Error("a file past the limit, or in a folder's place, was written")
	}
	must(t, w.Write("n/0", "changed"))
	must(t, w.Land("papers/p/1.md", "a paper still lands"))
}

func TestAForkIsApartUntilItJoins(t *testing.T) {
	w := New(nil)
	must(t, w.Write("old", "x"))
	fork := w.Fork()
	must(t, fork.Write("new", "y"))
	must(t, fork.Delete("old"))
	must(t, fork.Land("papers/p/1.md", "z"))
	if names, _ := w.Under(""); !slices.Equal(names, []string{"old"}) {
		t.Errorf("before the join there is %v", names)
	}
	w.Join(fork)
	if names, _ := w.Glob("**"); !slices.Equal(names, []string{"new", "papers/p/1.md"}) {
		t.Errorf("after the join there is %v", names)
	}
}

func FuzzClean(f *testing.F) {
	f.Add("notes/../a")
	f.Add("/papers//x/./y")
	f.Fuzz(func(t *testing.T, name string) {
		if clean, err := Clean(name); err == nil && !filepath.IsLocal(clean) {
			t.Errorf("%q became %q", name, clean)
		}
	})
}
