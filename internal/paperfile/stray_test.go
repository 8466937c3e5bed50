package paperfile_test

import (
	"os"
	"path/filepath"
	"testing"

	"litreview/internal/paperfile"
)

func TestStrayFilesAreToldFromBrokenPapers(t *testing.T) {
	reader := paperfile.NewReader("")
	defer reader.Close()
	for _, c := range []struct {
		name, content string
		stray         bool
	}{
		{"cut.xml", "<article><front>", false},
		{"cut.pdf", "%PDF-1.4\n1 0 obj", false},
		{"2104.12255", "%PDF-1.4\n1 0 obj", false},
		{"empty.pdf", "", false},
		{"login.pdf", "<html><body>Sign in</body></html>", false},
		{"refs.bib", "Your session has expired.", false},
		{"none.bib", "", true},
		{"empty.txt", "", true},
		{"settings.xml", `<?xml version="1.0"?><settings/>`, true},
		{"data.csv", "dose,days\n1,2\n", true},
		{"slides.pptx", "PK\x03\x04", true},
		{"page.html", "<html><body>Hello</body></html>", true},
		{"plot.py", "print(1)", true},
		{"review.md", "# Tea?\n\nIt helps.\n\n*litreview, workflow mode, run 0d64*\n", true},
		{"review.pandoc.md", "It helps.\n\n*litreview, react mode, run 0d64*\n\n## References\n\n::: {#refs}\n:::\n", true},
	} {
		path := filepath.Join(t.TempDir(), c.name)
		if err := os.WriteFile(path, []byte(c.content), 0o600); err != nil {
			t.Fatal(err)
		}
		if content, err := reader.Read(t.Context(), path); err == nil || paperfile.IsStray(path, content.Format, err) != c.stray {
			t.Errorf("%s fails with %v, want a failure with stray = %t", c.name, err, c.stray)
		}
	}
}
