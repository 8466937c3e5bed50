package pdf

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"litreview/internal/sentence"
	"litreview/sources"
)

// A vocabulary counts the words that a paper spells within a line, in lower case.
type vocabulary map[string]int

func (v vocabulary) learn(text string) {
	for w := range strings.FieldsFuncSeq(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && r != '-' }) {
		if strings.HasSuffix(w, "-") {
			continue
		}
		last := ""
		for part := range strings.SplitSeq(w, "-") {
			v[part]++
			if last != "" {
				v[last+"-"+part]++
			}
			last = part
		}
	}
}

// keepsHyphen reports whether the hyphen between the end of one line and the start of the next is the word's own.
func (v vocabulary) keepsHyphen(before, after string) bool {
	notLetter := func(r rune) bool { return !unicode.IsLetter(r) }
	head := before[len(strings.TrimRightFunc(before, unicode.IsLetter)):]
	tail := after
	if end := strings.IndexFunc(after, notLetter); end >= 0 {
		tail = after[:end]
	}
	if len(head) < 2 || tail == "" {
		return true
	}
	mixed := isUpper(head) == startsLower(tail)
	head, tail = strings.ToLower(head), strings.ToLower(tail)
	if joined, apart := v[head+tail], v[head+"-"+tail]; joined != apart {
		return apart > joined
	}
	return mixed || head == "self" || head == "non" || len(head) > 3 && len(tail) > 3 && v[head] > 0 && v[tail] > 0
}

// A passage is joined text, and the places where it turns to another page.
type passage struct {
	Text   string
	breaks []sources.PageBreak // the first is at offset 0
}

// join makes running text of lines.
func (v vocabulary) join(lines []line) passage {
	var p passage
	var text []byte
	for i, l := range lines {
		if i > 0 {
			above := lines[i-1].text
			stem, broken := strings.CutSuffix(above, "-")
			switch {
			case strings.HasSuffix(stem, " ") || broken && (strings.HasPrefix(l.text, "and ") || strings.HasPrefix(l.text, "or ")):
				text = append(text, ' ')
			case broken && !v.keepsHyphen(stem, l.text):
				text = text[:len(text)-1]
			case !broken && (!strings.ContainsRune("/–—", lastRune(above)) || strings.HasSuffix(above, " "+string(lastRune(above)))):
				text = append(text, ' ')
			}
		}
		if i == 0 || l.page != lines[i-1].page {
			p.breaks = append(p.breaks, sources.PageBreak{Offset: len(text), Page: l.page})
		}
		text = append(text, l.text...)
	}
	p.Text = string(text)
	return p
}

// blocks cuts a passage between sentences, so that no block lies on more than two pages.
func (p passage) blocks() []sources.Block {
	var blocks []sources.Block
	for start, breaks := 0, p.breaks; start < len(p.Text); {
		for len(breaks) > 1 && breaks[1].Offset <= start {
			breaks = breaks[1:]
		}
		end := len(p.Text)
		if len(breaks) > 2 {
			end = breaks[2].Offset
			if all := sentence.Split(p.Text[start:end]); len(all) > 1 {
				end = start + strings.LastIndex(p.Text[start:end], all[len(all)-1])
			}
		}
		block := sources.Block{Text: strings.TrimRight(p.Text[start:end], " "), Page: breaks[0].Page}
		if len(breaks) > 1 && breaks[1].Offset < end {
			block.Break = sources.PageBreak{Offset: breaks[1].Offset - start, Page: breaks[1].Page}
		}
		blocks, start = append(blocks, block), end
	}
	return blocks
}

// endsSentence reports whether text ends in a stop, before any closing marks and reference markers.
func endsSentence(text string) bool {
	if open := strings.LastIndexByte(text, '['); open > 0 && strings.HasSuffix(text, "]") {
		text = text[:open]
	}
	text = strings.TrimRight(text, `)"”’' ⁰¹²³⁴⁵⁶⁷⁸⁹`)
	return text != "" && strings.ContainsRune(".?!", lastRune(text)) && !strings.HasSuffix(text, "et al.")
}

func letters(s string) (n int) {
	for _, r := range s {
		if unicode.IsLetter(r) {
			n++
		}
	}
	return n
}

func firstRune(s string) rune {
	r, _ := utf8.DecodeRuneInString(s)
	return r
}

func lastRune(s string) rune {
	r, _ := utf8.DecodeLastRuneInString(s)
	return r
}

func startsLower(s string) bool { return unicode.IsLower(firstRune(s)) }

func startsUpper(s string) bool { return unicode.IsUpper(firstRune(s)) }

func isUpper(s string) bool {
	return strings.ContainsFunc(s, unicode.IsUpper) && !strings.ContainsFunc(s, unicode.IsLower)
}
