package verify_test

import (
	"strings"
	"testing"

	"litreview/internal/verify"
	"litreview/sources"
)

// teaShelf holds two invented papers.
func teaShelf() shelf {
	paper := func(id, author, title string, blocks ...sources.Block) sources.Paper {
		return sources.Paper{
			ID: id, IDs: sources.IDs{PMCID: id}, Title: title, Authors: []sources.Author{{Family: author}}, Year: 2004, Venue: "Journal of Tea Research",
			HasFullText: true, Body: []sources.Section{{Title: "Results", Blocks: blocks}},
		}
	}
	row := func(label, tea, water string) sources.Row {
		return sources.Row{Cells: []sources.Cell{{Text: label}, {Header: "Tea (n = 20)", Text: tea}, {Header: "Water (n = 20)", Text: water}}}
	}
	return shelf{
		paper("PMC1", "Aldér", "Effects of green tea on post-operative sleep, appetite, mood, memory and wound healing in older sheep",
			sources.Block{Text: "Green tea was tested in 40 sheep after surgery. Each had 8 mg of leaf for 5 days. The barn had 77 windows."},
			sources.Block{Label: "Table 1", Text: "Signs in sheep.", Table: &sources.Table{Rows: []sources.Row{row("Pulse, bpm", "182", "150"), row("COLIC, n", "12", "13")}}}),
		paper("PMC2", "Birch", "Coffee and waking in adults",
			sources.Block{Text: "Coffee was tested in 20,536 adults, who had 40 mg of coffee daily."}),
	}
}

type statusCase struct {
	text   string
	want   verify.Status
	detail string
}

func (c statusCase) check(t *testing.T, text string) {
	t.Helper()
	audit := teaShelf().audit(t, text)
	if got := show(audit); len(audit.Claims) != 1 || audit.Claims[0].Status != c.want || !strings.Contains(got, c.detail) {
		t.Errorf("%s\nwant %s and %q:\n%s", c.text, c.want, c.detail, got)
	}
}

func TestEntries(t *testing.T) {
	title := teaShelf()[0].Title
	entry := func(old, with string) string {
		return "Alder A, Elm B. " + strings.Replace(title, old, with, 1) + ". J Tea Res. 2004;8:1-9. PMC1"
	}
	for _, c := range []statusCase{
		{entry("", ""), verify.Unjudged, "the title matches"},
		{entry("post-operative", "postoperative"), verify.Unjudged, "the title matches"},
		{"A. Alder, B. Elm, " + title + ", J. Tea Res. 8 (2005) 1. PMC1", verify.Unjudged, "the title matches"},
		{"Alder A, Elm B: " + title + ". J Tea Res 2004, 8:1-9. PMC1", verify.Unjudged, "the title matches"},
		{"Alder A (2004) " + title + " J Tea Res PMC1", verify.Unjudged, "the title matches"},
		{title + " | Tea Online | Full Text. PMC1", verify.Unjudged, "the title matches"},
		{entry("sheep", "children"), verify.Unchecked, "only in part"},
		{entry("green", "black"), verify.Unchecked, "only in part"},
		{entry("Effects", "No effects"), verify.Unchecked, "only in part"},
		{entry("sheep", "sheep and goats"), verify.Unchecked, "only in part"},
		{strings.TrimSuffix(entry("sheep", "children"), "PMC1"), verify.Unchecked, "only in part"},
		{entry(title, "Calcium and hip fractures in women"), verify.Faulty, "does not match"},
		{"Smith J, Jones K. " + title + ". N Engl J Med. 2021;384:1-10. PMC1", verify.Faulty, "neither the first author nor the year"},
		{"Smith J, Jones K. " + title + ". J Tea Res. 2004;8:1-9. PMC1", verify.Unchecked, "not the first author"},
		{"Smith J, Jones K. N Engl J Med. 2021;384:1-10. PMC1", verify.Faulty, "neither the first author nor the year"},
		{"Alder A. " + title + ". J Tea Res. 2014;8:1-9. PMC1", verify.Unjudged, "the year differs"},
		{"[PDF] Effects of green tea on post-op... https://europepmc.org/article/PMC/PMC1", verify.Unjudged, "shortened form"},
		{"Effects of green tea on ... - NCBI, accessed May 3, 2025, https://europepmc.org/article/PMC/PMC1", verify.Unjudged, "shortened form"},
		{"Effects of black tea on ..., accessed May 3, 2025, https://europepmc.org/article/PMC/PMC1", verify.Unchecked, "PMC1 is"},
		{"europepmc.org, accessed May 3, 2025, https://europepmc.org/article/PMC/PMC1", verify.Unjudged, ""},
		{"[Tea sleep trial](https://europepmc.org/article/PMC/PMC1)", verify.Unchecked, "may describe"},
		{"[Calcium and hip fractures in young women](https://europepmc.org/article/PMC/PMC1)", verify.Faulty, "does not match"},
		{"**Alder et al. (2004)** – Small RCT showing no benefit at all. PMC1", verify.Unchecked, "may describe"},
	} {
		c.check(t, "Green tea was tested [1].\n\n## References\n\n1. "+c.text)
	}
}

