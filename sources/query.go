package sources

// A Query is a search in no source's syntax. A paper matches if it matches
// every concept, none of those excluded, and the years.
type Query struct {
	Concepts []Concept
	Exclude  []Concept
	// Since and Until bound the year of publication, both included. Zero is no bound.
	Since, Until int
}

// A Concept is one idea. It matches if any of its terms does.
type Concept struct {
	// Terms are words or phrases. A single word that ends in "*" matches any ending.
	Terms []string
	Field Field
}

// Field is the part of a paper in which a concept is looked for.
type Field string

// The fields. A source that cannot search full text searches all that it has.
const (
	TitleAbstract Field = ""
	Title         Field = "title"
	FullText      Field = "text"
)
