package tools

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"litreview/citations"
	"litreview/internal/relevance"
	"litreview/internal/topic"
	"litreview/sources"
)

// A Heading is one part of a paper's outline.
type Heading struct {
	Section    string `json:"section"`
	Subsection string `json:"subsection,omitempty"`
	Passages   int    `json:"passages"`
}

// Outline returns a paper's sections, tables and figures, in order.
func (k *Kit) Outline(ctx context.Context, id string) ([]Heading, error) {
	readings, err := k.Open(ctx, id)
	if err != nil {
		return nil, err
	}
	outline := []Heading{}
	for _, p := range readings[0].Document.Passages() {
		i := slices.IndexFunc(outline, func(h Heading) bool { return h.Section == p.Section && h.Subsection == p.Subsection })
		if i < 0 {
			i, outline = len(outline), append(outline, Heading{Section: p.Section, Subsection: p.Subsection})
		}
		outline[i].Passages++
	}
	return outline, nil
}

// Read shows the passages under a heading, or the whole paper if section is empty.
// The heading may be given in any case, and in part if no heading matches in full.
func (k *Kit) Read(ctx context.Context, id, section string) ([]citations.Passage, error) {
	readings, err := k.Open(ctx, id)
	if err != nil {
		return nil, err
	}
	all, want := readings[0].Document.Passages(), strings.ToLower(strings.TrimSpace(section))
	for _, matches := range []func(p citations.Passage) bool{
		func(p citations.Passage) bool { return want == "" || strings.ToLower(p.Section) == want },
		func(p citations.Passage) bool { return strings.Contains(strings.ToLower(p.Section), want) },
		func(p citations.Passage) bool { return strings.ToLower(p.Subsection) == want },
		func(p citations.Passage) bool { return strings.Contains(strings.ToLower(p.Subsection), want) },
	} {
		if found := slices.DeleteFunc(slices.Clone(all), func(p citations.Passage) bool { return !matches(p) }); len(found) > 0 {
			for _, p := range found {
				k.shown[p.Handle] = true
			}
			return found, nil
		}
	}
	if want == "" {
		return nil, nil
	}
	var names []string
	for _, p := range all {
		if !slices.Contains(names, p.Section) {
			names = append(names, p.Section)
		}
	}
	return nil, fmt.Errorf("%s has no section %q; it has: %s", id, section, strings.Join(names, ", "))
}

// perPaper is how many of a paper's passages compete with other papers'.
const perPaper = 12

// FindEvidence shows the passages of the named papers that are closest to a question,
// at most limit and one for each included paper. With no roles named, those are the papers' own results, and a paper's
// primary result comes before its post hoc ones. Retracted papers give none.
func (k *Kit) FindEvidence(ctx context.Context, question string, ids []string, limit int, roles ...citations.Role) ([]citations.Evidence, error) {
	readings, err := k.Open(ctx, ids...)
	if err != nil {
		return nil, err
	}
	if len(roles) == 0 {
		roles = []citations.Role{citations.Result}
	}
	standings := standings(question, readings)
	var all []citations.Evidence
	primaries := map[string]citations.Evidence{}
	for _, r := range readings {
		p := k.AsRead(r.Document)
		if !p.Standing.Citable() {
			continue
		}
		found, err := k.rankPassages(ctx, r.Document, question, max(perPaper, 2*limit/len(readings)), roles)
		if err != nil {
			return nil, err
		}
		for i := range found {
			found[i].Score *= standings[p.ID]
		}
		all = append(all, found...)
		if primary, ok := r.Document.Primary(); ok && slices.Contains(roles, citations.Result) {
			primaries[p.ID] = citations.Evidence{Passage: primary}
		}
	}
	closest := relevance.PrimaryFirst(relevance.Closest(all, limit), primaries)
	closest = k.withIncluded(closest[:min(limit, len(closest))], all)
	for _, e := range closest {
		k.shown[e.Handle] = true
	}
	return closest, nil
}

// standings weighs each of the papers against the others, and against no other.
func standings(question string, readings []Reading) map[string]float64 {
	if len(readings) == 1 {
		return map[string]float64{readings[0].Document.Paper().ID: 1}
	}
	papers := make([]sources.Paper, len(readings))
	for i, r := range readings {
		papers[i] = r.Document.Paper()
	}
	byID := map[string]float64{}
	fits := relevance.NewPool(papers).Rank(topic.Parse(question))
	for _, fit := range fits {
		byID[fit.Paper.ID] = max(0.01, relevance.Standing(fit.Score, fits[0].Score))
	}
	return byID
}

// Primary shows a paper's result on its primary outcome, if it names one.
func (k *Kit) Primary(id string) (citations.Passage, bool) {
	r, ok := k.Reading(id)
	if !ok {
		return citations.Passage{}, false
	}
	p, ok := r.Document.Primary()
	if ok {
		k.shown[p.Handle] = true
	}
	return p, ok
}

// Show shows the passage that a handle names, in a paper that has been read.
func (k *Kit) Show(h citations.Handle) (citations.Passage, bool) {
	s, ok := k.lookUp(h)
	if ok {
		k.shown[h] = true
	}
	return s.Passage, ok
}

// Shown returns the passage that a handle names and its paper, if it has been shown.
func (k *Kit) Shown(h citations.Handle) (citations.Support, bool) {
	if !k.shown[h] {
		return citations.Support{}, false
	}
	return k.lookUp(h)
}

func (k *Kit) lookUp(h citations.Handle) (citations.Support, bool) {
	r := k.readings[h.Paper()]
	for _, doc := range []*citations.Document{r.Document, r.other} {
		if doc == nil {
			continue
		}
		if passage, ok := doc.Passage(h); ok {
			return citations.Support{Passage: passage, Paper: k.AsRead(doc)}, true
		}
	}
	return citations.Support{}, false
}
