// Package plaintext reads papers that are written as Markdown or as plain text, in UTF-8.
package plaintext

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"litreview/internal/heading"
	"litreview/internal/manuscript"
	"litreview/sources"
)

// MaxBytes is the size of the largest text that is read. A long book takes 3 MB.
const MaxBytes = 8 << 20

// The reasons for which a text is refused, besides its size.
var (
	ErrEmpty  = errors.New("the file holds no text to read")
	ErrBinary = errors.New("the file is not text: save it as plain text in UTF-8")
)

// prepare checks a text, and gives it one kind of line break.
func prepare(text string) (string, error) {
	if len(text) > MaxBytes {
		return "", fmt.Errorf("the text is larger than the limit of %d MB: split it", MaxBytes>>20)
	}
	if strings.ContainsRune(text, 0) {
		return "", ErrBinary
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n", "\f", "\n").Replace(strings.TrimPrefix(text, "\ufeff")), nil
}

// An element is a heading, which has a level, or else a block.
type element struct {
	level int
	sources.Block
}

var (
	abstractLabel = manuscript.Pattern(`(?i)^abstract\s*[:.—–]\s*`)
	doiLabel      = manuscript.Pattern(`(?i)^(doi\b|(https?://)?(dx\.)?doi\.org/|10\.)|\bdoi:`)
)

// assemble makes a paper of the elements that follow the title.
func assemble(p sources.Paper, elements []element) (sources.Paper, error) {
	const maxFront, maxImprint = 12, 300
	front := slices.IndexFunc(elements, func(e element) bool { return e.level > 0 || abstractLabel().MatchString(e.Text) })
	headed := front >= 0 && front <= maxFront
	if !headed {
		front = min(len(elements), 3)
	}
	var b manuscript.Builder
	for i, e := range elements {
		isFront := i < front && e.Table == nil && len(e.Text) < maxImprint
		if isFront && doiLabel().MatchString(e.Text) && (strings.EqualFold(e.Text[:3], "doi") || !isSentence(e.Text)) {
			if found := manuscript.DOIs(e.Text); len(found) > 0 {
				p.IDs = cmp.Or(p.IDs, found[0])
				continue
			}
		}
		switch label := abstractLabel().FindString(e.Text); {
		case e.level > 0:
			b.Heading(e.level, e.Text)
		case isFront && headed && !isSentence(e.Text):
			// Authors and their addresses.
		case i == front && label != "":
			p.Abstract = manuscript.Abstract(e.Text[len(label):])
		default:
			b.Block(e.Block)
		}
	}
	if p = b.Finish(p); len(p.Body)+len(p.Abstract) == 0 {
		return sources.Paper{}, ErrEmpty
	}
	return p, nil
}

// isSentence reports whether a text ends in a stop and has most of its words in lower case.
func isSentence(text string) bool {
	words, lower := strings.Fields(text), 0
	for _, w := range words {
		if w[0] >= 'a' && w[0] <= 'z' && !strings.ContainsAny(w, ":/") {
			lower++
		}
	}
	return strings.HasSuffix(text, ".") && 2*lower >= len(words)
}

// isNamed reports whether a text is a heading that papers commonly have.
func isNamed(text string) bool {
	return len(strings.Fields(text)) <= 3 && heading.Kind(text) != "" || manuscript.IsAbstract(text) ||
		len(strings.Fields(text)) <= 5 && heading.MatterOf(text) != heading.Content || manuscript.IsMain(text)
}
