package pdf

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"litreview/internal/pdf/pdftest"
	"litreview/sources"
)

const roman, bold, italic = pdftest.Roman, pdftest.Bold, pdftest.Italic

var draw = pdftest.Text

func parse(t *testing.T, pages ...string) sources.Paper {
	t.Helper()
	p, err := reader.Parse(t.Context(), pdftest.File(pages...))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// outline writes sections as lines, with their depth, kind and pages.
func outline(sections []sources.Section, marks string) (lines []string) {
	for _, s := range sections {
		lines = append(lines, fmt.Sprintf("%s %s <%s>", marks, s.Title, s.Kind))
		for _, b := range s.Blocks {
			text := b.Text
			if at := b.Break.Offset; at > 0 {
				text = fmt.Sprintf("%s{%d}%s", text[:at], b.Break.Page, text[at:])
			}
			lines = append(lines, fmt.Sprintf("{%d}%s %s", b.Page, b.Label, text))
		}
		lines = append(lines, outline(s.Sections, marks+"#")...)
	}
	return lines
}

func frame(number int) string {
	return draw(roman, 8, 60, 40, "Journal of Examples 2021, volume 4") + draw(roman, 8, 300, 760, strconv.Itoa(100+number))
}

func TestTwoColumns(t *testing.T) {
	left := draw(bold, 12, 60, 260, "Introduction") + draw(roman, 10, 60, 280,
		"Tea is drunk in the evening by many people who sleep",
		"badly.^1,2^ Earlier trials (doi:10.1000/cited) gave no de\256nite",
		"answer, and none of them was placebo-controlled. We as-",
		"sessed its effect on sleep in a double-blind and placebo-",
		"controlled trial that ran through one whole winter in the")
	right := draw(roman, 10, 320, 260, "harbour towns of the north, where the nights are longest.") +
		draw(bold, 12, 320, 290, "Methods") + draw(italic, 10, 320, 310, "Brewing") + draw(roman, 10, 320, 326,
		"Each cup held 10^7^ particles of leaf and was left to stand",
		"for five minutes before the nurse on duty carried it to the")
	first := frame(1) + draw(bold, 18, 60, 90, "Evening tea and sleep in", "harbour towns") +
		draw(roman, 11, 60, 135, "Example Trial Group") + draw(roman, 8, 60, 150, "DOI: 10.1000/Own.7") +
		draw(bold, 10, 60, 180, "Abstract") + draw(roman, 9, 60, 195,
		"Background: Tea may change how long people sleep at night. Results: In this trial it added twelve minutes.") +
		right + left
	second := frame(2) + draw(bold, 9, 60, 100, "Table 1. Sleep by group") +
		draw(bold, 9, 60, 120, "Group") + draw(bold, 9, 200, 120, "Minutes") + draw(roman, 10, 60, 134, "Tea") + draw(roman, 10, 200, 134, "412") +
		draw(roman, 10, 60, 200, "ward, where it was drunk within the following half hour.") +
		draw(bold, 12, 60, 230, "Funding") + draw(roman, 10, 60, 250, "The Example Fund paid for all of the tea.") +
		draw(bold, 12, 60, 280, "References") + draw(roman, 10, 60, 300, "1. Example Group. An older trial of tea. 2019. doi:10.1000/older")
	p := parse(t, first, second)

	want := []string{
		"> Background <introduction>", "{1} Tea may change how long people sleep at night.",
		"> Results <results>", "{1} In this trial it added twelve minutes.",
		"# Introduction <introduction>",
		"{1} Tea is drunk in the evening by many people who sleep badly.[1,2] Earlier trials (doi:10.1000/cited) gave no definite answer, " +
			"and none of them was placebo-controlled. We assessed its effect on sleep in a double-blind and placebo-controlled trial " +
			"that ran through one whole winter in the harbour towns of the north, where the nights are longest.",
		"# Methods <methods>", "## Brewing <>",
		"{1} Each cup held 10⁷ particles of leaf and was left to stand for five minutes before the nurse on duty carried it to the " +
			"{2}ward, where it was drunk within the following half hour.",
		"{2}Table 1 Sleep by group",
	}
	if diff := cmp.Diff(want, append(outline(p.Abstract, ">"), outline(p.Body, "#")...)); diff != "" {
		t.Error(diff)
	}
	if p.Title != "Evening tea and sleep in harbour towns" || p.ID != "doi:10.1000/own.7" || p.Year != 2021 ||
		p.Funding != "The Example Fund paid for all of the tea." || !p.Standing.Citable() {
		t.Errorf("got %q, %q, %d, %q, %+v", p.Title, p.ID, p.Year, p.Funding, p.Standing)
	}
}

func TestManuscriptWithLineNumbers(t *testing.T) {
	lines := []string{"Results", "Sleep was longer after tea than after water in the trial, which enrolled",
		"40 people in the first winter and went on to enrol a further group of", "41 people in the second winter, none of whom left before it had ended.",
		"Discussion", "The gain was small, and it may not matter to most of those who drink tea."}
	page := draw(bold, 14, 90, 100, "A manuscript on tea and sleep")
	for i, text := range lines {
		font := roman
		if !strings.Contains(text, " ") {
			font = bold
		}
		page += draw(roman, 12, 65, 150+24*float64(i), strconv.Itoa(11+i)) + draw(font, 12, 90, 150+24*float64(i), text)
	}
	want := []string{"# Results <results>", "{1} " + strings.Join(lines[1:4], " "), "# Discussion <discussion>", "{1} " + lines[5]}
	if diff := cmp.Diff(want, outline(parse(t, page).Body, "#")); diff != "" {
		t.Error(diff)
	}
}

func TestBoxInsideSentence(t *testing.T) {
	page := draw(bold, 16, 60, 100, "A trial of tea and sleep") + draw(bold, 12, 60, 150, "Results") +
		draw(roman, 10, 60, 170, "Those who drank tea in the evening slept for longer on", "most nights of the trial than did the other people, who") +
		draw(bold, 11, 60, 230, "Abbreviations") + draw(roman, 8, 60, 245, "TST is the total sleep time in one night.") +
		draw(roman, 10, 320, 150, "drank only water, and they woke less often before dawn.")
	got := sentences(parse(t, page).Body)
	if len(got) != 1 || !strings.Contains(got[0], "people, who drank only water") {
		t.Errorf("got %q", got)
	}
}

func TestRecord(t *testing.T) {
	body := draw(bold, 12, 60, 200, "Results") + draw(roman, 10, 60, 220,
		"One retracted trial (doi:10.1000/cited) was left out of this review, and", "the rest of them found that tea had no effect on the length of sleep.")
	heading := draw(bold, 16, 60, 100, "A review of tea and sleep")
	for name, c := range map[string]struct {
		page, id string
		standing sources.Standing
	}{
		"cited DOI":   {page: heading},
		"stamp":       {page: heading + pdftest.Slanted("RETRACTED ARTICLE"), standing: sources.Standing{Retracted: true}},
		"level stamp": {page: heading + draw(bold, 40, 60, 500, "RETRACTED"), standing: sources.Standing{Retracted: true}},
		"title":       {page: draw(bold, 16, 60, 100, "RETRACTED: A review of tea and sleep"), standing: sources.Standing{Retracted: true}},
		"notice":      {page: draw(bold, 16, 60, 100, "Retraction: A review of tea and sleep"), standing: sources.Standing{Notice: true}},
		"arXiv":       {heading + pdftest.Slanted("arXiv:2101.00001v2 [cs.CL] 3 Mar 2022"), "arXiv:2101.00001", sources.Standing{Preprint: true}},
	} {
		if p := parse(t, c.page+body); p.ID != c.id || p.Standing != c.standing || !strings.HasSuffix(p.Title, "A review of tea and sleep") {
			t.Errorf("%s: got %q, %q, %+v", name, p.Title, p.ID, p.Standing)
		}
	}
}

func TestEveryWordKeepsItsPage(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var all []line
		page := 1
		for range rapid.IntRange(1, 20).Draw(t, "lines") {
			page += rapid.IntRange(0, 2).Draw(t, "turns")
			all = append(all, line{page: page, text: fmt.Sprintf(rapid.SampledFrom([]string{"p%d", "p%d.", "P%d", "P%d."}).Draw(t, "form"), page)})
		}
		words := 0
		for _, b := range (vocabulary{}).join(all).blocks() {
			at := 0
			for w := range strings.SplitSeq(b.Text, " ") {
				page := b.Page
				if b.Break.Page != 0 && at >= b.Break.Offset {
					page = b.Break.Page
				}
				if w != all[words].text || page != all[words].page {
					t.Fatalf("%q is put on page %d in %+v", w, page, b)
				}
				at, words = at+len(w)+1, words+1
			}
		}
		if words != len(all) {
			t.Fatalf("%d of %d words are left", words, len(all))
		}
	})
}

