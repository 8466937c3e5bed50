package europepmc

import (
	"encoding/json"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"litreview/sources"
)

const wholeRecord = `{"source":"MED","id":"11","pmid":"11","pmcid":"PMC22","doi":"10.5555/TEA","isOpenAccess":"Y",
"title":"Moonleaf &lt;i&gt;tea&lt;/i&gt;","abstractText":"Fever fell (p < 0.05).","pubYear":"2021","pageInfo":"1-9",
"authorList":{"author":[{"collectiveName":"Example Trial Group"},{"lastName":"Family","firstName":"Given"}]},
"journalInfo":{"volume":"3","issue":"2","yearOfPublication":2021,"journal":{"title":"Example Journal"}},
"pubTypeList":{"pubType":["Journal Article","journal article"]},
"commentCorrectionList":{"commentCorrection":[{"type":"Preprint in","source":"PPR","id":"PPR5"},{"type":"Comment in","source":"MED","id":"6"}]}}`

func readPaper(t rapid.TB, record string) sources.Paper {
	got, err := decodeSearch([]byte(page(1, "", record)))
	if err != nil {
		t.Fatal(err)
	}
	return got.hits[0].paper()
}

func TestRecord(t *testing.T) {
	want := sources.Paper{
		ID: "PMC22", IDs: sources.IDs{PMCID: "PMC22", PMID: "11", DOI: "10.5555/tea"}, Versions: []sources.IDs{{Preprint: "PPR5"}},
		Source: "europepmc", Title: "Moonleaf tea", Year: 2021, Venue: "Example Journal", Volume: "3", Issue: "2", Pages: "1-9",
		Authors: []sources.Author{{Family: "Example Trial Group"}, {Family: "Family", Given: "Given"}},
		URL:     "https://europepmc.org/article/PMC/PMC22", Types: []string{"journal article"}, HasFullText: true,
		Abstract: []sources.Section{{Blocks: []sources.Block{{Text: "Fever fell (p < 0.05)."}}}},
	}
	if diff := cmp.Diff(want, readPaper(t, wholeRecord)); diff != "" {
		t.Error(diff)
	}
}

func TestStanding(t *testing.T) {
	typed := func(name string) string { return `"pubTypeList":{"pubType":["` + name + `"]}` }
	link := func(name string) string {
		return `"commentCorrectionList":{"commentCorrection":[{"type":"` + name + `"}]}`
	}
	title := func(text string) string { return `"title":"` + text + `"` }
	for want, signs := range map[sources.Standing][]string{
		{Retracted: true}: {typed("Retracted Publication"), link("Retraction in"), title("RETRACTED ARTICLE: Tea"), title("[Retracted] Tea")},
		{Withdrawn: true}: {typed("preprint-removal"), title("WITHDRAWN: Tea"), `"versionList":{"version":[{` + typed("preprint-withdrawal") + `}]}`},
		{Concern: true}:   {link("Expression of concern in")},
		{Corrected: true}: {link("Erratum in")},
		{Preprint: true}:  {typed("Preprint")},
		{Notice: true}: {
			typed("Retraction Notice"), typed("Published Erratum"), link("Retraction of"), link("Erratum for"),
			link("Expression of concern for"), title("Author Correction: Tea"), title("Retraction Note to: Tea"),
		},
		{}: {title("Correction of squint: a trial"), title("Retracted eyelids: a case"), title("Retraction of the gum"), link("Comment in")},
	} {
		for _, sign := range signs {
			if got := readPaper(t, `{"source":"MED","id":"1",`+sign+`}`).Standing; got != want {
				t.Errorf("%s: got %+v", sign, got)
			}
		}
	}
}

func checkIdentifiers(t rapid.TB, p sources.Paper) {
	for _, ids := range append(p.Versions, p.IDs) {
		if checked(ids) != ids {
			t.Fatalf("malformed identifiers: %+v", ids)
		}
	}
	if (p.ID == "") != (p.URL == "") {
		t.Fatalf("name %q with address %q", p.ID, p.URL)
	}
}

func TestAnyRecordHasSoundIdentifiers(t *testing.T) {
	text := rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{"MED", "PPR", "PMC", "12", "PMC3", "PPR4", "10.5555/A", "10.48550/arXiv.2101.00001"}))
	field := rapid.SampledFrom([]string{"source", "id", "pmid", "pmcid", "doi", "title", "authorString", "pubYear", "abstractText"})
	rapid.Check(t, func(t *rapid.T) {
		record, err := json.Marshal(rapid.MapOf(field, text).Draw(t, "record"))
		if err != nil {
			t.Fatal(err)
		}
		checkIdentifiers(t, readPaper(t, string(record)))
	})
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte(page(1, "", wholeRecord)))
	f.Add([]byte(`{"hitCount":1,"referenceList":{"reference":[{"source":"MED","id":"1"}]}}`))
	f.Fuzz(func(t *testing.T, body []byte) {
		found, _ := decodeSearch(body)
		for _, h := range found.hits {
			checkIdentifiers(t, h.paper())
		}
		keys, _ := decodeLinks(body)
		for _, k := range keys {
			checkIdentifiers(t, sources.Paper{IDs: k.ids()})
		}
	})
}
