package verify

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"slices"
	"strings"
	"sync"

	"litreview/citations"
	"litreview/internal/render"
	"litreview/internal/tools"
	"litreview/sources"
)

// statusWords holds how each status is shown.
var statusWords = map[Status]string{
	Faulty: "fault", Unchecked: "could not be checked", Unjudged: "no fault found, support not judged",
	Supported: "supported, in a model's judgement", Found: "found",
}

var resultWords = map[Result]string{Passed: "passed", Failed: "fault", Unknown: "not checked", Noted: "note"}

// Totals returns the sentences with which every form of an audit sums up.
func (a *Audit) Totals() []string {
	s := a.Summary
	claims := fmt.Sprintf("Cited sentences: %d. With a fault: %d. Could not be checked: %d. No fault found, support not judged: %d.", s.Claims, s.Faulty, s.Unchecked, s.Unjudged)
	model := "No model was used, so no sentence is called supported: code checks references, quotations and numbers, not meaning."
	if a.Model != "" {
		claims += fmt.Sprintf(" Supported: %d.", s.Supported)
		model = "Support is the judgement of " + a.Model + " on the closest passages, and can be wrong."
	}
	return []string{claims, fmt.Sprintf("References: %d. With a fault: %d. Could not be checked: %d.", s.References, s.FaultyReferences, s.UncheckedReferences), model}
}

func (a *Audit) labels(c Claim) string {
	var labels []string
	for _, n := range c.References {
		labels = append(labels, a.References[n-1].Label)
	}
	return strings.Join(labels, ", ")
}

func passageText(p citations.Passage) string {
	if p.Row != nil {
		return render.RowText(p.Row)
	}
	return "“" + p.Quote + "”"
}

// WriteText writes a summary for a terminal: what needs a look, and the totals. With all set, it lists every claim and check.
func WriteText(w io.Writer, a *Audit, all bool) error {
	var b strings.Builder
	line := func(format string, args ...any) { b.WriteString(render.Plain(fmt.Sprintf(format, args...)) + "\n") }
	list := func(findings []Finding) {
		for _, f := range findings {
			if all || f.Result != Passed {
				line("  %s: %s", resultWords[f.Result], f.Detail)
			}
		}
	}
	shown := []Status{Faulty, Unchecked}
	if all {
		shown = append(shown, Unjudged, Supported, Found)
	}
	for _, status := range shown {
		for i, c := range a.Claims {
			if c.Status != status {
				continue
			}
			where := fmt.Sprintf("line %d", c.Line)
			if c.Line == 0 {
				where = fmt.Sprintf("sentence %d", i+1)
			}
			line("%s · %s · %s", strings.ToUpper(statusWords[status]), where, a.labels(c))
			line("  %s", render.Shorten(c.Text, 400))
			list(c.Findings)
			for j, p := range c.Closest {
				if all || j == 0 {
					line("  closest: %s [%s]", render.Shorten(passageText(p), 400), render.Place(p))
				}
			}
			line("")
		}
		for _, r := range a.References {
			isCited := slices.ContainsFunc(a.Claims, func(c Claim) bool { return slices.Contains(c.References, r.Number) })
			if r.Status == status && (all || !isCited) {
				line("%s · reference %s", strings.ToUpper(statusWords[status]), r.Label)
				if r.Text != "" {
					line("  %s", render.Shorten(r.Text, 400))
				}
				list(r.Findings)
				line("")
			}
		}
	}
	for _, r := range a.References {
		if r.Paper != nil && r.Paper.Standing.Concern {
			line("Note: %s is under an expression of concern.", r.Label)
		}
	}
	for _, warning := range a.Warnings {
		line("Warning: %s", warning)
	}
	for _, total := range a.Totals() {
		line("%s", total)
	}
	_, err := io.WriteString(w, b.String())
	return err
}

var (
	//go:embed audit.html
	pageTemplate string
	//go:embed audit.css
	pageStyles string
)

var page = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("audit").Funcs(template.FuncMap{
		"head":    func() template.HTML { return render.Head(pageStyles) },
		"status":  func(s Status) string { return statusWords[s] },
		"result":  func(r Result) string { return resultWords[r] },
		"address": func(p *sources.Paper) string { return render.SafeURL(render.Address(*p)) },
		"partly":  func(e tools.Extent) bool { return e != "" && e != tools.FullText },
		"passage": passageText, "place": render.Place,
	}).Parse(pageTemplate))
})

// An auditPage is an audit with its claims grouped, the worst first.
type auditPage struct {
	*Audit
	Name   string
	Groups []claimGroup
}

type claimGroup struct {
	Heading string
	Claims  []Claim
}

// Cited returns the reference with a number.
func (p auditPage) Cited(number int) Reference { return p.References[number-1] }

// Link returns the address of a passage in its paper, or "" if the paper is on no website.
func (p auditPage) Link(passage citations.Passage) string {
	i := slices.IndexFunc(p.References, func(r Reference) bool { return r.Paper != nil && r.Paper.ID == passage.Paper })
	if i < 0 {
		return ""
	}
	return render.Pinpoint(render.Address(*p.References[i].Paper), passage)
}

// WriteHTML writes an audit of the named text as one page that needs no other file and no script.
func WriteHTML(w io.Writer, a *Audit, name string) error {
	p := auditPage{Audit: a, Name: name}
	headings := map[Status]string{Faulty: "Faults", Unchecked: "Could not be checked", Unjudged: "No fault found", Supported: "Supported"}
	for _, status := range []Status{Faulty, Unchecked, Unjudged, Supported} {
		if claims := slices.DeleteFunc(slices.Clone(a.Claims), func(c Claim) bool { return c.Status != status }); len(claims) > 0 {
			p.Groups = append(p.Groups, claimGroup{headings[status], claims})
		}
	}
	var b strings.Builder
	if err := page().Execute(&b, p); err != nil {
		return err
	}
	lines := strings.Split(b.String(), "\n")
	for i, line := range lines {
		lines[i] = render.Plain(line)
	}
	_, err := io.WriteString(w, strings.Join(lines, "\n"))
	return err
}
