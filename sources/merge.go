package sources

import (
	"cmp"
	"slices"
)

// Merge returns one record for each work (see [Same]), at the place of its first
// record. It does not change its argument.
//
// A merged record is one version of the work, and holds only that version's text, so
// that a quote is never credited to a version that was not read. That version is the
// journal article, with its preprints' identifiers in Versions. Only if the article
// has no text at all, not even an abstract, does a preprint that has some stand for
// the work, still marked as a preprint and with the article in Versions.
//
// A retraction or an expression of concern about any version marks the result.
// A withdrawn preprint does not mark its journal article.
func Merge(papers []Paper) []Paper {
	var merged []Paper
	for _, records := range group(papers) {
		merged = append(merged, combine(records))
	}
	return merged
}

func combine(records []Paper) Paper {
	if len(records) == 1 {
		return records[0]
	}
	lead := slices.MaxFunc(records, func(a, b Paper) int { return slices.Compare(merit(a), merit(b)) })
	p := lead
	p.Types, p.Versions = slices.Clone(p.Types), nil
	for _, r := range records {
		if sameVersion(lead, r) {
			p.fillFrom(r)
		}
		p.Standing.Retracted = p.Standing.Retracted || r.Standing.Retracted
		p.Standing.Concern = p.Standing.Concern || r.Standing.Concern
		p.Standing.Withdrawn = p.Standing.Withdrawn || r.Standing.Withdrawn && (p.Standing.Preprint || !r.Standing.Preprint)
	}
	p.ID = cmp.Or(p.IDs.Canonical(), p.ID)

	// A record's own identifiers go first, as they are fuller than a link to it.
	var versions []IDs
	for _, r := range records {
		versions = append(versions, r.IDs)
	}
	for _, r := range records {
		versions = append(versions, r.Versions...)
	}
	known := make(map[string]bool)
	isNew := func(ids IDs) (found bool) {
		for _, key := range ids.keys() {
			found = found || !known[key]
			known[key] = true
		}
		return found
	}
	isNew(p.IDs)
	for _, v := range versions {
		if isNew(v) {
			p.Versions = append(p.Versions, v)
		}
	}
	return p
}

// merit orders the records that could stand for a work, weightiest point first.
func merit(p Paper) []int {
	body, abstract := len(p.Body) > 0, len(p.Abstract) > 0
	points := []bool{body || abstract || p.HasFullText, !p.Standing.Preprint, body, p.HasFullText, abstract}
	score := make([]int, len(points))
	for i, has := range points {
		if has {
			score[i] = 1
		}
	}
	return score
}

// sameVersion reports whether two records of one work have the same text.
func sameVersion(a, b Paper) bool {
	if !a.Standing.Preprint || !b.Standing.Preprint {
		return a.Standing.Preprint == b.Standing.Preprint
	}
	keys := a.IDs.keys()
	return slices.ContainsFunc(b.IDs.keys(), func(key string) bool { return slices.Contains(keys, key) })
}

// fillFrom takes what p lacks from another record of the same version.
func (p *Paper) fillFrom(r Paper) {
	p.IDs = p.IDs.filledFrom(r.IDs)
	p.Title = cmp.Or(p.Title, r.Title)
	p.Year = cmp.Or(p.Year, r.Year)
	p.Venue = cmp.Or(p.Venue, r.Venue)
	p.Volume = cmp.Or(p.Volume, r.Volume)
	p.Issue = cmp.Or(p.Issue, r.Issue)
	p.Pages = cmp.Or(p.Pages, r.Pages)
	p.URL = cmp.Or(p.URL, r.URL)
	p.Funding = cmp.Or(p.Funding, r.Funding)
	p.Conflicts = cmp.Or(p.Conflicts, r.Conflicts)
	if len(p.Authors) == 0 {
		p.Authors = r.Authors
	}
	if len(p.Abstract) == 0 {
		p.Abstract = r.Abstract
	}
	for _, t := range r.Types {
		if !slices.Contains(p.Types, t) {
			p.Types = append(p.Types, t)
		}
	}
	p.Standing.Corrected = p.Standing.Corrected || r.Standing.Corrected
	p.Standing.Notice = p.Standing.Notice || r.Standing.Notice
}

func (ids IDs) filledFrom(other IDs) IDs {
	return IDs{
		PMCID:    cmp.Or(ids.PMCID, other.PMCID),
		PMID:     cmp.Or(ids.PMID, other.PMID),
		Preprint: cmp.Or(ids.Preprint, other.Preprint),
		ArXiv:    cmp.Or(ids.ArXiv, other.ArXiv),
		DOI:      cmp.Or(ids.DOI, other.DOI),
	}
}
