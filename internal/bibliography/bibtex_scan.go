package bibliography

import (
	"errors"
	"fmt"
	"strings"
)

// A bibEntry is a BibTeX entry with its abbreviations expanded and its field names in lower case.
type bibEntry struct {
	line      int
	kind, key string
	fields    map[string]string
	warnings  []string
}

var (
	entryLine  = pattern(`^[ \t]*@[A-Za-z]+[ \t]*[{(]`)
	entryStart = pattern(`^@[ \t]*([A-Za-z]+)\s*([{(])`)
	strayField = pattern(`(?i)^\s*(?:(?:title|author|doi|year|journal)\s*=|TY  - |PMID- )`)
)

// maxExpansion bounds what @string abbreviations may add to an export.
const maxExpansion = 64 << 20

// A bibScanner reads one stretch of text at a time. A stretch ends where a line starts a
// new entry, so that a brace left open spoils only its own entry.
type bibScanner struct {
	rest     string
	macros   map[string]string
	expanded int
	unknown  []string // abbreviations met in the current value
}

func scanBibTeX(text string, out *collector) []bibEntry {
	var entries []bibEntry
	s := bibScanner{macros: map[string]string{}}
	lines := lineCounter{text: text}
	for start, end := 0, 0; start < len(text); start = end {
		end = start + stretchLength(text[start:])
		for s.rest = text[start:end]; s.skipSpace() && !out.full(); {
			line := lines.at(end - len(s.rest))
			if s.rest[0] != '@' {
				s.skipComment(line, out)
				continue
			}
			e, err := s.entry()
			switch e.line = line; {
			case s.expanded > maxExpansion:
				out.err = fmt.Errorf("line %d: @string abbreviations expand to more than %d MB: write them out", line, maxExpansion>>20)
			case err != nil:
				out.skip(line, "%v", err)
				s.rest = ""
			case len(entries) == MaxEntries && e.fields != nil:
				out.err = errTooMany
			case e.fields != nil:
				entries = append(entries, e)
			}
		}
	}
	return entries
}

func stretchLength(text string) int {
	length := 0
	for line := range strings.Lines(text) {
		if length > 0 && strings.HasPrefix(strings.TrimLeft(line, " \t"), "@") && entryLine().MatchString(line) {
			break
		}
		length += len(line)
	}
	return length
}

// skipSpace passes white space and % comments, and reports whether anything is left.
func (s *bibScanner) skipSpace() bool {
	for {
		if s.rest = strings.TrimLeft(s.rest, " \t\r\n\u00a0"); !strings.HasPrefix(s.rest, "%") {
			return s.rest != ""
		}
		_, s.rest, _ = strings.Cut(s.rest, "\n")
	}
}

// skipComment passes a line of text between entries, which is a problem if it reads like part of one.
func (s *bibScanner) skipComment(line int, out *collector) {
	end := strings.IndexAny(s.rest, "@\n")
	if end < 0 {
		end = len(s.rest)
	}
	if strayField().MatchString(s.rest[:end]) {
		out.skip(line, "this field stands outside any BibTeX entry: look for a missing @ or one } too many above it")
		end = len(s.rest)
	}
	s.rest = s.rest[end:]
}

func (s *bibScanner) take(c byte) bool {
	if !s.skipSpace() || s.rest[0] != c {
		return false
	}
	s.rest = s.rest[1:]
	return true
}

func (s *bibScanner) until(stops string) string {
	end := strings.IndexAny(s.rest, stops)
	if end < 0 {
		end = len(s.rest)
	}
	word := s.rest[:end]
	s.rest = s.rest[end:]
	return strings.TrimSpace(word)
}

