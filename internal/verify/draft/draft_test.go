package draft

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"
)

// outline shows each sentence with the identifiers, or else the labels, of what it cites.
func outline(d *Draft) string {
	var lines []string
	for _, s := range d.Sentences {
		var names []string
		for _, c := range s.Cites {
			if w := d.Works[c.Work]; w.name() != "" {
				names = append(names, w.name())
			} else {
				names = append(names, "?"+w.Label)
			}
		}
		lines = append(lines, s.Text+" <- "+strings.Join(names, " + "))
	}
	return strings.Join(lines, "\n")
}

const (
	numberedList = "\n\nReferences\n\n1. Alder Group. Tea and sleep in adults. J Tea. 2020;1:2. PMC1\n2. Birch Group. Tea and rest. J Tea. 2021. PMC2\n3. Cedar Group. Tea at night. 2019. PMC3\n"
	namedList    = "\n\n## Bibliography\n\nAlder, A., & Birch, B. (2020a). Tea and sleep. PMC1\nvan der Elm, C. (2021). Tea and\n  rest. PMC2\n\nWorld Tea Council. (2019). Tea at night. PMC3\n"
)

var citationCases = []struct{ name, text, want string }{
	{"inline ids", "Tea helps (PMID: 12; doi:10.1000/a(1)b). Rest helps, arXiv:2104.12255v2.", "Tea helps. <- PMID:12 + doi:10.1000/a(1)b\nRest helps. <- arXiv:2104.12255"},
	{"colours", "\x1b[31mTea helps (PMC1).\x1b[0m", "Tea helps. <- PMC1"},
	{"id as subject", "Tea is old. PMC7 found that it helps.", "PMC7 found that it helps. <- PMC7"},
	{"links", "A [small trial](https://pubmed.ncbi.nlm.nih.gov/12/) agrees. So does this [1](https://pub.example/doi/full/10.1000/x_y/pdf?a=1).", "A small trial agrees. <- PMID:12\nSo does this. <- doi:10.1000/x_y"},
	{"other address", "Tea helps (https://tea.example/a).", "Tea helps. <- https://tea.example/a"},
	{"numbers", "Tea helps [1]. Rest helps.[2-3] Nothing here. Both help [1], [3]." + numberedList, "Tea helps. <- PMC1\nRest helps. <- PMC2 + PMC3\nBoth help. <- PMC1 + PMC3"},
	{"superscripts", "Tea helps.¹,² It took 10³ cups per m². Rest helps<sup>2–3</sup>." + numberedList, "Tea helps. <- PMC1 + PMC2\nRest helps. <- PMC2 + PMC3"},
	{"round", "Tea helps (1, 3). It took 2 (1-3) cups." + numberedList, "Tea helps. <- PMC1 + PMC3"},
	{"intervals", "It took 2 days [1–3], or 13 [12, 15] with CI [8, 9] [2]." + numberedList, "It took 2 days [1–3], or 13 [12, 15] with CI [8, 9]. <- PMC2"},
	{"after a count", "It helped in 2 trials [1-3]." + numberedList, "It helped in 2 trials. <- PMC1 + PMC2 + PMC3"},
	{"past the list", "Tea helps [8, 9]. Rest does [3-4]. Naps do.⁷ Walks do.¹,⁷" + numberedList, "Tea helps. <- ?[8] + ?[9]\nRest does. <- PMC3 + ?[4]\nNaps do. <- ?[7]\nWalks do. <- PMC1 + ?[7]"},
	{"round past the list", "Tea helps (1, 7). Age was 40 (9) years." + numberedList, "Tea helps. <- PMC1 + ?(7)"},
	{"loose superscripts", "Tea helps ¹. Rest does. ² So does vitamin D². Naps do.⁽³⁾ Walks do<sup>(1)</sup>." + numberedList,
		"Tea helps. <- PMC1\nRest does. <- PMC2\nSo does vitamin D. <- PMC2\nNaps do. <- PMC3\nWalks do. <- PMC1"},
	{"no superscript citations", "The ηp ² = 0.4 and R² of ¹³C and Ca²⁺ was 2⁸ per cm³ at 10⁷ s⁻¹." + numberedList, ""},
	{"flattened superscripts", "Tea helps sleep.1 Rest helps.2,3 See Fig.2 now." + numberedList, "Tea helps sleep. <- PMC1\nRest helps. <- PMC2 + PMC3"},
	{"worded numbers", "Tea helps (ref. 1). Rest does [refs 2 and 3]. Naps do [see 1]. Walks do【2†L10-L14】. Baths do【4:0†source】." + numberedList,
		"Tea helps. <- PMC1\nRest does. <- PMC2 + PMC3\nNaps do. <- PMC1\nWalks do. <- PMC2\nBaths do. <- ?【4:0†source】"},
	{"lists of ids", "Tea helps (PMID: 10001, 10002). Rest does (PMIDs: 10003; 10004 and 10005). Naps do (arXiv:2104.12255, 2104.12256). Walks do (PMID 10006, 20536 adults).",
		"Tea helps. <- PMID:10001 + PMID:10002\nRest does. <- PMID:10003 + PMID:10004 + PMID:10005\nNaps do. <- arXiv:2104.12255 + arXiv:2104.12256\nWalks do (, 20536 adults). <- PMID:10006"},
	{"old DOI", "Tea helps (https://doi.org/10.1000/(SICI)1:8<857::AID>3.0.CO;2-E).", "Tea helps. <- doi:10.1000/(sici)1:8<857::aid>3.0.co;2-e"},
	{"parts of a list", "Tea helps [1, 2].\n\n## References and notes\n\n### Trials\n\n1. Alder. PMC1\n\n### Reviews\n\n2. Birch. PMC2\n\n### Remarks\n\nRest helps [2].",
		"Tea helps. <- PMC1 + PMC2\nRest helps. <- PMC2"},
	{"names with no entry", "Fir (2018) agrees. Tea helps (WHO, n.d.). Rest does (李 2020). Naps do (“Tea at Sea,” n.d.)." + namedList,
		"Fir agrees. <- ?Fir 2018\nTea helps. <- ?WHO n.d.\nRest does. <- ?李 2020\nNaps do. <- ?“Tea at Sea” n.d."},
	{"other names", "Alder et al. [2020a] agree. Tea helps (World Tea Council [WTC], 2019). Rest does (WTC, 2019). Naps do (王 2021). Walks do (“Tea at Sea,” n.d.). Baths do (Fir, n.d.). Later, Alder et al. agreed." +
		namedList + "\n“Tea at Sea.” n.d. PMC4\n\n王伟. 2021. Tea. PMC5\n\nFir, D. (n.d.). Tea. PMC6\n",
		"Alder et al. agree. <- PMC1\nTea helps. <- PMC3\nRest does. <- PMC3\nNaps do. <- PMC5\nWalks do. <- PMC4\nBaths do. <- PMC6\nLater, Alder et al. agreed. <- PMC1"},
	{"dangling", "Tea helps [9]." + numberedList, "Tea helps. <- ?[9]"},
	{"in a quotation", "They say “tea helps [3]. It is known (Elm 2001) to all” [1]." + numberedList, "They say “tea helps [3]. It is known (Elm 2001) to all”. <- PMC1"},
	{"no blank lines", "Tea helps [2].\nREFERENCES\n[1] Alder. Tea. PMC1\n[2] Birch. Rest in\n2020. PMC2\n", "Tea helps. <- PMC2"},
	{"no heading", "Tea helps [1].\n\n[1] Alder. Tea. 2020. PMC1\n", "Tea helps. <- PMC1"},
	{"indented", "\tTea helps (PMC1).\n\n```\nPMC2 is code\n```", "Tea helps. <- PMC1"},
	{"author and year", "Tea helps (see Alder & Birch, 2020a; World Tea Council 2019, p. 4). In van der Elm et al. (2021), rest did. It began (March 2020). Naps do (Fir, 2018)." + namedList,
		"Tea helps. <- PMC1 + PMC3\nIn van der Elm et al., rest did. <- PMC2\nNaps do. <- ?Fir 2018"},
	{"title and year", "“Tea helps.” (“Tea at Sea” 2018) Rest does (“Tea at Sea,” 2018; Alder & Birch, 2020a)." + namedList + "\n“Tea at Sea.” 2018. PMC4\n",
		"“Tea helps.” <- PMC4\nRest does. <- PMC4 + PMC1"},
	{"named beside an id", "Alder et al. (2020) agree (PMC1).", "Alder et al. agree. <- PMC1"},
	{"footnotes", "Tea helps.[^a] Rest too.[^b] Naps too.[^c]\n\n[^a]: Alder. Tea. PMC1\n[^b]: Ibid.\n[^c]: An aside.", "Tea helps. <- PMC1\nRest too. <- PMC1"},
	{"table", "| Trial | n |\n|---|---|\n| Alder [1] | 40 |" + numberedList, "Alder | 40 <- PMC1"},
	{"keys", "---\nreferences:\n- id: a2020\n  type: article-journal\n  title: Tea\n  DOI: 10.1000/x\\_y\n---\nTea helps [see @a2020; @b]. Write to me@a2020 now.", "Tea helps. <- doi:10.1000/x_y + ?@b"},
}

