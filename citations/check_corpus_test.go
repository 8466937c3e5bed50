package citations_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"litreview/citations"
	"litreview/internal/jats"
	"litreview/internal/testenv"
)

// reword changes a sentence as a writer would, and keeps its numbers.
func reword(quote string) string {
	quote = strings.NewReplacer(
		" vs. ", " versus ", " vs ", " compared with ", "compared to", "against", "95% CI", "95% confidence interval", "−", "-", "·", ".",
		" patients", " participants", " subjects", " people", "significantly ", "", "P = ", "p=", "P < ", "p<", " min ", " minutes ", " %", "%",
	).Replace(quote)
	quote = regexp.MustCompile(` ?\((?:Table|Fig\w*\.?) \w+\)`).ReplaceAllString(quote, "")
	return "One trial reports: " + quote
}

func TestRealResultsPassRewordedAndNotAltered(t *testing.T) {
	if testing.Short() {
		t.Skip("reads many papers")
	}
	paths, err := filepath.Glob(filepath.Join(testenv.Corpus(t), "*"))
	if err != nil {
		t.Fatal(err)
	}
	number := regexp.MustCompile(`\d+`)
	var total, stopped, slipped int
	for chunk := range slices.Chunk(paths, 40) {
		file, err := os.Open(chunk[0])
		if err != nil {
			t.Fatal(err)
		}
		paper, err := jats.Parse(file)
		if file.Close(); err != nil || !paper.Standing.Citable() {
			continue
		}
		for _, p := range citations.Cut(paper).Passages() {
			if p.Role != citations.Result || p.Row != nil {
				continue
			}
			text, support := reword(p.Quote), []citations.Support{{Passage: p, Paper: paper}}
			places := number.FindAllStringIndex(text, -1)
			if len(places) == 0 {
				continue
			}
			total++
			if objections := citations.Check(text, support); len(objections) > 0 {
				stopped++
				t.Logf("stopped: %s: %v", text, objections)
			}
			// The new figures stand nowhere in the evidence, unless as words.
			at := places[total%len(places)]
			n, _ := strconv.Atoi(text[at[0]:at[1]])
			for n++; n%10 == 0 || strings.Contains(p.Before+p.Quote, strconv.Itoa(n)); {
				n++
			}
			if altered := text[:at[0]] + strconv.Itoa(n) + text[at[1]:]; len(citations.Check(altered, support)) == 0 {
				slipped++
				t.Logf("passed with %d: %s", n, altered)
			}
		}
	}
	t.Logf("of %d result sentences, %d were stopped when reworded, and %d passed with a number altered", total, stopped, slipped)
	if total < 1000 || stopped*100 > total || slipped*100 > total {
		t.Error("want under 1% of each")
	}
}
