package bibliography

import (
	"encoding/json"
	"io"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"litreview/internal/markup"
	"litreview/internal/testenv"
	"litreview/sources"
)

// writers is keyed by pandoc's names for the formats.
var writers = map[string]func(io.Writer, []sources.Paper, []string) error{
	"bibtex": WriteBibTeX, "ris": WriteRIS, "csljson": WriteCSL,
}

var awkward = []string{
	"<script>alert(1)</script>", "<i>owl</i> &amp; p<0.05", "**bold** [a](b) `c` _d_", `\input{x} $a^2$ ~b #1`, "}{ {", "50% more",
	"one\nER  - \nTY  - JOUR", "x}}\n@misc{y,", "\x1b[31mred", "=1+1", "a--b---c", "mRNA and DNA", "naïve α 睡眠", `back\`,
}

func written(tb rapid.TB, format string, papers []sources.Paper) string {
	var b strings.Builder
	if err := writers[format](&b, papers, Keys(papers)); err != nil {
		tb.Fatal(err)
	}
	if strings.ContainsFunc(b.String(), func(r rune) bool { return r != '\n' && unicode.IsControl(r) }) {
		tb.Fatalf("%s holds a control character: %q", format, b.String())
	}
	if format == "bibtex" && !isBalanced(b.String()) {
		tb.Fatalf("BibTeX would lose count of the braces in %s", b.String())
	}
	return b.String()
}

func drawPaper(t *rapid.T) sources.Paper {
	pieces := rapid.OneOf(rapid.SampledFrom(awkward), rapid.StringMatching(`[ -~éß]{1,8}`), rapid.Just(" and "))
	text := func(label string) string { return "X" + strings.Join(rapid.SliceOfN(pieces, 0, 4).Draw(t, label), "") }
	maybe := func(expr string) string { return rapid.StringMatching(`(`+expr+`)?`).Draw(t, expr) }
	mark := func() bool { return rapid.Bool().Draw(t, "mark") }
	p := sources.Paper{
		Title: text("title"), Venue: text("venue"), Year: rapid.SampledFrom([]int{0, 1887, 2024}).Draw(t, "year"),
		Volume: maybe(`[1-9]`), Issue: maybe(`[1-9] Pt 2`), Pages: maybe(`e?[1-4](-[5-9])?`),
		IDs: sources.IDs{
			PMID: maybe(`[1-9]\d{0,7}`), PMCID: maybe(`PMC[1-9]\d{0,6}`), ArXiv: maybe(`2104\.\d{5}|hep-th/9901001`),
			Preprint: maybe(`PPR[1-9]\d{3}`), DOI: maybe(`10\.5555/[a-z_<>;:#%&~()-]{0,9}\d`),
		},
		Standing: sources.Standing{Retracted: mark(), Withdrawn: mark(), Concern: mark(), Corrected: mark(), Notice: mark(), Preprint: mark()},
	}
	p.ID = p.IDs.Canonical()
	p.Standing.Preprint = p.Standing.Preprint || p.IDs.Preprint != ""
	for range rapid.IntRange(0, 3).Draw(t, "authors") {
		a := sources.Author{Family: text("group")}
		if mark() {
			a = sources.Author{
				Family: rapid.SampledFrom([]string{"Sample", "van der Voorbeeld", "O'Example", "Study", "Muster-Bäck"}).Draw(t, "family"),
				Given:  rapid.SampledFrom([]string{"A", "A. B.", "AB", "É.-C., Jr."}).Draw(t, "given"),
			}
		}
		p.Authors = append(p.Authors, a)
	}
	return p
}

func TestWhatIsWrittenIsReadBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		papers := rapid.SliceOfN(rapid.Custom(drawPaper), 1, 3).Draw(t, "papers")
		for format := range writers {
			entries := parseClean(t, written(t, format, papers))
			if len(entries) != len(papers) {
				t.Fatalf("%s: %d papers came back as %d", format, len(papers), len(entries))
			}
			for i, want := range papers {
				want.Title, want.Venue, want.Types = markup.Clean(want.Title), markup.Clean(want.Venue), []string{"journal article"}
				want.Authors = slices.Clone(want.Authors)
				for j, a := range want.Authors {
					want.Authors[j].Family = markup.Clean(a.Family)
				}
				if diff := cmp.Diff(want, entries[i].Paper); diff != "" {
					t.Fatalf("%s: %s", format, diff)
				}
			}
		}
	})
}

