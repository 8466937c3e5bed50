package markup

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"litreview/internal/heading"
	"litreview/internal/sentence"
	"litreview/sources"
)

// Paragraphs cuts plain text at its line breaks, and cleans each paragraph. In text that was
// wrapped to a width, which shows in a line that breaks in mid-sentence, only a blank line cuts.
func Paragraphs(s string) []string {
	lines := strings.Split(s, "\n")
	wrapped := false
	for i := range lines {
		lines[i] = Clean(lines[i])
		if i > 0 && lines[i-1] != "" && !strings.HasSuffix(lines[i-1], ".") {
			first, _ := utf8.DecodeRuneInString(lines[i])
			wrapped = wrapped || unicode.IsLower(first)
		}
	}
	if wrapped {
		lines = strings.Split(strings.Join(lines, "\n"), "\n\n")
		for i := range lines {
			lines[i] = Clean(lines[i])
		}
	}
	return slices.DeleteFunc(lines, func(line string) bool { return line == "" })
}

// Parts collects an abstract's headings and paragraphs into sections. The zero value is ready.
type Parts struct {
	sections []sources.Section
}

// Heading opens a section. A heading for the whole, such as "Abstract", opens an untitled one.
func (p *Parts) Heading(title string) {
	title = strings.TrimRight(Clean(title), ":. ")
	if strings.EqualFold(title, "abstract") || len(p.sections) == 0 && strings.EqualFold(title, "summary") || strings.EqualFold(title, "unlabelled") {
		title = ""
	}
	p.sections = append(p.sections, sources.Section{Title: title, Kind: heading.Kind(title)})
}

// Paragraph adds clean text. A heading that runs into it, like "RESULTS:" or "Results.", opens a section.
func (p *Parts) Paragraph(text string) {
	start, at := 0, 0
	for _, s := range sentence.Split(text) {
		at += strings.Index(text[at:], s)
		if end := strings.IndexAny(s, ":."); end > 0 && (s[end] == ':' || end == len(s)-1) && isRunIn(s[:end]) {
			p.add(text[start:at])
			p.Heading(s[:end])
			start = at + end + 1
		}
		at += len(s)
	}
	p.add(text[start:])
}

func (p *Parts) add(text string) {
	if text = strings.TrimSpace(text); text != "" {
		p.Block(sources.Block{Text: text})
	}
}

// Block adds a block as it is.
func (p *Parts) Block(b sources.Block) {
	if len(p.sections) == 0 {
		p.Heading("")
	}
	last := &p.sections[len(p.sections)-1]
	last.Blocks = append(last.Blocks, b)
}

// Sections returns the sections that hold something. A heading that is followed at once
// by another passes its kind on.
func (p *Parts) Sections() []sources.Section {
	var out []sources.Section
	var kind sources.SectionKind
	for _, s := range p.sections {
		if kind = cmp.Or(s.Kind, kind); len(s.Blocks) > 0 {
			s.Kind, kind = kind, ""
			out = append(out, s)
		}
	}
	return out
}

// isRunIn reports whether the words before a colon or a stop are a heading: all of them words of headings.
func isRunIn(title string) bool {
	if first, _ := utf8.DecodeRuneInString(title); !unicode.IsUpper(first) || len(title) > 60 {
		return false
	}
	for word := range strings.FieldsFuncSeq(strings.ToLower(title), func(r rune) bool { return strings.ContainsRune(" ,/&()", r) }) {
		switch strings.TrimSuffix(word, "s") {
		case "", "and", "of", "the", "study", "research", "main", "principal", "key", "clinical", "trial", "author", "authors'",
			"background", "introduction", "context", "importance", "rationale", "objective", "aim", "purpose", "goal", "hypothesi",
			"method", "methodology", "material", "design", "setting", "participant", "patient", "subject", "population",
			"intervention", "outcome", "measure", "measurement", "result", "finding", "limitation", "discussion",
			"conclusion", "interpretation", "significance", "relevance", "implication", "registration", "funding":
		default:
			return false
		}
	}
	return heading.Kind(title) != "" || heading.MatterOf(title) == heading.Funding || strings.HasSuffix(strings.ToLower(title), "registration")
}
