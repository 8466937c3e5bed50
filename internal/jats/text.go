package jats

import (
	"bytes"
	"cmp"
	"strings"
	"unicode/utf8"

	"litreview/internal/markup"
)

// XML cannot hold these characters, so they can fence a reference marker until its
// neighbours are known.
const (
	markerOpen  = "\x01"
	markerClose = "\x02"
)

// lookBehind is how many bytes before a superscript help to tell what it is.
const lookBehind = 16

// A line gathers inline content into text.
type line struct {
	buf []byte
	// literal is set where a raised number is an exponent or a footnote's mark, never a reference.
	literal bool
	// unmarked is set where the marks of footnotes are left out.
	unmarked bool
}

// prose returns a node's running text.
func prose(n *node) string {
	var l line
	l.content(n)
	return l.take()
}

// plain returns the text of a title, a cell or a field.
func plain(n *node) string {
	l := line{literal: true}
	l.content(n)
	return l.take()
}

// headline returns the text of a paper's title, whose footnotes are not kept.
func headline(n *node) string {
	l := line{literal: true, unmarked: true}
	l.content(n)
	return l.take()
}

// isNoteMark reports whether n is the mark of a footnote, which publishers raise by style alone.
func isNoteMark(n *node) bool {
	const longest = 3
	kind := n.attr("ref-type")
	return (kind == "fn" || kind == "table-fn") && utf8.RuneCountInString(rawText(n)) <= longest
}

// take returns the clean text, and empties the line.
func (l *line) take() string {
	s := string(l.buf)
	l.buf = l.buf[:0]
	return markup.Clean(bracketMarkers(s))
}

func (l *line) write(s string) { l.buf = append(l.buf, s...) }

func (l *line) content(n *node) {
	if n == nil {
		return
	}
	l.write(n.text)
	for _, kid := range n.kids {
		l.add(kid)
	}
}

func (l *line) add(n *node) {
	switch n.name {
	case "xref":
		l.reference(n)
	case "sub":
		l.trimLineBreak()
		l.content(n)
	case "sup":
		l.superscript(n)
	case "inline-formula", "disp-formula", "alternatives", "math", "tex-math":
		l.formula(n)
	case "p", "title", "label", "break", "list-item", "def-item", "term", "def", "td", "th", "tr", "sec", "attrib":
		l.write(" ")
		l.content(n)
		l.write(" ")
	case "fn", "contrib-group", "object-id", "alt-text", "long-desc", "permissions", "institution-id", "index-term":
	default:
		l.content(n)
	}
}

func (l *line) reference(n *node) {
	if n.attr("ref-type") == "bibr" {
		if number := strings.Trim(rawText(n), "[]() "); markup.IsMarker(number) {
			l.trimLineBreak()
			l.write(markerOpen + number + markerClose)
			return
		}
	}
	if isNoteMark(n) && l.unmarked {
		return
	}
	if sup := n.child("sup"); isNoteMark(n) || sup != nil && rawText(sup) == rawText(n) {
		l.trimLineBreak()
		l.write(markup.Raise(rawText(n)))
		return
	}
	l.content(n)
}

// trimLineBreak drops a line break that only lays out the XML.
func (l *line) trimLineBreak() {
	l.buf = bytes.TrimSuffix(l.buf, []byte("\n"))
}

func (l *line) superscript(n *node) {
	if l.unmarked && isNoteMark(n.first("xref")) {
		return
	}
	l.trimLineBreak()
	before, text := string(l.buf[max(0, len(l.buf)-lookBehind):]), rawText(n)
	cites := n.first("xref").attr("ref-type") == "bibr"
	afterMarker := strings.HasSuffix(strings.TrimRight(before, " \n"), markerClose)
	switch number := strings.Trim(text, "[]() "); {
	case (cites || afterMarker || strings.HasPrefix(text, "[")) && markup.IsMarker(number):
		l.write(markerOpen + number + markerClose)
	case cites || afterMarker && markup.IsMarker("1"+text):
		l.write(text)
	case l.literal:
		l.write(markup.Raise(text))
	default:
		l.write(markup.Superscript(before, text))
	}
	if last := len(n.kids) - 1; last >= 0 && strings.HasSuffix(n.kids[last].text, " ") {
		l.write(" ")
	}
}

// rawText returns a node's characters, whatever their markup.
func rawText(n *node) string {
	return markup.Clean(string(appendRaw(nil, n)))
}

func appendRaw(buf []byte, n *node) []byte {
	if n == nil {
		return buf
	}
	buf = append(buf, n.text...)
	for _, kid := range n.kids {
		buf = appendRaw(buf, kid)
	}
	return buf
}

// bracketMarkers puts each run of fenced markers in one pair of square brackets,
// which replaces the paper's own pair.
func bracketMarkers(s string) string {
	if !strings.Contains(s, markerOpen) {
		return s
	}
	out := make([]byte, 0, len(s))
	for {
		before, rest, found := strings.Cut(s, markerOpen)
		out = append(out, before...)
		if !found {
			return string(out)
		}
		var run []byte
		for {
			var number string
			number, s, _ = strings.Cut(rest, markerClose)
			run = append(run, number...)
			next := strings.TrimLeft(s, ",;-‐–−— \n\u00a0\u2009")
			if rest, found = strings.CutPrefix(next, markerOpen); !found {
				break
			}
			run = append(run, cmp.Or(s[:len(s)-len(next)], " ")...)
		}
		head, tail := bytes.TrimRight(out, " \n"), strings.TrimLeft(s, " \n")
		if len(head) > 0 && tail != "" {
			if pair := string(head[len(head)-1:]) + tail[:1]; pair == "[]" || pair == "()" {
				out, s = head[:len(head)-1], tail[1:]
			}
		}
		out = append(append(append(out, '['), run...), ']')
	}
}
