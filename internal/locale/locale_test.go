package locale

import (
	"regexp"
	"slices"
	"testing"
)

func TestLanguagesHaveTheSameKeysAndArguments(t *testing.T) {
	verb := regexp.MustCompile(`%(?:\[\d\])?([.\d]*[a-z])`)
	verbs := func(text string) []string {
		var found []string
		for _, match := range verb.FindAllStringSubmatch(text, -1) {
			found = append(found, match[1])
		}
		slices.Sort(found)
		return found
	}
	for language, words := range languages() {
		for other, others := range languages() {
			for key, text := range words {
				if translation := others[key]; translation == "" {
					t.Errorf("%q is in %s.toml and not in %s.toml", key, language, other)
				} else if !slices.Equal(verbs(text), verbs(translation)) {
					t.Errorf("%q takes other arguments in %s.toml than in %s.toml", key, language, other)
				}
			}
		}
	}
}

func TestDetect(t *testing.T) {
	for text, want := range map[string]string{
		"Do probiotics prevent diarrhoea?": English, "益生菌能预防腹泻吗？": Chinese, "LoRA 能减少显存吗": Chinese,
		"運動はうつ病に効くか": English, "Does the decoction called 葛根 shorten a cold in adults?": English, "": English,
	} {
		if got := Detect(text); got != want {
			t.Errorf("Detect(%q) = %s, want %s", text, got, want)
		}
	}
}

func TestCount(t *testing.T) {
	words := For("fr")
	if one, many := words.Count(1, "study"), words.Count(2, "study"); one != "1 study" || many != "2 studies" {
		t.Errorf("got %q and %q", one, many)
	}
}
