package pdf

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"litreview/internal/heading"
	"litreview/internal/manuscript"
	"litreview/internal/standing"
	"litreview/sources"
)

var (
	arXivStamp = manuscript.Pattern(`arXiv:(\S+?)v\d+\s+(?:\[[\w.-]+\]\s+)?\d{1,2} \w{3} \d{4}`)
	stamp      = manuscript.Pattern(`^(?:(RETRACTED|WITHDRAWN)(?:ARTICLE|PAPER|MANUSCRIPT)?)+$`)
	dated      = manuscript.Pattern(`(?i)(?:©|copyright|published|posted)\D{0,30}(?:\d{1,2}\D{1,12}){0,2}((?:19|20)\d\d)\b`)
	ownDOI     = manuscript.Pattern(`(?i)^\W*(?:doi\b|digital object|(?:https?://)?(?:dx\.)?doi\.org)|to cite this|to link to this|cite this|citation:|©`)
	citedDOI   = manuscript.Pattern(`(?i)zenodo|figshare|dryad|osf\.io|original article|correction to|related article|comment on`)
)

// record returns what the file says about the paper, and the index of the paragraph after the title.
func (d document) record(t *typesetting, all []paragraph, opening, furniture []line) (p sources.Paper, after int) {
	p.Title, after = d.findTitle(t, all)
	p.Authors = d.findAuthors(all, after)
	p.IDs = d.findDOI(t, all, furniture)
	var marks []string
	for _, page := range d.pages[:min(2, len(d.pages))] {
		marks = append(marks, page.slanted...)
	}
	for _, text := range marks {
		if match := arXivStamp().FindStringSubmatch(text); match != nil {
			ids, _ := sources.ParseID("arXiv:" + match[1])
			p.IDs.ArXiv, p.Standing.Preprint = ids.ArXiv, true
			p.Year = arXivYear(ids.ArXiv)
		}
	}
	for _, l := range opening {
		if match := dated().FindStringSubmatch(l.text); match != nil && l.page == 1 {
			p.Year = cmp.Or(p.Year, manuscript.Year(match[1]))
		}
		// A flow chart's "Withdrawn" is no stamp.
		if l.size > 1.3*t.body.size || l.page == 1 && strings.HasPrefix(l.text, "RETRACTED") {
			marks = append(marks, l.text)
		}
	}
	for _, l := range furniture {
		if letters(l.text) > 0 && !strings.Contains(strings.ToLower(l.text), "download") {
			p.Year = cmp.Or(p.Year, manuscript.Year(l.text))
		}
		p.Standing.Preprint = p.Standing.Preprint || containsAny(l.text, "medRxiv preprint", "bioRxiv preprint")
		marks = append(marks, l.text)
	}
	p.Year = cmp.Or(p.Year, manuscript.Year(d.subject))
	for _, text := range marks {
		if match := stamp().FindStringSubmatch(strings.ToUpper(squeeze(text))); match != nil {
			p.Standing.Retracted = p.Standing.Retracted || match[1] == "RETRACTED"
			p.Standing.Withdrawn = p.Standing.Withdrawn || match[1] == "WITHDRAWN" && isUpper(text)
		}
	}
	standing.Mark(&p.Standing, d.title)
	return p, after
}

// arXivYear returns the year of the first version, which the id holds.
func arXivYear(id string) int {
	id = id[strings.IndexByte(id, '/')+1:]
	if len(id) < 2 {
		return 0
	}
	if id[0] == '9' {
		return manuscript.Year("19" + id[:2])
	}
	return manuscript.Year("20" + id[:2])
}

// squeeze returns a text's letters and digits, in lower case.
func squeeze(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, s)
}

// findTitle takes the largest words on the first page. The title in the file's properties
// is often a file name or a journal's, so it counts only where the page bears it out.
func (d document) findTitle(t *typesetting, all []paragraph) (text string, after int) {
	stated, best, bestScore := squeeze(d.title), -1, 0.0
	for i, p := range all {
		if p.page() > all[0].page() || p.role == title && manuscript.IsMain(p.text) && p.level == 1 && best >= 0 && all[best].size > p.size {
			break
		}
		own, words := squeeze(p.text), len(strings.Fields(p.text))
		if len(own) < 4 || words > 60 || isNamed(p.text) || stamp().MatchString(strings.ToUpper(own)) || p.like(t.body) && (i > 0 || endsSentence(p.text)) {
			continue
		}
		score := p.size
		if words < 3 || strings.Contains(own, "journalof") {
			score /= 2
		} else if words == 3 {
			score *= 0.75
		}
		if words >= 4 && strings.HasPrefix(stated, own) && p.size > t.body.size {
			score *= 2
		}
		if score > bestScore {
			best, bestScore = i, score
		}
	}
	if best < 0 {
		return "", 0
	}
	lines := slices.Clone(all[best].lines)
	for after = best + 1; after < len(all) && !all[best].like(t.body); after++ {
		next, last := all[after], lines[len(lines)-1]
		if drop := next.lines[0].y - last.y; !next.like(all[best].style) || drop < 0 || drop > 2.5*last.size || isNamed(next.text) {
			break
		}
		lines = append(lines, next.lines...)
	}
	text = strings.TrimRight(t.join(lines).Text, "*∗†‡☆ ")
	if own := squeeze(text); len(own) > 20 && strings.HasPrefix(stated, own) && len(stated) < 3*len(own) && !containsAny(d.title, " | ", ".pdf", "<", "&#") {
		text = d.title
	}
	// A title that was drawn after the text must not take the text with it.
	if slices.ContainsFunc(all[:best], func(p paragraph) bool { return p.role == prose && p.like(t.body) && len(p.lines) > 3 }) {
		after = 0
	}
	return text, after
}

// findDOI returns the paper's own DOI: one in the file's properties or its running heads,
// or else one that the first page sets apart from its sentences and references.
func (d document) findDOI(t *typesetting, all []paragraph, furniture []line) sources.IDs {
	places := []string{d.subject, d.title}
	for _, l := range furniture {
		places = append(places, l.text)
	}
	var doubtful []string
	for _, p := range all {
		if p.page() > all[0].page() || p.role == title && heading.MatterOf(p.text) == heading.References {
			break
		}
		if citedDOI().MatchString(p.text) {
			continue
		}
		for i, l := range p.lines {
			text := l.text
			if i+1 < len(p.lines) && (strings.ContainsRune("/-", lastRune(text)) || strings.HasSuffix(text, ".") && !startsUpper(p.lines[i+1].text)) {
				text += p.lines[i+1].text
			}
			inText := p.like(t.body) && len(p.lines) > 1 && p.role == prose && !isAddress(p)
			if !inText && (ownDOI().MatchString(text) || ownDOI().MatchString(p.text)) {
				places = append(places, text)
			} else if !inText && len(p.lines) <= 2 && !strings.Contains(p.text, "et al") {
				doubtful = append(doubtful, text)
			}
		}
	}
	for _, text := range append(places, doubtful...) {
		if found := manuscript.DOIs(text); len(found) > 0 {
			return found[0]
		}
	}
	return sources.IDs{}
}
