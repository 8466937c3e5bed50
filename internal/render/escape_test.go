package render

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	goldmarkhtml "github.com/yuin/goldmark/renderer/html"
	"pgregory.net/rapid"

	"litreview/internal/testenv"
	"litreview/review"
)

// hostile holds text that means something in some format.
var hostile = []string{
	`<script>alert(1)</script>`, `"><img src=x onerror=alert(1)>`, `</title></style><!-- &amp; &#60;`,
	"**b** _i_ `c` [l](javascript:alert(1)) ![i](x.png) ~~s~~ | [^1] ^[n] {.c} [@key] @key", "\n\n# h\n---\n::: d\n",
	`\input{x} $x^2$ \(y\) %`, "\x1b[31m\x1b]0;t\a\u009b2J\u202e\uffff", `=SUM(1,2)`, `+1`, `- x`, `@SUM(1)`, "\t=1",
	`1. x`, `a) x`, `(iv) x`, `> x`, `: x`, `    x`, `http://a.example/x www.a.example a@b.example <a@b.example> :100:`,
	`it's "so" -- or --- not...`, `x\`,
}

// hostileText draws strings of the pieces that markup is made of.
var hostileText = rapid.Map(rapid.SliceOfN(rapid.OneOf(
	rapid.SampledFrom(strings.Split("\\`*_[]()|$~^@{}#<>&;:.!/+-=\"'% \n\x1b1ai中", "")),
	rapid.SampledFrom([]string{"http", "://", "www", "a.org", "amp", "script", "  ", "\u00a0", "ftp", "mailto"}),
	rapid.StringN(0, 2, -1),
), 0, 12), func(pieces []string) string { return strings.Join(pieces, "") })

// seen returns text as a reader sees it.
func seen(text string) string {
	return strings.Join(strings.Fields(strings.ReplaceAll(Plain(text), wordJoiner, "")), " ")
}

func parseHTML(t rapid.TB, page string) *goquery.Document {
	doc, err := goquery.NewDocumentFromReader(strings.NewReader(page))
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

// gfm converts as GitHub does, but lets raw HTML through so that it would show.
func gfm(t rapid.TB, source string) string {
	var b strings.Builder
	md := goldmark.New(goldmark.WithExtensions(extension.GFM, extension.Footnote), goldmark.WithRendererOptions(goldmarkhtml.WithUnsafe()))
	if err := md.Convert([]byte(source), &b); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

// skeleton returns a page's elements and the names of their attributes.
func skeleton(doc *goquery.Document) []string {
	return doc.Find("*").Map(func(_ int, s *goquery.Selection) string {
		name := goquery.NodeName(s)
		for _, a := range s.Nodes[0].Attr {
			name += " " + a.Key
		}
		return name
	})
}

func checkEscape(t rapid.TB, text string) {
	for _, escape := range []func(string) string{escape, escapeForPandoc} {
		doc := parseHTML(t, gfm(t, "- "+escape(text)+"\n"))
		if doc.Find("body *").Length() != 2 || seen(doc.Find("li").Text()) != seen(text) {
			t.Fatalf("%q, written %q, is read as %q", text, escape(text), gfm(t, "- "+escape(text)))
		}
	}
	doc := parseHTML(t, gfm(t, "- a: "+code(text)+"\n"))
	if got := doc.Find("code").Text(); got != strings.TrimSpace(Plain(text)) {
		t.Fatalf("the query %q, written %q, is read as %q", text, code(text), got)
	}
	var back string
	var b strings.Builder
	if err := JSON(&b, text); err != nil || json.Unmarshal([]byte(b.String()), &back) != nil || back != string([]rune(text)) {
		t.Fatalf("%q is %s in JSON", text, &b)
	}
	if cell := inert(text); strings.IndexAny(cell, "=+-@\t\r") == 0 || !strings.HasSuffix(cell, strings.TrimSpace(Plain(text))) {
		t.Fatalf("%q is the cell %q", text, cell)
	}
}

func TestEscapedTextReadsBackTheSame(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) { checkEscape(t, hostileText.Draw(t, "text")) })
}

func FuzzEscape(f *testing.F) {
	for _, text := range hostile {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) { checkEscape(t, text) })
}

