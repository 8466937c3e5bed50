package sourcetest_test

import (
	"slices"
	"testing"

	"litreview/internal/sourcetest"
	"litreview/sources"
	"litreview/sources/arxiv"
	"litreview/sources/europepmc"
)

func TestTheRealClientsReadIt(t *testing.T) {
	server := sourcetest.New(t, sourcetest.Options{Flaky: 1})
	pmc, err := europepmc.New(europepmc.Options{BaseURL: server.EuropePMCURL})
	if err != nil {
		t.Fatal(err)
	}
	preprints, err := arxiv.New(arxiv.Options{BaseURL: server.ArxivURL})
	if err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct {
		source sources.Source
		query  string
		want   []string
	}{
		{pmc, `title:(northmere OR "primary care") glimmer*`, []string{"northmere-trial"}},
		{pmc, `title:harbour NOT title:relapse`, []string{"harbour-trial"}},
		{pmc, `title:harbour since:2019`, []string{"harbour-follow-up"}},
		{pmc, `glimmerro`, nil},
		{preprints, `glimmerroot until:2016`, []string{"mouse-study"}},
	} {
		q, err := sources.ParseQuery(test.query)
		if err != nil {
			t.Fatal(err)
		}
		hits, err := test.source.Search(t.Context(), q, 10)
		if err != nil || !slices.EqualFunc(hits.Papers, test.want, func(p sources.Paper, name string) bool { return p.ID == server.ID(name) }) {
			t.Fatalf("%s: got %v, %v; want %v", test.query, hits.Papers, err, test.want)
		}
		for _, p := range hits.Papers {
			if text, err := test.source.Fetch(t.Context(), p); err != nil || len(text.Body) == 0 {
				t.Errorf("fetching %s: %d sections, %v", p.ID, len(text.Body), err)
			}
			if log := server.Requests(); log[len(log)-1].Paper != p.ID {
				t.Errorf("the log ends with %+v, want the text of %s", log[len(log)-1], p.ID)
			}
		}
	}
}
