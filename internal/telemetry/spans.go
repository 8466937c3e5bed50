package telemetry

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"time"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/sdk/resource"
	sdk "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/trace"

	"litreview/internal/journal"
	"litreview/internal/store"
	"litreview/internal/version"
)

// A node is a span that has yet to be sent.
type node struct {
	journal.Span
	id       trace.SpanID
	end      time.Time
	children []node
}

// unsent returns the spans that are new, under their scopes. A scope that an earlier
// execution began, and that has since gained children, goes on in a span of its own.
func unsent(spans []journal.Span, path string, sent map[trace.SpanID]bool) []node {
	var nodes []node
	for i, span := range spans {
		path := fmt.Sprint(path, "/", i)
		first := spanID(path)
		n := node{Span: span, id: first, end: span.Start.Add(span.Duration), children: unsent(span.Children, path, sent)}
		if sent[first] {
			if len(n.children) == 0 {
				continue
			}
			n.id, n.Start, n.end = spanID(path, n.children[0].id), n.children[0].Start, time.Time{}
		}
		nodes = append(nodes, n.spanning())
	}
	return nodes
}

// spanning returns the node with its time stretched over its children's.
func (n node) spanning() node {
	for _, child := range n.children {
		if child.Start.Before(n.Start) {
			n.Start = child.Start
		}
		if child.end.After(n.end) {
			n.end = child.end
		}
	}
	return n
}

func spanID(parts ...any) trace.SpanID {
	sum := sha256.Sum256(fmt.Append(nil, parts...))
	return trace.SpanID(sum[:])
}

// convert returns a run's unsent spans, children first, under one span for this execution.
// All of a run's executions share one trace.
func convert(ctx context.Context, run store.Run, tree []journal.Span, sent map[trace.SpanID]bool, content bool) []sdk.ReadOnlySpan {
	seed := fmt.Sprint(run.ID, run.Created.UnixNano())
	nodes := unsent(tree, seed, sent)
	if len(nodes) == 0 {
		return nil
	}
	sum := sha256.Sum256([]byte(seed))
	c := &converter{run: run, content: content, traceID: trace.TraceID(sum[:])}
	// An error here is one malformed attribute in the environment, and the rest are kept.
	service, _ := resource.New(ctx, resource.WithTelemetrySDK(),
		resource.WithAttributes(attribute.String("service.name", "litreview"), attribute.String("service.version", version.String())),
		resource.WithFromEnv())
	c.tracer = sdk.NewTracerProvider(sdk.WithResource(service), sdk.WithIDGenerator(c), sdk.WithSyncer(c)).Tracer("litreview")
	root := journal.Span{Name: run.Mode, Kind: execution, Label: run.Question, Start: nodes[0].Start, Outcome: journal.Outcome(run.State)}
	if run.State == store.Failed {
		root.Error = run.Reason
	}
	c.emit(ctx, node{Span: root, id: spanID(seed, nodes[0].id), children: nodes}.spanning())
	return c.spans
}

// execution is the kind of the span that holds all others.
const execution journal.Kind = "run"

// A converter has the SDK make spans with given ids, and gathers them.
type converter struct {
	run     store.Run
	content bool // labels and error messages may be sent
	tracer  trace.Tracer
	traceID trace.TraceID
	nextID  trace.SpanID
	spans   []sdk.ReadOnlySpan
}

func (c *converter) emit(ctx context.Context, n node) {
	name, attributes := c.describe(n.Span)
	kind := trace.SpanKindInternal
	if n.Kind == journal.Model || n.Kind == journal.Source {
		kind = trace.SpanKindClient
	}
	c.nextID = n.id
	ctx, span := c.tracer.Start(ctx, name, trace.WithTimestamp(n.Start), trace.WithSpanKind(kind), trace.WithAttributes(attributes...))
	if n.Outcome == journal.Failed || n.Outcome == journal.Ended {
		span.SetAttributes(attribute.String("error.type", cmp.Or(n.Code, "_OTHER")))
		if !c.content {
			n.Error = "" // it may repeat a query or a reply
		}
		span.SetStatus(codes.Error, n.Error)
	}
	for _, child := range n.children {
		c.emit(ctx, child)
	}
	span.End(trace.WithTimestamp(n.end))
}

// describe returns a span's name and attributes, by OpenTelemetry's conventions for generative AI.
func (c *converter) describe(s journal.Span) (name string, attributes []attribute.KeyValue) {
	set := func(key, value string) {
		if value != "" {
			attributes = append(attributes, attribute.String(key, value))
		}
	}
	name = s.Name
	operation := func(operation, key, subject string) {
		name = operation + " " + subject
		set("gen_ai.operation.name", operation)
		set(key, subject)
	}
	switch s.Kind {
	case execution:
		operation("invoke_agent", "gen_ai.agent.name", s.Name)
	case journal.Source, journal.Tool:
		operation("execute_tool", "gen_ai.tool.name", s.Name)
	case journal.Model:
		operation("chat", "gen_ai.request.model", s.Model)
		set("gen_ai.provider.name", "openai") // the protocol, whoever serves it
		set("litreview.role", s.Role)
		attributes = append(attributes,
			attribute.Int("gen_ai.usage.input_tokens", s.Tokens.Input),
			attribute.Int("gen_ai.usage.cache_read.input_tokens", s.Tokens.Cached),
			attribute.Int("gen_ai.usage.output_tokens", s.Tokens.Output))
	}
	set("gen_ai.conversation.id", c.run.ID)
	set("litreview.kind", string(s.Kind))
	set("litreview.outcome", string(s.Outcome))
	if s.Attempt > 0 {
		attributes = append(attributes, attribute.Int("litreview.attempt", s.Attempt))
	}
	if c.content {
		set("litreview.label", s.Label)
	}
	return name, attributes
}

func (c *converter) NewIDs(context.Context) (trace.TraceID, trace.SpanID) { return c.traceID, c.nextID }

func (c *converter) NewSpanID(context.Context, trace.TraceID) trace.SpanID { return c.nextID }

func (c *converter) ExportSpans(_ context.Context, spans []sdk.ReadOnlySpan) error {
	c.spans = append(c.spans, spans...)
	return nil
}

func (*converter) Shutdown(context.Context) error { return nil }