func TestInlineBylines(t *testing.T) {
	for _, c := range []statusCase{
		{"Smith et al. (2021, NEJM; PMC1) tested tea.", verify.Faulty, "neither the first author nor the year"},
		{"Tea was tested (Smith et al., 2021, PMC1).", verify.Faulty, "neither the first author nor the year"},
		{"Tea was tested ([Smith et al., 2021](https://europepmc.org/article/PMC/PMC1)).", verify.Faulty, "neither the first author nor the year"},
		{"Smith et al. (2021) tested tea (PMC1).", verify.Unchecked, "not the first author"},
		{"Alder et al. (2004, J Tea Res; PMC1) tested tea.", verify.Unjudged, ""},
		{"The Tea Trial (2004; PMC1) tested tea.", verify.Unjudged, ""},
	} {
		c.check(t, c.text)
	}
}

func TestNumbersNeedTheirContext(t *testing.T) {
	for _, c := range []statusCase{
		{"The green tea trial enrolled 40 sheep (PMC1).", verify.Unjudged, `"40"`},
		{"Alder studied 182 sheep (PMC1).", verify.Unchecked, "something else"},
		{"Alder studied 77 sheep (PMC1).", verify.Unchecked, "something else"},
		{"Sheep were watched for 150 days (PMC1).", verify.Unchecked, "something else"},
		{"The pulse of the sheep was 182 bpm on tea (PMC1).", verify.Unjudged, `"182`},
		{"Colic struck 12 sheep on tea (PMC1).", verify.Unjudged, `"12"`},
		{"Tea was given to 12 (PMC1).", verify.Unchecked, "something else"},
		{"Colic struck 13% on tea (PMC1).", verify.Unchecked, "something else"},
		{"The leaf was given to 8 farmers (PMC1).", verify.Unchecked, "something else"},
		{"Tea was tested in 40 sheep (PMC1), and coffee in 20,536 (PMC2).", verify.Unjudged, `"20,536" stands in PMC2`},
		{"Alder (PMC1) tested tea in 40 sheep, while Birch (PMC2) tested coffee in 20,536 adults.", verify.Unjudged, `"40" stands in PMC1`},
		{"Tea was studied among 20,536 adults (PMC1), and coffee among 40 (PMC2).", verify.Unchecked, `not checked: "40"`},
		{"Tea was studied among 20,536 adults (PMC1), and so was coffee (PMC2).", verify.Unchecked, "its clause cites"},
		{"About 20 500 adults had coffee (PMC2).", verify.Unchecked, "rounding"},
		{"About 20\u202f500 adults had coffee (PMC2).", verify.Unchecked, "rounding"},
	} {
		c.check(t, c.text)
	}
}
