package tools

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"litreview/internal/journal"
	"litreview/sources"
)

// A Search is one request to one source, as the search log shows it.
type Search struct {
	Source string `json:"source"`
	// Query is the text form of the query, or says whose references or citations were asked for.
	Query string `json:"query"`
	// Sent is the query in the source's own syntax.
	Sent  string `json:"sent"`
	Hits  int    `json:"hits"`
	Taken int    `json:"taken"`
	Error string `json:"error,omitempty"`
}

// ErrSourcesFailed means that no source could be searched, which is not the same as finding nothing.
var ErrSourcesFailed = errors.New("no source could be searched")

// Searches returns the log of requests, in order.
func (k *Kit) Searches() []Search { return k.searches }

// Unread returns the files and records that the sources said they could not read, each once.
func (k *Kit) Unread() []sources.Unread { return k.unread }

func (k *Kit) noteUnread(more []sources.Unread) {
	known := map[sources.Unread]bool{}
	for _, u := range k.unread {
		known[u] = true
	}
	for _, u := range more {
		if !known[u] {
			k.unread, known[u] = append(k.unread, u), true
		}
	}
}

// Bounded returns the query within the kit's years.
func (k *Kit) Bounded(q sources.Query) sources.Query {
	q.Since = max(q.Since, k.opts.Since)
	if k.opts.Until != 0 && (q.Until == 0 || q.Until > k.opts.Until) {
		q.Until = k.opts.Until
	}
	return q
}

// Translate returns the query as a source receives it.
func Translate(s sources.Source, q sources.Query) string {
	if t, ok := s.(sources.Translator); ok {
		return t.Translate(q)
	}
	return q.String()
}

// Search asks all sources at once, and returns their papers merged, the best of each
// first. A source that fails is logged; the error is [ErrSourcesFailed] only if all do.
func (k *Kit) Search(ctx context.Context, q sources.Query) ([]sources.Paper, error) {
	q = k.Bounded(q)
	down := k.failingSources()
	answers, err := journal.Map(ctx, k.scope, "sources", len(k.opts.Sources), k.opts.Sources,
		func(ctx context.Context, scope *journal.Scope, s sources.Source) (answer, error) {
			entry := Search{Source: s.Name(), Query: q.String(), Sent: Translate(s, q)}
			if reason, ok := down[s.Name()]; ok {
				return answer{skipped: reason}, nil
			}
			return k.ask(ctx, scope, "search", entry, []any{q, k.opts.Hits}, func(ctx context.Context) (sources.Hits, error) {
				return s.Search(ctx, q, k.opts.Hits)
			})
		})
	if err != nil {
		return nil, err
	}
	return k.collect(answers)
}

// An answer is what one source said to one request.
type answer struct {
	entry   Search
	papers  []sources.Paper
	unread  []sources.Unread
	skipped string // why it was not asked
	late    bool
}

// ask makes one request as a step. A failure that the run can work around goes into the answer.
func (k *Kit) ask(ctx context.Context, scope *journal.Scope, name string, entry Search, input any, request func(context.Context) (sources.Hits, error)) (answer, error) {
	scope.Label(entry.Source)
	call := journal.Call{Kind: journal.Source, Name: entry.Source + "." + name, Input: input, Label: entry.Sent}
	hits, err := journal.Step(ctx, scope, call, func(ctx context.Context) (sources.Hits, error) { return inTime(ctx, k, request) })
	if journal.Code(err) == OutOfTime {
		return answer{skipped: err.Error(), late: true}, nil
	}
	if journal.IsControl(err) {
		return answer{}, err
	}
	if err != nil {
		entry.Error = err.Error()
	}
	var papers []sources.Paper
	for _, p := range hits.Papers {
		if p.Source = entry.Source; p.ID == "" {
			p.ID = p.IDs.Canonical()
		}
		if p.ID != "" {
			papers = append(papers, p)
		}
	}
	entry.Hits, entry.Taken = max(hits.Total, len(papers)), len(papers)
	return answer{entry: entry, papers: papers, unread: hits.Unread}, nil
}

// collect logs the answers and returns their papers, taking from each in turn.
func (k *Kit) collect(answers []answer) ([]sources.Paper, error) {
	var papers []sources.Paper
	var failures []string
	longest := 0
	for _, a := range answers {
		for _, p := range a.papers {
			if !k.inYears(p) {
				a.entry.Taken--
			}
		}
		if k.late = k.late || a.late; a.skipped == "" {
			k.searches = append(k.searches, a.entry)
		}
		if reason := a.skipped + a.entry.Error; reason != "" {
			failures = append(failures, reason)
		}
		k.noteUnread(a.unread)
		longest = max(longest, len(a.papers))
	}
	if len(failures) > 0 && len(failures) == len(answers) {
		return nil, fmt.Errorf("%w: %s", ErrSourcesFailed, strings.Join(slices.Compact(failures), "; "))
	}
	for rank := range longest {
		for _, a := range answers {
			if rank < len(a.papers) && k.inYears(a.papers[rank]) {
				papers = append(papers, a.papers[rank])
			}
		}
	}
	k.learn(papers)
	return sources.Merge(papers), nil
}

