package appraise

// headingBook reads a heading for the cues of [sentenceBook] that hold for all that stands under it.
var headingBook = lazily(table{
	primary:   `primary|main ~2 outcome*|endpoint*|point*|analysis|variable*`,
	secondary: `secondary|other|results`,
	postHoc: `
		post hoc
		posthoc|exploratory`,
	subgroup: `
		subgroup*|subanalysis
		sub group*`,
	atEntry: `
		demographic|demographics
		baseline ~2 characteristics|data|values|measures|comparison*|variables
		at baseline
		patient|patients|participant|participants|sample|subject|population ~1 characteristics
		characteristics of ~2 @people|population|sample`,
	harm: `
		adverse|safety|tolerability|toxicity|harms|complications
		side effect*`,
	weakness:    `limitation*|weaknesses|caveats`,
	strength:    `strength|strengths`,
	sensitivity: `sensitivity analysis|analyses`,
	aim:         `objective*|aim*|purpose*|hypothesis|question`,
	ownFinding: `
		results|findings`,
	procedure: `
		method*|methodology|design|setting*|setup|implementation|hyperparameter*|datasets|baselines|notation|preliminaries
		training|experimental details`,
	othersWork: `
		related|prior|previous work*|research
		evidence before`,
	paperwork: `registration|funding|keywords|acknowledgements|acknowledgments`,
})
