package bibliography

import (
	"slices"
	"strings"

	"litreview/internal/standing"
	"litreview/sources"
)

var (
	// A mark opens its clause, so that "not retracted" is none.
	noteLabel = pattern(`^\s*(?:status: )?(?:(retracted|withdrawn|preprint|corrected|under concern|editorial notice)` +
		`(?: article| publication)?(?: *$|:| on \d| in \d)|((?:retraction|erratum|expression of concern) in)\b)`)
	preprintServer = pattern(`^(?:(?:a|bio|med|chem|psya|soca)rxiv|research square|ssrn)\b`)
)

// standing reads the types, the links, the title and the notes, any of which may be the only sign.
func (r *record) standing(p sources.Paper) sources.Standing {
	labels := slices.Concat(p.Types, r.relations)
	notes := strings.ToLower(strings.Join(r.notes, "\n"))
	for clause := range strings.FieldsFuncSeq(notes, func(r rune) bool { return r == '\n' || r == ';' || r == '.' }) {
		if m := noteLabel().FindStringSubmatch(clause); m != nil {
			labels = append(labels, m[1]+m[2])
		}
	}

	onlyOnArXiv := p.Venue == "" && p.IDs.ArXiv != "" && p.IDs == sources.IDs{ArXiv: p.IDs.ArXiv}
	s := sources.Standing{Preprint: onlyOnArXiv || p.IDs.Preprint != "" || preprintServer().MatchString(strings.ToLower(p.Venue))}
	standing.Mark(&s, p.Title, labels...)
	return s
}

// standingNotes returns the words that standing reads back from a note.
func standingNotes(s sources.Standing) []string {
	var notes []string
	for _, mark := range []struct {
		set  bool
		note string
	}{
		{s.Retracted, "Retracted"}, {s.Withdrawn, "Withdrawn"}, {s.Concern, "Under concern"},
		{s.Corrected, "Corrected"}, {s.Preprint, "Preprint"}, {s.Notice, "Editorial notice"},
	} {
		if mark.set {
			notes = append(notes, mark.note)
		}
	}
	return notes
}
