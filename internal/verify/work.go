package verify

import (
	"slices"
	"strconv"
	"strings"

	"litreview/internal/terms"
	"litreview/internal/tools"
	"litreview/internal/verify/draft"
	"litreview/sources"
)

// A work is a reference, and what has been learnt of it.
type work struct {
	draft.Work
	cited bool
	// leanedOn is set if a sentence cites it and does not speak of a retraction.
	leanedOn bool

	paper    *sources.Paper
	byTitle  bool
	findings []Finding
	extent   tools.Extent
	text     *paperText // nil unless the paper was read, and is the one that the reference names
}

func (w *work) citedBy(s draft.Sentence) {
	w.cited, w.leanedOn = true, w.leanedOn || !speaksOfRetraction(s)
}

func speaksOfRetraction(s draft.Sentence) bool {
	return strings.Contains(strings.ToLower(s.Prose), "retracted") || strings.Contains(s.Prose, "撤稿")
}

func (w *work) add(check Check, result Result, format string, args ...any) {
	w.findings = append(w.findings, finding(check, result, format, args...))
}

// adopt takes the records that a work's identifiers or title led to, and checks them against its entry.
func (w *work) adopt(records []sources.Paper, byTitle bool) {
	if len(records) == 0 {
		return
	}
	paper := records[0]
	standing := paper.Standing
	for _, other := range records[1:] {
		isVersion := paper.Standing.Preprint != other.Standing.Preprint // whose title may have changed
		if !sources.Same(paper, other) && share(paper.Title, other.Title) < sameTitle && !isVersion {
			w.add(Exists, Failed, "its identifiers name two papers: %s, and %s (“%s”)", paper.ID, other.ID, other.Title)
			continue
		}
		standing.Retracted, standing.Concern = standing.Retracted || other.Standing.Retracted, standing.Concern || other.Standing.Concern
		if !isVersion && !paper.HasFullText && other.HasFullText {
			paper = other
		}
	}
	paper.Standing = standing
	w.paper, w.byTitle = &paper, byTitle
	if byTitle {
		w.add(Exists, Passed, "found by its title as %s", paper.ID)
	} else {
		w.add(Exists, Passed, "found as %s", paper.ID)
		w.checkTitle()
	}
	w.checkStanding()
}

// Shares of a title's words.
const (
	sameTitle  = 0.75
	otherTitle = 0.55
	foundTitle = 0.9 // a search finds many titles that are nearly right
)

// share returns how much of text's wording, from 0 to 1, stands in other.
func share(text, other string) float64 {
	stems, others := terms.Stems(text), terms.Stems(other)
	held := 0
	for _, stem := range stems {
		if slices.Contains(others, stem) {
			held++
		}
	}
	return float64(held) / float64(max(1, len(stems)))
}

// bareTitle returns a paper's title without a publisher's "RETRACTED:".
func bareTitle(p sources.Paper) string {
	if lead, rest, ok := strings.Cut(p.Title, ":"); ok && !p.Standing.Citable() && !p.Standing.Notice && len(strings.Fields(lead)) <= 2 {
		return rest
	}
	return p.Title
}

func (w *work) checkTitle() {
	title := bareTitle(*w.paper)
	main, _, _ := strings.Cut(title, ": ")
	given := max(share(title, w.Entry), min(share(main, w.Entry), share(w.Title, title)))
	switch {
	case w.Entry == "" || title == "":
	case given >= sameTitle && (w.Title == "" || share(w.Title, title+" "+w.paper.Venue) >= otherTitle || given == 1):
		w.add(Title, Passed, "the title matches")
	case w.Title == "" || share(w.Title, w.paper.Venue) >= sameTitle:
		if len(w.paper.Authors) > 0 && year().MatchString(w.Entry) && !w.namesAuthor(*w.paper) {
			w.add(Title, Unknown, "the entry gives no title, and does not name the first author of “%s”", w.paper.Title)
		}
	case share(w.Title, title) >= foundTitle:
		w.add(Title, Passed, "the title matches, in a shortened form")
	case given >= otherTitle && w.namesAuthor(*w.paper):
		w.add(Title, Unknown, "the title matches only in part: %s is “%s”", w.paper.ID, w.paper.Title)
	default:
		w.add(Title, Failed, "the title does not match: %s is “%s”", w.paper.ID, w.paper.Title)
	}
}

