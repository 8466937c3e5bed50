package pdf

import (
	"strings"

	"golang.org/x/text/unicode/norm"

	"litreview/internal/manuscript"
	"litreview/sources"
)

var (
	nameWord = manuscript.Pattern(`^(?:\p{L}['’])?\p{Lu}\p{Ll}+(?:[-‐'’]?\p{L}\p{Ll}+){0,2}$`)
	initials = manuscript.Pattern(`^(?:\p{Lu}(?:\.?[-‐]\p{L})?\.?|(?:\p{Lu}\.[-‐]?){2,3})$`)
	particle = manuscript.Pattern(`^(?:[Vv][ao]n|[Dd]e[lnr]?|[Dd]ell?a|d[aiou]s?|[Ll]a|l[eo]s?|te[nr]|el|al|bin)$`)
	degree   = manuscript.Pattern(`^(?:M\.?D|Ph\.?D|D\.?Phil|Pharm\.?D|Dr\.?PH|M\.?P\.?H|[BMD]\.?Sc?|[BM]\.?A|MBA|MBBS|MBChB|RN|DVM|DDS|[FM]RC[A-Z]{1,2})\.?$`)
	// notAName holds words of labels, subtitles and institutions, which are set as names are.
	notAName = manuscript.Pattern(`(?i)\b(?:the|of|for|in|on|with|by|from|et|dr|prof|jr|sr|anonymous|authors?|editors?|editorial|article|paper|report|review|original|research|` +
		`study|trial|analysis|protocol|letter|supplement\w*|appendix|access|draft|version|part|volume|group|team|consortium|committee|society|association|council|` +
		`network|project|cent(?:er|re)|labs?|inc|ltd|corporation|company|foundation|clinic|academy|ministry|agency|division|national|international|united|new|` +
		`journal|press|sciences?|technology|engineering|medical|medicine|health|google|microsoft|facebook|amazon)\b`)

	// TeX draws an accent and then its letter.
	looseAccent     = manuscript.Pattern("[´`ˆ¨˜ˇ˘˚˝]\\p{L}")
	combiningAccent = strings.NewReplacer("´", "\u0301", "`", "\u0300", "ˆ", "\u0302", "¨", "\u0308", "˜", "\u0303", "ˇ", "\u030c", "˘", "\u0306", "˚", "\u030a", "˝", "\u030b")
)

// readName reads given names or initials, and then a family name with its particles.
// It fails on any other form, and on words that are all common in the paper.
func readName(words []string, common map[string]bool) (sources.Author, bool) {
	text := withAccents(strings.Join(words, " "))
	if words = strings.Fields(text); len(words) < 2 || affiliation().MatchString(text) {
		return sources.Author{}, false
	}
	family, names, uncommon := len(words)-1, 0, false
	for i, w := range words {
		switch {
		case i > 0 && i < len(words)-1 && particle().MatchString(w):
			family = min(family, i)
		case i < family && initials().MatchString(w):
			uncommon = uncommon || w != "A" && w != "I"
		case nameWord().MatchString(w) && notAName().FindString(w) != w:
			names, uncommon = names+1, uncommon || !common[strings.ToLower(w)]
		default:
			return sources.Author{}, false
		}
	}
	const maxNames = 3 // four could be two people
	return sources.Author{Given: strings.Join(words[:family], " "), Family: strings.Join(words[family:], " ")}, uncommon && names <= maxNames
}

// isFullName reports whether text could be a name by itself.
func isFullName(text string) bool {
	words := strings.Fields(text)
	if len(words) < 2 {
		return false
	}
	last := words[len(words)-1]
	return !particle().MatchString(words[0]) && !initials().MatchString(last) && !particle().MatchString(last)
}

func withAccents(s string) string {
	return norm.NFC.String(looseAccent().ReplaceAllStringFunc(s, func(pair string) string {
		letter := string(lastRune(pair))
		return strings.ReplaceAll(letter, "ı", "i") + combiningAccent.Replace(strings.TrimSuffix(pair, letter))
	}))
}
