package paperindex

import (
	"slices"
	"strings"

	"litreview/internal/terms"
	"litreview/sources"
)

// A field is a part of a paper that is indexed by itself.
type field int

const (
	title field = iota
	abstract
	body
	fieldCount
)

var fieldNames = [fieldCount]string{"title", "abstract", "body"}

// reach returns the field before which a concept is looked for.
func reach(f sources.Field) field {
	switch f {
	case sources.Title:
		return abstract
	case sources.FullText:
		return fieldCount
	}
	return body
}

// texts returns the runs of text in a field. The body of a paper with no abstract stands in its place.
func texts(p sources.Paper, f field) []string {
	switch hasAbstract := len(p.Abstract) > 0; {
	case f == title:
		return []string{p.Title}
	case f == abstract && hasAbstract:
		return appendTexts(nil, p.Abstract)
	case f == abstract, hasAbstract:
		return appendTexts(nil, p.Body)
	}
	return nil
}

func appendTexts(texts []string, sections []sources.Section) []string {
	for _, s := range sections {
		texts = append(texts, s.Title)
		for _, b := range s.Blocks {
			if texts = append(texts, b.Text); b.Table != nil {
				texts = appendTable(texts, b.Table)
			}
		}
		texts = appendTexts(texts, s.Sections)
	}
	return texts
}

// appendTable takes each header once, and leaves out cells that are only figures.
func appendTable(texts []string, table *sources.Table) []string {
	seen := map[string]bool{}
	for _, row := range table.Rows {
		for _, cell := range row.Cells {
			for _, text := range []string{row.Parent, cell.Header, cell.Text} {
				if !seen[text] && strings.ContainsFunc(text, isLetter) {
					texts, seen[text] = append(texts, text), true
				}
			}
		}
	}
	return append(texts, table.Notes...)
}

func isLetter(r rune) bool { return terms.InWord(r) && (r < '0' || r > '9') }

// A wording is a text's stems in order, twice: with each hyphenated word in its parts, and with it as one word.
type wording [2][]string

func wordingOf(text string) wording {
	var w wording
	for compound := range strings.FieldsFuncSeq(text, func(r rune) bool { return !terms.InWord(r) && !terms.IsHyphen(r) }) {
		parts := terms.Parts(compound)
		for _, part := range parts {
			w[0] = append(w[0], terms.Stem(part))
		}
		w[1] = append(w[1], terms.Stem(strings.Join(parts, "")))
	}
	for i := range w {
		w[i] = slices.DeleteFunc(w[i], func(stem string) bool { return stem == "" })
	}
	return w
}

// holds reports whether a phrase stands in w, stop words aside.
func (w wording) holds(phrase wording) bool {
	for i, stems := range w {
		for start := 0; len(phrase[i]) > 0 && start+len(phrase[i]) <= len(stems); start++ {
			if slices.Equal(stems[start:start+len(phrase[i])], phrase[i]) {
				return true
			}
		}
	}
	return false
}

// endings are those that stemming takes off.
var endings = strings.Fields(`e ed es ing s y ies al ally ate ated ation ative ator ic ical ity ive ion ize ized ised
	ization isation ism ment ness ous ence ent ance ant able er ful`)

// shortStems returns the stems of words that begin with a prefix, where stemming cuts into
// the prefix itself: "operat*" must find "operation", whose stem is "oper".
func shortStems(prefix string) []string {
	stems := []string{terms.Stem(prefix)}
	for _, ending := range endings {
		for overlap := range len(ending) {
			if strings.HasSuffix(prefix, ending[:overlap]) {
				stems = append(stems, terms.Stem(prefix+ending[overlap:]))
			}
		}
	}
	slices.Sort(stems)
	return slices.DeleteFunc(slices.Compact(stems), func(stem string) bool { return stem == "" || strings.HasPrefix(stem, prefix) })
}
