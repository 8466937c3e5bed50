package topic

import (
	"slices"

	"litreview/internal/terms"
)

var (
	// literatureWords name the papers that a question is put to, and askingWords what those are to do with it.
	literatureWords = terms.Set(`randomised randomized controlled clinical observational systematic published trial trials
		rct rcts reviews studies literature meta-analysis meta-analyses`)
	askingWords = terms.Set(`on about that say show suggest find found support tell provide insight investigate investigated
		examine examined assessed evaluated tested`)
	speakers      = terms.Set(`i we my our`)
	knowingWords  = terms.Set(`know wonder wondering curious unsure`)
	questionWords = terms.Set(`do does did is are was were can could should will would has have what which how`)
)

// readOpening takes in what stands before the question proper, and returns the index at which that begins.
func (w *walk) readOpening() int {
	start := w.readOpeningSetting()
	w.passOverPreamble(start)
	w.passOverLiterature(start)
	return start
}

// passOverPreamble knows "I need to know whether".
func (w *walk) passOverPreamble(start int) {
	for i := start; i < len(w.tokens); i++ {
		if w.word(i) == "whether" || w.word(i) == "if" && (w.word(i-1) == "know" || w.word(i-1) == "wonder") {
			if w.hasContentAfter(i) && w.isPreamble(start, i) {
				w.passOver(start, i)
			}
			return
		}
	}
}

// passOverLiterature knows "what do randomised trials say about".
func (w *walk) passOverLiterature(start int) {
	end, asks := start, false
	for i := start; i < len(w.tokens) && (!w.isContent(i) || w.tokens[i].aside || literatureWords[w.word(i)] || askingWords[w.word(i)]); i++ {
		asks = asks || literatureWords[w.word(i)]
		if asks && askingWords[w.word(i)] && w.hasContentAfter(i) {
			end = i + 1
		}
	}
	w.passOver(start, end)
}

// readOpeningSetting knows "in children with gout, does", the form in which clinicians are taught to ask.
func (w *walk) readOpeningSetting() int {
	for i := range w.tokens {
		if w.word(i) != "," || !questionWords[w.word(i+1)] {
			continue
		}
		namesPeople := slices.ContainsFunc(w.tokens[:i], func(t token) bool { return t.lower == "with" || t.lower == "undergoing" })
		if w.word(1) == "terms" || !settingCues[w.word(0)] && (w.word(0) != "for" || !namesPeople) {
			return 0
		}
		for j := range i {
			w.tokens[j].facet = Setting
		}
		return i + 1
	}
	return 0
}

func (w *walk) hasContentAfter(i int) bool {
	return slices.ContainsFunc(w.tokens[i+1:], token.isContent)
}

// isPreamble reports whether some tokens only say who asks, or whom. "Can ultrasound tell whether" says more.
func (w *walk) isPreamble(from, to int) bool {
	if speakers[w.word(from)] && knowingWords[w.word(to-1)] {
		return true
	}
	return !slices.ContainsFunc(w.tokens[from:to], func(t token) bool {
		return t.isContent() && !literatureWords[t.lower] && !askingWords[t.lower] && !knowingWords[t.lower] && t.lower != "anyone"
	})
}

func (w *walk) passOver(from, to int) {
	for i := from; i < to; i++ {
		w.tokens[i].cue = true
	}
}
