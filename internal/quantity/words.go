package quantity

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"litreview/internal/terms"
)

var (
	smallNumbers = strings.Fields(`zero one two three four five six seven eight nine ten eleven twelve thirteen
		fourteen fifteen sixteen seventeen eighteen nineteen`)
	tens   = strings.Fields(`twenty thirty forty fifty sixty seventy eighty ninety`)
	scales = map[string]int{"hundred": 100, "thousand": 1000, "dozen": 12}

	// beforeNumbers are the words that a number may touch without making a name.
	beforeNumbers = terms.Set(`x n p vs to and of by ci day days week weeks month months year years grade stage phase type`)
	listLinks     = terms.Set(`- , to and or vs vs. versus ± +/- ~ 至 到 和 与 对 、`)
	// idioms follow a "one" that counts nothing.
	idioms = terms.Set(`study trial paper report review analysis cohort small large randomised randomized hand another such group arm`)
	// notNouns follow a bare number, though they are not stop words.
	notNouns = terms.Set(`respectively compared higher lower less fewer greater whereas vs ci sd x`)
)

// units maps each way to write a measure to one of them.
var units = func() map[string]string {
	byName := map[string]string{}
	for line := range strings.SplitSeq(`% percent pct percentage;mg milligram 毫克;g gram 克;kg kilogram 千克 公斤;μg µg ug mcg microgram 微克;
		ng;pg;l litre liter;ml millilitre milliliter 毫升;dl;mmol;μmol umol;nmol;iu;mmhg;mm millimetre millimeter 毫米;cm centimetre centimeter 厘米;
		km;kcal;second sec 秒;minute min 分钟;hour h hr 小时;day d 天 日;week wk 周;month mo 个月;year yr y 年 岁;
		fold time 倍;million;billion`, ";") {
		names := strings.Fields(line)
		for _, name := range names {
			byName[name] = names[0]
		}
	}
	return byName
}()

// unit returns the unit of the number that ends here, and moves past it.
func (s *scanner) unit() string {
	end := s.at
	if s.peek(0) == ' ' || s.peek(0) == '-' && isLetter(s.peek(1)) {
		s.at++
	}
	if s.peek(0) == '%' || s.peek(0) == '\\' && s.peek(1) == '%' {
		s.take(func(r rune) bool { return r == '%' || r == '\\' })
		return Percent
	}
	if unicode.Is(unicode.Han, s.peek(0)) {
		return s.hanUnit(end)
	}
	word := strings.ToLower(s.take(isLetter))
	if word == "per" && strings.HasPrefix(string(s.text[s.at:min(len(s.text), s.at+5)]), " cent") {
		s.at += 5
		return Percent
	}
	for _, name := range []string{word, strings.TrimSuffix(word, "s")} {
		if unit, ok := units[name]; ok && !isDigit(s.peek(0)) {
			return unit
		}
	}
	s.at = end
	if len(word) < 3 || terms.Stem(word) == "" || notNouns[word] {
		return ""
	}
	return Count
}

// wordNumber reads "twelve" or "one hundred and twenty-six", and reports whether it found a number.
func (s *scanner) wordNumber() bool {
	start, end := s.at, s.at
	total, group, last := 0, 0, ""
	for {
		word := strings.ToLower(s.take(isLetter))
		if stem, ok := strings.CutSuffix(word, "fold"); ok && stem != "" {
			word, s.at = stem, s.at-len("fold")
		}
		small, ten := slices.Index(smallNumbers, word), slices.Index(tens, word)
		open := last == "" || scales[last] > 0
		switch {
		case small >= 0 && (open || small < 10 && slices.Contains(tens, last)):
			group += small
		case ten >= 0 && open:
			group += 20 + 10*ten
		case scales[word] == 1000:
			total, group = total+max(group, 1)*1000, 0
		case scales[word] > 0 && scales[last] == 0:
			group = max(group, 1) * scales[word]
		case word == "and" && scales[last] > 0 && s.peek(0) == ' ':
			s.at++
			continue
		default:
			s.at = end
			return last != "" && s.addWords(start, total+group)
		}
		last, end = word, s.at
		if s.peek(0) == ' ' || s.peek(0) == '-' {
			s.at++
		}
	}
}

// addWords records a number in words, unless it only points: "one trial", "one of", "the two groups".
func (s *scanner) addWords(start, n int) bool {
	end := s.at
	s.at++
	next := strings.ToLower(s.take(isLetter))
	s.at = end
	before := strings.ToLower(string(s.text[max(0, start-4):start]))
	if n == 1 && (idioms[next] || terms.Stem(next) == "") || n == 2 && before == "the " {
		return true
	}
	s.add(start, strconv.Itoa(n))
	return true
}

const (
	hanDigits   = "零一二三四五六七八九"
	hanCounters = "项名例个位人次篇组种只"
)

var hanScales = map[rune]int{'十': 10, '百': 100, '千': 1000, '万': 10_000}

func isHanNumeral(r rune) bool {
	return strings.ContainsRune(hanDigits+"两", r) || hanScales[r] > 0
}

// hanNumber reads a Chinese numeral that counts or measures something. Others are parts of ordinary words.
func (s *scanner) hanNumber() {
	start := s.at
	isPercent := s.peek(0) == '百' && s.peek(1) == '分' && s.peek(2) == '之'
	if isPercent {
		s.at += 3
	}
	numeral := s.take(isHanNumeral)
	total, digit := 0, 0
	for _, r := range strings.ReplaceAll(numeral, "两", "二") {
		switch scale := hanScales[r]; {
		case scale == 10_000:
			total, digit = max(total+digit, 1)*scale, 0
		case scale > 0:
			total, digit = total+max(digit, 1)*scale, 0
		default:
			digit = slices.Index([]rune(hanDigits), r)
		}
	}
	end := s.at
	unit := s.hanUnit(end)
	if isPercent {
		unit = Percent
	}
	onlyPoints := numeral == "一" && unit == Count || numeral == "两" && s.text[s.at-1] == '组'
	if numeral != "" && unit != "" && !onlyPoints {
		s.Quantities = append(s.Quantities, Quantity{Text: string(s.text[start:s.at]), Value: strconv.Itoa(total + digit), Unit: unit})
		s.spans = append(s.spans, [2]int{start, s.at})
	}
}

func (s *scanner) hanUnit(end int) string {
	if string(s.text[s.at:min(len(s.text), s.at+4)]) == "个百分点" {
		s.at += 4
		return Percent
	}
	for _, length := range []int{2, 1} {
		if unit, ok := units[string(s.text[s.at:min(len(s.text), s.at+length)])]; ok && unicode.Is(unicode.Han, s.peek(0)) {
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
