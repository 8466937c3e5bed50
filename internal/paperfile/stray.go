package paperfile

import (
	"errors"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"litreview/internal/bibliography"
	"litreview/internal/jats"
	"litreview/internal/plaintext"
)

// IsStray reports whether a file that failed with err is no paper or export at all, and not
// a broken one. format is what [Reader.Read] took it for.
func IsStray(path string, format Format, err error) bool {
	isAny := func(reasons ...error) bool {
		return slices.ContainsFunc(reasons, func(reason error) bool { return errors.Is(err, reason) })
	}
	switch extension := strings.ToLower(filepath.Ext(path)); {
	case extension == ".pdf", extension == ".nxml":
		return false
	case extension == ".xml":
		return isAny(jats.ErrNotArticle)
	case slices.Contains([]string{".bib", ".bibtex", ".ris", ".nbib", ".enw"}, extension):
		return isAny(ErrEmpty, ErrNoRecord)
	case format != 0, slices.Contains(proseExtensions, extension), slices.Contains(exportExtensions, extension):
		return isAny(ErrNotFile, ErrEmpty, ErrUnknown, ErrZipped, ErrWebPage, ErrReport, ErrNoRecord,
			jats.ErrNotArticle, plaintext.ErrEmpty, bibliography.ErrUnknownFormat)
	}
	return true
}

// reportEnd is the footer of a report in either kind of Markdown, in any language.
var reportEnd = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\n\*litreview[,，][^\n]+\*\s*(## [^\n]+\s+::: \{#refs\}\s+:::\s*)?\z`)
})

// IsReport reports whether a file's bytes are a report that litreview wrote as Markdown.
func IsReport(data []byte) bool { return reportEnd().Match(data[max(0, len(data)-headBytes):]) }
