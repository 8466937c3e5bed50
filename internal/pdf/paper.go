package pdf

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"litreview/internal/heading"
	"litreview/internal/manuscript"
	"litreview/sources"
)

// typesetting is what holds throughout a document.
type typesetting struct {
	body    style
	spacing float64 // between lines of the body, in ems
	vocabulary
}

// paper makes a paper of the words.
func (d document) paper(ctx context.Context) (sources.Paper, error) {
	text := make([][]line, len(d.pages))
	for i, p := range d.pages {
		if err := ctx.Err(); err != nil {
			return sources.Paper{}, err
		}
		text[i] = lines(withoutLineNumbers(p.words), i+1)
	}
	opening := slices.Concat(text[:min(2, len(text))]...)
	furniture := takeFurniture(d.pages, text)
	if err := checkLegible(text); err != nil {
		return sources.Paper{}, err
	}
	t := study(text)
	var all []paragraph
	for _, page := range text {
		if err := ctx.Err(); err != nil {
			return sources.Paper{}, err
		}
		for _, s := range stacks(page) {
			all = append(all, t.paragraphs(s)...)
		}
	}
	if len(all) == 0 {
		return sources.Paper{}, ErrScanned
	}
	t.classify(all)

	record, after := d.record(t, all, opening, furniture)
	var b manuscript.Builder
	record.Abstract, all = t.front(all[after:], &b)
	t.flow(all, &b)
	return b.Finish(record), nil
}

// checkLegible refuses a file whose pages are mostly pictures, or whose text is mostly not letters.
func checkLegible(text [][]line) error {
	written, good, bad := 0, 0, 0
	for _, page := range text {
		before := good + bad
		for _, l := range page {
			for _, r := range l.text {
				if unicode.IsLetter(r) || unicode.IsDigit(r) {
					good++
				} else if r != ' ' {
					bad++
				}
			}
		}
		if good+bad-before >= 20 {
			written++
		}
	}
	switch {
	case written*4 < len(text) || written == 1 && len(text) > 2:
		return ErrScanned
	case bad > good:
		return ErrGarbled
	}
	return nil
}

// study finds the body's style, which is that of most long lines before the references.
func study(text [][]line) *typesetting {
	t := &typesetting{vocabulary: vocabulary{}}
	weights := map[style]int{}
	inReferences := false
	for _, page := range text {
		for i, l := range page {
			known := l.text
			if i > 0 && strings.HasSuffix(page[i-1].text, "-") {
				_, known, _ = strings.Cut(known, " ")
			}
			t.learn(known)
			inReferences = inReferences || weights[t.body] > 3000 && manuscript.IsMain(l.text) && heading.MatterOf(l.text) == heading.References
			weight := 1
			if len(l.words) > 5 && !inReferences {
				weight = letters(l.text)
			}
			if weights[l.style] += weight; weights[l.style] > weights[t.body] {
				t.body = l.style
			}
		}
	}
	var drops []float64
	for _, page := range text {
		for i := 1; i < len(page); i++ {
			if drop := page[i].y - page[i-1].y; page[i].style == t.body && drop > t.body.size/2 {
				drops = append(drops, drop/t.body.size)
			}
		}
	}
	if slices.Sort(drops); len(drops) > 0 {
		t.spacing = drops[len(drops)/3]
	}
	return t
}

// A flow joins paragraphs that were cut by the end of a column, and keeps floats out of them.
type flow struct {
	*typesetting
	out *manuscript.Builder
	// local is the style of the open section's text, which may be smaller than the body's.
	local  style
	fresh  bool        // no text has followed the last heading
	last   paragraph   // the end of open
	open   []line      // the paragraph that may go on
	floats []paragraph // captions that wait for its end
}

