package benchview

import (
	_ "embed"
	"html/template"
	"io"
	"sync"

	"litreview/bench"
	"litreview/internal/render"
	"litreview/review"
)

var (
	//go:embed page.html
	pageText string
	//go:embed page.css
	pageStyles string
)

// palette is how many series have a colour and a shape of their own.
const palette = 3

var page = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("page").Funcs(template.FuncMap{
		"series": func(i int) int { return i % palette }, "place": render.Place, "link": render.SafeURL, "sections": sections,
	}).Parse(pageText))
})

// HTML writes results as one page that needs no other file and no script.
func HTML(w io.Writer, r *bench.Results) error {
	return page().Execute(w, struct {
		*bench.Results
		Head          template.HTML
		Setting       string
		Caveats       []string
		Groups        []group
		Questions     []question
		Cost, Context []chart
	}{r, render.Head(pageStyles), setting(r), caveats(r), byMode(r), byQuestion(r), costCharts(r), contextCharts(r)})
}

// A section is part of a report, with the bench's findings beside each sentence.
type section struct {
	Heading   string
	Sentences []sentence
}

type sentence struct {
	review.Sentence
	Faults []string
}

func sections(o bench.Outcome) []section {
	faults := map[int][]string{}
	for _, f := range o.Faults {
		faults[f.Sentence] = append(faults[f.Sentence], f.Detail)
	}
	var all []section
	number := 0
	for _, s := range o.Report.Sections {
		shown := section{Heading: s.Heading}
		for _, one := range s.Sentences {
			number++
			shown.Sentences = append(shown.Sentences, sentence{one, faults[number]})
		}
		all = append(all, shown)
	}
	return all
}
