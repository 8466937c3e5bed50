package review

import (
	"cmp"
	"slices"
	"strings"

	"litreview/internal/appraise"
	"litreview/internal/locale"
	"litreview/internal/relevance"
	"litreview/internal/tools"
	"litreview/internal/topic"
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
	report.Planned, report.Retracted = r.setAside(report.Papers)
	report.Search = r.searchLog(report, date)
	report.Search.Included = r.inclusions(report.Search.Decisions)
	r.warnOfFailures()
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
	entry := Paper{Paper: p, Kind: string(study.Kind), Registry: study.Registry}
	if reading, ok := r.kit.Reading(p.ID); ok {
		entry.Read = string(reading.Extent)
	}
	return entry
}

// nearness is how close to the best paper's fit another's must be, to count as on the question.
const nearness = 0.6

// maxSetAside bounds the lists of planned and of retracted papers. The search log counts the rest.
const maxSetAside = 10

// setAside returns the protocols and the retracted papers that are on the question.
// It goes by the papers found, so that no mode can forget to mention them.
func (r *Run) setAside(cited []Paper) (planned, retracted []Paper) {
	planned, retracted = []Paper{}, []Paper{}
	papers := r.kit.Papers()
	for i, p := range papers {
		if reading, ok := r.kit.Reading(p.ID); ok {
			papers = slices.Concat(papers[:i], []sources.Paper{reading.Document.Paper()}, papers[i+1:])
		}
	}
	fits := relevance.NewPool(papers).Rank(topic.Parse(r.Focus()))
	for _, fit := range fits {
		p := fit.Paper
		if fit.Score == 0 || fit.Score < nearness*fits[0].Score {
			break
		}
		switch {
		case !fit.OnTopic(), slices.ContainsFunc(cited, func(c Paper) bool { return c.ID == p.ID }):
		case p.Standing.Retracted || p.Standing.Withdrawn:
			retracted = append(retracted, r.entry(p, appraise.Describe(p)))
		case len(planned) < maxSetAside && fit.Title >= nearness && appraise.KindOf(p) == appraise.Protocol:
			planned = append(planned, r.entry(p, appraise.Describe(p)))
		}
	}
	return planned, retracted[:min(len(retracted), maxSetAside)]
}

// Focus returns the words that papers are ranked against: the question, or if
// rules cannot read it, the terms of the queries searched so far.
func (r *Run) Focus() string {
	if topic.Searchable(r.request.Question) {
		return r.request.Question
	}
	var words []string
	for _, s := range r.kit.Searches() {
		q, err := sources.ParseQuery(s.Query)
		if err != nil || s.Query != q.String() {
			continue
		}
		for _, concept := range q.Concepts {
			words = appendNew(words, concept.Terms)
		}
	}
	return strings.ReplaceAll(strings.Join(words, ", "), "*", "")
}

func (r *Run) searchLog(report *Report, date string) SearchLog {
	papers := r.kit.Papers()
	log := SearchLog{
		Date: date, Queries: []SearchEntry{}, Excluded: []Exclusion{}, Decisions: []Decision{},
		Found: r.kit.Records(), Merged: r.kit.Records() - len(papers), Screened: len(papers),
		Read: len(r.kit.Readings()), Cited: len(report.Papers),
	}
	for _, s := range r.kit.Searches() {
		log.Queries = append(log.Queries, SearchEntry(s))
	}
	decided := map[string]decision{}
	for _, d := range r.decisions {
		if before := decided[d.paper]; !d.kept && before.kept {
			d.detail = before.reason
		}
		decided[d.paper] = d
	}
	for _, p := range papers {
		d := decided[p.ID]
		_, read := r.kit.Reading(p.ID)
		cited := slices.ContainsFunc(report.Papers, func(c Paper) bool { return c.ID == p.ID || sources.Same(c.Paper, p) })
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

// checkedLast reports whether draft is the one that the gate saw last, so that it is counted once.
func (r *Run) checkedLast(draft Draft) bool {
	return slices.EqualFunc(r.lastChecked.Sections, draft.Sections, func(a, b DraftSection) bool {
		return slices.EqualFunc(a.Claims, b.Claims, func(a, b Claim) bool {
			return a.Text == b.Text && slices.Equal(a.Cites, b.Cites)
		})
	})
}
