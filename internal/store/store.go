// Package store keeps runs, their journals, the paper cache and the library in one
// SQLite file, which any number of processes may share.
//
// Writes ignore the cancellation of their context: they are short, and they
// record work that has already been paid for.
package store

import (
	"context"
	"database/sql"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	_ "modernc.org/sqlite" // the database/sql driver
)

// FileName is the name of the database in the home folder.
const FileName = "litreview.db"

const lockFolder = "locks"

// pragmas set up a connection. None of them writes to the file, which may yet
// turn out to be damaged or newer. An immediate transaction waits for the write
// lock at its start, where a deferred one could fail half way.
const pragmas = "_txlock=immediate" +
	"&_pragma=busy_timeout(30000)" +
	"&_pragma=synchronous(NORMAL)" +
	"&_pragma=foreign_keys(ON)"

// A Store is an open home folder. It is safe for concurrent use.
type Store struct {
	db   *sql.DB
	home string
	now  func() time.Time
}

// Open opens the store in home, creating the folder and the file if need be.
// It leaves a file that it refuses, with ErrNewer or ErrDamaged, as it was.
func Open(ctx context.Context, home string) (*Store, error) {
	s := &Store{home: home, now: time.Now}
	if err := s.open(ctx); err != nil {
		return nil, s.explain(err)
	}
	return s, nil
}

func (s *Store) open(ctx context.Context) error {
	home, err := filepath.Abs(s.home)
	if err != nil {
		return err
	}
	s.home = home
	if err := os.MkdirAll(filepath.Join(home, lockFolder), 0o700); err != nil {
		return err
	}
	// As a URL, so that a "?" or "#" in the folder's name stays a name.
	path := "/" + strings.TrimPrefix(filepath.ToSlash(s.Path()), "/")
	dsn := url.URL{Scheme: "file", Path: path, RawQuery: pragmas}
	if s.db, err = sql.Open("sqlite", dsn.String()); err != nil {
		return err
	}
	// SQLite has one writer, and goroutines queue faster here than in its busy loop.
	s.db.SetMaxOpenConns(1)
	if err := s.migrate(ctx, migrations); err != nil {
		s.db.Close()
		return err
	}
	return nil
}

// Path returns the path of the database file.
func (s *Store) Path() string { return filepath.Join(s.home, FileName) }

// Close closes the store. It does not release held runs.
func (s *Store) Close() error { return s.explain(s.db.Close()) }

// write runs change in one transaction, to its end even if ctx is cancelled.
func (s *Store) write(ctx context.Context, change func(context.Context, *sql.Tx) error) error {
	ctx = context.WithoutCancel(ctx)
	tx, err := s.db.BeginTx(ctx, nil)
	if err != nil {
		return s.explain(err)
	}
	defer tx.Rollback() //nolint:errcheck // fails only once the transaction is over
	if err := change(ctx, tx); err != nil {
		return s.explain(err)
	}
	return s.explain(tx.Commit())
}

// shrink returns deleted pages to the file system now, not at the last Close.
func (s *Store) shrink(ctx context.Context) error {
	_, err := s.db.ExecContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`)
	return s.explain(err)
}

type querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

// collect runs a query and scans every row.
func collect[T any](ctx context.Context, db querier, scan func(*sql.Rows, *T) error, query string, args ...any) ([]T, error) {
	rows, err := db.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	all := []T{}
	for rows.Next() {
		var item T
		if err := scan(rows, &item); err != nil {
			return nil, err
		}
		all = append(all, item)
	}
	return all, rows.Err()
}

func scanColumn[T any](rows *sql.Rows, v *T) error { return rows.Scan(v) }
