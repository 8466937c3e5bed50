// Package bibliography reads what reference managers and databases export, and writes
// papers in the formats that they import.
package bibliography

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"litreview/sources"
)

// Limits on one export.
const (
	MaxBytes    = 256 << 20
	MaxEntries  = 200_000
	MaxProblems = 10_000

	maxRecordBytes = 8 << 20  // room for thousands of authors with their addresses
	maxFieldBytes  = 10_000   // a title, a venue or a name
	headBytes      = 64 << 10 // all that Detect reads
)

// A Format is a kind of export, by the name that people know.
type Format string

// The formats that Parse reads.
const (
	BibTeX Format = "BibTeX" // and BibLaTeX
	RIS    Format = "RIS"
	NBIB   Format = "PubMed"
	CSL    Format = "CSL-JSON"
	CSV    Format = "CSV"
	IDList Format = "identifier list"
)

// ErrUnknownFormat means that a text is not an export.
var ErrUnknownFormat = errors.New("not a bibliography: export as BibTeX, RIS, PubMed (.nbib), CSL-JSON, " +
	"or Zotero or PubMed CSV, or list one DOI, PMID, PMCID or arXiv id a line")

// An Entry is one record. It has a title, an identifier or both.
type Entry struct {
	// Paper's ID is its canonical identifier, or empty if it has none.
	Paper sources.Paper
	// Files holds the paths of attached files, absolute or relative, as the export's
	// machine knew them. Nothing about them has been checked.
	Files []string
	// Line is where the record starts, counted from 1.
	Line int
}

// A Problem is a record, or a part of one, that could not be read.
type Problem struct {
	Line    int
	Message string
	// Skipped reports that the whole record was left out.
	Skipped bool
}

func (p Problem) String() string { return fmt.Sprintf("line %d: %s", p.Line, p.Message) }

type reader struct {
	format Format
	detect func(head string) bool
	read   func(text string, out *collector)
}

var readers = []reader{
	{CSL, isCSL, readCSL},
	{BibTeX, isBibTeX, readBibTeX},
	{RIS, isRIS, readRIS},
	{NBIB, isNBIB, readNBIB},
	{CSV, isCSV, readCSV},
	{IDList, isIDList, readIDList},
}

// Detect tells an export's format from the start of its text, as charset.Decode returns it.
// A document that only quotes a record is not an export.
func Detect(text string) (Format, bool) {
	r, ok := readerFor(text)
	return r.format, ok
}

func readerFor(text string) (reader, bool) {
	head := withoutColours(text[:min(len(text), headBytes)])
	for _, r := range readers {
		if r.detect(head) {
			return r, true
		}
	}
	return reader{}, false
}

// Parse reads an export, as charset.Decode returns it. A bad record is a Problem and does
// not stop the rest. The error is [ErrUnknownFormat], or names a limit that was passed.
func Parse(text string) (entries []Entry, problems []Problem, err error) {
	if len(text) > MaxBytes {
		return nil, nil, fmt.Errorf("the export is larger than %d MB: split it", MaxBytes>>20)
	}
	r, ok := readerFor(text)
	if !ok {
		return nil, nil, ErrUnknownFormat
	}
	var out collector
	r.read(withoutColours(text), &out)
	slices.SortStableFunc(out.problems, func(a, b Problem) int { return cmp.Compare(a.Line, b.Line) })
	switch {
	case len(out.entries) > MaxEntries:
		return nil, nil, errTooMany
	case out.err != nil:
		return nil, nil, out.err
	case len(out.problems) > MaxProblems:
		return nil, nil, fmt.Errorf("the %s has more than %d faults, starting with %s: export it again", r.format, MaxProblems, out.problems[0])
	}
	return out.entries, out.problems, nil
}

var errTooMany = fmt.Errorf("the export has more than %d records: split it", MaxEntries)

// A collector gathers what a reader finds. Readers stop once it is full.
type collector struct {
	entries  []Entry
	problems []Problem
	err      error
}

func (c *collector) full() bool {
	return c.err != nil || len(c.entries) > MaxEntries || len(c.problems) > MaxProblems
}

func (c *collector) skip(line int, format string, args ...any) {
	c.problems = append(c.problems, Problem{line, fmt.Sprintf(format, args...), true})
}

func (c *collector) add(r *record) {
	entry, err := r.entry()
	if err != nil {
		c.skip(r.line, "%v", err)
		return
	}
	c.entries = append(c.entries, entry)
	for _, warning := range r.warnings {
		c.problems = append(c.problems, Problem{Line: r.line, Message: warning})
	}
}

var colourCode = pattern(`\x1b\[[\d;]*m`)

// withoutColours drops the codes in text that was saved from a terminal.
func withoutColours(text string) string {
	if !strings.Contains(text, "\x1b") {
		return text
	}
	return colourCode().ReplaceAllString(text, "")
}

// recordLine starts a record in BibTeX, RIS or PubMed's format.
var recordLine = pattern(`^(?:@[A-Za-z]+\{|TY  - |PMID- )`)

var errLongRecord = fmt.Errorf("the record is larger than %d MB", maxRecordBytes>>20)

// opensWith reports whether head has a line that starts a record, after no more than the
// banner that a database puts there.
func opensWith(head string, startsRecord func(line string) bool) bool {
	const maxBannerLines, maxBannerBytes = 8, 400
	lines, size := 0, 0
	for line := range strings.Lines(head) {
		line = strings.TrimSpace(line)
		switch {
		case startsRecord(line):
			return true
		case line == "" || line[0] == '%':
			continue
		case strings.ContainsAny(line[:1], "#<`~"), recordLine().MatchString(line): // Markdown, XML or another format
			return false
		}
		if lines, size = lines+1, size+len(line); lines > maxBannerLines || size > maxBannerBytes {
			return false
		}
	}
	return false
}

// A lineCounter turns rising offsets into line numbers.
type lineCounter struct {
	text           string
	offset, breaks int
}

func (c *lineCounter) at(offset int) int {
	c.breaks += strings.Count(c.text[c.offset:offset], "\n")
	c.offset = offset
	return c.breaks + 1
}
