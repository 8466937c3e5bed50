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
	m := &markdown{view: newView(r)}
	m.cite = func(c review.Citation) string { return link(Place(c.Passage), m.target(c)) }
	m.title()
	m.body()
	m.references()
	m.searchLog()
	_, err := io.WriteString(w, m.String())
	return err
}

type markdown struct {
	view
	strings.Builder
	cite func(review.Citation) string
}

func (m *markdown) printf(format string, args ...any) { fmt.Fprintf(m, format, args...) }

func (m *markdown) heading(name string) { m.printf("\n## %s\n\n", m.Heading(name)) }

// target returns where a citation leads: its source, or failing that its paper's DOI.
func (m *markdown) target(c review.Citation) string {
	return cmp.Or(c.URL, Address(m.Paper(c.Paper).Paper))
}

func (m *markdown) title() { m.printf("# %s\n", escape(m.Question)) }

func (m *markdown) body() {
	opening := m.Opening()
	m.printf("\n**%s**", escape(opening[0]))
	for _, line := range opening[1:] {
		m.printf(" %s", escape(line))
	}
	m.printf("\n")
	if len(m.Warnings) > 0 {
		m.printf("\n> **%s**\n", m.Text("partial"))
		for _, w := range m.Warnings {
			m.printf("> - %s\n", escape(w.Text))
		}
	}
	if method := m.Method(); len(method) > 0 {
		m.printf("\n*%s*\n", escape(strings.Join(method, " ")))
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
			m.printf("- **%s** %s\n", escape(closed(gap.Topic)), escape(gap.Reason))
		}
	}
	m.papers("planned", m.Planned)
	m.papers("retracted", m.Retracted)
}

// closed ends a topic with a mark, so that its reason can follow.
func closed(topic string) string {
	if topic = strings.TrimSpace(topic); strings.TrimRight(topic, "?.？。") == topic {
		return topic + ":"
	}
	return topic
}

func (m *markdown) section(s review.Section) {
	m.printf("\n## %s\n", escape(s.Heading))
	if isWritten(s) {
		m.prose(s)
		return
	}
	study := ""
	for i, sentence := range s.Sentences {
		if own := m.Study(sentence.Citations[0].Paper); (s.Kind == review.ByStudy || s.Kind == review.Related) && own.Papers[0] != study {
			study = own.Papers[0]
			paper := m.Paper(sentence.Citations[0].Paper)
			m.printf("\n**%s**: %s\n", escape(Name(paper.Paper)), escape(paper.Title))
			if line := m.StudyLine(own); line != "" {
				m.printf("(%s)\n", escape(line))
			}
			m.printf("\n")
		} else if i == 0 {
			m.printf("\n")
		}
		m.quote(sentence.Citations[0], "")
	}
}

// prose writes a section that a model wrote as a paragraph, and then the words that it rests on.
func (m *markdown) prose(s review.Section) {
	var evidence []review.Citation
	m.printf("\n")
	for _, sentence := range s.Sentences {
		text := escape(sentence.Text)
		if sentence.Standing == review.Quoted {
			text = quotation(sentence.Citations[0])
		}
		m.printf("%s\n", join(" ", text, m.citeAll(sentence.Citations), Mark(sentence)))
		for _, c := range sentence.Citations {
			if !slices.ContainsFunc(evidence, func(have review.Citation) bool { return have.Handle == c.Handle }) {
				evidence = append(evidence, c)
			}
		}
	}
	m.printf("\n")
	for _, c := range evidence {
		m.quote(c, "> ")
	}
}

func (m *markdown) citeAll(citations []review.Citation) string {
	var links []string
	for _, c := range citations {
		if link := m.cite(c); !slices.Contains(links, link) {
			links = append(links, link)
		}
	}
	return strings.Join(links, " ")
}

