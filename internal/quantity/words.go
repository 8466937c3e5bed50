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
	// people are what "one" counts. Before other nouns it only points: "one trial".
	people  = terms.Set(`patient participant subject person people child children infant adult woman women man men death case event`)
	classes = terms.Set(`type phase stage grade class`)
	times   = terms.Set(`day week month year`)
	rates   = terms.Set(`per a each every same that first last`)
	halves  = terms.Set(`a first second latter lower upper`) // before a "half" that is no proportion
	romans  = strings.Fields(`I II III IV V`)

	multiples = map[string]string{
		"twice": "2", "doubled": "2", "doubles": "2", "doubling": "2", "thrice": "3", "tripled": "3", "triples": "3", "tripling": "3", "quadrupled": "4",
	}
	denominators = map[string]string{"half": "2", "third": "3", "quarter": "4", "fourth": "4", "fifth": "5", "tenth": "10"}
	magnitudes   = map[string]int{"thousand": 3, "million": 6, "billion": 9}
	// multitudes are numbers too vague to compare, so a text must have the word itself.
	multitudes = terms.Set(`dozens hundreds thousands millions billions`)
	// notNouns follow a bare number, though they are not stop words.
	notNouns = terms.Set(`respectively compared higher lower less fewer greater whereas vs ci sd x`)
)

// units maps each way to write a measure to one of them.
var units = func() map[string]string {
	byName := map[string]string{}
	for line := range strings.SplitSeq(`% percent pct percentage;mg milligram 毫克;g gram 克;kg kilogram 千克 公斤;μg µg ug mcg microgram 微克;
		ng;pg;l litre liter;ml millilitre milliliter 毫升;dl;mmol;μmol umol;nmol;iu;mmhg;mm millimetre millimeter 毫米;cm centimetre centimeter 厘米;
		km;kcal;second sec 秒;minute min 分钟;hour h hr 小时;day d 天 日;week wk 周 星期;month mo 个月;year yr y 年 岁;
		fold time 倍;class 型 期 级;次`, ";") {
		names := strings.Fields(line)
		for _, name := range names {
			byName[name] = names[0]
		}
	}
	return byName
}()

func isPlural(noun string) bool {
	return people[noun] || strings.HasSuffix(noun, "s") && !strings.HasSuffix(noun, "sis")
}

// magnitude returns the power of ten that follows a number, as in "1.5 million", "12k" and "3万", and moves past it.
func (s *scanner) magnitude() int {
	word := s.wordAhead()
	switch power, ok := magnitudes[word]; {
	case ok && !isLetter(s.peek(0)):
		s.at += 1 + len(word)
		return power
	case word == "k" && isLetter(s.peek(0)):
		s.at++
		return 3
	}
	power := map[rune]int{'万': 4, '亿': 8}[s.peek(0)]
	s.at += min(1, power)
	return power
}

// roman reads the numeral of "phase III" or "III期", and reports whether word was one.
func (s *scanner) roman(start int, word string) bool {
	n := slices.Index(romans, word)
	if n < 0 {
		return false
	}
	if before, _ := s.wordBefore(start); !classes[strings.TrimSuffix(before, "s")] && units[s.ahead(1)] != Class {
		return false
	}
	s.record(start, Quantity{Value: strconv.Itoa(n + 1), Unit: Class})
	return true
}

// proportion reads "twice", "halved", "a third of" and "thousands", and reports whether word was one of their kind.
func (s *scanner) proportion(start int, word string) bool {
	if multiples[word]+denominators[word] == "" && magnitudes[word] == 0 && !multitudes[word] && !strings.HasPrefix(word, "halv") {
		return false
	}
	before, _ := s.wordBefore(start)
	next := s.wordAhead()
	switch {
	case multiples[word] != "":
		s.record(start, Quantity{Value: multiples[word], Unit: fold})
	case word == "halved", word == "halves" && before != "two", word == "halving",
		word == "half" && !halves[before] && terms.Stem(next) == "":
		s.record(start, Quantity{Value: half})
	case before == "a" && word != "half" && denominators[word] != "" && terms.Stem(next) == "":
		s.record(start, Quantity{Value: "1/" + denominators[word]})
	case before == "a" && magnitudes[word] > 3:
		s.at = start - 1
		s.add(start, "1")
	case multitudes[word]:
		s.Names = append(s.Names, word)
	default:
		return false
	}
	return true
}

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
	if word == "per" && s.ahead(5) == " cent" && !isLetter(s.peek(5)) {
		s.at += 5
		return Percent
	}
	for _, name := range []string{word, strings.TrimSuffix(word, "s")} {
		if unit, ok := units[name]; ok && unit != Class && !isDigit(s.peek(0)) {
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
	end, next := s.at, s.wordAhead()
	if denominator := denominators[strings.TrimSuffix(next, "s")]; denominator != "" {
		s.at += 1 + len(next)
		s.record(start, Quantity{Value: strconv.Itoa(n) + "/" + denominator})
		return true
	}
	unit := s.unit()
	s.at = end
	before, _ := s.wordBefore(start)
	isMeasure := unit != "" && unit != Count || magnitudes[next] > 0 || people[strings.TrimSuffix(next, "s")] || classes[before]
	if onlyPoints := n == 1 || n == 2 && (before == "the" || next == "groups" || next == "arms"); isMeasure || !onlyPoints {
		s.add(start, strconv.Itoa(n))
	}
	return true
}
