package quantity

import (
	"slices"
	"strings"
	"unicode"
)

// Read returns the figures that text states.
func Read(text string) Reading {
	var s scanner
	if text = normalize(text); strings.ContainsFunc(text, isDigit) {
		text, s.Markers = cutMarkers(text)
		text, s.Names = cutPointers(text)
	}
	s.text = []rune(text)
	for s.at < len(s.text) {
		switch r := s.text[s.at]; {
		case isDigit(r), r == '.' && isDigit(s.peek(1)) && !isLetter(s.peek(-1)) && !isDigit(s.peek(-1)) && s.peek(-1) != ')':
			s.number()
		case isLetter(r):
			s.word()
		case r == '^' && (isDigit(s.peek(1)) || s.peek(1) == '-'):
			s.raised()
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

// ahead returns the next few characters.
func (s *scanner) ahead(n int) string { return string(s.text[s.at:min(len(s.text), s.at+n)]) }

// wordBefore returns in lower case the word that ends just before i, and where it starts.
func (s *scanner) wordBefore(i int) (string, int) {
	if i > 0 && (s.text[i-1] == ' ' || s.text[i-1] == '-') {
		i--
	}
	start := i
	for start > 0 && isLetter(s.text[start-1]) {
		start--
	}
	return strings.ToLower(string(s.text[start:i])), start
}

// wordAhead returns in lower case the word that comes next, after a space or a hyphen.
func (s *scanner) wordAhead() string {
	defer func(at int) { s.at = at }(s.at)
	if s.peek(0) == ' ' || s.peek(0) == '-' {
		s.at++
	}
	return strings.ToLower(s.take(isLetter))
}

// raised reads a superscript. It is a reference marker, unless it is a unit's power.
func (s *scanner) raised() {
	word, _ := s.wordBefore(s.at)
	s.at++
	digits := strings.TrimRight(s.take(func(r rune) bool { return isDigit(r) || r == '-' || r == ',' }), "-,")
	if isPower := word != "" && len([]rune(word)) <= 3 && (len(digits) == 1 || strings.HasPrefix(digits, "-")); !isPower {
		s.Markers = append(s.Markers, "["+digits+"]")
	}
}

func isDigit(r rune) bool { return r >= '0' && r <= '9' }

// isLetter leaves out the scripts that set numbers against words with no space.
func isLetter(r rune) bool {
	return unicode.IsLetter(r) && (r <= unicode.MaxLatin1 || !unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai))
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
	if sign := s.peek(1); s.peek(0) == '^' && (value == "10" || value == "2") && (isDigit(sign) || sign == '-') {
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
	isPlain := s.at-start == 4 && len(value) == 4
	q := Quantity{Value: scaled(value, s.magnitude())}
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
	next := s.wordAhead()
	q.Unit = s.unit()
	q.IsYear = isPlain && !strings.Contains(q.Value, ".") && q.Bound == 0 && s.isDate(start, next, q.Unit)
	s.record(start, s.inContext(q, start, next))
}

func (s *scanner) record(start int, q Quantity) {
	q.Text = strings.TrimSpace(string(s.text[start:s.at]))
	s.Quantities, s.spans = append(s.Quantities, q), append(s.spans, [2]int{start, s.at})
}

func (s *scanner) isDate(start int, next, unit string) bool {
	before, _ := s.wordBefore(start)
	isNoun := unit == Count && next != "" && (!isPlural(next) || before == "in" && !people[strings.TrimSuffix(next, "s")])
	return unit == "" || isNoun || s.peek(-1) == '年'
}

// inContext gives q the unit that stands before it, as in "day 28" and "type 2", and tells "95% CI" from a share.
func (s *scanner) inContext(q Quantity, start int, next string) Quantity {
	word, wordStart := s.wordBefore(start)
	word = strings.TrimSuffix(word, "s")
	article, _ := s.wordBefore(wordStart)
	switch lead := string(s.text[max(0, start-6):start]); {
	case q.Unit == Percent:
		if patterns().level.MatchString(s.ahead(16)) || q.Value == "95" && patterns().confidence.MatchString(lead) {
			q.Unit = level
		}
	case strings.HasSuffix(lead, "百分之"):
		q.Unit = Percent
	case q.Unit != "" && q.Unit != Count, strings.Contains(q.Value, "."):
	case classes[word] && len(q.Value) == 1:
		q.Unit = Class
	case times[word] && !rates[article] && !s.afterQuantity(wordStart+1) && !people[strings.TrimSuffix(next, "s")] && !q.IsYear:
		q.Unit = word
	}
	return q
}

// isMinus tells a minus sign from the dash of a range, or of "+/-".
func (s *scanner) isMinus(i int) bool {
	if i == 0 {
		return true
	}
	r := s.text[i-1]
	return !isDigit(r) && !isLetter(r) && !strings.ContainsRune("%/+)", r) && !s.afterQuantity(i)
}

// word reads a number word, a name with digits in it, or any other word.
func (s *scanner) word() {
	start := s.at
	word := s.take(isLetter)
	lower := strings.ToLower(word)
	switch {
	case s.peek(0) == '^':
		s.raised()
	case isDigit(s.peek(0)) && !beforeNumbers[lower], s.peek(0) == '-' && isDigit(s.peek(1)) && !beforeNumbers[lower] && !s.afterQuantity(start):
		s.name(start)
	default:
		if s.roman(start, word) || s.proportion(start, lower) {
			return
		}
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
		if q, next := &s.Quantities[i], s.Quantities[i+1]; q.Unit == "" && q.Bound != '=' && next.Unit != Count && next.Unit != level && listLinks[between(i)] {
			q.Unit = next.Unit
		}
	}
	for i := 0; i+3 < len(s.Quantities); i++ {
		estimate, middle, low, high := s.Quantities[i], s.Quantities[i+1], &s.Quantities[i+2], &s.Quantities[i+3]
		if estimate.Unit == Percent && middle.Unit == level && low.Unit == "" && high.Unit == "" && listLinks[between(i+2)] {
			low.Unit, high.Unit = Percent, Percent
		}
	}
}
