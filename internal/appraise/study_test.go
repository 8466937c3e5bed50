package appraise_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	. "litreview/internal/appraise" //nolint:revive // the tables read better without the prefix
	"litreview/sources"
)

func section(kind sources.SectionKind, text string) sources.Section {
	return sources.Section{Kind: kind, Blocks: []sources.Block{{Text: text}}}
}

func record(title, abstract string, types ...string) sources.Paper {
	return sources.Paper{Title: title, Types: types, Abstract: []sources.Section{section("", abstract)}}
}

func TestKindOf(t *testing.T) {
	const finding = "Attacks were significantly fewer with tea (p = 0.01)."
	tests := []struct {
		want  Kind
		paper sources.Paper
	}{
		{Protocol, record("Moss tea for hiccups: study protocol", "")},
		{Protocol, record("Moss tea for hiccups", "Ringers will be randomised to tea or water. Attacks will be counted.")},
		{Protocol, record("Moss tea for hiccups", "Hiccups are common.", "clinical trial protocol")},
		{Protocol, record("The MOSS trial: rationale and design", "Hiccups are common.")},
		{Original, record("Moss tea for hiccups", finding, "study protocol")},
		{Original, record("A weaning protocol for moss tea", finding)},
		{Original, record("Moss tea for hiccups", finding+" Tea will be sold, and ringers will be glad.")},
		{Review, record("Moss tea: a systematic review", finding)},
		{Review, record("Moss tea for hiccups", "We searched MEDLINE for trials.")},
		{Review, record("Moss tea for hiccups", "Hiccups are common.", "review")},
		{Original, record("Moss tea: a randomised trial and a meta-analysis", finding)},
		{Original, record("A survey of moss tea among nurses", "Nurses drank it.")},
		{Comment, record("Comment on a study protocol for moss tea", "")},
		{Original, record("Moss tea for hiccups", finding, "letter")},
		{Animal, record("Moss tea in rats", finding)},
		{Original, record("Moss tea for women having in vitro fertilisation", finding)},
		{CaseReport, record("Hiccups after moss tea", "A 54-year-old man drank a pot.")},
	}
	for _, test := range tests {
		if got := KindOf(test.paper); got != test.want {
			t.Errorf("KindOf(%+v) = %q, want %q", test.paper, got, test.want)
		}
	}
}

