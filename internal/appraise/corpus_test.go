package appraise_test

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"litreview/internal/appraise"
	"litreview/internal/jats"
	"litreview/internal/latexml"
	"litreview/internal/sentence"
	"litreview/internal/testenv"
	"litreview/sources"
)

func corpusPaper(tb testing.TB, id string) sources.Paper {
	tb.Helper()
	f, err := os.Open(filepath.Join(testenv.Corpus(tb), strings.ReplaceAll(id, ":", "")+".nxml"))
	if err != nil {
		tb.Fatal(err)
	}
	defer f.Close()
	p, err := jats.Parse(f)
	if err != nil {
		tb.Fatal(err)
	}
	return p
}

// A paragraph is the input of one call to Sentences.
type paragraph struct {
	sentences []string
	at        appraise.Place
}

func paragraphsOf(p sources.Paper) []paragraph {
	var all []paragraph
	var walk func([]sources.Section, appraise.Place)
	walk = func(sections []sources.Section, parent appraise.Place) {
		for _, s := range sections {
			at := appraise.Place{Kind: cmp.Or(s.Kind, parent.Kind), Abstract: parent.Abstract, Heading: s.Title}
			for i, b := range s.Blocks {
				at.Position = float64(i) / float64(len(s.Blocks))
				all = append(all, paragraph{sentence.Split(b.Text), at})
			}
			walk(s.Sections, at)
		}
	}
	walk(p.Abstract, appraise.Place{Abstract: true})
	walk(p.Body, appraise.Place{})
	return all
}

// A line is a sentence with its place and its reading.
type line struct {
	text string
	at   appraise.Place
	appraise.Reading
}

func linesOf(p sources.Paper) []line {
	var all []line
	for _, para := range paragraphsOf(p) {
		for i, r := range appraise.Sentences(para.sentences, para.at) {
			all = append(all, line{para.sentences[i], para.at, r})
		}
	}
	return all
}

// letters drops what two readings of one paper may differ in.
func letters(text string) string {
	return strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' {
			return r
		}
		return -1
	}, strings.ToLower(text))
}

// rolesIn reports whether a span of evidence is found in prose, and whether a result is in it.
func rolesIn(span string, lines []line, keys []string) (found, result bool) {
	const shortest = 20
	span = letters(span)
	for i, key := range keys {
		if min(len(key), len(span)) >= shortest && (strings.Contains(key, span) || strings.Contains(span, key)) {
			found, result = true, result || lines[i].Role == appraise.Result
		}
	}
	return found, result
}

func keysOf(lines []line) []string {
	keys := make([]string, len(lines))
	for i, l := range lines {
		keys[i] = letters(l.text)
	}
	return keys
}

func TestDoctorsEvidenceIsAResult(t *testing.T) {
	if testing.Short() {
		t.Skip("reads hundreds of papers")
	}
	var located, results share
	for _, trial := range readLines[trial](t, "trials.jsonl") {
		lines := linesOf(corpusPaper(t, trial.Paper))
		keys := keysOf(lines)
		for _, span := range trial.Evidence {
			found, result := rolesIn(span, lines, keys)
			if located.add(found); found {
				results.add(result)
			}
		}
	}
	located.atLeast(t, "spans found in prose", 0.85)
	results.atLeast(t, "of those, holding a result", 0.97)
}

func arxivPaper(tb testing.TB, id string) sources.Paper {
	tb.Helper()
	f, err := os.Open(testenv.Shared(tb, "data", "samples", "arxiv-html", id+"v1.html"))
	if err != nil {
		tb.Fatal(err)
	}
	defer f.Close()
	p, err := latexml.Parse(f)
	if err != nil {
		tb.Fatal(err)
	}
	return p
}
