package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strings"

	"golang.org/x/term"

	"litreview/internal/render"
	"litreview/review"
	"litreview/sources"
)

var errAbandoned = errors.New("the edit was abandoned")

func (p prompt) complain(what string, err error) {
	fmt.Fprintf(p.screen, "%s: %s\n", what, render.Plain(err.Error()))
}

// checkEdit refuses queries that the run would refuse.
func checkEdit(proposal review.Proposal, queries []sources.Query) error {
	if len(queries) == 0 {
		return errors.New("none was left: answer n to reject the plan")
	}
	return review.Request{Question: proposal.Question, Queries: queries}.Validate()
}

// editHere offers each query on a line that can be edited, and then empty lines for more.
func (p prompt) editHere(ctx context.Context, proposal review.Proposal) ([]sources.Query, error) {
	fmt.Fprintln(p.screen, "Enter keeps a line. An empty one drops its query, or ends the list. Ctrl-C goes back.")
	state, err := term.MakeRaw(int(p.keys.Fd()))
	if err != nil {
		return nil, err
	}
	defer func() { _ = term.Restore(int(p.keys.Fd()), state) }() // only a terminal that has gone refuses
	keys := &keyboard{ctx: ctx, keys: p.keys}
	editor := term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{keys, p.screen}, "")
	var queries []sources.Query
	for i := 0; ; i++ {
		if columns, rows, err := term.GetSize(int(p.screen.Fd())); err == nil && columns > 0 {
			_ = editor.SetSize(columns, rows) // a screen that cannot be written fails the read as well
		}
		editor.SetPrompt(fmt.Sprintf("%d> ", len(queries)+1))
		text := ""
		if i < len(proposal.Queries) {
			text = render.Plain(proposal.Queries[i].String())
		}
		switch q, err := editLine(editor, keys, text); {
		case err != nil:
			fmt.Fprint(p.screen, "\r\n")
			return nil, errAbandoned
		case q != nil:
			queries = append(queries, *q)
		case text == "":
			return queries, checkEdit(proposal, queries)
		}
	}
}

// editLine offers text until it parses. It returns nil for a line left empty.
func editLine(editor *term.Terminal, keys *keyboard, text string) (*sources.Query, error) {
	for {
		keys.typed.Reset(text)
		var err error
		if text, err = editor.ReadLine(); err != nil || strings.TrimSpace(text) == "" {
			return nil, err
		}
		q, err := sources.ParseQuery(text)
		if err == nil {
			return &q, nil
		}
		fmt.Fprintln(editor, render.Plain(err.Error()))
	}
}

// editInEditor opens the plan in the user's editor, and again for as long as it does not parse.
func (p prompt) editInEditor(ctx context.Context, proposal review.Proposal) ([]sources.Query, error) {
	file, err := os.CreateTemp("", "litreview-queries-*.txt")
	if err != nil {
		return nil, err
	}
	defer os.Remove(file.Name())
	_, err = file.WriteString("# Write a query on each line. Lines that begin with # are ignored.\n" + planText(proposal))
	if err := cmp.Or(err, file.Close()); err != nil {
		return nil, err
	}
	for {
		editor := editorCommand(ctx, file.Name())
		editor.Stdin, editor.Stdout, editor.Stderr = p.keys, p.screen, p.screen
		if err := editor.Run(); err != nil {
			return nil, fmt.Errorf("the editor failed (%w): check $VISUAL and $EDITOR", err)
		}
		queries, err := readQueriesFile(file.Name())
		if errors.Is(err, errNoQueries) {
			return nil, checkEdit(proposal, nil)
		}
		if err = cmp.Or(err, checkEdit(proposal, queries)); err == nil {
			return queries, nil
		}
		p.complain("Not accepted", err)
		if again, err := p.ask(ctx, "Edit again? [Y/n] "); err != nil || strings.HasPrefix(again, "n") {
			return nil, errAbandoned
		}
	}
}

func readQueriesFile(path string) ([]sources.Query, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return readQueries(file)
}

// editorCommand reads $VISUAL or $EDITOR as Git does: as a command that may have arguments.
func editorCommand(ctx context.Context, path string) *exec.Cmd {
	editor := cmp.Or(strings.TrimSpace(os.Getenv("VISUAL")), strings.TrimSpace(os.Getenv("EDITOR")))
	if runtime.GOOS == "windows" {
		words := strings.Fields(cmp.Or(editor, "notepad"))
		return exec.CommandContext(ctx, words[0], append(words[1:], path)...)
	}
	return exec.CommandContext(ctx, "sh", "-c", cmp.Or(editor, "vi")+` "$1"`, "sh", path)
}
