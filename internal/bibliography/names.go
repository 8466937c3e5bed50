package bibliography

import (
	"strings"

	"litreview/sources"
)

var (
	trailingInitials = pattern(`^(.*?\S) ((?:\p{Lu}\.[ -]?)*\p{Lu}\.|\p{Lu}(?:-?\p{Lu}){0,3})((?: (?:Jr|Sr|II|III|IV|2nd|3rd|4th)\.?)?)$`)
	groupWord        = pattern(`(?i)\b(?:group|consortium|investigators|collaborat\w+|committee|network|team|society|association|` +
		`organi[sz]ation|institutes?|council|registry|study|trial|task force|initiative)\b`)
)

// parseName reads "Family, Given" and "Family AB". Any other name stays whole, and so does
// one that ends in a comma, which is how EndNote marks a group.
func parseName(name string) sources.Author {
	name = strings.TrimSpace(name)
	if group, ok := strings.CutSuffix(name, ","); ok {
		return sources.Author{Family: group}
	}
	if family, given, ok := strings.Cut(name, ","); ok {
		if isGroup(family) || isGroup(given) {
			return sources.Author{Family: name}
		}
		return sources.Author{Family: family, Given: given}
	}
	if m := trailingInitials().FindStringSubmatch(name); m != nil && !isGroup(name) {
		return sources.Author{Family: m[1], Given: m[2] + m[3]}
	}
	return sources.Author{Family: name}
}

func isGroup(name string) bool {
	return strings.Contains(strings.TrimSpace(name), " ") && groupWord().MatchString(name)
}

// parseNames reads a cell of names: Zotero's "Family, Given; Family, Given",
// or PubMed's "Family AB, Family C; A Group."
func parseNames(cell string) []sources.Author {
	var authors []sources.Author
	for part := range strings.SplitSeq(cell, ";") {
		part = strings.TrimSpace(part)
		names := []string{part}
		bare := part
		if strings.Index(part, ".") == len(part)-1 { // PubMed's full stop
			bare = strings.TrimSuffix(part, ".")
		}
		if list := strings.Split(bare, ","); isNameList(list) {
			names = list
		} else if isGroup(part) {
			names = []string{bare}
		}
		for _, name := range names {
			authors = append(authors, parseName(name))
		}
	}
	return authors
}

// isNameList reports whether what stands between commas is whole names, and not the parts of one.
func isNameList(pieces []string) bool {
	withInitials, withSpace := 0, 0
	for _, piece := range pieces {
		if parseName(piece).Given != "" {
			withInitials++
		}
		if strings.Contains(strings.TrimSpace(piece), " ") && !isGroup(piece) {
			withSpace++
		}
	}
	return withInitials*2 > len(pieces) || withSpace > 2
}

// tidyAuthor puts a lone name in Family, and empties what only stands for more authors.
func tidyAuthor(a sources.Author, clean func(string) string) sources.Author {
	a = sources.Author{Family: clean(a.Family), Given: clean(a.Given)}
	if a.Family == "" {
		a = sources.Author{Family: a.Given}
	}
	switch strings.ToLower(a.Family) {
	case "others", "et al", "et al.", "[no author name available]":
		return sources.Author{}
	}
	return a
}
