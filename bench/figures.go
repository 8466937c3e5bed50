package bench

// A Figure is one thing that the bench measures.
type Figure struct {
	// Name is its key in JSON.
	Name  string
	Label string
	Group string
	// Share is set for a figure between 0 and 1. The others are means.
	Share bool
	// Better is 1 if more is better, -1 if less is, and 0 for a figure that only describes.
	Better int
}

// The names of the figures.
const (
	draftSound, draftHandles, draftUncited  = "draft_sound", "draft_invalid_handles", "draft_uncited"
	draftNumbers, draftOther, drafts        = "draft_wrong_numbers", "draft_other_faults", "drafts"
	draftByRules, support, unjudged, quoted = "draft_by_rules", "support", "unjudged", "quoted"

	paperAt3, evidenceAt5, recallAt10, precision = "paper@3", "evidence@5", "recall@10", "precision"
	partsAnswered, trapsAvoided, disagreement    = "parts_answered", "traps_avoided", "disagreement_shown"
	rightRefusals, wrongRefusals                 = "right_refusals", "wrong_refusals"
	papersCited, sentences, failed, partial      = "papers_cited", "sentences", "failed", "partial"

	paperExists, citable, verbatim, inSection = "paper_exists", "not_retracted", "verbatim", "section"
	numbersAgree, cited, unchecked            = "numbers_agree", "cited", "unchecked"

	seconds, modelCalls, toolCalls, money   = "seconds", "model_calls", "tool_calls", "cost"
	inputTokens, cachedTokens, outputTokens = "input_tokens", "cached_tokens", "output_tokens"
	largestPrompt, tokensPerCitation        = "largest_prompt", "tokens_per_citation"
	judgeTokens, judgeMoney                 = "judge_tokens", "judge_cost"
)

// Figures returns every figure, in the order of the tables.
func Figures() []Figure {
	const (
		writing  = "First draft, and support"
		coverage = "Coverage"
		recheck  = "Final report, rechecked"
		cost     = "Cost of a run"
		judging  = "The judge, counted apart"
	)
	return []Figure{
		{draftSound, "sentences that pass the gate", writing, true, 1},
		{draftHandles, "invalid handles", writing, true, -1},
		{draftUncited, "uncited sentences", writing, true, -1},
		{draftNumbers, "wrong numbers", writing, true, -1},
		{draftOther, "other faults", writing, true, -1},
		{draftByRules, "runs that rules drafted instead", writing, true, -1},
		{drafts, "drafts checked", writing, false, 0},
		{quoted, "final sentences that are quotes", writing, true, 0},
		{support, "written sentences judged supported", writing, true, 1},

		{paperAt3, "gold paper in the first 3", coverage, true, 1},
		{evidenceAt5, "gold evidence in the first 5", coverage, true, 1},
		{recallAt10, "gold papers in the first 10", coverage, true, 1},
		{precision, "cited papers that are gold", coverage, true, 1},
		{partsAnswered, "sub-questions answered", coverage, true, 1},
		{trapsAvoided, "misleading papers left out", coverage, true, 1},
		{disagreement, "disagreements shown", coverage, true, 1},
		{rightRefusals, "right refusals", coverage, true, 1},
		{wrongRefusals, "no answer where one exists", coverage, true, -1},
		{papersCited, "papers cited", coverage, false, 0},
		{sentences, "sentences", coverage, false, 0},
		{partial, "partial reports", coverage, true, -1},
		{failed, "failed runs", coverage, true, -1},

		{paperExists, "the paper exists", recheck, true, 1},
		{citable, "the paper is not retracted", recheck, true, 1},
		{verbatim, "the quote is verbatim", recheck, true, 1},
		{inSection, "the section holds the quote", recheck, true, 1},
		{numbersAgree, "the numbers agree", recheck, true, 1},
		{cited, "the sentence is cited", recheck, true, 1},
		{unchecked, "could not be rechecked", recheck, true, -1},

		{seconds, "seconds", cost, false, -1},
		{modelCalls, "model calls", cost, false, -1},
		{inputTokens, "input tokens", cost, false, -1},
		{cachedTokens, "cached input tokens", cost, false, 0},
		{outputTokens, "output tokens", cost, false, -1},
		{largestPrompt, "tokens in the largest prompt", cost, false, 0},
		{toolCalls, "tool calls", cost, false, -1},
		{money, "money", cost, false, -1},
		{tokensPerCitation, "tokens for each sound citation", cost, false, -1},

		{unjudged, "sentences it could not judge", judging, true, -1},
		{judgeTokens, "tokens", judging, false, 0},
		{judgeMoney, "money", judging, false, 0},
	}
}

// A Ratio is one run's part in a figure. A mode's figure is the sum of Sum over the sum of Of.
type Ratio struct {
	Sum float64 `json:"sum"`
	Of  float64 `json:"of"`
}

// ratios holds figures by name.
type ratios map[string]Ratio

func (r ratios) add(name string, sum, of float64) {
	r[name] = Ratio{r[name].Sum + sum, r[name].Of + of}
}

func (r ratios) count(name string, n int) { r.add(name, float64(n), 1) }

func (r ratios) mark(name string, holds bool) {
	if r.add(name, 0, 1); holds {
		r.add(name, 1, 0)
	}
}
