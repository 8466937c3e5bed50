package bibliography

import (
	"strings"
	"unicode/utf8"
)

// tags holds a RIS or PubMed record: its fields in order, each with its lines.
type tags struct {
	line, size int
	fields     []field
}

type field struct {
	tag   string
	lines []string
}

func (f field) value() string { return strings.TrimSpace(strings.Join(f.lines, "\n")) }

// add opens a field, or with no tag carries on the last one.
func (t *tags) add(tag, text string) {
	if t.size += len(tag) + len(text) + 1; t.size > maxRecordBytes {
		return
	}
	if tag != "" {
		t.fields = append(t.fields, field{tag: tag})
	}
	last := &t.fields[len(t.fields)-1]
	last.lines = append(last.lines, strings.TrimSpace(text))
}

// all returns the values of the first of the tags that has any.
func (t *tags) all(names ...string) []string {
	var values []string
	for _, name := range names {
		for _, f := range t.fields {
			if f.tag == name && f.value() != "" {
				values = append(values, f.value())
			}
		}
		if len(values) > 0 {
			break
		}
	}
	return values
}

func (t *tags) first(names ...string) string {
	if values := t.all(names...); len(values) > 0 {
		return values[0]
	}
	return ""
}

var retyped = strings.NewReplacer("\u00a0", " ", "–", "-", "—", "-")

// mendTag undoes what a word processor or a web page does to the spaces and the dash after a tag.
func mendTag(line string) string {
	const tagWidth = 6
	end := 0
	for range tagWidth {
		_, size := utf8.DecodeRuneInString(line[end:])
		end += size
	}
	if end <= tagWidth || !isUpper(line[0]) || !isUpper(line[1]) && !isDigit(line[1]) {
		return line
	}
	return retyped.Replace(line[:end]) + line[end:]
}

// unwrap undoes the wrapping of a field to a width.
func unwrap(s string) string { return strings.ReplaceAll(s, "\n", " ") }

// checkStray passes over what databases write between records, but not a record in another format.
func (c *collector) checkStray(number int, line string) {
	if recordLine().MatchString(line) {
		c.skip(number, "a record in another format starts here: keep each format in its own file")
	}
}
