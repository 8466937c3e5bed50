package review

import (
	"litreview/internal/appraise"
	"litreview/internal/locale"
	"litreview/sources"
)

func wordsFor(question string) locale.Words { return locale.For(locale.Detect(question)) }

// report passes a mode's draft through the gate, and adds all that code knows of the run.
func (r *Run) report(draft Draft, date string) *Report {
	if len(r.drafts) == 0 || !r.checkedLast(draft) {
		r.Check(draft)
	}
	g := &gate{run: r}
	report := &Report{
		Format: reportFormat, Run: r.id, Question: r.request.Question, Mode: r.config.Mode.Name(),
		Engine: r.engine(), Language: locale.Detect(r.request.Question), Sections: g.sections(draft),
	}
	if len(report.Sections) == 0 && g.log.Dropped > 0 {
		r.Warn(ModelFailed, wordsFor(r.request.Question).Text("gate.all"))
	}
	described := describe(g.cited, report.Sections)
	report.Papers, report.Studies = r.citedPapers(described), g.studies(described, draft.Studies)
	report.Evidence = tally(report.Papers, report.Studies)
	cited := map[string]bool{} // by the ids of found papers, so that two versions of one count once
	for _, p := range report.Papers {
		cited[r.kit.Merged(p.Paper).ID] = true
	}
	report.Planned, report.Retracted = r.setAside(cited)
	report.Search = r.searchLog(cited, date)
	report.Search.Included = r.inclusions(report.Search.Decisions)
	r.warnOfFailures()
	r.noteUnread()
	r.noteEmbeddingTrouble()
	report.Warnings, report.Notices = orEmpty(r.warnings), orEmpty(r.notices)
	report.Gaps = r.allGaps(len(report.Sections) == 0)
	report.Gate, report.Gate.Drafts = g.log, r.drafts
	report.Usage = r.usage()
	switch {
	case len(report.Warnings) > 0:
		report.Status = Partial
	case len(report.Sections) == 0:
		report.Status = NoEvidence
	default:
		report.Status = Complete
	}
	return report
}

func (r *Run) citedPapers(described []described) []Paper {
	papers := make([]Paper, len(described))
	for i, d := range described {
		papers[i] = r.entry(d.paper, d.study)
	}
	return papers
}

// entry returns a paper's record for the report.
func (r *Run) entry(p sources.Paper, study appraise.Study) Paper {
	p.Abstract, p.Body = nil, nil
	entry := Paper{Paper: p, Kind: PaperKind(study.Kind), Registry: study.Registry}
	if reading, ok := r.kit.Reading(p.ID); ok {
		entry.Read = Extent(reading.Extent)
	}
	return entry
}
