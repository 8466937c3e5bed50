package verify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"litreview/internal/terms"
	"litreview/internal/tools"
	"litreview/sources"
)

// parallel bounds the requests that are open at once. Each source also paces itself.
const parallel = 8

// each calls do for every item, a few at a time, until the context ends.
func each[T any](ctx context.Context, items []T, do func(i int, item T)) error {
	var g errgroup.Group
	g.SetLimit(parallel)
	for i, item := range items {
		g.Go(func() error {
			if ctx.Err() == nil {
				do(i, item)
			}
			return ctx.Err()
		})
	}
	return cmp.Or(g.Wait(), ctx.Err())
}

// identify finds each work's record: by its identifiers, in one request a source, and else by its title.
func (a *auditor) identify(ctx context.Context) error {
	var wanted []sources.IDs
	for _, w := range a.works {
		wanted = append(wanted, w.IDs...)
	}
	a.progress("looking up the references (%d)", len(a.works))
	answers := make([][]sources.Paper, len(a.Sources))
	if err := each(ctx, a.Sources, func(i int, s sources.Source) { answers[i] = a.resolve(ctx, s, wanted) }); err != nil {
		return err
	}
	records := slices.Concat(answers...)
	if err := each(ctx, a.works, func(_ int, w *work) { a.identifyWork(ctx, w, records) }); err != nil {
		return err
	}
	var failures []error
	for _, name := range slices.Sorted(maps.Keys(a.failures)) {
		a.warn("%s failed, so what it holds could not be checked: %v", name, a.failures[name])
		failures = append(failures, a.failures[name])
	}
	if len(failures) > 0 && !slices.ContainsFunc(a.works, (*work).isSettled) {
		return fmt.Errorf("%w: %w", tools.ErrSourcesFailed, errors.Join(failures...))
	}
	if !slices.ContainsFunc(a.Sources, isRemote) {
		a.warn("Only your own papers were asked, so a retraction is known only if their files record it.")
	}
	return nil
}

// registry returns the name of the source that holds every identifier of this kind. None holds every DOI.
func registry(id sources.IDs) string {
	switch {
	case id.ArXiv != "":
		return "arxiv"
	case id.DOI != "":
		return ""
	}
	return "europepmc"
}

// lookupBatch is within what every source resolves at once.
const lookupBatch = 500

func (a *auditor) resolve(ctx context.Context, s sources.Source, wanted []sources.IDs) []sources.Paper {
	resolver, ok := s.(sources.Resolver)
	if !ok {
		return nil
	}
	// A source is not troubled with identifiers that it cannot hold.
	if name := s.Name(); name == "arxiv" || name == "europepmc" {
		wanted = slices.DeleteFunc(slices.Clone(wanted), func(id sources.IDs) bool { return (id.ArXiv != "") != (name == "arxiv") })
	}
	var records []sources.Paper
	for batch := range slices.Chunk(wanted, lookupBatch) {
		records = append(records, a.ask(s, func() ([]sources.Paper, error) { return resolver.Resolve(ctx, batch) })...)
	}
	return records
}

// ask makes a request of a source, unless the source has failed before, and notes how it went.
func (a *auditor) ask(s sources.Source, request func() ([]sources.Paper, error)) []sources.Paper {
	if a.hasFailed(s.Name()) {
		return nil
	}
	papers, err := request()
	a.mu.Lock()
	defer a.mu.Unlock()
	if err != nil {
		a.failures[s.Name()] = err
		return nil
	}
	papers = slices.Clone(papers)
	if !isRemote(s) {
		papers = slices.DeleteFunc(papers, isHearsay)
	}
	for i := range papers {
		papers[i].Source, papers[i].ID = s.Name(), cmp.Or(papers[i].ID, papers[i].IDs.Canonical())
	}
	return papers
}

func isRemote(s sources.Source) bool {
	_, ok := s.(sources.Remote)
	return ok
}

// isHearsay reports whether a record of the user's own does no more than name a paper. It may come
// from the bibliography of the very text that is checked, so it does not show that the paper exists.
func isHearsay(p sources.Paper) bool {
	return !p.HasFullText && len(p.Abstract) == 0 && len(p.Body) == 0 && p.Standing.Citable() && !p.Standing.Concern
}

func (a *auditor) hasFailed(source string) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.failures[source] != nil
}

