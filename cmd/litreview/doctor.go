package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"litreview/internal/config"
	"litreview/internal/llm"
	"litreview/internal/render"
	"litreview/internal/store"
	"litreview/sources"
)

// A diagnosis is the outcome of one of doctor's checks.
type diagnosis struct {
	Check string `json:"check"`
	// Status is "ok", "fault", or "skipped" for what is not set up and need not be.
	Status string `json:"status"`
	Detail string `json:"detail"`
	Mend   string `json:"mend,omitempty"`
}

func diagnose(check, detail string, err error, mend string) diagnosis {
	if err != nil {
		return diagnosis{check, "fault", err.Error(), mend}
	}
	return diagnosis{check, "ok", detail, ""}
}

func (d diagnosis) isFault() bool { return d.Status == "fault" }

type doctorOptions struct {
	researchOptions
	format textOrJSON
	wait   time.Duration
}

func (a *app) doctorCommand() *cobra.Command {
	var o doctorOptions
	var unread error
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Check the settings, the sources and the models, and say how to mend them",
		Long: "Check the settings, the sources and the models, and say how to mend them.\n\n" +
			"It makes one search of each source, and three short calls to each model that you have named. It exits with 4 if it finds a fault.",
		Args: cobra.NoArgs,
		// Settings that cannot be read are a finding here, and not an error.
		PersistentPreRun: func(*cobra.Command, []string) {
			a.started = true
			a.settings, unread = config.Load()
		},
		RunE: func(cmd *cobra.Command, _ []string) error {
			if o.wait <= 0 {
				return usagef("--timeout must be more than zero, such as 30s")
			}
			if typed := o.sources; len(typed.names) > 0 {
				if err := typed.prepare(nil); err != nil {
					return err
				}
			}
			found := a.examine(cmd, o, unread)
			if err := cmd.Context().Err(); err != nil {
				return err
			}
			return a.writeDiagnoses(found, o.format)
		},
	}
	o.format.register(cmd)
	cmd.Flags().StringVar(&o.models.model, "model", "", "check these models, parted by commas, in place of those in the settings")
	cmd.Flags().StringSliceVar(&o.sources.names, "source", nil, "check these sources, in place of those in the settings")
	cmd.Flags().DurationVar(&o.wait, "timeout", 2*time.Minute, "wait at most this long for each answer")
	complete(cmd, "source", sourceNames...)
	return cmd
}

// examine runs the checks. With faulty settings it calls nothing, since the addresses may not be those meant.
func (a *app) examine(cmd *cobra.Command, o doctorOptions, unread error) []diagnosis {
	ctx := cmd.Context()
	if unread == nil {
		o.request.Question = "doctor"
		prepared := a.prepareResearch(cmd, &o.researchOptions)
		_, modeErr := openMode(o.mode)
		unread = cmp.Or(prepared, modeErr, o.request.Validate())
	}
	found := []diagnosis{diagnose("settings", "from the environment and "+config.FileName, unread, "correct that setting, and run doctor again")}
	if a.settings.Home != "" {
		found = append(found, diagnose("store", a.settings.Home, checkStore(ctx, a.settings.Home), "set LITREVIEW_HOME to a folder that you can write to"))
	}
	if unread == nil {
		found = slices.Concat(found, a.examineSources(ctx, o), a.examineModels(ctx, o))
	}
	if path, err := exec.LookPath("pandoc"); err == nil {
		return append(found, diagnose("pandoc", path, nil, ""))
	}
	return append(found, diagnosis{"pandoc", "skipped", "not installed", "install it from pandoc.org, if you want to turn a report into a Word file"})
}

func checkStore(ctx context.Context, home string) error {
	st, err := store.Open(ctx, home)
	if err != nil {
		return err
	}
	defer st.Close()
	if _, err := st.List(ctx, 1); err != nil {
		return err
	}
	file, err := os.OpenFile(st.Path()+".doctor", os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	return errors.Join(file.Close(), os.Remove(file.Name()))
}

// answerWithin runs a check, and words its running out of time.
func answerWithin(ctx context.Context, wait time.Duration, check func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, wait)
	defer cancel()
	err := check(ctx)
	if err != nil && ctx.Err() != nil {
		return fmt.Errorf("no answer within %s", wait)
	}
	return err
}

func (a *app) examineSources(ctx context.Context, o doctorOptions) []diagnosis {
	found := make([]diagnosis, len(o.sources.names))
	var searches sync.WaitGroup
	for i, name := range o.sources.names {
		searches.Go(func() {
			opened, err := a.openSources(sourceOptions{names: []string{name}})
			if err == nil {
				err = answerWithin(ctx, o.wait, func(ctx context.Context) error {
					_, err := opened[0].Search(ctx, sources.Query{Concepts: []sources.Concept{{Terms: []string{"trial"}}}}, 1)
					return err
				})
			}
			found[i] = diagnose("source "+name, "answers a search", err, "check the network, any proxy and the source's address, or leave it out with --source")
		})
	}
	searches.Wait()
	return found
}

