package bibliography

import (
	"regexp"
	"strings"
	"testing"

	"litreview/internal/testenv"
)

// Each export's records, authors and DOIs are counted a second time, by patterns that know only that file.
func TestRealExports(t *testing.T) {
	const risRecords, risDOIs = `(?m)^ER  -`, `(?m)^DO  -`
	for _, c := range []struct {
		name, records, authors, dois string
		family                       string // of the first record's first author
		year                         int
		id                           string
	}{
		{"embase.ris", risRecords, `(?m)^A1  -`, risDOIs, "Liu", 2014, "doi:10.4103/2303-9027.138783"},
		{"ovid.ris", risRecords, `(?m)^A1  -`, risDOIs, "Holmstrom", 2020, "doi:10.4236/ojf.2020.101008"},
		{"scopus.ris", risRecords, `(?m)^AU  -`, risDOIs, "Li", 2020, "doi:10.1080/20964129.2020.1722034"},
		{"zotero-pubmed.ris", risRecords, `(?m)^AU  -`, risDOIs, "Rudnik", 2019, "doi:10.5114/pg.2018.81081"},
		{"pubmed-set.nbib", `(?m)^PMID-`, `(?m)^(AU|CN) +-`, `(?m)^AID - .*\[doi\]`, "Zaidat", 2019, "PMID:30776994"},
		{"pubmed-single.nbib", `(?m)^PMID-`, `(?m)^(AU|CN) +-`, `(?m)^LID - .*\[doi\]`, "Brinjikji", 2018, "PMID:28754806"},
		{"scopus.bib", `(?m)^@`, `(?m)\. and |^author=`, `(?m)^doi=`, "Li", 2020, "doi:10.1080/20964129.2020.1722034"},
		{"jabref.bib", `(?m)^@\w+\{\w+,`, "", `(?m)^ +doi +=`, "Bogadóttir", 2012, ""},
		{"manubot.csl.json", `"title":`, "", "", "Unterthiner", 2014, ""},
		{"pubmed.csv", `(?m)^"\d+",`, "", `,"10\.\d+/`, "Lim", 2022, "PMID:35227408"},
		{"zotero.csv", `(?m)^"[A-Z0-9]{8}",`, "", "", "Nagendra", 2012, "doi:10.3389/fneur.2012.00054"},
	} {
		t.Run(c.name, func(t *testing.T) {
			text := load(t, testenv.Shared(t, "data", "samples", "bibliography", c.name))
			entries := parseClean(t, text)
			authors, dois := 0, 0
			for _, e := range entries {
				p := e.Paper
				if authors += len(p.Authors); p.IDs.DOI != "" {
					dois++
				}
				if p.Title == "" || strings.ContainsAny(p.Title, `{}\`) {
					t.Errorf("line %d: title %q", e.Line, p.Title)
				}
			}
			count := func(what, expr string, got int) {
				if expr == "" {
					return
				}
				if want := len(regexp.MustCompile(expr).FindAllString(text, -1)); got != want {
					t.Errorf("%d %s, want %d", got, what, want)
				}
			}
			count("records", c.records, len(entries))
			count("authors", c.authors, authors)
			count("DOIs", c.dois, dois)
			if p := entries[0].Paper; p.Authors[0].Family != c.family || p.Year != c.year || p.ID != c.id {
				t.Errorf("first record: %v, %d, %q", p.Authors[0], p.Year, p.ID)
			}
		})
	}
}
