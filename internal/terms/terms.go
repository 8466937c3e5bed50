// Package terms reduces English text to the stems that searching compares.
//
// Case, accents, endings and British or American spelling make no difference to a stem.
package terms

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
	"golang.org/x/text/unicode/norm"
)

// Stems returns the stems of the text's words in order, without stop words.
// A hyphenated word gives its parts and then itself, so that "post-operative"
// meets "postoperative" and "IL-6" meets "IL6".
func Stems(text string) []string {
	stems := make([]string, 0, len(text)/7)
	for compound := range strings.FieldsFuncSeq(text, separatesCompounds) {
		parts := Parts(compound)
		for _, part := range parts {
			if stem := Stem(part); stem != "" {
				stems = append(stems, stem)
			}
		}
		if joined := Joined(parts); joined != "" {
			stems = append(stems, joined)
		}
	}
	return stems
}

// Parts cuts a compound at its hyphens.
func Parts(compound string) []string {
	return strings.FieldsFunc(compound, IsHyphen)
}

// Joined returns the stem of a compound written as one word, or "" if it has only one part.
func Joined(parts []string) string {
	if len(parts) < 2 {
		return ""
	}
	return Stem(strings.Join(parts, ""))
}

// IsHyphen reports whether r joins the parts of a compound.
func IsHyphen(r rune) bool {
	return r == '-' || r == '\u2010' || r == '\u2011'
}

// InWord reports whether r can be part of a word.
func InWord(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
}

func separatesCompounds(r rune) bool { return !InWord(r) && !IsHyphen(r) }

// Stem returns the stem of one word, or "" for a stop word. A stop word in
// capitals is taken for an abbreviation: "WHO", "ALL".
func Stem(word string) string {
	memo.RLock()
	stem, ok := memo.stems[word]
	memo.RUnlock()
	if ok {
		return stem
	}
	stem = reduce(word)
	memo.Lock()
	defer memo.Unlock()
	if len(memo.stems) >= maxRemembered {
		clear(memo.stems)
	}
	memo.stems[strings.Clone(word)] = strings.Clone(stem)
	return stem
}

const maxRemembered = 200_000

// memo remembers stems, since papers repeat their words and stemming is slow.
var memo = struct {
	sync.RWMutex
	stems map[string]string
}{stems: map[string]string{}}

func reduce(word string) string {
	folded := Fold(word)
	if stopWords[folded] && (len(word) < 3 || !IsAbbreviation(word)) {
		return ""
	}
	if IsAbbreviation(word) {
		return Fold(strings.TrimSuffix(word, "s"))
	}
	if regular, ok := irregular[folded]; ok {
		folded = regular
	}
	env := snowballstem.NewEnv(American(folded))
	english.Stem(env)
	return env.Current()
}

// IsAbbreviation reports whether a word is short and has at least two capitals: "BMI", "HbA1c", "SSRIs".
func IsAbbreviation(word string) bool {
	capitals := 0
	for _, r := range word {
		if unicode.IsUpper(r) {
			capitals++
		}
	}
	return capitals >= 2 && len(word) <= 6
}

// Fold returns a word in lower case and without accents.
func Fold(word string) string {
	if strings.IndexFunc(word, func(r rune) bool { return r >= utf8.RuneSelf }) < 0 {
		return strings.ToLower(word)
	}
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(word))
}

// Set returns the words of a list that is separated by white space.
func Set(list string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(list) {
		set[word] = true
	}
	return set
}

var stopWords = Set(`a about above after again all also am among an and any are as at be been before
	being below between both but by can could did do does doing during each either for from had has have
	having he her here his how i if in into is it its itself may me might more most must my neither no nor
	not of on once one only onto or other our out over own per s same shall she should so some such than
	that the their them then there these they this those through to too under until up upon us versus very
	via vs was we were what when where whether which while who whom whose why will with within without
	would you your`)

var irregular = map[string]string{
	"children": "child", "women": "woman", "men": "man", "mice": "mouse", "teeth": "tooth", "feet": "foot",
	"analyses": "analysis", "diagnoses": "diagnosis", "metastases": "metastasis", "thromboses": "thrombosis",
	"bacteria": "bacterial", "criteria": "criterion", "indices": "index", "died": "die",
	"diarrheal": "diarrhea", "diarrhoeal": "diarrhea", "surgical": "surgery", "prophylactic": "prophylaxis",
	"thrombolytic": "thrombolysis", "anesthetic": "anesthesia", "anaesthetic": "anesthesia",
	"analgesic": "analgesia", "analgesics": "analgesia", "pregnant": "pregnancy", "obese": "obesity",
	"endoscopic": "endoscopy", "laparoscopic": "laparoscopy", "asthmatic": "asthma", "anxious": "anxiety",
}
