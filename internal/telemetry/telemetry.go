// Package telemetry sends a stored run's trace to an OpenTelemetry collector, over OTLP/HTTP.
package telemetry

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/url"
	"os"
	"slices"
	"strings"
	"time"

	"go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracehttp"
	sdk "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/trace"

	"litreview/internal/journal"
	"litreview/internal/store"
)

const (
	// patience bounds an export, unless the user has set a timeout.
	patience = 1500 * time.Millisecond
	// haste is what an export has left once its context is cancelled.
	haste     = 300 * time.Millisecond
	batchSize = 512
	forever   = 100 * 365 * 24 * time.Hour
)

// setting returns an exporter's variable, of which the form for traces outranks the general one.
func setting(name string) string {
	return strings.TrimSpace(cmp.Or(os.Getenv("OTEL_EXPORTER_OTLP_TRACES_"+name), os.Getenv("OTEL_EXPORTER_OTLP_"+name)))
}

func isTrue(name string) bool { return strings.EqualFold(strings.TrimSpace(os.Getenv(name)), "true") }

// Export sends the spans of a run in home that the collector has not yet received.
// It does nothing unless the environment names a collector. A cancelled ctx shortens it,
// and does not prevent it. Spans that could not be sent go with the run's next export.
func Export(ctx context.Context, home, run string) error {
	endpoint := setting("ENDPOINT")
	if endpoint == "" || isTrue("OTEL_SDK_DISABLED") || os.Getenv("OTEL_TRACES_EXPORTER") == "none" {
		return nil
	}
	// Given a bad address, the exporter would turn to its default one.
	if u, err := url.Parse(endpoint); err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return errors.New("OTEL_EXPORTER_OTLP_ENDPOINT must be an address such as http://localhost:4318")
	}
	if setting("PROTOCOL") == "grpc" {
		return errors.New("OTLP over gRPC is not supported: set OTEL_EXPORTER_OTLP_PROTOCOL to http/protobuf, and use the collector's HTTP port")
	}
	lasting, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(haste, cancel) })()
	st, err := store.Open(lasting, home)
	if err != nil {
		return err
	}
	defer st.Close()
	return export(lasting, st, run, endpoint)
}

func export(ctx context.Context, st *store.Store, ref, endpoint string) error {
	run, err := st.Find(ctx, ref)
	if err != nil {
		return err
	}
	tree, err := journal.Trace(ctx, st, run.ID)
	if err != nil {
		return err
	}
	// The cache holds the ids of the spans sent, end to end. The address may hold a password.
	key := fmt.Sprintf("otlp/1 %s %x", run.ID, sha256.Sum256([]byte(endpoint)))
	ledger, err := st.CacheGet(ctx, key, forever)
	if err != nil {
		return err
	}
	sent := map[trace.SpanID]bool{}
	for id := range slices.Chunk(ledger, len(trace.SpanID{})) {
		sent[trace.SpanID(id)] = true
	}
	spans := convert(ctx, run, tree, sent, isTrue("OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT"))
	received, err := send(ctx, spans)
	if received == 0 {
		return err
	}
	for _, span := range spans[:received] {
		id := span.SpanContext().SpanID()
		ledger = append(ledger, id[:]...)
	}
	return errors.Join(err, st.CachePut(ctx, key, ledger))
}

// send returns how many of the spans, from the first on, were received.
func send(ctx context.Context, spans []sdk.ReadOnlySpan) (received int, err error) {
	if setting("TIMEOUT") == "" {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, patience)
		defer cancel()
	}
	exporter, err := otlptracehttp.New(ctx, otlptracehttp.WithRetry(otlptracehttp.RetryConfig{Enabled: false}))
	if err != nil {
		return 0, err
	}
	defer func() { _ = exporter.Shutdown(ctx) }() // it holds nothing unsent
	for batch := range slices.Chunk(spans, batchSize) {
		if err := exporter.ExportSpans(ctx, batch); err != nil {
			return received, err
		}
		received += len(batch)
	}
	return received, nil
}
