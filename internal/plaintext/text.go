package plaintext

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"litreview/internal/manuscript"
	"litreview/internal/markup"
	"litreview/sources"
)

const (
	maxHeading = 100 // bytes
	maxTitle   = 300
)

var doiLine = manuscript.Pattern(`(?i)^(doi:? ?|https?://(dx\.)?doi\.org/)+\S+$`)

// Text reads plain text, whose paragraphs are single lines or are wrapped to a width. Headings
// are told by their shape, and the title is the first line unless that is a sentence.
// ID is empty if the opening lines give no DOI.
func Text(text string) (sources.Paper, error) {
	text, err := prepare(text)
	if err != nil {
		return sources.Paper{}, err
	}
	lines := strings.Split(text, "\n")
	for i := range lines {
		lines[i] = markup.Clean(lines[i])
	}
	elements := cut(lines)
	var p sources.Paper
	for i, e := range elements[:min(2, len(elements))] {
		if len(manuscript.DOIs(e.Text)) > 0 {
			continue
		}
		if len(e.Text) <= maxTitle && !isNamed(e.Text) && !strings.HasSuffix(e.Text, ".") && len(elements) > 1 {
			p.Title = strings.TrimPrefix(e.Text, "Title: ")
			elements = append(elements[:i], elements[i+1:]...)
		}
		break
	}
	// Until a sentence or a well-known heading, lines that look like headings are authors.
	for i := 0; i+1 < len(elements) && !isNamed(elements[i].Text) && !isSentence(elements[i].Text); i++ {
		if !isSentence(elements[i+1].Text) && manuscript.Depth(elements[i].Text) == 0 {
			elements[i].level = 0
		}
	}
	return assemble(p, elements)
}

// cut makes headings and paragraphs of clean lines.
func cut(lines []string) []element {
	width := wrapWidth(lines)
	var elements []element
	var open []string
	flush := func() {
		if len(open) > 0 {
			label, text := manuscript.Caption(unwrap(open))
			elements, open = append(elements, element{Block: sources.Block{Label: label, Text: text}}), nil
		}
	}
	for i, line := range lines {
		next := ""
		if i+1 < len(lines) {
			next = lines[i+1]
		}
		if line == "" || isRule(line) {
			flush()
			continue
		}
		mayBegin := len(open) == 0 || strings.HasSuffix(open[len(open)-1], ".") || manuscript.IsMain(line)
		if level := levelOf(line, next, len(open) == 0 && (next == "" || width == 0)); level > 0 && mayBegin {
			flush()
			elements = append(elements, element{level, sources.Block{Text: strings.TrimSuffix(line, ":")}})
			continue
		}
		if doiLine().MatchString(line) && len(elements) < 3 {
			flush()
		}
		open = append(open, line)
		if width == 0 || strings.HasSuffix(line, ".") && len(line) < width/2 && !startsLower(next) || strings.HasPrefix(next, "- ") {
			flush()
		}
	}
	flush()
	return elements
}

// wrapWidth returns the mean length of the lines that break in mid-sentence, or zero if the text is not wrapped.
func wrapWidth(lines []string) int {
	total, broken, long := 0, 0, 0
	for i, line := range lines {
		if len(line) > 200 {
			long++
		} else if i+1 < len(lines) && line != "" && !strings.HasSuffix(line, ".") && startsLower(lines[i+1]) && !doiLine().MatchString(lines[i+1]) {
			total, broken = total+len(line), broken+1
		}
	}
	if broken <= long {
		return 0
	}
	return total / broken
}

// unwrap joins lines. A hyphen at a line's end is kept, since text is wrapped at hyphens more often than hyphenated.
func unwrap(lines []string) string {
	var b strings.Builder
	for i, line := range lines {
		if i > 0 && (!strings.HasSuffix(lines[i-1], "-") || strings.HasSuffix(lines[i-1], " -")) {
			b.WriteByte(' ')
		}
		b.WriteString(line)
	}
	return b.String()
}

// levelOf returns the level of a line that is shaped like a heading, or zero.
func levelOf(line, next string, alone bool) int {
	words := len(strings.Fields(line))
	if label, _ := manuscript.Caption(line); label != "" || len(line) > maxHeading || startsLower(line) || startsLower(next) ||
		!strings.ContainsFunc(line, unicode.IsLetter) || strings.ContainsAny(line[len(line)-1:], ".,;]") || len(manuscript.DOIs(line)) > 0 {
		return 0
	}
	name, depth := strings.TrimSuffix(line, ":"), manuscript.Depth(line)
	first, _ := utf8.DecodeRuneInString(line)
	switch {
	case strings.Contains(name, ":") && !isRule(next) && depth == 0:
		return 0
	case isRule(next):
		return cmp.Or(depth, 1+strings.IndexByte("=-~", next[0]))
	case depth > 1 && words <= 10, depth == 1 && (isNamed(name) || words <= 6 && alone && manuscript.Depth(next) != 1):
		return depth
	case manuscript.IsMain(name) || manuscript.IsAbstract(name) || isNamed(name) && manuscript.IsMatter(name):
		return 1
	case words <= 8 && line == strings.ToUpper(line) && !strings.ContainsFunc(line, unicode.IsDigit) && len(line) > 3:
		return 1
	case words <= 8 && unicode.IsUpper(first) && name == line && (alone || isNamed(name)):
		return 4
	}
	return 0
}

// isRule reports whether a line is one that underlines a heading.
func isRule(line string) bool { return len(line) >= 3 && strings.Trim(line, "=-~") == "" }

func startsLower(s string) bool {
	r, _ := utf8.DecodeRuneInString(s)
	return unicode.IsLower(r)
}
