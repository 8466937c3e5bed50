package topic_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"litreview/internal/topic"
)

// shape returns the key words of each facet: "subject | comparator | outcome | setting".
func shape(question string) string {
	t := topic.Parse(question)
	var facets []string
	for _, facet := range []topic.Facet{topic.Subject, topic.Comparator, topic.Outcome, topic.Setting} {
		var words []string
		for _, term := range t.Keys(facet) {
			words = append(words, strings.ToLower(term.Word))
		}
		facets = append(facets, strings.Join(words, " "))
	}
	return strings.Join(facets, "|")
}

func TestWordingDoesNotChangeTheFacets(t *testing.T) {
	for _, question := range []string{
		"What is the effect of yoga, compared with walking, on back pain?",
		"Does yoga change back pain compared with walking?",
		"Is back pain lower with yoga than with walking?",
		"Is back pain higher or lower when comparing yoga to walking?",
		"Is yoga better than walking for back pain?",
		"yoga vs walking: back pain",
	} {
		if got := shape(question); got != "yoga|walking|back pain|" {
			t.Errorf("%s is read as %s", question, got)
		}
	}
}

func TestFacets(t *testing.T) {
	for question, want := range map[string]string{
		"Does zinc reduce death after head injury?":         "zinc||death|head injury",
		"Does zinc reduce pain two hours after lunch?":      "zinc||pain lunch|",
		"Is zinc safe in pregnancy?":                        "zinc||safe|pregnancy",
		"Is zinc linked to liver injury?":                   "zinc||liver injury|",
		"What is the association between zinc and gout?":    "zinc||gout|",
		"What are the adverse effects of zinc in children?": "zinc||adverse|children",
		"What are the side-effects of zinc in kids?":        "zinc||side|children",
		"What is the latest on zinc?":                       "zinc|||",
		"Does zinc change all cause mortality?":             "zinc||cause mortality|",
		"zinc diarrhoea":                                    "zinc diarrhoea|||",
	} {
		if got := shape(question); got != want {
			t.Errorf("%s is read as %s, want %s", question, got, want)
		}
	}
}

func TestWhatAQuestionAsksFor(t *testing.T) {
	for question, want := range map[string]topic.Topic{
		"Does zinc prevent colds?":                                {Aim: topic.Prevent},
		"Does zinc shorten colds?":                                {Aim: topic.Treat, Timed: true},
		"How does zinc affect colds?":                             {},
		"How are batch effects corrected in single-cell RNA-seq?": {Means: true},
		"Which methods remove batch effects?":                     {Means: true},
	} {
		if got := topic.Parse(question); got.Aim != want.Aim || got.Timed != want.Timed || got.Means != want.Means {
			t.Errorf("%s: aim %v, timed %v, means %v", question, got.Aim, got.Timed, got.Means)
		}
	}
	if vitamin := topic.Parse("Does vitamin D prevent falls?").Terms[0]; vitamin.Variant != "d" {
		t.Errorf("vitamin D is read as %+v", vitamin)
	}
	if measles := topic.Parse("Do measles vaccines prevent measles?").Terms[0]; !measles.Target {
		t.Errorf("measles is read as %+v", measles)
	}
}

func TestAClassFindsItsMembersAndNotTheyEachOther(t *testing.T) {
	synonyms := func(word string) []string { return topic.Parse(word).Terms[0].Synonyms() }
	if !slices.Contains(synonyms("statins"), "simvastatin") || len(synonyms("simvastatin")) > 0 {
		t.Errorf("statins: %q; simvastatin: %q", synonyms("statins"), synonyms("simvastatin"))
	}
}

func TestSplit(t *testing.T) {
	for question, want := range map[string][]string{
		"Does zinc prevent or shorten colds?": {"Does zinc prevent colds?", "Does zinc shorten colds?"},
		"Does zinc reduce cough and fever?":   {"Does zinc reduce cough?", "Does zinc reduce fever?"},
		"Does zinc cure colds? Is it safe?":   {"Does zinc cure colds? Is it safe?"},
	} {
		if got := topic.Split(question); !slices.Equal(got, want) {
			t.Errorf("Split(%q) = %q", question, got)
		}
	}
}

func TestSearchable(t *testing.T) {
	for question, want := range map[string]bool{
		"TNF-α in sepsis": true, "锌能缩短感冒吗？": false, "Hilft Zink gegen eine Erkältung?": false, "What is it?": false,
	} {
		if topic.Searchable(question) != want {
			t.Errorf("Searchable(%q) = %v", question, !want)
		}
	}
}

func TestNoWordIsLostToItsPlace(t *testing.T) {
	glue := strings.Fields("does reduce prevent or and compared with on of effect in after vs : , ( ) ? comparing to higher by how safe")
	rapid.Check(t, func(t *rapid.T) {
		words := rapid.SliceOfN(rapid.SampledFrom(glue), 0, 12).Draw(t, "words")
		question := strings.Join(slices.Insert(words, rapid.IntRange(0, len(words)).Draw(t, "at"), "glimmerroot"), " ")
		if !topic.Parse(question).Mentions("glimmerroot") {
			t.Fatalf("%q lost its subject", question)
		}
		checkReading(t, question)
	})
}

func checkReading(t rapid.TB, question string) {
	seen := map[string]bool{}
	for _, term := range topic.Parse(question).Terms {
		if term.Stem == "" || seen[term.Stem] {
			t.Fatalf("%q has an empty or repeated stem: %+v", question, term)
		}
		seen[term.Stem] = true
	}
	if parts := topic.Split(question); len(parts) == 0 || len(parts) > 4 {
		t.Fatalf("%q is split into %q", question, parts)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("Does zinc (Zn) prevent or shorten cough, fever and pain in under-5s? -X- \xff")
	f.Fuzz(func(t *testing.T, question string) { checkReading(t, question) })
}
