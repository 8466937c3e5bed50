package main

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"litreview/internal/sourcetest"
	"litreview/review"
)

func TestRetractedPaperIsLeftOutEvenIfCached(t *testing.T) {
	t.Parallel()
	u, server := newUserOf(t, sourcetest.Options{})
	isTrial := func(p review.Paper) bool { return p.ID == server.ID("northmere-trial") }
	if !slices.ContainsFunc(u.report(exitOK, "ask", sourcetest.Question).Papers, isTrial) {
		t.Fatal("the trial is not cited before its retraction")
	}
	server.Set(sourcetest.Options{Retract: []string{"northmere-trial"}})
	report := u.report(exitOK, "ask", sourcetest.Question)
	if slices.ContainsFunc(report.Papers, isTrial) || !slices.ContainsFunc(report.Retracted, isTrial) {
		t.Errorf("cited %v, and left out %v", report.Papers, report.Retracted)
	}
	if text := u.run(exitOK, "show", "last"); strings.Contains(text, server.ID("northmere-trial")+" · ") {
		t.Errorf("the report quotes the trial:\n%s", text)
	}
}

func TestFlakySourcesGiveTheSameQuotes(t *testing.T) {
	t.Parallel()
	u, steady := newUserOf(t, sourcetest.Options{})
	want := u.report(exitOK, "ask", sourcetest.Question)
	for _, n := range []int{1, 4} {
		u, flaky := newUserOf(t, sourcetest.Options{Flaky: n})
		if got := u.report(exitOK, "ask", sourcetest.Question); got.Status != review.Complete || !reflect.DeepEqual(got.Sections, want.Sections) {
			t.Errorf("with one address in %d failing, the report is %s or has other quotes: %v", n, got.Status, got.Warnings)
		}
		if n == 1 && len(flaky.Requests()) <= len(steady.Requests()) {
			t.Error("no request was tried again")
		}
	}
}

func TestRepeatedQuestionFetchesNoTextAgain(t *testing.T) {
	t.Parallel()
	u, server := newUserOf(t, sourcetest.Options{})
	isText := func(r sourcetest.Request) bool { return r.Paper != "" }
	want := u.report(exitOK, "ask", sourcetest.Question)
	first := server.Requests()
	sameReport(t, u.report(exitOK, "ask", sourcetest.Question), want)
	if again := server.Requests()[len(first):]; !slices.ContainsFunc(first, isText) || slices.ContainsFunc(again, isText) {
		t.Errorf("requests at first: %v\nand again: %v", first, again)
	}
}
