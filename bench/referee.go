package bench

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"litreview/bench/internal/audit"
	"litreview/internal/judge"
	"litreview/internal/llm"
	"litreview/review"
)

// maxJudgePrompt keeps a judge's prompt short enough, in tokens, to be read with care.
const maxJudgePrompt = 8000

// A referee is the model that judges every mode's final sentences. A nil one judges nothing.
type referee struct {
	client *llm.Client
	model  string
	models review.Models
}

func newReferee(config Config) (*referee, error) {
	if config.Judge == "" {
		return nil, nil
	}
	s := config.Server
	client, err := llm.New(llm.Options{BaseURL: s.BaseURL, APIKey: s.APIKey, RequestsPerMinute: s.RequestsPerMinute})
	return &referee{client, config.Judge, config.Request.Models}, err
}

// judge returns a verdict for each sentence, and adds its own cost to f. The verdict is
// empty for a quote, which needs none, and for a sentence that could not be judged.
func (r *referee) judge(ctx context.Context, checked []audit.Sentence, f ratios) ([]judge.Verdict, error) {
	verdicts := make([]judge.Verdict, len(checked))
	if r == nil {
		return verdicts, nil
	}
	var items []judge.Item
	var places []int
	for i, s := range checked {
		item := judge.Item{Sentence: s.Text}
		for _, c := range s.Citations {
			if c.Verbatim {
				item.Passages = append(item.Passages, c.Passage)
			}
		}
		switch {
		case s.IsQuote():
		case slices.ContainsFunc(s.Citations, func(c audit.Citation) bool { return c.Err != nil }):
			f.mark(unjudged, true)
		case len(item.Passages) == 0:
			verdicts[i] = judge.Verdict{Label: judge.Unsupported, Reason: "it rests on no real quote"}
		default:
			items, places = append(items, item), append(places, i)
		}
	}
	r.bill(f, llm.Usage{}, 1)
	for _, batch := range judge.Batches(items, min(r.models.PromptRoom(), maxJudgePrompt)) {
		found, err := judge.Judge(ctx, r.chat(f), batch)
		if code := llm.Code(err); ctx.Err() != nil || isLasting(code) || code == llm.Unreachable {
			return nil, fmt.Errorf("the judge: %w", cmp.Or(err, ctx.Err()))
		}
		for i := range batch {
			if f.mark(unjudged, err != nil); err == nil {
				verdicts[places[i]] = found[i]
			}
		}
		places = places[len(batch):]
	}
	return verdicts, nil
}

func (r *referee) chat(f ratios) llm.ChatFunc {
	return func(ctx context.Context, request llm.Request) (llm.Reply, error) {
		request.Model, request.Temperature = r.model, new(0.0)
		reply, err := r.client.Chat(ctx, request)
		r.bill(f, reply.Usage, 0)
		return reply, err
	}
}

func (r *referee) bill(f ratios, u llm.Usage, runs float64) {
	f.add(judgeTokens, float64(u.Input+u.Output), runs)
	if price, ok := r.models.Prices[r.model]; ok {
		f.add(judgeMoney, costOf(price, u.Input, u.Cached, u.Output), runs)
	}
}

func costOf(p review.Price, input, cached, output int) float64 {
	return (float64(input-cached)*p.Input + float64(cached)*cmp.Or(p.Cached, p.Input) + float64(output)*p.Output) / 1e6
}

// isLasting reports whether a model's failure is one of the set-up, which every later call would meet too.
func isLasting(code string) bool {
	return code == llm.Auth || code == llm.Quota || code == llm.ModelNotFound
}
