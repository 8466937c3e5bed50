package pdf

import (
	"slices"
	"strings"
	"testing"

	"litreview/internal/pdf/pdftest"
	"litreview/sources"
)

func authorList(authors []sources.Author) string {
	var list []string
	for _, a := range authors {
		list = append(list, a.Family+", "+a.Given)
	}
	return strings.Join(list, "; ")
}

func TestAuthorsAreReadOnlyWhereSure(t *testing.T) {
	const address = "Department of Lamps, Northmere"
	under := func(text string) string { return draw(italic, 8, 60, 150, text) }
	for _, c := range []struct{ byline, below, stated, want string }{
		{"Ada J. Berg^1,2^, Tom van der Meer^2^ and Li Wu*", "", "", "Berg, Ada J.; van der Meer, Tom; Wu, Li"},
		{"Ada Berg, MD, PhD; Sean O'Neill-Ray, MSc", under(address), "", "Berg, Ada; O’Neill-Ray, Sean"},
		{"Ada Berg, Tom Meer and Li\nWu", under(address), "", "Berg, Ada; Meer, Tom; Wu, Li"},
		{"Ada Berg^1^\nLi Wu^3^", draw(bold, 11, 300, 115, "Tom Meer^2^"), "", "Berg, Ada; Meer, Tom; Wu, Li"},
		{"Ada Berg and Tom Meer", "", "Berg, Ada", "Berg, Ada; Meer, Tom"},
		{"Ada Berg and Tom Meer", "", "Typesetter Three", ""},
		{"Harbour Towns", under(address), "", ""},
		{"A Randomised Trial", under(address), "", ""},
		{"Northern Perspectives", under("Ada Berg, " + address), "", ""},
		{"Ada Berg\nVessary Works", under("ada@example.org"), "", ""},
		{"Ada Berg\nVessary", under("ada@example.org"), "", ""},
		{"Berg A, Meer T", under(address), "", ""},
		{"Ada Berg^1^, for the Tea Study Group", under(address), "", ""},
		{"Ada Berg^1^", under(address) + draw(bold, 11, 60, 175, "Tom Meer^2^"), "", ""},
		{address, "", "Ada Berg", ""},
	} {
		page := draw(bold, 18, 60, 80, "Evening tea and sleep in the north") + draw(bold, 11, 60, 115, strings.Split(c.byline, "\n")...) + c.below +
			draw(bold, 12, 60, 210, "Introduction") +
			draw(roman, 10, 60, 230, slices.Repeat([]string{"Tea is drunk in the harbour towns by many people who sleep badly."}, 8)...)
		p, err := reader.Parse(t.Context(), pdftest.FileBy(c.stated, page))
		if got := authorList(p.Authors); err != nil || got != c.want {
			t.Errorf("%q gives %q, %v; want %q", c.byline, got, err, c.want)
		}
	}
}

func TestLooseAccentsJoinTheirLetters(t *testing.T) {
	if got, ok := readName([]string{"Mar´ıa", "Koˇsi´c"}, nil); !ok || got != (sources.Author{Given: "María", Family: "Košić"}) {
		t.Errorf("got %+v, %t", got, ok)
	}
}
