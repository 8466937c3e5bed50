package review_test

import (
	"context"
	"errors"
	"slices"
	"testing"

	"litreview/internal/sourcetest"
	"litreview/review"
	"litreview/sources"
)

func TestARevisionIsShownBeforeItIsSent(t *testing.T) {
	config, received := servedConfig(t, searchesFor{"fever"})
	var shown []string
	config.Approver = func(_ context.Context, p review.Proposal) (review.Answer, error) {
		if shown = append(shown, p.Sent[0][0].Query); len(shown) == 1 {
			return review.Answer{Revise: true, Queries: []sources.Query{wordQuery("mice")}}, nil
		}
		return review.Answer{}, nil
	}
	if _, err := review.Ask(t.Context(), config, review.Request{Question: sourcetest.Question, Approve: true, Since: 2015}); err != nil {
		t.Fatal(err)
	}
	const years = " AND PUB_YEAR:[2015 TO 2999]"
	if !slices.Equal(shown, []string{"TITLE_ABS:fever" + years, "TITLE_ABS:mice" + years}) || !slices.Equal(received(), []string{"mice" + years}) {
		t.Errorf("shown %q, and sent %q", shown, received())
	}
}

func TestAnApproversErrorIsNoApproval(t *testing.T) {
	config, received := servedConfig(t, searchesFor{"fever"})
	config.Approver = func(context.Context, review.Proposal) (review.Answer, error) {
		return review.Answer{Rest: true}, errors.New("the line dropped")
	}
	if _, err := review.Ask(t.Context(), config, review.Request{Question: sourcetest.Question, Approve: true}); err == nil {
		t.Error("the run went on")
	}
	config.Approver = nil
	if _, err := review.Resume(t.Context(), config, "last", review.ResumeOptions{}); !errors.Is(err, review.ErrPaused) || len(received()) > 0 {
		t.Errorf("the resume gives %v, after %q", err, received())
	}
}
