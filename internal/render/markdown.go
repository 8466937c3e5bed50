package render

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"litreview/review"
)

// Markdown writes a report for reading. Each citation is a link to its place at the source.
func Markdown(w io.Writer, r *review.Report) error {
	m := &markdown{view: newView(r), escape: escape}
	m.cite, m.remarks = m.links, m.Labels
	m.printf("# %s\n", escape(m.Question))
	m.body()
	m.references()
	m.searchLog()
	_, err := io.WriteString(w, m.String())
	return err
}

// A markdown builds the text that both dialects share. Its functions are where they differ.
type markdown struct {
	view
	strings.Builder
	escape  func(string) string
	cite    func(...review.Citation) string
	remarks func(review.Citation) []string // what stands after a quote's citation
	// citeInside puts a sentence's citation before its full stop, where citation styles expect it.
	citeInside bool
}

func (m *markdown) printf(format string, args ...any) { fmt.Fprintf(m, format, args...) }

func (m *markdown) heading(name string) { m.printf("\n## %s\n\n", m.Heading(name)) }

// link returns text as a link, or in brackets if there is nowhere to go.
func (m *markdown) link(text, address string) string {
	if address = SafeURL(address); address == "" {
		return `\[` + m.escape(text) + `\]`
	}
	return "[" + m.escape(text) + "](" + address + ")"
}

func (m *markdown) links(citations ...review.Citation) string {
	var links []string
	for _, c := range citations {
		if link := m.link(Place(c.Passage), m.Target(c)); !slices.Contains(links, link) {
			links = append(links, link)
		}
	}
	return strings.Join(links, " ")
}

// aside returns remarks in italics and parentheses, or "" if there are none.
func (m *markdown) aside(remarks ...string) string {
	if text := m.escape(m.list(remarks)); text != "" {
		return "*(" + text + ")*"
	}
	return ""
}

func (m *markdown) body() {
	opening := m.Opening()
	m.printf("\n%s\n", join(" ", "**"+m.escape(opening[0])+"**", m.escape(strings.Join(opening[1:], " "))))
	if len(m.Warnings) > 0 {
		m.printf("\n> **%s**\n>\n", m.Text("partial"))
		for _, w := range m.Warnings {
			m.printf("> - %s\n", m.escape(w.Text))
		}
	}
	if method := m.Method(); len(method) > 0 {
		m.printf("\n*%s*\n", m.escape(strings.Join(method, " ")))
	}
	for i, s := range m.Sections {
		m.section(s)
		if i == 0 {
			m.studies()
		}
	}
	if len(m.Gaps) > 0 {
		m.heading("gaps")
		for _, gap := range m.Gaps {
			m.printf("- **%s** %s\n", m.escape(m.Topic(gap)), m.escape(gap.Reason))
		}
	}
	m.setAside("planned", m.Planned)
	m.setAside("retracted", m.Retracted)
}

func (m *markdown) section(s review.Section) {
	m.printf("\n## %s\n", m.escape(s.Heading))
	if isWritten(s) {
		m.printf("\n")
		for _, sentence := range s.Sentences {
			m.printf("%s\n", join(" ", m.cited(sentence), Mark(sentence)))
		}
		m.quotes("> ", m.Backing(s))
		return
	}
	for _, g := range m.Groups(s) {
		if g.Paper != nil {
			m.printf("\n**%s**: %s\n", m.escape(Name(g.Paper.Paper)), join(" ", m.escape(g.Paper.Title), m.aside(g.Line)))
		}
		m.quotes("", g.Quotes)
	}
}

func (m *markdown) cited(s review.Sentence) string {
	text, stop := m.Sentence(s), ""
	if body := strings.TrimRight(text, ".。"); m.citeInside {
		text, stop = body, text[len(body):]
	}
	return join(" ", m.escape(text), m.cite(s.Citations...)) + stop
}

func (m *markdown) quotes(indent string, quotes []review.Citation) {
	if len(quotes) > 0 {
		m.printf("\n")
	}
	for _, c := range quotes {
		m.printf("%s- %s\n", indent, join(" ", m.escape(m.Quotation(c)), m.cite(c), m.aside(m.remarks(c)...)))
		for _, line := range m.Context(c.Passage) {
			m.printf("%s  - %s\n", indent, m.escape(line))
		}
	}
}

func (m *markdown) studies() {
	t := m.Table()
	if len(t.Rows) == 0 {
		return
	}
	m.heading("studies")
	m.row(t.Headers)
	m.printf("|-----|-----|-----|---|-------|\n") // pandoc shares out the page's width by the dashes
	for _, row := range t.Rows {
		cells := []string{join(" ", m.escape(row.Name), m.aside(row.Notes...))}
		for _, c := range row.Cells {
			cells = append(cells, cmp.Or(join(" ", m.escape(c.Text), m.cite(c.Citations...)), "–"))
		}
		m.row(cells)
	}
	m.printf("\n*%s*\n", m.Text("studies.note"))
	m.quotes("> ", t.Backing)
}

func (m *markdown) row(cells []string) { m.printf("| %s |\n", strings.Join(cells, " | ")) }

func (m *markdown) setAside(heading string, papers []review.Paper) {
	if len(papers) == 0 {
		return
	}
	m.heading(heading)
	for _, p := range papers {
		m.printf("- %s\n", m.reference(p))
	}
}

func (m *markdown) reference(p review.Paper) string {
	return join(" ", m.escape(Reference(p.Paper)), m.link(p.ID, Address(p.Paper)), m.aside(m.Notes(p)...))
}

func (m *markdown) references() {
	if len(m.Papers) == 0 {
		return
	}
	m.heading("references")
	for i, p := range m.Papers {
		marker := fmt.Sprintf("%d. ", i+1)
		m.printf("%s%s\n", marker, m.reference(p))
		m.statements(strings.Repeat(" ", len(marker)), p)
	}
}

func (m *markdown) statements(indent string, p review.Paper) {
	for _, line := range m.Statements(p) {
		m.printf("%s- %s\n", indent, m.escape(line))
	}
}

// searchLog lists the queries, since a table's cell could not hold every one as it was sent.
func (m *markdown) searchLog() {
	m.heading("search")
	m.printf("%s\n\n", m.escape(m.Text("search.date", m.Search.Date)))
	for _, e := range m.Search.Queries {
		query := join(m.Text("colon"), m.escape(m.searchLine(e)), code(e.Sent))
		m.printf("- %s\n", join(" ", query, m.aside(m.Failure(e))))
	}
	if len(m.Search.Queries) == 0 {
		m.printf("%s\n", m.Text("search.none"))
	}
	m.printf("\n%s\n", m.escape(m.Counts()))
	if len(m.Search.Included) > 0 {
		m.printf("\n**%s**\n\n", m.escape(m.Text("search.included")))
	}
	for _, d := range m.Search.Included {
		m.printf("- %s\n", m.escape(join(" · ", d.Paper, d.Title, m.Outcome(d))))
	}
	m.printf("\n*%s*\n", m.escape(m.Footer()))
}
