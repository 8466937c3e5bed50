package sources

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"litreview/sources/internal/term"
)

type tokenKind int

const (
	endToken tokenKind = iota
	wordToken
	phraseToken
	fieldToken // text is the Field
	yearToken  // text is "since", "until" or "year"
	andToken
	orToken
	notToken
	openToken
	closeToken
)

type token struct {
	kind tokenKind
	text string
	at   int // characters from the start
}

var operators = map[string]tokenKind{
	"and": andToken, "&": andToken, "&&": andToken,
	"or":  orToken,
	"not": notToken, "andnot": notToken,
}

// prefixes holds what may stand before a colon, with the names that other search engines use.
var prefixes = map[string]token{
	"title": {kind: fieldToken, text: string(Title)}, "ti": {kind: fieldToken, text: string(Title)},
	"text": {kind: fieldToken, text: string(FullText)}, "all": {kind: fieldToken, text: string(FullText)},
	"fulltext": {kind: fieldToken, text: string(FullText)},
	"abstract": {kind: fieldToken}, "abs": {kind: fieldToken}, "tiab": {kind: fieldToken}, "title_abs": {kind: fieldToken},
	"since": {kind: yearToken, text: "since"}, "from": {kind: yearToken, text: "since"},
	"until": {kind: yearToken, text: "until"}, "to": {kind: yearToken, text: "until"},
	"year": {kind: yearToken, text: "year"}, "pub_year": {kind: yearToken, text: "year"},
}

func errorAt(at int, format string, args ...any) error {
	return fmt.Errorf("query, at character %d: %s", at+1, fmt.Sprintf(format, args...))
}

type lexer struct {
	text   []rune
	at     int
	tokens []token
}

// lex cuts a query into tokens, of which the last is an endToken.
func lex(text string) ([]token, error) {
	l := lexer{text: []rune(text)}
	for l.at < len(l.text) {
		if err := l.next(); err != nil {
			return nil, err
		}
	}
	return append(l.tokens, token{kind: endToken, at: l.at}), nil
}

// emit adds a token that covers the next width characters.
func (l *lexer) emit(kind tokenKind, text string, width int) {
	l.tokens = append(l.tokens, token{kind, text, l.at})
	l.at += width
}

func (l *lexer) next() error {
	rest := l.text[l.at:]
	switch r := rest[0]; {
	case isBlank(r):
		l.at++
	case r == '(':
		l.emit(openToken, "(", 1)
	case r == ')':
		l.emit(closeToken, ")", 1)
	case r == '|' && len(rest) > 1 && rest[1] == '|':
		l.emit(orToken, "OR", 2)
	case r == '|':
		l.emit(orToken, "OR", 1)
	case r == '[' || r == ']':
		return errorAt(l.at, "square brackets are not understood: write title:word for a field, since:2015 for a year, and ( ) for a group")
	case r == '-' && len(rest) > 1 && (unicode.IsLetter(rest[1]) || isQuote(rest[1]) || rest[1] == '('):
		l.emit(notToken, "NOT", 1)
	case isQuote(r):
		end := slices.IndexFunc(rest[1:], isQuote)
		if end < 0 {
			return errorAt(l.at, `this quotation mark is never closed: add " after the phrase`)
		}
		return l.term(phraseToken, string(rest[1:1+end]), end+2)
	case r == '\'' || r == '‘':
		if end := closingApostrophe(rest); end > 0 {
			return l.term(phraseToken, string(rest[1:end]), end+1)
		}
		l.at++
	default:
		return l.word(rest)
	}
	return nil
}

// closingApostrophe finds the end of a phrase in single quotes, passing over "Crohn's".
func closingApostrophe(text []rune) int {
	for i := 1; i < len(text) && !isQuote(text[i]); i++ {
		if (text[i] == '\'' || text[i] == '’') && (i+1 == len(text) || endsWord(text[i+1])) {
			return i
		}
	}
	return -1
}

func endsWord(r rune) bool {
	return isBlank(r) || isQuote(r) || strings.ContainsRune("()[]|", r)
}

func (l *lexer) word(rest []rune) error {
	width := slices.IndexFunc(rest, endsWord)
	if width < 0 {
		width = len(rest)
	}
	word := string(rest[:width])
	if kind, ok := operators[strings.ToLower(word)]; ok {
		if kind == notToken && word != strings.ToUpper(word) {
			return errorAt(l.at, "%q may be a word or an operator: write NOT to exclude what follows, or put it in quotes", word)
		}
		l.emit(kind, strings.ToUpper(word), width)
		return nil
	}
	if name, value, ok := strings.Cut(word, ":"); ok && isName(name) {
		if prefix, ok := prefixes[strings.ToLower(name)]; ok {
			l.emit(prefix.kind, prefix.text, len(name)+1)
			return nil
		}
		// A colon before a space is punctuation, as in a pasted title.
		if value != "" || width < len(rest) && !isBlank(rest[width]) {
			return errorAt(l.at, "there is no field %.40q: use title:, text:, since: or until:, or put the term in quotes", name)
		}
	}
	if word = strings.TrimRight(strings.TrimLeft(word, "+,;"), ",;:.?!"); !term.Searchable(word) && !strings.Contains(word, "*") {
		l.at += width
		return nil
	}
	return l.term(wordToken, word, width)
}

func isName(s string) bool {
	return s != "" && strings.Trim(s, "_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ") == ""
}

func (l *lexer) term(kind tokenKind, text string, width int) error {
	tidy := tidyTerm(text)
	if strings.Count(text, "*") != strings.Count(tidy, "*") {
		return errorAt(l.at, "* can only end a single word, as in probiotic*: remove it, or spell out the forms with OR")
	}
	if !term.Searchable(tidy) {
		return errorAt(l.at, "this phrase has no letter or digit: remove it")
	}
	l.emit(kind, tidy, width)
	return nil
}
