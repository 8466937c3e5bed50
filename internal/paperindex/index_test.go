package paperindex_test

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"litreview/internal/paperindex"
	"litreview/internal/store"
	"litreview/sources"
)

type papers map[store.Digest]sources.Paper

func (p papers) Digests(context.Context) ([]store.Digest, error) {
	return slices.Collect(maps.Keys(p)), nil
}

func (p papers) Load(_ context.Context, d store.Digest, body bool) (sources.Paper, error) {
	paper := p[d]
	if !body {
		paper.Body = nil
	}
	return paper, nil
}

func paper(year int, title, abstract, body string) sources.Paper {
	section := func(text string) []sources.Section {
		if text == "" {
			return nil
		}
		return []sources.Section{{Blocks: []sources.Block{{Text: text}}}}
	}
	return sources.Paper{Year: year, Title: title, Abstract: section(abstract), Body: section(body)}
}

func sample() papers {
	return papers{
		1: paper(2010, "Lantern fever in miners", "Post-operative pain fell after the operation.", "Blood pressure was stable."),
		2: paper(2020, "Wicks", "A lantern gave light, and the fever was randomised away in AIDS.", "The pressure of blood rose."),
		3: paper(0, "Notes", "", "Diarrhoea and postoperative pain lower the quality of life."),
		4: paper(2022, "Mice", "Probiotics were given.", "Fever."),
	}
}

// search opens the index as a new process would. It also returns how many papers had to be indexed.
func search(t *testing.T, dir string, all papers, query string) (found []store.Digest, indexed int) {
	t.Helper()
	x := paperindex.New(dir, all)
	defer x.Close()
	q, err := sources.ParseQuery(query)
	if err == nil {
		err = x.Sync(t.Context(), func(done, _ int) { indexed = done })
	}
	if err == nil {
		found, err = x.Search(t.Context(), q)
	}
	if err != nil {
		t.Errorf("%s: %v", query, err)
	}
	return found, indexed
}

func TestSearchHonoursTheQuery(t *testing.T) {
	dir := t.TempDir()
	for query, want := range map[string][]store.Digest{
		`fever`:                          {1, 2},
		`fevers AND wick`:                {2},
		`title:fever`:                    {1},
		`text:fever`:                     {1, 2, 4},
		`"lantern fever"`:                {1},
		`"fever lantern"`:                {},
		`fever NOT "lantern fever"`:      {2},
		`fever NOT miners`:               {2},
		`"blood pressure"`:               {},
		`text:"blood pressure"`:          {1},
		`"quality of life"`:              {3},
		`"postoperative pain" NOT notes`: {1},
		`post-operative NOT miners`:      {3},
		`probiotic*`:                     {4},
		`operat*`:                        {1},
		`randomi*`:                       {2},
		`diarrhoe*`:                      {3},
		`diarrhea`:                       {3},
		`aids`:                           {2},
		`(zebra OR mouse)`:               {4},
		`fever since:2015`:               {2},
		`fever until:2015`:               {1},
		`pain since:2015`:                {3},
	} {
		if got, _ := search(t, dir, sample(), query); !slices.Equal(got, want) {
			t.Errorf("%s finds %v, want %v", query, got, want)
		}
	}
}

func TestRareWordsWeighMostAndFormsCountOnce(t *testing.T) {
	all := papers{1: paper(0, "", "fever", ""), 2: paper(0, "", "fever", ""), 3: paper(0, "", "glimmer", "")}
	if got, _ := search(t, t.TempDir(), all, `(fever OR fevers OR fever* OR feve* OR glimmer)`); !slices.Equal(got, []store.Digest{3, 1, 2}) {
		t.Errorf("the order is %v, want the rare word's paper first", got)
	}
}

func TestTheIndexMendsItself(t *testing.T) {
	flip := func(pattern string) func(string, papers) {
		return func(dir string, _ papers) {
			paths, _ := filepath.Glob(filepath.Join(dir, "*", pattern))
			data, err := os.ReadFile(paths[0])
			if data[len(data)/2] ^= 1; err != nil || os.WriteFile(paths[0], data, 0o600) != nil {
				t.Fatal("cannot damage", paths)
			}
		}
	}
	for name, test := range map[string]struct {
		harm    func(dir string, all papers)
		want    []store.Digest
		indexed int
	}{
		"sound":            {func(string, papers) {}, []store.Digest{1, 2}, 0},
		"missing":          {func(dir string, _ papers) { os.RemoveAll(dir) }, []store.Digest{1, 2}, 4},
		"damaged postings": {flip("store/*.zap"), []store.Digest{1, 2}, 4},
		"damaged root":     {flip("store/root.bolt"), []store.Digest{1, 2}, 4},
		"stale":            {func(_ string, all papers) { all[5] = all[1]; delete(all, 1) }, []store.Digest{5, 2}, 1},
	} {
		dir, all := t.TempDir(), sample()
		search(t, dir, all, "fever")
		test.harm(dir, all)
		if got, indexed := search(t, dir, all, "fever"); !slices.Equal(got, test.want) || indexed != test.indexed {
			t.Errorf("%s: found %v after indexing %d, want %v after %d", name, got, indexed, test.want, test.indexed)
		}
	}
}

func TestPartsStayFewWhileProcessesRace(t *testing.T) {
	dir, all := t.TempDir(), papers{}
	for n := range 12 {
		all[store.Digest(n)] = paper(0, fmt.Sprint("Fever ", n), "", "")
		var racers sync.WaitGroup
		for range 2 {
			racers.Go(func() {
				if found, _ := search(t, dir, all, "fever"); len(found) != len(all) {
					t.Errorf("found %v of %d papers", found, len(all))
				}
			})
		}
		racers.Wait()
	}
	search(t, dir, all, "fever")
	if parts, _ := os.ReadDir(dir); len(parts) > 4 {
		t.Errorf("12 papers lie in %d parts, want at most 4", len(parts))
	}
}
