package bibliography

import (
	"bufio"
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"
	"unicode"
)

// maxTitleRows is how many lines may stand above a table's header.
const maxTitleRows = 20

// A table is the layout of a CSV export.
type table struct {
	comma   rune
	header  []string
	columns map[string]int // by columnName
	body    int            // the offset of the first row
	buffer  *bufio.Reader
}

// columnName gives one name to what Zotero, PubMed and others call a column.
func columnName(header string) string {
	name := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, header)
	switch name {
	case "articletitle", "documenttitle":
		return "title"
	case "authors":
		return "author"
	case "publicationyear":
		return "year"
	case "publicationtitle", "journalbook", "sourcetitle":
		return "journal"
	case "abstractnote":
		return "abstract"
	case "pubmedid":
		return "pmid"
	case "itemtype", "documenttype":
		return "itemtype"
	case "link":
		return "url"
	}
	return name
}

func isCSV(head string) bool {
	_, ok := findTable(head)
	return ok
}

func findTable(text string) (*table, bool) {
	offset, number := 0, 0
	for line := range strings.Lines(text[:min(len(text), headBytes)]) {
		if number++; number > maxTitleRows || strings.ContainsAny(line[:1], "|`<") { // Markdown or XML
			break
		}
		offset += len(line)
		if !strings.Contains(strings.ToLower(line), "title") {
			continue
		}
		for _, comma := range ",;\t" {
			t := &table{comma: comma, columns: map[string]int{}, body: offset, buffer: bufio.NewReader(nil)}
			t.header, _, _ = t.row(line)
			for i, header := range slices.Backward(t.header) {
				t.columns[columnName(header)] = i
			}
			if t.has("title") && (t.has("doi") || t.has("pmid") || t.has("pmcid") || t.has("author") && t.has("year") && t.has("journal")) {
				return t, true
			}
		}
	}
	return nil, false
}

func (t *table) has(column string) bool {
	_, ok := t.columns[column]
	return ok
}

// row reads the first row of text. Quotation marks inside a cell are text, but a quoted
// cell that is never closed is an error, so that it cannot swallow the rows below.
func (t *table) row(text string) (cells []string, length int, err error) {
	read := func(lazy bool) {
		t.buffer.Reset(io.LimitReader(strings.NewReader(text), maxRecordBytes))
		r := csv.NewReader(t.buffer)
		r.Comma, r.LazyQuotes, r.TrimLeadingSpace = t.comma, lazy, t.comma != '\t'
		cells, err = r.Read()
		length = int(r.InputOffset())
	}
	if read(false); errors.Is(err, csv.ErrBareQuote) {
		if end := strings.IndexByte(text, '\n'); end >= 0 {
			text = text[:end+1]
		}
		read(true)
	}
	if length >= maxRecordBytes {
		return nil, 0, errLongRecord
	}
	return cells, length, err
}

func readCSV(text string, out *collector) {
	t, _ := findTable(text)
	lines := lineCounter{text: text}
	for offset := t.body; offset < len(text) && !out.full(); {
		first, _, _ := strings.Cut(text[offset:], "\n")
		if strings.Trim(first, " \t\""+string(t.comma)) == "" {
			offset += len(first) + 1
			continue
		}
		line := lines.at(offset)
		cells, length, err := t.row(text[offset:])
		switch {
		case errors.Is(err, errLongRecord):
			out.err = errors.New(Problem{Line: line, Message: err.Error()}.String())
		case err != nil:
			out.skip(line, "a quotation mark in this row is never closed, or is not doubled")
			length = len(first) + 1
		case slices.Equal(cells, t.header): // two exports joined
		case !t.fits(cells):
			out.skip(line, "the row has %d cells, and the header %d", len(cells), len(t.header))
		default:
			out.add(t.record(cells, line))
		}
		offset += length
	}
}

// fits reports whether the cells line up with the header. Empty ones at the end may be missing or added.
func (t *table) fits(cells []string) bool {
	if len(cells) >= len(t.header) {
		return strings.TrimSpace(strings.Join(cells[len(t.header):], "")) == ""
	}
	return len(cells) > t.columns["title"] && len(cells) > 2
}

// citedPlace finds volume, issue and pages in PubMed's "J Name. 2022 Mar;53(2):334-347."
var citedPlace = pattern(`\d{4}[^;.]*;([^(:.]*)(?:\(([^:]*)\))?(?::([^. ]+))?`)

func (t *table) record(cells []string, line int) *record {
	get := func(columns ...string) string {
		for _, column := range columns {
			if i, ok := t.columns[column]; ok && i < len(cells) && strings.TrimSpace(cells[i]) != "" {
				return strings.TrimSpace(cells[i])
			}
		}
		return ""
	}
	r := &record{
		line:     line,
		title:    get("title"),
		authors:  parseNames(get("author")),
		venue:    get("journal", "conferencename"),
		abstract: get("abstract"),
		volume:   get("volume"),
		issue:    get("issue"),
		pages:    get("pages"),
		date:     get("year", "date"),
		types:    []string{get("itemtype")},
		notes:    []string{get("extra"), get("number")},
		links:    []string{get("url")},
	}
	if m := citedPlace().FindStringSubmatch(get("citation")); m != nil && r.volume == "" {
		r.volume, r.issue, r.pages = m[1], m[2], m[3]
	}
	if len(cells) <= max(t.columns["doi"], t.columns["pmid"], t.columns["author"], t.columns["year"]) {
		r.warn("the row has %d cells, and the header %d: the last were taken to be empty", len(cells), len(t.header))
	}
	r.setID(doi, get("doi"))
	r.setID(pmid, get("pmid"))
	r.setID(pmcid, get("pmcid"))
	for path := range strings.SplitSeq(get("fileattachments"), "; ") {
		r.attach(strings.TrimSuffix(path, ";"))
	}
	return r
}
