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
	cell = strings.TrimSpace(cell)
	first, _, _ := strings.Cut(strings.ReplaceAll(cell, ";", ","), ",")
	bare := strings.TrimSuffix(cell, ".")
	fromPubMed := parseName(first).Given != "" || strings.Count(cell, ",") > 2 && !strings.Contains(cell, ";")
	if (fromPubMed || isGroup(cell) && !strings.Contains(cell, ",")) && !strings.Contains(bare, ".") {
		cell = bare
	}
	var authors []sources.Author
	for part := range strings.SplitSeq(cell, ";") {
		names := []string{part}
		if lead, _, _ := strings.Cut(part, ","); fromPubMed && !isGroup(lead) {
			names = strings.Split(part, ",")
		}
		for _, name := range names {
			authors = append(authors, parseName(name))
		}
	}
	return authors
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
