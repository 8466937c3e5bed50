package markup

import (
	"html"
	"regexp"
	"strings"
	"sync"

	"litreview/sources"
)

// tag matches only known tags with well-formed attributes, so that "p<0.05 and n>30" stays text.
var tag = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)<(/?)(?:jats:)?(h[1-6]|title|p|br|div|sec|ul|ol|li|list|list-item|abstract|abstracttext|` +
		`sup|sub|inf|i|b|u|a|em|strong|span|italic|bold|underline|sc|scp|small|tt|monospace|ext-link|uri|xref|` +
		`named-content|styled-content|inline-formula|math|mi|mn|mo|mrow|mtext|msub|msup|mml:[a-z]+)` +
		`(?:\s+[\w:-]+\s*=\s*(?:"[^"<>]*"|'[^'<>]*'))*\s*/?>`)
})

// A piece is a heading, or the text between two tags that break a line.
type piece struct {
	text    string
	heading bool
}

func pieces(s string) []piece {
	s = unescape(s)
	if !strings.Contains(s, "<") {
		return []piece{{text: s}}
	}
	var out []piece
	var text []byte
	heading, sup, last := false, -1, 0
	flush := func() {
		out = append(out, piece{string(text), heading})
		text, sup = text[:0], -1
	}
	for _, m := range tag().FindAllStringSubmatchIndex(s, -1) {
		text = append(text, s[last:m[0]]...)
		last = m[1]
		closing := m[3] > m[2]
		switch strings.ToLower(s[m[4]:m[5]]) {
		case "h1", "h2", "h3", "h4", "h5", "h6", "title":
			flush()
			heading = !closing
		case "p", "br", "div", "sec", "li", "list-item", "abstracttext":
			flush()
			heading = false
		case "sup":
			if !closing {
				sup = len(text)
			} else if sup >= 0 {
				text = append(text[:sup], Superscript(string(text[max(0, sup-16):sup]), string(text[sup:]))...)
				sup = -1
			}
		}
	}
	text = append(text, s[last:]...)
	heading = false // one that is never closed is text
	flush()
	return out
}

var entity = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`&(?:amp;)?#?\w+;`) })

// unescape reads entities, escaped once or twice. It wants the semicolon, so that "R&notD" stays.
func unescape(s string) string {
	if !strings.Contains(s, "&") {
		return s
	}
	return entity().ReplaceAllStringFunc(s, func(e string) string {
		return html.UnescapeString(strings.Replace(e, "&amp;", "&", min(1, strings.Count(e, ";")-1)))
	})
}

// Plain returns a marked-up title as one line of text.
func Plain(s string) string {
	var texts []string
	for _, p := range pieces(s) {
		texts = append(texts, p.text)
	}
	return Clean(strings.Join(texts, " "))
}

// Abstract returns the parts of a marked-up abstract: one untitled section, or one for each heading.
func Abstract(s string) []sources.Section {
	var parts Parts
	for _, p := range pieces(s) {
		if p.heading {
			parts.Heading(p.text)
			continue
		}
		for _, paragraph := range Paragraphs(p.text) {
			parts.Paragraph(paragraph)
		}
	}
	return parts.Sections()
}
