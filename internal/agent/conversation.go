package agent

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"litreview/citations"
	"litreview/review"
)

// A Conversation is all that an agent has said and been told. Nothing is ever
// taken from it: compaction changes only what the model is shown.
type Conversation struct {
	System, Task string
	// Plan and Kept always stay in view.
	Plan string
	Kept []citations.Passage
	// Given holds handles that the task itself shows.
	Given []citations.Handle
	// Failure is why the model failed, if it did.
	Failure error

	turns []turn
	seen  []citations.Handle // in the results of the prompts that were answered
	// The first folded turns are shown as digest, and those up to briefed with their results cut short.
	folded, briefed int
	digest          string
}

// A turn is a message with the results of its calls. They are shown together or not at all.
type turn struct {
	message review.Message
	calls   []*Call
}

// Say adds a message from the loop itself.
func (c *Conversation) Say(text string) {
	c.turns = append(c.turns, turn{message: review.Message{Role: review.FromUser, Content: text}})
}

// add records a brain's message, and returns its calls.
func (c *Conversation) add(message review.Message, last bool) []*Call {
	c.see()
	var inView []string
	for _, t := range c.turns[c.briefed:] {
		for _, call := range t.calls {
			if call.Refusal == "" {
				inView = append(inView, identity(call.ToolCall))
			}
		}
	}
	calls := make([]*Call, len(message.ToolCalls))
	for i, wish := range message.ToolCalls {
		calls[i] = &Call{ToolCall: wish, Last: last, Repeated: !last && (slices.Contains(inView, identity(wish)) || c.times(wish) >= patience)}
		inView = append(inView, identity(wish))
	}
	if c.Plan == "" && len(calls) > 0 {
		c.Plan = message.Content
	}
	c.turns = append(c.turns, turn{message: message, calls: calls})
	return calls
}

// see counts as shown the passages in the view that has just been answered.
func (c *Conversation) see() {
	for i, t := range c.turns {
		for _, call := range t.calls {
			for _, h := range call.Result.handles(i < c.briefed) {
				if !slices.Contains(c.seen, h) {
					c.seen = append(c.seen, h)
				}
			}
		}
	}
}

// handles returns what a result shows, whole or cut short.
func (r Result) handles(brief bool) []citations.Handle {
	handles := slices.Clone(r.Shows)
	if brief {
		for _, p := range r.Keep {
			handles = append(handles, p.Handle)
		}
	} else if r.Passages {
		handles = append(handles, Handles(r.Text)...)
	}
	return handles
}

// times counts the earlier calls that were the same as wish.
func (c *Conversation) times(wish review.ToolCall) (n int) {
	want := identity(wish)
	for _, call := range c.Calls() {
		if call.Name == wish.Name && identity(call.ToolCall) == want {
			n++
		}
	}
	return n
}

// identity is the same for calls that differ only in the spacing and order of their arguments.
func identity(call review.ToolCall) string {
	var fields map[string]json.RawMessage
	if json.Unmarshal([]byte(call.Arguments), &fields) == nil {
		if sorted, err := json.Marshal(fields); err == nil {
			return call.Name + string(sorted)
		}
	}
	return call.Name + call.Arguments
}

// Calls returns every call so far, in order.
func (c *Conversation) Calls() []*Call {
	var calls []*Call
	for _, t := range c.turns {
		calls = append(calls, t.calls...)
	}
	return calls
}

// Shown returns the handles that the agent had been shown when it wrote its latest message,
// so not those in the results of that message's own calls. It is never nil.
func (c *Conversation) Shown() []citations.Handle {
	return append(append([]citations.Handle{}, c.Given...), c.seen...)
}

// Handles returns the handles with which lines of text begin.
func Handles(text string) []citations.Handle {
	var handles []citations.Handle
	for line := range strings.Lines(text) {
		if head, _, ok := strings.Cut(line, "] "); ok && strings.HasPrefix(head, "[") {
			handles = append(handles, citations.Handle(head[1:]))
		}
	}
	return handles
}

// Evidence returns the evidence kept so far, each passage once: first what
// the agent chose to keep, then the best of what each search for evidence gave.
func (c *Conversation) Evidence() []citations.Passage {
	all := slices.Clone(c.Kept)
	for _, call := range c.Calls() {
		for _, p := range call.Result.Keep {
			if !slices.ContainsFunc(all, func(have citations.Passage) bool { return have.Handle == p.Handle }) {
				all = append(all, p)
			}
		}
	}
	return all
}

// messages returns the conversation as the model sees it.
func (c *Conversation) messages() []review.Message {
	messages := []review.Message{{Role: review.FromSystem, Content: c.System}, {Role: review.FromUser, Content: strings.TrimSpace(c.Task + "\n\n" + c.digest)}}
	for i := c.folded; i < len(c.turns); i++ {
		// Some servers take a user's message only after an assistant's.
		if said, before := c.turns[i].message, &messages[len(messages)-1]; said.Role == review.FromUser && before.Role != review.FromAssistant {
			before.Content += "\n\n" + said.Content
			continue
		}
		messages = append(messages, c.turns[i].messages(i < c.briefed)...)
	}
	return messages
}

func (t turn) messages(brief bool) []review.Message {
	messages := []review.Message{t.message}
	for _, call := range t.calls {
		text := call.Result.Text
		if brief {
			text = call.Result.brief()
		}
		messages = append(messages, review.Message{Role: review.FromTool, ToolCallID: call.ID, Content: cmp.Or(text, "(nothing)")})
	}
	return messages
}
