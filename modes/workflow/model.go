package workflow

import (
	"context"
	"embed"
	"encoding/json"
	"errors"

	"github.com/google/jsonschema-go/jsonschema"

	"litreview/internal/llm"
	"litreview/internal/locale"
	"litreview/internal/prompt"
	"litreview/internal/topic"
	"litreview/review"
)

//go:embed prompts/*.tmpl
var promptFiles embed.FS

var templates = prompt.Parse(promptFiles, "prompts/*.tmpl")

// parallelCalls bounds a node's fan-out over a model.
const parallelCalls = 16

// newPrompt fills the system and the user template of a task.
func newPrompt[T any](task string, data T) review.Prompt {
	return review.Prompt{Messages: []review.Message{
		{Role: review.FromSystem, Content: prompt.Fill(templates, task+".system", data)},
		{Role: review.FromUser, Content: prompt.Fill(templates, task+".user", data)},
	}}
}

// shapeTokens is room for a reply's schema, which is added to each prompt.
const shapeTokens = 300

func fits(run *review.Run, p review.Prompt) bool {
	return p.Tokens()+shapeTokens <= run.Request().Models.PromptRoom()
}

// shape describes a reply of type T. tighten adds the bounds that keep a small model from running on.
func shape[T any](name string, tighten func(fields map[string]*jsonschema.Schema), check func(T) error) review.Shape[T] {
	schema := llm.SchemaFor[T]()
	tighten(schema.Properties)
	encoded, err := json.Marshal(schema)
	if err != nil {
		panic(err) // the schemas are part of the program
	}
	return review.Shape[T]{Name: name, Schema: encoded, Check: check}
}

// consult asks a role's model. If it has none, or the model fails, ok is false: the
// step then falls to the built-in engine, and the report says so. The error ends the run.
func consult[T any](ctx context.Context, run *review.Run, role review.Role, p review.Prompt, s review.Shape[T]) (value T, ok bool, err error) {
	value, err = review.Generate(ctx, run, role, p, s)
	switch {
	case err == nil || review.MustStop(err):
		return value, err == nil, err
	case !errors.Is(err, review.ErrNoModel) && !errors.Is(err, review.ErrBudget):
		fallBack(run, role, err.Error())
	}
	return value, false, nil
}

func fallBack(run *review.Run, role review.Role, reason string) {
	words := locale.For(locale.Detect(run.Request().Question))
	run.Warn(review.ModelFailed, words.Text("fallback."+string(role), reason))
}

// language tells a writer which language to use, where that is not plain.
func language(question string) string {
	switch {
	case locale.Detect(question) == locale.Chinese:
		return " in Chinese"
	case !topic.Searchable(question):
		return " in the language of " + `"` + prompt.Clip(question, 80) + `"`
	}
	return ""
}
