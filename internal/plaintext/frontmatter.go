package plaintext

import (
	"cmp"
	"strings"

	"go.yaml.in/yaml/v3"

	"litreview/internal/manuscript"
	"litreview/internal/markup"
	"litreview/sources"
)

const maxFrontMatter = 256 << 10

var fenced = manuscript.Pattern(`(?s)\A--- *\n([\w-]+:.*?\n)(?:---|\.\.\.) *(?:\n|\z)`)

// frontMatter returns the record in a text's YAML front matter, and the text that follows it.
func frontMatter(text string) (sources.Paper, string) {
	match := fenced().FindStringSubmatch(text[:min(len(text), maxFrontMatter)])
	if match == nil {
		return sources.Paper{}, text
	}
	var fields map[string]yaml.Node
	if err := yaml.Unmarshal([]byte(match[1]), &fields); err != nil {
		// People write "title: Tea: a trial", which YAML forbids.
		fields = looseFields(match[1])
	}
	field := func(name string) string { return markup.Clean(fields[name].Value) }
	p := sources.Paper{
		Title:    field("title"),
		Year:     manuscript.Year(cmp.Or(field("year"), field("date"))),
		Venue:    field("journal"),
		Abstract: manuscript.Abstract(field("abstract")),
		Authors:  append(authors(fields["author"]), authors(fields["authors"])...),
	}
	doi, _ := sources.ParseID(field("doi"))
	pmid, _ := sources.ParseID(field("pmid"))
	pmcid, _ := sources.ParseID(field("pmcid"))
	arXiv, _ := sources.ParseID(field("arxiv"))
	p.IDs = sources.IDs{DOI: doi.DOI, PMID: pmid.PMID, PMCID: pmcid.PMCID, ArXiv: cmp.Or(arXiv.ArXiv, doi.ArXiv)}
	return p, text[len(match[0]):]
}

// looseFields reads each line as a name, a colon and a value.
func looseFields(text string) map[string]yaml.Node {
	fields := map[string]yaml.Node{}
	for line := range strings.Lines(text) {
		if name, value, ok := strings.Cut(line, ":"); ok {
			fields[name] = yaml.Node{Kind: yaml.ScalarNode, Value: strings.Trim(value, " \n\"'[]")}
		}
	}
	return fields
}

// authors reads one name, or a list of names or of entries with a name.
// Only "Family, Given" is split, since any other name may be a group's.
func authors(n yaml.Node) []sources.Author {
	entries := []*yaml.Node{&n}
	if n.Kind == yaml.SequenceNode {
		entries = n.Content
	}
	var all []sources.Author
	for _, e := range entries {
		entry := struct{ Name string }{e.Value}
		if e.Kind == yaml.MappingNode && e.Decode(&entry) != nil {
			continue
		}
		if family, given, _ := strings.Cut(markup.Clean(entry.Name), ", "); family != "" {
			all = append(all, sources.Author{Family: family, Given: given})
		}
	}
	return all
}
