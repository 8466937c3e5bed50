package citations

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"litreview/internal/appraise"
	"litreview/internal/sentence"
	"litreview/sources"
)

// maxPassages bounds a document. The abstract of a paper whose full text was not
// read is numbered from here on, so that a handle never names two passages.
const maxPassages = 9000

// A Document is one version of a paper, cut into passages. It never changes,
// and is safe for concurrent use.
type Document struct {
	paper    sources.Paper
	passages []passage
	blocks   []block
	first    int // the number in the first handle
	glossary map[string]string
	lexicon  func() *lexicon
}

// A passage is a Passage with what ranking knows of it.
type passage struct {
	Passage
	block    int
	abstract bool
	caption  bool
	kind     sources.SectionKind
	reading  appraise.Reading
}

// A block is a paragraph, caption or table: the passages from start up to end.
type block struct {
	start, end int
	context    string // the headings above it, or a table's caption
}

// Cut cuts a paper into passages: every sentence and table row in reading order.
func Cut(p sources.Paper) *Document {
	d := &Document{paper: p, first: 1, glossary: map[string]string{}}
	if p.HasFullText && len(p.Body) == 0 {
		d.first += maxPassages
	}
	d.define(p.Title)
	for _, s := range p.Abstract {
		d.cutSection(s, place{section: "Abstract", abstract: true})
	}
	for _, s := range p.Body {
		d.cutSection(s, place{})
	}
	study := appraise.Describe(p)
	d.markPrimary(study)
	d.markHearsay(study)
	d.lexicon = sync.OnceValue(func() *lexicon { return newLexicon(d) })
	return d
}

// markPrimary marks the results that name the primary outcome without calling it that.
func (d *Document) markPrimary(study appraise.Study) {
	for i := range d.passages {
		p := &d.passages[i]
		reportsIt := p.Role == Result && (p.abstract || p.kind == sources.Results) && !p.caption && (p.reading.Statistic || p.reading.Comparison)
		p.Primary = (p.Primary || reportsIt && study.OnPrimaryOutcome(p.Quote)) && !p.PostHoc && !p.Subgroup && !p.reading.Baseline && !p.reading.Sensitivity
	}
}

// markHearsay takes the body of a narrative review or a comment for an account of
// others' work. Only its abstract and its conclusion speak for the paper itself.
func (d *Document) markHearsay(study appraise.Study) {
	if !study.Secondhand() {
		return
	}
	for i := range d.passages {
		if p := &d.passages[i]; p.Role == Result && !p.abstract && p.kind != sources.Conclusion {
			p.Role, p.Direction, p.Primary = Background, "", false
		}
	}
}

// Paper returns the paper that was cut.
func (d *Document) Paper() sources.Paper { return d.paper }

// Passages returns every passage, in reading order.
func (d *Document) Passages() []Passage {
	all := make([]Passage, len(d.passages))
	for i := range all {
		all[i] = d.glossed(i)
	}
	return all
}

// Passage returns the passage that a handle names, if it is in this document.
func (d *Document) Passage(h Handle) (Passage, bool) {
	n, err := strconv.Atoi(string(h[strings.LastIndexByte(string(h), ':')+1:]))
	i := n - d.first
	if err != nil || i < 0 || i >= len(d.passages) || d.passages[i].Handle != h {
		return Passage{}, false
	}
	return d.glossed(i), true
}

// A place is the headings above a block.
type place struct {
	section, subsection, anchor string
	kind                        sources.SectionKind
	abstract                    bool
}

func (d *Document) cutSection(s sources.Section, at place) {
	if at.section == "" {
		at.section = s.Title
	} else if !strings.EqualFold(s.Title, at.section) {
		at.subsection = cmp.Or(s.Title, at.subsection)
	}
	at.kind, at.anchor = cmp.Or(s.Kind, at.kind), cmp.Or(s.Anchor, at.anchor)
	for i, b := range s.Blocks {
		d.cutBlock(b, at, float64(i)/float64(len(s.Blocks)))
	}
	for _, sub := range s.Sections {
		d.cutSection(sub, at)
	}
}