func (t *typesetting) flow(all []paragraph, out *manuscript.Builder) {
	f := flow{typesetting: t, out: out, local: t.body}
	for i, p := range all {
		switch {
		case p.role == title:
			f.flush()
			out.Heading(p.level, p.text)
			f.fresh = true
		case p.role == caption:
			f.floats = append(f.floats, p)
		case f.extendsCaption(p):
			last := &f.floats[len(f.floats)-1]
			last.lines = slices.Concat(last.lines, p.lines)
		case p.role == reference:
		case f.isText(p) && f.continues(p):
			f.open, f.last = append(f.open, p.lines...), p
		case isImprint(p):
		case p.role == prose && (f.fresh && all[i-1].role == title || f.isText(p)),
			f.isText(p) && isItem(p):
			f.flush()
			if f.fresh {
				f.local, f.fresh = p.style, false
			}
			f.open, f.last = slices.Clone(p.lines), p
		case p.role == prose:
			if matter, _ := manuscript.RunIn(p.text); matter != heading.Content {
				out.Block(sources.Block{Text: p.text, Page: p.page()})
			}
		}
	}
	f.flush()
}

// extendsCaption reports whether p is the legend under a caption's title.
func (f *flow) extendsCaption(p paragraph) bool {
	if len(f.floats) == 0 || p.role != prose || p.like(f.body) {
		return false
	}
	c := f.floats[len(f.floats)-1]
	end, start := c.lines[len(c.lines)-1], p.lines[0]
	isFigure := !strings.HasPrefix(squeeze(c.lines[0].text), "table")
	return isFigure && len(c.lines) < 50 && start.page == end.page && start.y > end.y && start.y-end.y < 2*p.size && start.x0 < end.x1 && end.x0 < start.x1
}

// isText reports whether p is set as the running text is, or is an emphasised part of it.
func (f *flow) isText(p paragraph) bool {
	if p.like(f.body) || p.like(f.local) {
		return true
	}
	return p.sized(f.body) && (p.italic && p.role == prose || slices.ContainsFunc(p.lines[0].words, func(w word) bool { return w.like(f.body) && letters(w.text) > 1 }))
}

// continues reports whether p is the rest of the open paragraph.
func (f *flow) continues(p paragraph) bool {
	if len(f.open) == 0 || !p.sized(f.last.style) || isItem(p) {
		return false
	}
	end, start := f.open[len(f.open)-1], p.lines[0]
	moved := start.page != end.page || start.y < end.y
	if endsSentence(f.last.text) {
		return moved && f.last.full && !p.indented && p.role == prose && (!startsUpper(p.text) || start.words[0].font == end.font)
	}
	if p.role != prose {
		return endsSentence(p.text) || !moved && start.y-end.y < 1.2*f.spacing*p.size
	}
	return startsLower(p.text) || f.last.full && !strings.HasSuffix(f.last.text, ":") || moved && !p.indented
}

func (f *flow) flush() {
	for _, block := range f.join(f.open).blocks() {
		f.out.Block(block)
	}
	for _, p := range f.floats {
		label, text := manuscript.Caption(f.join(p.lines).Text)
		if !containsAny(strings.ToLower(text[:min(len(text), 12)]), "continued", "cont.") {
			f.out.Block(sources.Block{Label: label, Text: text, Page: p.page()})
		}
	}
	f.open, f.floats = nil, nil
}

var item = manuscript.Pattern(`^([•▪◦●■►]|\(?\d{1,2}[.)] \p{Lu})`)

func isItem(p paragraph) bool { return item().MatchString(p.text) && letters(p.text) > 3 }

var imprint = manuscript.Pattern(`(?i)^\W{0,3}(©|copyright\b|correspond(ence|ing author)|e-?mail\b|(received|accepted|published|citation|edited by|reviewed by|editor)\s*:|received \d|to cite this|how to cite|cite this|downloaded from)|` +
	`creative ?commons|all rights reserved|©\s*(\d{4}|the author)|\S@\S+\.\w|open.access article`)

// isImprint reports whether p is the publisher's or says how to reach the authors.
func isImprint(p paragraph) bool {
	return (p.page() <= 2 || len(p.text) < 200) && len(p.text) < 1200 && imprint().MatchString(p.text)
}
