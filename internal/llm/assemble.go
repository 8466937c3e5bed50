package llm

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

const maxToolCalls = 256

// fields is a JSON object whose keys depend on the vendor.
type fields map[string]json.RawMessage

// A joined is an object that arrives in pieces. Strings are joined end to end,
// lists likewise, and any other value replaces the last.
type joined map[string]*piece

type piece struct {
	text  []byte
	list  []json.RawMessage
	value json.RawMessage
}

func (j joined) add(key string, raw json.RawMessage) {
	if string(raw) == "null" {
		return
	}
	if j[key] == nil {
		j[key] = &piece{}
	}
	var list []json.RawMessage
	switch p := j[key]; {
	case raw[0] == '"':
		p.text = append(p.text, textOf(raw)...)
	case json.Unmarshal(raw, &list) == nil:
		p.list, p.value = append(p.list, list...), json.RawMessage("[]")
	default:
		p.value = raw
	}
}

func (j joined) text(key string) string {
	if p := j[key]; p != nil {
		return string(p.text)
	}
	return ""
}

func (j joined) encode() fields {
	out := fields{}
	for key, p := range j {
		switch {
		case p.list != nil:
			out[key] = mustJSON(p.list)
		case p.value != nil:
			out[key] = p.value
		default:
			out[key] = mustJSON(string(p.text))
		}
	}
	return out
}

// An assembly is an assistant's message, built from the deltas of a stream.
type assembly struct {
	fields joined
	calls  []*partialCall
	size   int // bytes that the model has written
}

type partialCall struct {
	index     string // as sent; Gemini sends none
	id, name  string
	arguments []byte
	vendor    fields
}

func (a *assembly) add(delta fields) error {
	if a.fields == nil {
		a.fields = joined{}
	}
	for key, raw := range delta {
		if key == "role" {
			continue
		}
		if present(raw) && string(raw) != "[]" {
			a.size += len(raw)
		}
		if key != "tool_calls" {
			a.fields.add(key, raw)
			continue
		}
		var calls []fields
		if json.Unmarshal(raw, &calls) != nil {
			return errors.New("its tool calls are not a list")
		}
		for _, call := range calls {
			if err := a.addCall(call); err != nil {
				return err
			}
		}
	}
	// Some servers send content as a list of typed parts.
	if p := a.fields["content"]; p != nil {
		for _, raw := range p.list {
			var part struct{ Type, Text string }
			if json.Unmarshal(raw, &part) == nil && part.Type == "text" {
				p.text = append(p.text, part.Text...)
			}
		}
		p.list, p.value = nil, nil
	}
	return nil
}

func (a *assembly) addCall(delta fields) error {
	var fn struct {
		Name      string          `json:"name"`
		Arguments json.RawMessage `json:"arguments"` // a string, or at some servers the object
	}
	if raw := delta["function"]; raw != nil && json.Unmarshal(raw, &fn) != nil {
		return errors.New("a tool call is malformed")
	}
	index, id := textOf(delta["index"]), textOf(delta["id"])
	call := a.continued(index, id, fn.Name, present(fn.Arguments))
	if call == nil {
		if len(a.calls) == maxToolCalls {
			return fmt.Errorf("it has over %d tool calls", maxToolCalls)
		}
		call = &partialCall{index: index, vendor: fields{}}
		a.calls = append(a.calls, call)
	}
	call.id, call.name = cmp.Or(call.id, id), cmp.Or(call.name, fn.Name)
	call.arguments = append(call.arguments, textOf(fn.Arguments)...)
	for key, raw := range delta {
		if key != "index" && present(raw) {
			call.vendor[key] = raw
		}
	}
	return nil
}

// continued returns the call that a delta goes on with, or nil if it starts
// one. Servers may give every call the same index, or no index and no id.
func (a *assembly) continued(index, id, name string, hasArguments bool) *partialCall {
	for _, call := range slices.Backward(a.calls) {
		if index != "" && call.index != index {
			continue
		}
		if name == "" || call.name == "" {
			if index == "" && id != "" && call.id != id {
				continue
			}
			return call
		}
		if name != call.name || id != "" && id != call.id || hasArguments && json.Valid(call.arguments) {
			return nil
		}
		return call
	}
	return nil
}

func (a *assembly) estimateTokens() int {
	n := EstimateTokens(a.fields.text("content")) + EstimateTokens(cmp.Or(a.fields.text("reasoning_content"), a.fields.text("reasoning")))
	for _, call := range a.calls {
		n += callOverhead + EstimateTokens(call.name) + EstimateTokens(string(call.arguments))
	}
	return n
}

// A wholeMessage is a finished message in two forms.
type wholeMessage struct {
	history json.RawMessage // to send back, vendor fields and all
	plain   json.RawMessage // the standard fields, with arguments as written
}

// whole encodes the message. A call without an id of its own gets one made
// from turn, the message's place in its conversation.
func (a *assembly) whole(turn int) wholeMessage {
	function := func(name, arguments string) json.RawMessage {
		return mustJSON(fields{"name": mustJSON(name), "arguments": mustJSON(arguments)})
	}
	plain := fields{"role": mustJSON(Assistant), "content": mustJSON(a.fields.text("content"))}
	if p := a.fields["reasoning_details"]; p != nil && p.list != nil {
		p.list = joinReasoning(p.list)
	}
	history := a.fields.encode()
	maps.Copy(history, plain)

	var plainCalls, historyCalls []fields
	taken := map[string]bool{"": true}
	for i, call := range a.calls {
		id := call.id
		for n := i; taken[id]; n++ {
			id = fmt.Sprintf("call_%d_%d", turn, n)
		}
		taken[id] = true
		arguments := cmp.Or(strings.TrimSpace(string(call.arguments)), "{}")
		standard := fields{"id": mustJSON(id), "type": mustJSON("function"), "function": function(call.name, arguments)}
		maps.Copy(call.vendor, standard)
		call.vendor["function"] = function(call.name, sendableArguments(arguments))
		plainCalls, historyCalls = append(plainCalls, standard), append(historyCalls, call.vendor)
	}
	if len(a.calls) > 0 {
		plain["tool_calls"], history["tool_calls"] = mustJSON(plainCalls), mustJSON(historyCalls)
	}
	return wholeMessage{history: mustJSON(history), plain: mustJSON(plain)}
}

// joinReasoning rebuilds OpenRouter's blocks of reasoning from their streamed
// fragments, since a signature holds only for a whole block.
func joinReasoning(fragments []json.RawMessage) []json.RawMessage {
	var blocks []joined
	var lastKind string
	for _, raw := range fragments {
		var f fields
		if json.Unmarshal(raw, &f) != nil {
			return fragments
		}
		kind := textOf(f["type"]) + "#" + textOf(f["index"])
		if kind != lastKind || f["data"] != nil || blocks[len(blocks)-1].text("signature") != "" {
			blocks = append(blocks, joined{})
		}
		lastKind = kind
		block := blocks[len(blocks)-1]
		for key, value := range f {
			if key == "text" || key == "summary" {
				block.add(key, value)
			} else if present(value) || block[key] == nil {
				block[key] = &piece{value: value, text: []byte(textOf(value))}
			}
		}
	}
	out := make([]json.RawMessage, len(blocks))
	for i, block := range blocks {
		out[i] = mustJSON(block.encode())
	}
	return out
}
