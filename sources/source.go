// Package sources defines papers, queries and the places that answer them.
//
// A [Source] has a name, searches and fetches. Any other ability is an optional interface.
package sources

import (
	"context"
	"errors"
	"time"
)

// A Source is a place to find papers. Its methods must be safe for concurrent use.
type Source interface {
	// Name is the short, lasting name that settings and reports use.
	Name() string
	// Search returns at most limit papers, best first. Finding nothing is not an
	// error, and a failure is never returned as finding nothing.
	Search(ctx context.Context, q Query, limit int) (Hits, error)
	// Fetch returns a paper that Search found, with its Body.
	// It returns [ErrNoFullText] if the source has only the record.
	Fetch(ctx context.Context, p Paper) (Paper, error)
}

// Hits is the head of what a search matched.
type Hits struct {
	Total  int     `json:"total"` // all hits, returned or not
	Papers []Paper `json:"papers"`
	// Unread lists what the source holds and could not search, whatever the query.
	Unread []Unread `json:"unread,omitempty"`
}

// Unread is a file or a record that a source could not read. A report names it.
type Unread struct {
	Name   string `json:"name"`
	Reason string `json:"reason"`
	// Lost is set if a paper or its text is missing for it, which makes a report partial.
	// It is not set for a stray file, or for a flaw in a record that was read.
	Lost bool `json:"lost,omitempty"`
}

// ErrNoFullText means that a source works, and does not hold a paper's text.
var ErrNoFullText = errors.New("no open full text")

// A Translator is a [Source] with a query syntax of its own.
type Translator interface {
	// Translate returns the query exactly as Search sends it.
	Translate(q Query) string
}

// A Resolver is a [Source] that finds papers by identifier.
type Resolver interface {
	// Resolve returns the records that the source holds, in the order asked for.
	// It leaves out unknown identifiers, and kinds that it does not serve.
	Resolve(ctx context.Context, ids []IDs) ([]Paper, error)
}

// A LocalResolver is a [Resolver] that also holds papers with no public identifier,
// under ids of its own making that begin with "local:".
type LocalResolver interface {
	Resolver
	// ResolveLocal returns the record that has such an id, or none.
	ResolveLocal(ctx context.Context, id string) ([]Paper, error)
}

// A Linker is a [Source] that knows which papers cite which.
// Its methods return at most limit whole records, like those of Search.
type Linker interface {
	// References returns papers that p cites.
	References(ctx context.Context, p Paper, limit int) ([]Paper, error)
	// Citations returns papers that cite p.
	Citations(ctx context.Context, p Paper, limit int) ([]Paper, error)
}

// A Pacer is a [Source] whose full texts are slow to get, so that a run reads few of them.
type Pacer interface {
	// FetchDelay is the wait between one Fetch and the next.
	FetchDelay() time.Duration
}

// A Remote is a [Source] on the network. Its full texts are cached between runs.
type Remote interface {
	// Address tells one server from another. It holds no password.
	Address() string
}
