package agent

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"litreview/internal/locale"
	"litreview/internal/prompt"
	"litreview/internal/tools"
	"litreview/review"
)

// Submission is a review as it is handed in.
type Submission struct {
	Sections   []SubmittedSection `json:"sections"`
	Unanswered []string           `json:"unanswered,omitempty"`
}

// A SubmittedSection is sentences under a heading. The name of a [review.SectionKind] gives a fixed one.
type SubmittedSection struct {
	Heading   string     `json:"heading"`
	Sentences []Sentence `json:"sentences"`
}

// A Sentence is a claim as a model writes it. With no text, it is its passage's own words.
type Sentence struct {
	Text  string   `json:"text"`
	Cites []string `json:"cites"`
}

// SubmitSpec is the tool through which a review is handed in.
var SubmitSpec = tools.Spec[Submission]{Name: "submit", Description: "Hand in the review. Each sentence cites the handles that it rests on."}

// Limits on what is handed in.
const (
	maxSubmissions = 3
	maxSentences   = 200
)

// A Desk takes an agent's review, and keeps the best that it was handed.
type Desk struct {
	Draft review.Draft
	// Sound counts the draft's sentences that pass the gate.
	Sound       int
	Submissions int
	unanswered  []string
}

// Tool returns the submit tool. The gate's objections come back as its result.
func (d *Desk) Tool(c *Conversation) Tool {
	return newTool(SubmitSpec, func(_ context.Context, run *review.Run, call *Call, s Submission) (Result, error) {
		var draft review.Draft
		sentences := 0
		for _, section := range s.Sections {
			draft.Sections, sentences = append(draft.Sections, c.Section(run, section)), sentences+len(section.Sentences)
		}
		switch {
		case sentences > maxSentences:
			return Result{}, fmt.Errorf("a review has at most %d sentences", maxSentences)
		case !call.Last && sentences > 0 && len(c.Shown()) == 0 && len(c.Calls()) == 1:
			return Result{}, errors.New("you have seen no evidence yet: search first")
		}
		stops := run.Check(draft)
		if d.Submissions++; d.Submissions == 1 || sentences-len(stops) >= max(1, d.Sound) {
			d.Draft, d.Sound, d.unanswered = draft, sentences-len(stops), s.Unanswered
		}
		if len(stops) == 0 || d.Submissions == maxSubmissions {
			return Result{Text: "Accepted.", Done: true}, nil
		}
		text := objections(draft, stops)
		return Result{Text: text, Brief: prompt.Clip(text, 600)}, nil
	}).Stateful()
}

var fixedSections = []review.SectionKind{review.ShortAnswer, review.ClosestFindings, review.ByStudy, review.Harms, review.Limitations}

// Section returns a section as an agent wrote it, for the gate. It may cite only what the agent was shown.
func (c *Conversation) Section(run *review.Run, submitted SubmittedSection) review.DraftSection {
	section := review.DraftSection{Heading: submitted.Heading, Shown: c.Shown()}
	if kind := review.SectionKind(strings.ToLower(submitted.Heading)); slices.Contains(fixedSections, kind) {
		section.Kind = kind
	}
	for _, sentence := range submitted.Sentences {
		text, cites := prompt.Cited(sentence.Text, sentence.Cites)
		for _, h := range cites {
			if slices.Contains(section.Shown, h) {
				run.Show(h) // it may have been found in another branch
			}
		}
		section.Claims = append(section.Claims, review.Claim{Text: text, Cites: cites})
	}
	return section
}

// maxObjections is how many stopped sentences are explained at once.
const maxObjections = 10

func objections(draft review.Draft, stops []review.Stop) string {
	lines := []string{fmt.Sprintf("Not accepted: %d sentences were stopped. Mend or remove them, and submit the whole review again.", len(stops))}
	for _, stop := range stops[:min(maxObjections, len(stops))] {
		var details []string
		for _, o := range stop.Objections {
			details = append(details, o.Detail)
		}
		lines = append(lines, fmt.Sprintf("%q: %s", prompt.Clip(draft.Sections[stop.Section].Claims[stop.Claim].Text, 70), prompt.Clip(strings.Join(details, "; "), 240)))
	}
	return strings.Join(lines, "\n")
}

// maxGaps bounds the topics that an agent may call unanswered.
const maxGaps = 6

// noteGaps records what the agent left unanswered. A topic has no citation, so
// it may hold no figure or quotation that the question does not.
func (d *Desk) noteGaps(run *review.Run) {
	question := run.Request().Question
	for _, topic := range d.unanswered[:min(maxGaps, len(d.unanswered))] {
		if topic = prompt.Clip(topic, 160); topic != "" && !prompt.Asserts(topic, question) {
			run.Gap(topic, locale.For(locale.Detect(question)).Text("gap.reported"))
		}
	}
}
