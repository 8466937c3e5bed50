package verify

import (
	"slices"
	"strings"

	"litreview/internal/render"
	"litreview/internal/verify/draft"
)

var (
	// An ellipsis, or a writer's own words in brackets.
	omission     = pattern(`\[?(?:…+|\.\s?\.\s?\.)\]?|\[[\pL\s'’-]+\]`)
	changedCase  = pattern(`\[(\pL{1,3})\](\pL)|(\pL)\[(\pL{1,3})\]`)
	endsNegative = pattern(` (?:no|not|non|never|neither|nor|without|cannot|t) $`)
)

// nearCopy is the share of a quotation that must stand in a passage for it to be that passage, altered.
const nearCopy = 0.8

// maxCompared bounds the tokens of a quotation that are aligned with a passage.
const maxCompared = 500

func (c *claimCheck) checkQuote(q draft.Quote) Finding {
	shown := render.Shorten(q.Text, 80)
	papers, cites := c.papers, c.Cites
	if q.From != nil {
		papers, cites = nil, []draft.Cite{*q.From}
		if t := c.works[q.From.Work].text; t != nil {
			papers = []*paperText{t}
		}
	}
	clipped := false
	for _, t := range papers {
		for _, pieces := range readings(q.Text) {
			for _, p := range t.paragraphs {
				before, ok := holdsPieces(p.words, pieces)
				if !ok {
					continue
				}
				found := p.passagesWith(pieces)
				if endsNegative().MatchString(before) && !opens(found, pieces[0]) && !negation().MatchString(spaced(c.Prose)) && q.Certain {
					clipped = true
					continue
				}
				c.pinned = append(c.pinned, found...)
				return finding(Quote, Passed, "“%s” stands in %s", shown, placeOf(t, found))
			}
		}
	}
	unread, unsure := c.reach(cites)
	copied := c.copyOf(q.Text)
	switch {
	case clipped:
		return finding(Quote, Failed, "“%s” leaves out the negation that comes before it in the paper", shown)
	case !q.Certain:
		return finding(Quote, Unknown, "“%s” is not in what was read, but may be the writer's own term", shown)
	case unread:
		return finding(Quote, Unknown, "“%s” may be from a cited work that could not be read", shown)
	case copied != nil && (!unsure || !slices.ContainsFunc(cites, func(cite draft.Cite) bool { return cite.Section != "" })):
		c.pinned = append(c.pinned, copied)
		return finding(Quote, Failed, "the quotation differs from %s: %s", render.Place(copied.Passage), difference(tokens(q.Text), copied.tokens, shown))
	case unsure:
		return finding(Quote, Unknown, "“%s” is not in the abstract, and the full text could not be read", shown)
	}
	return finding(Quote, Failed, "“%s” is not in the paper", shown)
}

// reach reports whether a citation is of a work that was not read, or may be of a part that was not.
func (c *claimCheck) reach(cites []draft.Cite) (unread, unsure bool) {
	for _, cite := range cites {
		t := c.works[cite.Work].text
		unread = unread || t == nil || len(t.passages) == 0
		unsure = unsure || t != nil && !t.complete && cite.Section != "Abstract"
	}
	return unread, unsure
}

// readings returns a quotation as one piece, and as the pieces between its omissions.
func readings(quote string) [][]string {
	all := [][]string{{spaced(quote)}}
	var pieces []string
	for _, piece := range omission().Split(changedCase().ReplaceAllString(quote, "$1$2$3"), -1) {
		if words := spaced(piece); words != " " {
			pieces = append(pieces, words)
		}
	}
	if pieces != nil && !slices.Equal(pieces, all[0]) {
		all = append(all, pieces)
	}
	return all
}

// holdsPieces reports whether words has the pieces in order, with no negation left out
// between them. It also returns what comes before the first.
func holdsPieces(words string, pieces []string) (before string, ok bool) {
	for i, piece := range pieces {
		skipped, after, found := strings.Cut(words, piece)
		if !found || i > 0 && negation().MatchString(skipped+" ") {
			return "", false
		}
		if words = " " + after; i == 0 {
			before = skipped + " "
		}
	}
	return before, true
}

// passagesWith returns the passages that hold a piece, or stand whole in one. Failing that, it returns the first.
func (p paragraph) passagesWith(pieces []string) []*passage {
	found := slices.DeleteFunc(slices.Clone(p.passages), func(own *passage) bool {
		words, bare := spaced(own.Quote), spaced(referenceMarker().ReplaceAllString(own.Quote, ""))
		return !slices.ContainsFunc(pieces, func(piece string) bool {
			return strings.Contains(words, piece) || strings.Contains(bare, piece) || strings.Contains(piece, bare)
		})
	})
	if len(found) == 0 {
		return p.passages[:min(1, len(p.passages))]
	}
	return found
}

// opens reports whether a piece begins where a passage does, so that the word before it is another sentence's.
func opens(passages []*passage, piece string) bool {
	return slices.ContainsFunc(passages, func(p *passage) bool {
		words := spaced(p.Quote)
		return strings.HasPrefix(words, piece) || strings.HasPrefix(piece, words)
	})
}

func placeOf(t *paperText, found []*passage) string {
	if len(found) == 0 {
		return "the title of " + t.id
	}
	return render.Place(found[0].Passage)
}

// copyOf returns the passage of which a text is an altered copy, or nil.
func (c *claimCheck) copyOf(text string) *passage {
	words := tokens(text)
	if len(words) < 5 || len(words) > maxCompared {
		return nil
	}
	var best *passage
	most := 0
	for _, m := range c.ranked[:min(len(c.ranked), 20)] {
		if n := inOrder(words, m.tokens); n > most && float64(n) >= nearCopy*float64(len(words)) {
			best, most = m.passage, n
		}
	}
	return best
}

// difference words the first place at which a quotation parts from its original.
func difference(quoted, original []string, whole string) string {
	const context = 3
	held := join(original)
	for end := 1; end <= len(quoted); end++ {
		if strings.Contains(held, join(quoted[:end])) {
			continue
		}
		lead := max(0, end-1-context)
		before, _, _ := strings.Cut(held, join(quoted[:end-1]))
		at := len(strings.Fields(before)) + lead
		if end <= 2 {
			break
		}
		return "it has “" + phrase(quoted, lead, end+context-1) + "” where the paper has “" + phrase(original, at, at+end-lead+context-1) + "”"
	}
	return "“" + whole + "” is not worded so there"
}

func phrase(tokens []string, from, to int) string {
	return strings.NewReplacer(" %", "%", "- ", "-").Replace(strings.Join(tokens[min(from, len(tokens)):min(to, len(tokens))], " "))
}

// checkRow reports whether the sentence is a row of a paper's table, as a report shows one, and checks it if so.
func (c *claimCheck) checkRow() bool {
	if c.Form != draft.Row {
		return false
	}
	words := spaced(c.Text)
	for _, m := range c.ranked {
		if m.Row != nil && spaced(render.RowText(m.Row)) == words {
			c.pinned = append(c.pinned, m.passage)
			c.add(Quote, Passed, "the row stands in %s", render.Place(m.Passage))
			return true
		}
	}
	copied := c.copyOf(c.Text)
	if copied == nil || copied.Row == nil {
		return false
	}
	c.pinned = append(c.pinned, copied)
	c.add(Quote, Failed, "the row differs from %s: %s", render.Place(copied.Passage), difference(tokens(c.Text), copied.tokens, render.Shorten(c.Text, 80)))
	return true
}
