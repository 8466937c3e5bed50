package tools

import (
	"github.com/google/jsonschema-go/jsonschema"

	"litreview/internal/llm"
)

// A Spec is how a tool is offered to a model, in a tool loop or over MCP.
// Its words are sent with every turn, so they are few.
type Spec[Args any] struct{ Name, Description string }

// Schema returns the JSON schema of the tool's arguments, derived from their struct.
func (Spec[Args]) Schema() *jsonschema.Schema { return llm.SchemaFor[Args]() }

// The literature tools. No description names a real subject, since a small model would search for it.
var (
	SearchSpec   = Spec[SearchArgs]{"search", `Search titles and abstracts. All concepts must match, so take two or three from the question: (word* OR synonym) AND "a phrase"`}
	RelatedSpec  = Spec[PaperArgs]{"related", "List papers that a paper cites or is cited by."}
	OutlineSpec  = Spec[PaperArgs]{"outline", "List a paper's sections and tables."}
	ReadSpec     = Spec[ReadArgs]{"read", "Read one section of a paper."}
	EvidenceSpec = Spec[EvidenceArgs]{"find_evidence", "Find the papers' own results that are closest to a question in English."}
)

// SearchArgs holds a query in its text form.
type SearchArgs struct {
	Query string `json:"query"`
}

// PaperArgs names a paper.
type PaperArgs struct {
	Paper string `json:"paper"`
}

// ReadArgs names a section, and the passage of it to start at.
type ReadArgs struct {
	Paper   string `json:"paper"`
	Section string `json:"section"`
	Offset  int    `json:"offset,omitempty"`
}

// EvidenceArgs says what to look for, and in which papers.
type EvidenceArgs struct {
	Question string   `json:"question"`
	Papers   []string `json:"papers"`
}
