package shelf

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"litreview/internal/record"
	"litreview/internal/sentence"
	"litreview/internal/terms"
	"litreview/sources"
)

// Search returns the records of at most limit papers, best first. A query with no concept matches all.
// A paper with a text and no abstract comes with an excerpt in the abstract's place.
func (s *Shelf) Search(ctx context.Context, q sources.Query, limit int) (sources.Hits, error) {
	if err := s.refresh(ctx, func(int, int) {}); err != nil {
		return sources.Hits{}, err
	}
	matches, err := s.index.Search(ctx, q)
	if err != nil {
		return sources.Hits{}, err
	}
	best := matches[:max(0, min(limit, len(matches)))]
	found, err := decodeAll(s.store.Library().Get(ctx, best...))
	if err != nil {
		return sources.Hits{}, err
	}
	if len(found) < len(best) { // another process has just merged or removed one
		return s.Search(ctx, q, limit)
	}
	slices.SortFunc(found, func(a, b entry) int { return slices.Index(best, a.digest) - slices.Index(best, b.digest) })
	hits := sources.Hits{Total: len(matches), Papers: make([]sources.Paper, len(found))}
	for i, e := range found {
		if hits.Papers[i], err = s.record(ctx, e, q); err != nil {
			return sources.Hits{}, err
		}
	}
	return hits, nil
}

// Record returns the record of the paper that is the same work as p, as Search would, or [ErrUnknown].
func (s *Shelf) Record(ctx context.Context, p sources.Paper) (sources.Paper, error) {
	e, err := find(ctx, s.store.Library(), p)
	if err != nil {
		return sources.Paper{}, err
	}
	return s.record(ctx, e, sources.Query{})
}

// Text returns the paper that is the same work as p with its Body, or [sources.ErrNoFullText].
func (s *Shelf) Text(ctx context.Context, p sources.Paper) (sources.Paper, error) {
	e, err := find(ctx, s.store.Library(), p)
	if err == nil {
		err = e.loadBody(ctx, s.store.Library())
	}
	if errors.Is(err, ErrUnknown) || err == nil && len(e.Paper.Body) == 0 {
		return sources.Paper{}, sources.ErrNoFullText
	}
	return e.Paper, err
}

func (s *Shelf) record(ctx context.Context, e entry, q sources.Query) (sources.Paper, error) {
	if len(e.Paper.Abstract) > 0 || !e.Paper.HasFullText {
		return e.Paper, nil
	}
	err := e.loadBody(ctx, s.store.Library())
	e.Paper.Abstract, e.Paper.Body = excerpt(e.Paper.Body, q), nil
	return e.Paper, err
}

// An excerpt is about as long as an abstract.
const (
	openingWords = 100
	excerptWords = 350
)

// excerpt returns a text's own sentences in order: its opening, those that hold most of a query, and its conclusion.
func excerpt(body []sources.Section, q sources.Query) []sources.Section {
	type line struct {
		text         string
		place, merit int
	}
	var wanted []string
	for _, c := range q.Concepts {
		wanted = append(wanted, terms.Stems(strings.Join(c.Terms, " "))...)
	}
	slices.Sort(wanted)
	wanted = slices.Compact(wanted)

	var lines []line
	length := 0
	var read func(sections []sources.Section, kind sources.SectionKind)
	read = func(sections []sources.Section, kind sources.SectionKind) {
		for _, s := range sections {
			for _, b := range s.Blocks {
				for _, text := range sentence.Split(b.Text) {
					l := line{text: text, place: len(lines), merit: 2 * holds(text, wanted)}
					if length < openingWords {
						l.merit = 2*len(wanted) + 2
					} else if cmp.Or(s.Kind, kind) == sources.Conclusion {
						l.merit++
					}
					lines, length = append(lines, l), length+strings.Count(text, " ")+1
				}
			}
			read(s.Sections, cmp.Or(s.Kind, kind))
		}
	}
	read(body, "")

	slices.SortStableFunc(lines, func(a, b line) int { return b.merit - a.merit })
	taken := 0
	for length = 0; taken < len(lines) && length < excerptWords; taken++ {
		length += strings.Count(lines[taken].text, " ") + 1
	}
	slices.SortFunc(lines[:taken], func(a, b line) int { return a.place - b.place })
	section := sources.Section{Title: record.ExcerptTitle}
	for _, l := range lines[:taken] {
		section.Blocks = append(section.Blocks, sources.Block{Text: l.text})
	}
	return []sources.Section{section}
}

// holds returns how many of the wanted stems begin a word of the text.
func holds(text string, wanted []string) (n int) {
	stems := terms.Stems(text)
	for _, w := range wanted {
		if slices.ContainsFunc(stems, func(stem string) bool { return strings.HasPrefix(stem, w) }) {
			n++
		}
	}
	return n
}
