package citations

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"litreview/internal/appraise"
	"litreview/internal/topic"
	"litreview/sources"
)

// Rank returns the document's passages that speak of the question, closest first, at most limit of them.
// It keeps to the given roles, if any are given, and otherwise puts the paper's own findings first.
// An empty question matches every passage. The same document and question always give the same order.
func (d *Document) Rank(ctx context.Context, question string, limit int, roles ...Role) ([]Evidence, error) {
	r := newRanker(d, topic.Parse(question))
	blocks, err := d.candidates(ctx, r.topic)
	if err != nil {
		return nil, err
	}
	var ranked []scored
	for _, b := range blocks {
		for i := d.blocks[b].start; i < d.blocks[b].end; i++ {
			if len(roles) > 0 && !slices.Contains(roles, d.passages[i].Role) {
				continue
			}
			if s := r.score(i); s.match > 0 {
				ranked = append(ranked, s)
			}
		}
	}
	slices.SortStableFunc(ranked, func(a, b scored) int { return cmp.Compare(b.score, a.score) })
	evidence := make([]Evidence, min(max(limit, 0), len(ranked)))
	for i := range evidence {
		evidence[i] = Evidence{Passage: d.glossed(ranked[i].passage), Score: ranked[i].score, Match: ranked[i].match}
	}
	return evidence, nil
}

type scored struct {
	passage      int
	score, match float64
}

// A ranker scores one document's passages against one question.
type ranker struct {
	doc     *Document
	lex     *lexicon
	topic   topic.Topic
	weights []float64 // by term, adding up to 1
	// The question asks for what would otherwise be a side matter.
	wantsSubgroups, wantsBaseline, wantsHarms bool
}

func newRanker(d *Document, t topic.Topic) ranker {
	r := ranker{
		doc: d, lex: d.lexicon(), topic: t,
		wantsSubgroups: t.Mentions("subgroup", "hoc", "exploratory"),
		wantsBaseline:  t.Mentions("baseline"),
		wantsHarms:     t.MentionsHarms(),
	}
	// Among bare keywords, those in the paper's title are its subject, and the others what is asked of it.
	keywords := !slices.ContainsFunc(t.Terms, func(t topic.Term) bool { return t.Facet == topic.Outcome })
	total := 0.0
	for _, term := range t.Terms {
		weight := r.lex.rarity(term) * facetWeight[term.Facet]
		if keywords && slices.Contains(r.lex.title, term.Stem) {
			weight *= facetWeight[topic.Subject]
		}
		if term.Generic {
			weight *= 0.6
		}
		if term.Aside {
			weight *= 0.6
		}
		r.weights, total = append(r.weights, weight), total+weight
	}
	for i := range r.weights {
		r.weights[i] /= total
	}
	return r
}

// facetWeight favours the outcome: all of a study's findings are about its subject, and few name it.
var facetWeight = map[topic.Facet]float64{topic.Subject: 0.35, topic.Comparator: 0.25, topic.Outcome: 1, topic.Setting: 0.6}

func (r ranker) score(i int) scored {
	p := &r.doc.passages[i]
	own, context := r.lex.passages[i], r.lex.contexts[p.block]
	var before []string
	if p.Row == nil && i > r.doc.blocks[p.block].start {
		before = r.lex.passages[i-1]
	}
	beforeCredit := 0.3
	if p.reading.Dependent {
		beforeCredit = 0.7
	}
	match := 0.0
	if len(r.topic.Terms) == 0 {
		match = 1
	}
	for k, term := range r.topic.Terms {
		credit := max(matchIn(term, own), beforeCredit*matchIn(term, before), 0.4*matchIn(term, context))
		if credit < titleCredit && r.leftToTitle(k, own) {
			credit = titleCredit
		}
		match += r.weights[k] * credit
	}
	if r.topic.Harms && p.Harm {
		match = max(match, namedHarm)
	}
	if match == 0 {
		return scored{}
	}
	return scored{passage: i, match: match, score: match * (1 + 0.3*r.topic.PairShare(own)) * r.merit(p, len(own))}
}

func matchIn(t topic.Term, stems []string) float64 {
	return t.Match(func(stem string) bool { return slices.Contains(stems, stem) })
}

const titleCredit = 0.8

// namedHarm is the least match of a passage on nausea, say, with a question on harms.
const namedHarm = 0.5

// leftToTitle reports whether a passage shortens a name that the paper's title
// gives in full, as "fever" does "yellow fever", and so leaves out term k.
func (r ranker) leftToTitle(k int, own []string) bool {
	name := [2]string{r.topic.Terms[k].Stem}
	for i := range len(r.lex.title) - 1 {
		name[1] = r.lex.title[i+1]
		if r.lex.title[i] == name[0] && slices.Contains(r.topic.Pairs, name) && slices.Contains(own, name[1]) {
			return true
		}
	}
	return false
}

// maxQuoteWords is where a sentence stops being a quote that a reader can take in.
const maxQuoteWords = 100

// typicalStems is the length of a usual sentence. A longer one matches more words by chance.
const typicalStems = 20

// merit weighs a passage as evidence, whatever the question's words: a measured
// comparison in the results says more than the same matter recalled in the discussion.
func (r ranker) merit(p *passage, stems int) float64 {
	merit := 1.0
	weigh := func(applies bool, factor float64) {
		if applies {
			merit *= factor
		}
	}
	decided := p.Role == Result && p.reading.Direction != appraise.Unclear
	weigh(p.Role != Result, 0.4)
	weigh(p.reading.Statistic, 1.3)
	weigh(p.reading.Comparison, 1.2)
	weigh(decided, 1.3)
	weigh(p.Primary, 1.1)
	weigh(p.Harm && r.wantsHarms, 1.2)
	weigh(p.abstract, 1.1)
	weigh(!p.abstract && p.kind != sources.Results && p.Row == nil, 0.7)
	weigh(p.Row != nil, 0.7)
	weigh(p.caption, 0.6)
	weigh((p.PostHoc || p.Subgroup) && !r.wantsSubgroups, 0.8)
	weigh(p.reading.Sensitivity, 0.7)
	weigh(p.reading.Baseline && !r.wantsBaseline, 0.6)
	weigh(strings.Count(p.Quote, " ") >= maxQuoteWords, 0.5)
	return merit * math.Pow(float64(stems+10)/(typicalStems+10), -0.1)
}

// Primary returns the paper's result on its primary outcome, a null one too, if it names one.
func (d *Document) Primary() (Passage, bool) {
	best, bestMerit := -1, 0.0
	for i := range d.passages {
		p := &d.passages[i]
		if p.Role != Result || !p.Primary {
			continue
		}
		// A paper gives its main analysis before its others, so a later one must be much the better.
		if merit := (ranker{}).merit(p, typicalStems); merit > 1.35*bestMerit {
			best, bestMerit = i, merit
		}
	}
	if best < 0 {
		return Passage{}, false
	}
	return d.glossed(best), true
}
