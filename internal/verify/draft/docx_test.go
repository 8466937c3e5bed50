package draft

import (
	"archive/zip"
	"bytes"
	"strings"
	"testing"
)

// docx returns a Word file with the given body, one footnote and one hyperlink.
func docx(tb testing.TB, body string) []byte {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for name, content := range map[string]string{
		"word/document.xml":            `<w:document xmlns:w="w" xmlns:r="r"><w:body>` + body + `</w:body></w:document>`,
		"word/footnotes.xml":           `<footnotes><footnote id="2"><p><r><t>Fir Group. PMC5</t></r></p></footnote></footnotes>`,
		"word/styles.xml":              wordStylesPart,
		"word/numbering.xml":           wordNumberingPart,
		"word/_rels/document.xml.rels": `<Relationships><Relationship Id="rId1" Target="https://doi.org/10.1000/tea"/></Relationships>`,
	} {
		file, err := archive.Create(name)
		if err == nil {
			_, err = file.Write([]byte(content))
		}
		if err != nil {
			tb.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		tb.Fatal(err)
	}
	return data.Bytes()
}

const (
	wordStylesPart = `<styles>
<style styleId="Listennummer"><name val="List Number"/><pPr><numPr><numId val="5"/></numPr></pPr></style>
<style styleId="Refs"><name val="My references"/><basedOn val="Listennummer"/></style>
<style styleId="Zitat"><name val="Quote"/></style>
<style styleId="Loop"><basedOn val="Loop"/></style>
<style styleId="H1"><name val="heading 1"/></style><style styleId="H2"><name val="heading 2"/></style></styles>`
	wordNumberingPart = `<numbering><abstractNum abstractNumId="1"><lvl ilvl="0"><start val="1"/><numFmt val="decimal"/></lvl></abstractNum>
<num numId="5"><abstractNumId val="1"/></num>
<num numId="6"><abstractNumId val="1"/><lvlOverride ilvl="0"><startOverride val="1"/></lvlOverride></num></numbering>`
)

func styled(style, text string) string {
	return `<p><pPr><pStyle val="` + style + `"/></pPr><r><t>` + text + `</t></r></p>`
}

func TestDocxStyles(t *testing.T) {
	restarted := `<p><pPr><pStyle val="Refs"/><numPr><ilvl val="0"/><numId val="6"/></numPr></pPr><r><t>Alder Group. PMC1</t></r></p>`
	d, err := Read(docx(t, styled("Listennummer", "An earlier list.")+styled("Loop", "Tea helps [1].")+styled("Zitat", "Rest helps us all. [2]")+
		styled("H1", "References")+restarted+styled("H2", "Reviews")+styled("Refs", "Birch Group. PMC2")))
	if err != nil {
		t.Fatal(err)
	}
	if got := outline(d); got != "Tea helps. <- PMC1\nRest helps us all. <- PMC2" || d.Sentences[1].Form != Quotation {
		t.Errorf("got\n%s\n%+v", got, d.Sentences)
	}
}

func TestReportInWord(t *testing.T) {
	d, err := Read(docx(t, styled("Listennummer", "“Tea helps, as [@a] says.” (Alder 2020) (3. Results)")+styled("H1", "Search log")+
		styled("H1", "References")+styled("", "Alder, A. 2020. PMC1")))
	if err != nil {
		t.Fatal(err)
	}
	if got := outline(d); got != "“Tea helps, as [@a] says.” <- PMC1" || d.Sentences[0].Cites[0].Section != "3. Results" {
		t.Errorf("got\n%s\n%+v", got, d.Sentences)
	}
}

const wordBody = `
<w:p><w:r><w:t>Tea hel</w:t></w:r><w:del><w:r><w:t>never </w:t></w:r></w:del><w:ins><w:r><w:t>ps.</w:t></w:r></w:ins>
<w:r><w:rPr><w:vertAlign w:val="superscript"/></w:rPr><w:t>1,2</w:t></w:r>
<w:r><w:t> Rest helps.</w:t></w:r><w:r><w:footnoteReference w:id="2"/></w:r></w:p>
<w:p><w:hyperlink r:id="rId1"><w:r><w:t>A trial</w:t></w:r></w:hyperlink><w:r><w:t> agrees. </w:t></w:r>
<w:r><w:fldChar w:fldCharType="begin"/><w:instrText> HYPERLINK "https://arxiv.org/abs/2104.12255" </w:instrText><w:fldChar w:fldCharType="separate"/>
<w:t>A model</w:t><w:fldChar w:fldCharType="end"/><w:t> does not.</w:t></w:r></w:p>
<w:tbl><w:tr><w:tc><w:p><w:r><w:t>Alder [1]</w:t></w:r></w:p></w:tc><w:tc><w:p><w:r><w:t>40</w:t></w:r></w:p></w:tc></w:tr></w:tbl>
<w:p><w:r><w:t>References</w:t></w:r></w:p>
<w:p><w:pPr><w:numPr><w:ilvl w:val="0"/><w:numId w:val="4"/></w:numPr></w:pPr><w:r><w:t>Alder Group. PMC1</w:t></w:r></w:p>
<w:p><w:r><w:t>2.</w:t><w:tab/><w:t>Birch Group. PMC2</w:t></w:r></w:p>`

func TestDocx(t *testing.T) {
	d, err := Read(docx(t, wordBody))
	if err != nil {
		t.Fatal(err)
	}
	want := "Tea helps. <- PMC1 + PMC2\nRest helps. <- PMC5\nA trial agrees. <- doi:10.1000/tea\nA model does not. <- arXiv:2104.12255\nAlder | 40 <- PMC1"
	if got := outline(d); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestDocxLimits(t *testing.T) {
	if testing.Short() {
		t.Skip("packs 64 MiB")
	}
	t.Parallel()
	for body, want := range map[string]string{
		strings.Repeat(" ", maxPartBytes):                                   "unpacks to more than",
		strings.Repeat("<a>", maxXMLDepth):                                  "nested",
		"<w:p><w:t>" + strings.Repeat("a", MaxTextBytes+1) + "</w:t></w:p>": "longer than",
		"<w:p>": "syntax error",
	} {
		if _, err := Read(docx(t, body)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: the error is %v, want %q", body, err, want)
		}
	}
}

func FuzzDocx(f *testing.F) {
	f.Add(wordBody)
	f.Fuzz(func(t *testing.T, body string) {
		if d, err := Read(docx(t, body)); err == nil {
			checkSound(t, d)
		}
	})
}
