package verify

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"litreview/internal/terms"
	"litreview/sources"
)

// Shares of a title's words.
const (
	sameTitle   = 0.75
	otherTitle  = 0.55
	sharedTopic = 1.0 / 3
	foundTitle  = 0.9 // a search finds many titles that are nearly right
)

// share returns how much of text's wording, from 0 to 1, stands in other.
func share(text, other string) float64 {
	stems, others := terms.Stems(text), terms.Stems(other)
	held := 0
	for _, stem := range stems {
		if slices.Contains(others, stem) {
			held++
		}
	}
	return float64(held) / float64(max(1, len(stems)))
}

// bareTitle returns a paper's title without a publisher's "RETRACTED:".
func bareTitle(p sources.Paper) string {
	if lead, rest, ok := strings.Cut(p.Title, ":"); ok && !p.Standing.Citable() && !p.Standing.Notice && len(strings.Fields(lead)) <= 2 {
		return rest
	}
	return p.Title
}

// checkEntry compares an entry's title, first author and year with the record's.
func (w *work) checkEntry() {
	if w.Entry == "" || w.paper.Title == "" {
		return
	}
	title := w.compareTitle()
	byline, amiss := compareByline(w.Byline, *w.paper, w.namesAuthor(*w.paper))
	if title.Result != "" && (title.Result != Passed || !w.byTitle && byline.Result != Failed) {
		w.findings = append(w.findings, title)
	}
	if amiss && title.Result != Failed {
		w.findings = append(w.findings, byline)
	}
}

var (
	// titlePiece parts a title from the names, journal or site that some styles run on to it.
	titlePiece = pattern(`, | [-–—] |[()\[\];]`)
	// remark is a note on a paper, where its title would be: "Okafor (2020) – A small trial".
	remark  = pattern(`\d{4}[a-z]?\)?(?: ?[–—:]| -) `)
	volume  = pattern(`\d\s*[;:(]\s*\pL?\d|\d, \pL?\d`)
	denials = terms.Set("no not non without")
)

// compareTitle returns a finding with no result for an entry that gives no title.
func (w *work) compareTitle() Finding {
	p := *w.paper
	title := bareTitle(p)
	main, _, _ := strings.Cut(title, ": ")
	// A page's title has the site's name before or after a bar.
	written := slices.MaxFunc(strings.Split(w.Title, " | "), func(a, b string) int { return cmp.Compare(share(title, a), share(title, b)) })
	isCut := false
	if start, _, cut := strings.Cut(written, "…"); cut && share(start, title) > 0 {
		written, isCut = start, true
	}
	foreign := w.foreignWords(written, isCut)
	lacking := absent(titleWords(title), w.Entry)
	given := max(share(title, w.Entry), min(share(main, w.Entry), share(written, title)))
	isPart := strings.Contains(spaced(title), spaced(written))
	author := w.namesAuthor(p)
	partly := finding(Title, Unknown, "the title matches only in part: %s is “%s”", p.ID, p.Title)
	switch {
	case len(lacking) == 0 && len(foreign) == 0:
		return finding(Title, Passed, "the title matches")
	case written == "" || share(written, p.Venue) >= sameTitle && share(written, title) < sameTitle:
		if w.Byline.Author != "" && len(w.Byline.Years) > 0 && !w.Byline.Certain && len(p.Authors) > 0 && !author {
			return finding(Title, Unknown, "the entry gives no title, and does not name the first author of “%s”", p.Title)
		}
		return Finding{}
	case len(foreign) == 0 && share(written, title) >= otherTitle && (isPart || isCut || !slices.ContainsFunc(lacking, func(word string) bool { return denials[word] })):
		return finding(Title, Passed, "the title matches, in a shortened form")
	case given >= sameTitle, given >= otherTitle && author:
		return partly
	case author && w.namesYear(p) && (remark().MatchString(w.Entry) || !volume().MatchString(w.Entry)),
		w.Byline.Author == "" && (share(written, title) >= sharedTopic || len(terms.Stems(written)) <= labelWords && w.Byline.Years == nil):
		return finding(Title, Unknown, "the entry may describe the paper, but does not give its title: %s is “%s”", p.ID, p.Title)
	}
	return finding(Title, Failed, "the title does not match: %s is “%s”", p.ID, p.Title)
}

