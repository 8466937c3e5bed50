package bench

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"litreview/review"
)

// ErrIncomparable matches the error of comparing results that did not measure the same thing.
var ErrIncomparable = errors.New("the results cannot be compared")

// A Comparison is how the figures moved from one bench to another.
type Comparison struct {
	Regressions  []Change `json:"regressions"`
	Improvements []Change `json:"improvements"`
	// Notes name the settings that differ, and the figures that only the older bench has.
	Notes []string `json:"notes"`
}

// A Change is a figure that moved in one mode.
type Change struct {
	Mode   string   `json:"mode"`
	Figure string   `json:"figure"`
	Old    Estimate `json:"old"`
	New    Estimate `json:"new"`
}

// Compare returns the figures, time apart, that moved by more than both intervals and the tolerance:
// a difference for a share, and a fraction of the old value for a mean. It refuses results
// from different cases, and newer ones that lack a mode of the older.
func Compare(older, newer *Results, tolerance float64) (Comparison, error) {
	c := Comparison{Regressions: []Change{}, Improvements: []Change{}, Notes: []string{}}
	if !(tolerance >= 0) || math.IsInf(tolerance, 1) { // under NaN, nothing would ever regress
		return c, fmt.Errorf("%w: the tolerance is %v: give a number from 0 up", review.ErrInvalid, tolerance)
	}
	if older.CasesSHA256 != newer.CasesSHA256 {
		return c, fmt.Errorf("%w: they are from different cases (%d with SHA-256 %.12s, and %d with %.12s); run both on the same ones",
			ErrIncomparable, len(older.Cases), older.CasesSHA256, len(newer.Cases), newer.CasesSHA256)
	}
	if digest(older.Settings.portable()) != digest(newer.Settings.portable()) {
		c.Notes = append(c.Notes, "the two were run with different models, sources or limits")
	}
	for _, before := range older.Modes {
		i := slices.IndexFunc(newer.Modes, func(s Summary) bool { return s.Mode == before.Mode })
		if i < 0 {
			return c, fmt.Errorf("%w: the newer did not run the mode %q", ErrIncomparable, before.Mode)
		}
		for _, f := range Figures() {
			was, measured := before.Figures[f.Name]
			if !measured || f.Name == seconds {
				continue
			}
			is, measured := newer.Modes[i].Figures[f.Name]
			slack := tolerance
			if !f.Share {
				slack *= was.Value
			}
			switch change := (Change{before.Mode, f.Name, was, is}); {
			case !measured:
				c.Notes = append(c.Notes, fmt.Sprintf("%s: %s is no longer measured", before.Mode, f.Name))
			case rounded(lead(f, was, is)) > slack:
				c.Regressions = append(c.Regressions, change)
			case rounded(lead(f, is, was)) > slack:
				c.Improvements = append(c.Improvements, change)
			}
		}
	}
	return c, nil
}

// portable returns the settings without the caller's notes, which name one machine's paths and addresses.
func (s Settings) portable() Settings {
	s.Request.Notes = nil
	return s
}
