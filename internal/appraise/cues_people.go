package appraise

// What phrases signal about a number of people.
const (
	people   cue = 1 << iota
	allotted     // they were randomised
	entered      // they took part
	sifted       // they were only considered, or are those who left or stayed
	perArm
	partOfWhole
	introduced // the number opens a sentence or follows "in" or "of"
	countedAfter
	statedTotal
	manyGroups
	clusters   // something other than people was randomised
	namedGroup // "the control group included 25 women"
	remainder  // the sentence is about those who finished, or about others
	firstArm
	secondArm
	otherVerb
)

var countBook = lazily(table{
	people: `@people|@animals`,
	allotted: `
		@past ~2 randomised|randomized|randomly
		@past allocated|assigned|divided randomly
		underwent randomisation|randomization
		we|and ~1 randomised|randomized
		randomly assigned|allocated
		randomised|randomized to|into`,
	entered: `
		@past ~1 enrolled|recruited|included|studied|allocated|assigned|divided|entered
		enrolled|recruited|included|studied|involving|involved|including|comprised|comprising
		participated|entered|volunteered
		took part`,
	sifted: `
		screened|invited|approached|contacted|excluded|withdrew|dropped|died|lost|needed|required
		assessed for eligibility
		will`,
	perArm: `
		in|per|to each|the ~3 group|arm
		per group|arm
		each
		# ) ~1 or|and`,
	partOfWhole: `
		# of|/ ~1 #
		# % ) of #
		groups|arms of #|@numbers
		type|stage|grade|phase|aged|age|day|week|group|than|least|first|last|remaining|another|additional|per|every #`,
	introduced: `
		^ #|@numbers
		total ~1 #|@numbers
		in|of|on|from|among|with|, #|@numbers`,
	countedAfter: `@people ( n = #`,
	manyGroups: `
		three|four|five|six|# ~1 groups|arms|conditions
		each|per`,
	statedTotal: `total|overall ~1 n = #`,
	clusters:    `cluster*|schools|villages|practices|clinics|hospitals|centres|centers|sites|communities|classes|eyes|teeth|wards|crossover|cross`,
	namedGroup:  `group|arm included|comprised|consisted|had ~1 #|@numbers`,
	remainder: `
		completed|concluded|finished|remained
		compared with|to ~3 #
		p =|<|> #`,
	firstArm: `,|:|;|(|with|whom|which #|@numbers`,
	secondArm: `
		and|while|whereas #|@numbers ~3 to|in|received|were|underwent
		while|whereas ~4 #`,
	otherVerb: `@past|had|received|completed|underwent|showed|reported|developed`,
})

var numberWords = map[string]int{
	"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9,
	"ten": 10, "eleven": 11, "twelve": 12, "thirteen": 13, "fourteen": 14, "fifteen": 15,
	"sixteen": 16, "seventeen": 17, "eighteen": 18, "nineteen": 19, "twenty": 20, "thirty": 30,
	"forty": 40, "fifty": 50, "sixty": 60, "seventy": 70, "eighty": 80, "ninety": 90,
}

var (
	functionWords = newWordSet(`a an the of in on at to for from by with without and or but as than that which who whom
		whose was were is are be been had has have we our this these those all both each per among between after before
		during into versus vs if when while not no their its either whether via within over under`)
	units = newWordSet(`year years month months week weeks day days hour hours h min minutes mg g kg ml
		groups arms centres centers sites hospitals schools clinics practices trials studies percent additional other more`)
	emptyModifiers = newWordSet(`screened consecutive eligible consenting evaluable total included enrolled randomized randomised`)
	genericPeople  = newWordSet(`patients participants subjects individuals people persons respondents`)
	takesTo        = newWordSet(`up due secondary admitted referred presenting mild moderate resistant refractory exposed related
		prior unresponsive intolerant allergic response exposure unable failure`)
	questionOpeners = newWordSet(`do does did can could should will would how what why`)
	leadsToPeople   = newWordSet(`in among for on of`)
	qualifiers      = newWordSet(`with undergoing aged receiving scheduled suffering presenting admitted diagnosed
		requiring having hospitalized hospitalised infected living attending older younger without`)
	endsPopulation = newWordSet(`, ; : ? was were is are will who whom which that had have has received underwent participated participating living residing
		completed took randomised randomized randomly enrolled recruited assigned allocated treated compared using
		as from in by into through via during after between versus vs entered volunteered performed could can may did`)
)
