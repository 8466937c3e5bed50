package verify_test

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"litreview/internal/llm/llmtest"
	"litreview/internal/sourcetest"
	"litreview/internal/tools"
	"litreview/internal/verify"
	"litreview/sources"
	"litreview/sources/arxiv"
	"litreview/sources/europepmc"
)

func must[T any](value T, err error) func(testing.TB) T {
	return func(tb testing.TB) T {
		tb.Helper()
		if err != nil {
			tb.Fatal(err)
		}
		return value
	}
}

func serve(t *testing.T, opts sourcetest.Options) (*sourcetest.Server, verify.Options) {
	server := sourcetest.New(t, opts)
	return server, verify.Options{Sources: []sources.Source{
		must(europepmc.New(europepmc.Options{BaseURL: server.EuropePMCURL}))(t),
		must(arxiv.New(arxiv.Options{BaseURL: server.ArxivURL, LockDir: t.TempDir()}))(t),
	}}
}

func show(a *verify.Audit) string {
	var b strings.Builder
	_ = verify.WriteText(&b, a, true)
	return b.String()
}

const references = `

## References

1. HARBOUR Trial Group. Glimmerroot extract for lantern fever in adults. J Inv Med. 2018;10:e101. doi:10.5555/harbour-trial
2. Saltreach Occupational Health Group. 2014. https://doi.org/10.5555/miners-abstract
3. Example Rapid Cure Group. High-dose glimmerroot extract cures lantern fever within a day: a randomised trial. 2016. doi:10.5555/retracted-trial
4. Example Bone Group. Calcium and hip fractures in older women. 2018. doi:10.5555/northmere-trial
5. Northmere Primary Care Research Group. Glimmerroot extract in primary care patients with lantern fever: a pragmatic randomised controlled trial. J Inv Med. 2021.
6. Example Press Group. A handbook of island remedies. 1999.
7. HARBOUR Trial Group. Glimmerroot extract for lantern fever in adults: the HARBOUR randomised, double-blind, placebo-controlled trial. 2018. doi:10.5555/made-up
`

func TestClaims(t *testing.T) {
	_, opts := serve(t, sourcetest.Options{})
	for _, c := range []struct {
		text   string
		want   verify.Status
		detail string
	}{
		{"Fever lasted 4.1 days on the extract, against 5.6 days on placebo [1].", verify.Unjudged, `"5.6`},
		{"Among 412 adults, nausea affected 15% of those treated, as Table 9 shows [1].", verify.Unjudged, `"15%"`},
		{"Placebo patients had fever for 5.6 days and treated ones for 4.1 days, a fall of 1.5 days [1].", verify.Unjudged, `"1.5`},
		{"Two trials, the first in 2018, disagree on the duration of fever [1, 5].", verify.Unjudged, ""},
		{"In the placebo arm, the mean duration of fever was 5.6 days [1].", verify.Unjudged, `"5.6`},
		{"The mean duration of fever was 4.75 days [1].", verify.Faulty, `"4.75`},
		{"Roughly 400 adults were randomly assigned [1].", verify.Unchecked, "rounding"},
		{"Nausea was 8.2 percentage points more frequent with GRE [1].", verify.Unchecked, "worked out"},
		{"Fever lasted 3.3 days on the extract [1].", verify.Faulty, `"3.3`},
		{"Nausea was reported by 14 participants (15.0%) in the GRE group [1].", verify.Faulty, "has 31"},
		{"The mean duration of fever was 5.2 days in the GRE group [1].", verify.Faulty, "has 4.1"},
		{"They admit that “the bitter taste … may have revealed the assignment” [1].", verify.Unjudged, "stands in"},
		{"They admit that “the bitter taste of the extract has revealed the assignment” [1].", verify.Faulty, "where the paper has"},
		{"They say “serious adverse event was attributed to treatment” [1].", verify.Faulty, "negation"},
		{"They say “the results may … apply to children” [1].", verify.Faulty, "quotation differs"},
		{"This “wonder drug” shortened fever [1].", verify.Unchecked, "own term"},
		{"The trial enrolled 86 salt miners [2].", verify.Unjudged, "only its abstract"},
		{"We compared glimmerroot tincture with usual care in 68 salt miners [2].", verify.Faulty, "has 86"},
		{"Headache affected 17% of the miners [2].", verify.Unchecked, "not in the abstract"},
		{"The miners “liked the taste of it very much” [2].", verify.Unchecked, "not in the abstract"},
		{"Glimmerroot cures the fever [3].", verify.Faulty, "was retracted"},
		{"A trial that claimed a cure of the fever was retracted [3].", verify.Unjudged, "was retracted"},
		{"The chest wall was retracted in the fever [3].", verify.Faulty, "was retracted"},
		{"> Glimmerroot cured the fever in every adult. [1]", verify.Faulty, "is not in the paper"},
		{"> No serious adverse event was attributed to treatment.\n> — HARBOUR [1]", verify.Unjudged, "stands in"},
		{"Calcium prevents fractures [4].", verify.Faulty, "title does not match"},
		{"Diarrhoea affected 11.9% of those on glimmerroot [5].", verify.Unjudged, `"11.9%"`},
		{"Islanders brew it for 12 hours [6].", verify.Unchecked, "no paper with its title"},
		{"Islanders brew it for 99 hours [1, 6].", verify.Unchecked, "could not be read"},
		{"It shortens fever [7].", verify.Faulty, "not this paper's identifier"},
		{"It shortens fever [8].", verify.Faulty, "no such entry"},
		{"It works (PMC404).", verify.Faulty, "does not exist"},
		{"It works (PMID 404).", verify.Faulty, "does not exist"},
		{"It works (arXiv:1501.00404).", verify.Faulty, "does not exist"},
		{"It works (arXiv:1513.00404).", verify.Faulty, "does not exist"},
		{"It works (doi:10.5555/elsewhere).", verify.Unchecked, "may well exist"},
	} {
		audit := must(verify.Text(t.Context(), c.text+references, opts))(t)
		audit.References, audit.Claims[0].References = nil, nil
		if got := show(audit); len(audit.Claims) != 1 || audit.Claims[0].Status != c.want || !strings.Contains(got, c.detail) {
			t.Errorf("want %s and %q:\n%s", c.want, c.detail, got)
		}
	}
}

