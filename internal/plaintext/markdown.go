package plaintext

import (
	"cmp"
	"fmt"
	"html"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	tables "github.com/yuin/goldmark/extension/ast"
	gmtext "github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"litreview/internal/grid"
	"litreview/internal/manuscript"
	"litreview/internal/markup"
	"litreview/sources"
)

// The parser's time grows with the square of the nesting, of the footnotes, and of the marks between blank lines.
const (
	maxNesting   = 100
	maxMarks     = 10_000
	maxCells     = 1_000_000
	maxFootnotes = 10_000
)

// Markdown reads CommonMark with tables, footnotes and YAML front matter. The title is the front
// matter's, or else the first heading. Code and comments are left out. ID is empty if neither
// the front matter nor the opening lines give an identifier.
func Markdown(text string) (sources.Paper, error) {
	text, err := prepare(text)
	if err != nil {
		return sources.Paper{}, err
	}
	if err := checkMarks(text); err != nil {
		return sources.Paper{}, err
	}
	p, text := frontMatter(text)
	r := markdownReader{source: []byte(text)}
	r.blocks(goldmark.New(goldmark.WithExtensions(extension.Table, extension.Strikethrough, extension.Footnote)).Parser().Parse(gmtext.NewReader(r.source)))

	if i := slices.IndexFunc(r.elements, func(e element) bool { return e.level > 0 }); i >= 0 && i < 3 {
		first := r.elements[i]
		if strings.EqualFold(first.Text, p.Title) || p.Title == "" && !manuscript.IsMain(first.Text) && !manuscript.IsAbstract(first.Text) && manuscript.Depth(first.Text) == 0 {
			p.Title, r.elements = first.Text, slices.Delete(r.elements, i, i+1)
		}
	}
	return assemble(p, r.elements)
}

// checkMarks refuses a text that would take the parser more than about a second.
func checkMarks(text string) error {
	var number, marks, columns, pairs, cells, footnotes int
	for line := range strings.Lines(text) {
		number++
		if strings.TrimSpace(line) == "" {
			marks, columns = 0, 0
		}
		before := marks
		for _, mark := range []string{"*", "_", "[", "<", "`", "~"} {
			marks += strings.Count(line, mark)
		}
		pairs += (marks - before) * marks
		columns = max(columns, strings.Count(line, "|"))
		cells += columns
		footnotes += strings.Count(line, "[^")
		lead := line[:len(line)-len(strings.TrimLeft(line, " \t>-+*0123456789.)"))]
		var fault string
		switch {
		case strings.Count(lead, ">")+len(strings.Fields(lead)) > maxNesting:
			fault = fmt.Sprintf("%d levels of nesting", maxNesting)
		case pairs > maxMarks*maxMarks:
			fault = fmt.Sprintf("Markdown marks, which is %d in one block and fewer in many", maxMarks)
		case cells > maxCells:
			fault = fmt.Sprintf("%d table cells", maxCells)
		case footnotes > maxFootnotes:
			fault = fmt.Sprintf("%d footnotes", maxFootnotes)
		default:
			continue
		}
		return fmt.Errorf("line %d passes the limit of %s: save the file as .txt to have it read as plain text", number, fault)
	}
	return nil
}

type markdownReader struct {
	source   []byte
	elements []element
}

func (r *markdownReader) blocks(parent ast.Node) {
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		switch n := n.(type) {
		case *ast.Heading:
			if text := r.text(n); text != "" {
				r.elements = append(r.elements, element{n.Level, sources.Block{Text: text}})
			}
		case *ast.Paragraph, *ast.TextBlock:
			r.paragraph(n)
		case *tables.Table:
			r.table(n)
		case *ast.List, *ast.ListItem, *ast.Blockquote:
			r.blocks(n)
		case *ast.HTMLBlock:
			if raw := string(n.Lines().Value(r.source)); n.HTMLBlockType >= ast.HTMLBlockType6 && !strings.Contains(raw, "<t") {
				r.add(markup.Plain(raw))
			}
		}
	}
}

func (r *markdownReader) paragraph(n ast.Node) {
	const belowAll = 7
	text := r.text(n)
	// Converters write headings as bold lines.
	if bold, ok := n.FirstChild().(*ast.Emphasis); ok && bold.Level == 2 && n.ChildCount() == 1 && n.Parent().Kind() == ast.KindDocument {
		if level := levelOf(cmp.Or(text, "."), "", true); level > 0 {
			if manuscript.IsMatter(text) {
				level = 1
			} else {
				level += belowAll
			}
			r.elements = append(r.elements, element{level, sources.Block{Text: strings.TrimSuffix(text, ":")}})
			return
		}
	}
	r.add(text)
}

func (r *markdownReader) add(text string) {
	if label, rest := manuscript.Caption(text); text != "" {
		r.elements = append(r.elements, element{Block: sources.Block{Label: label, Text: rest}})
	}
}

// table adds a table, to its caption if that stands right above it.
func (r *markdownReader) table(n *tables.Table) {
	var rows []grid.Row
	for line := n.FirstChild(); line != nil; line = line.NextSibling() {
		row := grid.Row{Head: line.Kind() == tables.KindTableHeader}
		for cell := line.FirstChild(); cell != nil; cell = cell.NextSibling() {
			row.Cells = append(row.Cells, grid.Cell{Text: r.text(cell)})
		}
		rows = append(rows, row)
	}
	table := &sources.Table{Rows: grid.Read(rows)}
	if last := len(r.elements) - 1; last >= 0 && r.elements[last].Table == nil && strings.Contains(strings.ToLower(r.elements[last].Label), "table") {
		r.elements[last].Table = table
		return
	}
	r.elements = append(r.elements, element{Block: sources.Block{Label: "Table", Table: table}})
}

// text returns a node's running text.
func (r *markdownReader) text(parent ast.Node) string {
	var out []byte
	raisedAt := -1
	_ = ast.Walk(parent, func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch n := n.(type) {
		case *ast.Text:
			if value := n.Value(r.source); n.IsRaw() {
				out = append(out, value...)
			} else {
				out = append(out, html.UnescapeString(string(util.UnescapePunctuations(value)))...)
			}
			if n.SoftLineBreak() || n.HardLineBreak() {
				out = append(out, ' ')
			}
		case *ast.AutoLink:
			out = append(out, n.Label(r.source)...)
		case *tables.Strikethrough:
			// A single tilde marks a subscript, or means "about". Struck words are not the author's.
			if first, ok := n.FirstChild().(*ast.Text); !ok || first.Segment.Start > 1 && r.source[first.Segment.Start-2] == '~' {
				return ast.WalkSkipChildren, nil
			}
		case *ast.Image:
			return ast.WalkSkipChildren, nil
		case *ast.RawHTML:
			switch tag := strings.ToLower(string(n.Segments.Value(r.source))); {
			case tag == "<sup>":
				raisedAt = len(out)
			case tag == "</sup>" && raisedAt >= 0:
				before := string(out[max(0, raisedAt-16):raisedAt])
				out, raisedAt = append(out[:raisedAt], markup.Superscript(before, string(out[raisedAt:]))...), -1
			case strings.HasPrefix(tag, "<br"):
				out = append(out, ' ')
			}
		}
		return ast.WalkContinue, nil
	})
	return markup.Clean(string(out))
}
