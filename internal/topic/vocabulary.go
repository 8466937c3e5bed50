package topic

import (
	"slices"
	"strings"
	"sync"

	"litreview/internal/terms"
)

// frameWords put a question, and are never what it is about.
var frameWords = terms.Set(`according actually affect affected affects associated association available
	best better compare compared compares comparing comparison current currently describe differ difference
	differences different differs evidence explain fewer find findings give good greater happen happens help helps
	higher impact influence influences know known less likelihood likely literature lower make makes many
	matter much need papers please really regarding relative reported research result results review say
	says show shown shows similar smaller studies summarise summarize superior inferior tell terms true useful
	approaches exist methods techniques tools ways latest newest recent recently overview summary update
	worse work works`)

var (
	effectNouns    = terms.Set(`effect effects impact influence efficacy effectiveness role benefit benefits`)
	linkWords      = terms.Set(`associated association correlated correlation link linked related relation relationship`)
	harmWords      = terms.Set(`adverse side harms safety toxicity complications`)
	purposeNouns   = terms.Set(`prevention treatment management`)
	praiseWords    = terms.Set(`effective efficacious beneficial helpful`)
	numberedKinds  = terms.Set(`type omega`)
	comparatorCues = terms.Set(`compared compare versus vs than`)
	comparatives   = terms.Set(`higher lower better worse greater smaller longer shorter same different differ common frequent likely`)
	agentCues      = terms.Set(`with after following under for among in when`)
	prefixes       = terms.Set(`anti co extra inter intra micro mid multi neo non peri post pre re semi sub`)
	outcomeCues    = terms.Set(`for against regarding`)
	settingCues    = terms.Set(`in among amongst`)
	meansOpeners   = terms.Set(`is are can should to i we you one researchers`)
	meansNouns     = terms.Set(`methods techniques approaches tools algorithms ways`)
	changeNouns    = terms.Set(`change changes reduction reductions improvement improvements increase decrease difference
		differences decline rise gain loss time result results resulted`)
)

// layWords maps what people say to what papers write.
var layWords = map[string]string{
	"kid": "child", "kids": "children", "teen": "adolescent", "teens": "adolescents", "seniors": "elderly",
	"meds": "medication", "jab": "vaccine", "jabs": "vaccines", "tummy": "stomach",
}

// effectVerbs stand between a subject and its outcome, in each of their forms.
var effectVerbs = sync.OnceValue(func() map[string]bool {
	verbs := map[string]bool{}
	for verb := range strings.FieldsSeq(`accelerate affect alleviate alter avoid boost cause change cure cut decrease
		delay detect diagnose ease enhance extend help improve increase influence lead lessen lower predict prevent prolong promote
		protect raise reduce relieve shorten slow speed treat worsen`) {
		root := strings.TrimSuffix(verb, "e")
		verbs[verb], verbs[verb+"s"], verbs[root+"ed"], verbs[root+"ing"] = true, true, true, true
	}
	return verbs
})

// genericStems belong to words that papers on any subject use.
var genericStems = stemSet(`achieve add added addition administer administration alone amount analysis
		approach arm assess assessment average based baseline benefit care case change clinical combination combined
		condition control conventional daily data day decrease degree develop dose duration effect effective
		efficacy end endpoint evaluate experience first five follow following four frequency full g given group
		high hour improve improvement incidence include increase individual intervention kg l large least level
		like long low management mcg mean measure measurement median method mg min minute ml moderate month new
		non number occurrence outcome overall participant patient people percent percentage period person placebo
		plus point post pre presence prevalence primary program proportion rate receive reduce reduction regimen
		related risk routine scale score second secondary self sham short significant six small standard status
		strategy study subject technique term test therapy three time total treat treatment trial twice two type
		undergo use used usual value week weekly year wk hr yr kg microgram respectively underwent procedure start take taken confirmed`)

// commonOutcomes holds the stems of outcomes that a study of anything may report.
var commonOutcomes = stemSet(`admission adverse cause complication cost death discharge discontinuation dropout
	event function functional harm harmful hospital hospitalization length life mortality quality readmission recurrence
	retention safe safety satisfaction serious severe severity side stay survival symptom threatening
	tolerability withdrawal`)