func (m *markdown) quote(c review.Citation, indent string) {
	labels := strings.Join(m.Labels(c), "; ")
	if labels != "" {
		labels = "*(" + escape(labels) + ")*"
	}
	m.printf("%s- %s\n", indent, join(" ", quotation(c), m.cite(c), labels))
	for _, line := range m.Context(c.Passage) {
		m.printf("%s  - %s\n", indent, escape(line))
	}
}

func quotation(c review.Citation) string {
	if c.Row != nil {
		return escape(RowText(c.Row))
	}
	return "“" + escape(join(" ", c.Before, c.Quote)) + "”"
}

func (m *markdown) studies() {
	if !slices.ContainsFunc(m.Studies, func(s review.Study) bool { return s.Direction != "" }) {
		return
	}
	m.heading("studies")
	written := slices.ContainsFunc(m.Studies, func(s review.Study) bool { return Written(s.Result) })
	last := "column.direction"
	if written {
		last = "column.result"
	}
	m.header("column.study", "column.design", "column.population", "column.size", last)
	for _, s := range m.Studies {
		if s.Direction == "" {
			continue
		}
		var names []string
		for _, id := range s.Papers {
			names = append(names, Name(m.Paper(id).Paper))
		}
		name := join("; ", slices.Concat(names, s.Registry, m.Standing(m.Paper(s.Papers[0])))...)
		result := s.Result
		if !written {
			result.Text = m.Text(s.Direction)
		}
		population := s.Population
		population.Text = m.Population(s)
		m.row(escape(name), m.cell(s.Design), m.cell(population), m.cell(s.Size), m.cell(result))
	}
	m.printf("\n*%s*\n", m.Text("studies.note"))
}

// Written reports whether a model wrote a cell, and it is not a quote.
func Written(c review.Cell) bool { return len(c.Citations) > 0 && c.Text != c.Citations[0].Quote }

func (m *markdown) cell(c review.Cell) string {
	return cmp.Or(join(" ", escape(c.Text), m.citeAll(c.Citations)), "–")
}

func (m *markdown) header(keys ...string) {
	for i, key := range keys {
		keys[i] = m.Text(key)
	}
	m.row(keys...)
	m.printf("|%s\n", strings.Repeat("---|", len(keys)))
}

func (m *markdown) row(cells ...string) { m.printf("| %s |\n", strings.Join(cells, " | ")) }

func (m *markdown) papers(heading string, papers []review.Paper) {
	if len(papers) == 0 {
		return
	}
	m.heading(heading)
	for _, p := range papers {
		m.printf("- %s\n", m.reference(p))
	}
}

func (m *markdown) reference(p review.Paper) string {
	notes := join("; ", slices.Concat(p.Registry, m.Standing(p))...)
	if notes != "" {
		notes = "*(" + escape(notes) + ")*"
	}
	return join(" ", escape(Reference(p.Paper)), link(p.ID, Address(p.Paper)), notes)
}

// maxStatement is how many characters of a statement on funding or conflicts are shown. The JSON has it whole.
const maxStatement = 300

func (m *markdown) references() {
	if len(m.Papers) == 0 {
		return
	}
	m.heading("references")
	for i, p := range m.Papers {
		m.printf("%d. %s\n", i+1, m.reference(p))
		for _, statement := range [][2]string{{"funding", p.Funding}, {"conflicts", p.Conflicts}} {
			if statement[1] != "" {
				m.printf("    - %s: %s\n", m.Text(statement[0]), escape(Shorten(statement[1], maxStatement)))
			}
		}
	}
}

func (m *markdown) searchLog() {
	m.heading("search")
	m.printf("%s\n\n", m.Text("search.date", escape(m.Search.Date)))
	m.header("column.source", "column.query", "column.hits", "column.taken")
	for _, e := range m.Search.Queries {
		m.row(escape(e.Source), code(e.Sent), m.Hits(e), fmt.Sprint(e.Taken))
	}
	m.printf("\n%s\n", escape(strings.Join(m.Counts(), " ")))
	m.printf("\n*%s*\n", escape(m.Footer()))
}
