package appraise

// What a title's or an abstract's phrases signal about the kind of paper.
const (
	plan      cue = 1 << iota
	blueprint     // is a protocol's title, unless results follow
	planWord      // is often in a protocol's title, but not only there
	promise
	enrolment
	reported // a result, which a plan cannot have
	synthesis
	survey // of the literature, or of people
	newData
	commentary
	singleCase
	nonHuman
	human
)

var titleBook = lazily(table{
	plan: `
		study|trial|research|review protocol
		^ a protocol for|of
		^ protocol for|of|:
		: ~1 protocol for|of|and
		protocol for|of a|an|the ~8 trial|study|review|rct|evaluation
		statistical analysis plan`,
	planWord: `
		protocol|rationale|design|methodology|methods`,
	synthesis: `
		systematic|narrative|scoping|literature|umbrella|critical|integrative|rapid review
		meta analysis|analyses
		metaanalysis
		a|an ~1 review|overview of|on
		: ~2 review|overview`,
	survey: `a ~1 survey`,
	blueprint: `
		rationale ~1 design
		design ~1 rationale`,
	newData: `
		randomised|randomized ~4 trial|study
		case report|series`,
	commentary: `
		^ comment|commentary|reply|editorial|letter|re on|to|:
		^ erratum|corrigendum|retraction
		^ correction to|:
		^ authors|author ~1 reply|response`,
	singleCase: `
		case report|reports
		a ~1 case of
		report of ~1 case|cases`,
	nonHuman: `
		@animals
		animal|canine|porcine|ovine|rodent model*
		cell line*
		in vitro`,
	human: `
		@people|human|healthy|clinical|fertilization|fertilisation|ivf|allergy|allergic|bite*|therapy|assisted`,
})

var abstractBook = lazily(table{
	plan: `
		this ~1 protocol describes|outlines|presents|details
		describe*|present*|outline*|report* the ~3 protocol|rationale for|of|and ~4 trial|study|design|rct`,
	promise: `
		will|shall ~1 be|receive|include|recruit|undergo|enrol|enroll|compare|assess|evaluate|conduct|use|test|examine|measure|complete|participate|take|consist|determine|investigate
		is|are being|currently ~1 conducted|recruited|recruiting|randomised|randomized|enrolled
		is|are ~1 randomised|randomized|recruited|allocated|enrolled`,
	enrolment: `
		randomised|randomized|randomly|recruit*|enrol|enrolled|trial`,
	reported: `
		p =|<|> #
		# % ci|confidence ~3 #
		@past ~1 significantly
		@past no ~2 difference*
		we found|observed`,
	synthesis: `
		searched ~8 medline|pubmed|embase|cochrane|databases|cinahl|scopus
		medline|pubmed|embase|cochrane|databases|cinahl|scopus ~8 searched
		this ~1 review|survey summarizes|summarises|discusses|describes|examines|focuses|aims|covers|provides|highlights
		in this ~1 review
		we ~1 review|survey the|recent|current`,
	newData: `
		@people|they ~8 @past ~1 randomised|randomized|randomly|recruited|enrolled
		we ~1 randomised|randomized|randomly|recruited|enrolled
		this|a ~4 randomised|randomized ~4 trial|study`,
	singleCase: `
		report|present|describe a|the ~2 case of
		a|an # year old man|woman|boy|girl|male|female|patient`,
	nonHuman: `
		@animals ~6 were
		in ~2 mice|rats|rabbits|piglets
		cells were ~1 cultured|treated|incubated|exposed|transfected`,
	human: `@people`,
})

// kindByLabel reads the labels that publishers and indexers give.
var kindByLabel = map[string]Kind{
	"protocol":                Protocol,
	"study protocol":          Protocol,
	"study-protocol":          Protocol,
	"clinical trial protocol": Protocol,
	"review":                  Review,
	"review-article":          Review,
	"review article":          Review,
	"systematic review":       Review,
	"systematic-review":       Review,
	"meta-analysis":           Review,
	"guideline":               Review,
	"practice guideline":      Review,
	"comment":                 Comment,
	"commentary":              Comment,
	"article-commentary":      Comment,
	"editorial":               Comment,
	"letter":                  Comment,
	"reply":                   Comment,
	"news":                    Comment,
	"correction":              Comment,
	"published erratum":       Comment,
	"case report":             CaseReport,
	"case reports":            CaseReport,
	"case-report":             CaseReport,
}
