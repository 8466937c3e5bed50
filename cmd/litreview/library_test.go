package main

import (
	"bufio"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"litreview/internal/sourcetest"
	"litreview/sources"
)

func writeNotes(t *testing.T, count int) string {
	folder := t.TempDir()
	for n := range count {
		text := fmt.Sprintf("# Glimmerroot trial %d\n\n## Results\n\nLantern fever was shorter with glimmerroot than with placebo at site %[1]d (p=0.01).\n", n)
		if err := os.WriteFile(filepath.Join(folder, fmt.Sprintf("%d.md", n)), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

func TestAskingAndKillingWhileAdding(t *testing.T) {
	t.Parallel()
	const count = 2000 // their lines overfill a pipe, so that adding cannot end before the kill
	u, folder := newUser(t), writeNotes(t, count)
	adding := u.command("library", "add", folder)
	adding.Stdout = nil
	lines := bufio.NewScanner(must(adding.StdoutPipe())(t))
	adding.start()
	var reported []string
	for lines.Scan() {
		if fields := strings.Fields(lines.Text()); len(fields) > 2 && fields[0] == "added" {
			reported = append(reported, fields[1])
		}
		if len(reported) == 1 {
			if report := u.report(exitOK, "ask", "--source", "library", sourcetest.Question); len(report.Papers) == 0 {
				t.Error("a question meanwhile found no paper")
			}
			if err := adding.Process.Kill(); err != nil {
				t.Fatal(err)
			}
		}
	}
	if code := adding.exitCode(); code == exitOK || len(reported) == 0 {
		t.Fatalf("adding exited with %d after %d papers, want a kill after some", code, len(reported))
	}
	kept := decoded[[]sources.Paper](t, u.run(exitOK, "library", "list", "--format", "json"))
	for _, id := range reported {
		if !slices.ContainsFunc(kept, func(p sources.Paper) bool { return p.ID == id }) {
			t.Fatalf("%s was reported as added, and is lost", id)
		}
	}
	rest := decoded[addResult](t, u.run(exitOK, "library", "add", "--format", "json", folder))
	if rest.Unchanged != len(kept) || len(rest.Added) != count-len(kept) {
		t.Errorf("after %d papers, carrying on added %d and left %d", len(kept), len(rest.Added), rest.Unchanged)
	}
	if found := u.run(exitOK, "search", "--source", "library", "glimmerroot"); !strings.Contains(found, fmt.Sprint("library ", count)) {
		t.Errorf("a search says %q, want %d hits", found, count)
	}
	if text := u.run(exitOK, "read", "--source", "library", reported[0], "--all"); !strings.Contains(text, "["+reported[0]+":1] Lantern fever") {
		t.Errorf("reading %s gave %q", reported[0], text)
	}
}
