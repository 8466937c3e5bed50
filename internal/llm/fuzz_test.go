package llm

import (
	"encoding/json"
	"flag"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"pgregory.net/rapid"
)

func seed(t *testing.T) {
	if flag.Lookup("rapid.seed").Value.String() == "0" {
		if err := flag.Set("rapid.seed", "1"); err != nil {
			t.Fatal(err)
		}
	}
}

func TestStreamIsWholeOrAnError(t *testing.T) {
	seed(t)
	rapid.Check(t, func(t *rapid.T) {
		pieces := rapid.SliceOfN(rapid.String(), 1, 8).Draw(t, "pieces")
		var events string
		for _, piece := range pieces {
			events += `data: {"choices":[{"delta":{"content":` + string(mustJSON(piece)) + "}}]}\n\n"
		}
		events = strings.ReplaceAll(events+strings.TrimSpace(stop), "\n\n", rapid.SampledFrom([]string{"\n\n", "\r\n\r\n", "\n"}).Draw(t, "gap"))

		var whole, cut stream
		if err := whole.read(iotest.OneByteReader(strings.NewReader(events)), func() {}); err != nil || whole.message.fields.text("content") != strings.Join(pieces, "") {
			t.Fatalf("read %q, %v", whole.message.fields.text("content"), err)
		}
		if at := rapid.IntRange(0, len(events)-1).Draw(t, "cut"); cut.read(strings.NewReader(events[:at]), func() {}) == nil {
			t.Fatalf("%q passed as whole", events[:at])
		}
	})
}

func FuzzStream(f *testing.F) {
	f.Add(token + stop + "data: [DONE]\n\n")
	f.Add(`data: {"choices":[{"delta":{"reasoning_details":[{"type":"t","text":"a"},null],"tool_calls":[{"index":0,"function":{"name":"f","arguments":"{"}}]}}]}` + "\n\n" + stop)
	f.Add(`{"choices":[{"message":{"content":[{"type":"text","text":"a"}]}}],"usage":{"prompt_tokens":3}}`)
	f.Add("event: error\ndata: [{\"error\":{\"code\":429}}]\n\n")
	f.Fuzz(func(t *testing.T, body string) {
		var s stream
		if s.read(strings.NewReader(body), func() {}) != nil || s.verdict() != nil {
			return
		}
		whole := s.message.whole(1)
		if !json.Valid(whole.history) || !json.Valid(whole.plain) || s.usage.Cached > s.usage.Input || s.usage.Output < 0 {
			t.Errorf("accepted %s with %+v", whole.history, s.usage)
		}
		if !strings.Contains(body, "{") || s.finish != "" && !wholeFinish(s.finish) {
			t.Errorf("accepted an unfinished reply")
		}
	})
}

type tree struct {
	Text  string   `json:"text"`
	Items []string `json:"items"`
}

func TestWrappedJSONIsFoundAndCutJSONIsNot(t *testing.T) {
	seed(t)
	r, err := newReader(SchemaFor[tree](), true)
	if err != nil {
		t.Fatal(err)
	}
	text := rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{"}", `\`, `"`, ",]", "```", "<think>", "a </think> b", "</think>{", "<think>a</think>", `{"text":"","items":[]}`}))
	rapid.Check(t, func(t *rapid.T) {
		want := tree{text.Draw(t, "text"), append([]string{}, rapid.SliceOf(text).Draw(t, "items")...)}
		before := rapid.SampledFrom([]string{"", "Here [1] it is:\n```json\n", "Range [0, 1) {sic}: ", "<think>{\"a\":</think>"}).Draw(t, "before")
		value := string(mustJSON(want))
		var got tree
		data, err := r.read(before + value + rapid.SampledFrom([]string{"", "\n```", " See [2]."}).Draw(t, "after"))
		if err != nil || json.Unmarshal(data, &got) != nil || got.Text != want.Text || !slices.Equal(got.Items, want.Items) {
			t.Fatalf("got %s, %v", data, err)
		}
		if data, err := r.read(before + value[:rapid.IntRange(0, len(value)-1).Draw(t, "cut")]); err == nil {
			t.Fatalf("a cut value gave %s", data)
		}
	})
}

func FuzzExtract(f *testing.F) {
	r, err := newReader(SchemaFor[tree](), true)
	if err != nil {
		f.Fatal(err)
	}
	f.Add("<think>a</think>```json\n{\"text\":1,\"items\":\"[\\\"a\\\"]\",}\n```")
	f.Add(`"{\"text\":\"a\",\"items\":null}"`)
	f.Add(`[1] {"text":"a\n","items":[2],"more":{}}`)
	f.Fuzz(func(t *testing.T, text string) {
		data, err := r.read(text)
		if err != nil {
			return
		}
		var got tree
		if err := json.Unmarshal(data, &got); err != nil || got.Items == nil {
			t.Errorf("accepted %s: %v", data, err)
		}
	})
}
