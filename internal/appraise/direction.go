package appraise

// A Direction is the way that a finding points.
type Direction string

// The directions. Higher and Lower are said of the outcome in the treated group,
// and say nothing of whether that is good.
const (
	Higher       Direction = "higher"
	Lower        Direction = "lower"
	Differs      Direction = "differs" // a clear difference whose sign cannot be told
	NoDifference Direction = "no significant difference"
	Unclear      Direction = "unclear"
)

// DirectionOf reads the direction of the finding that text states.
func DirectionOf(text string) Direction { return directionOf(tokenize(text, nil)) }

func directionOf(p passage) Direction {
	switch c := directionBook().cues(p); {
	case c.has(null):
		return NoDifference
	case c.has(affirmed):
		return Differs
	}
	return Unclear
}
