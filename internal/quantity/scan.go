package quantity

import (
	"slices"
	"strings"
	"unicode"
)

// Read returns the figures that text states.
func Read(text string) Reading {
	var s scanner
	text, s.Markers = cutMarkers(normalize(text))
	text, s.Names = cutPointers(text)
	s.text = []rune(text)
	for s.at < len(s.text) {
		switch r := s.text[s.at]; {
		case isDigit(r), r == '.' && isDigit(s.peek(1)) && !isLetter(s.peek(-1)) && !isDigit(s.peek(-1)) && s.peek(-1) != ')':
			s.number()
		case isLetter(r):
			s.word()
		case isHanNumeral(r):
			s.hanNumber()
		default:
			s.at++
		}
	}
	s.shareUnits()
	return s.Reading
}

type scanner struct {
	Reading
	text  []rune
	at    int
	spans [][2]int // where each of Quantities stands, its unit included
}

func (s *scanner) peek(offset int) rune {
	if i := s.at + offset; i >= 0 && i < len(s.text) {
		return s.text[i]
	}
	return 0
}

func (s *scanner) take(accept func(rune) bool) string {
	start := s.at
	for s.at < len(s.text) && accept(s.text[s.at]) {
		s.at++
	}
	return string(s.text[start:s.at])
}

func isDigit(r rune) bool { return r >= '0' && r <= '9' }

// isLetter leaves out the scripts that set numbers against words with no space.
func isLetter(r rune) bool {
	return unicode.IsLetter(r) && !unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai)
}

func (s *scanner) number() {
	start := s.at
	whole, fraction := s.take(isDigit), ""
	for whole != "" && whole != "0" && len(whole) <= 12 && s.atThousands(s.at-start) {
		s.at++
		whole += s.take(isDigit)
	}
	if r := s.peek(0); (r == '.' || r == '·') && isDigit(s.peek(1)) || s.atDecimalComma(start) {
		s.at++
		fraction = s.take(isDigit)
	}
	value := canonical(whole, fraction)
	if sign := s.peek(1); s.peek(0) == '^' && value == "10" && (isDigit(sign) || sign == '-') {
		value += s.take(func(r rune) bool { return r == '^' || r == '-' }) + s.take(isDigit)
	}
	s.add(start, value)
}

// atThousands reports whether a separator and just three digits follow. A space
// counts only before a group that cannot be a number of its own, as in "12 000".
func (s *scanner) atThousands(length int) bool {
	three := isDigit(s.peek(1)) && isDigit(s.peek(2)) && isDigit(s.peek(3)) && !isDigit(s.peek(4))
	return three && (s.peek(0) == ',' || s.peek(0) == ' ' && (s.peek(1) == '0' || length <= 2 && s.peek(4) == ' '))
}

// atDecimalComma reads "0,88" and "3,5", but not the list "1,3,7".
func (s *scanner) atDecimalComma(start int) bool {
	if s.peek(0) != ',' || !isDigit(s.peek(1)) || start > 0 && s.text[start-1] == ',' {
		return false
	}
	end := 1
	for isDigit(s.peek(end)) {
		end++
	}
	return !strings.ContainsRune(",.", s.peek(end)) || !isDigit(s.peek(end+1))
}

// add records the number that began at start and ends here, and moves past its unit.
func (s *scanner) add(start int, value string) {
	q := Quantity{Value: value}
	before := start - 1
	if before >= 0 && s.text[before] == '-' && s.isMinus(before) {
		q.Negative, start, before = true, before, before-1
	}
	for before >= 0 && s.text[before] == ' ' {
		before--
	}
	if before >= 0 && strings.ContainsRune("<>=", s.text[before]) {
		if before > 0 && strings.ContainsRune("<>", s.text[before-1]) {
			before--
		}
		q.Bound, start = byte(s.text[before]), before
	}
	q.Unit = s.unit()
	q.Text = strings.TrimSpace(string(s.text[start:s.at]))
	s.Quantities, s.spans = append(s.Quantities, q), append(s.spans, [2]int{start, s.at})
}

// isMinus tells a minus sign from the dash of a range, or of "+/-".
func (s *scanner) isMinus(i int) bool {
	if i == 0 {
		return true
	}
	r := s.text[i-1]
	return !isDigit(r) && !isLetter(r) && !strings.ContainsRune("%/+)", r)
}

// word reads a number word, a name with digits in it, or any other word.
func (s *scanner) word() {
	start := s.at
	word := s.take(isLetter)
	lower := strings.ToLower(word)
	switch {
	case s.peek(0) == '^':
		s.at++
		s.take(func(r rune) bool { return isDigit(r) || r == '-' || r == ',' }) // a unit's power, or a raised marker
	case isDigit(s.peek(0)) && !beforeNumbers[lower], s.peek(0) == '-' && isDigit(s.peek(1)) && !beforeNumbers[lower] && !s.afterQuantity(start):
		s.name(start)
	default:
		s.at = start
		if !s.wordNumber() {
			s.at = start + len([]rune(word))
		}
	}
}

func (s *scanner) afterQuantity(start int) bool {
	return len(s.spans) > 0 && s.spans[len(s.spans)-1][1] >= start
}

func (s *scanner) name(start int) {
	for isLetter(s.peek(0)) || isDigit(s.peek(0)) || (s.peek(0) == '-' || s.peek(0) == '.') && isDigit(s.peek(1)) {
		s.at++
	}
	if name := foldName(string(s.text[start:s.at])); !slices.Contains(s.Names, name) {
		s.Names = append(s.Names, name)
	}
}

// shareUnits gives a bare number the unit of the one it is listed with: the 12 of
// "12 vs 15%", and the bounds in "13% (95% CI 12-15)".
func (s *scanner) shareUnits() {
	between := func(i int) string {
		return strings.ToLower(strings.TrimSpace(string(s.text[s.spans[i][1]:max(s.spans[i][1], s.spans[i+1][0])])))
	}
	for i := len(s.Quantities) - 2; i >= 0; i-- {
		if q, next := &s.Quantities[i], s.Quantities[i+1]; q.Unit == "" && q.Bound != '=' && next.Unit != Count && listLinks[between(i)] {
			if isLevel := next.Value == "95" && next.Unit == Percent; !isLevel {
				q.Unit = next.Unit
			}
		}
	}
	for i := 0; i+3 < len(s.Quantities); i++ {
		estimate, level, low, high := s.Quantities[i], s.Quantities[i+1], &s.Quantities[i+2], &s.Quantities[i+3]
		if estimate.Unit == Percent && level.Value == "95" && low.Unit == "" && high.Unit == "" && listLinks[between(i+2)] {
			low.Unit, high.Unit = Percent, Percent
		}
	}
}