func TestCitations(t *testing.T) {
	for _, c := range citationCases {
		for _, ending := range []string{"\n", "\r\n"} {
			d, err := Read([]byte(strings.ReplaceAll(c.text, "\n", ending)))
			if err != nil {
				t.Errorf("%s: %v", c.name, err)
			} else if got := outline(d); got != c.want {
				t.Errorf("%s:\n%s\nwant\n%s", c.name, got, c.want)
			}
		}
	}
}

func TestBlockQuotations(t *testing.T) {
	const words = "Tea helps sleep. It is cheap."
	for text, want := range map[string]string{
		"> " + words + " [1]":                                 "[1]",
		"> “" + words + "” [1]":                               "[1]",
		"Rest helps [2]. They conclude [1]:\n\n> " + words:    "[1]",
		"They conclude [2]:\n\n> " + words + " [1]":           "[1]",
		"> " + words + "\n> — Alder, PMC1":                    "[1]",
		"> " + words + " — Alder, 2020":                       "[1]",
		"> " + words + "\n>\n> — Birch [2]":                   "[2]",
		"> " + words + "\n\n— Birch, PMC2":                    "[2]",
		"> " + words + "\n>\n> Rest helps too, they say. [3]": "[3]",
		"> **Note:** " + words + " [1]":                       "",
		"Nothing is cited:\n\n> " + words:                     "",
	} {
		d, err := Parse(text + numberedList)
		if err != nil {
			t.Fatal(err)
		}
		got := ""
		for _, s := range d.Sentences {
			if s.Form == Quotation && s.Quotes[0] == (Quote{Text: words, Certain: true}) && len(s.Cites) == 1 {
				got += d.Works[s.Cites[0].Work].Label
			}
		}
		if got != want {
			t.Errorf("%q is quoted from %q, want %q:\n%s", text, got, want, outline(d))
		}
	}
}

