package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"

	"litreview/internal/progress"
	"litreview/review"
	"litreview/sources"
)

// A prompt puts proposals to the person at a terminal.
type prompt struct {
	keys, screen *os.File
	display      *progress.Display
}

// prompter returns a prompt if both stdin and stderr are terminals.
func (a *app) prompter(display *progress.Display) (prompt, bool) {
	keys, ok := a.stdin.(*os.File)
	ok = ok && term.IsTerminal(int(keys.Fd())) && term.IsTerminal(int(os.Stderr.Fd()))
	return prompt{keys: keys, screen: os.Stderr, display: display}, ok
}

const menu = `
  y  approve these      a  approve these and all to come
  e  edit here          v  edit in $EDITOR
  n  reject             l  leave for later
`

// approve is a [review.Approver]. No answer is the default, so that a stray Enter approves nothing.
func (p prompt) approve(ctx context.Context, proposal review.Proposal) (review.Answer, error) {
	defer p.display.Hold()()
	fmt.Fprint(p.screen, "\n", planText(proposal), menu)
	for {
		choice, err := p.ask(ctx, "Search? [y/a/e/v/n/l] ")
		if errors.Is(err, io.EOF) {
			return review.Answer{}, review.ErrPaused
		} else if err != nil {
			return review.Answer{}, err
		}
		var edited []sources.Query
		switch choice {
		case "y", "yes":
			return review.Answer{}, nil
		case "a", "all":
			return review.Answer{Rest: true}, nil
		case "n", "no":
			return review.Answer{Reject: true}, nil
		case "l", "later":
			return review.Answer{}, review.ErrPaused
		case "e", "edit":
			edited, err = p.editHere(ctx, proposal)
		case "v":
			edited, err = p.editInEditor(ctx, proposal)
		default:
			continue
		}
		if err == nil {
			return review.Answer{Queries: edited, Revise: true}, nil
		}
		if ctx.Err() != nil {
			return review.Answer{}, ctx.Err()
		}
		p.complain("The queries are unchanged", err)
	}
}

// ask returns a line's answer, in lower case.
func (p prompt) ask(ctx context.Context, question string) (string, error) {
	fmt.Fprint(p.screen, question)
	keys := keyboard{ctx: ctx, keys: p.keys}
	var line []byte
	for key := make([]byte, 1); ; line = append(line, key[0]) {
		if _, err := keys.Read(key); err != nil {
			fmt.Fprintln(p.screen)
			return "", cmp.Or(ctx.Err(), err)
		}
		if key[0] == '\n' {
			return strings.ToLower(strings.TrimSpace(string(line))), nil
		}
	}
}

// A keyboard reads a byte at a time, so that nothing typed ahead is lost, and gives up when its context ends.
type keyboard struct {
	ctx  context.Context
	keys io.Reader
	// typed is read first, as if it had been typed.
	typed strings.Reader
}

func (k *keyboard) Read(into []byte) (int, error) {
	if k.typed.Len() > 0 {
		return k.typed.Read(into)
	}
	key, read := make([]byte, 1), make(chan error, 1)
	go func() {
		_, err := io.ReadFull(k.keys, key)
		read <- err
	}()
	select {
	case err := <-read:
		if err != nil {
			return 0, err
		}
		return copy(into, key), nil
	case <-k.ctx.Done():
		return 0, k.ctx.Err()
	}
}
