package builtin

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"litreview/internal/appraise"
	"litreview/internal/locale"
	"litreview/internal/relevance"
	"litreview/internal/topic"
	"litreview/review"
	"litreview/sources"
)

// A Choice is a paper worth reading.
type Choice struct {
	Paper sources.Paper
	// Fit runs from 0 to 1.
	Fit float64
	// Answers holds the numbers of the sub-questions that the paper looks likely to answer.
	Answers []int
	// included is set if the user asked for the paper, and lookalike if at best it has words that begin as the subject's do.
	included, lookalike bool
}

// A Shortlist is the outcome of screening the papers found.
type Shortlist struct {
	Choices []Choice // best first
	// Unseen holds the question's key words that no title or abstract has.
	Unseen []topic.Term
	pool   *relevance.Pool
	// likeness is how much each of Choices resembles each other one, by id.
	likeness map[string]map[string]float64
}

// The reasons for setting a paper aside.
const (
	OffTopic  = "not about the question"
	lessClose = "less close to the question than others"
	planned   = "a protocol, with no results"
	noText    = "no abstract or open text"
	overLimit = "past the limit on papers"
)

// maxUnseen bounds the words that are probed for, each with a search of its own.
const maxUnseen = 3

// Screen chooses among the papers found by their titles and abstracts, and records why.
// It keeps at most limit, of those whose fit is at least the share nearness of the best.
func Screen(ctx context.Context, run *review.Run, question string, subQuestions []string, limit int, nearness float64) (Shortlist, error) {
	list := Shortlist{pool: relevance.NewPool(run.Papers())}
	t := list.read(question)
	for _, term := range t.Keys() {
		if !list.pool.Holds(term) && len(list.Unseen) < maxUnseen {
			list.Unseen = append(list.Unseen, term)
		}
	}
	var subTopics []topic.Topic
	for _, sub := range subQuestions {
		subTopics = append(subTopics, list.read(sub))
	}
	var candidates []Choice
	best := 0.0
	for _, fit := range list.pool.Rank(t) {
		p := fit.Paper
		if !fit.OnTopic() {
			run.Exclude(p.ID, OffTopic)
			continue
		}
		kind := appraise.KindOf(p)
		score := fit.Score * kindWeight(kind, t) * aimWeight(p, subTopics)
		if kind != appraise.Protocol && !p.Standing.Notice {
			best = max(best, score) // a retracted paper too: losing it makes no other more relevant
		}
		switch {
		case !p.Standing.Citable():
		case kind == appraise.Protocol:
			run.Exclude(p.ID, planned)
		case len(p.Abstract) == 0 && len(p.Body) == 0 && !p.HasFullText:
			run.Exclude(p.ID, noText)
		default:
			candidates = append(candidates, Choice{Paper: p, Fit: score})
		}
	}
	slices.SortStableFunc(candidates, func(a, b Choice) int { return cmp.Compare(b.Fit, a.Fit) })
	if err := Rerank(ctx, run, question, candidates); err != nil {
		return Shortlist{}, err
	}
	var ids []string
	for _, c := range candidates {
		switch {
		case c.Fit < nearness*best:
			run.Exclude(c.Paper.ID, lessClose)
		case len(list.Choices) == limit:
			run.Exclude(c.Paper.ID, overLimit)
		default:
			c.Answers = list.likelyAnswers(c.Paper, subTopics)
			list.Choices, ids = append(list.Choices, c), append(ids, c.Paper.ID)
			run.Keep(c.Paper.ID, fmt.Sprintf("its title and abstract fit the question (%.2f of 1)", c.Fit))
		}
	}
	list.likeness = list.pool.Likeness(ids)
	return list, nil
}

// Nearness is the share of the best paper's fit that makes another worth reading.
const Nearness = 0.45

// read parses a question, and lets a word that no paper has stand for the one that it is a slip for.
func (list Shortlist) read(question string) topic.Topic {
	t := topic.Parse(question)
	for i, term := range t.Terms {
		if term.Key() && !list.pool.Holds(term) {
			if stem := list.pool.Respell(term); stem != "" {
				t.Terms[i].Same = append(t.Terms[i].Same, stem)
			}
		}
	}
	return list.pool.WithKin(t)
}

// kindWeight puts studies in people before other papers, unless the question asks for those.
func kindWeight(kind appraise.Kind, t topic.Topic) float64 {
	switch {
	case kind == appraise.Animal && !asksOfAnimals(t), kind == appraise.Comment:
		return 0.8
	case kind == appraise.Review, kind == appraise.CaseReport:
		return 0.85
	}
	return 1
}

func asksOfAnimals(t topic.Topic) bool {
	return t.Mentions("animal", "mouse", "mice", "rat", "cell", "vitro", "murine")
}

func (list Shortlist) likelyAnswers(p sources.Paper, subTopics []topic.Topic) []int {
	stems := relevance.AppendStems(nil, append([]sources.Section{{Blocks: []sources.Block{{Text: p.Title}}}}, p.Abstract...))
	var answers []int
	for i, t := range subTopics {
		if list.covers(t.Keys(topic.Outcome, topic.Setting), stems) && servesAim(p, t) {
			answers = append(answers, i)
		}
	}
	return answers
}

// mostOf is a little under half, so that either of two words of like weight will do.
const mostOf = 0.45

// covers reports whether stems hold the greater part of some terms.
func (list Shortlist) covers(among []topic.Term, stems []string) bool {
	return list.cover(among, stems) >= mostOf
}

func (list Shortlist) cover(among []topic.Term, stems []string) float64 {
	return list.pool.Cover(among, func(stem string) bool { return slices.Contains(stems, stem) })
}

// Unknown returns the question's words that were probed for and that no paper uses.
// hits gives how many papers a query found, if it was searched. A word that rules
// know is never among them: a few papers may all lack "safe", and yet report on it.
func (list Shortlist) Unknown(hits func(sources.Query) (int, bool)) []topic.Term {
	return slices.DeleteFunc(slices.Clone(list.Unseen), func(t topic.Term) bool {
		n, searched := hits(probe(t))
		return !searched || n > 0 || t.Common || list.pool.HoldsSynonym(t)
	})
}

// UnknownReason words the gap of a question that holds unknown words.
func UnknownReason(words []topic.Term) string {
	return locale.For(locale.English).Text("gap.unknown", quoted(words))
}
