package draft

import (
	"strconv"
	"strings"
	"unicode"
)

var (
	// wrapper is what a search engine or a chatbot puts around a page's title.
	wrapper = pattern(`(?i)[\[(](?:PDF|HTML|DOC|BOOK|CITATION|Internet|Online)[\])] ?` +
		`|,? ?[\[(]?\b(?:(?:last )?accessed|retrieved|cited|viewed)(?: on)?:? (?:[\pL\d]{1,9}[ ,./-]{1,2}){0,2}\d{4}(?:[ /-]\w{1,3}\b){0,2}[\])]?` +
		`| [-–—|] (?:PubMed(?: Central)?|PMC|NCBI|NIH|Europe PMC|ResearchGate|ScienceDirect|Semantic Scholar|arXiv)\b`)
	firstAuthor = pattern(`^[^\pL\d]*(?:\p{Lu}\.[ -]?)*([^,.(;&\d，]{1,80})`)
	person      = pattern(`^(?:\p{Lu}\.[ -]?)+\p{Lu}\p{Ll}|^(?:\p{Ll}{2,3} ){0,2}\p{Lu}[\pL'’-]+(?:, \p{Lu}\.| \p{Lu}{1,3}[,.]|,? et al)`)
	siteName    = pattern(`^[\w-]+(?:\.[a-z][\w-]+)+\b`)
)

func workOf(label, text string) Work {
	w := Work{Label: label, Entry: oneLine(unlinked(text))}
	w.noteAll(text)
	w.Title = titleIn(w.Entry)
	bare := unwrapped(w.Entry)
	w.Byline = Byline{Years: yearsIn(bare), Certain: person().MatchString(bare)}
	if opensWithTitle := w.Title != "" && strings.HasPrefix(strings.TrimLeft(bare, `"“‘`), w.Title); !opensWithTitle && !siteName().MatchString(bare) {
		w.Byline.Author = authorIn(bare)
	}
	return w
}

// unwrapped returns an entry without its identifiers and wrappers, and with "…" for the dots of a cut title.
func unwrapped(entry string) string {
	return strings.TrimSpace(strings.ReplaceAll(wrapper().ReplaceAllString(withoutIDs(entry), ""), "...", "…"))
}

func authorIn(entry string) (author string) {
	if match := firstAuthor().FindStringSubmatch(entry); match != nil {
		author, _, _ = strings.Cut(strings.TrimSpace(match[1]), " and ")
	}
	return author
}

func yearsIn(text string) (years []int) {
	for _, written := range year().FindAllString(text, maxDates) {
		y, _ := strconv.Atoi(written[:4])
		years = append(years, y)
	}
	return years
}

// maxDates is how many of an entry's years may be its date.
const maxDates = 4

var (
	quotedTitle  = pattern(`["“‘]([^"“”]{20,}?)[,.]?["”’](?:[\s,.]|$)`)
	openingTitle = pattern(`^["“]([^"“”]{4,}?)[,.]["”]`)
	entryBreak   = pattern(`[.?!]\s+|\(` + datePattern + `\)[.,:]?|\s;|\[[A-Z]\]`)
	initials     = pattern(`^(?:\p{Lu}[.-]?){1,3},?$|^(?:et|al|and|&),?$`)
	notATitle    = pattern(`(?i)^\W*(?:in:? |(?:the )?(?:\w+ ){0,3}(?:journal|proceedings|annals|archives|transactions) o[fn] |available|retrieved|accessed|published|epub|arxiv|cochrane database)|(?-i:Journal o[fn] )|\d\s*[;:(]\s*\d|\d, \d[\d–-]*\s*$|\b(?:group|investigators|collaborators|consortium)\W*$`)
)

// titleIn returns the part of an entry that reads as a title, or "" in a style that gives none.
func titleIn(text string) string {
	text = unwrapped(text)
	if m := openingTitle().FindStringSubmatch(text); m != nil {
		return m[1]
	}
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
