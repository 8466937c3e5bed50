// Package quantity finds the numbers in scientific prose, with enough of their
// meaning to tell whether one text's number stands in another.
package quantity

import (
	"slices"
	"strings"
)

// A Quantity is a number as a text uses it.
type Quantity struct {
	Text string // as written, for messages
	// Value is the number without its sign, in one spelling: "1200", "0.88", "10^7", "1/3".
	Value    string
	Negative bool
	// Unit is a measure such as "%" or "mg", [Count] before any other noun, or empty.
	Unit string
	// Bound is '<', '>' or '=' if such a sign stands before the number.
	Bound byte
	// IsYear is set for a number that reads as a date: "in 2018", "a 2018 trial", but not "2018 patients".
	IsYear bool
}

// Count is the unit of a number of things: "12 patients".
const Count = "count"

// Percent is the unit of "12%" and "twelve per cent".
const Percent = "%"

// Class is the unit of a number that names a kind: "type 2", "phase III".
const Class = "class"

const (
	level     = "level" // of confidence: the 95 of "95% CI"
	half      = "1/2"
	fold      = "fold"
	occasions = "次" // "times", or a count of events
)

// A Reading is what a text says in figures.
type Reading struct {
	Quantities []Quantity
	// Names holds the words with digits in them, folded: "il6" for "IL-6".
	Names []string
	// Markers holds the bracketed reference numbers, such as "[13]", without spaces.
	Markers []string
}

// Holds reports whether the reading gives a writer the right to use q.
// With unsigned set, a negative number also licenses its size, as in "fell by 3".
func (r Reading) Holds(q Quantity, unsigned bool) bool {
	return slices.ContainsFunc(r.Quantities, func(have Quantity) bool {
		sameSign := have.Negative == q.Negative || have.Negative && unsigned
		sameBound := have.Bound == q.Bound || have.Bound == 0 || q.Bound == 0
		if have.Value == "50" && have.Unit == Percent && q.Value == half {
			return true
		}
		return have.Value == q.Value && sameSign && sameBound && unitsAgree(have.Unit, q.Unit)
	})
}

// unitsAgree lets a bare number stand for any measure but a percentage, whose
// sign papers do not leave out. A level of confidence or a class stands for nothing else.
func unitsAgree(have, want string) bool {
	switch {
	case have == want:
		return true
	case have == level, want == level:
		return have == Percent
	case have == Class:
		return want == ""
	case want == occasions && have != "":
		return have == fold || have == Count
	}
	return want == "" || have == "" && want != Percent
}

// canonical spells a number without separators or needless zeros.
func canonical(whole, fraction string) string {
	whole = strings.TrimLeft(whole, "0")
	if whole == "" {
		whole = "0"
	}
	if fraction = strings.TrimRight(fraction, "0"); fraction != "" {
		return whole + "." + fraction
	}
	return whole
}

// scaled returns a canonical number times a power of ten.
func scaled(value string, power int) string {
	if strings.ContainsAny(value, "^/") {
		return value
	}
	whole, fraction, _ := strings.Cut(value, ".")
	fraction += strings.Repeat("0", power)
	return canonical(whole+fraction[:power], fraction[power:])
}