func TestDescribeTrial(t *testing.T) {
	got := Describe(record("Moss tea for hiccups",
		"An earlier cohort study followed 900 sailors. We did a double-blind, placebo-controlled trial. "+
			"Ninety-two adults with chronic hiccups were randomly assigned to tea or placebo. "+
			"The primary outcome was the number of attacks at night, measured by diary. "+
			"Attacks did not differ (p = 0.4). This trial is registered as ISRCTN 09990001."))
	want := Study{
		Kind: Original, Design: "double-blind randomised placebo-controlled trial",
		Population: "adults with chronic hiccups", Size: 92,
		Registry: []string{"ISRCTN09990001"}, PrimaryOutcome: "the number of attacks at night",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if !got.OnPrimaryOutcome("Night attacks did not differ.") || got.OnPrimaryOutcome("The number of naps at night rose.") {
		t.Error("OnPrimaryOutcome does not tell attacks from naps")
	}
}

func TestSize(t *testing.T) {
	for text, want := range map[string]int{
		"We enrolled 1,204 women.":                                                    1204,
		"One hundred and six children were randomised.":                               106,
		"Adults (n = 48) were randomised to tea or water.":                            48,
		"Of 300 women screened, 80 were randomised.":                                  80,
		"Women were randomised to tea (n = 40) or water (n = 42).":                    82,
		"In all, 82 women were randomised, 40 to tea and 42 to water.":                82,
		"Forty women were randomised to tea and 42 to water.":                         0,
		"Twenty patients in each group were studied.":                                 0,
		"In all, 30 men and 32 women were enrolled.":                                  0,
		"Two groups of 12 women were studied.":                                        0,
		"We enrolled 30 women. We followed 150 men too.":                              0,
		"We studied COVID-19 patients.":                                               0,
		"A total of 57 participants completed the trial.":                             0,
		"Women in schools were randomised to tea (n = 10) or water (n = 10).":         0,
		"We enrolled 25 women. The arms were given tea (n = 40) and water (n = 42).":  0,
		"We will enrol 200 women. They will be randomised, and naps will be counted.": 0,
	} {
		paper := sources.Paper{Abstract: []sources.Section{section(sources.Methods, text)}}
		if got := Describe(paper).Size; got != want {
			t.Errorf("%q gives size %d, want %d", text, got, want)
		}
	}
}

func TestSizeFromBody(t *testing.T) {
	for text, want := range map[string]int{
		"In May, a total of 60 women were randomised.":          60,
		"Of the 30 women randomised to tea, two left.":          0,
		"Sixty women were randomised. Ten men were randomised.": 0,
	} {
		if got := Describe(sources.Paper{Body: []sources.Section{section(sources.Results, text)}}).Size; got != want {
			t.Errorf("%q gives size %d, want %d", text, got, want)
		}
	}
}

func TestRegistryHoldsOnlyThePapersOwnTrial(t *testing.T) {
	got := Describe(sources.Paper{Body: []sources.Section{
		section(sources.Introduction, "Tea was tested in sailors (NCT09990001)."),
		section(sources.Methods, "The trial was registered (NCT09990002; EudraCT 2031-000111-22). An earlier trial set the dose (NCT09990003)."),
		section(sources.Discussion, "A large trial is registered (NCT09990004)."),
	}}).Registry
	if want := []string{"NCT09990002", "EudraCT 2031-000111-22"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestDescribeComputationalPaper(t *testing.T) {
	paper := record("MossNet: small language models", "We propose MossNet.")
	paper.Body = []sources.Section{section(sources.Results,
		"We evaluate on FernQA [3], Lichen-10 and the Bog corpus. We report perplexity. We compare it with OldNet and MossNet.")}
	want := Study{Kind: Original, Datasets: []string{"Bog", "FernQA", "Lichen-10"}, Metrics: []string{"perplexity"}, Baselines: []string{"OldNet"}}
	if diff := cmp.Diff(want, Describe(paper)); diff != "" {
		t.Error(diff)
	}
}

func TestAbbreviations(t *testing.T) {
	for text, want := range map[string]map[string]string{
		"We brewed green moss tea (GMT) daily.":                          {"GMT": "green moss tea"},
		"They drank plain water (PW; n = 40).":                           {"PW": "plain water"},
		"It fell (hiccup rate [HR] 0.5).":                                {"HR": "hiccup rate"},
		"GMT (green moss tea) was served.":                               {"GMT": "green moss tea"},
		"The TB group (moss tea plus a biscuit) slept.":                  {"TB": "moss tea plus a biscuit"},
		"Abbreviations: HR, hiccup rate; PW: plain water; MT = moss tea": {"HR": "hiccup rate", "PW": "plain water", "MT": "moss tea"},
		"Moss tea (MT), not mint tea (MT).":                              {"MT": "Moss tea"},
		"The TB group (n = 40) slept in town (UK).":                      {},
	} {
		if got := Abbreviations(text); !maps.Equal(got, want) {
			t.Errorf("Abbreviations(%q) = %v, want %v", text, got, want)
		}
	}
}

// checkOwnWords checks that any text can be read, and that what is quoted from it is in it.
func checkOwnWords(t interface{ Errorf(string, ...any) }, text string) {
	paper := record(text, text)
	paper.Body = []sources.Section{section(sources.Methods, text)}
	study := Describe(paper)
	quoted := slices.Concat([]string{study.Population, study.PrimaryOutcome}, study.Datasets, study.Baselines)
	for short, long := range Abbreviations(text) {
		quoted = append(quoted, short, long)
	}
	spaced := func(s string) string { return strings.Join(strings.Fields(s), " ") }
	for _, words := range quoted {
		if !strings.Contains(spaced(text), spaced(words)) {
			t.Errorf("%q is not in %q", words, text)
		}
	}
	if study.Size < 0 || DirectionOf(text) == "" {
		t.Errorf("%q gives size %d and direction %q", text, study.Size, DirectionOf(text))
	}
}

func TestAnyTextIsQuotedInItsOwnWords(t *testing.T) {
	words := strings.Fields(`40 95 % CI 0.5 99999999999999999999 − - ( ) [ ] [3] , ; : = < . n p women with Forty and of were was
		randomised the primary outcome defined as to in total group MT moss tea dataset baseline evaluate on We É`)
	rapid.Check(t, func(t *rapid.T) {
		checkOwnWords(t, strings.Join(rapid.SliceOfN(rapid.SampledFrom(words), 0, 40).Draw(t, "words"), " "))
	})
}

func FuzzDescribe(f *testing.F) {
	f.Add("Of 90 women with moss fever (MF), 40 were randomised (n = 20). The primary outcome was sleep (95% CI −1 to 2).")
	f.Add("We evaluate language models on FernQA (v2) and the Bog dataset; MT, moss tea.")
	f.Fuzz(func(t *testing.T, text string) { checkOwnWords(t, text) })
}
