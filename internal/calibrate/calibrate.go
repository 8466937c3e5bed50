// Package calibrate measures the judge against claims that people have labelled.
package calibrate

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"sync"

	"litreview/citations"
	"litreview/internal/jsonl"
	"litreview/internal/judge"
	"litreview/internal/llm"
)

// The labels of a claim.
const (
	Supported    = "supported"
	Contradicted = "contradicted"
	Unsupported  = "unsupported"
)

// NoVerdict stands for a label where the judge gave none. It is always wrong.
const NoVerdict = "none"

// Labels lists the labels of a claim.
var Labels = []string{Supported, Contradicted, Unsupported}

// A Claim is a sentence, the passage that it cites, and the right label.
type Claim struct {
	ID      string `json:"id"`
	Claim   string `json:"claim"`
	Passage string `json:"passage"`
	Label   string `json:"label"`
}

// placeholder matches what stands for a reference in a citing sentence, such as "[<|cit|>]".
var placeholder = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\s*(\[<\|\w+\|>\]|<\|\w+\|>)`) })

// Read reads claims from JSON Lines. The error names the first bad line.
func Read(r io.Reader) ([]Claim, error) {
	return jsonl.Read(r, func(c *Claim, line int) error {
		if c.ID == "" {
			c.ID = fmt.Sprintf("line-%d", line)
		}
		c.Claim = strings.Join(strings.Fields(placeholder().ReplaceAllString(c.Claim, "")), " ")
		c.Passage = strings.Join(strings.Fields(c.Passage), " ")
		switch {
		case c.Claim == "" || c.Passage == "":
			return errors.New(`it needs a "claim" and a "passage"`)
		case !slices.Contains(Labels, c.Label):
			return fmt.Errorf(`"label" is %q: use %s`, c.Label, strings.Join(Labels, ", "))
		}
		return nil
	})
}

// Sample returns n claims at random, or all if n is zero. With one seed, a smaller sample is the start of a larger.
func Sample(claims []Claim, n int, seed uint64) []Claim {
	claims = slices.Clone(claims)
	rand.New(rand.NewPCG(seed, 0)).Shuffle(len(claims), func(i, j int) { claims[i], claims[j] = claims[j], claims[i] })
	if n > 0 {
		return claims[:min(n, len(claims))]
	}
	return claims
}

// A Verdict is the judge's answer on one claim, beside the right one.
type Verdict struct {
	ID    string `json:"id"`
	Label string `json:"label"`
	// Judged is Verdict as one of [Labels], or [NoVerdict].
	Judged  string      `json:"judged"`
	Verdict judge.Label `json:"verdict,omitempty"`
	Reason  string      `json:"reason,omitempty"`
}

// Options says how claims are put to the judge.
type Options struct {
	// Batch bounds the claims in one call, and Room its prompt's tokens.
	Batch, Room int
	Progress    func(done int)
}

// Judge returns a verdict for each claim, in order. With an error, it returns those made so far.
func Judge(ctx context.Context, chat llm.ChatFunc, claims []Claim, opts Options) ([]Verdict, error) {
	items := make([]judge.Item, len(claims))
	for i, c := range claims {
		paper := fmt.Sprintf("P%d", i+1) // an id may give the label away
		items[i] = judge.Item{Sentence: c.Claim, Passages: []citations.Passage{{Handle: citations.Handle(paper + ":1"), Paper: paper, Quote: c.Passage}}}
	}
	verdicts := []Verdict{}
	for chunk := range slices.Chunk(items, opts.Batch) {
		for _, batch := range judge.Batches(chunk, opts.Room) {
			found, err := judge.Judge(ctx, chat, batch)
			if err != nil && !slices.Contains([]string{llm.BadReply, llm.Length, llm.Refused, llm.ContextOverflow}, llm.Code(err)) {
				return verdicts, err
			}
			for i := range batch {
				c := claims[len(verdicts)]
				if err != nil {
					verdicts = append(verdicts, Verdict{ID: c.ID, Label: c.Label, Judged: NoVerdict, Reason: err.Error()})
				} else {
					verdicts = append(verdicts, Verdict{c.ID, c.Label, coarsen(found[i].Label), found[i].Label, found[i].Reason})
				}
			}
			opts.Progress(len(verdicts))
		}
	}
	return verdicts, nil
}

func coarsen(l judge.Label) string {
	switch {
	case l == judge.Supported:
		return Supported
	case l.Contradicts():
		return Contradicted
	}
	return Unsupported
}
