package telemetry_test

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"testing"

	"litreview/internal/journal"
	"litreview/internal/store"
	"litreview/internal/telemetry"
	"litreview/internal/telemetry/otlptest"
)

// storedRun returns a home whose run made a model call and a failed search, and clears the exporter's settings.
func storedRun(t *testing.T) (home string) {
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "OTEL_") {
			t.Setenv(name, "")
		}
	}
	ctx, home := t.Context(), t.TempDir()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	st, err := store.Open(ctx, home)
	check(err)
	defer st.Close()
	held, err := st.Create(ctx, store.NewRun{Question: "secret question", Mode: "workflow"})
	check(err)
	defer held.Release()
	j, err := journal.Open(ctx, held, journal.Live)
	check(err)
	node := j.Root().Child("planner")
	_, err = journal.Metered(ctx, node, journal.Call{Kind: journal.Model, Name: "plan", Model: "small", Label: "secret label"},
		func(context.Context) (string, journal.Tokens, error) {
			return "secret reply", journal.Tokens{Input: 70, Output: 9}, nil
		})
	check(err)
	_, err = journal.Step(ctx, node, journal.Call{Kind: journal.Source, Name: "arxiv.search"},
		func(context.Context) (int, error) { return 0, errors.New("secret error") })
	node.End(err)
	check(j.Close(ctx))
	check(held.Finish(ctx, store.Failed, "secret reason", nil))
	return home
}

func TestExport(t *testing.T) {
	for content, secrets := range map[string][]string{"": nil, "true": {"error", "label", "question", "reason"}} {
		home, collector := storedRun(t), otlptest.New(t)
		t.Setenv("OTEL_EXPORTER_OTLP_ENDPOINT", collector.URL)
		t.Setenv("OTEL_EXPORTER_OTLP_HEADERS", "x-team=lab")
		t.Setenv("OTEL_SERVICE_NAME", "reviews")
		t.Setenv("OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT", content)
		for range 2 {
			if err := telemetry.Export(t.Context(), home, "last"); err != nil {
				t.Fatal(err)
			}
		}
		spans := collector.Spans()
		var names []string
		var wire string
		for _, s := range spans {
			names, wire = append(names, s.Name), wire+s.Wire
		}
		if want := []string{"chat small", "execute_tool arxiv.search", "planner", "invoke_agent workflow"}; !slices.Equal(names, want) {
			t.Fatalf("got %q, want %q", names, want)
		}
		chat := spans[0]
		for key, want := range map[string]string{
			"gen_ai.operation.name": "chat", "gen_ai.request.model": "small", "service.name": "reviews",
			"gen_ai.usage.input_tokens": "70", "gen_ai.usage.output_tokens": "9",
		} {
			if got := chat.Attributes[key]; got != want {
				t.Errorf("%s is %q, want %q", key, got, want)
			}
		}
		if chat.Parent != spans[2].ID || chat.Header.Get("x-team") != "lab" || spans[1].Attributes["error.type"] == "" {
			t.Errorf("a parent, a header or an error is missing: %+v", spans)
		}
		sent := slices.DeleteFunc([]string{"error", "label", "question", "reason", "reply"}, func(s string) bool { return !strings.Contains(wire, "secret "+s) })
		if !slices.Equal(sent, secrets) {
			t.Errorf("with content %q, sent %q, want %q", content, sent, secrets)
		}
	}
}

func TestSilentCollectorIsGivenUpAndTriedLater(t *testing.T) {
	home, collector, silence := storedRun(t), otlptest.New(t), make(chan struct{}, 1)
	silence <- struct{}{}
	done := make(chan struct{})
	front := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		select {
		case <-silence:
			<-done
		default:
			collector.Config.Handler.ServeHTTP(w, r)
		}
	}))
	defer front.Close()
	defer close(done)
	t.Setenv("OTEL_EXPORTER_OTLP_ENDPOINT", front.URL)
	if err := telemetry.Export(t.Context(), home, "last"); !errors.Is(err, context.DeadlineExceeded) {
		t.Fatalf("got %v", err)
	}
	if err := telemetry.Export(t.Context(), home, "last"); err != nil || len(collector.Spans()) != 4 {
		t.Errorf("later: %d spans, %v", len(collector.Spans()), err)
	}
}

func TestSettingsThatSendNothing(t *testing.T) {
	for setting, isError := range map[string]bool{
		"OTEL_SDK_DISABLED=true": false, "OTEL_TRACES_EXPORTER=none": false, "OTEL_EXPORTER_OTLP_PROTOCOL=grpc": true,
	} {
		home, collector := storedRun(t), otlptest.New(t)
		t.Setenv("OTEL_EXPORTER_OTLP_ENDPOINT", collector.URL)
		name, value, _ := strings.Cut(setting, "=")
		t.Setenv(name, value)
		if err := telemetry.Export(t.Context(), home, "last"); (err != nil) != isError || len(collector.Spans()) > 0 {
			t.Errorf("%s: %d spans, %v", setting, len(collector.Spans()), err)
		}
	}
}
