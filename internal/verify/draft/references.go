package draft

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
)

const yearPattern = `(?:1[89]|20)\d\d[a-z]?`

var (
	listHeading = pattern(`(?i)^(?:[\dIVX]+\.?\s+)?(?:references?(?: list| cited)?|bibliography|(?:works|literature|sources) cited|sources|citations|literatur(?:verzeichnis)?|références|referencias|参考文献)\s*[:：]?$`)
	afterList   = pattern(`(?i)^(?:appendi(?:x|ces)|acknowledge?ments?|supplementary \w+|figure legends|tables|figures)\b.{0,40}$`)
	entryNumber = pattern(`^(?:[\[［【(](\d{1,4})[\]］】)][.:]?\s*|(\d{1,3})(?:[.)]\s*|\s+)(?:[\pL“"\x01]))`)
	authorStart = pattern(`^(?:\p{Ll}{2,3} ){0,2}\p{Lu}[\pL'’-]+(?: \p{Lu}[\pL'’-]+)?(?:, \p{Lu}(?:\.|\p{Ll}+[.,])| \p{Lu}{1,3}[,. ])|^\p{Lu}[^.()]{2,80}\.? \(` + yearPattern + `\)`)
	year        = pattern(`\b` + yearPattern + `\b`)
	firstMarker = pattern(`\[1[\],–-]|¹`)
)

// An entry is one item of a reference list.
type entry struct {
	number int // zero if it has none
	text   string
}

// cutReferences parts a text's body from the entries of its reference lists.
func cutReferences(blocks []block) (body []block, entries []entry) {
	var listed []block
	inList := false
	for _, b := range blocks {
		lines := strings.Split(b.text, "\n")
		at := slices.IndexFunc(lines, func(line string) bool { return listHeading().MatchString(strings.TrimSpace(line)) })
		switch {
		case at >= 0 && b.cells == nil && (at == 0 || strings.TrimSpace(lines[at]) != strings.ToLower(strings.TrimSpace(lines[at]))):
			inList = true
			before := b
			before.text, b.text, b.number = strings.Join(lines[:at], "\n"), strings.Join(lines[at+1:], "\n"), 0
			body, listed = append(body, before), append(listed, b)
		case b.heading || afterList().MatchString(b.text):
			inList, body = false, append(body, b)
		case !inList:
			body = append(body, b)
		case b.depth <= 1:
			listed = append(listed, b)
		}
	}
	if listed == nil {
		return cutUnheadedList(body)
	}
	return body, entriesOf(listed)
}

// cutUnheadedList takes a numbered list at the end of a text for its references, if the text cites its first item.
func cutUnheadedList(blocks []block) ([]block, []entry) {
	for i, b := range slices.Backward(blocks) {
		if number, _ := cutNumber(b.text); number != 1 && b.number != 1 {
			continue
		}
		entries := entriesOf(blocks[i:])
		if !slices.ContainsFunc(entries, func(e entry) bool { return !looksLikeReference(e.text) }) &&
			slices.ContainsFunc(blocks[:i], func(b block) bool { return firstMarker().MatchString(b.text) }) {
			return blocks[:i], entries
		}
		break
	}
	return blocks, nil
}

func looksLikeReference(text string) bool {
	return year().MatchString(text) || identifier().MatchString(text)
}

func cutNumber(line string) (int, string) {
	m := entryNumber().FindStringSubmatch(line)
	if m == nil {
		return 0, line
	}
	number, _ := strconv.Atoi(m[1] + m[2])
	if m[1] != "" {
		return number, line[len(m[0]):]
	}
	return number, strings.TrimLeft(line[len(m[2])+1:], " \t")
}

// entriesOf reads a list whose entries may be wrapped over lines, or follow each other with no blank line.
func entriesOf(blocks []block) []entry {
	var entries []entry
	for _, b := range blocks {
		for i, line := range strings.Split(strings.ReplaceAll(b.text, " | ", " "), "\n") {
			number, text := cutNumber(strings.TrimSpace(line))
			var last entry
			if len(entries) > 0 {
				last = entries[len(entries)-1]
			}
			switch {
			case text == "" || len(entries) > MaxWorks:
			case i == 0 && b.number > 0 && b.number <= MaxWorks && !strings.HasPrefix(line, "["):
				entries = append(entries, entry{b.number, line})
			case number > 0 && (i == 0 || number == last.number+1 || strings.HasPrefix(line, "[")):
				entries = append(entries, entry{number, text})
			case entries == nil, i == 0 && b.number == 0, last.number == 0 && year().MatchString(last.text) && authorStart().MatchString(text):
				entries = append(entries, entry{0, strings.TrimSpace(line)})
			case len(last.text) < maxEntry:
				entries[len(entries)-1].text += " " + strings.TrimSpace(line)
			}
		}
	}
	return slices.DeleteFunc(entries, func(e entry) bool { return e.number == 0 && !looksLikeReference(e.text) })
}

// maxEntry is the length in bytes past which lines are no longer joined to an entry.
const maxEntry = 10_000

func workOf(label, text string) Work {
	w := Work{Label: label, Entry: oneLine(unlinked(text))}
	w.noteAll(text)
	w.Title = titleIn(w.Entry)
	return w
}

var (
	quotedTitle = pattern(`["“‘]([^"“”]{20,}?)[,.]?["”’](?:[\s,.]|$)`)
	entryBreak  = pattern(`[.?!]\s+|\(` + yearPattern + `\)[.,:]?|\s;|\[[A-Z]\]`)
	initials    = pattern(`^(?:\p{Lu}[.-]?){1,3},?$|^(?:et|al|and|&),?$`)
	notATitle   = pattern(`(?i)^\W*(?:in:? |(?:the )?(?:\w+ ){0,3}(?:journal|proceedings|annals|archives|transactions) o[fn] |available|retrieved|accessed|published|epub|arxiv|cochrane database)|(?-i:Journal o[fn] )|\d\s*[;:(]\s*\d|\d, \d[\d–-]*\s*$|\b(?:group|investigators|collaborators|consortium)\W*$`)
)

// titleIn returns the part of an entry that reads as a title, or "" in a style that gives none.
func titleIn(text string) string {
	text = withoutIDs(text)
	for i, part := range entryBreak().Split(text, -1) {
		if m := quotedTitle().FindStringSubmatch(text); m != nil && strings.ContainsAny(part, `"“‘`) {
			return m[1]
		}
		words := strings.Fields(part)
		names, lower := strings.Count(part, ","), 0
		for _, word := range words {
			if initials().MatchString(word) {
				names++
			} else if unicode.IsLower([]rune(word)[0]) {
				lower++
			}
		}
		// A journal's short name has a few words, all with capitals.
		if len(words) >= 3 && 2*names < len(words) && (lower > 0 || len(words) > 5 && i > 0) && !notATitle().MatchString(part) {
			return strings.Trim(part, " .,;")
		}
	}
	return ""
}
