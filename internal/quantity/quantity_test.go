package quantity

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// brief writes a reading as "value:unit" for each quantity, then its names and markers.
func brief(r Reading) string {
	var parts []string
	for _, q := range r.Quantities {
		part := strings.TrimSuffix(q.Value+":"+q.Unit, ":")
		if q.Negative {
			part = "-" + part
		}
		parts = append(parts, strings.Trim(string(q.Bound), "\x00")+part)
	}
	return strings.Join(slices.Concat(parts, r.Names, r.Markers), " ")
}

var readings = map[string]string{
	"1,200 adults and 0·880":             "1200:count 0.88",
	"−1.5 days (95% CI −1.9 to −1.1)":    "-1.5:day 95:level -1.9 -1.1",
	"3–5 mg, p ≤ .05":                    "3:mg 5:mg <0.05",
	"groups 1,3,7":                       "1 3 7",
	"IL-6 [13] in Figures 2":             "fig2 il6 [13]",
	"2.4×10⁵ per mm³ in trials¹²":        "2.4 10^5 [12]",
	"twenty-six per cent, threefold":     "26:% 3:fold",
	"one of the two arms":                "",
	"two-thirds of 1.5 million patients": "2/3 1500000:count",
	"a million":                          "1000000",
	"stage IV on day 3":                  "4:class 3:day",
	"三百二十名患者，二〇一八年，五千克，3个百分点": "320:count 2018:year 5:kg 3:%",
}

func TestRead(t *testing.T) {
	for text, want := range readings {
		if got := brief(Read(text)); got != want {
			t.Errorf("Read(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestEverySpellingOfANumberHoldsItAndNoOther(t *testing.T) {
	spell := func(t *rapid.T, whole, hundredths int) string {
		text := fmt.Sprint(whole)
		if whole >= 1000 && rapid.Bool().Draw(t, "grouped") {
			text = fmt.Sprintf("%d,%03d", whole/1000, whole%1000)
		}
		text += fmt.Sprintf("%s%02d", rapid.SampledFrom([]string{".", "·"}).Draw(t, "point"), hundredths)
		zero := rapid.SampledFrom([]rune{'0', '０', '٠'}).Draw(t, "script")
		return "It was " + strings.Map(func(r rune) rune {
			if isDigit(r) {
				return zero + r - '0'
			}
			return r
		}, text) + " mg."
	}
	rapid.Check(t, func(t *rapid.T) {
		a, b := rapid.IntRange(0, 99_999_999).Draw(t, "a"), rapid.IntRange(-2, 2).Draw(t, "step")
		b = max(0, a+b)
		have, said := Read(spell(t, a/100, a%100)), Read(spell(t, b/100, b%100))
		if len(said.Quantities) != 1 || have.Holds(said.Quantities[0], true) != (a == b) {
			t.Fatalf("%q against %q", brief(said), brief(have))
		}
	})
}

func FuzzRead(f *testing.F) {
	for text := range readings {
		f.Add(text)
	}
	value := regexp.MustCompile(`^\d+(\.\d*[1-9]|\^[-^]*\d*|(\.\d+)?/\d+(\.\d+)?)?$`)
	f.Fuzz(func(t *testing.T, text string) {
		r := Read(text)
		for _, q := range r.Quantities {
			if !value.MatchString(q.Value) || q.Text == "" || !r.Holds(q, false) {
				t.Errorf("%q gives %+v", text, q)
			}
		}
	})
}
