package citations

import (
	"regexp"
	"strings"
	"sync"
	"unicode"

	"litreview/internal/appraise"
	"litreview/internal/terms"
	"litreview/sources"
)

// rows returns a passage for each row of a block's table.
func rows(b sources.Block, base passage, where appraise.Place) []passage {
	var table appraise.Reading
	if b.Text != "" {
		table = appraise.Sentences([]string{b.Text}, where)[0]
	}
	table.Baseline = table.Baseline || describesSample(b.Text)
	table.Harm = table.Harm && !namesBenefits().MatchString(b.Text) // in a mixed table, each row speaks for itself
	var cut []passage
	for _, r := range b.Table.Rows {
		row := &Row{Caption: b.Text, Parent: r.Parent, Notes: b.Table.Notes}
		for _, cell := range r.Cells {
			row.Headers, row.Cells = append(row.Headers, cell.Header), append(row.Cells, cell.Text)
		}
		if len(row.Cells) == 0 {
			continue
		}
		p := base.read(readRow(row, table, where.Kind))
		p.Quote, p.Row, p.caption = strings.Join(row.Cells, " | "), row, false
		cut = append(cut, p)
	}
	return cut
}

// readRow takes a row of figures for a result, unless its table describes the
// sample or other people's studies. A table's place says little, since tables float.
func readRow(row *Row, table appraise.Reading, kind sources.SectionKind) appraise.Reading {
	r := appraise.Reading{
		Role: appraise.Result, Direction: appraise.Unclear,
		Harm:     table.Harm || appraise.OnHarm(row.Parent+" "+row.Cells[0]),
		Baseline: table.Baseline, PostHoc: table.PostHoc, Subgroup: table.Subgroup || row.Parent != "" && stratum().MatchString(row.Cells[0]),
		Sensitivity: table.Sensitivity,
		Primary:     strings.Contains(strings.ToLower(row.Parent+" "+row.Cells[0]), "primary "),
	}
	figures := 0
	for i, cell := range row.Cells[1:] {
		if isFigure(cell) {
			figures++
			r.Statistic = r.Statistic || holdsAny(row.Headers[i+1], statisticHeaders)
		}
	}
	r.Comparison = figures >= 2
	switch {
	case strings.Contains(row.Cells[0], "et al") && !strings.Contains(row.Cells[0], "ours"):
		r.Role = appraise.Background
	case figures == 0, table.Baseline, !r.Statistic && (kind == sources.Methods || kind == sources.Introduction):
		r.Role = appraise.Method
	}
	return r
}

// stratum matches the label of a row that gives its parent's outcome for one age or sex.
var stratum = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^(aged?\b|(fe)?males?\b|(wo)?men\b|boys\b|girls\b|([<>≤≥]=?|under|over)\s*\d+\s*(y|yrs?|years?|mos?|months?)\b)`)
})

// namesBenefits matches a caption that names other outcomes beside harms.
var namesBenefits = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)\b(efficacy|effectiveness|(primary|secondary|clinical) (outcome|end ?point)s?|outcomes,? and)\b`)
})

// isFigure reports whether a cell holds more digits than letters.
func isFigure(cell string) bool {
	balance := 0
	for _, r := range cell {
		if unicode.IsDigit(r) {
			balance++
		} else if unicode.IsLetter(r) {
			balance--
		}
	}
	return balance > 0
}

func describesSample(caption string) bool {
	return holdsAny(caption, sampleWords) && !holdsAny(caption, outcomeWords)
}

var (
	statisticHeaders = terms.Set(`p ci difference significance sig rr hr ratio`)
	sampleWords      = terms.Set(`characteristics demographic demographics sociodemographic hyperparameters schedule`)
	outcomeWords     = terms.Set(`outcome outcomes change changes after effect effects results`)
	// commonlyKnown abbreviations are not worth a gloss.
	commonlyKnown = terms.Set(`CI CIs SD SE SEM OR RR HR IQR ANOVA ANCOVA RCT DNA RNA HIV`)
)

func holdsAny(text string, words map[string]bool) bool {
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !terms.InWord(r) }) {
		if words[strings.ToLower(word)] {
			return true
		}
	}
	return false
}

// holdsWord reports whether word stands in text, in the same case, alone or in the plural.
func holdsWord(text, word string) bool {
	for {
		before, after, found := strings.Cut(text, word)
		if !found || word == "" {
			return false
		}
		rest := strings.TrimPrefix(after, "s")
		if strings.TrimRightFunc(before, terms.InWord) == before && strings.TrimLeftFunc(rest, terms.InWord) == rest {
			return true
		}
		text = text[len(before)+1:]
	}
}
