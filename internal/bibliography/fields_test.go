package bibliography

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"litreview/sources"
)

func bib(fields string) string { return "@article{a, " + fields + ", title = {A}}" }
func ris(lines string) string  { return "TY  - JOUR\n" + lines + "\nT1  - A\nER  -" }
func nbib(lines string) string { return "PMID- 1\nTI  - A\n" + lines }
func cell(column, value string) string {
	return "Title,DOI," + column + "\nA,,\"" + value + "\""
}

func TestTeX(t *testing.T) {
	for tex, want := range map[string]string{
		`{\"o}\"{u}\'e \c c\v{s} {\ss}{\o} \'{\i}`:         "öüé çš ßø í",
		`Stra\ss e, \textit{in~vivo}, {\em so}`:            "Straße, in vivo, so",
		`$10^{-3}$ CO$_2$ $\beta \leq 5$ 37$^\circ$C`:      "10⁻³ CO2 β ≤ 5 37°C",
		`10\textsuperscript{7} $\frac{a+b}{2}$`:            "10⁷ (a+b)/2",
		`from $5 to $10, or $5-$10`:                        "from $5 to $10, or $5-$10",
		`5\% \& 6% & about ~7 \~{}8`:                       "5% & 6% & about ~7 ~8",
		"``a''--b---c":                                     "“a”–b—c",
		`{\textless}i{\textgreater}x\textless/i> \&amp; y`: "x & y",
		`\unknown{x} and \zzz`:                             `\unknown{x} and \zzz`,
		`\href{http://a.example/~b}{a link}`:               "a link",
	} {
		if got := plain(fromTeX(tex)); got != want {
			t.Errorf("%s: got %q, want %q", tex, got, want)
		}
	}
}

func FuzzTeX(f *testing.F) {
	f.Add(`\"{\i}$a^{\frac{1}{2}}$\url{x}`)
	f.Add(strings.Repeat(`\'{`, 100))
	f.Fuzz(func(t *testing.T, s string) {
		if got := fromTeX(s); utf8.ValidString(s) && !utf8.ValidString(got) {
			t.Errorf("fromTeX(%q) = %q", s, got)
		}
		if got := fromTeX(toTeX(s)); got != s {
			t.Errorf("%q came back as %q", s, got)
		}
	})
}

