package main

import (
	"errors"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"litreview/internal/sourcetest"
	"litreview/internal/testenv"
)

type serverKey struct{}

// TestScripts runs testdata/script. Each script has a home and a server of its own,
// $QUESTION, the folder $EXAMPLES, and the commands below.
func TestScripts(t *testing.T) {
	path := filepath.Dir(binary(t)) + string(os.PathListSeparator) + os.Getenv("PATH")
	testscript.Run(t, testscript.Params{
		Dir: filepath.Join("testdata", "script"),
		Setup: func(env *testscript.Env) error {
			server := sourcetest.New(t, sourcetest.Options{})
			env.Values[serverKey{}] = server
			env.Vars = append(env.Vars, server.Env()...)
			env.Setenv("PATH", path)
			env.Setenv("LITREVIEW_HOME", filepath.Join(env.WorkDir, "home"))
			env.Setenv("EXAMPLES", filepath.Join(testenv.Root(), "examples", "papers"))
			env.Setenv("QUESTION", sourcetest.Question)
			env.Setenv("HARBOUR", server.ID("harbour-trial"))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": scriptExits, "sources": scriptSources, "requests": scriptRequests, "repeat": scriptRepeat,
		},
	})
}

// exits CODE ARGUMENT... runs the program, and checks its exit code.
func scriptExits(ts *testscript.TestScript, _ bool, args []string) {
	code, err := 0, ts.Exec("litreview", args[1:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code, err = exit.ExitCode(), nil
	}
	if ts.Check(err); strconv.Itoa(code) != args[0] {
		ts.Fatalf("the exit code is %d, want %s", code, args[0])
	}
}

// sources [-down A,B] [-retract NAME] [-stop] sets how the server behaves.
func scriptSources(ts *testscript.TestScript, _ bool, args []string) {
	flags := flag.NewFlagSet("sources", flag.ContinueOnError)
	down, retract, stop := flags.String("down", "", ""), flags.String("retract", "", ""), flags.Bool("stop", false, "")
	ts.Check(flags.Parse(args))
	server := ts.Value(serverKey{}).(*sourcetest.Server)
	server.Set(sourcetest.Options{Down: strings.Split(*down, ","), Retract: []string{*retract}})
	if *stop {
		server.Close()
	}
}

// requests prints the server's log.
func scriptRequests(ts *testscript.TestScript, _ bool, _ []string) {
	var log []byte
	for _, r := range ts.Value(serverKey{}).(*sourcetest.Server).Requests() {
		log = append(log, r.Source+" "+r.Path+" "+r.Query+"\n"...)
	}
	_, err := ts.Stdout().Write(log)
	ts.Check(err)
}

// repeat TARGET COUNT TEXT appends repeated text to a file, or sets a variable written as "%NAME" to it.
func scriptRepeat(ts *testscript.TestScript, _ bool, args []string) {
	count, err := strconv.Atoi(args[1])
	ts.Check(err)
	text := strings.Repeat(strings.ReplaceAll(args[2], `\n`, "\n"), count)
	if name, ok := strings.CutPrefix(args[0], "%"); ok {
		ts.Setenv(name, text)
		return
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(ts.ReadFile(args[0])+text), 0o600))
}
