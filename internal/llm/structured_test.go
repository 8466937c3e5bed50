package llm_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"

	"litreview/internal/llm"
	"litreview/internal/llm/llmtest"
)

type picks struct {
	Picks []pick `json:"picks"`
}

type pick struct {
	Number int    `json:"number"`
	Stance string `json:"stance"`
	Note   string `json:"note,omitempty" jsonschema:"a few words"`
}

func picksOutput() llm.Output[picks] {
	schema := llm.SchemaFor[picks]()
	schema.Properties["picks"].MaxItems = new(2)
	schema.Properties["picks"].Items.Properties["stance"].Enum = []any{"for", "against"}
	return llm.Output[picks]{Name: "picks", Schema: schema, Check: func(p picks) error {
		if len(p.Picks) > 0 && p.Picks[0].Number > 5 {
			return errors.New("use a number up to 5")
		}
		return nil
	}}
}

const (
	onePick   = `{"number":3,"stance":"for"}`
	goodPicks = `{"picks":[` + onePick + `]}`
)

func TestSlipsOfFormNeedNoRepair(t *testing.T) {
	for _, text := range []string{
		goodPicks,
		"Sure [1]:\n```json\n" + goodPicks + "\n```\nSee {this}.",
		`<think>{"picks":[]}</think>` + goodPicks,
		`Like {"picks":[]}, so: ` + goodPicks,
		`{"picks":` + encode("["+onePick+"]") + `}`,
		encode(goodPicks),
		"[" + onePick + "]",
		`{"picks":[{"number":"3","stance":"For","note":null,"why":"x",},]}`,
	} {
		server := llmtest.New(t, llmtest.Sequence(llmtest.Text(text)))
		got, err := llm.Structured(t.Context(), server.Client().Chat, ask("Pick."), picksOutput())
		if err != nil || encode(got) != goodPicks || len(server.Requests()) != 1 {
			t.Errorf("%s gave %v, %v", text, got, err)
		}
	}
}

func TestRepairNamesTheFault(t *testing.T) {
	for text, fault := range map[string]string{
		"I cannot.":                  "holds no JSON",
		`{"answer":1}`:               `the JSON lacks "picks"`,
		goodPicks[:len(goodPicks)-1]: "not valid JSON",
		`{"picks":[` + onePick + `,{"number":1.5,"stance":"no"}]}`:    "picks[1].number must be of type integer",
		`{"picks":[{"number":1,"stance":"maybe"}]}`:                   "picks[0].stance: enum",
		`{"picks":[` + strings.Repeat(onePick+",", 3) + `]}`:          "maxItems",
		`{"picks":[{"number":9,"stance":"for"}]}`:                     "use a number up to 5",
		`Like {"picks":[]}, so: {"picks":[{"number":1}]}`:             `lacks "stance"`,
		strings.Repeat("Words. ", 9000) + `{"picks":[{"number":[]}]}`: `lacks "stance"`,
	} {
		server := llmtest.New(t, llmtest.Sequence(llmtest.Text(text), llmtest.Text(goodPicks)))
		got, err := llm.Structured(t.Context(), server.Client().Chat, ask("Pick."), picksOutput())
		requests := server.Requests()
		if err != nil || encode(got) != goodPicks || len(requests) != 2 {
			t.Fatalf("%.80s gave %v, %v", text, got, err)
		}
		holds(t, requests[1].Last().Content, fault)
		if grown := requests[1].EstimateTokens() - requests[0].EstimateTokens(); grown > 1000 {
			t.Errorf("a repair added %d tokens", grown)
		}
	}
}

func TestRepairIsBoundedAndRepeatable(t *testing.T) {
	server := llmtest.New(t, llmtest.Sequence(llmtest.Text(`{"picks":[{"number":[],"stance":[],"note":[]}]}`)))
	out := picksOutput()
	out.Attempts = 12
	_, err := llm.Structured(t.Context(), server.Client().Chat, ask("Pick."), out)
	requests := server.Requests()
	if llm.Code(err) != llm.BadReply || len(requests) != out.Attempts {
		t.Fatalf("%v after %d requests", err, len(requests))
	}
	for _, r := range requests[2:] {
		if r.Text() != requests[1].Text() {
			t.Fatalf("one reply gave two repairs:\n%s\n%s", r.Text(), requests[1].Text())
		}
	}
	holds(t, requests[0].SchemaName()+requests[0].Text(), "picks",
		`{"picks":[{"number":integer,"stance":"for"|"against","note"?:string (a few words)}] (at most 2)}`)
}

func TestFailedCallIsNotRepaired(t *testing.T) {
	for code, reply := range map[string]llmtest.Reply{
		llm.Quota: llmtest.QuotaSpent(), llm.ContextOverflow: llmtest.Overflow(), llm.Length: {Text: goodPicks, Finish: "length"},
	} {
		server := llmtest.New(t, llmtest.Sequence(reply))
		if _, err := llm.Structured(t.Context(), server.Client().Chat, ask("Pick."), picksOutput()); llm.Code(err) != code || len(server.Requests()) != 1 {
			t.Errorf("want %s, got %v", code, err)
		}
	}
}

func TestSchemaBeyondAShapeIsShownWhole(t *testing.T) {
	server := llmtest.New(t, llmtest.Sequence(llmtest.Text(`{"a":1}`)))
	got, err := llm.Structured(t.Context(), server.Client().Chat, ask("Count."), llm.Output[map[string]int]{})
	holds(t, fmt.Sprint(got, err)+server.Requests()[0].Text(), "map[a:1] <nil>", `"additionalProperties":{"type":"integer"}`)
}

func TestConformRefusesAMisspeltArgument(t *testing.T) {
	_, err := llm.Conform(`{"number":1,"stance":"for","notes":"x"}`, llm.SchemaFor[pick]())
	holds(t, fmt.Sprint(err), `no field "notes"`, "note, number, stance")
	if _, err := llm.Conform("{}", &jsonschema.Schema{Ref: "#/missing"}); err == nil {
		t.Error("a broken schema passed")
	}
}
