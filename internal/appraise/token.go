package appraise

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A token is a word, a number, a mark or a reference to other work.
type token struct {
	// key is what phrases match: the word in lower case, the mark, or one of the keys below.
	key        string
	start, end int // bytes of the text
}

const (
	numberKey    = "#"
	referenceKey = "[ref]" // "[3]" or "[4, 7–9]"
)

// marks holds the punctuation that phrases can name. All other punctuation only parts words.
const marks = "()[],;:=<>%±?/"

// A passage is a text and its tokens.
type passage struct {
	text   string
	tokens []token
}

func tokenize(text string) passage {
	tokens, lower := make([]token, 0, len(text)/4+1), lowerASCII(text)
	for i := 0; i < len(text); {
		r, size := utf8.DecodeRuneInString(text[i:])
		key, end := "", i+size
		switch {
		case r == ' ':
		case isDigit(text, i) || r == '.' && isDigit(text, end) && !isDigit(text, i-1):
			key, end = numberKey, numberEnd(text, end)
		case unicode.IsLetter(r):
			end = wordEnd(text, end)
			key = lower[i:end]
		case r == '[' && referenceEnd(text, end) > 0:
			key, end = referenceKey, referenceEnd(text, end)
		case r == '≤' || r == '⩽' || r == '＜':
			key = "<"
		case r == '≥' || r == '⩾' || r == '＞':
			key = ">"
		case strings.ContainsRune(marks, r):
			key = text[i:end]
		}
		if key != "" {
			tokens = append(tokens, token{key, i, end})
		}
		i = end
	}
	return passage{text, tokens}
}

// lowerASCII differs from [strings.ToLower] in that every byte keeps its place.
func lowerASCII(text string) string {
	var lower strings.Builder
	lower.Grow(len(text))
	for _, c := range []byte(text) {
		if 'A' <= c && c <= 'Z' {
			c += 'a' - 'A'
		}
		lower.WriteByte(c)
	}
	return lower.String()
}

func isDigit(text string, i int) bool {
	return 0 <= i && i < len(text) && '0' <= text[i] && text[i] <= '9'
}

func wordEnd(text string, i int) int {
	for i < len(text) {
		r, size := utf8.DecodeRuneInString(text[i:])
		if !unicode.IsLetter(r) && !isDigit(text, i) {
			break
		}
		i += size
	}
	return i
}

// numberEnd reads on through "0.05", "0·05", "0,05" and "1,204".
func numberEnd(text string, i int) int {
	for i < len(text) {
		r, size := utf8.DecodeRuneInString(text[i:])
		if joins := (r == '.' || r == ',' || r == '·') && isDigit(text, i+size); !joins && !isDigit(text, i) {
			break
		}
		i += size
	}
	return i
}

// referenceEnd returns the end of the reference marker whose numbers start at i, or 0 if it is none.
func referenceEnd(text string, i int) int {
	if !isDigit(text, i) || text[i] == '0' {
		return 0
	}
	for offset, r := range text[i:] {
		if r == ']' {
			return i + offset + 1
		}
		if !strings.ContainsRune("0123456789,;-–−— ", r) {
			break
		}
	}
	return 0
}

// key returns the key of token i, or "" beyond either end.
func (p passage) key(i int) string {
	if i < 0 || i >= len(p.tokens) {
		return ""
	}
	return p.tokens[i].key
}

// words returns the text of the tokens from start up to end, as it was written.
func (p passage) words(start, end int) string {
	if start >= end {
		return ""
	}
	return p.text[p.tokens[start].start:p.tokens[end-1].end]
}

// number returns the value of token i, if it is a number.
func (p passage) number(i int) (float64, bool) {
	if p.key(i) != numberKey {
		return 0, false
	}
	digits := strings.Replace(p.words(i, i+1), "·", ".", 1)
	if strings.HasPrefix(digits, "0,") {
		digits = strings.Replace(digits, ",", ".", 1)
	}
	value, err := strconv.ParseFloat(strings.ReplaceAll(digits, ",", ""), 64)
	return value, err == nil
}

// wholeNumber reads a count in digits or words at token i, and returns the token after it.
func (p passage) wholeNumber(i int) (n, next int) {
	if value, ok := p.number(i); ok {
		if value != float64(int(value)) {
			return 0, i
		}
		// Some journals part thousands with a space.
		if more, ok := p.number(i + 1); ok && value < 1000 && len(p.words(i+1, i+2)) == 3 && !isGlued(p, i+1) {
			return int(value)*1000 + int(more), i + 2
		}
		return int(value), i + 1
	}
	thousands := 0
	for next = i; ; next++ {
		switch key := p.key(next); {
		case numberWords[key] > 0:
			n += numberWords[key]
		case key == "hundred":
			n = max(n, 1) * 100
		case key == "thousand":
			thousands, n = max(n, 1)*1000, 0
		case key == "and" && next > i && n%100 == 0 && numberWords[p.key(next+1)] > 0:
		default:
			return thousands + n, next
		}
	}
}
