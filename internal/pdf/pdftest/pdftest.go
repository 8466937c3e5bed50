// Package pdftest writes small PDFs for tests.
package pdftest

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// The fonts that a page may use.
const (
	Roman  = "/R"
	Bold   = "/B"
	Italic = "/I"
)

// CacheDir returns a folder in which all tests keep the compiled PDF reader, since compiling takes seconds.
func CacheDir() string {
	dir, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "litreview-test", "pdfium")
}

// Text returns the operators that draw lines of ASCII, the first at x points from the left and
// y from the top. "\256" is the ligature fi, and text between carets is raised.
func Text(font string, size, x, y float64, lines ...string) string {
	var b strings.Builder
	for i, line := range lines {
		fmt.Fprintf(&b, "BT %g %g Td ", x, 792-y-1.2*size*float64(i))
		for j, part := range strings.Split(strings.NewReplacer("(", `\(`, ")", `\)`).Replace(line), "^") {
			raised := float64(j % 2)
			fmt.Fprintf(&b, "%s %g Tf %g Ts (%s) Tj ", font, size*(1-0.35*raised), 0.4*size*raised, part)
		}
		b.WriteString("ET\n")
	}
	return b.String()
}

// Slanted returns the operators that draw a stamp across the page.
func Slanted(text string) string {
	return "q 0.8 0.6 -0.6 0.8 100 200 cm " + Text(Bold, 30, 0, 792, text) + "Q\n"
}

// File returns a PDF with a page for each string of operators.
func File(pages ...string) []byte { return FileWith("", pages...) }

// FileWith is [File] with further entries in the trailer.
func FileWith(trailer string, pages ...string) []byte { return build(trailer, "", pages) }

// FileBy is [File] with an author in its properties.
func FileBy(author string, pages ...string) []byte { return build("", author, pages) }

func build(trailer, author string, pages []string) []byte {
	const font = "<</Type/Font/Subtype/Type1/BaseFont/Times-%s>>"
	objects := []string{"<</Type/Catalog/Pages 2 0 R>>", "", fmt.Sprintf(font, "Roman"), fmt.Sprintf(font, "Bold"), fmt.Sprintf(font, "Italic")}
	var kids strings.Builder
	for _, page := range pages {
		fmt.Fprintf(&kids, "%d 0 R ", len(objects)+1)
		objects = append(objects,
			fmt.Sprintf("<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<</Font<</R 3 0 R/B 4 0 R/I 5 0 R>>>>/Contents %d 0 R>>", len(objects)+2),
			fmt.Sprintf("<</Length %d>>\nstream\n%s\nendstream", len(page), page))
	}
	objects[1] = fmt.Sprintf("<</Type/Pages/Count %d/Kids[%s]>>", len(pages), &kids)
	if author != "" {
		objects = append(objects, "<</Author("+author+")>>")
		trailer += fmt.Sprintf("/Info %d 0 R", len(objects))
	}

	var file, table bytes.Buffer
	file.WriteString("%PDF-1.4\n")
	for i, object := range objects {
		fmt.Fprintf(&table, "%010d 00000 n \n", file.Len())
		fmt.Fprintf(&file, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	fmt.Fprintf(&file, "xref\n0 %d\n0000000000 65535 f \n%strailer\n<</Size %[1]d/Root 1 0 R%[3]s>>\nstartxref\n%d\n%%%%EOF\n", len(objects)+1, &table, trailer, file.Len())
	return file.Bytes()
}
