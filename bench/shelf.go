package bench

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"litreview/internal/atomicfile"
)

// A shelf keeps the runs of an unfinished bench, in a folder named after its settings.
type shelf struct {
	dir  string
	lock *flock.Flock
}

func openShelf(root string, settings Settings, fresh bool) (*shelf, error) {
	if err := os.MkdirAll(root, 0o700); err != nil {
		return nil, err
	}
	s := &shelf{dir: filepath.Join(root, digest(settings)[:12])}
	s.lock = flock.New(s.dir + ".lock")
	locked, err := s.lock.TryLock()
	if err != nil {
		return nil, err
	}
	if !locked {
		return nil, errors.New("a bench with the same models, sources and limits is running: wait for it to end")
	}
	if fresh {
		err = os.RemoveAll(s.dir)
	}
	if err = errors.Join(err, os.MkdirAll(s.dir, 0o700)); err != nil {
		s.close()
		return nil, err
	}
	return s, nil
}

func (s *shelf) close() { _ = s.lock.Close() }

// home returns the folder of a task's journal. It is the task's alone, so its cache of papers begins empty.
func (s *shelf) home(t task) string { return s.path(t.Case, t.mode.Name(), t.repeat) }

func (s *shelf) path(c Case, mode string, repeat int) string {
	return filepath.Join(s.dir, digest[any](c, mode, repeat)[:20])
}

func (s *shelf) has(t task) bool {
	_, err := os.Stat(s.home(t) + ".json")
	return err == nil
}

// load returns a task's saved outcome. One that cannot be read is run again.
func (s *shelf) load(t task) (o Outcome, ok bool) {
	data, err := os.ReadFile(s.home(t) + ".json")
	if err != nil || json.Unmarshal(data, &o) != nil {
		return Outcome{}, false
	}
	return o, true
}

// save stores an outcome, and then removes the run's journal or moves it out of the way.
func (s *shelf) save(t task, o *Outcome, keep bool) (err error) {
	if keep {
		if o.Home, err = os.MkdirTemp(filepath.Dir(s.dir), "run-"); err != nil {
			return err
		}
		o.Home = filepath.Join(o.Home, "home")
	}
	if err := writeJSON(s.home(t)+".json", o); err != nil {
		return err
	}
	if keep {
		return os.Rename(s.home(t), o.Home)
	}
	return os.RemoveAll(s.home(t))
}

// finish stores the results. If they are complete it forgets their runs, so that the next bench measures anew.
func (s *shelf) finish(r *Results) error {
	r.File = s.dir + "-" + r.CasesSHA256[:8] + ".json" // other cases under these settings keep their own results
	if err := writeJSON(r.File, r); err != nil || r.Skipped > 0 {
		return err
	}
	var errs []error
	for _, c := range r.Cases {
		for _, mode := range r.Modes {
			for repeat := 1; repeat <= r.Repeat; repeat++ {
				path := s.path(c, mode.Mode, repeat)
				errs = append(errs, os.RemoveAll(path), os.RemoveAll(path+".json"))
			}
		}
	}
	_ = os.Remove(s.dir) // it stays if it holds another bench's runs
	return errors.Join(errs...)
}

func writeJSON(path string, value any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return fmt.Errorf("saving %s: %w", path, err)
	}
	return atomicfile.Write(path, data)
}
