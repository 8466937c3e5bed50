package review_test

import (
	"context"
	"errors"
	"testing"

	"litreview/citations"
	"litreview/internal/store"
	"litreview/review"
	"litreview/sources"
)

// shelves is a source that answers each word with its papers, and fails to give any full text.
type shelves map[string][]sources.Paper

func (shelves) Name() string { return "shelves" }

func (s shelves) Search(_ context.Context, q sources.Query, _ int) (sources.Hits, error) {
	return sources.Hits{Papers: s[q.Concepts[0].Terms[0]]}, nil
}

func (shelves) Fetch(context.Context, sources.Paper) (sources.Paper, error) {
	return sources.Paper{}, errors.New("the shelf is locked")
}

// quotesEach is a mode that searches for "first" and then "later", and quotes what each search finds.
type quotesEach struct{ firstOnly bool }

func (quotesEach) Name() string { return "quotes" }

func (m quotesEach) Draft(ctx context.Context, run *review.Run) (review.Draft, error) {
	var section review.DraftSection
	for i, word := range []string{"first", "later"} {
		papers, err := run.Search(ctx, wordQuery(word))
		if err != nil {
			return review.Draft{}, err
		}
		if i > 0 && m.firstOnly {
			break
		}
		for _, p := range papers {
			run.Keep(p.ID, "it fits")
			passages, err := run.Read(ctx, p.ID, "")
			if err != nil {
				return review.Draft{}, err
			}
			section.Claims = append(section.Claims, review.Quote(passages[0].Handle))
		}
	}
	return review.Draft{Sections: []review.DraftSection{section}}, nil
}

func feverTrial(ids sources.IDs, standing sources.Standing) sources.Paper {
	const result = "Fever was significantly shorter with thistledown than with placebo (p=0.01)."
	return sources.Paper{
		ID: ids.Canonical(), IDs: ids, Year: 2020, Standing: standing,
		Title:    "Thistledown to shorten fever in lamplighters: a randomised trial",
		Abstract: []sources.Section{{Title: "Results", Kind: sources.Results, Blocks: []sources.Block{{Text: result}}}},
	}
}

// askShelves returns a report whose search log adds up.
func askShelves(t *testing.T, mode review.Mode, source shelves) *review.Report {
	t.Helper()
	config := review.Config{Mode: mode, Sources: []sources.Source{source}}
	report, err := review.Ask(t.Context(), config, review.Request{Question: "Does thistledown shorten fever?", Since: 2010})
	if err != nil {
		t.Fatal(err)
	}
	log, taken, excluded := report.Search, 0, 0
	for _, q := range log.Queries {
		taken += q.Taken
	}
	for _, e := range log.Excluded {
		excluded += e.Papers
	}
	if taken != log.Found || log.Found != log.Merged+log.Screened || log.Screened != excluded+log.Cited || log.Read < log.Cited {
		t.Errorf("the search log does not add up: %+v", log)
	}
	return report
}

var byPMID, byPMCID = sources.IDs{PMID: "1"}, sources.IDs{PMID: "1", PMCID: "PMC1"}

func TestAPaperFoundUncitableAfterItWasReadIsLeftOutAndNamed(t *testing.T) {
	for name, later := range map[string]sources.Paper{
		"retracted":             feverTrial(byPMID, sources.Standing{Retracted: true}),
		"withdrawn":             feverTrial(byPMID, sources.Standing{Withdrawn: true}),
		"retracted and renamed": feverTrial(byPMCID, sources.Standing{Retracted: true}),
	} {
		report := askShelves(t, quotesEach{firstOnly: true}, shelves{"first": {feverTrial(byPMID, sources.Standing{})}, "later": {later}})
		if len(report.Papers) != 0 || len(report.Retracted) != 1 || report.Gate.Drafts[0].Faults[citations.Retracted] != 1 {
			t.Errorf("%s: %d papers are cited, and %d named as left out", name, len(report.Papers), len(report.Retracted))
		}
	}
}

func TestARenamedPaperKeepsItsReadingAndItsFailure(t *testing.T) {
	first := feverTrial(byPMID, sources.Standing{})
	first.HasFullText = true
	report := askShelves(t, quotesEach{firstOnly: true}, shelves{"first": {first}, "later": {feverTrial(byPMCID, sources.Standing{})}})
	if d := report.Search.Decisions; report.Status != review.Partial || len(d) != 1 || !d[0].Cited || d[0].Reason != "it fits" {
		t.Errorf("the report is %s, with decisions %+v", report.Status, d)
	}
}

func TestTwoVersionsOfAPaperAreOneStudy(t *testing.T) {
	preprint := feverTrial(sources.IDs{Preprint: "PPR1"}, sources.Standing{Preprint: true})
	report := askShelves(t, quotesEach{}, shelves{"first": {preprint}, "later": {feverTrial(byPMCID, sources.Standing{})}})
	if len(report.Papers) != 2 || len(report.Studies) != 1 || report.Evidence.Studies != 1 {
		t.Errorf("%d papers give %d rows, and count as %d studies", len(report.Papers), len(report.Studies), report.Evidence.Studies)
	}
}

func TestARecordOutsideTheYearsIsNotTaken(t *testing.T) {
	old := feverTrial(byPMID, sources.Standing{})
	old.Year = 1999
	if log := askShelves(t, quotesEach{}, shelves{"first": {old}}).Search; log.Queries[0].Hits != 1 || log.Found != 0 {
		t.Errorf("got %+v", log)
	}
}

func TestADeniedRunIsNotListedAsRejected(t *testing.T) {
	config, _ := servedConfig(t, searchesFor{"fever"})
	request := review.Request{Question: "fever", Loop: review.Loop{Permissions: map[string]review.Permission{"search": review.Deny}}}
	if _, err := review.Ask(t.Context(), config, request); !errors.Is(err, review.ErrRejected) {
		t.Fatal(err)
	}
	if saved, err := review.Load(t.Context(), config.Home, "last"); err != nil || saved.State != review.StateBlocked {
		t.Errorf("the state is %q, with error %v", saved.State, err)
	}
	st, err := store.Open(t.Context(), config.Home)
	if err != nil {
		t.Fatal(err)
	}
	defer st.Close()
	if run, err := st.Find(t.Context(), "last"); err != nil || run.Reason != "denied" {
		t.Errorf("the reason is %q, with error %v", run.Reason, err)
	}
}
