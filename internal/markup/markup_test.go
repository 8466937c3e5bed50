package markup_test

import (
	"fmt"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"pgregory.net/rapid"

	"litreview/internal/markup"
)

func TestPlain(t *testing.T) {
	for in, want := range map[string]string{
		"A\u00a0dose of 10&lt;sup&gt;7&lt;/sup&gt; <i>cells</i>": "A dose of 10⁷ cells",
		"&amp;lt;i&amp;gt;In vivo&amp;lt;/i&amp;gt; R&amp;D":     "In vivo R&D",
		"p<0.05, a<b and c>d, R&notD":                            "p<0.05, a<b and c>d, R&notD",
		"CO<sub>2</sub>, kg<sup>-1</sup>, SO4<sup>2-</sup>":      "CO2, kg⁻¹, SO4²⁻",
		"x<sup>0.5</sup>, CD56<sup>dim</sup>, 2<sup>nd</sup>":    "x^0.5, CD56^dim, 2nd",
		"Root<sup>®</sup> works.<sup>3,4</sup> <sup>13</sup>C":   "Root® works.[3,4] ¹³C",
		"As before<sup>12</sup>, per meter<sup>2</sup>":          "As before[12], per meter²",
		"red\x1b[31m \u202eflip\x00 &#27;\xff":                   "red[31m flip",
	} {
		if got := markup.Plain(in); got != want {
			t.Errorf("Plain(%q) = %q, want %q", in, got, want)
		}
	}
}

func TestAbstract(t *testing.T) {
	for in, want := range map[string]string{
		"":              "",
		"One. Two.":     "{|}[One. Two.]",
		"One.\nTwo.":    "{|}[One.][Two.]",
		"We\nsaw\nRoot": "{|}[We saw Root]",
		"<h4>Background</h4>Old.<h4>Results:</h4>It fell (p<0.05).<h4>Trial registration</h4>NCT00000001": "{Background|introduction}[Old.]" +
			"{Results|results}[It fell (p<0.05).]{Trial registration|}[NCT00000001]",
		"<title>Abstract</title> <p>One.</p> <p>Two.</p>":    "{|}[One.][Two.]",
		"Lead. METHODS: We tried. Conclusions. It worked.":   "{|}[Lead.]{METHODS|methods}[We tried.]{Conclusions|conclusion}[It worked.]",
		"The results were: good. Hazard ratio: 2. CI: 1, 3.": "{|}[The results were: good. Hazard ratio: 2. CI: 1, 3.]",
		"<h4>Results</h4><h4>Pain</h4>It fell.":              "{Pain|results}[It fell.]",
		"<h4>Never closed":                                   "{|}[Never closed]",
	} {
		got := ""
		for _, s := range markup.Abstract(in) {
			got += fmt.Sprintf("{%s|%s}", s.Title, s.Kind)
			for _, b := range s.Blocks {
				got += "[" + b.Text + "]"
			}
		}
		if got != want {
			t.Errorf("Abstract(%q)\n got %s\nwant %s", in, got, want)
		}
	}
}

func checkClean(t rapid.TB, in string) {
	texts := []string{markup.Plain(in)}
	for _, s := range markup.Abstract(in) {
		texts = append(texts, s.Title)
		for _, b := range s.Blocks {
			texts = append(texts, b.Text)
		}
	}
	for _, text := range texts {
		if !utf8.ValidString(text) || strings.ContainsFunc(text, unicode.IsControl) || text != strings.Join(strings.Fields(text), " ") {
			t.Fatalf("%q gave %q, which is not one clean line", in, text)
		}
	}
}

func TestTextIsAlwaysClean(t *testing.T) {
	piece := rapid.SampledFrom([]string{"<h4>", "</h4>", "<sup>", "</sup>", "<p>", "<", "&lt;", "&#7;", "RESULTS:", "word", ". ", "2", "\n", "\x1b", "\xc3"})
	rapid.Check(t, func(t *rapid.T) {
		checkClean(t, strings.Join(rapid.SliceOf(piece).Draw(t, "pieces"), ""))
	})
}

func FuzzAbstract(f *testing.F) {
	f.Add("<h4>Aim</h4>10<sup>7</sup> &lt;i&gt;cells. RESULTS: p<0.05\nDone.")
	f.Fuzz(func(t *testing.T, in string) { checkClean(t, in) })
}
