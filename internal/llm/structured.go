package llm

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
)

// SchemaFor returns a new schema for T, which the caller may tighten with enums
// and limits. A field is required unless it is omitempty or omitzero, and its
// jsonschema tag describes it. SchemaFor panics if T cannot be JSON.
func SchemaFor[T any]() *jsonschema.Schema {
	schema, err := jsonschema.For[T](nil)
	if err != nil {
		panic(err)
	}
	forbidNullLists(schema)
	return schema
}

// forbidNullLists gives each list one type: Gemini takes no more, and a small
// model that may write null does.
func forbidNullLists(s *jsonschema.Schema) {
	if s == nil {
		return
	}
	if slices.Contains(s.Types, "array") {
		s.Type, s.Types = "array", nil
	}
	forbidNullLists(s.Items)
	for _, p := range s.Properties {
		forbidNullLists(p)
	}
}

// An Output describes the value that Structured asks for.
type Output[T any] struct {
	Name     string             // letters, digits, _ and -
	Schema   *jsonschema.Schema // of an object; default SchemaFor[T]()
	Check    func(T) error      // optional; the model reads its error, so say what to change
	Attempts int                // calls, the first included; default 2
}

// Request returns req as Structured first sends it, to estimate its size.
func (o Output[T]) Request(req Request) (Request, error) {
	schema, err := json.Marshal(o.schema())
	req.Schema = &Schema{Name: o.Name, JSON: schema}
	return req, err
}

func (o Output[T]) schema() *jsonschema.Schema {
	if o.Schema != nil {
		return o.Schema
	}
	return SchemaFor[T]()
}

// A repair shows the model this many bytes of its faulty reply and of the fault.
const (
	repairReplyBytes = 2000
	repairFaultBytes = 600
)

// Structured asks for a T, and returns one that fits the schema and passes the
// check. A faulty reply is shown to the model with its fault. Only the latest
// is, and clipped, so a repair adds about 1,000 tokens to req at most.
//
// An error from chat is returned as it is. When the attempts run out, the code
// is BadReply. The requests depend only on the arguments and the replies.
func Structured[T any](ctx context.Context, chat ChatFunc, req Request, out Output[T]) (T, error) {
	var zero T
	r, err := newReader(out.schema(), true)
	if err != nil {
		return zero, err
	}
	req.Schema = &Schema{Name: out.Name, JSON: r.schema}
	question := slices.Clip(req.Messages)
	for attempt := 1; ; attempt++ {
		reply, err := chat(ctx, req)
		if err != nil {
			return zero, err
		}
		value, err := out.decode(r, reply.Message.Content)
		if err == nil {
			return value, nil
		}
		problem := clip(oneLine(err.Error()), repairFaultBytes)
		if attempt >= cmp.Or(out.Attempts, 2) {
			return zero, &Error{Code: BadReply, Message: fmt.Sprintf("%s gave no usable %s (%s): try a more capable --model",
				cmp.Or(req.Model, "the model"), cmp.Or(out.Name, "JSON"), problem)}
		}
		req.Messages = slices.Concat(question, []Message{
			{Role: Assistant, Content: cmp.Or(clip(reply.Message.Content, repairReplyBytes), "(nothing)")},
			{Role: User, Content: "That reply cannot be used: " + problem + "\nSend the whole corrected JSON, and nothing else."},
		})
	}
}

func (o Output[T]) decode(r *reader, text string) (value T, err error) {
	data, err := r.read(text)
	if err == nil {
		err = json.Unmarshal(data, &value)
	}
	if err == nil && o.Check != nil {
		err = o.Check(value)
	}
	return value, err
}

// Conform returns the JSON in text, such as a tool's arguments, with slips of
// form mended, if it then fits schema. The error is for the model to read.
// Unlike Structured it keeps unknown properties, so that a misspelt argument
// is an error and not ignored.
func Conform(text string, schema *jsonschema.Schema) (json.RawMessage, error) {
	r, err := newReader(schema, false)
	if err != nil {
		return nil, err
	}
	return r.read(text)
}

// A reader finds the value of one schema in a model's text.
type reader struct {
	schema     json.RawMessage
	shape      *shape
	resolved   *jsonschema.Resolved
	dropExtras bool
}

func newReader(schema *jsonschema.Schema, dropExtras bool) (*reader, error) {
	resolved, err := schema.Resolve(nil)
	if err != nil {
		return nil, fmt.Errorf("bad JSON schema: %w", err)
	}
	data, err := json.Marshal(schema)
	if err != nil {
		return nil, fmt.Errorf("bad JSON schema: %w", err)
	}
	return &reader{data, parseShape(data), resolved, dropExtras}, nil
}

// read returns the last value in text that fits, since an example or a first
// try comes before the answer. But a value shorter than a faulty one after it
// is not the answer, and that fault is reported.
func (r *reader) read(text string) (json.RawMessage, error) {
	text = stripThinking(text)
	if json.Valid([]byte(text)) {
		text = textOf([]byte(text)) // JSON encoded twice
	}
	problem, longest := errors.New("it holds no JSON"), 0
	spans := extractJSON(text)
	for _, span := range slices.Backward(spans) {
		if len(span) < longest {
			continue
		}
		data, err := r.fit(span, len(spans) == 1)
		if err == nil {
			return data, nil
		}
		if span[0] == '{' || longest == 0 {
			problem = err
		}
		if strings.Contains(span, `":`) { // else a bracket in prose
			longest = len(span)
		}
	}
	return nil, problem
}

func (r *reader) fit(span string, alone bool) (json.RawMessage, error) {
	var data json.RawMessage
	if err := json.Unmarshal([]byte(span), &data); err != nil {
		return nil, fmt.Errorf("it is not valid JSON: %w", err)
	}
	// A bare list of objects can only be the schema's one list.
	if s := r.shape; alone && data[0] == '[' && s.is("object") && len(s.Properties) == 1 && s.Properties[0].shape.Items.is("object") {
		data = mustJSON(fields{s.Properties[0].name: data})
	}
	data = r.shape.mend(data, r.dropExtras)
	var value any
	if err := json.Unmarshal(data, &value); err != nil {
		return nil, err
	}
	if err := r.resolved.Validate(value); err != nil {
		return nil, errors.New(cmp.Or(firstFault(r.resolved.Schema(), value, ""), "it does not fit the schema"))
	}
	return data, nil
}