// labelWords is the length up to which a link's words may be a mere label, such as "Read the study".
const labelWords = 3

// foreignWords returns the words of a written title that the record lacks.
func (w *work) foreignWords(written string, isCut bool) (foreign []string) {
	p := *w.paper
	if lead, rest, ok := strings.Cut(written, ": "); ok && share(lead, p.Title) == 0 && endsInNames().MatchString(lead) {
		written = rest
	}
	for _, piece := range titlePiece().Split(written, -1) {
		if share(piece, p.Title) >= sharedTopic && share(piece, p.Venue) < 1 {
			foreign = append(foreign, absent(beforeVenue(titleWords(piece), p), p.Title+" "+p.Venue+" "+strconv.Itoa(p.Year))...)
		}
	}
	if all, last := tokens(written), len(foreign)-1; isCut && last >= 0 && foreign[last] == all[len(all)-1] && strings.Contains(spaced(p.Title), " "+foreign[last]) {
		return foreign[:last] // cut in the middle of a word
	}
	return foreign
}

// endsInNames is the end of a list of authors, in a style that puts a colon before the title.
var endsInNames = pattern(`(?:\pL{2} \p{Lu}{1,3}|\p{Lu}\.|et al\.?)$`)

// beforeVenue cuts off a journal's name, whole or shortened, that follows the title's last word with no stop between.
func beforeVenue(words []string, p sources.Paper) []string {
	title, venue := titleWords(p.Title), titleWords(p.Venue)
	for i := len(words) - 1; i > 0 && len(title) > 0 && len(venue) > 0; i-- {
		if words[i-1] == title[len(title)-1] && strings.HasPrefix(venue[0], words[i]) {
			return words[:i]
		}
	}
	return words
}

// titleWords returns the tokens of a title that carry its meaning.
func titleWords(title string) []string {
	return slices.DeleteFunc(tokens(markup().ReplaceAllString(title, " ")), func(token string) bool {
		return terms.Stem(token) == "" && !denials[token] && canonical(token) == "" && (len(token) > 1 || token == "a" || token == "s" || !terms.InWord(rune(token[0])))
	})
}

var markup = pattern(`</?\w+>`)

// absent returns the words that a text lacks, whatever their endings, spelling and hyphens.
func absent(words []string, text string) []string {
	held, all := map[string]bool{}, tokens(text)
	for i, token := range all {
		held[stemOf(token)] = true
		if i > 0 {
			held[stemOf(all[i-1]+token)] = true
		}
	}
	var missing []string
	for i, word := range words {
		if !held[stemOf(word)] && (i == 0 || !held[stemOf(words[i-1]+word)]) && (i+1 == len(words) || !held[stemOf(word+words[i+1])]) {
			missing = append(missing, word)
		}
	}
	return missing
}

func stemOf(token string) string { return cmp.Or(terms.Stem(token), token) }

func (w *work) namesAuthor(p sources.Paper) bool {
	return len(p.Authors) > 0 && strings.Contains(spaced(w.Entry), spaced(p.Authors[0].Family))
}

func (w *work) namesYear(p sources.Paper) bool {
	return strings.Contains(w.Entry, strconv.Itoa(p.Year))
}

// describes reports whether a search's hit is the paper that the entry means.
func (w *work) describes(p sources.Paper) bool {
	title := bareTitle(p)
	main, _, _ := strings.Cut(title, ": ")
	if p.Standing.Notice || share(w.Title, title) < foundTitle {
		return false
	}
	author, year := w.namesAuthor(p), w.namesYear(p)
	return share(title, w.Entry) >= foundTitle && (author || year || len(p.Authors) == 0) || share(main, w.Entry) == 1 && author && year
}

// likeness orders the hits that an entry describes.
func (w *work) likeness(p sources.Paper) float64 {
	if w.namesYear(p) {
		return 1 + share(p.Title, w.Entry)
	}
	return share(p.Title, w.Entry)
}
