package llm

import (
	"cmp"
	"encoding/json"
	"unicode"
	"unicode/utf8"
)

// The tokens that a chat template spends around each part.
const (
	messageOverhead = 5
	callOverhead    = 12
	toolOverhead    = 16
	toolsPreamble   = 60
)

// EstimateTokens guesses the tokens in text, without a vocabulary. It aims a
// little above today's tokenizers, and counts each digit, as some of them do.
// A tokenizer made for English alone takes more for other languages.
func EstimateTokens(text string) int {
	const whole = 100 // costs are in hundredths of a token
	cost, run := 0, 0
	previous := ' '
	for _, r := range text {
		switch {
		case isLetter(r):
			if run++; !isLetter(previous) {
				run = 1
			}
			switch {
			case run == 1:
				cost += whole
			case r <= 'Z':
				cost += 50
			case run > 5:
				cost += 15
			}
		case r == ' ':
			if previous == ' ' {
				cost += 15
			}
		case r >= '0' && r <= '9':
			cost += whole
			if previous == ' ' { // the space joins a word, but not a number
				cost += whole
			}
		case r < utf8.RuneSelf:
			if isMark(previous) {
				cost += 45
			} else {
				cost += whole
			}
		case unicode.In(r, unicode.Han, unicode.Hangul, unicode.Hiragana, unicode.Katakana):
			cost += 125
		case unicode.Is(unicode.Cyrillic, r):
			cost += 45
		case unicode.In(r, unicode.Letter, unicode.Mark):
			cost += 85
		case r > 0xFFFF:
			cost += 3 * whole
		default:
			cost += 130
		}
		previous = r
	}
	return (cost + whole - 1) / whole
}

func isLetter(r rune) bool { return r|0x20 >= 'a' && r|0x20 <= 'z' }

func isMark(r rune) bool {
	return r < utf8.RuneSelf && r != ' ' && !isLetter(r) && (r < '0' || r > '9')
}

// EstimateTokens guesses the input tokens of r: its messages, the thinking that
// is sent back with them, its tools, and the shape of its schema.
func (r Request) EstimateTokens() int {
	n := r.estimateVisible()
	for _, m := range r.Messages {
		n += m.estimateThinking()
	}
	return n
}

func (r Request) estimateVisible() int {
	n := messageOverhead
	for _, m := range r.prompt() {
		n += m.estimateVisible()
	}
	if len(r.Tools) > 0 {
		n += toolsPreamble
	}
	for _, t := range r.offeredTools() {
		n += toolOverhead + EstimateTokens(t.Name) + EstimateTokens(t.Description) + EstimateTokens(string(t.Schema))
	}
	return n
}

// EstimateTokens guesses what m adds to a request.
func (m Message) EstimateTokens() int { return m.estimateVisible() + m.estimateThinking() }

func (m Message) estimateVisible() int {
	n := messageOverhead + EstimateTokens(m.Content)
	for _, call := range m.ToolCalls {
		n += callOverhead + EstimateTokens(call.Name) + EstimateTokens(call.Arguments)
	}
	return n
}

func (m Message) estimateThinking() int {
	var raw struct {
		Content          string `json:"content"`
		Reasoning        string `json:"reasoning"`
		ReasoningContent string `json:"reasoning_content"`
	}
	if json.Unmarshal(m.Raw, &raw) != nil {
		return 0
	}
	inTags := max(EstimateTokens(raw.Content)-EstimateTokens(m.Content), 0)
	return inTags + EstimateTokens(cmp.Or(raw.ReasoningContent, raw.Reasoning))
}
