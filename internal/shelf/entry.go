package shelf

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"litreview/internal/paperfile"
	"litreview/internal/store"
	"litreview/internal/terms"
	"litreview/sources"
)

// An entry is a paper that is in the library, or on its way there. As JSON it is the stored record.
type entry struct {
	Paper sources.Paper `json:"paper"`
	// Format is the one that the Body was read from.
	Format paperfile.Format `json:"format,omitempty"`
	// Guessed is set if the record was read off a page, so that any catalogue knows better.
	Guessed bool `json:"guessed,omitempty"`

	digest store.Digest // of one that is stored
	// local is the id that the paper takes if it has no other.
	local string
	// marks are the keys that tell where it came from.
	marks []string
	from  string // the file, and the line of an export
	// fetched is set if a source has spoken of the paper.
	fetched bool
}

// The kinds of key that find a paper, besides its identifiers.
const (
	localKey  = "local:"  // the digest of a file or of an export's record
	titleKey  = "title:"  // the digest of its title's letters
	citeKey   = "cite:"   // the digest of its reference, if it has no identifier
	noteKey   = "note:"   // the digest of a text file's path and title, which outlast an edit
	fileKey   = "file:"   // the digest of a file that holds its text
	stampKey  = "stamp:"  // such a file's size, time and path
	exportKey = "export:" // the same of an export that lists it; never looked up
)

// IsLocal reports whether an id was made from a paper's content.
func IsLocal(id string) bool { return strings.HasPrefix(id, localKey) }

// fromFile returns the entry of a file that holds one paper.
func fromFile(f paperfile.File, c paperfile.Content) entry {
	e := entry{Paper: c.Paper, Format: c.Format, Guessed: c.Format < paperfile.JATS, local: localKey + c.Digest, from: f.Path}
	e.marks = []string{e.local, fileKey + c.Digest, stampKey + f.Stamp()}
	if c.Format == paperfile.Text && e.Paper.Title != "" && e.Paper.ID == "" {
		e.marks = append(e.marks, noteKey+paperfile.Digest([]byte(f.Path+"\n"+e.Paper.Title)))
	}
	name := filepath.Base(f.Path)
	e.Paper.Title = cmp.Or(e.Paper.Title, strings.ToValidUTF8(strings.TrimSuffix(name, filepath.Ext(name)), "?"))
	e.Paper.ID, e.Paper.HasFullText = cmp.Or(e.Paper.ID, e.local), len(e.Paper.Body) > 0
	return e
}

// fromRecord returns the entry of an export's record.
func fromRecord(p sources.Paper, from string) entry {
	text, _ := json.Marshal(p) // a Paper always encodes
	e := entry{Paper: p, local: localKey + paperfile.Digest(text), from: from}
	e.marks = []string{e.local}
	e.Paper.ID, e.Paper.HasFullText = cmp.Or(p.ID, e.local), false
	return e
}

// keysOf returns keys of which any two records of one work share at least one.
func keysOf(p sources.Paper) []string {
	keys := []string{p.ID}
	for _, ids := range append([]sources.IDs{p.IDs}, p.Versions...) {
		for _, one := range []sources.IDs{{PMCID: ids.PMCID}, {PMID: ids.PMID}, {Preprint: ids.Preprint}, {ArXiv: ids.ArXiv}, {DOI: ids.DOI}} {
			keys = append(keys, one.Canonical())
		}
	}
	title := terms.Fold(p.Title)
	if label, rest, ok := strings.Cut(title, ":"); ok && (strings.HasPrefix(label, "retracted") || label == "withdrawn") {
		title = rest
	}
	const distinctive = 20 // no shorter title is evidence for sources.Same
	if letters := strings.Join(words(title), ""); len(letters) >= distinctive {
		keys = append(keys, titleKey+paperfile.Digest([]byte(letters)))
	}
	keys = append(keys, referenceKey(p))
	slices.Sort(keys)
	return slices.DeleteFunc(slices.Compact(keys), func(key string) bool { return key == "" })
}

// referenceKey is shared by papers with no identifier that a reference list would print alike.
// It is empty for any other paper.
func referenceKey(p sources.Paper) string {
	if p.IDs != (sources.IDs{}) || p.Title == "" {
		return ""
	}
	fields := []string{p.Title, strconv.Itoa(p.Year), p.Venue, p.Volume, p.Issue, p.Pages}
	for _, a := range p.Authors {
		fields = append(fields, a.Given+a.Family)
	}
	text := strings.ReplaceAll(strings.Join(fields, "|"), "\u2060", "") // exports break up tags with it
	return citeKey + paperfile.Digest([]byte(strings.Join(strings.Fields(terms.Fold(text)), "")))
}

// citesAlike reports whether two papers have the same reference, and nothing else tells them apart.
// Two texts are never one for that, as many a note has the same title.
func citesAlike(a, b sources.Paper) bool {
	key := referenceKey(a)
	return key != "" && key == referenceKey(b) && (!a.HasFullText || !b.HasFullText) && (a.URL == "" || b.URL == "" || a.URL == b.URL) &&
		(len(a.Abstract) == 0 || len(b.Abstract) == 0 || reflect.DeepEqual(a.Abstract, b.Abstract))
}

