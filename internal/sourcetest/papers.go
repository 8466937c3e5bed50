package sourcetest

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"litreview/internal/jats"
	"litreview/internal/testenv"
	"litreview/sources"
)

type paper struct {
	sources.Paper
	name string
	jats []byte
}

var examples = sync.OnceValues(func() ([]paper, error) {
	paths, err := filepath.Glob(filepath.Join(testenv.Root(), "examples", "papers", "*.xml"))
	if err != nil {
		return nil, err
	}
	papers := make([]paper, len(paths))
	for i, path := range paths {
		p := &papers[i]
		p.name = strings.TrimSuffix(filepath.Base(path), ".xml")
		if p.jats, err = os.ReadFile(path); err != nil {
			return nil, err
		}
		if p.Paper, err = jats.Parse(bytes.NewReader(p.jats)); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		p.IDs.PMCID = fmt.Sprintf("PMC%d", 99000001+i)
		switch p.name {
		case "harbour-trial":
			p.IDs.ArXiv = "1801.99001"
		case "mouse-study":
			p.IDs = sources.IDs{ArXiv: "1501.99002"}
		}
	}
	return papers, nil
})

// prose returns the paragraphs of sections as one text.
func prose(sections []sources.Section) string {
	var parts []string
	for _, s := range sections {
		for _, b := range s.Blocks {
			parts = append(parts, b.Text)
		}
		parts = append(parts, prose(s.Sections))
	}
	return strings.Join(strings.Fields(strings.Join(parts, " ")), " ")
}
