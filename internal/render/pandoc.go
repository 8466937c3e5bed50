package render

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"litreview/internal/bibliography"
	"litreview/internal/locale"
	"litreview/review"
)

// Pandoc writes a report as Pandoc's Markdown, with [@key] citations.
// Its references are in its header, so "pandoc --citeproc" needs no other file.
func Pandoc(w io.Writer, r *review.Report) error {
	header, err := pandocHeader(r)
	if err != nil {
		return err
	}
	m := &markdown{view: newView(r), escape: escapeForPandoc, citeInside: true}
	keys := keysByID(r)
	m.cite = func(citations ...review.Citation) string {
		var cited []string
		for _, c := range citations {
			if key := "@" + keys[c.Paper]; !slices.Contains(cited, key) {
				cited = append(cited, key)
			}
		}
		if cited == nil {
			return ""
		}
		return "[" + strings.Join(cited, "; ") + "]"
	}
	m.remarks = func(c review.Citation) []string { return append([]string{m.Where(c.Passage)}, m.Labels(c)...) }
	m.printf("---\n%s---\n", header)
	m.body()
	m.disclosures()
	m.searchLog()
	if len(r.Papers) > 0 {
		m.heading("references")
		m.printf("::: {#refs}\n:::\n")
	}
	_, err = io.WriteString(w, m.String())
	return err
}

// disclosures lists what a citation style leaves out of a reference: a paper's standing, funding and conflicts.
func (m *markdown) disclosures() {
	papers := slices.DeleteFunc(slices.Clone(m.Papers), func(p review.Paper) bool { return len(m.Notes(p))+len(m.Statements(p)) == 0 })
	if len(papers) == 0 {
		return
	}
	m.heading("statements")
	for _, p := range papers {
		var c review.Citation
		c.Paper = p.ID
		m.printf("- %s\n", join(" ", m.escape(p.Title), m.cite(c), m.aside(m.Notes(p)...)))
		m.statements("  ", p)
	}
}

func pandocHeader(r *review.Report) ([]byte, error) {
	var csl strings.Builder
	if err := references(bibliography.WriteCSL)(&csl, r); err != nil {
		return nil, err
	}
	var items yaml.Node
	if err := yaml.Unmarshal([]byte(csl.String()), &items); err != nil {
		return nil, fmt.Errorf("writing the references as YAML: %w", err)
	}
	escapeValues(&items)
	header := struct {
		Title      string     `yaml:"title"`
		Date       string     `yaml:"date"`
		Language   string     `yaml:"lang,omitempty"`
		Links      bool       `yaml:"link-citations"`
		References *yaml.Node `yaml:"references"`
	}{Title: escapeForPandoc(r.Question), Date: escapeForPandoc(r.Search.Date), Links: true, References: items.Content[0]}
	if r.Language == locale.Chinese { // in English, a style keeps its own spelling
		header.Language = languageTag(r.Language)
	}
	return yaml.Marshal(header)
}

// escapeValues lays JSON out as YAML, and escapes its values, which pandoc reads as Markdown.
func escapeValues(node *yaml.Node) {
	if node.Kind == yaml.ScalarNode {
		node.Value = escapeForPandoc(node.Value)
		return
	}
	node.Style = 0
	for i, child := range node.Content {
		if isKey := node.Kind == yaml.MappingNode && i%2 == 0; isKey {
			child.Style = 0
		} else {
			escapeValues(child)
		}
	}
}
