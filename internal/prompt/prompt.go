// Package prompt shows passages to models, and reads the handles in what they write.
package prompt

import (
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"sync"
	"text/template"

	"litreview/citations"
)

// Templates is a set of prompt files.
type Templates struct{ parsed func() *template.Template }

// Parse returns the templates in files that match pattern. They are parsed when first used.
func Parse(files fs.FS, pattern string) Templates {
	return Templates{sync.OnceValue(func() *template.Template {
		funcs := template.FuncMap{"passage": Passage, "join": strings.Join, "number": func(i int) int { return i + 1 }}
		return template.Must(template.New("").Funcs(funcs).ParseFS(files, pattern))
	})}
}

// Fill returns a template filled with data. The templates are part of the program, so a fault in one panics.
func Fill[T any](t Templates, name string, data T) string {
	var b strings.Builder
	if err := t.parsed().ExecuteTemplate(&b, name, data); err != nil {
		panic(err)
	}
	return strings.TrimSpace(b.String())
}

// maxPassage is how many characters of a passage a model is shown.
const maxPassage = 900

// Passage returns a passage on one line: its handle, what a writer must know of it, and its words.
func Passage(p citations.Passage) string {
	var labels []string
	for _, label := range []struct {
		applies bool
		text    string
	}{
		{p.Role != citations.Result, string(p.Role)}, {p.Primary && p.Role == citations.Result, "primary outcome"},
		{p.PostHoc, "post hoc"}, {p.Subgroup, "subgroup"},
	} {
		if label.applies {
			labels = append(labels, label.text)
		}
	}
	line := "[" + string(p.Handle) + "] "
	if len(labels) > 0 {
		line += "(" + strings.Join(labels, ", ") + ") "
	}
	return line + Clip(Words(p), maxPassage) + Glossary(p)
}

// Glossary returns the passages' abbreviations, spelt out in braces after a space, or "".
func Glossary(passages ...citations.Passage) string {
	var glosses []string
	for _, p := range passages {
		for _, g := range p.Glossary {
			if gloss := g.Short + "=" + g.Long; !slices.Contains(glosses, gloss) {
				glosses = append(glosses, gloss)
			}
		}
	}
	if len(glosses) == 0 {
		return ""
	}
	return " {" + strings.Join(glosses, "; ") + "}"
}

// Words returns a passage's words with what they depend on: the sentence before, or a row's caption and headers.
func Words(p citations.Passage) string {
	if p.Row == nil {
		return strings.TrimSpace(p.Before + " " + p.Quote)
	}
	cells := slices.Clone(p.Row.Cells)
	for i, header := range p.Row.Headers {
		if header != "" && i > 0 && i < len(cells) {
			cells[i] = header + ": " + cells[i]
		}
	}
	return p.Section + ", " + Clip(p.Row.Caption, 120) + " " + strings.TrimSpace(p.Row.Parent+" "+strings.Join(cells, " | "))
}

// Clip returns text on one line, cut to at most limit characters at the end of a word.
func Clip(text string, limit int) string {
	text = strings.Join(strings.Fields(text), " ")
	runes := []rune(text)
	if len(runes) <= limit {
		return text
	}
	cut := string(runes[:limit])
	if space := strings.LastIndexByte(cut, ' '); space > len(cut)/2 {
		cut = cut[:space]
	}
	return cut + "…"
}

var handlePattern = sync.OnceValue(func() *regexp.Regexp {
	const handle = `[A-Za-z][^\s\[\],;]*:\d+`
	return regexp.MustCompile(`\s*[\[【]\s*(` + handle + `(?:\s*[,;，；]\s*` + handle + `)*)\s*[\]】]`)
})

// Cited returns a model's sentence without the handles that stand in it, and all that it
// cites, in the text or beside it. It does not check that the handles are real.
func Cited(text string, cites []string) (string, []citations.Handle) {
	for _, m := range handlePattern().FindAllStringSubmatch(text, -1) {
		cites = append(slices.Clip(cites), strings.FieldsFunc(m[1], func(r rune) bool { return strings.ContainsRune(",;，；", r) })...)
	}
	var handles []citations.Handle
	for _, cite := range cites {
		if h := Handle(cite); h != "" && !slices.Contains(handles, h) {
			handles = append(handles, h)
		}
	}
	return strings.TrimSpace(handlePattern().ReplaceAllString(text, "")), handles
}

// Handle returns a handle as a model wrote it, without brackets or spaces.
func Handle(text string) citations.Handle { return citations.Handle(strings.Trim(text, " []【】")) }