func (a *app) examineModels(ctx context.Context, o doctorOptions) []diagnosis {
	models := o.request.Models
	names := slices.Concat(append(slices.Collect(maps.Values(models.Roles)), models.Default)...)
	slices.Sort(names)
	embedder := a.settings.EmbeddingModel
	if o.models.model == "none" {
		embedder = ""
	}
	var found []diagnosis
	if len(names) == 0 {
		found = append(found, diagnosis{"model", "skipped", "none is named, so the built-in engine runs", "for written reviews, pass --model or set LITREVIEW_MODEL"})
		if embedder == "" {
			return found
		}
	}
	client, err := llm.New(llm.Options{BaseURL: a.settings.BaseURL, APIKey: a.settings.APIKey, RequestsPerMinute: a.settings.RequestsPerMinute, Attempts: 2})
	if err != nil {
		return append(found, diagnose("model server", "", err, "correct that setting, and run doctor again"))
	}
	for _, model := range slices.Compact(names) {
		for i, p := range probes {
			err := answerWithin(ctx, o.wait, func(ctx context.Context) error { return p.run(ctx, client, model) })
			found = append(found, diagnose("model "+model+": "+p.name, "works at "+client.BaseURL(), err, p.mend))
			if i == 0 && err != nil {
				break // the others would fail for the same reason
			}
		}
	}
	if embedder != "" {
		err := answerWithin(ctx, o.wait, func(ctx context.Context) error {
			_, _, err := client.Embed(ctx, embedder, []string{"a trial"})
			return err
		})
		found = append(found, diagnose("embedding model "+embedder, "works at "+client.BaseURL(), err, "set LITREVIEW_EMBEDDING_MODEL to one that the server has, or unset it"))
	}
	return found
}

// probes are the things that a run asks of a model.
var probes = []struct {
	name, mend string
	run        func(ctx context.Context, client *llm.Client, model string) error
}{
	{"a plain call", "check the model's name, OPENAI_BASE_URL and OPENAI_API_KEY; a slow server may need a longer --timeout", probePlain},
	{"tool calling", "use --mode workflow, which needs none, or turn it on: --jinja in llama.cpp, --enable-auto-tool-choice in vLLM", probeTools},
	{"JSON", "use a more capable model: with this one, steps will fall to the built-in engine", probeJSON},
}

func probeRequest(model, text string) llm.Request {
	const roomToThink = 2048
	return llm.Request{Model: model, MaxOutputTokens: roomToThink, Messages: []llm.Message{{Role: llm.User, Content: text}}}
}

func probePlain(ctx context.Context, client *llm.Client, model string) error {
	_, err := client.Chat(ctx, probeRequest(model, "Reply with one word: ready"))
	return err
}

type probeWord struct {
	Word string `json:"word"`
}

func probeTools(ctx context.Context, client *llm.Client, model string) error {
	request := probeRequest(model, `Use the tool to look up the word "fever".`)
	request.Tools = []llm.Tool{{
		Name: "look_up", Description: "Look up a word.",
		Schema: []byte(`{"type":"object","properties":{"word":{"type":"string"}},"required":["word"]}`),
	}}
	reply, err := client.Chat(ctx, request)
	if err != nil {
		return err
	}
	calls := reply.Message.ToolCalls
	if len(calls) == 0 || calls[0].Name != "look_up" {
		return errors.New("it did not call the tool that it was asked to")
	}
	if _, err := llm.Conform(calls[0].Arguments, llm.SchemaFor[probeWord]()); err != nil {
		return fmt.Errorf("its arguments cannot be used: %w", err)
	}
	return nil
}

func probeJSON(ctx context.Context, client *llm.Client, model string) error {
	_, err := llm.Structured(ctx, client.Chat, probeRequest(model, `Give the word "fever".`), llm.Output[probeWord]{Name: "word"})
	return err
}

func (a *app) writeDiagnoses(found []diagnosis, format textOrJSON) (err error) {
	var text strings.Builder
	for i := range found {
		d := &found[i]
		if key := a.settings.APIKey; len(key) >= minSecret { // it may have been pasted into another setting
			d.Check, d.Detail = strings.ReplaceAll(d.Check, key, "[key]"), strings.ReplaceAll(d.Detail, key, "[key]")
		}
		fmt.Fprintf(&text, "%-7s  %s: %s\n", d.Status, render.Plain(d.Check), render.Plain(d.Detail))
		if d.Mend != "" {
			fmt.Fprintf(&text, "%-7s  → %s\n", "", d.Mend)
		}
	}
	faulty := slices.ContainsFunc(found, diagnosis.isFault)
	if format.json {
		err = render.JSON(a.stdout, struct {
			OK     bool        `json:"ok"`
			Checks []diagnosis `json:"checks"`
		}{!faulty, found})
	} else {
		err = a.write("", []byte(text.String()))
	}
	if err == nil && faulty {
		return errFindings
	}
	return err
}

// minSecret is the length below which a key is a placeholder, such as "ollama".
const minSecret = 8
