package main

import (
	"io"
	"strings"
	"testing"

	"litreview/review"
)

func TestOwnPapersAreNotSuggestedWhenTheyFailed(t *testing.T) {
	for source, want := range map[string]bool{"europepmc": true, "library": false, folderSource: false} {
		var stderr strings.Builder
		a := &app{stderr: &stderr, started: true}
		a.settings.Home = t.TempDir()
		must(a.openSources(sourceOptions{names: []string{source}}))(t)
		if a.exit(t.Context(), review.ErrSourcesFailed); strings.Contains(stderr.String(), "--papers") != want {
			t.Errorf("with %s, the message is %q", source, &stderr)
		}
	}
}

func TestAPauseKeepsTheOutputFlags(t *testing.T) {
	var stderr strings.Builder
	a := &app{stdout: io.Discard, stderr: &stderr}
	err := a.writePause(outputOptions{file: "a.docx", style: "my style.csl"}, review.Proposal{Run: "1f"})
	if want := "litreview resume 1f -o a.docx --csl 'my style.csl' --yes"; err != nil || !strings.Contains(stderr.String(), want) {
		t.Errorf("got %q, %v, want %q", &stderr, err, want)
	}
}
