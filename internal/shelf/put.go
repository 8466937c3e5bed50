package shelf

import (
	"context"
	"slices"
	"strings"

	"litreview/internal/store"
	"litreview/sources"
)

// A Kind says what became of a file or a record.
type Kind string

// The kinds of outcome.
const (
	Added     Kind = "added"
	Merged    Kind = "merged"
	Unchanged Kind = "unchanged" // the library held all of it already
	Skipped   Kind = "skipped"
	Warning   Kind = "warning" // a part of a record was not read, or a source failed
)

// An Outcome is what became of one file or record.
type Outcome struct {
	Kind Kind `json:"-"`
	// From is the file, with the line of an export.
	From   string `json:"from,omitempty"`
	ID     string `json:"id,omitempty"`
	Title  string `json:"title,omitempty"`
	Reason string `json:"reason,omitempty"`
	// Standing is set if the paper was retracted, withdrawn or the like.
	Standing sources.Standing `json:"standing,omitzero"`
	// Replaces holds the ids that a merged paper had before.
	Replaces []string `json:"-"`
	// NoAuthors is set if the paper is held with none.
	NoAuthors bool `json:"-"`
	// Lost is set if a paper or its text could not be read, and not for a stray file.
	Lost bool `json:"-"`
}

// put stores an entry, joined with every paper in the library that is the same work.
func put(ctx context.Context, l store.Library, e entry) (Outcome, error) {
	same, rivals, err := heldAs(ctx, l, e)
	if err != nil {
		return Outcome{}, err
	}
	if len(same) == 1 && !e.fetched && !e.Paper.HasFullText && isSubset(e.marks, same[0].marks) {
		return outcome(Unchanged, e.from, same[0].Paper, ""), nil
	}
	joined := e
	for i := range same {
		if err := same[i].loadBody(ctx, l); err != nil {
			return Outcome{}, err
		}
		joined = join(joined, same[i])
	}
	if len(same) > 0 {
		if rivals, err = decodeAll(l.Find(ctx, []string{joined.Paper.ID})); err != nil {
			return Outcome{}, err
		}
	}
	if slices.ContainsFunc(rivals, func(r entry) bool {
		return r.Paper.ID == joined.Paper.ID && !slices.ContainsFunc(same, func(s entry) bool { return s.digest == r.digest })
	}) {
		joined.Paper.ID = joined.local // a notice can have its paper's DOI
	}
	row, err := joined.encode()
	if err != nil {
		return Outcome{}, err
	}
	for _, old := range same {
		if old.digest != row.Digest {
			if err := l.Delete(ctx, old.digest); err != nil {
				return Outcome{}, err
			}
		}
	}
	if err := l.Put(ctx, row, append(keysOf(joined.Paper), joined.marks...)); err != nil {
		return Outcome{}, err
	}
	switch {
	case len(same) == 0:
		return outcome(Added, e.from, joined.Paper, ""), nil
	case len(same) > 1 || same[0].digest != row.Digest:
		o := outcome(Merged, e.from, joined.Paper, likeness(e, same[0])+"; "+gain(same[0].Paper, joined.Paper))
		for _, old := range same {
			o.Replaces = append(o.Replaces, old.Paper.ID)
		}
		return o, nil
	case slices.Contains(same[0].marks, e.local) || e.local == "":
		return outcome(Unchanged, e.from, joined.Paper, ""), nil
	}
	return outcome(Merged, e.from, joined.Paper, likeness(e, same[0])+"; nothing new"), nil
}

// heldAs returns the stored papers that are the work that e is, and those that only share a key with it.
func heldAs(ctx context.Context, l store.Library, e entry) (same, rivals []entry, err error) {
	candidates, err := decodeAll(l.Find(ctx, e.lookupKeys()))
	if err != nil {
		return nil, nil, err
	}
	for _, c := range candidates {
		if c.marks, err = l.Keys(ctx, c.digest); err != nil {
			return nil, nil, err
		}
		// Neither a record that names little nor a shared file may tie together papers that differ.
		onlyByFile := e.Guessed && !c.Guessed && !sources.Same(e.Paper, c.Paper)
		differs := func(s entry) bool { return areApart(s.Paper.IDs, c.Paper.IDs) || onlyByFile && !s.Guessed }
		if e.is(c) && !slices.ContainsFunc(same, differs) {
			same = append(same, c)
		} else {
			rivals = append(rivals, c)
		}
	}
	if len(same) == 0 { // the weakest evidence, which may join only two
		if i := slices.IndexFunc(rivals, func(r entry) bool { return citesAlike(e.Paper, r.Paper) }); i >= 0 {
			same = append(same, rivals[i])
			rivals = slices.Delete(rivals, i, i+1)
		}
	}
	return same, rivals, nil
}

func areApart(a, b sources.IDs) bool {
	differ := func(a, b string) bool { return a != "" && b != "" && a != b }
	return differ(a.PMCID, b.PMCID) || differ(a.PMID, b.PMID) || differ(a.DOI, b.DOI) || differ(a.ArXiv, b.ArXiv)
}

func isSubset(some, all []string) bool {
	return !slices.ContainsFunc(some, func(s string) bool { return !slices.Contains(all, s) })
}

func outcome(kind Kind, from string, p sources.Paper, reason string) Outcome {
	return Outcome{Kind: kind, From: from, ID: p.ID, Title: p.Title, Reason: reason, Standing: p.Standing, NoAuthors: len(p.Authors) == 0}
}

// likeness says why an entry was taken for a stored paper.
func likeness(e, held entry) string {
	reason := "the same title"
	for _, key := range e.lookupKeys() {
		switch kind := key[:strings.IndexByte(key, ':')+1]; {
		case !slices.Contains(held.marks, key), kind == titleKey, kind == citeKey:
		case kind == localKey, kind == noteKey, kind == fileKey, kind == stampKey:
			reason = "the same file"
		default:
			return "the same identifier, " + key
		}
	}
	return reason
}

// gain says what a merge brought.
func gain(before, after sources.Paper) string {
	switch {
	case before.Standing.Citable() && !after.Standing.Citable():
		return "it is now known to be retracted or withdrawn"
	case !before.HasFullText && after.HasFullText:
		return "it gained its full text"
	case len(before.Abstract) == 0 && len(after.Abstract) > 0:
		return "it gained an abstract"
	case len(before.Authors) == 0 && len(after.Authors) > 0:
		return "it gained its authors"
	}
	return "it was brought up to date"
}
