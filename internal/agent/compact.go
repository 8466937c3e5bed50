package agent

import (
	"fmt"
	"slices"
	"strings"

	"litreview/citations"
	"litreview/internal/llm"
	"litreview/internal/prompt"
	"litreview/review"
)

// The sizes, in tokens, past which a view is compacted at standard depth.
const (
	freshTokens  = 3000 // results that are shown whole
	briefTokens  = 2400 // turns whose results are cut short
	digestTokens = 1600 // passages in the digest of all before those
)

// Compact returns the hook that keeps a conversation's view bounded, so that its cost grows
// in step with its turns and not with their square.
//
// It works in two rare steps, so that between them each prompt extends the last and a provider's
// cache hits. Old results are first cut short in place; old turns are later folded into a digest.
func Compact(run *review.Run) Hooks {
	scale := 1.0
	if run.Request().Depth == review.Deep {
		scale = 3
	}
	room := run.Request().Models.PromptRoom()
	scale = min(scale, float64(room)/(freshTokens+briefTokens+digestTokens+1500))
	return Hooks{BeforeModel: func(c *Conversation, p *review.Prompt, overflows int) {
		if overflows > 0 {
			scale /= 2
		}
		limit := func(tokens int) int { return int(scale * float64(tokens)) }
		newest := c.newest()
		if overflows > 0 || c.size(c.briefed, len(c.turns), false) > limit(freshTokens) {
			c.briefed = max(c.briefed, newest)
		}
		if overflows > 0 || c.size(c.folded, c.briefed, true) > limit(briefTokens) {
			c.fold(limit(digestTokens))
		}
		if p.Messages = c.messages(); overflows == maxOverflows || p.Tokens() > room {
			c.briefed = len(c.turns) // even the newest results are too long
			c.fold(limit(digestTokens))
			p.Messages = c.messages()
		}
	}}
}

// newest returns the number of the last turn that made calls.
func (c *Conversation) newest() int {
	for i, t := range slices.Backward(c.turns) {
		if len(t.calls) > 0 {
			return i
		}
	}
	return 0
}

func (c *Conversation) size(from, to int, brief bool) int {
	var p review.Prompt
	for _, t := range c.turns[from:to] {
		p.Messages = append(p.Messages, t.messages(brief)...)
	}
	return p.Tokens()
}

// briefLength is how many characters of a result are kept if its tool gives no brief of its own.
const briefLength = 160

func (r Result) brief() string {
	switch {
	case r.Stays:
		return r.Text
	case r.Brief != "":
		return r.Brief
	case len(r.Keep) > 0:
		return Lines(r.Keep)
	case r.Passages:
		return "(no longer shown)"
	}
	return prompt.Clip(r.Text, briefLength)
}

// Lines returns passages as a model is shown them, one to a line.
func Lines(passages []citations.Passage) string {
	lines := make([]string, len(passages))
	for i, p := range passages {
		lines[i] = prompt.Passage(p)
	}
	return strings.Join(lines, "\n")
}

// How much of the earlier work a digest names.
const (
	digestCalls  = 10
	digestPapers = 12
)

// fold replaces the turns that were cut short with a digest: the plan, the latest
// calls, the papers found, and the evidence kept. Evidence past the room keeps its handle.
func (c *Conversation) fold(room int) {
	if c.folded == c.briefed && c.digest == "" {
		return
	}
	c.folded = c.briefed
	past := Conversation{Kept: c.Kept, turns: c.turns[:c.folded]}
	var calls, papers, whole, staying []string
	for _, call := range past.Calls() {
		calls = append(calls, prompt.Clip(call.Name+" "+call.Arguments, 90))
		if call.Result.Stays && !slices.Contains(staying, call.Result.Text) {
			staying = append(staying, call.Result.Text)
		}
		for line := range strings.Lines(call.Result.Brief) {
			if line = strings.TrimSpace(line); strings.HasPrefix(line, "- ") && !slices.Contains(papers, line) {
				papers = append(papers, line)
			}
		}
	}
	var rest []citations.Handle
	for i, p := range past.Evidence() {
		line := prompt.Passage(p)
		if room -= llm.EstimateTokens(line); room >= 0 {
			whole = append(whole, line)
		} else if i < len(c.Kept) {
			whole = append(whole, prompt.Clip(line, 120))
		} else {
			rest = append(rest, p.Handle)
		}
	}
	c.digest = prompt.Fill(templates, "digest", struct {
		Plan, Rest                       string
		Count                            int
		Calls, Papers, Evidence, Staying []string
	}{prompt.Clip(c.Plan, 1200), byPaper(rest), len(calls), tail(calls, digestCalls), tail(papers, digestPapers), whole, staying})
}

func tail(list []string, n int) []string { return list[max(0, len(list)-n):] }

// byPaper lists handles in few tokens: "PMC1:3,7; PMC2:9".
func byPaper(handles []citations.Handle) string {
	var papers []string
	numbers := map[string][]string{}
	for _, h := range handles {
		if numbers[h.Paper()] == nil {
			papers = append(papers, h.Paper())
		}
		numbers[h.Paper()] = append(numbers[h.Paper()], string(h[len(h.Paper())+1:]))
	}
	for i, paper := range papers {
		papers[i] = fmt.Sprintf("%s:%s", paper, strings.Join(numbers[paper], ","))
	}
	return strings.Join(papers, "; ")
}