// entry reads from an @. What is not a record comes back with no fields.
func (s *bibScanner) entry() (bibEntry, error) {
	match := entryStart().FindStringSubmatch(s.rest[:min(len(s.rest), 100)])
	if match == nil { // an e-mail address, or an entry whose fields will be found astray
		s.rest = s.rest[1:]
		return bibEntry{}, nil
	}
	size := len(s.rest)
	s.rest = s.rest[len(match[0]):]
	e := bibEntry{kind: strings.ToLower(match[1]), fields: map[string]string{}}
	closer := byte('}')
	if match[2] == "(" {
		closer = ')'
	}
	switch e.kind {
	case "comment", "preamble":
		if _, err := s.delimited(closer); err != nil {
			s.rest = ""
		}
		return bibEntry{}, nil
	case "string":
		e.fields = s.macros
		return bibEntry{}, s.fields(&e, closer)
	}
	atKey := s.rest
	if e.key = s.until(",=" + string(closer)); strings.HasPrefix(s.rest, "=") {
		e.key, s.rest = "", atKey
	}
	if err := s.fields(&e, closer); err != nil {
		return e, fmt.Errorf("entry %.40q: %w", e.key, err)
	}
	if size-len(s.rest) > maxRecordBytes {
		return e, errLongRecord
	}
	return e, nil
}

var errUnclosed = errors.New("a brace or quotation mark is never closed, or the file is cut off")

func (s *bibScanner) fields(e *bibEntry, closer byte) error {
	for {
		if s.take(',') {
			continue
		}
		if s.take(closer) {
			return nil
		}
		name := strings.ToLower(s.until("={}\",\n"))
		if !s.take('=') {
			if s.rest == "" {
				return errUnclosed
			}
			return fmt.Errorf("expected = after %.40q: check the braces and commas before it", name)
		}
		value, err := s.value()
		if err != nil {
			return fmt.Errorf("field %.40q: %w", name, err)
		}
		if s.skipSpace() && s.rest[0] != ',' && s.rest[0] != closer && !nextField().MatchString(s.rest[:min(len(s.rest), 100)]) {
			return fmt.Errorf("expected a comma after the field %.40q: check its braces and quotation marks", name)
		}
		e.set(name, value, s.unknown)
	}
}

var nextField = pattern(`^[\w-]+\s*=`)

// set keeps the first of a repeated field, as BibTeX does, and the last of a repeated abbreviation.
func (e *bibEntry) set(name, value string, unknown []string) {
	old := e.fields[name]
	switch name {
	case "title", "author", "year", "date", "doi", "journal", "journaltitle", "booktitle":
		if len(unknown) > 0 {
			e.warnings = append(e.warnings, fmt.Sprintf("no @string defines %.40q, so the %s keeps it as written", unknown[0], name))
		}
		if old != "" && old != value {
			e.warnings = append(e.warnings, fmt.Sprintf("the %s is given twice, and the first was kept", name))
		}
	}
	if old == "" || e.kind == "string" {
		e.fields[name] = value
	}
}

// value reads braced and quoted text, numbers and abbreviations, joined by #.
func (s *bibScanner) value() (string, error) {
	var pieces []string
	s.unknown = nil
	for more := true; more && s.expanded <= maxExpansion; more = s.take('#') {
		var piece string
		var err error
		switch {
		case s.take('{'):
			piece, err = s.delimited('}')
		case s.take('"'):
			piece, err = s.delimited('"')
		default:
			piece = s.expand(s.until(",#{})\" \t\n"))
		}
		if err != nil {
			return "", err
		}
		pieces = append(pieces, piece)
	}
	return strings.Join(pieces, ""), nil
}

func (s *bibScanner) expand(word string) string {
	if value, ok := s.macros[strings.ToLower(word)]; ok {
		s.expanded += len(value)
		return value
	}
	if word != "" && !isDigit(word[0]) {
		s.unknown = append(s.unknown, word)
	}
	return word
}

// delimited reads up to a closer that stands outside braces.
func (s *bibScanner) delimited(closer byte) (string, error) {
	depth := 0
	for i := 0; i < len(s.rest) && depth >= 0; i++ {
		switch c := s.rest[i]; {
		case c == '\\':
			i++
		case c == closer && depth == 0:
			text := s.rest[:i]
			s.rest = s.rest[i+1:]
			return text, nil
		case c == '{':
			depth++
		case c == '}':
			depth--
		}
	}
	return "", errUnclosed
}
