package verify

import (
	"cmp"
	"context"
	"slices"

	"litreview/internal/judge"
	"litreview/internal/llm"
	"litreview/internal/verify/draft"
)

const (
	defaultContextWindow = 32768
	// maxJudgeFailures is how many batches in a row may fail before the model is asked no more.
	maxJudgeFailures = 2
)

// judge adds a model's verdict to each claim that states something, has passages and has no fault.
func (a *auditor) judge(ctx context.Context, sentences []draft.Sentence, claims []Claim) error {
	var items []judge.Item
	var waiting []*Claim
	for i := range claims {
		if c := &claims[i]; sentences[i].Form == draft.Statement && c.Status != Faulty && len(c.Closest) > 0 {
			items, waiting = append(items, judge.Item{Sentence: c.Text, Passages: c.Closest}), append(waiting, c)
		}
	}
	failures := 0
	for _, batch := range judge.Batches(items, cmp.Or(a.Judge.ContextWindow, defaultContextWindow)*2/3) {
		var verdicts []judge.Verdict
		if failures < maxJudgeFailures {
			a.progress("judging %d of %d sentences", len(items)-len(waiting)+len(batch), len(items))
			var err error
			if verdicts, err = a.askJudge(ctx, batch); ctx.Err() != nil {
				return ctx.Err()
			} else if err != nil {
				failures++
				a.warn("Some sentences were not judged: %v", err)
			} else {
				failures = 0
			}
		}
		for i, c := range waiting[:len(batch)] {
			f := finding(Support, Unknown, "the model gave no verdict")
			if verdicts != nil {
				f = a.weigh(verdicts[i], c)
			}
			c.Findings = append(c.Findings, f)
			c.Status = statusOf(c.Findings, Supported)
		}
		waiting = waiting[len(batch):]
	}
	return nil
}

// askJudge asks each model in turn until one answers.
func (a *auditor) askJudge(ctx context.Context, batch []judge.Item) (verdicts []judge.Verdict, err error) {
	for i, model := range a.Judge.Models {
		verdicts, err = judge.Controlled(ctx, func(ctx context.Context, req llm.Request) (llm.Reply, error) {
			req.Model = model
			return a.Judge.Chat(ctx, req)
		}, batch)
		if err == nil {
			if i > 0 {
				a.warn("%s judged some sentences, because %s failed.", model, a.Judge.Models[0])
			}
			return verdicts, nil
		}
	}
	return nil, err
}

// weigh turns a verdict into a finding. What was not read may hold the support that the model missed.
func (a *auditor) weigh(v judge.Verdict, c *Claim) Finding {
	if v.Label == judge.Supported {
		return finding(Support, Passed, "a model judged that it follows from the closest passages")
	}
	allRead := !slices.ContainsFunc(c.References, func(n int) bool { t := a.works[n-1].text; return t == nil || !t.complete })
	switch {
	case v.Label.Contradicts():
		return finding(Support, Failed, "a model judged that the closest passages are against it (%s): %s", v.Label, v.Reason)
	case allRead:
		return finding(Support, Failed, "a model judged that the closest passages fall short of it (%s): %s", v.Label, v.Reason)
	}
	return finding(Support, Unknown, "a model found too little support in what could be read (%s): %s", v.Label, v.Reason)
}
