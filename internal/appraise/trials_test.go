package appraise_test

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"litreview/internal/appraise"
	"litreview/internal/testenv"
)

// A trial is a question with the direction and the evidence that doctors marked.
type trial struct {
	Paper     string   `json:"paper"`
	Direction string   `json:"direction"`
	Evidence  []string `json:"evidence"`
}

func readLines[T any](tb testing.TB, name string) []T {
	tb.Helper()
	data, err := os.ReadFile(testenv.Shared(tb, "data", name))
	if err != nil {
		tb.Fatal(err)
	}
	var all []T
	for line := range strings.Lines(string(data)) {
		var one T
		if err := json.Unmarshal([]byte(line), &one); err != nil {
			tb.Fatal(err)
		}
		all = append(all, one)
	}
	return all
}

// A share counts how often something held.
type share struct{ held, of int }

func (s *share) add(held bool) {
	s.of++
	if held {
		s.held++
	}
}

func (s share) atLeast(t *testing.T, name string, floor float64) {
	t.Helper()
	got := float64(s.held) / float64(s.of)
	t.Logf("%s: %.3f (%d of %d)", name, got, s.held, s.of)
	if s.of == 0 || got < floor {
		t.Errorf("%s is below %.2f", name, floor)
	}
}

// The rules were developed on the even lines, counted from 0. The odd lines are held out.
func TestDirectionAgreesWithDoctors(t *testing.T) {
	trials := readLines[trial](t, "trials.jsonl")
	for half, name := range []string{"development", "held out"} {
		t.Run(name, func(t *testing.T) {
			var decided, right, rightSign share
			for i := half; i < len(trials); i += 2 {
				want := trials[i].Direction
				got := appraise.DirectionOf(strings.Join(trials[i].Evidence, " "))
				decided.add(got != appraise.Unclear)
				if got != appraise.Unclear {
					right.add((got == appraise.NoDifference) == (want == "no difference"))
				}
				if got == appraise.Higher || got == appraise.Lower {
					rightSign.add(got == appraise.Higher && want == "increased" || got == appraise.Lower && want == "decreased")
				}
			}
			decided.atLeast(t, "decided", 0.88)
			right.atLeast(t, "difference told from none", 0.95)
			rightSign.atLeast(t, "higher told from lower", 0.85)
		})
	}
}
