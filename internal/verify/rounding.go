package verify

import (
	"math"
	"strconv"
	"strings"

	"litreview/internal/quantity"
)

// roundsTo reports whether a paper's number is a writer's, or becomes it when rounded to two or more digits.
func roundsTo(exact, written string) bool {
	if exact == written {
		return true
	}
	_, decimals, _ := strings.Cut(written, ".")
	_, exactDecimals, _ := strings.Cut(exact, ".")
	if len(exactDecimals) <= len(decimals) || len(strings.TrimLeft(strings.ReplaceAll(written, ".", ""), "0")) < 2 {
		return false
	}
	value, err := strconv.ParseFloat(exact, 64)
	return err == nil && isNear(value, written, 0)
}

// isNear reports whether value is a written number to its last digit, or within a share of it.
func isNear(value float64, written string, slack float64) bool {
	want, err := strconv.ParseFloat(written, 64)
	_, decimals, _ := strings.Cut(written, ".")
	return err == nil && math.Abs(value-want) <= max(0.5001*math.Pow(10, -float64(len(decimals))), slack*want)
}

// derivation says how a writer may have worked a number out from the closest passages, or returns "".
func (c *claimCheck) derivation(f figure) string {
	if f.Bound != 0 { // a statistic is copied, not worked out
		return ""
	}
	slack := 0.0
	if f.at > 0 && hedge().MatchString(" "+f.tokens[f.at-1]+" ") {
		slack = 0.1
	}
	for _, m := range c.ranked[:min(len(c.ranked), 2)] {
		all := m.quantities()
		for i, a := range all {
			x, _ := strconv.ParseFloat(a.Value, 64)
			isPercent := f.Unit == quantity.Percent
			switch {
			case (a.Unit == quantity.Percent) == isPercent && a.Value != f.Value && isNear(x, f.Value, slack):
				return "a rounding of " + a.Text
			case isPercent && a.Unit == "" && x > 0 && x < 3 && (isNear(100*math.Abs(1-x), f.Value, 0) || isNear(100*x, f.Value, 0)):
				return "worked out from " + a.Text
			}
			for _, b := range all[i+1 : min(len(all), i+3)] {
				y, _ := strconv.ParseFloat(b.Value, 64)
				alike := a.Unit == b.Unit || a.Unit == "" || b.Unit == ""
				isShare := isPercent && a.Unit != quantity.Percent && x < y && x == math.Trunc(x) && isNear(100*x/y, f.Value, 0)
				if isShare || alike && (isNear(x+y, f.Value, 0) || isNear(math.Abs(x-y), f.Value, 0)) && (!isPercent || a.Unit == quantity.Percent) {
					return "worked out from " + a.Text + " and " + b.Text
				}
			}
		}
	}
	return ""
}
