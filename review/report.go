package review

import (
	"litreview/citations"
	"litreview/sources"
)

// reportFormat is the version of the report's JSON. Fields are added, and never changed.
const reportFormat = 1

// A Report is a review that has passed the gate. Every format is rendered from it.
// In its JSON no list is null.
type Report struct {
	Format   int    `json:"format"`
	Run      string `json:"run"`
	Question string `json:"question"`
	Mode     string `json:"mode"`
	// Engine is "built-in", or the name of the model that wrote the review.
	Engine string `json:"engine"`
	// Language is that of the fixed headings: "en" or "zh".
	Language string `json:"language"`
	Status   Status `json:"status"`
	// Evidence says how much the review rests on.
	Evidence Tally `json:"evidence"`
	// Sections holds the findings, best evidence first.
	Sections []Section `json:"sections"`
	Studies  []Study   `json:"studies"`
	Gaps     []Gap     `json:"gaps"`
	Warnings []Warning `json:"warnings"`
	// Notices tell of what went otherwise than planned at no cost to the report, such as a fallback model.
	Notices []string `json:"notices"`
	// Papers holds the papers cited, in the order of their first citations.
	Papers []Paper `json:"papers"`
	// Planned holds protocols on the question, which have no results.
	Planned []Paper `json:"planned"`
	// Retracted holds papers on the question that were left out as retracted or withdrawn.
	Retracted []Paper   `json:"retracted"`
	Search    SearchLog `json:"search"`
	Gate      GateLog   `json:"gate"`
	Usage     Usage     `json:"usage"`
}

// BuiltIn is the [Report.Engine] of a run with no model.
const BuiltIn = "built-in"

// Status says whether a report is all that was asked for.
type Status string

// The statuses.
const (
	Complete   Status = "complete"
	Partial    Status = "partial"     // a source, a model or a budget fell short; see Warnings
	NoEvidence Status = "no_evidence" // the research was done in full, and found nothing
)

// A Tally counts the cited evidence.
type Tally struct {
	Papers int `json:"papers"`
	// Studies counts original studies, in people or on data, with a result on the question.
	// Papers on one registered trial count once.
	Studies      int `json:"studies"`
	AbstractOnly int `json:"abstract_only"`
	// Disagree is set if some studies' closest findings are a difference and others' are none.
	Disagree bool `json:"disagree"`
}

// A Section is sentences under a heading.
type Section struct {
	Heading   string      `json:"heading"`
	Kind      SectionKind `json:"kind,omitempty"`
	Sentences []Sentence  `json:"sentences"`
}

// A Sentence is a statement with at least one citation.
type Sentence struct {
	Text      string     `json:"text"`
	Citations []Citation `json:"citations"`
	Standing  Standing   `json:"standing"`
}

// Standing says what is known of whether a sentence follows from its evidence.
type Standing string

// The standings. All have passed the gate.
const (
	Quoted    Standing = "quote"     // the paper's own words
	Supported Standing = "supported" // written, and supported in a model's judgement
	Unjudged  Standing = "unjudged"  // written, and not judged
)

// A Citation is a passage, and where to find it.
type Citation struct {
	citations.Passage
	URL string `json:"url,omitempty"`
}

// A Study is a row in the table of studies: one piece of research and the cited papers on it.
type Study struct {
	Papers   []string  `json:"papers"`
	Registry []string  `json:"registry"`
	Kind     PaperKind `json:"kind"`
	Design   Cell      `json:"design"`
	// Population is the data, for a computational paper.
	Population Cell `json:"population"`
	Size       Cell `json:"size"`
	// Result is the study's finding that is closest to the question.
	Result Cell `json:"result"`
	// Direction is that of Result, as in [citations.Passage]. Both are empty for a study with no result on the question.
	Direction citations.Direction `json:"direction"`
	// Metrics and Baselines describe a computational paper.
	Metrics   []string `json:"metrics"`
	Baselines []string `json:"baselines"`
}

// A Cell is an entry in the table of studies. It is empty if nothing is known.
// One with no citation was read from the paper by rules.
type Cell struct {
	Text      string     `json:"text"`
	Citations []Citation `json:"citations"`
}

