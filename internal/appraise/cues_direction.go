package appraise

// What a finding's phrases signal.
const (
	null      cue = 1 << iota // denies a difference
	alike                     // suggests that there is none
	affirmed                  // calls a difference significant
	apart                     // states a difference, and names no test
	pValue                    // ends at the value
	threshold                 // a p-value that is the level of a test, not its result
	interval                  // ends where the bounds begin
	ratio
	rise
	fall
	unsigned // better or worse, which may be either
	against  // what follows is the comparator
	controlArm
	betweenGroups
	groupsDiffer // the groups' own comparison is significant
	takenBack    // "…, but the difference was not significant"
	exception
	untested
	treatedArm
	anyArm
	causes // a treatment is the subject of a verb of direction
	idiom  // holds a word of direction that means nothing of the sort
)

var directionBook = lazily(table{
	null: `
		@not ~4 @signif
		@not ~3 differ*|difference*|different|differently
		@not ~3 effect*|affect*|change*|alter*|impact*|influence*|association*|associated|benefit*|interaction*|advantage*|modify|modified
		no|not|neither|nor|t ~2 @up|@down|@better
		did|does|do not ~1 @changes
		not appear|seem ~3 @up|@down|@better
		neither ~12 nor ~12 significant|significantly|differ*|difference*|different|affect*|change*|alter*|effect*
		none of ~10 significant|significantly|significance|differ*|difference*|different
		no|little|insufficient ~1 evidence
		non significant|significantly|significance
		nonsignificant|nonsignificantly|insignificant|insignificantly|unchanged|unaffected|unaltered|indistinguishable|ns
		fail* to ~4 significance|significant|significantly|show|demonstrate|improve|reduce|find|detect|@changes
		approach*|borderline|marginal|marginally|near|nearly ~2 significance|significant
		short|lack of ~2 significance|significant|effect|difference
		not met`,
	alike: `
		similar|similarly|comparable|equivalent|equally|identical|noninferior
		non inferior
		@past|remained ~1 the same
		@past equal
		as effective|good|well|safe as
		there @past no
		trend|trends|tendency|tended`,
	affirmed: `
		significant|significantly
		reach*|achieve* ~1 significance`,
	apart: `
		@up|@down|@better ~14 than|compared|versus|vs|relative
		compared|comparison with|to ~16 @up|@down|@better
		superior to|over
		outperform*|surpass*|differed
		shortened|lengthened|prolonged|lowered|raised|cut ~8 by ~3 #|@numbers|day|week|half|third|quarter`,
	pValue: `
		p|ps|pvalue =|<|> #
		p|ps =|<|> =|<|> #
		p value*|interaction|trend ~3 #`,
	threshold: `
		at ~1 p < # level
		set|considered|defined ~3 p < #`,
	interval: `
		# % ci|cis
		# % confidence interval|intervals|limits`,
	ratio: `
		ratio|ratios|rr|hr|aor|irr|ahr|arr
		(|[|,|;|adjusted or ~1 #
		relative risk`,
	rise: `@up`,
	fall: `@down`,
	unsigned: `
		@better|faster|slower|poorer|loss
		@up|less|smaller ~1 decline*|reduction*|decrease*|drop|change*`,
	against: `
		than|versus|vs|against
		compared|comparison|relative with|to`,
	controlArm: `@control`,
	betweenGroups: `
		between|among|across ~4 groups|arms|treatments|conditions|interventions
		group|treatment difference*
		intergroup`,
	groupsDiffer: `
		group|groups difference|differences @past significant|statistically|highly
		significant between group|groups difference*`,
	takenBack: `
		but|although|though|however ~2 this|these|difference*|comparison|it ~4 not|failed ~3 @signif
		but ~1 not|neither ~2 @signif`,
	exception:  `except|exception|apart|only`,
	untested:   `numerically|slightly|nominally`,
	treatedArm: `intervention|experimental|treatment|treated|active|study group|groups|arm|arms`,
	anyArm:     `@arm|than`,
	causes: `
		reduced|reduces|lowered|lowers|increased|increases|decreased|decreases|shortened|raised|prolonged`,
	idiom: `
		more|less|greater|fewer|longer than #
		or more|less|greater|higher|lower|longer
		lower limb*|extremity|extremities|respiratory|back|urinary|body|leg*|abdominal
		no longer
		reduced|lower chi|form|model`,
})
