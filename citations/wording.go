package citations

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"litreview/internal/terms"
)

var wordingPatterns = sync.OnceValue(func() (p struct{ quoted, ellipsis, negation, author, link, forgery, chatter *regexp.Regexp }) {
	const name, year = `\p{Lu}[\p{Latin}'’-]+`, `(?:19|20)\d\d[a-z]?`
	either := func(patterns ...string) *regexp.Regexp { return regexp.MustCompile(strings.Join(patterns, "|")) }
	p.quoted = either(`["“”„‟«»「『《‹＂]([^"“”«»「」『』《》›＂]+)(?:["“”«»」』》›＂]|$)`,
		`(?:^|[^\p{Latin}\p{Greek}\d'’)])['‘](\S.*?)['’](?:$|[^\p{Latin}\d])`)
	p.ellipsis = either(`\[?(?:…+|\.\s?\.\s?\.)\]?`)
	p.negation = either(` (?:no|not|non\w*|never|neither|nor|without|cannot|t|failed|不|未|无) `)
	p.author = either(`(`+name+`)(?:,? (?:et\.? al|and (?:colleagues|co-?workers))|\s*等)`,
		`(`+name+`)(?: (?:and|&) (`+name+`))?\s*[(（]`+year+`[)）]`,
		`[(（\[;] ?(`+name+`)(?: (?:and|&) (`+name+`))?[,，]? ?`+year+`[)）\];]`)
	p.link = either(`(?i)(?:[a-z]+://|www\.|mailto:)\S*[^\s.,;)]`, `[\w.@-]+\.(?:com|org|net|io|gov|edu|info|cn|example)\b`)
	p.forgery = either(`[\[【][^\]】]* · [^\]】]*[\]】]`, `[✓✔✅☑○]`)
	p.chatter = either(`(?i)^\W*(?:(?:sure|certainly|of course|okay|ok)[,.!:]|(?:here|below) (?:is|are)\b|here['’]s\b|as an ai\b|let me\b|i (?:will|have|hope|am|can|cannot)\b)`,
		`^(?:好的|当然|以下是|下面是|作为.{0,4}(?:AI|人工智能))`)
	return p
})

func (h holdings) checkQuotes(text string) []Objection {
	var objections []Objection
	for _, m := range wordingPatterns().quoted.FindAllStringSubmatch(text, -1) {
		phrase := m[1] + m[2]
		pieces := wordingPatterns().ellipsis.Split(phrase, -1)
		if !slices.ContainsFunc(h.texts, func(held string) bool { return holdsPieces(held, pieces) }) {
			objections = append(objections, Objection{WrongQuote, fmt.Sprintf("the cited passages do not hold the words %q", phrase)})
		}
	}
	return objections
}

// holdsPieces reports whether held has the pieces in order, with no "not" left out between them.
func holdsPieces(held string, pieces []string) bool {
	for i, piece := range pieces {
		skipped, after, found := strings.Cut(held, words(piece))
		if !found || i > 0 && words(pieces[i-1]) != " " && wordingPatterns().negation.MatchString(skipped+" ") {
			return false
		}
		held = " " + after
	}
	return true
}

// checkReferences finds the authors, links and marks that a writer has supplied, which only code may.
func (h holdings) checkReferences(text string) []Objection {
	p := wordingPatterns()
	var unheld []string
	for _, m := range p.author.FindAllStringSubmatch(text, -1) {
		for _, name := range m[1:] {
			if name = strings.TrimSuffix(strings.TrimSuffix(name, "'s"), "’s"); name != "" && !anyHolds(h.texts, name) && !anyHolds(h.names, name) {
				unheld = append(unheld, name)
			}
		}
	}
	unheld = append(unheld, slices.DeleteFunc(p.link.FindAllString(text, -1), func(link string) bool { return anyHolds(h.texts, link) })...)
	var objections []Objection
	for _, name := range append(unheld, p.forgery.FindAllString(text, -1)...) {
		objections = append(objections, Objection{OwnReference, fmt.Sprintf("%q is not in the cited papers; cite by handle only", name)})
	}
	return objections
}

func anyHolds(texts []string, phrase string) bool {
	phrase = words(phrase)
	return slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(text, phrase) })
}

func isWritten(r rune) bool {
	return (unicode.IsLetter(r) || unicode.IsDigit(r)) && !unicode.Is(unicode.Other_Default_Ignorable_Code_Point, r)
}

// words keeps what a quotation must keep: its words, numbers and signs, with a space on both sides
// of each. So one text's words stand in another's only whole: "effective" is not in "ineffective".
func words(text string) string {
	const letter, figure, single = 1, 2, 3
	runes := []rune(strings.ReplaceAll(strings.ReplaceAll(terms.Fold(text), "non-", "non"), "non‐", "non"))
	var b strings.Builder
	last := 0
	for i, r := range runes {
		kind := 0
		switch {
		case (r == '.' || r == '·') && i+1 < len(runes) && unicode.IsDigit(runes[i+1]) && last != letter:
			kind, r = figure, '.'
		case unicode.Is(unicode.Cf, r), r == ',' && last == figure && i+1 < len(runes) && unicode.IsDigit(runes[i+1]):
			continue
		case unicode.IsDigit(r):
			kind = figure
		case unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana), strings.ContainsRune("<>=%≤≥", r):
			kind = single
		case terms.InWord(r):
			kind = letter
		}
		if kind != 0 {
			if kind != last || kind == single {
				b.WriteByte(' ')
			}
			b.WriteRune(r)
		}
		last = kind
	}
	return b.String() + " "
}
