package appraise_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"litreview/internal/appraise"
	"litreview/internal/testenv"
	"litreview/sources"
)

// lineWith returns the first line that holds words.
func lineWith(t *testing.T, lines []line, words string) line {
	t.Helper()
	i := slices.IndexFunc(lines, func(l line) bool { return strings.Contains(l.text, words) })
	if i < 0 {
		t.Fatalf("no sentence holds %q", words)
	}
	return lines[i]
}

func TestCitedWorkIsBackground(t *testing.T) {
	for _, test := range []struct{ id, cited, own string }{
		{"PMC2921405", "increasing evidence", "no effect of"},
		{"PMC5976950", "can prevent death", "did not differ"},
	} {
		lines := linesOf(corpusPaper(t, test.id))
		if l := lineWith(t, lines, test.cited); l.Role != appraise.Background {
			t.Errorf("%s: %+v", test.id, l)
		}
		if l := lineWith(t, lines, test.own); l.Role != appraise.Result || l.Direction != appraise.NoDifference {
			t.Errorf("%s: %+v", test.id, l)
		}
	}
}

func TestFailedPrimaryIsToldFromPostHoc(t *testing.T) {
	paper := corpusPaper(t, "PMC4501118")
	lines := linesOf(paper)
	if l := lineWith(t, lines, "0.159"); l.PostHoc || l.Direction != appraise.NoDifference || !appraise.Describe(paper).OnPrimaryOutcome(l.text) {
		t.Errorf("the primary result is %+v", l)
	}
	if l := lineWith(t, lines, "outlier"); !l.PostHoc {
		t.Errorf("the post hoc result is %+v", l)
	}
}

func TestQuoteGetsItsContext(t *testing.T) {
	paper := corpusPaper(t, "PMC4221638")
	if l := lineWith(t, linesOf(paper), "The difference was"); !l.Dependent {
		t.Errorf("%+v is not dependent", l)
	}
	if s := appraise.Describe(paper); s.Size != 238 || !strings.Contains(s.Design, "randomised") || !strings.Contains(s.Population, "TBI") {
		t.Errorf("the study is %+v", s)
	}
	var text strings.Builder
	for _, l := range linesOf(corpusPaper(t, "PMC2921405")) {
		text.WriteString(l.text + " ")
	}
	if long := appraise.Abbreviations(text.String())["PP"]; !strings.Contains(long, "probiotic") {
		t.Errorf("PP stands for %q", long)
	}
}

func TestPapersOnOneTrialShareItsRegistration(t *testing.T) {
	for _, id := range []string{"PMC5021260", "PMID:19819004", "PMID:29463233"} {
		if got := appraise.Describe(corpusPaper(t, id)).Registry; !slices.Equal(got, []string{"NCT00289224"}) {
			t.Errorf("%s is registered as %v", id, got)
		}
	}
}

func TestPaperWithoutResultsHeading(t *testing.T) {
	paper := arxivPaper(t, "2605.06665")
	lines := linesOf(paper)
	if !slices.ContainsFunc(lines, func(l line) bool {
		return l.at.Kind == sources.Introduction && l.Role == appraise.Result && strings.Contains(l.text, "41.6%")
	}) {
		t.Error("the introduction's main finding is not a result")
	}
	if !slices.ContainsFunc(lines, func(l line) bool {
		return l.at.Heading == "Scale of experiments" && l.Role == appraise.Limitation
	}) {
		t.Error("the appendix holds no limitation")
	}
	s := appraise.Describe(paper)
	if !slices.Contains(s.Datasets, "Pile") || !slices.Contains(s.Metrics, "perplexity") || !slices.Contains(s.Baselines, "vanilla MoE") {
		t.Errorf("the study is %+v", s)
	}
}

func TestProtocolIsKnownWithoutItsLabel(t *testing.T) {
	paper := corpusPaper(t, "PMC4857422")
	paper.Types = nil
	if got := appraise.KindOf(paper); got != appraise.Protocol {
		t.Errorf("the kind is %q", got)
	}
}

// The publishers' labels are the truth here, so they are hidden from the rules.
func TestProtocolsInCorpus(t *testing.T) {
	if testing.Short() {
		t.Skip("reads hundreds of papers")
	}
	files, err := os.ReadDir(testenv.Corpus(t))
	if err != nil {
		t.Fatal(err)
	}
	var found, spared share
	for i := 0; i < len(files); i += 5 {
		paper := corpusPaper(t, strings.TrimSuffix(files[i].Name(), ".nxml"))
		labelled := strings.Contains(strings.Join(paper.Types, " "), "protocol")
		paper.Types = nil
		if taken := appraise.KindOf(paper) == appraise.Protocol; labelled {
			found.add(taken)
		} else {
			spared.add(!taken)
		}
	}
	found.atLeast(t, "labelled protocols found", 0.93)
	spared.atLeast(t, "other papers not taken for one", 0.98)
}

func BenchmarkSentences(b *testing.B) {
	paragraphs := paragraphsOf(corpusPaper(b, "PMC5976950"))
	count := 0
	for b.Loop() {
		for _, p := range paragraphs {
			count += len(appraise.Sentences(p.sentences, p.at))
		}
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(count), "ns/sentence")
}

func BenchmarkKindOf(b *testing.B) {
	paper := corpusPaper(b, "PMC5976950")
	for b.Loop() {
		appraise.KindOf(paper)
	}
}

func BenchmarkDescribe(b *testing.B) {
	paper := corpusPaper(b, "PMC2921405")
	for b.Loop() {
		appraise.Describe(paper)
	}
}
