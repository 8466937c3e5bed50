package store

import (
	"bytes"
	"os"
	"testing"
	"time"
)

// tick gives the store a clock that gains a second at each reading.
func tick(s *Store) {
	now := time.Now()
	s.now = func() time.Time {
		now = now.Add(time.Second)
		return now
	}
}

func diskUse(s *Store) int64 {
	return must(os.Stat(s.Path())).Size() + must(os.Stat(s.Path()+"-wal")).Size()
}

func TestCacheAge(t *testing.T) {
	ctx, s := t.Context(), openAt(t, t.TempDir())
	tick(s)
	check(t, s.CachePut(ctx, "k", []byte("v")))
	if got := must(s.CacheGet(ctx, "k", time.Second)); string(got) != "v" {
		t.Errorf("a fresh entry is %q", got)
	}
	if got := must(s.CacheGet(ctx, "k", time.Second)); got != nil {
		t.Errorf("a stale entry is %q", got)
	}
}

func TestCacheSharesValuesWithRuns(t *testing.T) {
	ctx, s := t.Context(), openAt(t, t.TempDir())
	h := create(t, s)
	check(t, s.CachePut(ctx, "paper", []byte("first")))
	check(t, h.Save(ctx, 0, Entry{Number: 1, Record: []byte("r"), Value: []byte("first")}))
	if n := count(s, "blobs"); n != 2 {
		t.Errorf("%d values, want the settings and one paper", n)
	}
	check(t, s.CachePut(ctx, "paper", []byte("second")))
	check(t, s.CachePut(ctx, "paper", []byte("third")))
	if got := must(s.Value(ctx, h.ID, 1)); string(got) != "first" || count(s, "blobs") != 3 {
		t.Errorf("the run reads %q among %d values, want its own version among 3", got, count(s, "blobs"))
	}
}

func TestTrimCache(t *testing.T) {
	const size = 1 << 20
	ctx, s := t.Context(), openAt(t, t.TempDir())
	tick(s)
	keys := []string{"pinned", "read again", "old", "older than new", "new"}
	for i, key := range keys {
		check(t, s.CachePut(ctx, key, noise(byte(i), size)))
	}
	h := create(t, s)
	check(t, h.Save(ctx, 0, Entry{Number: 1, Record: []byte("r"), Value: noise(0, size)}))
	must(s.CacheGet(ctx, "read again", time.Hour))

	if freed := must(s.TrimCache(ctx, 5*size/2)); freed/size != 2 {
		t.Errorf("freed %d bytes, want two values", freed)
	}
	if used := diskUse(s); used > 7*size/2 {
		t.Errorf("three values take %d bytes of disk", used)
	}
	for i, want := range []bool{true, true, false, false, true} {
		if kept := bytes.Equal(must(s.CacheGet(ctx, keys[i], time.Hour)), noise(byte(i), size)); kept != want {
			t.Errorf("%q kept: %t, want %t", keys[i], kept, want)
		}
	}

	h.Release()
	check(t, s.Remove(ctx, h.ID))
	must(s.TrimCache(ctx, 0))
	if used := diskUse(s); used > size/8 {
		t.Errorf("an empty store takes %d bytes", used)
	}
}
