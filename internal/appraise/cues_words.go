package appraise

// wordClasses holds the groups of words that phrases name with "@".
var wordClasses = map[string]string{
	"@be":     `is are was were be been being`,
	"@past":   `was were`,
	"@have":   `has have`,
	"@not":    `not no neither nor none never without nonsignificant cannot t`,
	"@work":   `study trial paper work article analysis experiment experiments investigation research rct report`,
	"@works":  `studies trials works papers reports investigations researchers authors investigators literature research rcts analyses reviews`,
	"@arm":    `group groups arm arms condition conditions cohort cohorts`,
	"@signif": `significant significantly significance statistically statistical`,
	"@saw": `found observed showed demonstrated noted detected saw revealed confirmed identified
		indicated obtained discovered`,
	"@show": `show* shown demonstrate* find finds found observe* reveal* confirm* indicate* suggest* conclude*
		support* prove* establish* highlight* provide*`,
	"@examine": `assess* evaluate* examine* investigate* determine* compare* test* explore* study studied
		measure* analyse* analyze* describe* estimate* identify clarify verify`,
	"@done": `measured assessed evaluated randomised randomized assigned allocated recruited enrolled included excluded
		collected performed conducted calculated analysed analyzed defined administered used obtained
		screened determined followed given asked instructed approved registered divided estimated trained
		implemented applied computed recorded compared examined monitored selected invited carried tested stratified`,
	"@up": `higher greater increase* more longer larger elevated rose raised elevation faster bigger
		prolonged heavier stronger highest`,
	"@down": `lower lowered lowers reduce* reduction reductions decrease* less fewer shorter smaller decline*
		fell diminished shortened slower attenuated dropped suppressed lowest`,
	"@better": `improve* improvement improvements better worse superior inferior outperform* worsened
		enhance* favour* favor* surpass* benefit* beneficial earlier`,
	"@changes": `shorten lengthen prolong prevent protect raise relieve alleviate delay hasten accelerate cure help`,
	"@control": `placebo control controls sham usual standard conventional saline comparator untreated waitlist vehicle`,
	"@people": `patients participants subjects women men children infants adults adolescents volunteers
		individuals people persons students neonates newborns babies mothers outpatients inpatients
		smokers residents workers employees survivors girls boys males females parturients athletes
		nurses physicians veterans couples caregivers parents schoolchildren seniors elders
		youth youths teenagers toddlers recipients respondents players drinkers users dyads families
		contacts miners farmers soldiers recruits travellers travelers pupils preschoolers teachers carers
		clinicians doctors donors runners cyclists sufferers`,
	"@numbers": `ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty thirty
		forty fifty sixty seventy eighty ninety one two three four five six seven eight nine`,
	"@animals": `mice mouse murine rats rat rabbits rabbit piglets pigs swine dogs cats sheep lambs calves cows
		cattle broilers broiler chickens hens horses goats zebrafish drosophila monkeys macaques
		rodents hamsters ewes sows heifers steers mares foals pups dams`,
}
