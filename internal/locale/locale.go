// Package locale holds the fixed words of a report, in each language that it has them in.
package locale

import (
	"embed"
	"fmt"
	"sync"
	"unicode"

	"github.com/pelletier/go-toml/v2"
)

// The languages. English stands in for any other.
const (
	English = "en"
	Chinese = "zh"
)

// Detect returns Chinese for text in Chinese, and else English.
func Detect(text string) string {
	han, other := 0, 0
	for _, r := range text {
		switch {
		case unicode.In(r, unicode.Hiragana, unicode.Katakana, unicode.Hangul):
			return English
		case unicode.Is(unicode.Han, r):
			han++
		case unicode.IsLetter(r):
			other++
		}
	}
	// One character is about a short word, and Chinese questions often hold English terms.
	if han >= 2 && 8*han > other {
		return Chinese
	}
	return English
}

//go:embed *.toml
var files embed.FS

// Words is one language's fixed words, by key.
type Words map[string]string

var languages = sync.OnceValue(func() map[string]Words {
	all := map[string]Words{}
	for _, language := range []string{English, Chinese} {
		var words Words
		text, err := files.ReadFile(language + ".toml")
		if err == nil {
			err = toml.Unmarshal(text, &words)
		}
		if err != nil {
			panic(err) // the files are part of the program
		}
		all[language] = words
	}
	return all
})

// For returns a language's words.
func For(language string) Words {
	if words, ok := languages()[language]; ok {
		return words
	}
	return languages()[English]
}

// Text returns the words under key, formatted with args. An unknown key gives itself.
func (w Words) Text(key string, args ...any) string {
	text, ok := w[key]
	switch {
	case !ok:
		return key
	case len(args) == 0:
		return text
	}
	return fmt.Sprintf(text, args...)
}

// Count returns a number with its noun: "1 study", "2 studies".
func (w Words) Count(n int, noun string) string {
	if one, ok := w["one."+noun]; ok && n == 1 {
		return one
	}
	return w.Text("many."+noun, n)
}

// Heading returns a fixed heading, or "" if there is none of that name.
func (w Words) Heading(name string) string { return w["heading."+name] }
