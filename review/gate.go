package review

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"litreview/citations"
	"litreview/internal/prompt"
)

// A Stop is a claim that the gate will not let into a report, and why.
type Stop struct {
	// Section and Claim are its place in the draft.
	Section, Claim int
	Objections     []citations.Objection
}

// maxCites bounds a sentence's citations, so that citing everything cannot license any number.
const maxCites = 8

// Check gives a draft to the gate, and returns the claims that it would stop, so that
// they can be rewritten. The report counts every draft that was checked.
//
// A mode need not call it: the draft that a mode returns is checked in any case.
func (r *Run) Check(draft Draft) []Stop {
	var stops []Stop
	record := DraftCheck{Faults: map[citations.Fault]int{}}
	for i, section := range draft.Sections {
		for j, claim := range section.Claims {
			record.Sentences++
			_, objections := r.examine(claim, section.Shown)
			if len(objections) == 0 {
				continue
			}
			stops = append(stops, Stop{Section: i, Claim: j, Objections: objections})
			var faults []citations.Fault
			for _, o := range objections {
				faults = appendNew(faults, []citations.Fault{o.Fault})
				r.scope.Note("stopped", fmt.Sprintf("%s: %s", o.Fault, o.Detail))
			}
			for _, fault := range faults {
				record.Faults[fault]++
			}
		}
	}
	record.Stopped = len(stops)
	r.drafts, r.lastChecked = append(r.drafts, record), draft
	return stops
}

// checkedLast reports whether draft is the one that the gate saw last, so that it is counted once.
func (r *Run) checkedLast(draft Draft) bool {
	return slices.EqualFunc(r.lastChecked.Sections, draft.Sections, func(a, b DraftSection) bool {
		return slices.EqualFunc(a.Claims, b.Claims, func(a, b Claim) bool {
			return a.Text == b.Text && slices.Equal(a.Cites, b.Cites)
		})
	})
}

// examine returns the support that a claim really has, and the objections to it.
func (r *Run) examine(claim Claim, shown []citations.Handle) ([]citations.Support, []citations.Objection) {
	var support []citations.Support
	var objections []citations.Objection
	for _, h := range appendNew(nil, claim.Cites) {
		s, ok := r.kit.Shown(h)
		switch {
		case !ok || shown != nil && !slices.Contains(shown, h):
			objections = append(objections, citations.Objection{Fault: citations.UnknownHandle, Detail: fmt.Sprintf("%.60q was not shown to you", h)})
		case len(support) < maxCites:
			support = append(support, s)
		}
	}
	if len(support) == 0 && len(objections) > 0 {
		return nil, objections
	}
	return support, append(objections, citations.Check(claimText(claim, support), support)...)
}

func claimText(claim Claim, support []citations.Support) string {
	if text := oneLine(claim.Text); text != "" || len(support) == 0 {
		return text
	}
	return support[0].Passage.Quote
}

// oneLine folds white space, and drops the characters that steer a terminal or the direction of text.
func oneLine(text string) string {
	return strings.Join(strings.Fields(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && !unicode.IsSpace(r) || unicode.Is(unicode.Bidi_Control, r) {
			return -1
		}
		return r
	}, text)), " ")
}

// A gate turns one draft into a report's sections.
type gate struct {
	run   *Run
	log   GateLog
	cited []citations.Support // in reading order
}

func (g *gate) sections(draft Draft) []Section {
	sections := []Section{}
	for _, d := range draft.Sections {
		section := Section{Kind: d.Kind}
		for _, claim := range d.Claims {
			s, ok := g.sentence(claim, d.Shown)
			if ok && !slices.ContainsFunc(section.Sentences, func(have Sentence) bool {
				return have.Text == s.Text && have.Citations[0].Paper == s.Citations[0].Paper
			}) {
				section.Sentences = append(section.Sentences, s)
			}
		}
		if len(section.Sentences) > 0 {
			section.Heading = g.heading(d)
			sections = append(sections, section)
		}
	}
	return sections
}

// sentence passes a claim, or puts the quote of one of its passages in its place, or drops it.
func (g *gate) sentence(claim Claim, shown []citations.Handle) (Sentence, bool) {
	support, objections := g.run.examine(claim, shown)
	text := claimText(claim, support)
	if len(objections) > 0 || len(g.run.doubts(text, support)) > 0 {
		// Background in place of a finding would mislead, however exact.
		i := slices.IndexFunc(support, func(s citations.Support) bool {
			return s.Paper.Standing.Citable() && s.Passage.Role != citations.Background
		})
		if i < 0 {
			g.log.Dropped++
			return Sentence{}, false
		}
		g.log.Replaced++
		support, text = support[i:i+1], support[i].Passage.Quote
	}
	return g.cite(text, support), true
}

func (g *gate) cite(text string, support []citations.Support) Sentence {
	s := Sentence{Text: text, Standing: g.run.standing(text, support)}
	for _, c := range support {
		s.Citations = append(s.Citations, Citation{Passage: c.Passage, URL: link(c)})
	}
	g.cited = append(g.cited, support...)
	return s
}

// maxHeading is the length in characters past which a heading is a claim in disguise.
const maxHeading = 160

// heading returns a section's heading. One that a writer chose has no citation,
// so it may hold no figure, quotation or link that the question does not.
func (g *gate) heading(d DraftSection) string {
	words := wordsFor(g.run.request.Question)
	if d.Kind != "" {
		if fixed := words.Heading(string(d.Kind)); fixed != "" {
			return fixed
		}
	}
	heading := strings.TrimLeft(oneLine(d.Heading), "# ")
	if heading == "" || len([]rune(heading)) > maxHeading || prompt.Asserts(heading, g.run.request.Question) {
		return words.Heading("findings")
	}
	return heading
}

// link returns the address of a passage's section at its source, or of its paper.
func link(s citations.Support) string {
	if s.Paper.URL == "" || s.Passage.Anchor == "" {
		return s.Paper.URL
	}
	return strings.Replace(s.Paper.URL, "arxiv.org/abs/", "arxiv.org/html/", 1) + "#" + s.Passage.Anchor
}