func (d *Document) cutBlock(b sources.Block, at place, position float64) {
	heading := cmp.Or(at.subsection, at.section)
	where := appraise.Place{Kind: at.kind, Abstract: at.abstract, Heading: heading, Position: position}
	base := passage{
		Passage:  Passage{Paper: d.paper.ID, Section: cmp.Or(at.section, "Main text"), Subsection: at.subsection, Anchor: at.anchor},
		abstract: at.abstract, kind: at.kind, caption: b.Label != "" || b.Table != nil,
	}
	if b.Label != "" {
		base.Section, base.Subsection = b.Label, ""
	}
	d.define(b.Text)
	d.addBlock(at.subsection, withPages(b, sentences(b.Text, base, where)))
	if b.Table != nil {
		for _, note := range b.Table.Notes {
			d.define(note)
		}
		d.addBlock(b.Text, rows(b, base, where))
	}
}

// withPages gives each of a block's sentences the page on which it begins.
func withPages(b sources.Block, cut []passage) []passage {
	offset := 0
	for i := range cut {
		if skipped := strings.Index(b.Text[offset:], cut[i].Quote); skipped >= 0 {
			cut[i].Page = pageAt(b, offset+skipped)
			offset += skipped + len(cut[i].Quote)
		}
	}
	return cut
}

func sentences(text string, base passage, where appraise.Place) []passage {
	split := sentence.Split(text)
	var cut []passage
	for i, reading := range appraise.Sentences(split, where) {
		if base.caption && reading.Role == appraise.Result && reading.Direction == appraise.Unclear && !reading.Statistic {
			reading.Role = appraise.Method // it says what is shown, not what was found
		}
		p := base.read(reading)
		p.Quote, p.Paragraph = split[i], text
		if reading.Dependent && i > 0 {
			if cut[len(cut)-1].takeVerdict(p) {
				continue
			}
			p.Before = split[i-1]
		}
		cut = append(cut, p)
	}
	return cut
}

// takeVerdict joins a result to the next sentence if only that says how it came out,
// as "The difference was not significant" does. Either would mislead without the other.
func (p *passage) takeVerdict(next passage) bool {
	both := p.Quote + " " + next.Quote
	decides := p.Role == Result && p.reading.Direction == appraise.Unclear && next.Role == Result && next.reading.Direction != appraise.Unclear
	if !decides || strings.Count(both, " ") >= maxQuoteWords || !strings.Contains(p.Paragraph, both) {
		return false
	}
	r := next.reading
	r.Dependent, r.Baseline = p.reading.Dependent, r.Baseline || p.reading.Baseline
	r.Statistic, r.Comparison = r.Statistic || p.reading.Statistic, r.Comparison || p.reading.Comparison
	*p = p.read(r)
	p.Quote = both
	return true
}

func (p passage) read(r appraise.Reading) passage {
	p.reading = r
	p.Role, p.Primary, p.PostHoc, p.Subgroup, p.Harm = Role(r.Role), r.Primary, r.PostHoc, r.Subgroup, r.Harm
	p.Baseline = r.Baseline
	if p.Role == Result {
		p.Direction = Direction(r.Direction)
	}
	return p
}

func (d *Document) addBlock(context string, cut []passage) {
	cut = cut[:min(len(cut), maxPassages-len(d.passages))]
	if len(cut) == 0 {
		return
	}
	for _, p := range cut {
		p.Handle, p.block = newHandle(d.paper.ID, d.first+len(d.passages)), len(d.blocks)
		d.passages = append(d.passages, p)
	}
	d.blocks = append(d.blocks, block{start: len(d.passages) - len(cut), end: len(d.passages), context: context})
}

// define records the abbreviations that text defines. The first definition stands.
func (d *Document) define(text string) {
	for short, long := range appraise.Abbreviations(text) {
		if _, ok := d.glossary[short]; !ok {
			d.glossary[short] = long
		}
	}
}

// glossed returns passage i with its abbreviations spelt out, which is too slow to do for all.
func (d *Document) glossed(i int) Passage {
	p := d.passages[i].Passage
	text := p.Before + " " + p.Quote
	if p.Row != nil {
		text += " " + p.Row.Parent + " " + strings.Join(p.Row.Headers, " ")
	}
	for _, short := range slices.Sorted(maps.Keys(d.glossary)) {
		long := d.glossary[short]
		if holdsWord(text, short) && !commonlyKnown[short] && !strings.Contains(strings.ToLower(text), strings.ToLower(long)) {
			p.Glossary = append(p.Glossary, Gloss{Short: short, Long: long})
		}
	}
	return p
}

// pageAt returns the page that holds the byte of a block's text at offset, or zero if the block has no page.
func pageAt(b sources.Block, offset int) int {
	if b.Break.Page != 0 && offset >= b.Break.Offset {
		return b.Break.Page
	}
	return b.Page
}