func TestASparsePaperIsReadBack(t *testing.T) {
	for _, p := range []sources.Paper{{Title: "Owls"}, {ID: "PMC1", IDs: sources.IDs{PMCID: "PMC1"}}, {ID: "PMID:1", IDs: sources.IDs{PMID: "1"}}} {
		for format := range writers {
			if diff := cmp.Diff(p, parseClean(t, written(t, format, []sources.Paper{p}))[0].Paper); diff != "" {
				t.Errorf("%s: %s", format, diff)
			}
		}
	}
}

// pandocText joins the words of a pandoc element, and shows any markup in it by name.
func pandocText(element json.RawMessage) string {
	var list []json.RawMessage
	if json.Unmarshal(element, &list) == nil {
		var b strings.Builder
		for _, item := range list {
			b.WriteString(pandocText(item))
		}
		return b.String()
	}
	var node struct {
		T string
		C json.RawMessage
	}
	var text string
	switch _ = json.Unmarshal(element, &node); node.T {
	case "Str", "MetaString":
		_ = json.Unmarshal(node.C, &text)
		return text
	case "RawInline":
		if strings.Contains(string(node.C), `"\\vphantom{`) { // sets nothing
			return ""
		}
	case "Space":
		return " "
	case "MetaInlines", "Span":
		return pandocText(node.C)
	}
	return node.T
}

func TestPandocReadsTitlesAsText(t *testing.T) {
	pandoc := testenv.Program(t, "pandoc")
	var papers []sources.Paper
	for _, title := range awkward {
		papers = append(papers, sources.Paper{Title: title, Year: 2020, Venue: "J Ex", Authors: []sources.Author{{Family: "Example Trial Group"}}})
	}
	for format := range writers {
		cmd := exec.CommandContext(t.Context(), pandoc, "--from", format, "--to", "json")
		cmd.Stdin, cmd.Stderr = strings.NewReader(written(t, format, papers)), t.Output()
		out, err := cmd.Output()
		if err != nil {
			t.Fatalf("%s: %v", format, err)
		}
		var doc struct {
			Meta struct {
				References struct {
					C []struct {
						C struct{ ID, Title json.RawMessage }
					}
				}
			}
		}
		if err := json.Unmarshal(out, &doc); err != nil || len(doc.Meta.References.C) != len(papers) {
			t.Fatalf("%s: %v in %s", format, err, out)
		}
		for i, key := range Keys(papers) {
			ref := doc.Meta.References.C[i].C
			if got, want := markup.Clean(pandocText(ref.Title)), markup.Clean(papers[i].Title); got != want || pandocText(ref.ID) != key {
				t.Errorf("%s: got %q under %s, want %q under %s", format, got, ref.ID, want, key)
			}
		}
	}
}

func TestKeys(t *testing.T) {
	group := []sources.Author{{Family: "Größe Group"}}
	papers := []sources.Paper{
		{ID: "PMC2", Authors: group, Year: 2019, Title: "The owls"}, {ID: "PMC1", Authors: group, Year: 2019, Title: "Owls"}, {Title: "睡眠"},
	}
	want := []string{"grossegroup2019owls-2", "grossegroup2019owls", "anon"}
	for range 2 {
		if got := Keys(papers); !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
		slices.Reverse(papers)
		slices.Reverse(want)
	}
}

func TestWritersRefuseBadKeys(t *testing.T) {
	for format, write := range writers {
		for _, keys := range [][]string{nil, {"a,b}"}, {"a\n"}} {
			if err := write(io.Discard, []sources.Paper{{Title: "Owls"}}, keys); err == nil {
				t.Errorf("%s took the keys %q", format, keys)
			}
		}
	}
}