func (a *auditor) identifyWork(ctx context.Context, w *work, records []sources.Paper) {
	var found []sources.Paper
	var missing []sources.IDs
	for _, id := range w.IDs {
		before := len(found)
		for _, p := range records {
			if hasID(p.IDs, id) {
				found = append(found, p)
			}
		}
		if len(found) == before {
			missing = append(missing, id)
		}
	}
	for _, s := range a.Sources {
		if local, ok := s.(sources.LocalResolver); ok && w.Local != "" {
			found = append(found, a.ask(s, func() ([]sources.Paper, error) { return local.ResolveLocal(ctx, w.Local) })...)
		}
	}
	byTitle := len(found) == 0 && w.Title != ""
	if byTitle {
		found = a.searchTitle(ctx, w)
	}
	w.adopt(found, byTitle)
	for _, id := range missing {
		w.findings = append(w.findings, a.explainMissing(w, id))
	}
	w.explainUnfound()
}

// hasID reports whether ids includes the one identifier in id.
func hasID(ids, id sources.IDs) bool { return id == sameKind(ids, id) }

// sameKind returns the identifier in ids of the kind that id has.
func sameKind(ids, id sources.IDs) sources.IDs {
	switch {
	case id.PMCID != "":
		return sources.IDs{PMCID: ids.PMCID}
	case id.PMID != "":
		return sources.IDs{PMID: ids.PMID}
	case id.Preprint != "":
		return sources.IDs{Preprint: ids.Preprint}
	case id.ArXiv != "":
		return sources.IDs{ArXiv: ids.ArXiv}
	}
	return sources.IDs{DOI: ids.DOI}
}

// explainMissing says what follows from no source holding an identifier.
func (a *auditor) explainMissing(w *work, id sources.IDs) Finding {
	name, owner := id.Canonical(), registry(id)
	asked := slices.ContainsFunc(a.Sources, func(s sources.Source) bool { _, ok := s.(sources.Resolver); return ok && s.Name() == owner })
	var own sources.IDs
	if w.paper != nil {
		own = sameKind(w.paper.IDs, id)
	}
	switch {
	case w.paper != nil && slices.ContainsFunc(w.paper.Versions, func(v sources.IDs) bool { return hasID(v, id) }):
		return finding(Exists, Noted, "%s is another version of %s, which was read in its place", name, w.paper.ID)
	case asked && !a.hasFailed(owner):
		return finding(Exists, Failed, "%s does not exist: %s has no such record", name, map[string]string{"arxiv": "arXiv", "europepmc": "Europe PMC"}[owner])
	case own != sources.IDs{} && w.contradicts(id, own):
		return finding(Exists, Failed, "%s is not this paper's identifier, which is %s", name, own.Canonical())
	case w.paper != nil:
		return finding(Exists, Noted, "%s could not be looked up; the paper was found as %s", name, w.paper.ID)
	case asked:
		return finding(Exists, Unknown, "%s could not be looked up, because %s failed", name, owner)
	case owner != "":
		return finding(Exists, Unknown, "%s is in none of the sources asked: add --source %s", name, owner)
	}
	return finding(Exists, Unknown, "%s is in none of the sources that answered; they hold only some DOIs, so it may well exist", name)
}

// titleTerms is how many of a title's words are searched for.
const titleTerms = 8

// searchTitle returns the record with a work's title from the first source that has one.
func (a *auditor) searchTitle(ctx context.Context, w *work) []sources.Paper {
	var q sources.Query
	for _, word := range strings.Fields(w.Title) {
		word = strings.ToLower(strings.Trim(word, ",:;()"))
		if len(word) > 2 && strings.Trim(word, "abcdefghijklmnopqrstuvwxyz") == "" && terms.Stem(word) != "" && len(q.Concepts) < titleTerms {
			q.Concepts = append(q.Concepts, sources.Concept{Terms: terms.SearchForms(word), Field: sources.Title})
		}
	}
	if len(q.Concepts) < 2 || q.Validate() != nil {
		return nil
	}
	a.progress("looking for %s by its title", w.Label)
	for _, s := range a.Sources {
		hits := a.ask(s, func() ([]sources.Paper, error) {
			hits, err := s.Search(ctx, q, 10)
			return hits.Papers, err
		})
		hits = slices.DeleteFunc(hits, func(p sources.Paper) bool { return !w.describes(p) })
		if len(hits) > 0 {
			return []sources.Paper{slices.MaxFunc(hits, func(p, q sources.Paper) int { return cmp.Compare(w.likeness(p), w.likeness(q)) })}
		}
	}
	return nil
}
