package appraise_test

import (
	"slices"
	"testing"

	. "litreview/internal/appraise" //nolint:revive // the tables read better without the prefix
	"litreview/sources"
)

func TestRoles(t *testing.T) {
	type sentence struct {
		role Role
		text string
	}
	tests := []struct {
		name      string
		at        Place
		sentences []sentence
	}{
		{"an abstract without headings", Place{Abstract: true}, []sentence{
			{Background, "Moss tea can prevent hiccups, and there is growing evidence for its use."},
			{Background, "Two earlier trials found that it reduced attacks."},
			{Method, "We aimed to test it in bell ringers."},
			{Method, "Ninety ringers were randomly assigned to tea or water."},
			{Method, "Each kept a diary."},
			{Result, "Attacks were as frequent with tea as with water (p = 0.61)."},
			{Result, "Moss tea does not prevent hiccups."},
			{Background, "Larger trials are needed."},
			{Method, "NCT09990001."},
		}},
		{"an abstract's background", Place{Abstract: true, Kind: sources.Introduction, Heading: "Background"}, []sentence{
			{Background, "Moss tea significantly reduced hiccups in sailors."},
			{Method, "We aimed to assess whether it helps on land."},
		}},
		{"methods and findings under one heading", Place{Abstract: true, Kind: sources.Results, Heading: "Methods and Findings"}, []sentence{
			{Method, "Ringers were randomised to tea or water."},
			{Method, "A nurse visited weekly."},
			{Method, "Attacks were recorded in a diary."},
			{Result, "Tea had no effect on attacks (p = 0.3)."},
		}},
		{"results", Place{Kind: sources.Results}, []sentence{
			{Method, "Of 200 ringers, 90 were randomised."},
			{Method, "The outcomes are shown in Table 2."},
			{Method, "Attacks were scored with a scale from 0 to 10."},
			{Result, "Most attacks came at night."},
			{Background, "Earlier studies used a stronger brew [4]."},
		}},
		{"a discussion", Place{Kind: sources.Discussion}, []sentence{
			{Result, "We found no effect of tea on attacks."},
			{Background, "A trial in sailors reported the opposite [7]."},
			{Background, "Attacks were significantly fewer with tea."},
			{Background, "Salt air may explain the contrast."},
			{Limitation, "Our trial has limitations."},
			{Limitation, "The ringers knew what they drank."},
		}},
		{"findings in an introduction", Place{Kind: sources.Introduction}, []sentence{
			{Background, "OldNet outperforms its rivals on 3 tasks [2]."},
			{Method, "We propose MossNet."},
			{Result, "MossNet outperforms the dense baseline by 4 points."},
			{Background, "We previously showed that depth matters."},
		}},
		{"limitations in an appendix", Place{Kind: sources.Appendix, Heading: "Limitations and outlook"}, []sentence{
			{Limitation, "All runs use one seed."},
		}},
		{"a section of unknown kind", Place{Heading: "Probing the router"}, []sentence{
			{Method, "We replace the router with a coin."},
			{Result, "Accuracy drops by only 2 points."},
			{Result, "This supports the case for sharing."},
		}},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			var paragraph []string
			for _, s := range test.sentences {
				paragraph = append(paragraph, s.text)
			}
			for i, got := range Sentences(paragraph, test.at) {
				if want := test.sentences[i]; got.Role != want.role {
					t.Errorf("%q is %s, want %s", want.text, got.Role, want.role)
				}
			}
		})
	}
}

func labels(r Reading) []string {
	var names []string
	for name, set := range map[string]bool{
		"primary": r.Primary, "post hoc": r.PostHoc, "subgroup": r.Subgroup, "baseline": r.Baseline,
		"harm": r.Harm, "dependent": r.Dependent, "statistic": r.Statistic, "comparison": r.Comparison,
	} {
		if set {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

func TestLabels(t *testing.T) {
	const plain = "Attacks were counted."
	tests := []struct {
		heading, before, text string
		want                  []string
	}{
		{"", plain, "The primary endpoint was missed (p = 0.2).", []string{"primary", "statistic"}},
		{"Primary outcome", plain, "Attacks fell.", []string{"primary"}},
		{"Primary and secondary outcomes", plain, "Attacks fell.", nil},
		{"", plain, "A post-hoc analysis favoured tea.", []string{"post hoc"}},
		{"", plain, "Tukey's post hoc test favoured tea.", nil},
		{"", plain, "Tea helped in the subgroup of tenors.", []string{"subgroup"}},
		{"", plain, "The ringers were alike at baseline.", []string{"baseline"}},
		{"", plain, "Attacks fell from 9 at baseline to 4 after a month.", nil},
		{"Beating the baseline", plain, "MossNet wins.", nil},
		{"", plain, "Side effects were rarer than with water.", []string{"comparison", "harm"}},
		{"", plain, "The difference was small.", []string{"dependent"}},
		{"", plain, "This study ended in May.", nil},
		{"", "A post hoc analysis favoured tea.", "This effect was large.", []string{"dependent", "post hoc"}},
	}
	for _, test := range tests {
		got := labels(Sentences([]string{test.before, test.text}, Place{Kind: sources.Results, Heading: test.heading})[1])
		if !slices.Equal(got, test.want) {
			t.Errorf("%q under %q is %v, want %v", test.text, test.heading, got, test.want)
		}
	}
}

func TestDirectionOf(t *testing.T) {
	for text, want := range map[string]Direction{
		"Attacks were significantly fewer with tea than with placebo.":                      Lower,
		"Tea increased sleep (p = 0·01).":                                                   Higher,
		"Lower limb strength was greater in the intervention group (P ≤ .02).":              Higher,
		"Attacks were more frequent with placebo than with tea (p = 0.01).":                 Differs,
		"Sleep was longer in group A than in group B (p = 0.01).":                           Differs,
		"Tea significantly improved the score compared with placebo.":                       Differs,
		"Weight loss was greater with tea than with placebo (p = 0.01).":                    Differs,
		"The risk ratio was 0.5 (95% CI 0.3–0.8).":                                          Differs,
		"The risk ratio was 0.8 (95% CI 0.5 to 1.3).":                                       NoDifference,
		"The change was 2 points (95% CI −1 to 5).":                                         NoDifference,
		"Attacks were fewer with tea than with placebo (p = 0.16).":                         NoDifference,
		"Attacks were fewer with tea, but the difference was not significant.":              NoDifference,
		"Sleep rose significantly in each arm, with no difference between the groups.":      NoDifference,
		"Sleep was similar in the two arms.":                                                NoDifference,
		"Tea shortened attacks (p = 0.01) and left sleep unchanged (p = 0.7).":              Unclear,
		"Attacks were rarer with tea (p = 0.05).":                                           Unclear,
		"The mean age was 41 years (95% CI 39 to 43).":                                      Unclear,
		"Tea shortened attacks (p = 0.01). Sleep did not change in anyone at all (p = .7).": Lower,
		"": Unclear,
	} {
		if got := DirectionOf(text); got != want {
			t.Errorf("DirectionOf(%q) = %q, want %q", text, got, want)
		}
	}
}
