package manuscript

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	"litreview/internal/heading"
	"litreview/internal/markup"
	"litreview/sources"
)

// Pattern returns a regular expression that is compiled on first use.
func Pattern(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}

var (
	doi     = Pattern(`(?:^|[^\d.])(10\.\d{4,9}/[^\s"“”]+)`)
	year    = Pattern(`(?:^|[^\d./-])((?:19|20)\d\d)(?:\D|$)`)
	number  = Pattern(`^(?:(\d{1,2}(?:\.\d{1,2})*)\.?|[IVX]{1,5}\.|([A-H](?:\.\d{1,2})+)\.?)\s+(?:\|\s*)?[\p{Lu}\d]`)
	caption = Pattern(`^((?:Supplementary |Supplemental |Extended Data |Appendix |e)?(?:Fig(?:ure|\.)?|FIG(?:URE|\.)?|F I G U R E|Table|TABLE|T ?A ?B ?L ?E|Scheme|Algorithm)` +
		` ?(?:[A-Z]?\.?\d{1,3}(?:\.\d{1,2})?|[IVX]{1,5}))(\s*[.:|—–]+\s*|\s+|$)`)
)

// DOIs returns the identifiers of the DOIs in a text, in order.
func DOIs(text string) []sources.IDs {
	if !strings.Contains(text, "10.") {
		return nil
	}
	var found []sources.IDs
	for _, match := range doi().FindAllStringSubmatch(text, 100) {
		id := strings.TrimRight(match[1], ".,;:]>*'")
		for extra := strings.Count(id, ")") - strings.Count(id, "("); extra > 0 && strings.HasSuffix(id, ")"); extra-- {
			id = strings.TrimRight(id[:len(id)-1], ".,;")
		}
		if ids, ok := sources.ParseID(id); ok {
			found = append(found, ids)
		}
	}
	return found
}

// Year returns the first year in a text, or zero.
func Year(text string) int {
	match := year().FindStringSubmatch(text)
	if match == nil {
		return 0
	}
	n, _ := strconv.Atoi(match[1])
	return n
}

// Depth returns the level that a heading's number gives it: 2 for "3.1 Design", 0 if it has none.
func Depth(title string) int {
	match := number().FindStringSubmatch(title)
	if match == nil {
		return 0
	}
	return 1 + strings.Count(match[1]+match[2], ".")
}

// Caption splits "Table 2. Outcomes" into its label and the rest. The label is empty for
// other text, and for a sentence such as "Table 2 shows outcomes".
func Caption(text string) (label, rest string) {
	match := caption().FindStringSubmatch(text)
	if match == nil {
		return "", text
	}
	rest = text[len(match[0]):]
	if strings.TrimSpace(match[2]) == "" && rest != "" && rest[0] >= 'a' && rest[0] <= 'z' {
		return "", text
	}
	return match[1], rest
}

var mainHeading = Pattern(`(?i)^(?:[\divx]{1,4}\.?\s+(?:\|\s*)?)?(introduction|background|((materials?|patients|subjects) (and|&) )?methods?|results( and discussion)?|discussion|conclusions?|references)$`)

// IsMain reports whether a heading is one that papers put at the top level.
func IsMain(text string) bool { return len(text) < 40 && mainHeading().MatchString(text) }

// IsMatter reports whether a heading names references or other boilerplate.
func IsMatter(title string) bool { return heading.MatterOf(title) != heading.Content }

// Abstract returns the parts of an abstract that is given as one clean paragraph.
func Abstract(text string) []sources.Section {
	var parts markup.Parts
	parts.Paragraph(text)
	return parts.Sections()
}
