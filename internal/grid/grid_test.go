package grid_test

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"litreview/internal/grid"
)

// typeset reads lines of cells between bars. A line that opens with "#" is a header;
// in a cell, each ">" spans a column more, each "^" a row more, and each "_" indents.
func typeset(lines ...string) []grid.Row {
	var rows []grid.Row
	for _, line := range lines {
		line, head := strings.CutPrefix(line, "#")
		row := grid.Row{Head: head}
		for c := range strings.SplitSeq(line, "|") {
			row.Cells = append(row.Cells, grid.Cell{
				Text: strings.Trim(c, ">^_"), Cols: 1 + strings.Count(c, ">"), Rows: 1 + strings.Count(c, "^"), Indent: strings.Count(c, "_"),
			})
		}
		rows = append(rows, row)
	}
	return rows
}

func TestRead(t *testing.T) {
	tests := map[string]struct{ in, want []string }{
		"stacked headers": {
			[]string{"#Outcome^|Root>|p^", "#n|%", "Cure|4|40|0.1"},
			[]string{": Outcome=Cure, Root / n=4, Root / %=40, p=0.1"},
		},
		"heading rows": {
			[]string{"#|n", "Harms>", "Rash|1", "Cough|2", "Cures|", "Early|3"},
			[]string{"Harms: =Rash, n=1", "Harms: =Cough, n=2", "Cures: =Early, n=3"},
		},
		"an outdented row ends its group": {
			[]string{"#|n", "Sex|", "_Female|1", "Age|2", "_Old|3", "__Very old|4", "Weight|5"},
			[]string{"Sex: =Female, n=1", ": =Age, n=2", "Age: =Old, n=3", "Age / Old: =Very old, n=4", ": =Weight, n=5"},
		},
		"a cell that spans down, and one left empty": {
			[]string{"#||n", "Pain^|Root|1", "Placebo|2", "Sleep|Root|3", "|Placebo|4"},
			[]string{": =Pain, =Root, n=1", "Pain: =Placebo, n=2", ": =Sleep, =Root, n=3", "Sleep: =Placebo, n=4"},
		},
		"a heading with no rows stays": {
			[]string{"#|n", "Rash|1", "Nobody died>"},
			[]string{": =Rash, n=1", ": =Nobody died"},
		},
		"a heading set as a header": {
			[]string{"#Arm|n", "#Adults>", "Root|1", "Children>", "Root|2"},
			[]string{"Adults: Arm=Root, n=1", "Children: Arm=Root, n=2"},
		},
		"unmarked header": {[]string{"Arm|n", "Root|1"}, []string{": Arm=Root, n=1"}},
		"no header":       {[]string{"Root|1", "Placebo|2"}, []string{": =Root, =1", ": =Placebo, =2"}},
	}
	for name, tt := range tests {
		var got []string
		for _, row := range grid.Read(typeset(tt.in...)) {
			var cells []string
			for _, c := range row.Cells {
				cells = append(cells, c.Header+"="+c.Text)
			}
			got = append(got, row.Parent+": "+strings.Join(cells, ", "))
		}
		if diff := cmp.Diff(tt.want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestEveryValueIsKeptOnceInOrder(t *testing.T) {
	span := rapid.SampledFrom([]int{-1, 0, 1, 1, 1, 2, 3, 300, math.MaxInt})
	rapid.Check(t, func(t *rapid.T) {
		rows := typeset("#a|b")
		var want, got []string
		for range rapid.IntRange(1, 8).Draw(t, "rows") {
			var row grid.Row
			for range rapid.IntRange(2, 5).Draw(t, "cells") {
				want = append(want, strconv.Itoa(len(want)))
				row.Cells = append(row.Cells, grid.Cell{
					Text: want[len(want)-1], Cols: span.Draw(t, "cols"), Rows: span.Draw(t, "down"), Indent: span.Draw(t, "indent"),
				})
			}
			rows = append(rows, row)
		}
		for _, row := range grid.Read(rows) {
			for _, c := range row.Cells {
				got = append(got, c.Text)
			}
		}
		if !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}
