package store

import (
	"bytes"
	"context"
	"database/sql"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// must returns v, and panics on an error in a test's set-up.
func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func openAt(tb testing.TB, home string) *Store {
	tb.Helper()
	s, err := Open(tb.Context(), home)
	check(tb, err)
	tb.Cleanup(func() { s.Close() })
	return s
}

func create(tb testing.TB, s *Store) *Held {
	tb.Helper()
	h, err := s.Create(tb.Context(), NewRun{Question: "Why?", Mode: "workflow", Version: "1.0", Settings: []byte(`{"depth":1}`)})
	check(tb, err)
	tb.Cleanup(h.Release)
	return h
}

// noise returns bytes that do not compress.
func noise(seed byte, size int) []byte {
	data := make([]byte, size)
	must(rand.NewChaCha8([32]byte{seed}).Read(data))
	return data
}

func execute(tb testing.TB, s *Store, query string, args ...any) {
	tb.Helper()
	_, err := s.db.ExecContext(tb.Context(), query, args...)
	check(tb, err)
}

func count(s *Store, table string) (n int) {
	must(0, s.db.QueryRowContext(context.Background(), `SELECT count(*) FROM `+table).Scan(&n))
	return n
}

func TestOpenAnyFolderName(t *testing.T) {
	t.Chdir(t.TempDir())
	s := openAt(t, filepath.Join("new", "a b#c%20?mode=memory"))
	if _, err := os.Stat(s.Path()); err != nil {
		t.Error(err)
	}
}

func TestOpenUnusableHome(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	check(t, os.WriteFile(file, nil, 0o600))
	if _, err := Open(t.Context(), file); err == nil || !strings.Contains(err.Error(), "LITREVIEW_HOME") {
		t.Errorf("got %v, want an error that names the way out", err)
	}
}

func TestRefusedFileIsUntouched(t *testing.T) {
	run := func(query string) func(string) {
		return func(path string) {
			db := must(sql.Open("sqlite", path))
			defer db.Close()
			must(db.ExecContext(t.Context(), query))
		}
	}
	tests := map[string]struct {
		spoil func(path string)
		want  error
	}{
		"newer":     {run(`PRAGMA user_version = 99`), ErrNewer},
		"foreign":   {run(`PRAGMA application_id = 0; PRAGMA user_version = 0`), ErrDamaged},
		"noise":     {func(path string) { check(t, os.WriteFile(path, noise(1, 9000), 0o600)) }, ErrDamaged},
		"text":      {func(path string) { check(t, os.WriteFile(path, []byte("notes"), 0o600)) }, ErrDamaged},
		"cut short": {func(path string) { check(t, os.Truncate(path, 5000)) }, ErrDamaged},
	}
	for name, tt := range tests {
		t.Run(name, func(t *testing.T) {
			s := openAt(t, t.TempDir())
			create(t, s).Release()
			check(t, s.Close())
			tt.spoil(s.Path())
			before := must(os.ReadFile(s.Path()))

			_, err := Open(t.Context(), s.home)
			if !errors.Is(err, tt.want) || !strings.Contains(err.Error(), s.Path()) {
				t.Errorf("got %v, want %v with the path", err, tt.want)
			}
			if !bytes.Equal(before, must(os.ReadFile(s.Path()))) {
				t.Error("the file was changed")
			}
		})
	}
}

func TestMigration(t *testing.T) {
	ctx, s := t.Context(), openAt(t, t.TempDir())
	id := create(t, s).ID
	const addColumn = `ALTER TABLE runs ADD COLUMN note TEXT`

	if err := s.migrate(ctx, slices.Concat(migrations, []string{addColumn, `NOT SQL`})); err == nil {
		t.Fatal("a broken migration passed")
	}
	// This would fail if the broken migration had left its column behind.
	check(t, s.migrate(ctx, slices.Concat(migrations, []string{addColumn})))
	execute(t, s, `UPDATE runs SET note = 'kept'`)
	if got := must(s.Find(ctx, "last")).ID; got != id {
		t.Errorf("the last run is %s, want %s", got, id)
	}
	if _, err := Open(ctx, s.home); !errors.Is(err, ErrNewer) {
		t.Errorf("the older program got %v, want ErrNewer", err)
	}
}

func TestDamagedValue(t *testing.T) {
	s := openAt(t, t.TempDir())
	h := create(t, s)
	execute(t, s, `UPDATE blobs SET data = ?`, must(pack([]byte(`{"depth":2}`))).data)
	if _, err := s.Settings(t.Context(), h.ID); !errors.Is(err, ErrDamaged) {
		t.Errorf("got %v, want ErrDamaged", err)
	}
}

func TestFullDisk(t *testing.T) {
	ctx, s := t.Context(), openAt(t, t.TempDir())
	h := create(t, s)
	check(t, h.Save(ctx, 0, Entry{Number: 1, Record: []byte("a")}))
	large := Entry{Number: 2, Record: []byte("b"), Value: noise(1, 1<<20)}

	execute(t, s, `PRAGMA max_page_count = 50`)
	if err := h.Save(ctx, 0, large); !errors.Is(err, ErrFull) || !strings.Contains(err.Error(), "free some space") {
		t.Errorf("got %v, want ErrFull and the way out", err)
	}
	if n := len(must(s.Entries(ctx, h.ID))); n != 1 {
		t.Errorf("%d entries after the failed write, want 1", n)
	}
	execute(t, s, `PRAGMA max_page_count = 50000`)
	check(t, h.Save(ctx, 0, large))
}

func TestValueTooLarge(t *testing.T) {
	if err := openAt(t, t.TempDir()).CachePut(t.Context(), "k", make([]byte, MaxValue+1)); !errors.Is(err, ErrTooLarge) {
		t.Errorf("got %v, want ErrTooLarge", err)
	}
}

func BenchmarkOpenAndClose(b *testing.B) {
	b.Run("fresh", func(b *testing.B) {
		root := b.TempDir()
		for b.Loop() {
			check(b, must(Open(b.Context(), must(os.MkdirTemp(root, "")))).Close())
		}
	})
	b.Run("existing", func(b *testing.B) {
		home := b.TempDir()
		for b.Loop() {
			check(b, must(Open(b.Context(), home)).Close())
		}
	})
}
