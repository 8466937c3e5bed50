package store

import (
	"context"
	"database/sql"
	"fmt"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// applicationID marks a SQLite file as ours. It spells "LitR".
const applicationID = 0x4c697452

// migrations[n] takes a store from version n to n+1. A released entry never
// changes: append one, and add a sample of the new version to testdata.
var migrations = []string{`
CREATE TABLE blobs (
	id   INTEGER PRIMARY KEY,
	hash BLOB NOT NULL UNIQUE, -- SHA-256 of the value
	data BLOB NOT NULL         -- the value, in Snappy's block format
) STRICT;

CREATE TABLE runs (
	seq      INTEGER PRIMARY KEY,
	id       TEXT NOT NULL UNIQUE,
	question TEXT NOT NULL,
	mode     TEXT NOT NULL,
	version  TEXT NOT NULL,
	state    TEXT NOT NULL,
	reason   TEXT NOT NULL DEFAULT '',
	created  INTEGER NOT NULL, -- all times are in nanoseconds
	updated  INTEGER NOT NULL,
	active   INTEGER NOT NULL DEFAULT 0,
	settings INTEGER REFERENCES blobs,
	result   INTEGER REFERENCES blobs
) STRICT;
CREATE INDEX runs_settings ON runs (settings);
CREATE INDEX runs_result ON runs (result);

CREATE TABLE entries (
	run    INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
	number INTEGER NOT NULL,
	record BLOB NOT NULL,
	value  INTEGER REFERENCES blobs,
	PRIMARY KEY (run, number)
) STRICT, WITHOUT ROWID;
CREATE INDEX entries_value ON entries (value) WHERE value IS NOT NULL;

CREATE TABLE cache (
	key    TEXT PRIMARY KEY,
	value  INTEGER NOT NULL REFERENCES blobs,
	stored INTEGER NOT NULL,
	used   INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX cache_value ON cache (value);

CREATE TABLE library (
	seq    INTEGER PRIMARY KEY AUTOINCREMENT, -- never used twice, so that it tells of a change
	id     TEXT NOT NULL UNIQUE,
	digest INTEGER NOT NULL UNIQUE, -- of record and text
	record BLOB NOT NULL,           -- a CRC-32, then Snappy's block format
	text   BLOB NOT NULL            -- likewise
) STRICT;

CREATE TABLE library_keys (
	key   TEXT NOT NULL,
	paper INTEGER NOT NULL REFERENCES library ON DELETE CASCADE,
	PRIMARY KEY (key, paper)
) STRICT, WITHOUT ROWID;
CREATE INDEX library_keys_paper ON library_keys (paper);
`}

// migrate brings the file to version len(steps), in one transaction.
func (s *Store) migrate(ctx context.Context, steps []string) error {
	version, err := s.version(ctx, len(steps))
	if err != nil || version == len(steps) {
		return err
	}

	// SQLite does not wait its turn to change the journal mode, so processes queue here.
	lock := flock.New(filepath.Join(s.home, lockFolder, "schema"))
	if _, err := lock.TryLockContext(ctx, 2*time.Millisecond); err != nil {
		return err
	}
	defer lock.Close()
	if version, err = s.version(ctx, len(steps)); err != nil || version == len(steps) {
		return err
	}
	if version == 0 {
		// The file holds nothing yet, so these need not wait for the disk.
		const layout = `PRAGMA synchronous = OFF; PRAGMA auto_vacuum = FULL;
			PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL`
		if _, err := s.db.ExecContext(context.WithoutCancel(ctx), layout); err != nil {
			return err
		}
	}
	return s.write(ctx, func(ctx context.Context, tx *sql.Tx) error {
		for _, step := range steps[version:] {
			if _, err := tx.ExecContext(ctx, step); err != nil {
				return err
			}
		}
		_, err := tx.ExecContext(ctx, fmt.Sprintf(`PRAGMA application_id = %d; PRAGMA user_version = %d`, applicationID, len(steps)))
		return err
	})
}

// version reads the file's version, and refuses one that is not ours to change.
func (s *Store) version(ctx context.Context, newest int) (int, error) {
	var application, version, objects int
	err := s.db.QueryRowContext(ctx, `
		SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
		FROM pragma_application_id, pragma_user_version`).Scan(&application, &version, &objects)
	switch {
	case err != nil:
		return 0, err
	case application == 0 && version == 0 && objects == 0:
		return 0, nil
	case application != applicationID || version < 1:
		return 0, s.fault(ErrDamaged, "it is not a litreview database")
	case version > newest:
		return 0, s.fault(ErrNewer, "its format is %d, and this program reads up to %d", version, newest)
	}
	return version, nil
}