func TestNames(t *testing.T) {
	for text, want := range map[string]string{
		bib(`author = {A. B. van der Voorbeeld AND de Amostra, Jr., C.}`):   "van der Voorbeeld|A. B.; de Amostra|C., Jr.",
		bib(`author = {{Sleep and Rest, Ltd} and Example Trial Group}`):     "Sleep and Rest, Ltd|; Example Trial Group|",
		bib(`author = {A.~Mu\~nestra and \'E. {Big Sample} and Sample AB}`): "Muñestra|A.; Big Sample|É.; Sample|AB",
		bib(`author = {family=Voorbeeld, given=A., prefix=van}`):            "van Voorbeeld|A.",
		ris("AU  - Sample A.B.\nAU  - Rest, Ltd,\nAU  - Study Group II"):    "Sample|A.B.; Rest, Ltd|; Study Group II|",
		nbib("AU  - Sample AB\nAU  - de Amostra C Jr"):                      "Sample|AB; de Amostra|C Jr",
		cell("Authors", "Sample AB, de Amostra C; Example Trial Group."):    "Sample|AB; de Amostra|C; Example Trial Group|",
		cell("Authors", "Sample AB."):                                       "Sample|AB",
		cell("Author", "Sample, A."):                                        "Sample|A.",
		cell("Author", "Sample B, A.; Muster, C"):                           "Sample B|A.; Muster|C",
	} {
		var got []string
		for _, a := range parseClean(t, text)[0].Paper.Authors {
			got = append(got, a.Family+"|"+a.Given)
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestIdentifiersAreThePapersOwn(t *testing.T) {
	for text, want := range map[string]sources.IDs{
		ris("AN  - 12345678\nID  - 23456789\nC5  - 34567890"):              {},
		ris("DB  - Embase\nAN  - 12345678"):                                {},
		ris("UR  - 12345678\nN1  - 23456789\nC2  - 34567890"):              {},
		ris("DB  - Ovid MEDLINE(R)\nID  - 12345678"):                       {PMID: "12345678"},
		ris("DP  - NLM\nAN  - 12345678\nC2  - PMC42"):                      {PMID: "12345678", PMCID: "PMC42"},
		ris("N1  - PubMed PMID: 12345678"):                                 {PMID: "12345678"},
		ris("N1  - Data at https://doi.org/10.5555/b"):                     {},
		ris("DB  - Scopus\nC2  - 12345678"):                                {PMID: "12345678"},
		ris("N1  - Comment in: J Ex. 2020. doi: 10.5555/b PMID: 12345678"): {},
		ris("N1  - References: Owls,\ndoi: 10.5555/b"):                     {},
		ris("N1  - A better trial is PMID: 12345678"):                      {},
		ris("UR  - https://doi-org.proxy.example/10.5555/A"):               {DOI: "10.5555/a"},
		ris("UR  - https://pubmed.ncbi.nlm.nih.gov/12345678/"):             {PMID: "12345678"},
		bib("eprint = {12345678}"):                                         {},
		bib("eprint = {12345678}, eprinttype = {jstor}"):                   {},
		bib("eprint = {12345678}, eprinttype = {pubmed}"):                  {PMID: "12345678"},
		bib("journal = {arXiv preprint arXiv:2104.00001}"):                 {ArXiv: "2104.00001"},
		bib("doi = {10.5555/a--b}, note = {doi: 10.5555/c}"):               {DOI: "10.5555/a--b"},
		cell("PMID", "12,345,678"):                                         {PMID: "12345678"},
		cell("PMID", "1.2345678E+07"):                                      {PMID: "12345678"},
		cell("PMID", "123456.0"):                                           {PMID: "123456"},
		cell("Extra", "PMID: 12345678 PMCID: PMC42"):                       {PMID: "12345678", PMCID: "PMC42"},
	} {
		if got := parseClean(t, text)[0].Paper.IDs; got != want {
			t.Errorf("%s: got %+v, want %+v", text, got, want)
		}
	}
}

func TestCrossrefGivesOnlyWhatIsShared(t *testing.T) {
	e := parseClean(t, bib("crossref = {B}")+"\n@book{b, title={Birds}, year=2020, doi={10.5555/b}, file={b.pdf}}")[0]
	if p := e.Paper; p.Venue != "Birds" || p.Year != 2020 || p.ID != "" || e.Files != nil {
		t.Errorf("got %+v", e)
	}
}

func TestStanding(t *testing.T) {
	for text, want := range map[string]sources.Standing{
		nbib("PT  - Retracted Publication"):                     {Retracted: true},
		nbib("RIN - J Ex. 2020\nEIN - J Ex. 2019"):              {Retracted: true, Corrected: true},
		nbib("ECI - J Ex. 2020"):                                {Concern: true},
		nbib("ROF - J Ex. 2020"):                                {Notice: true},
		ris("TI  - RETRACTED: Owls"):                            {Retracted: true},
		ris("TI  - Owls (Retracted article. See vol. 2)"):       {Retracted: true},
		ris("TI  - Retraction notice to: Owls"):                 {Notice: true},
		ris("TI  - Retraction of the eyelid in retracted ears"): {},
		ris("M3  - Article; Retracted Publication"):             {Retracted: true},
		ris("N1  - Retraction in: J Ex. 2020"):                  {Retracted: true},
		bib("note = {Checked, and not retracted}"):              {},
		bib("journal = {medRxiv}"):                              {Preprint: true},
	} {
		if got := parseClean(t, text)[0].Paper.Standing; got != want {
			t.Errorf("%s: got %+v, want %+v", text, got, want)
		}
	}
}

func TestAttachedFiles(t *testing.T) {
	for text, want := range map[string][]string{
		bib(`file = {:a.pdf:PDF;Full Text:files/1/b c.pdf:application/pdf}`): {"a.pdf", "files/1/b c.pdf"},
		bib(`file = {Text:C\:\\Papers\\a\;b.pdf:application/pdf}`):           {`C:\Papers\a;b.pdf`},
		bib(`file = {:C$\backslash$:/Papers/na{\"{i}}ve{\_}1.pdf:pdf}`):      {"C:/Papers/naïve_1.pdf"},
		bib(`file = {C:\Papers\a.pdf;/papers/b.pdf}`):                        {`C:\Papers\a.pdf`, "/papers/b.pdf"},
		bib(`file = {:C:/Papers/a.pdf:PDF:https\://a.example/a}`):            {"C:/Papers/a.pdf"},
		bib(`file = {:https\://a.example/a.pdf:PDF}`):                        nil,
		bib(`url = {file:///papers/a%20b.pdf}`):                              {"/papers/a b.pdf"},
		ris("L1  - file:///C:/a%20b.pdf\nL1  - http://a.example/a.pdf"):      {"C:/a b.pdf"},
		ris("L1  - internal-pdf://1/a.pdf\nfiles/b.pdf"):                     {"1/a.pdf", "files/b.pdf"},
		cell("File Attachments", "/papers/a.pdf; ; /papers/b.html"):          {"/papers/a.pdf", "/papers/b.html"},
	} {
		if got := parseClean(t, text)[0].Files; !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestFullWidthDigitsAreRead(t *testing.T) {
	for text, year := range map[string]int{
		"PMID,Title,Publication Year\n１２３４５６７８,Zinc,２０２０\n": 2020,
		"@article{a, title={Zinc}, note={PMID：１２３４５６７８}}":   0,
		"PMID- １２３４５６７８\nTI  - Zinc\n":                      0,
		"１２３４５６７８\n":                                        0,
	} {
		entries, problems, err := Parse(text)
		if err != nil || len(problems) > 0 || len(entries) != 1 || entries[0].Paper.ID != "PMID:12345678" || entries[0].Paper.Year != year {
			t.Errorf("%q gives %+v, %v, %v", text, entries, problems, err)
		}
	}
}
