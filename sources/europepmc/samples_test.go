package europepmc

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"litreview/internal/testenv"
	"litreview/sources"
)

func TestRecordedReplies(t *testing.T) {
	dir := testenv.Shared(t, "data", "samples", "europepmc")
	files, err := os.ReadDir(dir)
	if err != nil || len(files) == 0 {
		t.Fatal("no samples: ", err)
	}
	for _, file := range files {
		t.Run(file.Name(), func(t *testing.T) {
			body, err := os.ReadFile(filepath.Join(dir, file.Name()))
			if err != nil {
				t.Fatal(err)
			}
			switch kind, _, _ := strings.Cut(file.Name(), "-"); kind {
			case "search":
				checkRecordedSearch(t, file.Name(), body)
			case "records":
				checkRecordedPreprintLinks(t, body)
			case "references", "citations":
				keys, err := decodeLinks(body)
				if want := strings.Count(string(body), `"citationType"`); err != nil || len(keys) != want {
					t.Errorf("%d links, %v; want %d", len(keys), err, want)
				}
				for _, k := range keys {
					if k.ids().PMID != k.ID || k.ID == "" {
						t.Errorf("link %+v", k)
					}
				}
			case "error":
				s, _ := serve(t, always(200, string(body)))
				if _, err := s.Fetch(t.Context(), open); !errors.Is(err, sources.ErrNoFullText) {
					t.Errorf("Fetch: %v", err)
				}
				if _, err := s.References(t.Context(), open, 5); err == nil || !strings.Contains(err.Error(), "not open access") {
					t.Errorf("References: %v", err)
				}
			default:
				t.Error("a kind of sample that is not checked")
			}
		})
	}
}

func checkRecordedSearch(t *testing.T, name string, body []byte) {
	var raw struct {
		HitCount   int
		ResultList struct{ Result []map[string]any }
	}
	if err := json.Unmarshal(body, &raw); err != nil {
		t.Fatal(err)
	}
	records := raw.ResultList.Result
	s, requests := serve(t, always(200, string(body)))
	got, err := s.Search(t.Context(), tea, max(len(records), 1))
	if err != nil || got.Total != raw.HitCount || len(got.Papers) != len(records) || requests.Load() != 1 {
		t.Fatalf("%d of %d papers, %v; want %d of %d", len(got.Papers), got.Total, err, len(records), raw.HitCount)
	}
	markup := regexp.MustCompile(`&lt;|</(i|b|sup|sub)>`)
	for i, p := range got.Papers {
		field := func(key string) string { s, _ := records[i][key].(string); return s }
		types := field("pubType")
		for what, ok := range map[string]bool{
			"identifiers": p.IDs.PMID == field("pmid") && p.IDs.PMCID == field("pmcid") && p.IDs.DOI == strings.ToLower(field("doi")),
			"title":       (p.Title == "") == (field("title") == "") && !markup.MatchString(p.Title),
			"abstract":    (len(p.Abstract) == 0) == (field("abstractText") == ""),
			"authors":     (len(p.Authors) == 0) == (field("authorString") == ""),
			"year":        p.Year > 1800 || field("pubYear") == "",
			"full text":   !p.HasFullText || field("isOpenAccess") != "N",
			"preprint":    p.Standing.Preprint == (field("source") == "PPR" || strings.Contains(types, "preprint")),
			"retracted":   p.Standing.Retracted == strings.Contains(name, "retracted"),
			"notice":      types == "" || p.Standing.Notice == regexp.MustCompile(`erratum|correction|retraction`).MatchString(types),
		} {
			if !ok {
				t.Errorf("%s: wrong %s: %q %+v %+v", p.ID, what, p.Title, p.IDs, p.Standing)
			}
		}
	}
}

// These records were saved by a tool that drops the envelope and unwraps lists of one.
func checkRecordedPreprintLinks(t *testing.T, body []byte) {
	var saved struct{ Papers map[string]json.RawMessage }
	if err := json.Unmarshal(body, &saved); err != nil {
		t.Fatal(err)
	}
	unwrapped := regexp.MustCompile(`("(?:commentCorrection|pubType)": )(\{[^{}]*\}|"[^"]*")`)
	links := 0
	for id, record := range saved.Papers {
		p := readPaper(t, unwrapped.ReplaceAllString(string(record), "$1[$2]"))
		if p.ID != id || p.Title == "" || p.Standing.Preprint {
			t.Errorf("%s: got %s, %q, %+v", id, p.ID, p.Title, p.Standing)
		}
		links += len(p.Versions)
	}
	if want := strings.Count(string(body), `"Preprint in"`); links != want || want == 0 {
		t.Errorf("%d links to preprints, want %d", links, want)
	}
}
