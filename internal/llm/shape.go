package llm

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A shape is the part of a JSON schema that tells a model what to write. Unlike
// a jsonschema.Schema, it keeps the order of properties when decoded.
type shape struct {
	Type        typeNames         `json:"type"`
	Description string            `json:"description"`
	Enum        []json.RawMessage `json:"enum"`
	Items       *shape            `json:"items"`
	MaxItems    int               `json:"maxItems"`
	Properties  properties        `json:"properties"`
	Required    []string          `json:"required"`
	Additional  json.RawMessage   `json:"additionalProperties"`
}

type typeNames []string

func (t *typeNames) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		*t = typeNames{textOf(data)}
		return nil
	}
	return json.Unmarshal(data, (*[]string)(t))
}

type property struct {
	name  string
	shape *shape
}

type properties []property

func (p *properties) UnmarshalJSON(data []byte) error {
	dec := json.NewDecoder(bytes.NewReader(data))
	if open, _ := dec.Token(); open != json.Delim('{') {
		return errors.New("properties is not an object")
	}
	for dec.More() {
		name, err := dec.Token()
		if err != nil {
			return err
		}
		*p = append(*p, property{fmt.Sprint(name), new(shape)})
		if err := dec.Decode((*p)[len(*p)-1].shape); err != nil {
			return err
		}
	}
	return nil
}

// parseShape returns nil for a schema that a shape cannot hold.
func parseShape(schema json.RawMessage) *shape {
	var s shape
	if json.Unmarshal(schema, &s) != nil {
		return nil
	}
	return &s
}

func (s *shape) is(name string) bool { return s != nil && slices.Contains(s.Type, name) }

// every reports whether s and all the shapes in it are typed and pass ok.
func (s *shape) every(ok func(*shape) bool) bool {
	if s == nil || len(s.Type)+len(s.Enum) == 0 || !ok(s) || s.is("array") && !s.Items.every(ok) {
		return false
	}
	return !slices.ContainsFunc(s.Properties, func(p property) bool { return !p.shape.every(ok) })
}

// strict reports whether OpenAI's strict mode takes s.
func (s *shape) strict() bool {
	return s.is("object") && s.every(func(s *shape) bool {
		return !s.is("object") || string(s.Additional) == "false" && len(s.Required) == len(s.Properties)
	})
}

// shapeHint tells a model what to write, in far fewer tokens than the schema.
// It says "JSON", without which some servers refuse JSON mode.
func shapeHint(schema json.RawMessage) string {
	s := parseShape(schema)
	if !s.every(func(s *shape) bool { return !s.is("object") || len(s.Properties) > 0 }) {
		return "Reply with only JSON that fits this schema:\n" + string(schema)
	}
	return "Reply with only JSON of this shape:\n" + s.String()
}

// String writes s as in {"ids":[integer],"stance":"for"|"against","note"?:string}.
func (s *shape) String() string {
	var parts, notes []string
	var text string
	switch {
	case len(s.Enum) > 0:
		for _, value := range s.Enum {
			parts = append(parts, string(value))
		}
		text = strings.Join(parts, "|")
	case s.is("array"):
		text = "[" + s.Items.String() + "]"
	case s.is("object"):
		for _, p := range s.Properties {
			colon := "?:"
			if slices.Contains(s.Required, p.name) {
				colon = ":"
			}
			parts = append(parts, string(mustJSON(p.name))+colon+p.shape.String())
		}
		text = "{" + strings.Join(parts, ",") + "}"
	default:
		text = strings.Join(s.Type, "|")
	}
	if s.Description != "" {
		notes = append(notes, s.Description)
	}
	if s.MaxItems > 0 {
		notes = append(notes, fmt.Sprint("at most ", s.MaxItems))
	}
	if notes != nil {
		text += " (" + strings.Join(notes, "; ") + ")"
	}
	return text
}

// mend undoes a model's slips of form in a valid JSON value, where the meaning
// is beyond doubt: a list, object or number sent as a string, a number for a
// string, null for nothing, an enum in the wrong case. With dropExtras it also
// removes properties that s does not name.
func (s *shape) mend(value json.RawMessage, dropExtras bool) json.RawMessage {
	if s == nil || len(s.Type)+len(s.Enum) == 0 {
		return value
	}
	if value[0] == '"' {
		text := strings.TrimSpace(textOf(value))
		if i := slices.IndexFunc(s.Enum, func(e json.RawMessage) bool { return strings.EqualFold(textOf(e), text) }); i >= 0 {
			if slices.ContainsFunc(s.Enum, func(e json.RawMessage) bool { return bytes.Equal(e, value) }) {
				return value
			}
			return s.Enum[i]
		}
		if s.is("string") || !json.Valid([]byte(text)) {
			return value
		}
		value = json.RawMessage(text)
	}
	var list []json.RawMessage
	var object fields
	switch {
	case string(value) == "null":
		if s.is("array") && !s.is("null") {
			return json.RawMessage("[]")
		}
	case s.is("array") && json.Unmarshal(value, &list) == nil:
		for i, item := range list {
			list[i] = s.Items.mend(item, dropExtras)
		}
		return mustJSON(list)
	case s.is("object") && json.Unmarshal(value, &object) == nil:
		return mustJSON(s.mendObject(object, dropExtras))
	case s.is("string") && !s.is("number") && !s.is("integer") && strings.ContainsAny(string(value[:1]), "-0123456789"):
		return mustJSON(string(value))
	}
	return value
}

func (s *shape) mendObject(object fields, dropExtras bool) fields {
	known, matched := fields{}, false
	for _, p := range s.Properties {
		value, ok := object[p.name]
		matched = matched || ok
		delete(object, p.name)
		if ok && (string(value) != "null" || slices.Contains(s.Required, p.name)) {
			known[p.name] = p.shape.mend(value, dropExtras)
		}
	}
	// An object with no known property is a different object, not a wordy one.
	if !dropExtras || !matched || string(s.Additional) != "false" {
		maps.Copy(known, object)
	}
	return known
}
