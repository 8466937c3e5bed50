package appraise

// What phrases signal about a study's design.
const (
	randomised cue = 1 << iota
	notRandomised
	clustered
	crossover
	doubleBlind
	singleBlind
	openLabel
	placeboControlled
	controlled
	pilot
	nonInferiority
	reanalysis
	singleArm
	caseControl
	prospectiveCohort
	retrospectiveCohort
	retrospective
	cohort
	crossSectional
	qualitative
	observational
	metaAnalysis
	systematic
)

var designBook = lazily(table{
	randomised: `
		randomised|randomized|rct|randomisation|randomization
		randomly ~1 assigned|allocated|divided|received|distributed
		assigned|allocated|divided ~1 randomly|random
		random order|allocation|assignment`,
	notRandomised: `
		non|not|quasi|pseudo randomised|randomized
		nonrandomised|nonrandomized
		quasi experimental`,
	clustered: `cluster ~1 randomised|randomized|rct`,
	crossover: `
		cross over ~4 trial|study|design
		crossover ~5 trial|study|design`,
	doubleBlind:       `double|triple blind*|mask*`,
	singleBlind:       `single|assessor|observer|investigator blind*|mask*`,
	openLabel:         `open label|labelled|labeled`,
	placeboControlled: `placebo`,
	controlled:        `controlled|rct`,
	pilot:             `pilot|feasibility ~3 trial|study|rct`,
	nonInferiority: `
		non inferiority ~3 trial|study
		noninferiority ~3 trial|study`,
	reanalysis: `
		secondary|pooled|hoc|subgroup|exploratory analysis|analyses of|from ~8 trial|trials|study|rct`,
	singleArm: `
		single arm
		uncontrolled ~3 trial|study`,
	caseControl:         `case control`,
	prospectiveCohort:   `prospective ~2 cohort`,
	retrospectiveCohort: `retrospective ~2 cohort`,
	retrospective:       `retrospective|retrospectively ~3 study|analysis|review|cohort|reviewed|analysed|analyzed`,
	cohort:              `cohort study`,
	crossSectional:      `cross sectional ~2 study|survey|analysis|design`,
	qualitative:         `qualitative study`,
	observational:       `observational ~1 study`,
	metaAnalysis: `
		meta analysis|analyses
		metaanalysis`,
	systematic: `systematic ~1 review`,
})

// trialTraits names a randomised trial: from each row, the first name that applies.
var trialTraits = [][]name{
	{{reanalysis, "further analysis of a"}},
	{{pilot, "pilot"}},
	{{doubleBlind, "double-blind"}, {singleBlind, "single-blind"}, {openLabel, "open-label"}},
	{{clustered, "cluster-randomised"}, {randomised, "randomised"}},
	{{placeboControlled, "placebo-controlled"}, {controlled, "controlled"}},
	{{crossover, "crossover"}, {nonInferiority, "non-inferiority"}},
	{{randomised, "trial"}},
}

var otherDesigns = []name{
	{singleArm, "single-arm study"},
	{notRandomised, "non-randomised study"},
	{caseControl, "case-control study"},
	{prospectiveCohort, "prospective cohort study"},
	{retrospectiveCohort, "retrospective cohort study"},
	{retrospective, "retrospective study"},
	{cohort, "cohort study"},
	{crossSectional, "cross-sectional study"},
	{qualitative, "qualitative study"},
	{observational, "observational study"},
	{crossover, "crossover study"},
	{doubleBlind, "double-blind study"},
	{openLabel, "open-label study"},
	{pilot, "pilot study"},
}

var reviewDesigns = []name{
	{metaAnalysis, "meta-analysis"},
	{systematic, "systematic review"},
}