// harmOutcomes holds the stems of the words with which a question asks about any harm at all.
var harmOutcomes = stemSet(`adverse harm harmful safe safety side toxicity tolerability event reaction`)

func stemSet(words string) func() map[string]bool {
	return sync.OnceValue(func() map[string]bool { return terms.Set(strings.Join(terms.Stems(words), " ")) })
}

// synonyms lists words that research papers use for nearly the same thing, a set to a line.
const synonyms = `
	mortality death died survival
	adverse safety tolerated toxicity complication
	harm adverse safety safe
	harmful adverse safety
	child pediatric infant
	neonatal newborn neonate
	adolescent teenager youth
	elderly older
	cancer carcinoma tumor malignancy
	heart cardiac myocardial
	kidney renal
	liver hepatic
	lung pulmonary
	brain cerebral
	head brain
	skin cutaneous
	eye ocular
	tooth dental
	stomach gastric
	exercise training
	pregnancy antenatal prenatal
	bleeding hemorrhage
	vomiting emesis
	fever pyrexia febrile
	hypertension hypertensive
	recurrence relapse
	adherence compliance
	cessation quit abstinence stop
	cost expenditure
	admission hospitalization
	length duration
	spectacles glasses eyeglasses
	housing house
	drug medication
	vaccine vaccination immunization
	antibiotic antimicrobial
	corticosteroid steroid glucocorticoid
	preoperative perioperative
	surgery operation
	memory cognitive
	accuracy performance
`

// classes lists a class of treatments and then its commonest members, which stand for
// it in papers. A member is no synonym of another.
const classes = `
	statin simvastatin atorvastatin pravastatin rosuvastatin
	SSRI sertraline fluoxetine paroxetine citalopram escitalopram
	NSAID ibuprofen diclofenac naproxen ketorolac celecoxib
	opioid morphine fentanyl oxycodone tramadol
	corticosteroid dexamethasone prednisolone prednisone hydrocortisone
	anticoagulant warfarin heparin apixaban rivaroxaban dabigatran
	antipsychotic risperidone olanzapine quetiapine haloperidol
	bisphosphonate alendronate risedronate zoledronic
	probiotic lactobacillus bifidobacterium saccharomyces
`

// thesaurus maps a stem to its synonyms.
var thesaurus = sync.OnceValue(func() map[string][]string {
	byStem := map[string][]string{}
	for line := range strings.Lines(synonyms) {
		words := strings.Fields(line)
		for i, word := range words {
			stem := terms.Stem(word)
			byStem[stem] = append(byStem[stem], slices.Delete(slices.Clone(words), i, i+1)...)
		}
	}
	for line := range strings.Lines(strings.TrimSpace(classes)) {
		words := strings.Fields(line)
		class := terms.Stem(words[0])
		byStem[class] = append(byStem[class], words[1:]...)
	}
	return byStem
})

// An Aim is what a question expects its subject to do about a condition.
type Aim int

// The aims. A trial of prevention does not answer a question on treatment, nor the other way round.
const (
	NoAim Aim = iota
	Prevent
	Treat
)

// aimWords are what results say when they report on an aim.
var aimWords = map[Aim]string{Prevent: "incidence risk occurred developed episodes", Treat: "duration shorter resolution recovery cure"}

var aims = map[string]Aim{
	"prevent": Prevent, "prevents": Prevent, "preventing": Prevent, "prevention": Prevent, "protect": Prevent, "protects": Prevent,
	"cause": Prevent, "causes": Prevent, // both are studied by counting new cases
	"treat": Treat, "treats": Treat, "treating": Treat, "cure": Treat, "cures": Treat, "shorten": Treat, "shortens": Treat,
}

// foreignWords are among the commonest in other languages of the Latin script, without accents.
var foreignWords = terms.Set(`bei das der des ein eine einer hilft ist mit und von welche wie gegen auf
	avec chez dans du est-ce et la le les pour quel quelle quels sont sur une
	como con cual del el en es las los para por que una
	com dos em qual uma che della degli gli il nei sono het een van voor wat`)