// A Gap is something asked that the review does not answer.
type Gap struct {
	Topic  string `json:"topic"`
	Reason string `json:"reason"`
}

// A Warning is a way in which the research fell short of its plan.
type Warning struct {
	Kind WarningKind `json:"kind"`
	Text string      `json:"text"`
}

// WarningKind tells the ways of falling short apart.
type WarningKind string

// The kinds of warning.
const (
	SourceFailed WarningKind = "source_failed"
	FetchFailed  WarningKind = "fetch_failed"
	FileUnread   WarningKind = "file_unread" // a paper or an export of the user's is broken
	ModelFailed  WarningKind = "model_failed"
	LimitReached WarningKind = "limit_reached"
)

// A Paper is a paper's record, and how the run read it. It holds none of the paper's text
// but its statements on funding and conflicts.
type Paper struct {
	sources.Paper
	Kind PaperKind `json:"kind"`
	// Read is empty for a paper that was not read.
	Read     Extent   `json:"read,omitempty"`
	Registry []string `json:"registry,omitempty"`
}

// A PaperKind says what sort of paper or study this is, as rules read it.
type PaperKind string

// The kinds of paper.
const (
	KindStudy      PaperKind = "study" // original research, in people or on data
	KindReview     PaperKind = "review"
	KindComment    PaperKind = "comment"
	KindAnimal     PaperKind = "animal" // in animals or in vitro
	KindCaseReport PaperKind = "case report"
	KindProtocol   PaperKind = "protocol" // a plan, with no results
)

// An Extent says that a paper was read in full, or why only its abstract was.
type Extent string

// The extents.
const (
	ReadFullText Extent = "full_text"
	ReadNotOpen  Extent = "not_open" // the source has only the record
	ReadCapped   Extent = "capped"   // the run had had its share of slow full texts
	ReadFailed   Extent = "failed"   // the source failed to give the text
)

// A SearchLog is the account of a search that a methods section needs.
type SearchLog struct {
	Date    string        `json:"date"` // YYYY-MM-DD, in UTC
	Queries []SearchEntry `json:"queries"`
	// Found counts the records taken from the sources, and Merged the duplicates among them.
	// The rest were Screened, and each of those was excluded for a reason, or cited.
	// From Screened on, the versions of one paper count once.
	Found    int         `json:"found"`
	Merged   int         `json:"merged"`
	Screened int         `json:"screened"`
	Excluded []Exclusion `json:"excluded"`
	Read     int         `json:"read"`
	Cited    int         `json:"cited"`
	// Decisions says of each paper that was chosen or read why it was, or was not, cited.
	Decisions []Decision `json:"decisions"`
	// Included says the same of each paper in [Request.Include], found or not.
	Included []Decision `json:"included"`
}

// A SearchEntry is one request to one source.
type SearchEntry struct {
	Source string `json:"source"`
	Query  string `json:"query"`
	// Sent is the query in the source's own syntax.
	Sent string `json:"sent"`
	// Hits counts all that matched, and Taken the records that the run took, within its years.
	Hits  int    `json:"hits"`
	Taken int    `json:"taken"`
	Error string `json:"error,omitempty"`
}

// An Exclusion counts the papers that were set aside for one reason.
type Exclusion struct {
	Reason string `json:"reason"`
	Papers int    `json:"papers"`
}

// A Decision is what became of one paper.
type Decision struct {
	Paper  string `json:"paper"`
	Title  string `json:"title"`
	Cited  bool   `json:"cited"`
	Reason string `json:"reason"`
	// Screening is what screening said of a paper that was then set aside.
	Screening string `json:"screening,omitempty"`
}

// A GateLog counts what the gate stopped. The trace has the details.
type GateLog struct {
	// Drafts holds each draft that the gate was given, the first one first.
	Drafts []DraftCheck `json:"drafts"`
	// Dropped and Replaced count the last draft's sentences that were left out, or gave way to a quote.
	Dropped  int `json:"dropped"`
	Replaced int `json:"replaced"`
}

// A DraftCheck counts one draft's sentences, those stopped, and those with each fault.
type DraftCheck struct {
	Sentences int                     `json:"sentences"`
	Stopped   int                     `json:"stopped"`
	Faults    map[citations.Fault]int `json:"faults"`
}
