package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"litreview/internal/sourcetest"
	"litreview/internal/testenv"
)

// A terminal is a tmux server of the test's own, in which the program asks for approval.
type terminal struct {
	t      *testing.T
	socket string
	env    []string
}

func askInTerminal(t *testing.T, env ...string) (terminal, *sourcetest.Server) {
	t.Parallel()
	testenv.Program(t, "tmux")
	u, server := newUserOf(t, sourcetest.Options{})
	dir := must(os.MkdirTemp("", "tmux"))(t) // a socket's path must be short
	term := terminal{t, filepath.Join(dir, "s"), slices.Concat(u.env, env, []string{"LANG=C.UTF-8"})}
	const script = `trap : INT; "$0" ask --approve -o "$HOME/review.md" "$1"; echo "exit $?"; read end`
	term.tmux("new-session", "-d", "-x", "100", "-y", "150", "sh", "-c", script, binary(t), sourcetest.Question)
	t.Cleanup(func() {
		_ = exec.Command("tmux", "-S", term.socket, "kill-server").Run() //nolint:noctx // the test's context has ended
		_ = os.RemoveAll(dir)
	})
	term.await("Search?", 1)
	return term, server
}

func (term terminal) tmux(args ...string) string {
	term.t.Helper()
	cmd := exec.CommandContext(term.t.Context(), "tmux", append([]string{"-f", os.DevNull, "-S", term.socket}, args...)...)
	cmd.Env = term.env
	return string(must(cmd.Output())(term.t))
}

func (term terminal) press(keys ...string) { term.tmux(append([]string{"send-keys"}, keys...)...) }

// await waits until text is on the screen so many times.
func (term terminal) await(text string, times int) {
	term.t.Helper()
	for deadline := time.Now().Add(30 * time.Second); ; time.Sleep(20 * time.Millisecond) {
		if screen := term.tmux("capture-pane", "-p", "-J"); strings.Count(screen, text) >= times {
			return
		} else if time.Now().After(deadline) {
			term.t.Fatalf("%q is not on the screen:\n%s", text, strings.TrimSpace(screen))
		}
	}
}

func TestPromptAnswers(t *testing.T) {
	for key, code := range map[string]int{"y": exitOK, "a": exitOK, "n": exitRejected, "l": exitPaused, "C-d": exitPaused, "C-c": exitInterrupted} {
		t.Run(key, func(t *testing.T) {
			term, server := askInTerminal(t)
			term.press("Enter")
			term.await("Search?", 2)
			if term.press(key); len(key) == 1 {
				term.press("Enter")
			}
			term.await(fmt.Sprint("exit ", code), 1)
			if n := len(server.Requests()); n > 0 != (code == exitOK) {
				t.Errorf("%d requests were sent", n)
			}
		})
	}
}

// approveEdit checks that an edit is shown before it is sent, and that nothing else is searched for.
func approveEdit(term terminal, server *sourcetest.Server) {
	term.await("europepmc receives: TITLE:glimmerroot", 1)
	term.await("Search?", 2)
	if sent := server.Requests(); len(sent) > 0 {
		term.t.Errorf("sent before approval: %v", sent)
	}
	term.press("y", "Enter")
	term.await("exit 0", 1)
	for _, r := range server.Requests() {
		if r.Paper == "" && r.Query != "TITLE:glimmerroot" && r.Query != "ti:glimmerroot" {
			term.t.Errorf("%s received %s", r.Source, r.Query)
		}
	}
}

func TestPromptEditsInPlace(t *testing.T) {
	term, server := askInTerminal(t)
	planned := strings.Count(term.tmux("capture-pane", "-p"), "europepmc receives")
	term.press("e", "Enter")
	term.await("1> glimmerroot", 1)
	term.press("C-u", "title:glimmerroot)", "Enter")
	term.await("at character 18", 1)
	term.press("BSpace", "Enter")
	for range planned {
		term.press("C-u", "Enter")
	}
	approveEdit(term, server)
}

func TestPromptEditsInEditor(t *testing.T) {
	// The editor makes a mistake, and mends it when it is opened again.
	term, server := askInTerminal(t, `EDITOR=edit() { if grep -q receives "$1"; then echo 'a)' >"$1"; else echo title:glimmerroot >"$1"; fi; }; edit`)
	term.press("v", "Enter")
	term.await("line 1: query, at character 2", 1)
	term.press("Enter")
	approveEdit(term, server)
}
