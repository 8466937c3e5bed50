// Package draft finds a text's cited sentences, and the works that they cite.
// It reads Markdown, plain text, .docx files and litreview's own reports, and opens nothing that they name.
package draft

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"

	"litreview/internal/charset"
	"litreview/sources"
)

// The limits on one draft.
const (
	MaxFileBytes = 100 << 20 // a .docx file, pictures included
	MaxTextBytes = 8 << 20
	MaxWorks     = 1000
	MaxSentences = 5000 // cited ones
	maxParagraph = 100_000
)

// A Draft is what a text cites, and where.
type Draft struct {
	Sentences []Sentence
	// Works holds the entries of the reference list, cited or not, and then what is cited only inline.
	Works []Work
}

// A Sentence is one that cites something.
type Sentence struct {
	Line int
	// Text is the sentence without its citation marks.
	Text string
	// Prose is Text without its quotations and identifiers.
	Prose  string
	Quotes []Quote
	Cites  []Cite
	Form   Form
	// Clauses is set if parts of the sentence cite different works.
	Clauses []Clause
	// Credits holds the authors and years that the sentence gives for works that it cites by identifier.
	Credits []Credit
}

// A Clause is a part of a sentence with citations of its own.
type Clause struct {
	Prose string
	Cites []Cite
}

// A Byline is whose a text says that a work is, and from when.
type Byline struct {
	Author string // the first
	Years  []int  // of which any may be the date
	// Certain is set if Author is surely a person's name, and is meant for this work.
	Certain bool
}

// A Credit is the byline that a sentence gives a work.
type Credit struct {
	Byline
	Work int // an index of [Draft.Works]
}

// A Form says how a sentence is to be read.
type Form int

// The forms.
const (
	Statement Form = iota
	Quotation      // nothing but a paper's words
	Row            // a report's list item that may be a row of a paper's table
	Cell           // a table's cell, which says nothing without its row
)

// A Quote is words that a sentence gives as a paper's.
type Quote struct {
	Text string
	// Certain is set if the words cannot be the writer's own term in quotation marks.
	Certain bool
	// From is the citation that the words are credited to. If it is nil, they may be from any of the sentence's.
	From *Cite
}

// A Cite is a sentence's pointer to a work.
type Cite struct {
	Work    int    // an index of [Draft.Works]
	Section string // of the paper, if the text names one
}

// A Work is a reference, as the text gives it.
type Work struct {
	Label string
	Entry string // in the reference list
	Title string // as far as it can be told from the rest of Entry
	// Byline is Entry's. Its Author is empty if Entry begins with the title.
	Byline Byline
	// IDs holds each identifier given, one to an element. They need not agree.
	IDs   []sources.IDs
	Local string // the id of a paper on the user's disk
	// Malformed is an identifier that its registry cannot have issued.
	Malformed string
	Link      string // an address that holds no identifier
	// Dangling is set for a number that the numbered reference list lacks.
	Dangling bool
}

// Read reads a file's content, whatever its name.
func Read(data []byte) (*Draft, error) {
	switch {
	case len(data) > MaxFileBytes:
		return nil, fmt.Errorf("the file is larger than %d MiB: verify it in parts", MaxFileBytes>>20)
	case bytes.HasPrefix(data, []byte("PK\x03\x04")):
		blocks, err := readDocx(data)
		if err != nil {
			return nil, err
		}
		return assemble(blocks, nil)
	case bytes.HasPrefix(data, []byte("%PDF-")), bytes.HasPrefix(data, []byte(`{\rtf`)), bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")):
		return nil, errors.New("PDF, RTF, .doc and password-protected files are not read: save it as .docx, Markdown or plain text")
	case len(data) > 2*MaxTextBytes: // UTF-16 takes twice the room
		return nil, errTooLong
	}
	text, err := charset.Decode(data)
	if err != nil {
		return nil, fmt.Errorf("%w: give Markdown, plain text, .docx or a report in JSON", err)
	}
	return Parse(text)
}

var (
	errTooLong = fmt.Errorf("the text is longer than %d MiB: verify it in parts", MaxTextBytes>>20)
	colour     = pattern(`\x1b\[[\d;]*m`) // in text that was saved from a terminal
	jsonStart  = pattern(`^\s*(?:\{\s*["}]|\[\s*\{)`)
	htmlStart  = pattern(`(?i)^\s*<(?:!doctype|html|\?xml)`)
)

// Parse reads Markdown, plain text or a report in JSON.
func Parse(text string) (*Draft, error) {
	if len(text) > MaxTextBytes {
		return nil, errTooLong
	}
	text = tidy(colour().ReplaceAllString(text, ""))
	switch {
	case jsonStart().MatchString(text):
		return readReport(text)
	case htmlStart().MatchString(text):
		return nil, errors.New("HTML and XML are not read: save it as .docx, Markdown or plain text, or for a report use litreview show --format json")
	}
	text, keyed := cutHeader(text)
	blocks, err := readMarkdown(text)
	if err != nil {
		return nil, err
	}
	return assemble(blocks, keyed)
}

// A block is a paragraph, a heading, a list item or a table's row.
// Its text keeps its line breaks, and holds links between the marks below.
type block struct {
	line    int
	text    string
	heading bool
	level   int      // of a heading, if it is known
	depth   int      // in lists
	number  int      // in a numbered list
	cells   []string // of a row
	note    string   // the name of the footnote that it is part of
	// aside is set for a block that is quoted, or begins in bold or italics.
	aside bool
	// quoted is set for a block that is set off as a quotation.
	quoted bool
}

// A link is written linkStart, its label, linkTarget, its address, linkEnd.
const (
	linkStart  = "\x01"
	linkTarget = "\x02"
	linkEnd    = "\x03"
)

var link = pattern("\x01([^\x01-\x03]*)\x02([^\x01-\x03]*)\x03")

func linked(label, address string) string {
	return linkStart + unlinked(label) + linkTarget + tidy(address) + linkEnd
}

// unlinked returns text with each link as its label.
func unlinked(text string) string { return link().ReplaceAllString(text, "$1") }

// tidy leaves valid UTF-8 with plain spaces, and without invisible characters or the marks of links.
func tidy(text string) string {
	return strings.Map(func(r rune) rune {
		switch r {
		case '\n', '\t':
			return r
		case '\r', '\v', '\f':
			return '\n'
		case '\u00a0', '\u3000':
			return ' '
		case '\ufeff', '\u00ad', '\u200b', '\u2060':
			return -1
		}
		if r < ' ' {
			return -1
		}
		return r
	}, strings.ReplaceAll(text, "\r\n", "\n"))
}

func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r == ' ' || r == '\n' || r == '\t' }), " ")
}

// A lazyPattern is compiled when it is first used.
type lazyPattern func() *regexp.Regexp

func pattern(expr string) lazyPattern {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}

func (d *Draft) checkLimits() error {
	switch {
	case len(d.Works) > MaxWorks:
		return fmt.Errorf("the text has more than %d references: verify it in parts", MaxWorks)
	case len(d.Sentences) > MaxSentences:
		return fmt.Errorf("the text has more than %d cited sentences: verify it in parts", MaxSentences)
	}
	return nil
}