// inYears holds citation hops, and sources that ignore a query's years, to the kit's.
func (k *Kit) inYears(p sources.Paper) bool {
	return p.Year == 0 || p.Year >= k.opts.Since && (k.opts.Until == 0 || p.Year <= k.opts.Until)
}

// maxFailures is how many requests in a row a source may fail before a run stops waiting for it.
const maxFailures = 3

// failingSources returns the sources that are not worth asking again, with their last errors.
func (k *Kit) failingSources() map[string]string {
	down, streak := map[string]string{}, map[string]int{}
	maps.Copy(down, k.down)
	for _, s := range k.searches {
		if streak[s.Source]++; s.Error == "" {
			streak[s.Source] = 0
			delete(down, s.Source)
		} else if streak[s.Source] >= maxFailures {
			down[s.Source] = s.Error
		}
	}
	return down
}

// Related returns the papers that a found paper cites, and those that cite it.
// It returns none if the paper's source keeps no such links.
func (k *Kit) Related(ctx context.Context, id string) ([]sources.Paper, error) {
	p, ok := k.Paper(id)
	if !ok {
		return nil, unknownPaper(id)
	}
	s, _ := k.source(p.Source)
	linker, ok := s.(sources.Linker)
	if !ok {
		return nil, nil
	}
	type link struct {
		name   string
		follow func(context.Context, sources.Paper, int) ([]sources.Paper, error)
	}
	links := []link{{"references", linker.References}, {"citations", linker.Citations}}
	answers, err := journal.Map(ctx, k.scope, "links", len(links), links,
		func(ctx context.Context, scope *journal.Scope, l link) (answer, error) {
			text := l.name + " of " + p.ID
			return k.ask(ctx, scope, l.name, Search{Source: p.Source, Query: text, Sent: text}, []any{p.ID, k.opts.Hits},
				func(ctx context.Context) (sources.Hits, error) {
					papers, err := l.follow(ctx, p, k.opts.Hits)
					return sources.Hits{Papers: papers}, err
				})
		})
	if err != nil {
		return nil, err
	}
	return k.collect(answers)
}

// ErrUnknownPaper means that no search has found a paper, or no source holds it.
var ErrUnknownPaper = errors.New("unknown paper")

func unknownPaper(id string) error {
	return fmt.Errorf("%w %q: use an id that a search returned", ErrUnknownPaper, id)
}

// Resolve finds a paper by an identifier, in every source that can.
func (k *Kit) Resolve(ctx context.Context, id string) (sources.Paper, error) {
	if p, ok := k.Paper(id); ok {
		return p, nil
	}
	ids, ok := sources.ParseID(id)
	isLocal := strings.HasPrefix(id, "local:")
	if !ok && !isLocal {
		return sources.Paper{}, fmt.Errorf("%w %q: give a PMCID, PMID:…, arXiv:… or a DOI", ErrUnknownPaper, id)
	}
	resolvers := slices.DeleteFunc(slices.Clone(k.opts.Sources), func(s sources.Source) bool {
		_, resolves := s.(sources.Resolver)
		_, resolvesLocal := s.(sources.LocalResolver)
		return !resolves || isLocal && !resolvesLocal
	})
	answers, err := journal.Map(ctx, k.scope, "sources", max(1, len(resolvers)), resolvers,
		func(ctx context.Context, scope *journal.Scope, s sources.Source) (answer, error) {
			text := "record of " + cmp.Or(ids.Canonical(), id)
			return k.ask(ctx, scope, "resolve", Search{Source: s.Name(), Query: text, Sent: text}, text,
				func(ctx context.Context) (sources.Hits, error) {
					if isLocal {
						papers, err := s.(sources.LocalResolver).ResolveLocal(ctx, id)
						return sources.Hits{Papers: papers}, err
					}
					papers, err := s.(sources.Resolver).Resolve(ctx, []sources.IDs{ids})
					return sources.Hits{Papers: papers}, err
				})
		})
	if err != nil {
		return sources.Paper{}, err
	}
	var failures []string
	var papers []sources.Paper
	for _, a := range answers {
		papers = append(papers, a.papers...)
		if reason := a.skipped + a.entry.Error; reason != "" {
			failures = append(failures, reason)
		}
		if k.late = k.late || a.late; !a.late {
			k.searches = append(k.searches, a.entry)
		}
	}
	k.learn(papers)
	switch {
	case len(papers) > 0:
		p, _ := k.Paper(papers[0].ID)
		return p, nil
	case len(failures) > 0:
		return sources.Paper{}, fmt.Errorf("%w: %s", ErrSourcesFailed, strings.Join(failures, "; "))
	}
	return sources.Paper{}, fmt.Errorf("%w %q: no source holds it", ErrUnknownPaper, id)
}
