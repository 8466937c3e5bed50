package jats_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"litreview/internal/jats"
	"litreview/internal/testenv"
	"litreview/sources"
)

func parse(t rapid.TB, doc string) sources.Paper {
	t.Helper()
	p, err := jats.Parse(strings.NewReader(doc))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func withMeta(meta string) string {
	return "<article><front><article-meta>" + meta + "</article-meta></front></article>"
}

// sketch writes sections as {title|kind …}, and blocks as [label: text].
func sketch(sections []sources.Section) string {
	var b strings.Builder
	for _, s := range sections {
		fmt.Fprintf(&b, "{%s|%s ", s.Title, s.Kind)
		for _, block := range s.Blocks {
			b.WriteString("[" + strings.TrimPrefix(block.Label+": ", ": ") + block.Text + "]")
		}
		b.WriteString(sketch(s.Sections) + "}")
	}
	return b.String()
}

func TestRecord(t *testing.T) {
	got := parse(t, `<?xml version="1.0" encoding="ISO-8859-1"?><pmc-articleset><article article-type="research-article"><front>
		<journal-meta><journal-title-group><journal-title>Revue invent`+"\xe9"+`e</journal-title></journal-title-group></journal-meta>
		<article-meta><article-id pub-id-type="pmc">12</article-id><article-id pub-id-type="pmid">34</article-id>
		<article-id pub-id-type="doi">https://doi.org/10.5555/AB</article-id>
		<article-categories><subj-group subj-group-type="heading"><subject>Study Protocol</subject></subj-group>
		<subj-group subj-group-type="Discipline"><subject>Botany</subject></subj-group></article-categories>
		<title-group><article-title>Root &ndash; <italic>in vivo</italic></article-title><subtitle>a trial</subtitle></title-group>
		<contrib-group><contrib contrib-type="author"><name><surname>Family</surname><given-names>Given</given-names></name></contrib>
		<contrib><collab>Example Group<contrib-group><contrib><string-name>Member</string-name></contrib></contrib-group></collab></contrib>
		<contrib contrib-type="editor"><string-name>Editor</string-name></contrib></contrib-group>
		<pub-date pub-type="pmc-release"><year>2022</year></pub-date><pub-date pub-type="epub"><year>2020</year></pub-date>
		<volume>5</volume><issue>6</issue><fpage>7</fpage><lpage>9</lpage>
		<author-notes><fn fn-type="conflict"><p>None.</p></fn></author-notes>
		<funding-group><award-group><funding-source>Example Fund</funding-source></award-group></funding-group>
		</article-meta></front></article></pmc-articleset>`)
	want := sources.Paper{
		ID: "PMC12", IDs: sources.IDs{PMCID: "PMC12", PMID: "34", DOI: "10.5555/ab"}, Title: "Root – in vivo: a trial",
		Authors: []sources.Author{{Family: "Family", Given: "Given"}, {Family: "Example Group"}},
		Year:    2020, Venue: "Revue inventée", Volume: "5", Issue: "6", Pages: "7-9",
		Types: []string{"research-article", "study protocol"}, Funding: "Example Fund", Conflicts: "None.",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestStanding(t *testing.T) {
	link := func(kind string) string { return withMeta(`<related-article related-article-type="` + kind + `"/>`) }
	title := func(s string) string {
		return withMeta("<title-group><article-title>" + s + "</article-title></title-group>")
	}
	for doc, want := range map[string]sources.Standing{
		link("retraction-forward"):                              {Retracted: true},
		link("retracted-article"):                               {Notice: true},
		link("correction-forward"):                              {Corrected: true},
		link("expression-of-concern"):                           {Concern: true},
		link("commentary"):                                      {},
		title("RETRACTED ARTICLE: Root"):                        {Retracted: true},
		title("[Retracted] Root"):                               {Retracted: true},
		title("WITHDRAWN: Root"):                                {Withdrawn: true},
		title("Correction to: Root"):                            {Notice: true},
		title("Retraction of the eyelid: a trial"):              {},
		`<article article-type="correction"><front/></article>`: {Notice: true},
		`<article article-type="preprint"><front/></article>`:   {Preprint: true},
	} {
		if got := parse(t, doc).Standing; got != want {
			t.Errorf("%s: got %+v, want %+v", doc, got, want)
		}
	}
}

func TestParagraph(t *testing.T) {
	ref := strings.NewReplacer("{", `<xref ref-type="bibr">`, "}", "</xref>")
	const math = `<mml:math><mml:mfrac><mml:msup><mml:mi>x</mml:mi><mml:mn>2</mml:mn></mml:msup><mml:mi>n</mml:mi></mml:mfrac></mml:math>`
	const tex = `<tex-math>\documentclass[12pt]article \begin&#123;document&#125;$$x^2$$\end&#123;document&#125;</tex-math>`
	const figure = `<fig><label>Figure 1.</label><caption><title>Flow.</title><p>All arms.</p></caption></fig>`
	for in, want := range map[string]string{
		"1.9×10<sup>7</sup> per m\n<sup>2</sup> of CO<sub>2</sub>": "[1.9×10⁷ per m² of CO2]",
		"a [{1}, {2}] b ({3}) c {[4]} d {5}–{7}":                   "[a [1, 2] b [3] c [4] d [5–7]]",
		"a.<sup>{1},{2}</sup> b{<sup>3</sup>}<sup>,</sup>{4}":      "[a.[1,2] b[3,4]]",
		"Group ({2019}) and ({Group 2020})":                        "[Group (2019) and (Group 2020)]",
		"a\u202e\u0085b":                                           "[a b]",
		"See (Figure 1" + figure + "). Next.":                      "[See (Figure 1).][Next.][Figure 1: Flow. All arms.]",
		"Take:<list><list-item><label>a)</label><p>one</p></list-item><list-item><p>two</p></list-item></list>or none": "[Take:][a) one][two][or none]",
		"So <inline-formula><alternatives>" + tex + math + "</alternatives></inline-formula> holds":                    "[So x²/n holds]",
		"So <disp-formula>" + tex + "</disp-formula> holds":                                                            "[So][$x^2$][holds]",
		"Most<fn><p>Not all.</p></fn> came.":                                                                           "[Most][came.][Not all.]",
	} {
		got := sketch(parse(t, "<article><body><p>"+ref.Replace(in)+"</p></body></article>").Body)
		if got != "{| "+want+"}" {
			t.Errorf("%s\n got %s\nwant {| %s}", in, got, want)
		}
	}
}

func TestAbstract(t *testing.T) {
	for in, want := range map[string]string{
		"<abstract><p>One.\nRESULTS: Two.</p></abstract>":                                                 "{| [One.]}{RESULTS|results [Two.]}",
		"<abstract><p><bold>Design</bold> A trial.</p></abstract>":                                        "{Design|methods [A trial.]}",
		`<abstract abstract-type="teaser"><p>Wow.</p></abstract><abstract><p>Main.</p></abstract>`:        "{| [Main.]}",
		`<abstract xml:lang="es"><p>Uno.</p></abstract><trans-abstract><p>One.</p></trans-abstract>`:      "{| [One.]}",
		`<abstract><p>One.</p><sec><title>Keywords</title><p>root</p></sec></abstract>`:                   "{| [One.]}",
		`<abstract><sec><title>Trial registration:</title><p>NCT00000001</p></sec></abstract>`:            "{Trial registration| [NCT00000001]}",
		`<abstract><sec><title>Findings</title><list><list-item>One.</list-item></list></sec></abstract>`: "{Findings|results [One.]}",
	} {
		if got := sketch(parse(t, withMeta(in)).Abstract); got != want {
			t.Errorf("%s\n got %s\nwant %s", in, got, want)
		}
	}
}

func TestBothLayoutsGiveTheSameText(t *testing.T) {
	const prose = `<p>Lead.</p>
		<sec><title>Methods</title><sec><title>Outcomes</title><p>See <xref rid="f">it</xref>.</p></sec></sec>
		<sec sec-type="results"><title>Results</title><p>In <xref rid="f">it</xref>.</p>FIGURE</sec>
		<sec><title>Discussion</title><sec><title>Limitations</title><p>Small.</p></sec><p>After.</p></sec>`
	const figure = `<fig id="f"><label>Fig 1</label><caption><p>Curve.</p></caption></fig>`
	const thanks = `<p>Thanks. It is registered as NCT00000001.</p>`
	const notes = `<fn-group><fn><p><bold>Funding.</bold> A fund.</p></fn><fn><p>Competing interests: None.</p></fn></fn-group>`
	const references = `<ref-list><ref><p>A reference to NCT00000002.</p></ref></ref-list>`
	const review = `<sub-article><body><p>A referee.</p></body></sub-article>`
	for name, doc := range map[string]string{
		"classic": "<body>" + strings.Replace(prose, "FIGURE", "", 1) + "</body><back><ack>" + thanks + "</ack>" + notes + references +
			"</back><floats-group>" + figure + "</floats-group>",
		"flat": "<body>" + strings.Replace(prose, "FIGURE", figure, 1) + `<sec sec-type="ack">` + thanks + `</sec><sec sec-type="fn-group">` + notes +
			`</sec><sec sec-type="ref-list"><p>A reference.</p></sec><sec><title>Authors' contributions</title><p>All.</p></sec></body>`,
	} {
		p := parse(t, "<article>"+doc+review+"</article>")
		want := "{|introduction [Lead.]}{Methods|methods {Outcomes| [See it.]}}{Results|results [In it.][Fig 1: Curve.]}" +
			"{Discussion|discussion {Limitations|limitations [Small.]}{| [After.]}}{Trial registration|appendix [It is registered as NCT00000001.]}"
		if got := sketch(p.Body); got != want || p.Funding != "A fund." || p.Conflicts != "None." || !p.HasFullText {
			t.Errorf("%s: funding %q, conflicts %q, full text %t\n got %s\nwant %s", name, p.Funding, p.Conflicts, p.HasFullText, got, want)
		}
	}
}

func example(tb testing.TB, name string) string {
	tb.Helper()
	data, err := os.ReadFile(filepath.Join(testenv.Root(), "examples", "papers", name))
	if err != nil {
		tb.Fatal(err)
	}
	return string(data)
}

func TestTable(t *testing.T) {
	blocks := parse(t, example(t, "harbour-trial.xml")).Body[2].Sections[1].Blocks
	table := blocks[len(blocks)-1].Table
	want := sources.Row{Parent: "Duration of fever, daysᵃ", Cells: []sources.Cell{
		{Header: "Outcome", Text: "All participants"}, {Header: "GRE (n=206)", Text: "4.1 (1.9)"},
		{Header: "Placebo (n=206)", Text: "5.6 (2.2)"}, {Header: "p", Text: "<0.001"},
	}}
	if diff := cmp.Diff(want, table.Rows[0]); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	if load := table.Rows[4]; load.Parent != "" || load.Cells[1].Text != "2.4×10⁵" || table.Notes[1] != "ᵇ Median." {
		t.Errorf("row %+v, notes %q", load, table.Notes)
	}
}

func TestBadInput(t *testing.T) {
	for _, tt := range []struct{ doc, want string }{
		{"", "not a JATS paper"},
		{"<html><body><article><p>A blog.</p></article></body></html>", "not a JATS paper"},
		{"<article><body><p>Cut", "cut short inside <p>"},
		{"<article><ref-list>\n<ref/>\n</ref-list><body></sec></article>", "unexpected </sec> on line 3"},
		{`<!DOCTYPE article [<!ENTITY own "text">]><article><body>&own;</body></article>`, "broken XML"},
		{"<article>" + strings.Repeat("<sec>", 300), "more than 200 elements deep"},
		{"<article>" + strings.Repeat("<b/>", 1_000_001), "more than 2000000 tags"},
		{strings.Repeat(" ", jats.MaxBytes+1), "limit of 32 MB"},
	} {
		if _, err := jats.Parse(strings.NewReader(tt.doc)); err == nil || !strings.Contains(err.Error(), tt.want) {
			t.Errorf("%.40q: got %v, want an error with %q", tt.doc, err, tt.want)
		}
	}
	if _, err := jats.Parse(iotest.ErrReader(os.ErrClosed)); !errors.Is(err, os.ErrClosed) {
		t.Errorf("got %v, want the reader's error", err)
	}
}

// Whatever the nesting, each word is given once, and no quote joins words that stand apart.
func TestAnyNestingKeepsEachWordOnce(t *testing.T) {
	wrappers := []string{"<p>|</p>", "<italic>|</italic>", "<list><list-item><p>|</p></list-item></list>", "<disp-quote><p>|</p></disp-quote>",
		"<boxed-text><p>|</p></boxed-text>", "<fig><caption><p>|</p></caption></fig>", "<disp-formula>|</disp-formula>"}
	rapid.Check(t, func(t *rapid.T) {
		var words []string
		var content func(depth int) string
		content = func(depth int) (s string) {
			for range rapid.IntRange(1, 3).Draw(t, "parts") {
				if depth > 0 && rapid.Bool().Draw(t, "nest") {
					s += strings.Replace(rapid.SampledFrom(wrappers).Draw(t, "wrapper"), "|", content(depth-1), 1)
				} else {
					words = append(words, fmt.Sprintf("w%03d", len(words)))
					s += " " + words[len(words)-1] + " "
				}
			}
			return s
		}
		var got []string
		for _, quote := range quotes(parse(t, "<article><body><p>"+content(3)+"</p></body></article>").Body) {
			if !strings.Contains(strings.Join(words, " "), quote) {
				t.Fatalf("%q skips words", quote)
			}
			got = append(got, strings.Fields(quote)...)
		}
		if slices.Sort(got); !slices.Equal(got, words) {
			t.Fatalf("got %v, want %v", got, words)
		}
	})
}

func FuzzParse(f *testing.F) {
	f.Add(example(f, "miners-abstract.xml"))
	f.Add(`<article><body><p>a<sup><xref ref-type="bibr">1</xref></sup><table><tr><td rowspan="2">b</td></tr></table>.</p></body><ref-list><ref/></ref-list></article>`)
	f.Fuzz(func(t *testing.T, doc string) {
		p, err := jats.Parse(strings.NewReader(doc))
		if err != nil {
			return
		}
		for _, text := range append(quotes(slices.Concat(p.Abstract, p.Body)), p.ID, p.Title, p.Funding, p.Conflicts) {
			if strings.ContainsFunc(text, unicode.IsControl) {
				t.Fatalf("a control character in %q", text)
			}
		}
	})
}
