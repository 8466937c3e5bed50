package mcpserver

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"litreview/internal/sourcetest"
	"litreview/internal/store"
	"litreview/internal/tools"
	"litreview/internal/verify"
	"litreview/modes/workflow"
	"litreview/review"
	"litreview/sources"
	"litreview/sources/europepmc"
)

// A rig is a client of a server of the example papers.
type rig struct {
	*testing.T
	*mcp.ClientSession
	papers   *sourcetest.Server
	cache    *store.Store
	progress chan *mcp.ProgressNotificationParams
}

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func newRig(t *testing.T, opts sourcetest.Options) rig {
	t.Parallel()
	home := t.TempDir()
	r := rig{T: t, papers: sourcetest.New(t, opts), cache: must(store.Open(t.Context(), home))(t), progress: make(chan *mcp.ProgressNotificationParams, 1000)}
	source := must(europepmc.New(europepmc.Options{BaseURL: r.papers.EuropePMCURL}))(t)
	server := must(New(t.Context(), Options{Config: review.Config{Home: home, Mode: workflow.Mode{}, Sources: []sources.Source{source}}, Cache: r.cache}))(t)
	near, far := mcp.NewInMemoryTransports()
	session := must(server.Connect(t.Context(), far, nil))(t)
	client := mcp.NewClient(&mcp.Implementation{Name: "test"}, &mcp.ClientOptions{
		ProgressNotificationHandler: func(_ context.Context, n *mcp.ProgressNotificationClientRequest) { r.progress <- n.Params },
	})
	r.ClientSession = must(client.Connect(t.Context(), near, nil))(t)
	t.Cleanup(func() {
		_ = r.Close()
		_ = session.Wait()
		_ = r.cache.Close()
	})
	return r
}

func textOf(result *mcp.CallToolResult) string { return result.Content[0].(*mcp.TextContent).Text }

// use calls a tool, and returns its structured result. It may be used from any goroutine.
func use[T any](r rig, tool string, args any) (value T) {
	r.Helper()
	result, err := r.CallTool(r.Context(), &mcp.CallToolParams{Name: tool, Arguments: args})
	if err != nil {
		r.Error(err)
	} else if result.IsError {
		r.Errorf("%s failed: %s", tool, textOf(result))
	} else if encoded, err := json.Marshal(result.StructuredContent); err != nil || json.Unmarshal(encoded, &value) != nil {
		r.Errorf("%s gave %.200s", tool, encoded)
	}
	return value
}

func TestToolsAreListed(t *testing.T) {
	r := newRig(t, sourcetest.Options{})
	var names []string
	for _, tool := range must(r.ListTools(t.Context(), nil))(t).Tools {
		names = append(names, tool.Name)
	}
	if slices.Sort(names); !slices.Equal(names, []string{"ask", "find_evidence", "read", "search", "verify"}) {
		t.Errorf("the tools are %q", names)
	}
}

func TestSearchThenReadThenFindEvidence(t *testing.T) {
	r := newRig(t, sourcetest.Options{})
	trial, retracted := r.papers.ID("harbour-trial"), r.papers.ID("retracted-trial")
	found := use[searchResult](r, "search", tools.SearchArgs{Query: "glimmerroot"})
	if !slices.ContainsFunc(found.Papers, func(p record) bool { return p.ID == retracted && p.Standing.Retracted }) {
		t.Fatalf("the retracted paper is missing or unmarked: %+v", found)
	}
	outline := use[readResult](r, "read", readArgs{Paper: trial})
	if len(outline.Outline) < 3 || len(outline.Passages) > 0 || outline.Paper.Read != tools.FullText {
		t.Errorf("no section should give the outline: %+v", outline)
	}
	whole := use[readResult](r, "read", readArgs{Paper: trial, Section: "results"}).Passages
	rest := use[readResult](r, "read", readArgs{Paper: trial, Section: "results", Offset: 1}).Passages
	if len(whole) < 2 || whole[0].Section != "Results" || len(rest) != len(whole)-1 || rest[0].Handle != whole[1].Handle {
		t.Errorf("the section is %+v, and from its second passage %+v", whole, rest)
	}
	evidence := use[evidenceResult](r, "find_evidence", tools.EvidenceArgs{Question: sourcetest.Question, Papers: []string{retracted, trial}}).Evidence
	if len(evidence) == 0 {
		t.Error("there is no evidence")
	}
	for _, e := range evidence {
		if e.Paper != trial {
			t.Errorf("evidence from %s", e.Paper)
		}
	}
	if requests := r.papers.Requests(); len(requests) != 3 {
		t.Errorf("want one search and two texts, and no record or text asked for again: %+v", requests)
	}
}

func TestFindEvidenceGoesOnWithoutAnUnknownPaper(t *testing.T) {
	r := newRig(t, sourcetest.Options{})
	got := use[evidenceResult](r, "find_evidence", tools.EvidenceArgs{Question: sourcetest.Question, Papers: []string{"PMC999", r.papers.ID("harbour-trial"), "that one"}})
	if len(got.Evidence) == 0 || len(got.Papers) != 1 || len(got.Warnings) != 2 || !strings.HasPrefix(got.Warnings[0], "PMC999 was left out") {
		t.Errorf("got %d passages of %+v, with the warnings %q", len(got.Evidence), got.Papers, got.Warnings)
	}
}