// FuzzLayout scatters words over pages, four bytes a word.
func FuzzLayout(f *testing.F) {
	texts := []string{"Abstract", "Introduction", "References", "Keywords", "Results:", "tea was drunk by all of them at night.", "and the people in the long hyphen-",
		"Figure 1.", "1", "2.1", "•", "doi:10.1000/x", "", "Funding", "A Long Title Of Words", "-"}
	f.Add([]byte("\x0e\x00\x09\x03\x00\x00\x09\x01\x05\x00\x04\x00\x01\x00\x09\x01\x06\x00\x04\x00\x05\x00\xff\x00"))
	f.Fuzz(func(t *testing.T, data []byte) {
		doc, y := document{pages: []page{{bottom: 792}}}, 0.0
		for b := range slices.Chunk(data[:len(data)/4*4], 4) {
			if y += 3 * float64(b[2]); y > 792 {
				doc.pages, y = append(doc.pages, page{bottom: 792}), 100
			}
			text, x, last := texts[int(b[0])%len(texts)], 2*float64(b[1]), &doc.pages[len(doc.pages)-1]
			set := style{font: strconv.Itoa(int(b[3] % 2)), bold: b[3]%2 == 1, size: float64((10 + b[3]/2) % 24)}
			last.words = append(last.words, word{text: text, x0: x, x1: x + 5*float64(len(text)), y: y, style: set, spaced: true})
		}
		p, _ := doc.paper(t.Context())
		for _, s := range flatten(slices.Concat(p.Abstract, p.Body)) {
			for _, b := range s.Blocks {
				if b.Page < 1 || b.Page > len(doc.pages) || b.Break.Offset > len(b.Text) {
					t.Errorf("got %+v", b)
				}
			}
		}
	})
}
