package europepmc

import (
	"context"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"

	"litreview/internal/fetch"
	"litreview/internal/record"
	"litreview/sources"
	"litreview/sources/internal/term"
)

// Resolve finds up to 1,000 papers, each by the first that it has of PMID, PMCID, PPR id
// and DOI. Lists too long for one query, which holds about 75 PMIDs, are asked for side by side.
func (s *Source) Resolve(ctx context.Context, ids []sources.IDs) ([]sources.Paper, error) {
	if err := record.CheckLimit(max(len(ids), 1)); err != nil {
		return nil, err
	}
	wanted := lookups(ids)
	batches := batch(wanted)
	results := make([]sources.Hits, len(batches))
	g, ctx := errgroup.WithContext(ctx)
	for i, b := range batches {
		g.Go(func() (err error) {
			// A DOI can have several records, so a batch may find more than it names.
			results[i], err = s.search(ctx, lookupQuery(b), max(pageSize, 2*len(b)))
			return err
		})
	}
	if err := g.Wait(); err != nil {
		return nil, err
	}
	found := make(map[sources.IDs]sources.Paper)
	for _, r := range results {
		for _, p := range r.Papers {
			for _, id := range singles(p.IDs) {
				// A notice may carry its paper's DOI.
				if earlier, ok := found[id]; !ok || earlier.Standing.Notice {
					found[id] = p
				}
			}
		}
	}
	var papers []sources.Paper
	seen := make(map[string]bool)
	for _, id := range wanted {
		if p, ok := found[id]; ok && !seen[p.ID] {
			seen[p.ID] = true
			papers = append(papers, p)
		}
	}
	return papers, nil
}

// singles splits a paper's identifiers, the best to look up first.
func singles(ids sources.IDs) []sources.IDs {
	all := []sources.IDs{{PMID: ids.PMID}, {PMCID: ids.PMCID}, {Preprint: ids.Preprint}, {DOI: ids.DOI}}
	return slices.DeleteFunc(all, func(id sources.IDs) bool { return id == sources.IDs{} })
}

// lookups returns one identifier for each paper that has one that is served, without repeats.
func lookups(papers []sources.IDs) []sources.IDs {
	var wanted []sources.IDs
	for _, ids := range papers {
		if all := singles(checked(ids)); len(all) > 0 && !slices.Contains(wanted, all[0]) {
			wanted = append(wanted, all[0])
		}
	}
	return wanted
}

// batch cuts a list into parts that each fit in a query.
func batch(ids []sources.IDs) [][]sources.IDs {
	var batches [][]sources.IDs
	for len(ids) > 0 {
		n := 1
		for n < len(ids) && len(lookupQuery(ids[:n+1])) <= maxQueryLength {
			n++
		}
		batches, ids = append(batches, ids[:n]), ids[n:]
	}
	return batches
}

// lookupQuery leaves EXT_ID values bare: beside SRC, a quoted one finds nothing.
func lookupQuery(ids []sources.IDs) string {
	var clauses, pmids []string
	for _, id := range ids {
		switch {
		case id.PMID != "":
			pmids = append(pmids, "EXT_ID:"+id.PMID)
		case id.PMCID != "":
			clauses = append(clauses, "PMCID:"+id.PMCID)
		case id.Preprint != "":
			clauses = append(clauses, "(EXT_ID:"+id.Preprint+" AND SRC:PPR)")
		default:
			clauses = append(clauses, `DOI:"`+id.DOI+`"`)
		}
	}
	if len(pmids) > 0 {
		clauses = append(clauses, "("+term.Group("OR", pmids)+" AND SRC:MED)")
	}
	return strings.Join(clauses, " OR ")
}

// References returns the first papers in p's reference list that Europe PMC has a record of.
func (s *Source) References(ctx context.Context, p sources.Paper, limit int) ([]sources.Paper, error) {
	// The whole list is read, since references that match no record take up places in it.
	return s.linked(ctx, p, "references", record.MaxResults, limit)
}

// Citations returns papers that cite p, in the service's order.
func (s *Source) Citations(ctx context.Context, p sources.Paper, limit int) ([]sources.Paper, error) {
	return s.linked(ctx, p, "citations", limit, limit)
}

// linked takes two round trips, the list and then its records, and one more for a paper known only by DOI.
func (s *Source) linked(ctx context.Context, p sources.Paper, list string, size, limit int) ([]sources.Paper, error) {
	if err := record.CheckLimit(limit); err != nil {
		return nil, err
	}
	path, err := s.locate(ctx, p)
	if path == "" {
		return nil, err
	}
	var keys []key
	err = s.client.Get(ctx, fetch.Request{
		Path:   path + "/" + list,
		Query:  url.Values{"format": {"json"}, "page": {"1"}, "pageSize": {strconv.Itoa(size)}},
		Accept: "application/json",
		Read: func(body []byte) (err error) {
			keys, err = decodeLinks(body)
			return err
		},
	})
	if err != nil {
		return nil, err
	}
	var ids []sources.IDs
	for _, k := range keys[:min(len(keys), size)] {
		ids = append(ids, k.ids())
	}
	ids = lookups(ids)
	return s.Resolve(ctx, ids[:min(len(ids), limit)])
}

// locate returns the path of the record of p or of another version of it, or "" if there is none.
func (s *Source) locate(ctx context.Context, p sources.Paper) (string, error) {
	known := append([]sources.IDs{p.IDs}, p.Versions...)
	for _, ids := range known {
		if path := recordPath(ids); path != "" {
			return path, nil
		}
	}
	papers, err := s.Resolve(ctx, known)
	if len(papers) == 0 {
		return "", err
	}
	return recordPath(papers[0].IDs), nil
}

func recordPath(ids sources.IDs) string {
	switch ids = checked(ids); {
	case ids.PMID != "":
		return "MED/" + ids.PMID
	case ids.Preprint != "":
		return "PPR/" + ids.Preprint
	case ids.PMCID != "":
		return "PMC/" + ids.PMCID
	}
	return ""
}