func TestAskGivesACitedReportAndProgress(t *testing.T) {
	r := newRig(t, sourcetest.Options{})
	params := &mcp.CallToolParams{Name: "ask", Arguments: askArgs{Question: sourcetest.Question}}
	params.SetProgressToken("mine")
	result := must(r.CallTool(t.Context(), params))(t)
	var report review.Report
	if err := json.Unmarshal(must(json.Marshal(result.StructuredContent))(t), &report); err != nil || report.Status != review.Complete {
		t.Fatalf("%v: %s", err, textOf(result))
	}
	if cited := report.Sections[0].Sentences[0].Citations[0]; cited.Quote == "" || !strings.Contains(textOf(result), cited.Paper+" · ") {
		t.Errorf("the text lacks the citation %+v:\n%s", cited, textOf(result))
	}
	if first, second := <-r.progress, <-r.progress; first.ProgressToken != "mine" || second.Progress <= first.Progress || second.Message == "" {
		t.Errorf("progress was %+v, and then %+v", first, second)
	}
}

func TestVerifyFindsARetractedPaper(t *testing.T) {
	r := newRig(t, sourcetest.Options{})
	audit := use[verify.Audit](r, "verify", verifyArgs{Text: fmt.Sprintf("Glimmerroot shortens lantern fever (%s).", r.papers.ID("retracted-trial"))})
	if audit.Summary.Claims != 1 || !audit.HasFaults() {
		t.Errorf("the audit is %+v", audit)
	}
}

func TestFailuresAreText(t *testing.T) {
	r := newRig(t, sourcetest.Options{})
	trial := r.papers.ID("harbour-trial")
	for _, c := range []struct {
		tool string
		args any
		want string
	}{
		{"search", tools.SearchArgs{Query: "(glimmerroot"}, "never closed"},
		{"search", json.RawMessage(`{"qeury": "x"}`), "qeury"},
		{"read", readArgs{Paper: "PMC999"}, "no source holds it"},
		{"read", readArgs{Paper: "../../examples/papers/harbour-trial.xml"}, "give a PMCID"},
		{"read", readArgs{Paper: strings.Repeat("x", maxArgument+1)}, "the limit is"},
		{"read", readArgs{Paper: trial, Section: "recipes"}, "it has: Abstract"},
		{"read", readArgs{Paper: trial, Section: "results", Offset: -1}, "give an offset"},
		{"find_evidence", tools.EvidenceArgs{Question: "fever", Papers: []string{}}, "name 1 to"},
		{"find_evidence", tools.EvidenceArgs{Papers: []string{trial}}, "say what"},
		{"find_evidence", tools.EvidenceArgs{Question: "fever", Papers: []string{"PMC999"}}, "no source holds it"},
		{"ask", askArgs{}, "the question is empty"},
		{"ask", askArgs{Question: sourcetest.Question, Include: []string{"notes.txt"}}, "cannot include"},
		{"verify", verifyArgs{Text: "server_test.go"}, "cannot verify"},
	} {
		if result := must(r.CallTool(t.Context(), &mcp.CallToolParams{Name: c.tool, Arguments: c.args}))(t); !result.IsError || !strings.Contains(textOf(result), c.want) {
			t.Errorf("%s of %.80v gave %.200q, want a failure with %q", c.tool, c.args, textOf(result), c.want)
		}
	}
}

func TestCancellingInterruptsTheRun(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	r := newRig(t, sourcetest.Options{Before: func(sourcetest.Request) { cancel() }, Delay: time.Minute})
	if _, err := r.CallTool(ctx, &mcp.CallToolParams{Name: "ask", Arguments: askArgs{Question: sourcetest.Question}}); err == nil {
		t.Fatal("the call was not cancelled")
	}
	for deadline := time.Now().Add(30 * time.Second); ; time.Sleep(10 * time.Millisecond) {
		if state := must(r.cache.Find(t.Context(), "last"))(t).State; state == store.Interrupted {
			break
		} else if time.Now().After(deadline) {
			t.Fatalf("the run is %s", state)
		}
	}
	r.papers.Set(sourcetest.Options{})
	if len(use[searchResult](r, "search", tools.SearchArgs{Query: "glimmerroot"}).Papers) == 0 {
		t.Error("the session did not carry on")
	}
}

func TestCallsAtOnceWithNoSearchBefore(t *testing.T) {
	r := newRig(t, sourcetest.Options{})
	var calls sync.WaitGroup
	for _, name := range slices.Repeat([]string{"harbour-trial", "northmere-trial", "children-trial"}, parallelCalls) {
		calls.Go(func() {
			id := r.papers.ID(name)
			got := use[evidenceResult](r, "find_evidence", tools.EvidenceArgs{Question: sourcetest.Question, Papers: []string{id}})
			if len(got.Evidence) == 0 || got.Evidence[0].Paper != id {
				t.Errorf("%s gave %+v", id, got)
			}
		})
	}
	calls.Wait()
}

func TestRecordsAreForgotten(t *testing.T) {
	var r recent
	now := time.Now()
	for i := range 2 * maxRecent {
		r.add(now, sources.Paper{ID: fmt.Sprint(i)})
	}
	_, oldest := r.find(now, "0")
	_, newest := r.find(now, fmt.Sprint(2*maxRecent-1))
	_, stale := r.find(now.Add(recentAge), fmt.Sprint(2*maxRecent-1))
	if len(r.records) != maxRecent || oldest || !newest || stale {
		t.Errorf("%d records; oldest %t, newest %t, stale %t", len(r.records), oldest, newest, stale)
	}
}
