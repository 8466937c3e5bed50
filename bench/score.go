package bench

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"litreview/bench/internal/audit"
	"litreview/bench/internal/gold"
	"litreview/citations"
	"litreview/internal/judge"
	"litreview/review"
)

// score fills in the figures and faults of a run that has ended. With no report, it
// scores as an empty one. The error is one that should stop the bench.
func (o *Outcome) score(ctx context.Context, c Case, auditor *audit.Auditor, referee *referee) error {
	f, report := ratios{}, o.Report
	o.Figures, o.Faults = f, []Fault{}
	if f.mark(failed, report == nil); report == nil {
		report = &review.Report{}
	}
	f.mark(partial, report.Status == review.Partial)
	checked := auditor.Check(ctx, report)
	verdicts, err := referee.judge(ctx, checked, f)
	if err != nil {
		return err
	}
	sound := 0
	for i, s := range checked {
		sound += o.scoreSentence(i+1, s, verdicts[i])
	}
	f.scoreDrafts(report, checked)
	f.scoreGold(c, checked)
	f.scoreAnswer(c, report)
	f.scoreCost(o.Usage, sound)
	return ctx.Err()
}

// scoreSentence returns how many of the sentence's citations survive every check.
func (o *Outcome) scoreSentence(number int, s audit.Sentence, verdict judge.Verdict) (sound int) {
	f := ratios(o.Figures)
	check := func(figure string, holds bool, format string, args ...any) bool {
		if f.mark(figure, holds); !holds {
			o.Faults = append(o.Faults, Fault{Sentence: number, Figure: figure, Detail: fmt.Sprintf(format, args...)})
		}
		return holds
	}
	f.mark(quoted, s.IsQuote())
	check(cited, len(s.Citations) > 0, "it cites nothing")
	agrees := s.Numbers == 0 || check(numbersAgree, len(s.Unheld) == 0, "its quotes do not hold %s", strings.Join(s.Unheld, ", "))
	follows := verdict.Label == "" || check(support, verdict.Label == judge.Supported, "judged %s: %s", verdict.Label, verdict.Reason)
	for _, c := range s.Citations {
		if f.mark(unchecked, c.Err != nil); c.Err != nil {
			o.Faults = append(o.Faults, Fault{Sentence: number, Figure: unchecked, Detail: fmt.Sprintf("%s could not be read: %v", c.Paper, c.Err)})
			continue
		}
		stands := check(paperExists, c.Exists, "no source holds %s", c.Paper) && check(citable, !c.Retracted, "%s was retracted", c.Paper)
		exact := check(verbatim, c.Verbatim, "the quote is not in %s", c.Paper) && check(inSection, c.InSection, "the quote is not under %q in %s", c.Section, c.Paper)
		if stands && exact && agrees && follows {
			sound++
		}
	}
	return sound
}

// scoreDrafts counts the faults of the first draft that has a sentence: the writer's words before any objection.
// Quotes that rules put in place of a model's draft are faultless, and earn the model nothing.
func (f ratios) scoreDrafts(report *review.Report, checked []audit.Sentence) {
	all := report.Gate.Drafts
	i := slices.IndexFunc(all, func(d review.DraftCheck) bool { return d.Sentences > 0 })
	if i < 0 {
		return
	}
	if report.Engine != review.BuiltIn {
		written := slices.ContainsFunc(checked, func(s audit.Sentence) bool { return !s.IsQuote() })
		byRules := report.Status == review.Partial && all[i].Stopped == 0 && !written
		if f.mark(draftByRules, byRules); byRules {
			return
		}
	}
	first := all[i]
	for name, n := range map[string]int{
		draftSound:   first.Sentences - first.Stopped,
		draftHandles: first.Faults[citations.UnknownHandle],
		draftUncited: first.Faults[citations.Uncited],
		draftNumbers: first.Faults[citations.WrongNumber],
		draftOther:   min(first.Stopped, first.Faults[citations.WrongQuote]+first.Faults[citations.OwnReference]+first.Faults[citations.Retracted]),
	} {
		f.add(name, float64(n), float64(first.Sentences))
	}
	f.count(drafts, len(all))
}

type quote struct{ paper, text string }

func (f ratios) scoreGold(c Case, checked []audit.Sentence) {
	var papers []string
	var quotes []quote
	for _, s := range checked {
		for _, citation := range s.Citations {
			papers, quotes = append(papers, citation.Paper), append(quotes, quote{citation.Paper, citation.Quote})
		}
	}
	papers, quotes = distinct(papers), distinct(quotes)
	f.count(papersCited, len(papers))
	f.count(sentences, len(checked))
	if relevant := distinct(c.Relevant); len(relevant) > 0 {
		f.add(recallAt10, shared(relevant, head(papers, 10))/float64(len(relevant)), 1)
		f.add(precision, shared(relevant, papers)/float64(max(len(papers), 1)), 1)
	}
	if c.Paper != "" {
		f.mark(paperAt3, slices.Contains(head(papers, 3), c.Paper))
	}
	if len(c.Evidence) > 0 {
		f.mark(evidenceAt5, slices.ContainsFunc(head(quotes, 5), func(q quote) bool { return q.paper == c.Paper && gold.IsEvidence(q.text, c.Evidence) }))
	}
	for _, trap := range c.Avoid {
		f.mark(trapsAvoided, len(papers) > 0 && !slices.Contains(papers, trap))
	}
	for _, words := range c.Parts {
		f.mark(partsAnswered, slices.ContainsFunc(quotes, func(q quote) bool {
			return slices.ContainsFunc(words, func(w string) bool { return strings.Contains(strings.ToLower(q.text), strings.ToLower(w)) })
		}))
	}
}

// scoreAnswer scores the choice to answer or not. Silence after a failure is never a right refusal.
func (f ratios) scoreAnswer(c Case, report *review.Report) {
	answered := slices.ContainsFunc(report.Sections, func(s review.Section) bool { return s.Kind != review.Related && len(s.Sentences) > 0 })
	switch c.Expect {
	case Decline:
		f.mark(rightRefusals, !answered && (report.Status == review.NoEvidence || report.Status == review.Complete))
	case Disagree:
		f.mark(disagreement, answered && report.Evidence.Disagree)
		f.mark(wrongRefusals, !answered)
	case Answer, "":
		f.mark(wrongRefusals, !answered)
	}
}

func (f ratios) scoreCost(u review.Usage, soundCitations int) {
	f.add(seconds, u.Seconds, 1)
	f.count(modelCalls, u.ModelCalls)
	f.count(toolCalls, u.ToolCalls)
	f.count(inputTokens, u.InputTokens)
	f.count(cachedTokens, u.CachedTokens)
	f.count(outputTokens, u.OutputTokens)
	f.add(tokensPerCitation, float64(u.InputTokens+u.OutputTokens), float64(soundCitations))
	if u.Cost != nil {
		f.add(money, *u.Cost, 1)
	}
	if len(u.Calls) > 0 {
		f.count(largestPrompt, slices.MaxFunc(u.Calls, func(a, b review.ModelCall) int { return a.Input - b.Input }).Input)
	}
}

func head[T any](list []T, n int) []T { return list[:min(n, len(list))] }

// distinct returns each value once, at its first place.
func distinct[T comparable](list []T) []T {
	var once []T
	for _, v := range list {
		if !slices.Contains(once, v) {
			once = append(once, v)
		}
	}
	return once
}

func shared(a, b []string) (n float64) {
	for _, v := range a {
		if slices.Contains(b, v) {
			n++
		}
	}
	return n
}
