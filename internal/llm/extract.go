package llm

import (
	"encoding/json"
	"strings"
)

const (
	openThink  = "<think>"
	closeThink = "</think>"

	maxCandidates = 256 // brackets tried in one reply
)

// stripThinking returns what follows a reply's thinking. Tags may be nested,
// and the opening one may be missing. A tag inside the answer stays: a review
// may be about such tags.
func stripThinking(text string) string {
	text = strings.TrimSpace(text)
	if before, after, found := strings.Cut(text, closeThink); found && !strings.Contains(before, openThink) && !json.Valid([]byte(text)) {
		atLineEdge := before == "" || after == "" || strings.HasSuffix(before, "\n") || strings.ContainsAny(after[:1], "\r\n")
		if atLineEdge || after[0] == '{' && !strings.Contains(before, `":`) {
			text = strings.TrimSpace(after)
		}
	}
	for strings.HasPrefix(text, openThink) {
		rest := "" // thinking that never ends leaves no answer
		for depth := 0; ; {
			thought, after, found := strings.Cut(text, closeThink)
			if !found {
				break
			}
			text, rest = after, after
			if depth += strings.Count(thought, openThink) - 1; depth == 0 {
				break
			}
		}
		text = strings.TrimSpace(rest)
	}
	return text
}

// extractJSON returns the outermost bracketed spans of text, without trailing
// commas, whether or not they are valid. It never looks inside a broken or
// unfinished value, so a part cannot pass for the whole.
func extractJSON(text string) []string {
	var spans []string
	for range maxCandidates {
		start := strings.IndexAny(text, "{[")
		if start < 0 {
			break
		}
		text = text[start:]
		if span, n := balanced(text); n > 0 {
			spans, text = append(spans, span), text[n:]
			continue
		}
		if next := strings.TrimSpace(text[1:]); next == "" || strings.ContainsAny(next[:1], `"{[`) {
			return append(spans, text)
		}
		text = text[1:] // a stray bracket in prose
	}
	return spans
}

// balanced returns text up to the bracket that closes its first, and how many
// bytes that took, or 0 if none does.
func balanced(text string) (span string, n int) {
	var out []byte
	depth, comma := 0, -1
	quoted, escaped := false, false
	for i := range len(text) {
		b := text[i]
		switch {
		case quoted && b == '\n':
			out, escaped = append(out, `\n`...), false
			continue
		case quoted:
			quoted, escaped = escaped || b != '"', !escaped && b == '\\'
		case b == ',':
			comma = len(out)
		case b == '}' || b == ']':
			if comma >= 0 {
				out[comma] = ' '
			}
			comma = -1
			if depth--; depth == 0 {
				return string(append(out, b)), i + 1
			}
		case b > ' ':
			comma, quoted = -1, b == '"'
			if b == '{' || b == '[' {
				depth++
			}
		}
		out = append(out, b)
	}
	return "", 0
}
