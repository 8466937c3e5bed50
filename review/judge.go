package review

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"litreview/citations"
	"litreview/internal/judge"
	"litreview/internal/llm"
)

// Unsupported is the fault of a claim that passes the gate's checks and that the judge finds does not follow.
const Unsupported citations.Fault = "unsupported"

// maxJudgePrompt keeps a judge's prompt short enough, in tokens, to be read with care.
const maxJudgePrompt = 8000

// Judge has the judge's model check each written claim that the gate would pass, against
// its quotes and their paragraphs. It returns the claims that do not follow, and the gate
// stops them from then on. A claim is judged once; one that cannot be stays unjudged, and
// the report shows that. The error is one for which [MustStop] holds.
func (r *Run) Judge(ctx context.Context, draft Draft) ([]Stop, error) {
	if !r.HasModel(Judge) {
		return nil, nil
	}
	batches := judge.Batches(r.unjudged(draft), min(r.request.Models.PromptRoom(), maxJudgePrompt))
	_, err := Map(ctx, r, "judge", parallelCalls, batches, func(ctx context.Context, run *Run, batch []judge.Item) (struct{}, error) {
		return struct{}{}, run.judgeBatch(ctx, batch)
	})
	var stops []Stop
	for i, section := range draft.Sections {
		for j, claim := range section.Claims {
			if support, objections := r.examine(claim, section.Shown); len(objections) == 0 {
				if objections = r.doubts(claimText(claim, support), support); len(objections) > 0 {
					stops = append(stops, Stop{Section: i, Claim: j, Objections: objections})
				}
			}
		}
	}
	return stops, err
}

func (r *Run) unjudged(draft Draft) []judge.Item {
	var items []judge.Item
	add := func(claim Claim, shown []citations.Handle) {
		support, objections := r.examine(claim, shown)
		if len(objections) > 0 || isQuote(claimText(claim, support), support) {
			return
		}
		item := judgeItem(claimText(claim, support), support)
		_, judged := r.verdict(item)
		if !judged && !slices.ContainsFunc(items, func(have judge.Item) bool { return itemKey(have) == itemKey(item) }) {
			items = append(items, item)
		}
	}
	for _, section := range draft.Sections {
		for _, claim := range section.Claims {
			add(claim, section.Shown)
		}
	}
	for _, study := range draft.Studies {
		add(study.Result, nil)
	}
	return items
}

func (r *Run) judgeBatch(ctx context.Context, batch []judge.Item) error {
	var verdicts []judge.Verdict
	_, err := r.withFallbacks(Judge, func(model string) (_ llm.Reply, err error) {
		verdicts, err = judge.Controlled(ctx, r.chatFunc(Judge, model, true), batch)
		return llm.Reply{}, err
	})
	switch {
	case MustStop(err):
		return err
	case errors.Is(err, ErrBudget):
	case err != nil:
		r.Warn(ModelFailed, wordsFor(r.request.Question).Text("fallback.judge", err))
	default:
		for i, v := range verdicts {
			r.verdicts = append(r.verdicts, verdict{itemKey(batch[i]), v})
		}
	}
	return nil
}

// A verdict is the judge's finding on one text with one set of citations.
type verdict struct {
	key string
	judge.Verdict
}

func judgeItem(text string, support []citations.Support) judge.Item {
	item := judge.Item{Sentence: text}
	for _, s := range support {
		item.Passages = append(item.Passages, s.Passage)
	}
	return item
}

func itemKey(item judge.Item) string {
	key := item.Sentence
	for _, p := range item.Passages {
		key += "\x00" + string(p.Handle)
	}
	return key
}

func (r *Run) verdict(item judge.Item) (judge.Verdict, bool) {
	key := itemKey(item)
	if i := slices.IndexFunc(r.verdicts, func(v verdict) bool { return v.key == key }); i >= 0 {
		return r.verdicts[i].Verdict, true
	}
	return judge.Verdict{}, false
}

// doubts returns the judge's objection to a sentence, if it has one.
func (r *Run) doubts(text string, support []citations.Support) []citations.Objection {
	v, judged := r.verdict(judgeItem(text, support))
	if !judged || v.Label == judge.Supported {
		return nil
	}
	return []citations.Objection{{Fault: Unsupported, Detail: fmt.Sprintf("judged %q: %s", v.Label, v.Reason)}}
}

func isQuote(text string, support []citations.Support) bool {
	return len(support) == 1 && text == support[0].Passage.Quote
}

func (r *Run) standing(text string, support []citations.Support) Standing {
	if isQuote(text, support) {
		return Quoted
	}
	if _, judged := r.verdict(judgeItem(text, support)); judged {
		return Supported
	}
	return Unjudged
}
