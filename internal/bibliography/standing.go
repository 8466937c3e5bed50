package bibliography

import (
	"slices"
	"strings"

	"litreview/sources"
)

var (
	// The colon keeps out "Correction of myopia" and "Retraction of the eyelid".
	titleLabel = pattern(`^\[?(?:(retracted|withdrawn)(?: article)?` +
		`|(?:(?:author|publisher|editorial) )?(correction|erratum|corrigendum|retraction|expression of concern)(?: note| notice)?(?: to| for)?) ?[:\]]`)
	// Web of Science puts its mark after the title.
	titleSuffix = pattern(`[(\[](?:(retracted)(?: article\b|[)\]])|(retraction of) vol\b)`)
	// A mark opens its clause, so that "not retracted" is none.
	noteLabel = pattern(`^\s*(?:status: )?(?:(retracted|withdrawn|preprint|corrected|under concern|editorial notice)` +
		`(?: article| publication)?(?: *$|:| on \d| in \d)|((?:retraction|erratum|expression of concern) in)\b)`)
	preprintServer = pattern(`^(?:(?:a|bio|med|chem|psya|soca)rxiv|research square|ssrn)\b`)
)

// standing reads the types, the links, the title and the notes, any of which may be the only sign.
func (r *record) standing(p sources.Paper) sources.Standing {
	labels := slices.Concat(p.Types, r.relations)
	find := func(matches [][]string) {
		for _, m := range matches {
			labels = append(labels, m[1]+m[2])
		}
	}
	title := strings.ToLower(p.Title)
	find(titleLabel().FindAllStringSubmatch(title, 1))
	find(titleSuffix().FindAllStringSubmatch(title, 1))
	notes := strings.ToLower(strings.Join(r.notes, "\n"))
	for clause := range strings.FieldsFuncSeq(notes, func(r rune) bool { return r == '\n' || r == ';' || r == '.' }) {
		find(noteLabel().FindAllStringSubmatch(clause, 1))
	}

	onlyOnArXiv := p.Venue == "" && p.IDs.ArXiv != "" && p.IDs == sources.IDs{ArXiv: p.IDs.ArXiv}
	s := sources.Standing{Preprint: onlyOnArXiv || p.IDs.Preprint != "" || preprintServer().MatchString(strings.ToLower(p.Venue))}
	for _, label := range labels {
		switch label {
		case "retracted", "retracted publication", "retracted article", "retraction in":
			s.Retracted = true
		case "withdrawn":
			s.Withdrawn = true
		case "under concern", "expression of concern in":
			s.Concern = true
		case "corrected", "erratum in":
			s.Corrected = true
		case "preprint":
			s.Preprint = true
		case "editorial notice", "retraction", "retraction of", "retraction notice", "retraction of publication",
			"erratum", "published erratum", "correction", "corrigendum", "expression of concern":
			s.Notice = true
		}
	}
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
