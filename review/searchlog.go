package review

import (
	"cmp"
	"slices"

	"litreview/sources"
)

// searchLog accounts for every record found: it was merged, excluded for a reason, or cited.
func (r *Run) searchLog(citedIDs map[string]bool, date string) SearchLog {
	papers, readings := r.kit.Papers(), r.kit.ReadingsByPaper()
	log := SearchLog{
		Date: date, Queries: []SearchEntry{}, Excluded: []Exclusion{}, Decisions: []Decision{},
		Found: r.kit.Records(), Merged: r.kit.Records() - len(papers), Screened: len(papers),
		Cited: len(citedIDs),
	}
	for _, s := range r.kit.Searches() {
		log.Queries = append(log.Queries, SearchEntry(s))
	}
	decided := map[string]decision{}
	for _, d := range r.decisions {
		if p, ok := r.kit.Paper(d.paper); ok {
			d.paper = p.ID // a merge may have renamed it since
		}
		if before := decided[d.paper]; !d.kept && before.kept {
			d.detail = before.reason
		}
		decided[d.paper] = d
	}
	for _, p := range papers {
		d := decided[p.ID]
		reading, read := readings[p.ID]
		if read { // the text may tell of a retraction that the record does not
			p.Standing = r.kit.AsRead(reading.Document).Standing
		}
		if read && !reading.HasText() {
			d.kept, d.reason = false, noText
		} else if read {
			log.Read++
		}
		cited := citedIDs[p.ID]
		if !cited {
			d.reason = exclusionReason(p, d, read)
			i := slices.IndexFunc(log.Excluded, func(e Exclusion) bool { return e.Reason == d.reason })
			if i < 0 {
				i, log.Excluded = len(log.Excluded), append(log.Excluded, Exclusion{Reason: d.reason})
			}
			log.Excluded[i].Papers++
		}
		if read || d.kept || d.detail != "" {
			log.Decisions = append(log.Decisions, Decision{Paper: p.ID, Title: p.Title, Cited: cited, Reason: oneLine(d.reason), Screening: oneLine(d.detail)})
		}
	}
	slices.SortStableFunc(log.Excluded, func(a, b Exclusion) int { return cmp.Compare(b.Papers, a.Papers) })
	return log
}

// noText overrides a mode's reason, which would pass a verdict on a text that nobody saw.
const noText = "no text or abstract to read"

func exclusionReason(p sources.Paper, d decision, read bool) string {
	switch {
	case p.Standing.Retracted || p.Standing.Withdrawn:
		return "retracted or withdrawn"
	case p.Standing.Notice:
		return "a notice about another paper"
	case !d.kept && d.reason != "":
		return oneLine(d.reason)
	case read:
		return "read, and not cited"
	}
	return "not chosen for reading"
}