func TestPandocReadsEscapedTextBackTheSame(t *testing.T) {
	texts := slices.Clone(hostile)
	for seed := range 400 {
		texts = append(texts, hostileText.Example(seed))
	}
	texts = slices.DeleteFunc(texts, func(s string) bool { return seen(s) == "" })
	var source strings.Builder
	for _, text := range texts {
		fmt.Fprintf(&source, "- %s\n- q: %s\n", escapeForPandoc(text), code(text))
	}
	items := parseHTML(t, pandoc(t, source.String(), "--from=markdown", "--to=html")).Find("li")
	if items.Length() != 2*len(texts) {
		t.Errorf("%d items for %d texts and their queries", items.Length(), len(texts))
	}
	for i, text := range texts {
		if item := items.Eq(2 * i); item.Children().Length() > 0 || seen(item.Text()) != seen(text) {
			t.Fatalf("%q, written %q, is read as %q", text, escapeForPandoc(text), item.Text())
		}
		if got := items.Eq(2*i + 1).Find("code").Text(); seen(got) != seen(text) {
			t.Fatalf("the query %q is read as %q", text, got)
		}
	}
}

func TestHarmlessTextIsLeftAlone(t *testing.T) {
	for _, text := range []string{"p < 0.05 and p<0.001", "R & D, vs. placebo (n = 12): -0.3", "It was 4.1 days."} {
		if got := escape(text); got != text {
			t.Errorf("escape(%q) = %q", text, got)
		}
	}
}

// around returns the sample with payload at both ends of every text.
func around(payload string) *review.Report {
	return sample(func(s string) string { return payload + " " + s + " " + payload })
}

// checkPage holds that hostile text adds nothing to a page but itself.
func checkPage(t *testing.T, payload string, toHTML func(*review.Report) string) {
	t.Helper()
	r := around(payload)
	doc := parseHTML(t, toHTML(r))
	if got, want := skeleton(doc), skeleton(parseHTML(t, toHTML(around("x")))); !slices.Equal(got, want) {
		t.Errorf("%q changes the elements from\n%q to\n%q", payload, want, got)
	}
	wantAll(t, seen(doc.Text()), seen(r.Question), seen(r.Papers[0].Title), seen(r.Sections[0].Sentences[0].Citations[0].Quote), seen(r.Search.Queries[0].Sent))
}

func TestHostileTextStaysText(t *testing.T) {
	t.Parallel()
	for _, payload := range hostile {
		checkPage(t, payload, func(r *review.Report) string { return write(t, "html", r) })
		checkPage(t, payload, func(r *review.Report) string { return gfm(t, write(t, "markdown", r)) })
		for _, f := range Formats {
			if f.Name != Docx && strings.ContainsFunc(write(t, f.Name, around(payload)), func(r rune) bool { return r != '\n' && steers(r) }) {
				t.Errorf("%s lets a control character of %q through", f.Name, payload)
			}
		}
		rows, err := csv.NewReader(strings.NewReader(write(t, "csv", around(payload)))).ReadAll()
		if err != nil {
			t.Fatal(err)
		}
		for _, cell := range slices.Concat(rows...) {
			if strings.IndexAny(strings.TrimSpace(cell), "=+-@") == 0 {
				t.Errorf("the cell %q is a formula", cell)
			}
		}
		wantAll(t, seen(strings.Join(rows[1], " ")), seen(payload+" "+sampleQuote+" "+payload))
	}
}

func TestHostileTextStaysTextThroughPandoc(t *testing.T) {
	testenv.Program(t, "pandoc")
	payload := strings.Join(hostile, " ")
	for name, toHTML := range map[string]func(*testing.T, *review.Report) string{
		"pandoc": func(t *testing.T, r *review.Report) string {
			return pandoc(t, write(t, "pandoc", r), "--from=markdown-auto_identifiers", "--citeproc", "--csl=testdata/numbered.csl", "--standalone", "--to=html")
		},
		"docx": func(t *testing.T, r *review.Report) string {
			var docx strings.Builder
			if err := (Word{Style: "testdata/numbered.csl"}).Write(&docx, r); err != nil {
				t.Fatal(err)
			}
			return pandoc(t, docx.String(), "--from=docx", "--standalone", "--to=html")
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			checkPage(t, payload, func(r *review.Report) string { return toHTML(t, r) })
		})
	}
}

func TestSafeURL(t *testing.T) {
	for address, want := range map[string]string{
		"https://example.org/a(1)?q=<b> c\u009b#s1": "https://example.org/a%281%29?q=%3Cb%3E%20c%C2%9B#s1",
		"javascript:alert(1)":                       "", "data:text/html,x": "", "file:///paper.pdf": "", "//example.org": "",
	} {
		if got := SafeURL(address); got != want {
			t.Errorf("SafeURL(%q) = %q, want %q", address, got, want)
		}
	}
}
