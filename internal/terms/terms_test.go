package terms_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"litreview/internal/terms"
)

func TestFormsOfAWordShareAStem(t *testing.T) {
	for _, pair := range [][2]string{
		{"diarrhoea", "Diarrhea"}, {"randomised", "randomized"}, {"children", "child"}, {"naïve", "naive"},
		{"SSRIs", "SSRI"}, {"haemorrhages", "hemorrhage"}, {"pregnant", "pregnancy"},
	} {
		if a, b := terms.Stem(pair[0]), terms.Stem(pair[1]); a != b || a == "" {
			t.Errorf("%q gives the stems %q and %q", pair, a, b)
		}
	}
}

func TestStems(t *testing.T) {
	for text, want := range map[string][]string{
		"who was in the trial": {"trial"},
		"WHO advice":           {"who", "advic"},
		"IL-6":                 {"il", "6", "il6"},
		"--- ?":                {},
	} {
		if got := terms.Stems(text); !slices.Equal(got, want) {
			t.Errorf("Stems(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestSearchForms(t *testing.T) {
	for word, want := range map[string][]string{
		"diarrhea": {"diarrhea*", "diarrhoea*"},
		"chemical": {"chemic*"},
		"rats":     {"rat", "rats"},
		"SSRIs":    {"SSRI", "SSRIs"},
	} {
		if got := terms.SearchForms(word); !slices.Equal(got, want) {
			t.Errorf("SearchForms(%q) = %q, want %q", word, got, want)
		}
	}
}

func TestMisspelt(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"metfromin", "metformin"}: true, {"asprin", "aspirin"}: true,
		{"zorvastatin", "atorvastatin"}: false, {"rash", "rush"}: false,
	} {
		if got := terms.Misspelt(pair[0], pair[1]); got != want {
			t.Errorf("Misspelt(%q) = %v", pair, got)
		}
	}
}

func TestASearchFormFindsItsWord(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		word := rapid.StringMatching(`[a-z]{2,12}`).Draw(t, "word")
		finds := func(form string) bool {
			prefix, open := strings.CutSuffix(form, "*")
			return form == word || open && strings.HasPrefix(word, prefix)
		}
		if forms := terms.SearchForms(word); !slices.ContainsFunc(forms, finds) {
			t.Fatalf("none of %q finds %q", forms, word)
		}
	})
}

func FuzzStems(f *testing.F) {
	f.Add("Post-operative IL‐6 in naïve \xff WHO")
	f.Fuzz(func(t *testing.T, text string) {
		if slices.Contains(terms.Stems(text), "") {
			t.Errorf("%q has an empty stem", text)
		}
		terms.SearchForms(text)
	})
}
