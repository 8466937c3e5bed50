package quantity

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
)

const (
	hanDigits   = "零一二三四五六七八九"
	hanCounters = "项名例个位人篇组种只"
)

var hanScales = map[rune]int{'十': 10, '百': 100, '千': 1000, '万': 10_000}

func isHanDigit(r rune) bool { return strings.ContainsRune(hanDigits, r) }

func isHanNumeral(r rune) bool { return isHanDigit(r) || r == '两' || hanScales[r] > 0 }

// hanNumber reads a Chinese numeral that counts or measures something. Others are parts of ordinary words.
func (s *scanner) hanNumber() {
	start := s.at
	isPercent := s.ahead(3) == "百分之"
	if isPercent {
		s.at += 3
	}
	numeral := s.take(isHanNumeral)
	if strings.HasSuffix(numeral, "千") && s.peek(0) == '克' {
		if numeral = strings.TrimSuffix(numeral, "千"); numeral != "" {
			s.at--
		}
	}
	if numeral == "" {
		return
	}
	q := Quantity{Value: hanValue(numeral)}
	if s.peek(0) == '点' && isHanDigit(s.peek(1)) {
		s.at++
		q.Value = canonical(q.Value, hanFigures(s.take(isHanDigit)))
	}
	switch isDecimal := strings.Contains(q.Value, "."); {
	case isPercent:
		q.Unit = Percent
	case s.ahead(2) == "分之" && isHanNumeral(s.peek(2)):
		s.at += 2
		q.Value = hanValue(s.take(isHanNumeral)) + "/" + q.Value
	case numeral == "一" && s.peek(0) == '半':
		s.at++
		q.Value = half
	case s.peek(0) == '成' && len([]rune(numeral)) == 1 && !strings.ContainsRune("一二两", []rune(numeral)[0]):
		s.at++
		q.Value, q.Unit = scaled(q.Value, 1), Percent
	default:
		if q.Unit = s.hanUnit(s.at); !isDecimal && (q.Unit == "" || s.onlyPoints(start, numeral, q)) {
			return
		}
	}
	s.record(start, q)
}

// onlyPoints tells the numerals of 一项, 两组, 第二项, 二次分析, 一日两次 and 百日咳 from those that state a number.
func (s *scanner) onlyPoints(start int, numeral string, q Quantity) bool {
	before := ' '
	if start > 0 {
		before = s.text[start-1]
	}
	counter := s.text[s.at-1]
	switch counts := q.Unit == Count || q.Unit == occasions; {
	case numeral == "百", numeral == "千", numeral == "万":
		return !strings.ContainsRune("数上每近约逾", before)
	case counts && (before == '第' || numeral == "二"):
		return true
	case q.Value == "1":
		return counts && !strings.ContainsRune("名例人", counter) || strings.ContainsRune("同这每", before) || q.Unit == "day" && isHanNumeral(s.peek(0))
	}
	return numeral == "两" && strings.ContainsRune("组种", counter)
}

// hanValue returns the number that 三百二十 or 二零一八 stands for.
func hanValue(numeral string) string {
	numeral = strings.ReplaceAll(numeral, "两", "二")
	if figures := hanFigures(numeral); len(figures) > 2 && len(figures) == len([]rune(numeral)) {
		return canonical(figures, "")
	}
	total, digit := 0, 0
	for _, r := range numeral {
		switch scale := hanScales[r]; {
		case scale == 10_000:
			total, digit = max(total+digit, 1)%scale*scale, 0
		case scale > 0:
			total, digit = total+max(digit, 1)*scale, 0
		default:
			digit = slices.Index([]rune(hanDigits), r)
		}
	}
	return strconv.Itoa(total + digit)
}

// hanFigures writes each Chinese digit as a figure, and leaves out all else.
func hanFigures(numeral string) string {
	return strings.Map(func(r rune) rune {
		if i := slices.Index([]rune(hanDigits), r); i >= 0 {
			return '0' + rune(i)
		}
		return -1
	}, numeral)
}

// hanUnit returns the unit that stands here, and moves past it. With none, it goes back to end.
func (s *scanner) hanUnit(end int) string {
	if s.ahead(4) == "个百分点" {
		s.at += 4
		return Percent
	}
	if ahead := s.ahead(3); ahead == "个小时" || ahead == "个星期" {
		s.at++
	}
	for _, length := range []int{2, 1} {
		if unit, ok := units[s.ahead(length)]; ok && unicode.Is(unicode.Han, s.peek(0)) {
			s.at = min(len(s.text), s.at+length)
			return unit
		}
	}
	if strings.ContainsRune(hanCounters, s.peek(0)) {
		s.at++
		return Count
	}
	s.at = end
	return ""
}
