package store

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"encoding/binary"
	"encoding/json"
	"hash/crc32"

	"github.com/golang/snappy"
)

// A Digest names one state of a paper in the library: any change gives it another.
type Digest int64

// A Paper is a row of the library. The store does not look inside its record or its text.
type Paper struct {
	ID     string
	Digest Digest
	Record []byte
	text   []byte // set only by NewPaper
}

// NewPaper returns a paper for [Library.Put].
func NewPaper(id string, record, text []byte) Paper {
	h := sha256.New()
	h.Write(record)
	h.Write(text)
	return Paper{ID: id, Digest: Digest(binary.BigEndian.Uint64(h.Sum(nil)) >> 1), Record: record, text: text}
}

// A Library is the user's own papers, each with the keys that find it.
type Library struct {
	s  *Store
	db interface {
		querier
		ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error)
	}
}

// Library returns the library for reading.
func (s *Store) Library() Library { return Library{s, s.db} }

// ChangeLibrary runs change in one transaction, during which it must not otherwise use s.
func (s *Store) ChangeLibrary(ctx context.Context, change func(Library) error) error {
	return s.write(ctx, func(_ context.Context, tx *sql.Tx) error { return change(Library{s, tx}) })
}

// A Revision differs from an earlier one if the library has changed since.
type Revision struct{ Papers, last int64 }

// Revision returns the library's present revision.
func (l Library) Revision(ctx context.Context) (Revision, error) {
	found, err := collect(ctx, l.db, func(rows *sql.Rows, r *Revision) error { return rows.Scan(&r.Papers, &r.last) },
		`SELECT (SELECT count(*) FROM library), (SELECT coalesce(max(seq), 0) FROM library)`)
	if err != nil {
		return Revision{}, l.s.explain(err)
	}
	return found[0], nil
}

// Digests returns the digest of every paper.
func (l Library) Digests(ctx context.Context) ([]Digest, error) {
	digests, err := collect(ctx, l.db, scanColumn[Digest], `SELECT digest FROM library`)
	return digests, l.s.explain(err)
}

// All returns every paper, the one changed last at the end.
func (l Library) All(ctx context.Context) ([]Paper, error) { return l.papers(ctx, `true`) }

// Get returns those of the papers that are still there.
func (l Library) Get(ctx context.Context, digests ...Digest) ([]Paper, error) {
	return l.papers(ctx, `digest IN (SELECT value FROM json_each(?))`, list(digests))
}

// Find returns the papers that have any of the keys.
func (l Library) Find(ctx context.Context, keys []string) ([]Paper, error) {
	return l.papers(ctx, `seq IN (SELECT paper FROM library_keys WHERE key IN (SELECT value FROM json_each(?)))`, list(keys))
}

func (l Library) papers(ctx context.Context, where string, args ...any) ([]Paper, error) {
	papers, err := collect(ctx, l.db, func(rows *sql.Rows, p *Paper) (err error) {
		if err = rows.Scan(&p.ID, &p.Digest, &p.Record); err == nil {
			p.Record, err = l.unseal(p.Record)
		}
		return err
	}, `SELECT id, digest, record FROM library WHERE `+where+` ORDER BY seq`, args...)
	return papers, l.s.explain(err)
}

// Text returns a paper's text, or nil if the paper is gone.
func (l Library) Text(ctx context.Context, paper Digest) ([]byte, error) {
	found, err := collect(ctx, l.db, scanColumn[[]byte], `SELECT text FROM library WHERE digest = ?`, paper)
	if err != nil || len(found) == 0 {
		return nil, l.s.explain(err)
	}
	return l.unseal(found[0])
}

// Keys returns a paper's keys.
func (l Library) Keys(ctx context.Context, paper Digest) ([]string, error) {
	keys, err := collect(ctx, l.db, scanColumn[string],
		`SELECT key FROM library_keys WHERE paper = (SELECT seq FROM library WHERE digest = ?)`, paper)
	return keys, l.s.explain(err)
}

// KeysFrom returns the keys that begin with a prefix, each once.
func (l Library) KeysFrom(ctx context.Context, prefix string) ([]string, error) {
	keys, err := collect(ctx, l.db, scanColumn[string],
		`SELECT DISTINCT key FROM library_keys WHERE key >= ?1 AND key < ?1 || char(0x10FFFF)`, prefix)
	return keys, l.s.explain(err)
}

// Put adds a paper with its keys. If the very same paper is there, it only adds the keys.
func (l Library) Put(ctx context.Context, p Paper, keys []string) error {
	_, err := l.db.ExecContext(ctx, `INSERT INTO library (id, digest, record, text) VALUES (?, ?, ?, ?) ON CONFLICT (digest) DO NOTHING`,
		p.ID, p.Digest, seal(p.Record), seal(p.text))
	if err != nil {
		return l.s.explain(err)
	}
	_, err = l.db.ExecContext(ctx, `INSERT OR IGNORE INTO library_keys (key, paper)
		SELECT value, (SELECT seq FROM library WHERE digest = ?) FROM json_each(?)`, p.Digest, list(keys))
	return l.s.explain(err)
}

// Delete removes a paper and its keys.
func (l Library) Delete(ctx context.Context, paper Digest) error {
	_, err := l.db.ExecContext(ctx, `DELETE FROM library WHERE digest = ?`, paper)
	return l.s.explain(err)
}

// list returns values as a JSON array, so that any number of them is one argument.
func list[T ~string | ~int64](values []T) string {
	text, _ := json.Marshal(append([]T{}, values...)) // strings and numbers always encode
	return string(text)
}

func seal(value []byte) []byte {
	packed := snappy.Encode(nil, value)
	return append(binary.BigEndian.AppendUint32(nil, crc32.ChecksumIEEE(packed)), packed...)
}

func (l Library) unseal(data []byte) ([]byte, error) {
	if len(data) > crc32.Size && binary.BigEndian.Uint32(data) == crc32.ChecksumIEEE(data[crc32.Size:]) {
		if value, err := snappy.Decode(nil, data[crc32.Size:]); err == nil {
			return value, nil
		}
	}
	return nil, l.s.fault(ErrDamaged, "a paper in the library does not match its checksum")
}
