package draft

import (
	"slices"
	"strconv"
	"strings"
)

const (
	yearPattern = `(?:1[89]|20)\d\d[a-z]?`
	datePattern = `(?:` + yearPattern + `|n\. ?d\.|[Ii]n press|[Ff]orthcoming)`
)

var (
	listHeading = pattern(`(?i)^(?:[\dIVX]+\.?\s+|\p{So}\x{fe0f}? ?)?(?:(?:key|main|selected|cited|full|list of|notes (?:and|&)) )?` +
		`(?:references?|bibliography|(?:works|literature) (?:cited|consulted)|cited (?:works|literature)|sources|citations|literatur(?:verzeichnis)?|références|referencias|参考文献)` +
		`(?: list| cited| consulted| used| (?:and|&) (?:(?:foot|end)?notes|sources|references|citations|links|(?:further|recommended) reading))?(?: \([^()]{1,30}\))?\s*[:：]?$`)
	afterList   = pattern(`(?i)^(?:appendi(?:x|ces)|acknowledge?ments?|supplementary \w+|figure legends|tables|figures)\b.{0,40}$`)
	entryNumber = pattern(`^(?:[\[［【(](\d{1,4})[\]］】)][.:]?\s*|(\d{1,3})(?:[.)]\s*|\s+)(?:[\pL“"\x01]))`)
	authorStart = pattern(`^(?:\p{Ll}{2,3} ){0,2}\p{Lu}[\pL'’-]+(?: \p{Lu}[\pL'’-]+)?(?:, \p{Lu}(?:\.|\p{Ll}+[.,])| \p{Lu}{1,3}[,. ])|^\p{Lu}[^.()]{2,80}\.? \(` + datePattern + `\)`)
	date        = pattern(`\b` + yearPattern + `\b|\b(?:n\. ?d\.|[Ii]n press|[Ff]orthcoming)`)
	year        = pattern(`\b` + yearPattern + `\b`)
	datedEntry  = pattern(`^.{2,200}?\. ` + yearPattern + `[.;]`)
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
	inList, level := false, 0
	for i, b := range blocks {
		lines := strings.Split(b.text, "\n")
		at := slices.IndexFunc(lines, func(line string) bool { return listHeading().MatchString(strings.TrimSpace(line)) })
		switch {
		case at >= 0 && b.cells == nil && (at == 0 || strings.TrimSpace(lines[at]) != strings.ToLower(strings.TrimSpace(lines[at]))):
			inList, level = true, b.level
			before := b
			before.text, b.text, b.number = strings.Join(lines[:at], "\n"), strings.Join(lines[at+1:], "\n"), 0
			body, listed = append(body, before), append(listed, b)
		case inList && b.level > level && !afterList().MatchString(b.text) && opensEntries(blocks[i+1:]): // a part of the list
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

// opensEntries reports whether the first block under a heading reads as a reference, and not as prose.
func opensEntries(blocks []block) bool {
	const maxHeadings = 5
	at := slices.IndexFunc(blocks[:min(len(blocks), maxHeadings)], func(b block) bool { return !b.heading })
	if at < 0 {
		return false
	}
	b := blocks[at]
	number, _ := cutNumber(b.text)
	return (number > 0 || b.depth > 0 || authorStart().MatchString(b.text) || datedEntry().MatchString(b.text)) && looksLikeReference(b.text)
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
	return date().MatchString(text) || identifier().MatchString(text)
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
		if b.cells != nil {
			b.text = strings.Join(b.cells, " ")
		}
		for i, line := range strings.Split(b.text, "\n") {
			number, text := cutNumber(strings.TrimSpace(line))
			var last entry
			if len(entries) > 0 {
				last = entries[len(entries)-1]
			}
			switch {
			case text == "" || len(entries) > MaxWorks:
			case i == 0 && b.number > 0 && b.number <= MaxWorks && (number == 0 || !strings.HasPrefix(line, "[")):
				entries = append(entries, entry{b.number, line})
			case number > 0 && (i == 0 || number == last.number+1 || strings.HasPrefix(line, "[")):
				entries = append(entries, entry{number, text})
			case entries == nil, i == 0 && b.number == 0, last.number == 0 && date().MatchString(last.text) && authorStart().MatchString(text):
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