func (w *work) namesAuthor(p sources.Paper) bool {
	return len(p.Authors) > 0 && strings.Contains(spaced(w.Entry), spaced(p.Authors[0].Family))
}

func (w *work) namesYear(p sources.Paper) bool {
	return strings.Contains(w.Entry, strconv.Itoa(p.Year))
}

// describes reports whether a search's hit is the paper that the entry means.
func (w *work) describes(p sources.Paper) bool {
	title := bareTitle(p)
	main, _, _ := strings.Cut(title, ": ")
	if p.Standing.Notice || share(w.Title, title) < foundTitle {
		return false
	}
	author, year := w.namesAuthor(p), w.namesYear(p)
	return share(title, w.Entry) >= foundTitle && (author || year || len(p.Authors) == 0) || share(main, w.Entry) == 1 && author && year
}

// likeness orders the hits that an entry describes.
func (w *work) likeness(p sources.Paper) float64 {
	if w.namesYear(p) {
		return 1 + share(p.Title, w.Entry)
	}
	return share(p.Title, w.Entry)
}

// contradicts reports whether an identifier that no source holds cannot be that of the paper found, whose own is given.
// A preprint and its article differ in DOI, and an address may run on past one.
func (w *work) contradicts(id, own sources.IDs) bool {
	isVersion := w.paper.Standing.Preprint || strings.HasPrefix(id.DOI, "10.1101/") || strings.Contains(strings.ToLower(w.Entry), "preprint")
	runsOn := strings.HasPrefix(id.DOI, own.DOI+"/")
	return !isVersion && !runsOn && (!w.byTitle || w.namesAuthor(*w.paper) && w.namesYear(*w.paper))
}

func (w *work) checkStanding() {
	s := w.paper.Standing
	result := Failed
	if w.cited && !w.leanedOn {
		result = Noted
	}
	switch {
	case s.Retracted:
		w.add(Standing, result, "%s was retracted", w.paper.ID)
	case s.Withdrawn:
		w.add(Standing, result, "%s was withdrawn", w.paper.ID)
	case s.Concern:
		w.add(Standing, Noted, "%s is under an expression of concern", w.paper.ID)
	case s.Notice:
		w.add(Standing, Noted, "%s is a notice about another paper", w.paper.ID)
	case s.Preprint:
		w.add(Standing, Noted, "%s is a preprint", w.paper.ID)
	case s.Corrected:
		w.add(Standing, Noted, "%s has a published correction", w.paper.ID)
	}
}

// explainUnfound says why a work was not found, where no identifier explains it.
func (w *work) explainUnfound() {
	switch {
	case w.Malformed != "":
		w.add(Exists, Failed, "%s does not exist: no identifier has that form", w.Malformed)
	case len(w.findings) > 0:
	case w.Dangling:
		w.add(Exists, Failed, "the reference list has no such entry")
	case w.Local != "":
		w.add(Exists, Unknown, "it is a paper on someone's disk: point --papers or --source library at it")
	case w.Title != "":
		w.add(Exists, Unknown, "it has no identifier, and the sources that answered have no paper with its title")
	case w.Link != "":
		w.add(Exists, Unknown, "its address holds no DOI or other identifier, and addresses are never opened")
	case w.Entry != "":
		w.add(Exists, Unknown, "its entry has no identifier, and no title to look for")
	default:
		w.add(Exists, Unknown, "no entry for it was found in a reference list")
	}
}

// isMistaken reports whether the paper found is not the one that the reference describes.
func (w *work) isMistaken() bool {
	return slices.ContainsFunc(w.findings, func(f Finding) bool { return f.Check == Title && f.Result == Failed })
}

func (w *work) reference(number int) Reference {
	r := Reference{Number: number, Label: w.Label, Text: w.Entry, Status: statusOf(w.findings, Found), Read: w.extent, Findings: w.findings}
	if w.paper != nil {
		record := *w.paper
		record.Abstract, record.Body, record.Funding, record.Conflicts = nil, nil, "", ""
		r.Paper = &record
	}
	return r
}
