package heading_test

import (
	"testing"

	"litreview/internal/heading"
	"litreview/sources"
)

func TestWithin(t *testing.T) {
	tests := []struct {
		parent sources.SectionKind
		title  string
		want   sources.SectionKind
	}{
		{"", "1. INTRODUCTION", sources.Introduction},
		{"", "Related Work", sources.Introduction},
		{"", "II. Patients & Methods", sources.Methods},
		{"", "Main outcome measures", sources.Methods},
		{"", "Results and discussion", sources.Results},
		{"", "Methods and findings", sources.Results},
		{"", "Interpretation", sources.Conclusion},
		{"", "Multi-objective search", ""},
		{"", "Summary of notation", ""},
		{sources.Methods, "Outcomes", ""},
		{sources.Methods, "Reporting of results", ""},
		{sources.Results, "Results", ""},
		{sources.Results, "Activity limitations", ""},
		{sources.Results, "Experimental setup", sources.Methods},
		{sources.Discussion, "Principal findings", ""},
		{sources.Discussion, "Strengths and weaknesses", sources.Limitations},
		{sources.Discussion, "Conclusions", sources.Conclusion},
		{sources.Appendix, "Limitations", sources.Limitations},
		{sources.Appendix, "Results", ""},
	}
	for _, tt := range tests {
		if got := heading.Within(tt.parent, tt.title); got != tt.want {
			t.Errorf("Within(%q, %q) = %q, want %q", tt.parent, tt.title, got, tt.want)
		}
	}
}

func TestMatterOf(t *testing.T) {
	for want, titles := range map[heading.Matter][]string{
		heading.Content:    {"", "Trial registration", "Reference standard", "Effect of funding on uptake", "Outcomes of interest", "Our contributions"},
		heading.Funding:    {"Funding", "Role of the funding source", "Financial support and sponsorship", "Sources of support"},
		heading.Conflicts:  {"Competing interests", "Conflict of Interest Statement", "Disclosures", "COI statement"},
		heading.References: {"7 References", "Bibliography", "Literature cited"},
		heading.Boilerplate: {"Acknowledgments", "Authors’ contributions", "List of abbreviations", "Pre-publication history",
			"Supporting Information", "Additional files", "Availability of data and materials", "Data sharing", "Publisher's note",
			"Keywords", "Glossary", "Footnotes", "Associated Data", "Open Access", "ORCID", "Disclaimer", "Peer review"},
	} {
		for _, title := range titles {
			if got := heading.MatterOf(title); got != want {
				t.Errorf("MatterOf(%q) = %d, want %d", title, got, want)
			}
		}
	}
}
