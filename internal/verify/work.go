package verify

import (
	"slices"
	"strings"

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
	}
	w.checkEntry()
	w.checkStanding()
}

// contradicts reports whether an identifier that no source holds cannot be that of the paper found, whose own is given.
// A preprint and its article differ in DOI, and an address may run on past one or drop its closing "#".
func (w *work) contradicts(id, own sources.IDs) bool {
	isVersion := w.paper.Standing.Preprint || strings.HasPrefix(id.DOI, "10.1101/") || strings.Contains(strings.ToLower(w.Entry), "preprint")
	runsOn := strings.HasPrefix(id.DOI, own.DOI+"/") || id.DOI+"#" == own.DOI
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

// isSettled reports whether a source has found the work, or shown that it does not exist.
func (w *work) isSettled() bool {
	return w.paper != nil || len(w.IDs) > 0 && statusOf(w.findings, Found) == Faulty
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
