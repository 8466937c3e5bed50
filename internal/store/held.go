package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	"encoding/hex"
	"errors"
	"fmt"
	"time"

	"github.com/gofrs/flock"
)

// A Held is a run that nobody else, in this process or another, can change or
// remove until Release is called or the process dies.
type Held struct {
	Run // as it stood when it was taken

	store *Store
	lock  *flock.Flock
}

// NewRun describes a run to create.
type NewRun struct {
	Question string
	Mode     string
	Version  string
	Settings []byte // opaque; must hold no key
}

// Create stores a new run in the state Running, and holds it.
func (s *Store) Create(ctx context.Context, spec NewRun) (*Held, error) {
	settings, err := pack(spec.Settings)
	if err != nil {
		return nil, err
	}
	now := s.now().UTC()
	h := &Held{store: s, Run: Run{
		Question: spec.Question, Mode: spec.Mode, Version: spec.Version,
		State: Running, Created: now, Updated: now,
	}}
	err = s.write(ctx, func(ctx context.Context, tx *sql.Tx) (err error) {
		if h.ID, err = unusedID(ctx, tx); err != nil {
			return err
		}
		// Locked before the commit, so that nobody sees it running and unheld.
		if h.lock, err = s.lockRun(ctx, h.ID); err != nil {
			return err
		}
		settingsID, err := settings.insert(ctx, tx)
		if err != nil {
			return err
		}
		_, err = tx.ExecContext(ctx, `
			INSERT INTO runs (id, question, mode, version, state, created, updated, settings)
			VALUES (?, ?, ?, ?, ?, ?, ?, ?)`,
			h.ID, h.Question, h.Mode, h.Version, h.State, now.UnixNano(), now.UnixNano(), settingsID)
		return err
	})
	if err != nil {
		h.Release()
		return nil, err
	}
	return h, nil
}

func unusedID(ctx context.Context, tx *sql.Tx) (string, error) {
	for {
		var random [4]byte
		rand.Read(random[:])
		id := hex.EncodeToString(random[:])
		var taken bool
		err := tx.QueryRowContext(ctx, `SELECT EXISTS (SELECT 1 FROM runs WHERE id = ?)`, id).Scan(&taken)
		if err != nil || !taken {
			return id, err
		}
	}
}

// Hold takes the run that ref names (see Find), or fails with ErrHeld. It does
// not change the run: call Start to carry on with it.
func (s *Store) Hold(ctx context.Context, ref string) (*Held, error) {
	found, err := s.Find(ctx, ref)
	if err != nil {
		return nil, err
	}
	lock, err := s.lockRun(ctx, found.ID)
	if errors.Is(err, ErrHeld) {
		return nil, fmt.Errorf("run %s %w; wait for it to end, or stop it", found.ID, ErrHeld)
	}
	if err != nil {
		return nil, s.explain(err)
	}
	h := &Held{store: s, lock: lock}
	// The last holder may have changed or removed it since Find.
	runs, err := s.selectRuns(ctx, `WHERE id = ?`, found.ID)
	if err == nil && len(runs) == 0 {
		err = notFound(ref)
	}
	if err != nil {
		h.Release()
		return nil, err
	}
	h.Run = runs[0].abandoned()
	return h, nil
}

// Store returns the store that the run is in.
func (h *Held) Store() *Store { return h.store }

// Start marks the run as running again.
func (h *Held) Start(ctx context.Context) error { return h.Finish(ctx, Running, "", nil) }

// Finish records how the run stopped, and its opaque result: a report, or a
// plan that waits for approval. A nil result keeps the one stored before.
func (h *Held) Finish(ctx context.Context, state State, reason string, result []byte) error {
	packed, err := pack(result)
	if err != nil {
		return err
	}
	return h.store.write(ctx, func(ctx context.Context, tx *sql.Tx) error {
		var old blobID
		if err := tx.QueryRowContext(ctx, `SELECT result FROM runs WHERE id = ?`, h.ID).Scan(&old); err != nil {
			return err
		}
		id, err := packed.insert(ctx, tx)
		if err != nil {
			return err
		}
		_, err = tx.ExecContext(ctx, `UPDATE runs SET state = ?, reason = ?, updated = ?, result = coalesce(?, result) WHERE id = ?`,
			state, reason, h.store.now().UnixNano(), id, h.ID)
		if err != nil {
			return err
		}
		return dropUnused(ctx, tx, old)
	})
}

// Release lets go of the run, which counts as interrupted if it is still
// running. It may be called more than once.
func (h *Held) Release() {
	if h.lock != nil && h.lock.Locked() {
		unlock(h.lock)
	}
}

// An Entry is one line of a run's journal. The store does not look inside it.
type Entry struct {
	Number int    // unique in the run
	Record []byte // small, and read with every other entry of the run
	Value  []byte // optional; stored once by hash, and pinned by the run
}

// Save stores the entries and the run's active time, all or nothing. An entry
// whose number is taken replaces only the record, and must bring no value.
func (h *Held) Save(ctx context.Context, active time.Duration, entries ...Entry) (err error) {
	values := make([]blob, len(entries))
	for i, entry := range entries {
		if values[i], err = pack(entry.Value); err != nil {
			return err
		}
	}
	return h.store.write(ctx, func(ctx context.Context, tx *sql.Tx) error {
		var run int64
		err := tx.QueryRowContext(ctx, `UPDATE runs SET active = max(active, ?), updated = ? WHERE id = ? RETURNING seq`,
			active, h.store.now().UnixNano(), h.ID).Scan(&run)
		if err != nil {
			return err
		}
		for i, entry := range entries {
			value, err := values[i].insert(ctx, tx)
			if err != nil {
				return err
			}
			_, err = tx.ExecContext(ctx, `
				INSERT INTO entries (run, number, record, value) VALUES (?, ?, ?, ?)
				ON CONFLICT DO UPDATE SET record = excluded.record`, run, entry.Number, entry.Record, value)
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// Entries returns a run's entries in order, without their values.
func (s *Store) Entries(ctx context.Context, id string) ([]Entry, error) {
	entries, err := collect(ctx, s.db, func(rows *sql.Rows, e *Entry) error { return rows.Scan(&e.Number, &e.Record) },
		`SELECT number, record FROM entries WHERE run = (SELECT seq FROM runs WHERE id = ?) ORDER BY number`, id)
	return entries, s.explain(err)
}

// Value returns the value of one entry, or nil if it has none.
func (s *Store) Value(ctx context.Context, id string, number int) ([]byte, error) {
	return s.readBlob(ctx, `SELECT value FROM entries WHERE run = (SELECT seq FROM runs WHERE id = ?) AND number = ?`, id, number)
}
