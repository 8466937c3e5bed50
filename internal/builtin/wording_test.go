package builtin_test

import (
	"slices"
	"strings"
	"testing"

	"litreview/review"
	"litreview/sources"
)

func TestHarmsAreFoundHoweverTheyAreAskedFor(t *testing.T) {
	source := examples()
	for _, question := range []string{
		"What are the side effects of glimmerroot?",
		"What are the side-effects of glimmerroot?",
		"What are the adverse effects of glimmerroot?",
		"Is glimmerroot safe?",
		"Is glimmerroot harmful?",
	} {
		r := ask(t, source, question)
		if found := findings(r); holding(found, "Nausea") < 0 || !cites(found, "liver-cohort") || holding(found, "Days off work") >= 0 {
			t.Errorf("%s: %s", question, texts(found))
		}
		if cites(quotes(r), "mouse-study") {
			t.Errorf("%s is padded: %s", question, texts(quotes(r)))
		}
	}
}

func TestAQuestionWithNoOutcomeGetsThePrimaryResults(t *testing.T) {
	source := examples()
	for _, question := range []string{"Is glimmerroot effective?", "What is the latest on glimmerroot?"} {
		closest := quotes(ask(t, source, question), review.ClosestFindings)
		if holding(closest, "4.1 vs. 5.6") < 0 || holding(closest, "5.3 vs. 5.4") < 0 {
			t.Errorf("%s: %s", question, texts(closest))
		}
	}
}

func TestALayWordIsNotUnknown(t *testing.T) {
	if found := findings(ask(t, examples(), "Does glimmerroot shorten lantern fever in kids?")); !cites(found, "children-trial") {
		t.Errorf("findings: %s", texts(found))
	}
}

func TestANumberThatNamesAKindIsHeeded(t *testing.T) {
	trial := func(id, who string) sources.Paper {
		return paper(id, "Tarn drops and thirst in "+who, "We randomised 90 adults with "+who+" to tarn drops or placebo. Thirst was lower with tarn drops than placebo (p=0.01).")
	}
	source := shelf{trial("one", "type 1 marsh sickness"), trial("two", "type II marsh sickness"), trial("both", "type 1 or 2 marsh sickness")}
	for kind, want := range map[string][]string{"type 1": {"both", "one"}, "type-2": {"both", "two"}, "type II": {"both", "two"}, "type 7": nil} {
		var got []string
		for _, p := range ask(t, source, "Do tarn drops reduce thirst in "+kind+" marsh sickness?").Papers {
			got = append(got, p.ID)
		}
		if slices.Sort(got); !slices.Equal(got, want) {
			t.Errorf("%s: cites %v, want %v", kind, got, want)
		}
	}
}

func TestWhatAPaperIsNoEvidenceOn(t *testing.T) {
	source := shelf{
		paper("back", "Needling for back pain", "We randomised 80 adults to needling or rest. Pain below the knee was lower with needling than rest (p=0.01)."),
		paper("knee", "Osteoarthritis of the hand", "We counted 300 hands. Osteoarthritis was more common in cooks than in clerks (p=0.01)."),
		paper("has", "Tarn drops in patients with gout", "We randomised 70 patients with gout to tarn drops or placebo. Gout pain was lower with tarn drops than placebo (p=0.01)."),
		paper("mixed", "Kelp milk and weight: a randomised trial in adults",
			"We randomised 200 adults to kelp milk or water. Sleep was longer with kelp milk than water (p=0.01). In mice, weight was lower with kelp milk than water (p=0.01)."),
	}
	for _, question := range []string{"Is needling effective for knee osteoarthritis?", "Do tarn drops cause gout?"} {
		if r := ask(t, source, question); r.Evidence.Studies > 0 {
			t.Errorf("%s is answered by %s", question, texts(findings(r)))
		}
	}
	if r := ask(t, source, "Does kelp milk reduce weight?"); r.Evidence.Studies > 0 && holding(findings(r), "In mice") == 0 {
		t.Errorf("mice lead: %s", texts(findings(r)))
	}
}

func TestANullResultIsNotRetoldAsABenefit(t *testing.T) {
	source := shelf{paper("null", "Tarn drops and death after a fall",
		"We randomised 240 adults to tarn drops or placebo. Death occurred in 12 (10%) given tarn drops and 17 (14%) given placebo. The difference was not significant (p=0.3).",
		section("Discussion", sources.Discussion, "In our trial the risk of death was lower with tarn drops."),
		section("Conclusion", sources.Conclusion, "If tarn drops could be shown to work without any adverse effects, they could reduce death widely."))}
	found := findings(ask(t, source, "Do tarn drops reduce death?"))
	if len(found) != 1 || !strings.HasPrefix(found[0].Quote, "Death occurred") || !strings.HasSuffix(found[0].Quote, "(p=0.3).") || found[0].Direction != "no significant difference" {
		t.Errorf("findings: %s", texts(found))
	}
}

func TestWhatEveryArmWasGivenIsNotWhatWasTested(t *testing.T) {
	source := shelf{
		paper("tested", "Tarnol and weight in marsh sickness",
			"We randomised 90 adults to tarnol or placebo. Weight did not differ between the groups. Higher weight was associated with higher thirst (r=0.5, p=0.001)."),
		paper("added", "Kelp milk added to tarnol, and weight in marsh sickness",
			"We randomised 90 adults to kelp milk or placebo, plus tarnol. Weight was lower with kelp milk added to tarnol than with placebo (p=0.01)."),
		paper("once", "Reed tea and weight in marsh sickness",
			"We randomised 90 adults to reed tea or placebo. Weight was lower with reed tea than placebo (p=0.01). Its efficacy beside tarnol is unknown."),
	}
	r := ask(t, source, "Does tarnol reduce weight?")
	if found := findings(r); r.Evidence.Studies != 1 || !cites(found, "tested") || holding(found, "did not differ") != 0 {
		t.Errorf("%d studies: %s", r.Evidence.Studies, texts(found))
	}
}

func TestATitleMayNameWhatWasTestedAsWhatPatientsHad(t *testing.T) {
	for _, title := range []string{"Lower weight in patients treated with tarnol", "Weight control with tarnol"} {
		source := shelf{paper("p", title, "We randomly assigned 200 adults to tarnol or placebo. Weight was lower in the treatment group than with placebo (p=0.01).")}
		if r := ask(t, source, "Does tarnol reduce weight?"); r.Evidence.Studies != 1 {
			t.Errorf("%s: %d studies", title, r.Evidence.Studies)
		}
	}
}
