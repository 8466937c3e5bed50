package store

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// lockPatience outlasts the instant for which isHeld takes a lock to test it.
const lockPatience = 200 * time.Millisecond

func (s *Store) lockPath(id string) string {
	return filepath.Join(s.home, lockFolder, filepath.Base(id)+".lock")
}

// lockRun takes a run's lock, which the system drops if the process dies.
func (s *Store) lockRun(ctx context.Context, id string) (*flock.Flock, error) {
	deadline := time.Now().Add(lockPatience)
	for {
		lock := flock.New(s.lockPath(id))
		locked, err := lock.TryLock()
		if err != nil {
			return nil, err
		}
		if locked && isLinked(lock) {
			return lock, nil
		}
		lock.Close()
		if time.Now().After(deadline) {
			return nil, ErrHeld
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(5 * time.Millisecond):
		}
	}
}

// isLinked reports whether the locked file is still the one at its path. A lock
// on a file that the last holder has since deleted keeps nobody out.
func isLinked(lock *flock.Flock) bool {
	locked, err := lock.Stat()
	if err != nil {
		return false
	}
	current, err := os.Stat(lock.Path())
	return err == nil && os.SameFile(locked, current)
}

// unlock deletes the file while it is still locked. One left behind is harmless.
func unlock(lock *flock.Flock) {
	os.Remove(lock.Path())
	lock.Close()
}

func (s *Store) isHeld(id string) (bool, error) {
	probe := flock.New(s.lockPath(id), flock.SetFlag(os.O_RDONLY))
	defer probe.Close()
	free, err := probe.TryRLock()
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	return !free, s.explain(err)
}
