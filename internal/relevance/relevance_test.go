package relevance_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"litreview/citations"
	"litreview/internal/relevance"
	"litreview/internal/topic"
	"litreview/sources"
)

func text(s string) []sources.Section { return []sources.Section{{Blocks: []sources.Block{{Text: s}}}} }

func papers() []sources.Paper {
	return []sources.Paper{
		{ID: "wicks", Title: "Lantern wicks", Abstract: text("Cotton wicks burned longer than hemp at the festival.")},
		{ID: "liver", Title: "Liver injury after glimmerroot", Abstract: text("Users of glimmerroot had more liver injury.")},
		{ID: "trial", Title: "Glimmerroot for lantern fever", Abstract: text("Fever was shorter with glimmerroot than placebo.")},
	}
}

var question = topic.Parse("Does glimmerroot shorten lantern fever?")

func TestRankPutsTheQuestionsPaperFirst(t *testing.T) {
	fits := relevance.NewPool(papers()).Rank(question)
	if fits[0].Paper.ID != "trial" || fits[0].Title != 1 || fits[2].Paper.ID != "wicks" || fits[2].OnTopic() {
		t.Errorf("fits: %+v", fits)
	}
}

func TestABodyChangesNoFit(t *testing.T) {
	with := papers()
	with[1].Body = text("Glimmerroot shortened lantern fever.")
	same := func(a, b relevance.Fit) bool { return a.Paper.ID == b.Paper.ID && a.Score == b.Score }
	if !slices.EqualFunc(relevance.NewPool(with).Rank(question), relevance.NewPool(papers()).Rank(question), same) {
		t.Error("a full text moved its paper")
	}
}

func TestLikeness(t *testing.T) {
	likeness := relevance.NewPool(papers()).Likeness([]string{"wicks", "liver", "trial"})
	if liver := likeness["liver"]; liver["wicks"] != 0 || liver["trial"] <= 0 || len(liver) != 2 {
		t.Errorf("likeness: %v", likeness)
	}
}

func quote(s string) citations.Passage {
	p := citations.Passage{Paper: "p", Handle: citations.Handle("p:" + s), Quote: s}
	if cells := strings.Split(s, " | "); len(cells) > 1 {
		p.Row = &citations.Row{Cells: cells}
	}
	return p
}

func TestRepeats(t *testing.T) {
	told := quote("Fever was shorter with the extract (4.1 vs. 5.6 days; p=0.03).")
	for s, want := range map[string]bool{
		"The illness lasted 4.1 days, against 5.6 on placebo (95% CI −1.9 to −1.1; p=0.03).": true,
		"Days of fever | 4.1 (1.9) | 5.6 (2.2) | 0.03":                                       true,
		"Fever, odds ratio | 0.8 | 0.03":                                                     true,
		"Nausea | 15.0 | 6.8 | 0.03":                                                         false,
		"Cough was shorter with the extract (2.2 vs. 3.0 days; p=0.03).":                     false,
	} {
		if relevance.Repeats(quote(s), told) != want {
			t.Errorf("Repeats(%q) = %v", s, !want)
		}
	}
	other := told
	other.Paper = "q"
	if relevance.Repeats(other, told) {
		t.Error("one paper repeats another")
	}
}

func TestFigures(t *testing.T) {
	got := relevance.Figures("By day 3 [12], 300 mg gave 4 vs. 5 days, in 15% (95% CI 0·2 to 0.9; p<0.05).")
	if want := []string{"4", "5", "15", "0.2", "0.9"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestASentenceTakesThePlaceOfItsRow(t *testing.T) {
	got := relevance.Closest([]citations.Evidence{
		{Passage: quote("Nausea | 15.0 | 6.8"), Score: 2}, {Passage: quote("Nausea was commoner (15.0% vs. 6.8%)."), Score: 1},
	}, 5)
	if len(got) != 1 || got[0].Row != nil {
		t.Errorf("got %+v", got)
	}
}

func TestOnePaperDoesNotCrowdOutAnother(t *testing.T) {
	other := citations.Evidence{Passage: citations.Passage{Paper: "q", Quote: "rash"}, Score: 0.8}
	got := relevance.Closest([]citations.Evidence{{Passage: quote("fever"), Score: 1}, {Passage: quote("cough"), Score: 0.9}, other}, 2)
	if got[1].Paper != "q" {
		t.Errorf("got %+v", got)
	}
}

func TestPrimaryComesBeforePostHoc(t *testing.T) {
	primary, postHoc := citations.Evidence{Passage: quote("none overall")}, citations.Evidence{Passage: quote("some early")}
	primary.Primary, postHoc.PostHoc = true, true
	got := relevance.PrimaryFirst([]citations.Evidence{postHoc, primary}, map[string]citations.Evidence{"p": primary})
	if len(got) != 2 || !got[0].Primary {
		t.Errorf("got %+v", got)
	}
}

func TestFitsAreOrderedShares(t *testing.T) {
	phrase := rapid.Map(rapid.SliceOfN(rapid.SampledFrom(strings.Fields("zinc cough in fever reduce the 5 vs rash")), 0, 8),
		func(words []string) string { return strings.Join(words, " ") })
	rapid.Check(t, func(t *rapid.T) {
		var pool []sources.Paper
		for i, title := range rapid.SliceOfN(phrase, 0, 6).Draw(t, "titles") {
			pool = append(pool, sources.Paper{ID: fmt.Sprint(i), Title: title, Abstract: text(phrase.Draw(t, "abstract"))})
		}
		before := 1 + 1e-9
		for _, fit := range relevance.NewPool(pool).Rank(topic.Parse(phrase.Draw(t, "question"))) {
			if inOrder := fit.Score >= 0 && fit.Score <= before; !inOrder {
				t.Fatalf("%v follows %v", fit.Score, before)
			}
			before = fit.Score
		}
	})
}

func FuzzRepeats(f *testing.F) {
	f.Add("Fever | 4.1 | .", "4.1 vs. 5 %")
	f.Fuzz(func(t *testing.T, a, b string) {
		relevance.Repeats(quote(a), quote(b))
		if !relevance.Repeats(quote(a), quote(a)) {
			t.Errorf("%q does not repeat itself", a)
		}
	})
}
