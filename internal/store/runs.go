package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// A State says where a run stands.
type State string

// The states of a run.
const (
	Running     State = "running"
	Paused      State = "paused"      // waits for a person's answer
	Blocked     State = "blocked"     // rejected or denied
	Interrupted State = "interrupted" // cancelled, or its process died
	Failed      State = "failed"
	Done        State = "done"
)

// A Run is the summary of a stored run. Settings and Result return the rest.
type Run struct {
	ID       string        `json:"id"`
	Question string        `json:"question"`
	Mode     string        `json:"mode"`
	Version  string        `json:"version"` // of the program that created it
	State    State         `json:"state"`
	Reason   string        `json:"reason,omitempty"`
	Created  time.Time     `json:"created"`
	Updated  time.Time     `json:"updated"`
	Active   time.Duration `json:"active_ns"` // time spent working, over all resumes
}

// Find returns the run that ref names: an id, the start of just one id, or
// "last" for the newest run.
func (s *Store) Find(ctx context.Context, ref string) (Run, error) {
	const shown = 5
	clause, args := `ORDER BY seq DESC LIMIT 1`, []any(nil)
	if ref != "last" {
		prefix := strings.ToLower(ref)
		clause, args = `WHERE id >= ? AND id < ? ORDER BY id LIMIT ?`, []any{prefix, prefix + "~", shown}
	}
	runs, err := s.selectRuns(ctx, clause, args...)
	switch {
	case err != nil:
		return Run{}, err
	case len(runs) == 0 || ref == "":
		return Run{}, notFound(ref)
	case len(runs) > 1:
		ids := make([]string, len(runs))
		for i, run := range runs {
			ids[i] = run.ID
		}
		return Run{}, fmt.Errorf("%w %q, such as %s; give more of the id", ErrAmbiguous, ref, strings.Join(ids, ", "))
	}
	return s.noticeDeath(ctx, runs[0])
}

// List returns the newest runs first: at most limit, or all if limit is 0.
func (s *Store) List(ctx context.Context, limit int) ([]Run, error) {
	if limit == 0 {
		limit = -1
	}
	runs, err := s.selectRuns(ctx, `ORDER BY seq DESC LIMIT ?`, limit)
	if err != nil {
		return nil, err
	}
	for i := range runs {
		if runs[i], err = s.noticeDeath(ctx, runs[i]); err != nil {
			return nil, err
		}
	}
	return runs, nil
}

// Settings returns the settings that the run was created with, or nil.
func (s *Store) Settings(ctx context.Context, id string) ([]byte, error) {
	return s.readBlob(ctx, `SELECT settings FROM runs WHERE id = ?`, id)
}

// Result returns the last result given to Finish, or nil.
func (s *Store) Result(ctx context.Context, id string) ([]byte, error) {
	return s.readBlob(ctx, `SELECT result FROM runs WHERE id = ?`, id)
}

// Remove deletes a run and the values that only it used. A held run is refused
// with ErrHeld.
func (s *Store) Remove(ctx context.Context, ref string) error {
	held, err := s.Hold(ctx, ref)
	if err != nil {
		return err
	}
	defer held.Release()
	err = s.write(ctx, func(ctx context.Context, tx *sql.Tx) error {
		pinned, err := collect(ctx, tx, scanColumn[blobID], `
			SELECT value FROM entries WHERE run = (SELECT seq FROM runs WHERE id = ?1)
			UNION SELECT settings FROM runs WHERE id = ?1
			UNION SELECT result FROM runs WHERE id = ?1`, held.ID)
		if err != nil {
			return err
		}
		if _, err := tx.ExecContext(ctx, `DELETE FROM runs WHERE id = ?`, held.ID); err != nil {
			return err
		}
		return dropUnused(ctx, tx, pinned...)
	})
	if err != nil {
		return err
	}
	return errors.Join(os.RemoveAll(filepath.Join(filepath.Dir(s.Path()), Workspaces, held.ID)), s.shrink(ctx))
}

// Workspaces is the folder in the home folder that holds a folder of files for each run that has any.
const Workspaces = "workspaces"

func notFound(ref string) error {
	return fmt.Errorf("%w: %.40q; `litreview runs` lists them", ErrNotFound, ref)
}

func (s *Store) selectRuns(ctx context.Context, clause string, args ...any) ([]Run, error) {
	runs, err := collect(ctx, s.db, scanRun,
		`SELECT id, question, mode, version, state, reason, created, updated, active FROM runs `+clause, args...)
	return runs, s.explain(err)
}

func scanRun(rows *sql.Rows, r *Run) error {
	var created, updated int64
	err := rows.Scan(&r.ID, &r.Question, &r.Mode, &r.Version, (*string)(&r.State), &r.Reason, &created, &updated, (*int64)(&r.Active))
	r.Created, r.Updated = time.Unix(0, created).UTC(), time.Unix(0, updated).UTC()
	return err
}

// noticeDeath reports a running run that nobody holds as interrupted.
func (s *Store) noticeDeath(ctx context.Context, run Run) (Run, error) {
	if run.State != Running {
		return run, nil
	}
	if held, err := s.isHeld(run.ID); held || err != nil {
		return run, err
	}
	// Its holder may have finished between the read and the probe.
	latest, err := s.selectRuns(ctx, `WHERE id = ?`, run.ID)
	if err != nil {
		return run, err
	}
	if len(latest) == 1 && latest[0] != run {
		return latest[0], nil
	}
	return run.abandoned(), nil
}

// abandoned returns the run as it stands once its holder is known to be gone.
func (r Run) abandoned() Run {
	if r.State == Running {
		r.State, r.Reason = Interrupted, "its process stopped before the run ended"
	}
	return r
}
