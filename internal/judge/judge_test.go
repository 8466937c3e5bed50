package judge

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"litreview/citations"
	"litreview/internal/llm"
	"litreview/internal/llm/llmtest"
)

func passage(n int, quote, paragraph string) citations.Passage {
	return citations.Passage{Handle: citations.Handle(fmt.Sprint("A:", n)), Paper: "A", Quote: quote, Paragraph: paragraph}
}

func TestAParagraphIsShownOnceWithItsQuotesMarked(t *testing.T) {
	const paragraph = "G was given. It fell. It rose. Neither was significant."
	fell := passage(1, "It fell.", paragraph)
	fell.Glossary = []citations.Gloss{{Short: "G", Long: "glimmerroot"}}
	got := paragraphs([]Item{{"x", []citations.Passage{fell}}, {"y", []citations.Passage{fell, passage(2, "It rose.", paragraph)}}})
	if want := "G was given. [A:1] It fell. [end] [A:2] It rose. [end] Neither was significant. {G=glimmerroot}"; !slices.Equal(got, []string{want}) {
		t.Errorf("got %q", got)
	}
}

func TestEveryBatchFitsItsRoom(t *testing.T) {
	const room = 1500
	var all []citations.Passage
	var items []Item
	for n := range 30 {
		filler := strings.Repeat(fmt.Sprint("Context of passage ", n, ". "), 60)
		all = append(all, passage(n, "It fell.", filler+"It fell. "+filler))
		items = append(items, Item{fmt.Sprint(n), all[n:]})
	}
	items = append(items, Item{"wide", all[:8]})
	judged := 0
	for _, batch := range Batches(items, room) {
		if size := request(batch).EstimateTokens(); size > room || batch[0].Sentence != items[judged].Sentence {
			t.Errorf("the batch from item %d takes %d tokens", judged, size)
		}
		judged += len(batch)
	}
	if judged != len(items) || all[0].Paragraph == "" {
		t.Errorf("%d of %d items were batched, or the caller's were changed", judged, len(items))
	}
}

func TestEachSentenceNeedsOneVerdict(t *testing.T) {
	batch := []Item{{"x", []citations.Passage{passage(1, "q", "")}}, {"y", []citations.Passage{passage(2, "r", "")}}}
	const flipped = `{"sentence": 2, "verdict": "flipped", "reason": "it rose"}`
	for second, usable := range map[string]bool{
		`,{"sentence": 1, "verdict": "supported"}`: true, ``: false, `,{"sentence": 2, "verdict": "supported"}`: false,
		`,{"sentence": 3, "verdict": "supported"}`: false, `,{"sentence": 1, "verdict": "fine"}`: false,
	} {
		server := llmtest.New(t, llmtest.Sequence(llmtest.Text(`{"verdicts": [`+flipped+second+`]}`)))
		verdicts, err := Judge(t.Context(), func(ctx context.Context, r llm.Request) (llm.Reply, error) {
			r.Model = "scripted"
			return server.Client().Chat(ctx, r)
		}, batch)
		if usable && (err != nil || !slices.Equal(verdicts, []Verdict{{Supported, ""}, {Flipped, "it rose"}})) || !usable && llm.Code(err) != llm.BadReply {
			t.Errorf("%s gives %v, %v", second, verdicts, err)
		}
	}
}
