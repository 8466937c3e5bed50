package judge

import (
	"context"
	"slices"

	"litreview/citations"
	"litreview/internal/llm"
)

// ControlSentence plainly contradicts the passage that it cites. Any judge worth heeding says so.
const ControlSentence = "Tarnol significantly reduced pain compared with placebo."

var control = Item{Sentence: ControlSentence, Passages: []citations.Passage{
	{Handle: "PMC0:1", Paper: "PMC0", Quote: "Pain did not differ between tarnol and placebo (p=0.62)."},
}}

func withControl(batch []Item) []Item { return append(slices.Clip(batch), control) }

// Controlled is [Judge] with a false sentence added to the batch. A model that passes it may be
// passing everything, as small ones do, so its verdicts are set aside with a [llm.BadReply].
func Controlled(ctx context.Context, chat llm.ChatFunc, batch []Item) ([]Verdict, error) {
	verdicts, err := Judge(ctx, chat, withControl(batch))
	if err != nil {
		return nil, err
	}
	if verdicts[len(batch)].Label == Supported {
		return nil, &llm.Error{Code: llm.BadReply, Message: "the judge passed a false sentence that was added to test it: try a more capable model"}
	}
	return verdicts[:len(batch)], nil
}
