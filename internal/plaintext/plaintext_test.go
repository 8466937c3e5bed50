package plaintext

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"litreview/sources"
)

func outline(sections []sources.Section, marks string) (lines []string) {
	for _, s := range sections {
		lines = append(lines, fmt.Sprintf("%s %s <%s>", marks, s.Title, s.Kind))
		for _, b := range s.Blocks {
			if lines = append(lines, strings.TrimSpace(b.Label+" "+b.Text)); b.Table != nil {
				lines = append(lines, fmt.Sprint(b.Table.Rows))
			}
		}
		lines = append(lines, outline(s.Sections, marks+"#")...)
	}
	return lines
}

func describe(p sources.Paper) []string {
	return append(append([]string{p.Title, p.ID, p.Funding}, outline(p.Abstract, ">")...), outline(p.Body, "#")...)
}

const (
	brewed = "Each cup was brewed for five minutes in a pot of stoneware (doi:10.1000/cited). It was then left to cool."
	slept  = "Sleep was longer after tea than after water."
)

var forms = map[string]struct {
	read func(string) (sources.Paper, error)
	text string
}{
	"Markdown": {Markdown, "# Tea and *sleep*\n\nExample Trial Group\n\nDOI: 10.1000/Own\n\n## Abstract\n\nTea helped.\n\n## Methods\n\n### Brewing\n\n" + brewed +
		"\n\n```\ncode\n```\n\n## Results\n\n<!-- draft -->\n\nSleep was [longer](https://example.org) after ~~coffee~~ tea\nthan after water.\n\n" +
		"## Funding\n\nNone.\n\n## References\n\n1. An older trial of tea.\n"},
	"front matter": {Markdown, "---\ntitle: \"Tea and sleep\"\ndoi: https://doi.org/10.1000/own\nabstract: >\n  Tea\n  helped.\n---\n# Methods\n**Brewing**\n\n" + brewed +
		"\n# Results\n" + slept + "\n\n**Funding:** None.\n\n**References**\n\n- An older trial of tea.\n"},
	"wrapped": {Text, "\ufeffTea and sleep\r\n\r\nExample Trial Group\r\n\r\ndoi:10.1000/own\r\n\r\nAbstract\r\n\r\nTea helped.\r\n\r\nMethods\r\n=======\r\n\r\nBrewing\r\n\r\n" +
		strings.Replace(brewed, " in a", "\r\nin a", 1) + "\r\n\r\nResults\r\n" + slept + "\r\n\r\nFunding\r\nNone.\r\n\r\nREFERENCES\r\n\r\nAn older trial of tea.\r\n"},
	"a line a paragraph": {Text, "Tea and sleep\nExample Trial Group\nhttps://doi.org/10.1000/own\nAbstract: Tea helped.\nMethods\nBrewing\n" + brewed +
		"\nResults\n" + slept + "\nFunding: None.\nReferences\nAn older trial of tea."},
}

func TestFormsGiveOnePaper(t *testing.T) {
	want := []string{"Tea and sleep", "doi:10.1000/own", "None.", ">  <>", "Tea helped.",
		"# Methods <methods>", "## Brewing <>", brewed, "# Results <results>", slept}
	for name, form := range forms {
		p, err := form.read(form.text)
		if diff := cmp.Diff(want, describe(p)); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
}

func TestMarkdownDetails(t *testing.T) {
	p, err := Markdown("---\ntitle: RETRACTED: Tea\ndate: 2020-03-01\n---\nIt took ~5 to ~10 min for 10<sup>7</sup> cells, P &lt; 0.05\\*.\n\n" +
		"Table 1. Sleep\n\n| Group | Minutes |\n|---|---|\n| Tea | 412 |\n")
	want := []string{"RETRACTED: Tea", "", "", "#  <>", "It took ~5 to ~10 min for 10⁷ cells, P < 0.05*.", "Table 1 Sleep", "[{ [{Group Tea} {Minutes 412}]}]"}
	if diff := cmp.Diff(want, describe(p)); err != nil || diff != "" || p.Year != 2020 || !p.Standing.Retracted {
		t.Errorf("%v, %d, %+v\n%s", err, p.Year, p.Standing, diff)
	}
}

func TestRefusals(t *testing.T) {
	for _, read := range []func(string) (sources.Paper, error){Markdown, Text} {
		for text, want := range map[string]error{"\n\n": ErrEmpty, "PK\x00\x03": ErrBinary} {
			if _, err := read(text); !errors.Is(err, want) {
				t.Errorf("%q: got %v", text, err)
			}
		}
		if _, err := read(strings.Repeat("a", MaxBytes+1)); err == nil {
			t.Error("a text past the limit was read")
		}
	}
	for _, text := range []string{strings.Repeat(">", 200) + " Tea.", strings.Repeat("[a](", maxMarks+1),
		strings.Repeat("|", maxCells+1)} {
		if _, err := Markdown(text); err == nil || !strings.Contains(err.Error(), "line 1") {
			t.Errorf("%.10s: got %v", text, err)
		}
	}
}

func TestWrappingChangesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		words := rapid.SliceOfN(rapid.StringMatching(`[a-z]{1,9}`), 1, 80).Draw(t, "words")
		width := rapid.IntRange(30, 100).Draw(t, "width")
		wrapped, column := "We", 2
		for _, w := range words {
			gap := " "
			if column += len(w) + 1; column > width {
				gap, column = "\n", len(w)
			}
			wrapped += gap + w
		}
		p, err := Text("Tea and sleep\n\nResults\n\n" + wrapped + ".\n")
		want := []string{"# Results <results>", "We " + strings.Join(words, " ") + "."}
		if diff := cmp.Diff(want, outline(p.Body, "#")); err != nil || diff != "" {
			t.Fatal(err, diff)
		}
	})
}

func FuzzRead(f *testing.F) {
	for _, form := range forms {
		f.Add(form.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, read := range []func(string) (sources.Paper, error){Markdown, Text} {
			p, _ := read(text)
			if all := strings.Join(describe(p), " "); strings.ContainsAny(all, "\n\r\x1b") {
				t.Errorf("control characters in %q", all)
			}
		}
	})
}
