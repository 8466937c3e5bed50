package journal

import "maps"

// Tokens is what model calls used.
type Tokens struct {
	Input     int  `json:"input"`
	Cached    int  `json:"cached"` // the part of Input that the provider had cached
	Output    int  `json:"output"`
	Estimated bool `json:"estimated,omitempty"` // some count was not the provider's own
}

func (t Tokens) plus(u Tokens) Tokens {
	return Tokens{t.Input + u.Input, t.Cached + u.Cached, t.Output + u.Output, t.Estimated || u.Estimated}
}

// Usage is a number of calls, failed ones included, and their tokens.
type Usage struct {
	Calls  int    `json:"calls"`
	Tokens Tokens `json:"tokens"`
}

// Totals sums steps by kind, and model calls by role and by model. Scopes of
// kind Tool are counted under that kind.
type Totals struct {
	ByKind  map[Kind]Usage   `json:"by_kind"`
	ByRole  map[string]Usage `json:"by_role"`
	ByModel map[string]Usage `json:"by_model"`
}

// Totals sums the steps used so far in this execution, saved or fresh, in s and
// the scopes inside it. It is the same on a resume and a replay, provided that
// no other goroutine is still working there.
func (s *Scope) Totals() Totals {
	s.journal.mu.Lock()
	defer s.journal.mu.Unlock()
	return Totals{maps.Clone(s.totals.ByKind), maps.Clone(s.totals.ByRole), maps.Clone(s.totals.ByModel)}
}

// count adds r to s and the scopes around it. The caller holds the journal's lock.
func (s *Scope) count(r *record) {
	for ; s != nil; s = s.parent {
		add(&s.totals.ByKind, r.Kind, r.Tokens)
		if r.Kind == Model {
			add(&s.totals.ByRole, r.Role, r.Tokens)
			add(&s.totals.ByModel, r.Model, r.Tokens)
		}
	}
}

func add[K comparable](sums *map[K]Usage, key K, tokens Tokens) {
	if *sums == nil {
		*sums = map[K]Usage{}
	}
	sum := (*sums)[key]
	(*sums)[key] = Usage{Calls: sum.Calls + 1, Tokens: sum.Tokens.plus(tokens)}
}
