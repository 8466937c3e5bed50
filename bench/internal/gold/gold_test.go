package gold

import (
	"strings"
	"testing"
)

func TestIsEvidence(t *testing.T) {
	const twenty = "a b c d e f g h i j k l m n o p q r s t"
	const filler = " x x x x x x x x x x"
	for _, test := range []struct {
		quote, span string
		want        bool
	}{
		{"Load fell to 2.4×10⁵ (P = 0.03).", "load fell to 2.4 x105, p=0.03", false},
		{"Load fell to 2.4×10⁵ (P = 0.03).", "load fell to 2.4 × 105, p=0.03", true},
		{"a b c d e f g h i j k l" + filler, twenty, true},
		{"a b c d e f g h i j k" + filler, twenty, false},
		{"a b c d e f g h", twenty, true},
		{"a b c d e f g", twenty, false},
		{twenty + strings.Repeat(filler, 10), twenty, true},
		{twenty + strings.Repeat(filler, 10) + " x", twenty, false},
	} {
		if got := IsEvidence(test.quote, []string{"nothing alike", test.span}); got != test.want {
			t.Errorf("IsEvidence(%q, %q) is %t", test.quote, test.span, got)
		}
	}
}
