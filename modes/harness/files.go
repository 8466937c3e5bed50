package harness

import (
	"context"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"litreview/internal/agent"
	"litreview/internal/prompt"
	"litreview/internal/tools"
	"litreview/internal/workspace"
	"litreview/review"
)

type (
	pathArgs struct {
		Path string `json:"path"`
	}
	readFileArgs struct {
		Path   string `json:"path"`
		Offset int    `json:"offset,omitempty"`
	}
	writeFileArgs struct {
		Path    string `json:"path"`
		Content string `json:"content"`
	}
	editFileArgs struct {
		Path string `json:"path"`
		Old  string `json:"old"`
		New  string `json:"new"`
	}
	globArgs struct {
		Pattern string `json:"pattern"`
	}
	grepArgs struct {
		Pattern string `json:"pattern"`
		Path    string `json:"path,omitempty"`
	}
)

var (
	lsSpec        = tools.Spec[pathArgs]{Name: "ls", Description: "List a folder."}
	readFileSpec  = tools.Spec[readFileArgs]{Name: "read_file", Description: "Read a file from a line on."}
	writeFileSpec = tools.Spec[writeFileArgs]{Name: "write_file", Description: "Write a note."}
	editFileSpec  = tools.Spec[editFileArgs]{Name: "edit_file", Description: "Replace text in a note."}
	deleteSpec    = tools.Spec[pathArgs]{Name: "delete", Description: "Delete a note."}
	globSpec      = tools.Spec[globArgs]{Name: "glob", Description: "Find files by name."}
	grepSpec      = tools.Spec[grepArgs]{Name: "grep", Description: "Find lines by regular expression."}
)

// fileTool returns a tool that needs nothing but the workspace.
func fileTool[Args any](spec tools.Spec[Args], run func(Args) (agent.Result, error)) agent.Tool {
	return agent.NewTool(spec, func(_ context.Context, _ *review.Run, args Args) (agent.Result, error) { return run(args) }).Stateful()
}

func (m *member) readingTools() []agent.Tool {
	return []agent.Tool{fileTool(readFileSpec, m.readFile), fileTool(grepSpec, m.grep)}
}

func (m *member) fileTools() []agent.Tool {
	return append(m.readingTools(),
		fileTool(lsSpec, m.ls), fileTool(globSpec, m.glob),
		fileTool(writeFileSpec, m.writeFile), fileTool(editFileSpec, m.editFile), fileTool(deleteSpec, m.delete),
	)
}

func (m *member) ls(args pathArgs) (agent.Result, error) {
	folder, err := workspace.Clean(args.Path)
	if err != nil {
		return agent.Result{}, err
	}
	names, err := m.files.Under(folder)
	for i, name := range names {
		if entry, _, isFolder := strings.Cut(strings.TrimPrefix(name, folder+"/"), "/"); isFolder {
			names[i] = path.Join(folder, entry) + "/"
		}
	}
	return listing(slices.Compact(names)), err
}

func (m *member) glob(args globArgs) (agent.Result, error) {
	names, err := m.files.Glob(args.Pattern)
	return listing(names), err
}

func listing(names []string) agent.Result {
	if len(names) == 0 {
		return agent.Result{Text: "No files."}
	}
	return agent.Result{Text: strings.Join(names, "\n")}
}

// maxLine is how many characters of one line are shown.
const maxLine = 1500

// lines returns a file's lines. Those of an agent's own file are set in, so that
// a handle that it wrote there never passes for one that it was shown.
func lines(file workspace.File) []string {
	all := strings.Split(strings.TrimSuffix(file.Text, "\n"), "\n")
	for i, line := range all {
		if len(line) > maxLine {
			all[i] = prompt.Clip(line, maxLine)
		}
		if !file.ReadOnly && strings.HasPrefix(all[i], "[") {
			all[i] = " " + all[i]
		}
	}
	return all
}

func (m *member) readFile(args readFileArgs) (agent.Result, error) {
	file, err := m.files.Read(args.Path)
	return agent.Result{Text: agent.Page(lines(file), args.Offset), Passages: file.ReadOnly}, err
}

const (
	maxPattern = 500
	maxMatches = 40
)

func (m *member) grep(args grepArgs) (agent.Result, error) {
	if len(args.Pattern) > maxPattern {
		return agent.Result{}, fmt.Errorf("a pattern has at most %d characters", maxPattern)
	}
	pattern, err := regexp.Compile("(?i)" + args.Pattern)
	if err != nil {
		return agent.Result{}, fmt.Errorf("%w: put a backslash before any of ([*+?", err)
	}
	names, err := m.files.Under(args.Path)
	var found []string
	matches := 0
	for _, name := range names {
		file, _ := m.files.Read(name) // it was just listed
		matching := slices.DeleteFunc(lines(file), func(line string) bool { return !pattern.MatchString(line) })
		if len(matching) > 0 && matches < maxMatches {
			found = append(append(found, "In "+name+":"), matching[:min(len(matching), maxMatches-matches)]...)
		}
		matches += len(matching)
	}
	switch {
	case matches == 0:
		found = []string{"No line matches."}
	case matches > maxMatches:
		found = append(found, fmt.Sprintf("(%d more lines match: narrow the pattern or the path)", matches-maxMatches))
	}
	return agent.Result{Text: strings.Join(found, "\n"), Passages: true}, err
}

func (m *member) writeFile(args writeFileArgs) (agent.Result, error) {
	return agent.Result{Text: "Written."}, m.files.Write(args.Path, args.Content)
}

func (m *member) editFile(args editFileArgs) (agent.Result, error) {
	file, err := m.files.Read(args.Path)
	if err != nil {
		return agent.Result{}, err
	}
	if !file.ReadOnly && (args.Old == "" || strings.Count(file.Text, args.Old) != 1) {
		return agent.Result{}, errors.New("old must stand in the file exactly once: read it, and copy a longer piece")
	}
	return m.writeFile(writeFileArgs{Path: args.Path, Content: strings.Replace(file.Text, args.Old, args.New, 1)})
}

func (m *member) delete(args pathArgs) (agent.Result, error) {
	return agent.Result{Text: "Deleted."}, m.files.Delete(args.Path)
}
