package review

import (
	"litreview/internal/tools"
)

// warnOfFailures turns failed requests into warnings, one for each source and kind.
func (r *Run) warnOfFailures() {
	words := wordsFor(r.request.Question)
	for _, name := range r.config.sourceNames() {
		asked, failed, reason := 0, 0, ""
		for _, s := range r.kit.Searches() {
			if s.Source == name {
				if asked++; s.Error != "" {
					failed, reason = failed+1, s.Error
				}
			}
		}
		if failed > 0 {
			r.Warn(SourceFailed, words.Text("failed.search", failed, asked, name, reason))
		}
	}
	if r.kit.RanOutOfTime() {
		_ = r.exhausted("time")
	}
	for _, reading := range r.kit.Readings() {
		if reading.Extent == tools.Failed && reading.Error != "" {
			r.Warn(FetchFailed, words.Text("failed.fetch", reading.Document.Paper().ID, reading.Error))
		}
	}
}

// allGaps returns the mode's gaps, and one for each way in which the research fell short.
func (r *Run) allGaps(empty bool) []Gap {
	gaps := []Gap{}
	for _, gap := range r.gaps {
		gaps = append(gaps, Gap{Topic: oneLine(gap.Topic), Reason: oneLine(gap.Reason)})
	}
	words := wordsFor(r.request.Question)
	if empty && len(gaps) == 0 {
		gaps = append(gaps, Gap{Topic: r.request.Question, Reason: words.Text("gap.nothing")})
	}
	for _, w := range r.warnings {
		if w.Kind == SourceFailed || w.Kind == LimitReached {
			gaps = append(gaps, Gap{Topic: words.Text("gap." + string(w.Kind)), Reason: w.Text})
		}
	}
	return gaps
}
