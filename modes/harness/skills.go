package harness

import (
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"litreview/internal/agent"
	"litreview/internal/terms"
	"litreview/internal/tools"
	"litreview/review"
)

//go:embed skills/*/SKILL.md
var skillFiles embed.FS

// A skill is a SKILL.md: advice, under a header that says when it applies and which tools it uses.
// It is only ever text in a prompt, so it cannot widen a permission.
type skill struct {
	Name        string `yaml:"name"`
	Description string `yaml:"description"`
	// Tools lists the tools that it needs, and When the words of a question that call for it.
	Tools []string `yaml:"tools"`
	When  []string `yaml:"when"`
	Body  string   `yaml:"-"`
}

const maxSkill = 8 << 10

func parseSkill(text string) (skill, error) {
	var s skill
	text = strings.ReplaceAll(text, "\r\n", "\n")
	header, body, found := strings.Cut(strings.TrimPrefix(text, "---\n"), "\n---")
	switch {
	case len(text) > maxSkill:
		return s, fmt.Errorf("it is over %d KB, and would be sent with every turn", maxSkill>>10)
	case !found || !strings.HasPrefix(text, "---\n"):
		return s, errors.New("it must begin with a header between two lines of ---")
	}
	if err := yaml.Unmarshal([]byte(header), &s); err != nil {
		return s, err
	}
	if s.Body = strings.TrimSpace(body); s.Name == "" || s.Description == "" || s.Body == "" {
		return s, errors.New("it needs a name, a description and some advice")
	}
	return s, nil
}

// A shelf is a run's skills: those given from the start, and those that may be loaded.
type shelf struct{ chosen, offered []skill }

type skillError struct{ error }

func (skillError) Is(target error) bool { return target == review.ErrInvalid }

func newShelf(run *review.Run) (shelf, error) {
	var all []skill
	var names []string
	paths, err := fs.Glob(skillFiles, "skills/*/SKILL.md")
	for _, path := range paths {
		text, readErr := skillFiles.ReadFile(path)
		s, parseErr := parseSkill(string(text))
		all, names, err = append(all, s), append(names, s.Name), cmp.Or(err, readErr, parseErr)
	}
	if err != nil {
		return shelf{}, err
	}
	var sh shelf
	asked := run.Request().Loop.Skills
	for _, wanted := range asked {
		s, err := parseSkill(wanted.Text)
		if i := slices.Index(names, wanted.Name); wanted.Text == "" && i >= 0 {
			s, err = all[i], nil
		} else if wanted.Text == "" {
			err = fmt.Errorf("name %s, or a folder with a SKILL.md", strings.Join(names, ", "))
		}
		if err != nil {
			return shelf{}, skillError{fmt.Errorf("cannot use the skill %q: %w", wanted.Name, err)}
		}
		sh.chosen = append(sh.chosen, s.within(run))
	}
	question := terms.Stems(run.Request().Question)
	for _, s := range all {
		switch {
		case slices.ContainsFunc(sh.chosen, func(c skill) bool { return c.Name == s.Name }):
		case len(asked) == 0 && slices.ContainsFunc(s.When, func(word string) bool { return slices.Contains(question, terms.Stem(word)) }):
			sh.chosen = append(sh.chosen, s.within(run))
		default:
			sh.offered = append(sh.offered, s.within(run))
		}
	}
	return sh, nil
}

// within says in a skill's advice which of its tools a run denies.
func (s skill) within(run *review.Run) skill {
	for _, tool := range s.Tools {
		if agent.Permission(run, tool) == review.Deny {
			s.Body += "\n" + tool + " is not allowed in this run: do without it."
		}
	}
	return s
}

type skillArgs struct {
	Name string `json:"name"`
}

func (sh shelf) tool() agent.Tool {
	spec := tools.Spec[skillArgs]{Name: "skill", Description: "Load a skill."}
	return agent.NewTool(spec, func(_ context.Context, _ *review.Run, args skillArgs) (agent.Result, error) {
		var names []string
		for _, s := range sh.offered {
			if names = append(names, s.Name); s.Name == args.Name {
				return agent.Result{Text: s.Body, Stays: true}, nil
			}
		}
		return agent.Result{}, fmt.Errorf("the skills that can be loaded are %s", strings.Join(names, ", "))
	})
}
