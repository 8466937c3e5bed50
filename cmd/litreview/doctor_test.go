package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"litreview/internal/config"
	"litreview/internal/llm/llmtest"
	"litreview/internal/sourcetest"
	"litreview/review"
)

const doctorKey = "sk-test-71c0de55aa91"

func doctorModel(r llmtest.Request) llmtest.Reply {
	switch {
	case r.Model == "locked":
		return llmtest.Fail(401, "wrong key: "+r.Header.Get("Authorization"))
	case r.Model == "weak":
	case r.HasTool("look_up"):
		return llmtest.Calls(llmtest.Call("look_up", probeWord{"fever"}))
	case r.SchemaName() == "word":
		return llmtest.JSON(probeWord{"fever"})
	}
	return llmtest.Text("ready")
}

func TestDoctor(t *testing.T) {
	for name, c := range map[string]struct {
		args, settings, down string
		faults               string
		calls                int
	}{
		"no model":        {},
		"a sound model":   {args: "--model sound", calls: 3},
		"a weak model":    {args: "--model weak", faults: "model weak: tool calling;model weak: JSON;", calls: 4},
		"a wrong key":     {args: "--model locked,sound", faults: "model locked: a plain call;", calls: 4},
		"roles":           {settings: "model = 'sound'\n[roles]\njudge = ['other', 'sound']", calls: 6},
		"--model none":    {args: "--model none", settings: "model = 'sound'\nembedding_model = 'e'"},
		"no embeddings":   {settings: "embedding_model = 'e'", faults: "embedding model e;"},
		"a source down":   {args: "--timeout 300ms --source europepmc", down: sourcetest.EuropePMC, faults: "source europepmc;"},
		"a source left":   {args: "--source europepmc", down: sourcetest.ArXiv},
		"broken settings": {settings: "model = 'sound'\napi_key = " + doctorKey, faults: "settings;"},
		"a wrong setting": {settings: "model = 'sound'\ndepth = '" + doctorKey + "'", faults: "settings;"},
	} {
		t.Run(name, func(t *testing.T) {
			home, model := t.TempDir(), llmtest.New(t, doctorModel)
			for _, setting := range append(sourcetest.New(t, sourcetest.Options{Down: []string{c.down}}).Env(), "LITREVIEW_HOME="+home,
				"OPENAI_BASE_URL="+model.URL, "OPENAI_API_KEY="+doctorKey, "LITREVIEW_MODEL=", "LITREVIEW_EMBEDDING_MODEL=") {
				name, value, _ := strings.Cut(setting, "=")
				t.Setenv(name, value)
			}
			if err := os.WriteFile(filepath.Join(home, config.FileName), []byte(c.settings), 0o600); err != nil {
				t.Fatal(err)
			}
			var out strings.Builder
			a := &app{stdout: &out, stderr: &out}
			root := a.root()
			root.SetArgs(strings.Fields("doctor --format json " + c.args))
			code := a.exit(t.Context(), root.ExecuteContext(t.Context()))
			var result struct {
				OK     bool
				Checks []diagnosis
			}
			if err := json.Unmarshal([]byte(out.String()), &result); err != nil {
				t.Fatal(err, out.String())
			}
			faults := ""
			for _, d := range result.Checks {
				if d.isFault() && d.Mend != "" {
					faults += d.Check + ";"
				}
			}
			if faults != c.faults || result.OK != (faults == "") || (code == exitNothing) == result.OK || len(model.Requests()) != c.calls || strings.Contains(out.String(), doctorKey) {
				t.Errorf("exit %d after %d calls: %s", code, len(model.Requests()), out.String())
			}
		})
	}
}

func TestModelFlagsOutrankSettings(t *testing.T) {
	settings := config.Settings{Model: "a,b", Roles: map[string][]string{"judge": {"j"}}}
	for args, want := range map[string][][]string{
		"":                        {{"a", "b"}, {"j"}},
		"--model m":               {{"m"}, {"m"}},
		"--model none":            {nil, nil},
		"--role write=w,v":        {{"w", "v"}, {"j"}},
		"--model m --price 1,2,3": {{"m"}, {"m"}},
		"--role judge":            nil,
		"--price 1":               nil,
		"--price m=1,x":           nil,
	} {
		var o modelOptions
		var request review.Request
		cmd := new(cobra.Command)
		o.register(cmd, &request)
		if err := cmd.ParseFlags(strings.Fields(args)); err != nil {
			t.Fatal(err)
		}
		var got [][]string
		if err := o.prepare(cmd, settings, &request); err == nil {
			got = [][]string{request.Models.For(review.Writer), request.Models.For(review.Judge)}
		}
		if !reflect.DeepEqual(got, want) || strings.HasSuffix(args, "1,2,3") && request.Models.Prices["m"] != (review.Price{Input: 1, Output: 2, Cached: 3}) {
			t.Errorf("%q gives %+v", args, request.Models)
		}
	}
}