func words(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !terms.InWord(r) })
}

// lookupKeys returns the keys under which the library may hold the paper already.
func (e entry) lookupKeys() []string {
	return slices.DeleteFunc(append(keysOf(e.Paper), e.marks...), func(key string) bool { return strings.HasPrefix(key, exportKey) })
}

// is reports whether a stored paper, whose marks are loaded, is the work that e is.
func (e entry) is(held entry) bool {
	for _, mark := range e.marks {
		kind := mark[:strings.IndexByte(mark, ':')+1]
		// One file can belong to several records, as a book does to its chapters.
		binds := kind == localKey || kind == noteKey || kind != exportKey && (e.Guessed || held.Guessed)
		if binds && slices.Contains(held.marks, mark) {
			return true
		}
	}
	return sources.Same(e.identity(), held.identity())
}

// identity returns what may tell the paper from others. A byline may not: a catalogue can
// name a group in its place, or put the family name at the other end.
func (e entry) identity() sources.Paper {
	if e.Guessed && e.Format == paperfile.PDF {
		e.Paper.Authors = nil
	}
	return e.Paper
}

// isAnother reports whether both its identifier and its title say that a text is not a record's. Either alone may be misread.
func isAnother(text, record sources.Paper) bool {
	have, want := terms.Stems(text.Title), terms.Stems(record.Title)
	lacking := slices.DeleteFunc(slices.Clone(want), func(stem string) bool { return slices.Contains(have, stem) })
	return areApart(text.IDs, record.IDs) && 2*len(lacking) >= len(want)
}

func (e *entry) loadBody(ctx context.Context, l store.Library) error {
	if !e.Paper.HasFullText {
		return nil
	}
	text, err := l.Text(ctx, e.digest)
	if text == nil {
		return err
	}
	return json.Unmarshal(text, &e.Paper.Body)
}

func (e entry) encode() (store.Paper, error) {
	text, textErr := json.Marshal(e.Paper.Body)
	e.Paper.Body, e.Paper.Source = nil, ""
	record, err := json.Marshal(e)
	return store.NewPaper(e.Paper.ID, record, text), errors.Join(textErr, err)
}

// join makes one entry of two that are one work. It has the truest text, a catalogue's record
// before a guessed one, and what only one of them knows. Between equals, newer wins.
func join(newer, older entry) entry {
	joined := newer
	joined.Guessed, joined.marks = newer.Guessed && older.Guessed, slices.Concat(newer.marks, older.marks)
	joined.local = cmp.Or(newer.local, older.local)
	if IsLocal(older.Paper.ID) {
		joined.local = older.Paper.ID
	}
	switch {
	case newer.Guessed && !older.Guessed:
		correct(&newer.Paper, older.Paper)
	case older.Guessed && !newer.Guessed:
		correct(&older.Paper, newer.Paper)
	}

	text, other := newer, older
	if textMerit(older) > textMerit(newer) {
		text, other = older, newer
	}
	if text.Paper.HasFullText {
		other.Paper.Body, other.Paper.HasFullText = nil, false
		if text.Paper.Standing.Preprint && !other.Paper.Standing.Preprint {
			other.Paper.Abstract = nil // or the article would stand for the work, and the user's text be lost
		}
	}
	text.Paper.ID, other.Paper.ID = localKey, localKey // whatever else they say, they are one
	joined.Paper, joined.Format = sources.Merge([]sources.Paper{text.Paper, other.Paper})[0], text.Format
	joined.Paper.ID = cmp.Or(joined.Paper.IDs.Canonical(), joined.local)
	return joined
}

// textMerit puts any text before none, and an article's before a preprint's.
func textMerit(e entry) int {
	switch {
	case !e.Paper.HasFullText:
		return 0
	case e.Paper.Standing.Preprint:
		return int(e.Format)
	}
	return int(paperfile.JATS + e.Format)
}

// correct replaces what was guessed of a paper with what its record says.
func correct(guessed *sources.Paper, record sources.Paper) {
	guessed.Title = cmp.Or(record.Title, guessed.Title)
	if len(record.Authors) > 0 {
		guessed.Authors = record.Authors
	}
	if record.Standing.Preprint && (guessed.IDs.DOI == "" || guessed.IDs.DOI == record.IDs.DOI) {
		guessed.Standing.Preprint = true // few preprints say so on the page
	}
	if guessed.Standing.Preprint != record.Standing.Preprint {
		return // the rest is true of the other version only
	}
	guessed.Year, guessed.Venue = cmp.Or(record.Year, guessed.Year), cmp.Or(record.Venue, guessed.Venue)
	guessed.IDs.DOI = cmp.Or(record.IDs.DOI, guessed.IDs.DOI)
	if len(record.Abstract) > 0 {
		guessed.Abstract = record.Abstract
	}
}
