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
			key := "failed.fetch"
			if !reading.HasText() {
				key = "failed.text"
			}
			r.Warn(FetchFailed, words.Text(key, reading.Document.Paper().ID, reading.Error))
		}
	}
}

// maxUnread bounds the files that a report names as lost, and as passed over. It counts the rest.
const maxUnread = 50

// noteUnread names the files that a source could not read: in a warning if a paper was lost, else in a notice.
// Progress is not told, as a source tells of them when it reads them.
func (r *Run) noteUnread() {
	words := wordsFor(r.request.Question)
	lines := func(key string, lost bool) (texts []string) {
		for _, u := range r.kit.Unread() {
			if u.Lost == lost {
				texts = append(texts, words.Text(key, oneLine(u.Name), oneLine(u.Reason)))
			}
		}
		if len(texts) > maxUnread {
			texts = append(texts[:maxUnread], words.Text(key+".more", len(texts)-maxUnread))
		}
		return texts
	}
	for _, text := range lines("unread.lost", true) {
		r.warnings = append(r.warnings, Warning{Kind: FileUnread, Text: text})
	}
	r.notices = append(r.notices, lines("unread.other", false)...)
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
