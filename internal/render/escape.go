package render

import (
	"fmt"
	"io"
	"net/url"
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// Plain returns text on one line, without the characters that steer a terminal or the direction of text.
func Plain(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r) && (unicode.IsControl(r) || r == '\u2028' || r == '\u2029'):
			return ' '
		case unicode.Is(unicode.Noncharacter_Code_Point, r): // XML and YAML refuse some
			return unicode.ReplacementChar
		case steers(r):
			return -1
		}
		return r
	}, text)
}

// writePlain writes a whole document, with each of its lines as [Plain] leaves it.
func writePlain(w io.Writer, document string) error {
	lines := strings.Split(document, "\n")
	for i, line := range lines {
		lines[i] = Plain(line)
	}
	_, err := io.WriteString(w, strings.Join(lines, "\n"))
	return err
}

func steers(r rune) bool {
	return unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.In(r, unicode.Bidi_Control, unicode.Noncharacter_Code_Point)
}

// escape makes text literal in CommonMark, with GitHub's extensions, and in Pandoc's Markdown.
// It leaves alone what is harmless where it stands, such as "p < 0.05", since the source is read too.
func escape(text string) string { return escapeAlso(text, func(rune, string) bool { return false }) }

// escapeForPandoc also keeps pandoc from setting quotation marks, dashes and ellipses in type.
func escapeForPandoc(text string) string {
	return escapeAlso(text, func(r rune, rest string) bool {
		return r == '"' || r == '\'' || (r == '-' || r == '.') && strings.HasPrefix(rest, string(r))
	})
}

// wordJoiner is invisible. It keeps GitHub from linking an e-mail address, which no escape does.
const wordJoiner = "\u2060"

var (
	listMarker = pattern(`^\(?(\d+|\pL|(?i:[ivxlcdm]+))[.)]( |$)`)
	mailDomain = pattern(`^[\w-]+\.[\w.-]*[a-zA-Z]`)
	emojiName  = pattern(`^[\w+-]+:`)
)

func pattern(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}

func escapeAlso(text string, also func(r rune, rest string) bool) string {
	text = strings.TrimSpace(Plain(text))
	markerEnd := len(strings.TrimSpace(listMarker().FindString(text))) - 1
	var b strings.Builder
	for i, r := range text {
		rest := text[i+utf8.RuneLen(r):]
		if i == markerEnd || isMarkup(text[:i], r, rest) || also(r, rest) {
			b.WriteByte('\\')
		}
		b.WriteRune(r)
		if r == '@' && mailDomain().MatchString(rest) {
			b.WriteString(wordJoiner)
		}
	}
	return b.String()
}

// isMarkup reports whether r would mean something between before and rest.
func isMarkup(before string, r rune, rest string) bool {
	next, _ := utf8.DecodeRuneInString(rest)
	switch r {
	case '<':
		return rest != "" && !unicode.IsDigit(next) && !strings.ContainsRune(" .=−", next)
	case '&':
		return unicode.IsLetter(next) || next == '#'
	case ':':
		return before == "" || next == '/' || emojiName().MatchString(rest)
	case '.':
		return strings.EqualFold(before[max(0, len(before)-3):], "www")
	case '+', '-', '>', '=':
		return before == ""
	}
	return strings.ContainsRune("\\`*_[]|$~^@{}#", r)
}

// code returns text as a code span, letter for letter. It is not for a table's cell, where "|" has no common escape.
func code(text string) string {
	text = strings.TrimSpace(Plain(text))
	if text == "" {
		return ""
	}
	fence := "`"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	if fence != "`" {
		text = " " + text + " "
	}
	return fence + text + fence
}

// SafeURL returns a web address fit to be a link's target, or "" for anything else.
func SafeURL(address string) string {
	u, err := url.Parse(address)
	if err != nil || u.Host == "" || u.Scheme != "https" && u.Scheme != "http" {
		return ""
	}
	var b strings.Builder
	for _, c := range []byte(u.String()) {
		if c <= ' ' || c > '~' || strings.IndexByte("()<>\"|\\`{}", c) >= 0 {
			fmt.Fprintf(&b, "%%%02X", c)
		} else {
			b.WriteByte(c)
		}
	}
	return b.String()
}

// Shorten cuts text to at most limit characters, and marks the cut.
func Shorten(text string, limit int) string {
	if runes := []rune(text); len(runes) > limit {
		return strings.TrimRight(string(runes[:limit-1]), " ") + "…"
	}
	return text
}
