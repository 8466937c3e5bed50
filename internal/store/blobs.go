package store

import (
	"bytes"
	"context"
	"crypto/sha256"
	"database/sql"
	"errors"
	"fmt"

	"github.com/golang/snappy"
)

// MaxValue is the size in bytes of the largest value that can be stored.
const MaxValue = 128 << 20

// A blob is a value ready to be stored. The zero blob stands for no value.
type blob struct{ hash, data []byte }

// A blobID is a row of the blobs table, or NULL for no value.
type blobID = sql.NullInt64

// pack does the work of storing a value that needs no write lock.
func pack(value []byte) (blob, error) {
	if value == nil {
		return blob{}, nil
	}
	if len(value) > MaxValue {
		return blob{}, fmt.Errorf("a value of %d bytes is %w: the limit is %d MiB", len(value), ErrTooLarge, MaxValue>>20)
	}
	hash := sha256.Sum256(value)
	return blob{hash: hash[:], data: snappy.Encode(nil, value)}, nil
}

// insert stores the blob unless it is there already.
func (b blob) insert(ctx context.Context, tx *sql.Tx) (id blobID, err error) {
	if b.hash == nil {
		return id, nil
	}
	err = tx.QueryRowContext(ctx, `SELECT id FROM blobs WHERE hash = ?`, b.hash).Scan(&id)
	if errors.Is(err, sql.ErrNoRows) {
		err = tx.QueryRowContext(ctx, `INSERT INTO blobs (hash, data) VALUES (?, ?) RETURNING id`, b.hash, b.data).Scan(&id)
	}
	return id, err
}

// readBlob returns the value whose id the subquery selects, or nil if none.
func (s *Store) readBlob(ctx context.Context, subquery string, args ...any) ([]byte, error) {
	var b blob
	err := s.db.QueryRowContext(ctx, `SELECT hash, data FROM blobs WHERE id = (`+subquery+`)`, args...).Scan(&b.hash, &b.data)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, nil
	}
	if err != nil {
		return nil, s.explain(err)
	}
	if size, err := snappy.DecodedLen(b.data); err == nil && size <= MaxValue {
		value, err := snappy.Decode(make([]byte, size), b.data)
		if hash := sha256.Sum256(value); err == nil && bytes.Equal(hash[:], b.hash) {
			return value, nil
		}
	}
	return nil, s.fault(ErrDamaged, "a stored value does not match its checksum")
}

// unpinned holds for a row of blobs that no run uses.
const unpinned = `NOT EXISTS (SELECT 1 FROM entries WHERE entries.value = blobs.id)
	AND NOT EXISTS (SELECT 1 FROM runs WHERE runs.settings = blobs.id)
	AND NOT EXISTS (SELECT 1 FROM runs WHERE runs.result = blobs.id)`

// dropUnused deletes those of the blobs that no run or cache entry uses.
func dropUnused(ctx context.Context, tx *sql.Tx, ids ...blobID) error {
	for _, id := range ids {
		if !id.Valid {
			continue
		}
		_, err := tx.ExecContext(ctx, `DELETE FROM blobs WHERE id = ? AND `+unpinned+`
			AND NOT EXISTS (SELECT 1 FROM cache WHERE cache.value = blobs.id)`, id)
		if err != nil {
			return err
		}
	}
	return nil
}
