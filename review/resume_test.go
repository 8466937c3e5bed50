package review_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"litreview/internal/sourcetest"
	"litreview/review"
	"litreview/sources"
	"litreview/sources/europepmc"
)

// searchesFor is a mode that searches for each of its words in turn, and writes nothing.
type searchesFor []string

func (searchesFor) Name() string { return "words" }

func (words searchesFor) Draft(ctx context.Context, run *review.Run) (review.Draft, error) {
	for _, word := range words {
		if _, err := run.Search(ctx, wordQuery(word)); err != nil {
			return review.Draft{}, err
		}
	}
	return review.Draft{}, nil
}

func wordQuery(word string) sources.Query {
	return sources.Query{Concepts: []sources.Concept{{Terms: []string{word}}}}
}

// servedConfig returns a configuration with a home, and a function that lists the queries that its source has received.
func servedConfig(t *testing.T, mode review.Mode) (review.Config, func() []string) {
	server := sourcetest.New(t, sourcetest.Options{})
	source, err := europepmc.New(europepmc.Options{BaseURL: server.EuropePMCURL})
	if err != nil {
		t.Fatal(err)
	}
	return review.Config{Home: t.TempDir(), Mode: mode, Sources: []sources.Source{source}}, func() (queries []string) {
		for _, r := range server.Requests() {
			queries = append(queries, strings.TrimPrefix(r.Query, "TITLE_ABS:"))
		}
		return queries
	}
}

func TestAnAnswerCoversOnlyThePlanThatWasShown(t *testing.T) {
	config, received := servedConfig(t, searchesFor{"fever", "mice", "liver", "wicks"})
	expectPause := func(err error, on string, sent ...string) {
		t.Helper()
		stopped, ok := errors.AsType[*review.RunError](err)
		if !ok || !errors.Is(err, review.ErrPaused) || stopped.Proposal.Queries[0].String() != on || !slices.Equal(received(), sent) {
			t.Fatalf("got %v after %q, want a pause on %s after %q", err, received(), on, sent)
		}
	}
	resume := func(answer *review.Answer) error {
		_, err := review.Resume(t.Context(), config, "last", review.ResumeOptions{Answer: answer})
		return err
	}
	_, err := review.Ask(t.Context(), config, review.Request{Question: sourcetest.Question, Approve: true})
	expectPause(err, "fever")
	for _, bad := range []*review.Answer{{Revise: true}, {Queries: []sources.Query{{}}}} {
		if err := resume(bad); !errors.Is(err, review.ErrInvalid) {
			t.Errorf("the answer %+v gives %v", bad, err)
		}
	}
	expectPause(resume(nil), "fever")
	expectPause(resume(&review.Answer{}), "mice", "fever")
	if err := resume(&review.Answer{Queries: []sources.Query{wordQuery("miners")}, Rest: true}); err != nil {
		t.Fatal(err)
	}
	if want := []string{"fever", "miners", "liver", "wicks"}; !slices.Equal(received(), want) {
		t.Errorf("the source received %q, want %q", received(), want)
	}
}

func TestReplayNamesTheFirstStepThatDiffers(t *testing.T) {
	config, received := servedConfig(t, searchesFor{"fever", "mice"})
	if _, err := review.Ask(t.Context(), config, review.Request{Question: sourcetest.Question}); err != nil {
		t.Fatal(err)
	}
	if _, err := review.Replay(t.Context(), config, "last"); err != nil {
		t.Error(err)
	}
	for _, changed := range []searchesFor{{"fever", "liver"}, {"fever"}} {
		config.Mode = changed
		if _, err := review.Replay(t.Context(), config, "last"); !errors.Is(err, review.ErrDiverged) || !strings.Contains(err.Error(), "search#2") {
			t.Errorf("replaying as %v gives %v", changed, err)
		}
	}
	if len(received()) != 2 {
		t.Errorf("a replay reached the source: %q", received())
	}
}

func TestAnUnknownRunIsInvalid(t *testing.T) {
	config, _ := servedConfig(t, searchesFor{})
	_, loadErr := review.Load(t.Context(), config.Home, "last")
	_, resumeErr := review.Resume(t.Context(), config, "abc", review.ResumeOptions{})
	if !errors.Is(loadErr, review.ErrInvalid) || !errors.Is(resumeErr, review.ErrInvalid) {
		t.Errorf("got %v and %v", loadErr, resumeErr)
	}
}