func TestAFailedSourceProvesNothing(t *testing.T) {
	_, opts := serve(t, sourcetest.Options{Down: []string{sourcetest.EuropePMC}})
	audit := must(verify.Text(t.Context(), "It works (PMC404). Mice had fever (arXiv:1501.99002).", opts))(t)
	if audit.HasFaults() || audit.Claims[0].Status != verify.Unchecked || len(audit.Warnings) != 1 {
		t.Error(show(audit))
	}
	if _, err := verify.Text(t.Context(), "It works (PMC404).", opts); !errors.Is(err, tools.ErrSourcesFailed) {
		t.Errorf("with no source answering, the error is %v", err)
	}
	if _, err := verify.Text(t.Context(), "It works [1].\n\nReferences\n\n1. Alder A. Green tea and sleep in adults. 2020. PMC404", opts); !errors.Is(err, tools.ErrSourcesFailed) {
		t.Errorf("with only an empty search by title answered, the error is %v", err)
	}
	opts.Sources = opts.Sources[1:]
	if audit := must(verify.Text(t.Context(), "It works (PMC404).", opts))(t); audit.Claims[0].Status != verify.Unchecked {
		t.Error(show(audit))
	}
}

func TestAddressesAreNotOpened(t *testing.T) {
	site := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { t.Errorf("%s was opened", r.URL) }))
	defer site.Close()
	_, opts := serve(t, sourcetest.Options{})
	audit := must(verify.Text(t.Context(), "It [works]("+site.URL+"/a). It [shortens fever]("+site.URL+"/10.5555/harbour-trial).", opts))(t)
	if s := audit.Summary; s.Unchecked != 1 || s.Unjudged != 1 {
		t.Error(show(audit))
	}
}

func TestJudge(t *testing.T) {
	_, opts := serve(t, sourcetest.Options{})
	verdicts := func(label, control string) llmtest.Reply {
		return llmtest.Text(`{"verdicts": [{"sentence": 1, "reason": "Scripted.", "verdict": "` + label + `"}, {"sentence": 2, "verdict": "` + control + `"}]}`)
	}
	verdict := func(label string) llmtest.Reply { return verdicts(label, "flipped") }
	for _, c := range []struct {
		paper string
		reply llmtest.Reply
		want  verify.Status
	}{
		{"harbour-trial", verdict("supported"), verify.Supported},
		{"harbour-trial", verdicts("supported", "supported"), verify.Unchecked},
		{"harbour-trial", verdict("unsupported"), verify.Faulty},
		{"miners-abstract", verdict("unsupported"), verify.Unchecked},
		{"miners-abstract", verdict("flipped"), verify.Faulty},
		{"retracted-trial", verdict("supported"), verify.Faulty},
		{"harbour-trial", llmtest.Fail(http.StatusUnauthorized, "no key"), verify.Unchecked},
	} {
		opts.Judge = &verify.Judge{Chat: llmtest.New(t, llmtest.Sequence(c.reply)).Client().Chat, Models: []string{"scripted"}}
		if audit := must(verify.Text(t.Context(), "Glimmerroot shortens fever (10.5555/"+c.paper+").", opts))(t); audit.Claims[0].Status != c.want {
			t.Errorf("want %s after %s:\n%s", c.want, c.reply.Text, show(audit))
		}
	}
}

func TestTextStaysText(t *testing.T) {
	_, opts := serve(t, sourcetest.Options{})
	audit := must(verify.Text(t.Context(), "Fever <script>alert(1)</script> \u009b2J \u202e [fell](javascript:alert) (10.5555/harbour-trial).", opts))(t)
	var page strings.Builder
	if err := verify.WriteHTML(&page, audit, "<script>\x1b"); err != nil {
		t.Fatal(err)
	}
	if html := page.String(); strings.Contains(html, "<script") || !strings.Contains(html, "&lt;script&gt;alert") || strings.ContainsAny(html+show(audit), "\x1b\u009b\u202e") {
		t.Error(html)
	}
}
