// Package judge asks a model whether sentences follow from the passages that they cite.
// Code can prove that a quote exists, but not this: a verdict is a model's judgement.
package judge

import (
	"context"
	"embed"
	"fmt"
	"slices"
	"strings"

	"litreview/citations"
	"litreview/internal/llm"
	"litreview/internal/prompt"
)

//go:embed judge.tmpl
var files embed.FS

var templates = prompt.Parse(files, "*.tmpl")

// An Item is a sentence and its evidence.
type Item struct {
	Sentence string
	Passages []citations.Passage
}

// A Verdict is the model's finding on one sentence.
type Verdict struct {
	Label  Label
	Reason string
}

// A Label is the kind of a verdict.
type Label string

// The labels. The prompt defines them.
const (
	Supported    Label = "supported"
	Overreach    Label = "overreach"
	Flipped      Label = "flipped"
	Swapped      Label = "swapped"
	Significance Label = "significance"
	Consensus    Label = "consensus"
	Unsupported  Label = "unsupported"
)

// Contradicts reports whether the label says that the evidence is against a sentence, and not just short of it.
func (l Label) Contradicts() bool { return l == Flipped || l == Swapped || l == Significance }

type reply struct {
	Verdicts []struct {
		Sentence int    `json:"sentence"`
		Verdict  Label  `json:"verdict"`
		Reason   string `json:"reason,omitempty"`
	} `json:"verdicts"`
}

// maxBatch is how many sentences one call judges. A longer list is judged with less care.
const maxBatch = 24

// Batches cuts items, in order, into runs whose prompts take at most room tokens.
// An item that is too long by itself is judged against its quotes, without their paragraphs.
func Batches(items []Item, room int) [][]Item {
	fit := func(batch ...Item) bool { return request(withControl(batch)).EstimateTokens()+schemaTokens <= room }
	items = slices.Clone(items)
	for i, item := range items {
		if !fit(item) {
			items[i].Passages = slices.Clone(item.Passages)
			for j := range item.Passages {
				items[i].Passages[j].Paragraph = ""
			}
		}
	}
	var batches [][]Item
	for start := 0; start < len(items); {
		end := start + 1
		for end < min(len(items), start+maxBatch) && fit(items[start:end+1]...) {
			end++
		}
		batches, start = append(batches, items[start:end]), end
	}
	return batches
}

// schemaTokens is room for the reply's shape, which is added to the prompt.
const schemaTokens = 120

// Judge returns a verdict for each item of a batch.
func Judge(ctx context.Context, chat llm.ChatFunc, batch []Item) ([]Verdict, error) {
	schema := llm.SchemaFor[reply]()
	list := schema.Properties["verdicts"]
	list.MinItems, list.MaxItems = new(len(batch)), new(len(batch))
	list.Items.Properties["verdict"].Enum = []any{"supported", "overreach", "flipped", "swapped", "significance", "consensus", "unsupported"}
	verdicts := make([]Verdict, len(batch))
	_, err := llm.Structured(ctx, chat, request(batch), llm.Output[reply]{Name: "verdicts", Schema: schema, Check: func(r reply) error {
		clear(verdicts)
		for _, v := range r.Verdicts {
			if v.Sentence < 1 || v.Sentence > len(batch) || verdicts[v.Sentence-1].Label != "" {
				return fmt.Errorf("give one verdict for each of the sentences 1 to %d", len(batch))
			}
			verdicts[v.Sentence-1] = Verdict{Label: v.Verdict, Reason: prompt.Clip(v.Reason, 200)}
		}
		return nil
	}})
	return verdicts, err
}

func request(batch []Item) llm.Request {
	data := struct {
		Paragraphs []string
		Items      []Item
	}{paragraphs(batch), batch}
	return llm.Request{Messages: []llm.Message{
		{Role: llm.System, Content: prompt.Fill(templates, "system", data)},
		{Role: llm.User, Content: prompt.Fill(templates, "user", data)},
	}}
}

// paragraphs returns each paragraph that holds a cited passage, once, with its passages marked.
func paragraphs(batch []Item) []string {
	var groups [][]citations.Passage
	for _, item := range batch {
		for _, p := range item.Passages {
			i := slices.IndexFunc(groups, func(g []citations.Passage) bool {
				return g[0].Handle == p.Handle || p.Paragraph != "" && g[0].Paper == p.Paper && g[0].Paragraph == p.Paragraph
			})
			if i < 0 {
				groups = append(groups, []citations.Passage{p})
			} else if !slices.ContainsFunc(groups[i], func(have citations.Passage) bool { return have.Handle == p.Handle }) {
				groups[i] = append(groups[i], p)
			}
		}
	}
	marked := make([]string, len(groups))
	for i, group := range groups {
		marked[i] = mark(group) + prompt.Glossary(group...)
	}
	return marked
}

// margin is how many characters of a very long paragraph are kept on each side of what is cited.
const margin = 600

func mark(group []citations.Passage) string {
	text := group[0].Paragraph
	if !strings.Contains(text, group[0].Quote) {
		return fmt.Sprintf("[%s] %s [end]", group[0].Handle, prompt.Words(group[0]))
	}
	for _, p := range group {
		text = strings.Replace(text, p.Quote, fmt.Sprintf("\x00[%s] %s [end]\x00", p.Handle, p.Quote), 1)
	}
	first, last := strings.IndexByte(text, 0), strings.LastIndexByte(text, 0)
	before, after := []rune(text[:first]), []rune(text[last:])
	text = string(before[max(0, len(before)-margin):]) + text[first:last] + string(after[:min(len(after), margin)])
	return strings.ReplaceAll(text, "\x00", "")
}
