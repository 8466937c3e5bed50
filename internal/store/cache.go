package store

import (
	"context"
	"database/sql"
	"time"
)

// CacheGet returns the value cached under key, and marks it as used. It returns
// nil if there is none, or if it was stored more than maxAge ago.
func (s *Store) CacheGet(ctx context.Context, key string, maxAge time.Duration) ([]byte, error) {
	values, err := s.CacheGetAll(ctx, []string{key}, maxAge)
	return values[0], err
}

// CacheGetAll is [Store.CacheGet] for each key, at the cost of one write.
func (s *Store) CacheGetAll(ctx context.Context, keys []string, maxAge time.Duration) (values [][]byte, err error) {
	now, values := s.now().UnixNano(), make([][]byte, len(keys))
	var held []string
	for i, key := range keys {
		if values[i], err = s.readBlob(ctx, `SELECT value FROM cache WHERE key = ? AND ? - stored <= ?`, key, now, maxAge); err != nil {
			return values, err
		} else if values[i] != nil {
			held = append(held, key)
		}
	}
	if len(held) == 0 {
		return values, nil
	}
	return values, s.write(ctx, func(ctx context.Context, tx *sql.Tx) error {
		for _, key := range held {
			if _, err := tx.ExecContext(ctx, `UPDATE cache SET used = ? WHERE key = ?`, now, key); err != nil {
				return err
			}
		}
		return nil
	})
}

// CachePut caches value under key. Bytes that a run also saves are stored once,
// and a run keeps the value that it saved when the key gets a new one.
func (s *Store) CachePut(ctx context.Context, key string, value []byte) error {
	return s.CachePutAll(ctx, map[string][]byte{key: value})
}

// CachePutAll is [Store.CachePut] for each key, at the cost of one write.
func (s *Store) CachePutAll(ctx context.Context, values map[string][]byte) (err error) {
	if len(values) == 0 {
		return nil
	}
	blobs := make(map[string]blob, len(values))
	for key, value := range values {
		if value == nil {
			value = []byte{}
		}
		if blobs[key], err = pack(value); err != nil {
			return err
		}
	}
	return s.write(ctx, func(ctx context.Context, tx *sql.Tx) error {
		now := s.now().UnixNano()
		var replaced []blobID
		for key, packed := range blobs {
			old, err := collect(ctx, tx, scanColumn[blobID], `DELETE FROM cache WHERE key = ? RETURNING value`, key)
			if err != nil {
				return err
			}
			replaced = append(replaced, old...)
			id, err := packed.insert(ctx, tx)
			if err != nil {
				return err
			}
			if _, err := tx.ExecContext(ctx, `INSERT INTO cache (key, value, stored, used) VALUES (?, ?, ?, ?)`, key, id, now, now); err != nil {
				return err
			}
		}
		return dropUnused(ctx, tx, replaced...)
	})
}

// TrimCache evicts the cached values that no run pins, least recently used
// first, until they take at most limit bytes. The file shrinks at once. It
// returns the bytes freed, and costs one query while the whole file is in limit.
func (s *Store) TrimCache(ctx context.Context, limit int64) (freed int64, err error) {
	var fileSize int64
	err = s.db.QueryRowContext(ctx, `SELECT page_count * page_size FROM pragma_page_count, pragma_page_size`).Scan(&fileSize)
	if err != nil || fileSize <= limit {
		return 0, s.explain(err)
	}
	type victim struct{ id, size int64 }
	err = s.write(ctx, func(ctx context.Context, tx *sql.Tx) error {
		victims, err := collect(ctx, tx, func(rows *sql.Rows, v *victim) error { return rows.Scan(&v.id, &v.size) }, `
			SELECT id, size FROM (
				SELECT id, length(data) AS size, sum(length(data)) OVER (ORDER BY used DESC, id DESC) AS total
				FROM (SELECT value, max(used) AS used FROM cache GROUP BY value) JOIN blobs ON blobs.id = value
				WHERE `+unpinned+`
			) WHERE total > ?`, limit)
		if err != nil {
			return err
		}
		for _, v := range victims {
			if _, err := tx.ExecContext(ctx, `DELETE FROM cache WHERE value = ?`, v.id); err != nil {
				return err
			}
			if _, err := tx.ExecContext(ctx, `DELETE FROM blobs WHERE id = ?`, v.id); err != nil {
				return err
			}
			freed += v.size
		}
		return nil
	})
	if err != nil || freed == 0 {
		return 0, err
	}
	return freed, s.shrink(ctx)
}
