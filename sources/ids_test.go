package sources

import "testing"

func TestParseID(t *testing.T) {
	for want, forms := range map[IDs][]string{
		{PMCID: "PMC123"}: {
			"PMC123", " pmc123 ", "PMCID: PMC123", "pmcid:123", "PMC123.2", "https://pmc.ncbi.nlm.nih.gov/articles/PMC123/",
			"https://www.ncbi.nlm.nih.gov/pmc/articles/PMC123/#sec2", "europepmc.org/article/PMC/PMC123", "https://europepmc.org/article/pmc/123",
		},
		{PMID: "456"}:      {"PMID:456", "pmid 456", "456", "https://pubmed.ncbi.nlm.nih.gov/456/?from=x", "http://europepmc.org/abstract/MED/456"},
		{Preprint: "PPR7"}: {"PPR7", "https://europepmc.org/article/PPR/PPR7"},
		{ArXiv: "2101.00001"}: {
			"2101.00001", "arXiv:2101.00001v3", "https://arxiv.org/pdf/2101.00001v2.pdf", "arxiv.org/html/2101.00001",
			"10.48550/arXiv.2101.00001", "https://doi.org/10.48550/ARXIV.2101.00001",
		},
		{ArXiv: "math/0309001"}:  {"math/0309001v1", "arXiv:math.GT/0309001"},
		{DOI: "10.5555/a(1)<b>"}: {"10.5555/A(1)<B>", "DOI: 10.5555/a(1)<b>", "https://dx.doi.org/10.5555%2Fa(1)%3Cb%3E"},
		{}: {
			"", "zinc", "PMC", "PMC12/../x", "PMID:1 OR 2", "2113.00001", "10.5555/", `10.5555/a"b`, "10.5555/a\x1bb",
			"https://example.org/PMC123", "https://arxiv.org.example.org/abs/2101.00001",
		},
	} {
		for _, form := range forms {
			if got, ok := ParseID(form); got != want || ok != (want != IDs{}) {
				t.Errorf("ParseID(%q) = %+v, %v; want %+v", form, got, ok, want)
			}
		}
	}
}

func FuzzParseID(f *testing.F) {
	for _, seed := range []string{"PMC1", "PMID:2", "PPR3", "arXiv:2101.00001v2", "https://doi.org/10.5555/x"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		ids, ok := ParseID(text)
		if again, _ := ParseID(ids.Canonical()); ok && again != ids && len(ids.Canonical()) <= maxIDLength {
			t.Errorf("%q gives %+v, whose name gives %+v", text, ids, again)
		}
	})
}
