package render

import (
	"net/url"
	"strings"
	"unicode"
)

// Plain returns text on one line, without the characters that steer a terminal or the direction of text.
func Plain(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r) && (unicode.IsControl(r) || r == '\u2028' || r == '\u2029'):
			return ' '
		case unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r):
			return -1
		}
		return r
	}, text)
}

// escape makes text literal in CommonMark and in Pandoc's Markdown. It leaves alone
// what is harmless where it stands, such as "p < 0.05", since the source is read too.
func escape(text string) string {
	runes := []rune(Plain(text))
	var b strings.Builder
	for i, r := range runes {
		next := ' '
		if i+1 < len(runes) {
			next = runes[i+1]
		}
		opensTag := r == '<' && (unicode.IsLetter(next) || strings.ContainsRune("/!?", next))
		opensEntity := r == '&' && (unicode.IsLetter(next) || next == '#')
		if opensTag || opensEntity || strings.ContainsRune("\\`*_[]|$~^@{}#", r) || i == 0 && strings.ContainsRune("+->=:", r) ||
			(r == '.' || r == ')') && next == ' ' && isNumber(runes[:i]) {
			b.WriteByte('\\')
		}
		b.WriteRune(r)
	}
	return b.String()
}

func isNumber(runes []rune) bool {
	return len(runes) > 0 && len(runes) < 10 && strings.Trim(string(runes), "0123456789") == ""
}

// code returns text as a code span in a table's cell.
func code(text string) string {
	text = strings.NewReplacer("`", "'", "|", "¦").Replace(Plain(text))
	return "`" + text + "`"
}

// SafeURL returns a web address fit to be a link's target, or "" for anything else.
func SafeURL(address string) string {
	u, err := url.Parse(address)
	if err != nil || u.Host == "" || u.Scheme != "https" && u.Scheme != "http" {
		return ""
	}
	return strings.NewReplacer("(", "%28", ")", "%29", " ", "%20", "<", "%3C", ">", "%3E", `"`, "%22", "|", "%7C", `\`, "%5C").Replace(u.String())
}

// link returns text in brackets, as a link if there is somewhere to go.
func link(text, address string) string {
	if address = SafeURL(address); address == "" {
		return `\[` + escape(text) + `\]`
	}
	return "[" + escape(text) + "](" + address + ")"
}

// Shorten cuts text to at most limit characters, and marks the cut.
func Shorten(text string, limit int) string {
	if runes := []rune(text); len(runes) > limit {
		return strings.TrimRight(string(runes[:limit-1]), " ") + "…"
	}
	return text
}