func TestTitles(t *testing.T) {
	const title = "Green tea and sleep in older adults"
	for entry, want := range map[string]string{
		"Alder A, Birch BC, de Elm D, et al. " + title + ". J Tea Res. 2020;1:2-3.":    title,
		"Alder, A. B., & Birch, C. (2020). " + title + ". Journal of Tea, 1(2), 3-4.":  title,
		"A. Alder and B. Birch, “" + title + ",” J. Tea, vol. 1, 2020.":                title,
		"Ann Alder, Bo Birch, and Cy Elm. 2020. " + title + ". In Proceedings of Tea.": title,
		"A. Alder, B. Birch, New England Journal of Tea 12, 34 (2020).":                "",
		"[PDF] Green tea and ... https://tea.example":                                  "Green tea and …",
		title + " - PubMed, accessed May 3, 2025, https://tea.example":                 title,
		"https://doi.org/10.1000/tea":                                                  "",
	} {
		if got := titleIn(entry); got != want {
			t.Errorf("the title of %q is %q, want %q", entry, got, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	var many strings.Builder
	for i := range MaxWorks + 1 {
		fmt.Fprintf(&many, "Tea helps (PMC%d).\n\n", i+1)
	}
	for text, want := range map[string]string{
		"%PDF-1.7":                            "save it as .docx",
		"<!DOCTYPE html><p>":                  "HTML",
		`{"a": 1}`:                            "not a litreview report",
		"PK\x03\x04":                          "damaged",
		strings.Repeat("> ", 500) + "a":       "nested",
		strings.Repeat("[a](\n", 30_000):      "markup",
		strings.Repeat("a\n", MaxTextBytes+1): "longer than",
		many.String():                         "more than 1000 references",
		strings.Repeat("Tea helps (PMC1).\n\n", MaxSentences+1): "cited sentences",
	} {
		if _, err := Read([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: the error is %v, want %q", text, err, want)
		}
	}
}

// However it is marked, placed and wrapped, a citation reaches its own sentence.
func TestCitationsStayWithTheirSentences(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var text string
		var want []string
		for range rapid.IntRange(1, 6).Draw(t, "sentences") {
			words := rapid.SliceOfN(rapid.SampledFrom([]string{"helps", "sleep", "by 4.5 hours", "vs. water", "(p = 0.03)"}), 0, 5).Draw(t, "words")
			sentence := strings.Join(slices.Concat([]string{"Tea"}, words, []string{"nightly"}), " ")
			n := fmt.Sprint(rapid.IntRange(1, 3).Draw(t, "reference"))
			end := rapid.SampledFrom([]string{".", " [N].", ".[N]", ". [N]", " (PMCN).", ".<sup>N</sup>", " [N](https://europepmc.org/article/PMC/PMCN)."}).Draw(t, "end")
			text += sentence + strings.ReplaceAll(end, "N", n) + rapid.SampledFrom([]string{" ", "\n", "\n\n"}).Draw(t, "gap")
			if end != "." {
				want = append(want, sentence+". <- PMC"+n)
			}
		}
		d, err := Parse(text + numberedList)
		if err != nil {
			t.Fatal(err)
		}
		if got := outline(d); got != strings.Join(want, "\n") {
			t.Fatalf("%s\ngave\n%s", text, got)
		}
	})
}

func checkSound(t *testing.T, d *Draft) {
	for _, s := range d.Sentences {
		if len(s.Cites) == 0 || !utf8.ValidString(s.Text) {
			t.Fatalf("unsound sentence %+v", s)
		}
		for _, c := range s.Cites {
			if c.Work < 0 || c.Work >= len(d.Works) {
				t.Fatalf("%q cites work %d of %d", s.Text, c.Work, len(d.Works))
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range citationCases {
		f.Add(c.text)
	}
	f.Add("- “Tea helps.” [PMC1 · Results](https://tea.example) *(preprint)*\n  - T = tea")
	f.Add(`{"sections": [{"sentences": [{"text": "Tea.", "citations": [{"paper": "PMC1", "quote": "Tea."}]}]}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		if d, err := Parse(text); err == nil {
			checkSound(t, d)
		}
	})
}
