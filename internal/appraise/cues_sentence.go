package appraise

// What a sentence's phrases signal.
const (
	ownFinding cue = 1 << iota
	ownWork
	aim
	procedure
	flow
	othersWork
	citation
	generality
	speculation
	outlook
	weakness
	observation
	verdict
	display
	statistic
	quantity
	comparison
	primary
	secondary
	postHoc
	pairwise // the "post hoc tests" that follow an analysis of variance are planned
	subgroup
	atEntry
	overTime
	harm
	entryTraits
	adjustment
	pointsBack
	selfReference
	agreement
	pastTense
	paperwork
	recalled
	measuredGain
	beatsRival
	planning
	number
	strength
	designTerm
	presentTense
	sensitivity
	admission
	assumption
	supposition
	instrument
	correlation
)

var sentenceBook = lazily(table{
	ownFinding: `
		we ~2 @saw|show|find|observe|demonstrate|conclude|concluded|confirm|prove|shown|achieve|achieved
		we did|could|do not ~1 find|observe|detect|see|demonstrate|show|confirm
		we failed|fail to
		we ~30 and show|find|demonstrate|prove that|through
		our|these|present|current ~2 results|findings|data|observations|experiments|analyses|evaluations ~2 @show
		this|our|present|current ~3 @work ~3 show*|shown|demonstrate*|found|reveal*|confirm*|indicate*|suggest*|failed
		^ results|experiments|findings ~6 show*|demonstrate*|indicate*|reveal*|suggest*
		^ the|experimental|empirical|extensive ~1 results|experiments|findings ~6 show*|demonstrate*|indicate*|reveal*|suggest*
		our ~3 outperform*|achieve*|improve*|reduce*|surpass*|yield*|reach*|attain*|match*
		main|key|major|principal finding|findings
		^ in conclusion|summary
		^ to conclude|summarize|summarise`,
	ownWork: `
		we|our|ours
		this|present|current ~1 @work`,
	aim: `
		aim|aims|objective|objectives|purpose|goal|goals ~8 was|is|were|are to
		aimed|aims|aim|sought|designed|undertaken|conducted|intended to|at @examine|assessing
		^ to ~1 @examine
		we ~2 hypothesized|hypothesised|hypothesize|hypothesise|aimed|aim|sought|postulated
		hypothesis was|is that
		our ~1 contributions
		this|present|current ~3 @work ~1 assesse*|evaluate*|examine*|investigate*|compare*|tested|explore*|aim*|describe*`,
	procedure: `
		@past|be ~2 @done
		@past ~1 secondary|primary outcome*|endpoint*
		analysis|analyses|models|regression|test|tests ~2 @past done|adjusted|fitted|developed|run
		we ~2 @done|@examine|use|propose*|introduce*|present|develop*|train|pretrain|focus|consider|run|build|design|sample|set|conduct|perform|apply|adopt*|define|follow|report|did
		primary|secondary|main ~2 outcome*|endpoint*|point*|measure* was|were|included|comprised|is|are
		randomly assigned|allocated|divided
		underwent|received|receive`,
	flow: `
		@past ~2 randomised|randomized|enrolled|recruited|screened|excluded|eligible|allocated|assigned|approached
		lost to follow
		withdrew consent
		completed the ~2 study|trial|protocol|follow
		flow chart|diagram
		flowchart|consort
		met|meet|fulfilled ~2 inclusion|eligibility criteria`,
	othersWork: `
		previous|prior|earlier|other|recent|several|many|some|most|few|numerous|published|existing|past ~2 @works
		previous|prior|earlier|another|recent ~3 study|trial|work|report|review|meta
		@have ~2 been ~1 shown|reported|demonstrated|found|suggested|associated|described|proposed|linked|used|studied|observed
		@works ~2 @have ~2 shown|reported|demonstrated|found|suggested|indicated|examined|investigated
		previously ~1 reported|shown|showed|demonstrated|described|found|published
		we ~1 previously
		et al
		and colleagues|coworkers
		^ they|their
		the authors
		systematic|cochrane review|reviews`,
	citation: `
		[ref]
		al ~1 #`,
	generality: `
		is|are ~1 known|thought|believed|considered|recognized|recognised|common|prevalent|unclear|unknown|controversial
		is|are ~3 leading|major|common|important cause|causes|problem|concern|complication
		remain|remains ~2 unclear|unknown|controversial|uncertain|challenge|challenging
		little is known
		increasing|growing|accumulating|emerging|mounting ~2 evidence|interest
		widely|commonly|increasingly|worldwide`,
	speculation: `
		may|might|could
		possible|likely|plausible explanation|explanations|reason|reasons|mechanism
		is possible|conceivable|plausible that
		speculate*|perhaps|presumably`,
	instrument: `
		was|were assessed|measured|evaluated|scored|graded with|using|by`,
	correlation: `
		correlat*|spearman|pearson
		higher|lower|greater ~6 associated with ~1 higher|lower|greater`,
	supposition: `
		^ if`,
	outlook: `
		next step|steps
		further|future|larger|additional|more ~4 @works|work|study|investigation ~14 needed|required|warranted|necessary|should|will
		future @works|work
		warrant* further
		@works ~1 needed|required|warranted
		trial|study|rct is|are ~1 needed|required|warranted|justified
		justify|justifies|warrant* ~8 trial|trials
		need*|require*|await* ~2 confirmation|replication|confirmed|replicated`,
	weakness: `
		limitation|limitations|weakness|weaknesses|shortcoming|shortcomings|caveat|caveats
		small|limited|modest ~1 sample
		underpowered
		not ~2 powered
		limit* ~2 generalizability|generalisability
		not ~2 generalizable|generalisable|generalize|generalise|generalized|generalised
		interpreted ~1 with caution
		@work|results|findings @be limited by|to`,
	observation: `
		@past|remained ~3 @up|@down|@better|similar|comparable|different|observed|found|seen|noted|associated|unchanged|tolerated|effective|detected
		had|showed|experienced|reported|exhibited|demonstrated|produced ~3 @up|@down|@better|similar|no
		increased|decreased|reduced|improved|declined|rose|fell|differed|occurred|resulted|died|outperformed|lowered
		outperforms|outperform|achieves|surpasses|attains
		significantly
		significant ~2 difference*|effect*|@up|@down|@better|interaction*|change*
		no ~2 difference*|effect*|change*|evidence
		not ~1 significant|different
		did not`,
	verdict: `
		is|are|appears|seems ~3 effective|safe|feasible|superior|efficacious|beneficial`,
	display: `
		^ table|figure|fig|tables|figures # ~1 shows|show|presents|reports|plots|gives|provides|summarizes|summarises|lists|displays|illustrates
		@be ~1 shown|presented|summarized|summarised|listed|given|displayed|provided in table|tables|figure|fig`,
	statistic: `
		p|ps ~2 =|<|> #
		ci|cis
		confidence|credible interval|intervals
		odds|hazard|risk|rate ratio ~4 #
		relative risk ~4 #
		or|rr|hr|aor|irr|smd|md|d =|: #
		effect size ~3 #`,
	quantity: `
		# %|±
		# ~3 vs|versus ~1 #`,
	comparison: `
		than|versus|vs|outperform*|surpass*
		compared|comparison|relative|superior|inferior to|with
		between|among|across|both|either ~3 groups|arms|treatments|conditions|interventions|methods|regimens
		@arm ~12 and ~12 @arm
		placebo|controls`,
	primary: `
		primary|main|principal ~2 outcome*|endpoint*|point*|variable*
		primary analysis`,
	sensitivity: `
		sensitivity|supportive ~1 analysis|analyses`,
	assumption: `
		not normally distributed
		shapiro|kolmogorov|levene|mauchly`,
	admission: `
		not|no|only|lack*|absence|unable|cannot|t|small|limited|insufficient|unblinded
		short|single|low ~2 follow|duration|period|centre|center|site|power|rate|number|response|adherence
		bias|biases|biased|confound*|may|might|could|however|although|but|uncertain|unknown|missing|retrospective`,
	secondary: `
		secondary ~2 outcome*|endpoint*|point*`,
	pairwise: `
		hoc ~2 test*|comparison*|contrast*
		bonferroni|tukey|dunnett|dunn|scheffe|sidak|keuls`,
	postHoc: `
		post hoc
		posthoc
		exploratory|unplanned|ancillary ~1 analysis|analyses`,
	subgroup: `
		subgroup*|subpopulation*|subanalysis|subanalyses
		sub group*|analysis|analyses
		subset of ~1 @people
		stratified analysis|analyses
		age|sex interaction`,
	entryTraits: `
		baseline|demographic|sociodemographic ~3 characteristics|variables|features
		base line ~3 characteristics|variables|features
		demographics
		similar|comparable|balanced|matched ~4 at baseline|entry
		no ~2 baseline differences
		^ before|prior ~8 groups ~2 similar|comparable|balanced
		groups at pre ~2 assessment|measurement`,
	adjustment: `
		adjust*|adjustment|controlling|covariate*|predict*`,
	agreement: `
		consistent|line|agreement|accordance|keeping|agree*|concur* with
		similar|contrary|contrast to ~3 @works|those|findings|results|that`,
	recalled: `
		previously|earlier|recently|pilot|preliminary
		our ~1 previous|prior|recent
		used|chosen|tested in this|our ~2 has|have`,
	measuredGain: `
		outperforms|outperform|surpasses|achieves|attains|matches
		improves|reduces|lowers|cuts|raises|yields|reaches ~10 #|over|baseline|baselines
		drops|falls|rises|grows|increases|decreases|loses|gains ~4 by|from|only ~1 #
		stays|remains|is|are|performs ~1 below|above|better|worse ~6 baseline|baselines`,
	beatsRival: `
		outperforms|surpasses
		improves ~1 over|upon
		achieves ~1 state of the art`,
	planning: `
		will
		sample size ~6 calculate*|calculation|estimate*|required
		% power
		power of #
		considered ~2 significant`,
	number: `#`,
	strength: `
		strength|strengths`,
	designTerm: `
		randomised|randomized|blind|blinded|crossover|multicenter|multicentre|prospective|retrospective|uncontrolled ~4 trial|study|design`,
	presentTense: `
		is|are|has|have|can|remains`,
	pastTense: `
		@past|had|did`,
	paperwork: `
		^ funding|funded|registration|registered|clinicaltrials|copyright
		trial registration
		@be registered with|at|in|on
		code|data ~4 available|sourced|released at|on|online
		project page|website`,
	selfReference: `
		^ this|these ~3 @work|results|findings|data
		^ it @be ~1 concluded|found|observed|shown`,
	atEntry: `
		at baseline|entry|enrolment|enrollment|randomisation|randomization|inclusion
		mean|median|average age
		were female|male
		well balanced|matched`,
	overTime: `
		from|than|to|with|versus|vs|over ~1 baseline
		after|post|change*|follow|during|increased|decreased|improved|reduced|adjusted|adjusting`,
	harm: `
		adverse|side|unwanted|untoward ~1 event*|effect*|reaction*|experience*
		safety|safe|tolerated|tolerability|toxicity|toxicities|harm|harms|complication*
		ae|aes|sae|saes|teae|teaes|adrs|dili
		hepatotoxicity|nephrotoxicity|cardiotoxicity|neurotoxicity|ototoxicity
		drug induced|related`,
	pointsBack: `
		^ this|these|such|it|they|their
		^ however|but|yet|although|and ~1 this|these|it|they
		^ the difference|differences|effect|reduction|increase|improvement was|were|remained|did|persisted
		^ however ~1 the difference|differences was|were|did
		the latter|former
		^ ~1 same|similar ~2 was|were`,
})

// stageWeights says how well each cue fits each stage of an abstract.
var stageWeights = []struct {
	cue cue
	fit [stageCount]int // opening, doing, finding
}{
	{aim, [...]int{3, 4, -4}},
	{procedure | designTerm, [...]int{0, 4, 0}},
	{flow, [...]int{-2, 2, 1}},
	{planning | secondary, [...]int{0, 2, 0}},
	{othersWork | citation | generality, [...]int{3, 0, 0}},
	{pointsBack, [...]int{1, 0, 1}},
	{presentTense, [...]int{1, -1, 0}},
	{pastTense, [...]int{-2, 0, 0}},
	{ownFinding, [...]int{0, 0, 6}},
	{statistic, [...]int{0, 0, 6}},
	{observation | measuredGain, [...]int{0, 0, 4}},
	{quantity, [...]int{0, 0, 2}},
}
