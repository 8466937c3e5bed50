package draft

import (
	"fmt"
	"html"
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	extast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/text"
)

// Markdown's parser slows down with the square of these.
const (
	maxNesting = 200    // bytes of indentation and markers before a line's words
	maxMarkup  = 20_000 // brackets, stars and the like between two blank lines
)

var (
	escaped     = pattern("\\\\[!-/:-@\\[-`{-~]|&#?\\w{1,32};")
	htmlTag     = pattern(`(?is)<!--.*?-->|</?(?:a|b|i|u|p|br|em|strong|span|div|sub|small|details|summary|li|ol|ul|table|tr|td|th|img|h\d)(?:\s[^<>]*)?/?>`)
	superscript = pattern(`(?i)<sup>([^<]{1,200})</sup>|\^(\d[\d,–-]{0,40})\^`)
	itemNumber  = pattern(`(\d{1,9})[.)]\s*$`)
)

// readMarkdown also reads plain text, which is Markdown with little markup.
func readMarkdown(source string) ([]block, error) {
	m := markdown{source: []byte(source), notes: map[int]string{}}
	offset, markup := 0, 0
	for line := range strings.Lines(source) {
		m.starts, offset = append(m.starts, offset), offset+len(line)
		words := strings.TrimLeft(line, " \t>-+*.)0123456789\n")
		if strings.TrimSpace(line) == "" {
			markup = 0
		}
		for _, mark := range "[]<*_`|" {
			markup += strings.Count(line, string(mark))
		}
		lead := line[:len(line)-len(words)]
		if len(line) > maxParagraph || markup > maxMarkup || strings.Count(lead, ">")+strings.Count(lead, " ") > maxNesting {
			return nil, fmt.Errorf("line %d is too long, too deeply nested or too full of markup to be prose: break it up with blank lines", len(m.starts))
		}
	}
	root := goldmark.New(goldmark.WithExtensions(extension.Table, extension.Footnote)).Parser().Parse(text.NewReader(m.source))
	if list, ok := root.LastChild().(*extast.FootnoteList); ok {
		for n := list.FirstChild(); n != nil; n = n.NextSibling() {
			if note, ok := n.(*extast.Footnote); ok {
				m.notes[note.Index] = tidy(string(note.Ref))
			}
		}
	}
	m.walk(root, block{})
	return m.blocks, nil
}

type markdown struct {
	source []byte
	starts []int          // of the lines
	notes  map[int]string // the footnotes' names, by index
	blocks []block
}

// walk collects the blocks under a node. They inherit from within.
func (m *markdown) walk(node ast.Node, within block) {
	place := 0
	for n := node.FirstChild(); n != nil; n = n.NextSibling() {
		b := within
		within.number = 0 // only an item's first block has it
		switch n := n.(type) {
		case *ast.FencedCodeBlock, *extast.TableHeader:
		case *ast.Heading, *ast.Paragraph, *ast.TextBlock:
			if heading, ok := n.(*ast.Heading); ok {
				b.heading, b.level = true, heading.Level
			}
			_, emphatic := n.FirstChild().(*ast.Emphasis)
			b.aside = b.aside || emphatic
			m.add(n, b, m.inline(n))
		case *ast.CodeBlock, *ast.HTMLBlock: // in plain text, an indented paragraph
			m.add(n, b, literal(n.Lines().Value(m.source)))
		case *extast.TableRow:
			for cell := n.FirstChild(); cell != nil; cell = cell.NextSibling() {
				b.cells = append(b.cells, withoutTags(m.inline(cell)))
			}
			m.add(n.FirstChild(), b, strings.Join(b.cells, " | "))
		case *ast.ListItem:
			b.depth++
			if list, ok := node.(*ast.List); ok && list.IsOrdered() {
				b.number = m.numberOf(n, list.Start, place)
			}
			place++
			m.walk(n, b)
		case *ast.Blockquote:
			b.aside, b.quoted = true, true
			m.walk(n, b)
		case *extast.Footnote:
			m.walk(n, block{note: m.notes[n.Index]})
		default:
			m.walk(n, b)
		}
	}
}

// numberOf returns an item's number as it was typed, or counts on if every item repeats the first's.
func (m *markdown) numberOf(item ast.Node, start, place int) int {
	if first := item.FirstChild(); first != nil && first.Lines().Len() > 0 {
		at := first.Lines().At(0).Start
		if match := itemNumber().FindSubmatch(m.source[max(0, at-16):at]); match != nil {
			if typed, _ := strconv.Atoi(string(match[1])); typed != start {
				return typed
			}
		}
	}
	return start + place
}

func (m *markdown) add(n ast.Node, b block, content string) {
	if n != nil && n.Lines().Len() > 0 {
		b.line, _ = slices.BinarySearch(m.starts, n.Lines().At(0).Start+1)
	}
	if b.text = strings.TrimSpace(withoutTags(content)); b.text != "" {
		m.blocks = append(m.blocks, b)
	}
}

func (m *markdown) inline(node ast.Node) string {
	var b strings.Builder
	var pending []byte // the parser may cut a text in the middle of an escape
	write := func(s string) {
		b.WriteString(literal(pending) + s)
		pending = nil
	}
	for n := node.FirstChild(); n != nil; n = n.NextSibling() {
		switch n := n.(type) {
		case *ast.Text:
			if pending = append(pending, n.Value(m.source)...); n.SoftLineBreak() || n.HardLineBreak() {
				write("\n")
			}
		case *ast.Link:
			write(linked(m.inline(n), literal(n.Destination)))
		case *ast.AutoLink:
			write(string(n.URL(m.source)))
		case *ast.RawHTML:
			write(string(n.Segments.Value(m.source)))
		case *extast.FootnoteLink:
			write("[^" + m.notes[n.Index] + "]")
		case *ast.Image:
		default:
			write(m.inline(n))
		}
	}
	write("")
	return b.String()
}

// literal resolves backslash escapes and entities.
func literal(source []byte) string {
	return tidy(escaped().ReplaceAllStringFunc(string(source), func(s string) string {
		if s[0] == '\\' {
			return s[1:]
		}
		return html.UnescapeString(s)
	}))
}

func withoutTags(content string) string {
	return superscript().ReplaceAllStringFunc(htmlTag().ReplaceAllString(content, ""), func(s string) string {
		match := superscript().FindStringSubmatch(s)
		return raised(match[1] + match[2])
	})
}

var (
	raiser    = strings.NewReplacer("0", "⁰", "1", "¹", "2", "²", "3", "³", "4", "⁴", "5", "⁵", "6", "⁶", "7", "⁷", "8", "⁸", "9", "⁹", "-", "⁻", "–", "⁻", "−", "⁻", "(", "⁽", ")", "⁾")
	lowerer   = strings.NewReplacer("⁰", "0", "¹", "1", "²", "2", "³", "3", "⁴", "4", "⁵", "5", "⁶", "6", "⁷", "7", "⁸", "8", "⁹", "9", "⁻", "-", "˒", ",")
	onlyMarks = pattern(`^[\d,\s()–−-]+$`)
)

// raised writes a superscript in raised figures, if it holds only figures.
func raised(s string) string {
	if !onlyMarks().MatchString(s) {
		return s
	}
	return raiser.Replace(s)
}
