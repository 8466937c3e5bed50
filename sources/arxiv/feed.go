package arxiv

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"litreview/internal/fetch"
	"litreview/sources"
)

const throttleText = "Rate exceeded"

func isThrottleText(body []byte) bool {
	return bytes.HasPrefix(bytes.TrimSpace(body), []byte(throttleText))
}

type entry struct {
	ID        string   `xml:"id"`
	Title     string   `xml:"title"`
	Summary   string   `xml:"summary"`
	Published string   `xml:"published"`
	Authors   []string `xml:"author>name"`
	Comment   string   `xml:"comment"`
	DOIs      []string `xml:"doi"`
}

// decodeFeed returns a feed's papers, or the failure that stands in their place.
func decodeFeed(body []byte) (sources.Hits, error) {
	if isThrottleText(body) {
		return sources.Hits{}, fetch.Throttled(throttleText)
	}
	var feed struct {
		XMLName xml.Name `xml:"feed"`
		Total   *uint32  `xml:"totalResults"`
		Entries []entry  `xml:"entry"`
	}
	if err := xml.Unmarshal(body, &feed); err != nil {
		return sources.Hits{}, fmt.Errorf("it is not an Atom feed: %w", err)
	}
	var results sources.Hits
	for _, e := range feed.Entries {
		if strings.Contains(e.ID, "/api/errors") {
			return sources.Hits{}, fetch.Refused(e.Summary)
		}
		if p := e.paper(); p.ID != "" {
			results.Papers = append(results.Papers, p)
		}
	}
	if feed.Total == nil {
		return sources.Hits{}, errors.New("it has no count of hits")
	}
	results.Total = int(*feed.Total)
	return results, nil
}

// paper returns a paper with no ID if the entry has no arXiv id.
// Titles and summaries are plain text with TeX, in which "<" starts no tag.
func (e entry) paper() sources.Paper {
	_, versioned, _ := strings.Cut(strings.TrimSpace(e.ID), "/abs/")
	ids := sources.IDs{ArXiv: arXivID(sources.IDs{ArXiv: versioned})}
	date, _, _ := strings.Cut(strings.TrimSpace(e.Published), "-")
	year, _ := strconv.Atoi(date)
	summary := oneLine(e.Summary)
	withdrawn := withdrawal().comment.MatchString(oneLine(e.Comment)) || withdrawal().summary.MatchString(summary)
	p := sources.Paper{
		ID:          ids.Canonical(),
		IDs:         ids,
		Source:      name,
		Title:       oneLine(e.Title),
		Year:        year,
		Venue:       "arXiv",
		URL:         siteURL + "/abs/" + ids.ArXiv + versionIn(versioned, ids.ArXiv),
		Types:       []string{"preprint"},
		Standing:    sources.Standing{Preprint: true, Withdrawn: withdrawn},
		HasFullText: !withdrawn,
	}
	if summary != "" {
		p.Abstract = []sources.Section{{Blocks: []sources.Block{{Text: summary}}}}
	}
	for _, name := range e.Authors {
		if name = oneLine(name); name != "" {
			p.Authors = append(p.Authors, author(name))
		}
	}
	// The DOI is the journal article's. Any after the first are its errata.
	if dois := strings.Fields(strings.Join(e.DOIs, " ")); len(dois) > 0 {
		if article, _ := sources.ParseID(strings.TrimRight(dois[0], ",;")); article.DOI != "" {
			p.Versions = []sources.IDs{article}
		}
	}
	return p
}

func oneLine(s string) string {
	return strings.Join(strings.FieldsFunc(s, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
}

// withdrawal matches the wording of a withdrawal, which is the feed's only sign of one.
// A summary must speak of the paper itself, since it may be about drugs that were withdrawn.
var withdrawal = sync.OnceValue(func() (patterns struct{ comment, summary *regexp.Regexp }) {
	const (
		paper = `(?:paper|article|manuscript|submission|preprint|work|draft|version|note)`
		// Leaving a conference or a journal does not count.
		taken  = `(?:has been |is being |is |was )?(?:\w+ly |now |hereby )?(?:withdrawn|retracted)(?:$|[^\w ]| (?:[^f]|f[^r]|from arxiv))`
		itself = `\bthis ` + paper + ` ` + taken + `|(?:^|\. )the ` + paper + ` ` + taken +
			`|\b(?:withdraw|withdrawing|withdrawn|withdrew|retract) (?:this|our) ` + paper + `\b`
	)
	patterns.summary = regexp.MustCompile(`(?i)^\W*withdrawn(?:$|[.:]| by| due)|` + itself)
	patterns.comment = regexp.MustCompile(`(?i)(?:^|[.,;:] )\W*(?:(?:the )?` + paper + ` |it |this )?` + taken +
		`|\bwithdrawn by (?:the )?(?:author|arxiv)|\bwithdraw(?:ing|n)? the ` + paper + `|` + itself)
	return patterns
})

var (
	particles  = []string{"da", "de", "del", "della", "den", "der", "di", "dos", "du", "la", "le", "ten", "ter", "van", "von"}
	suffixes   = []string{"jr", "jr.", "sr", "sr.", "ii", "iii", "iv"}
	groupWords = []string{"collaboration", "consortium", "group", "team", "project"}
)

// author splits a name that the feed gives whole, in the order given name, family name.
func author(name string) sources.Author {
	words := strings.Fields(name)
	is := func(list []string, i int) bool { return slices.Contains(list, strings.ToLower(words[i])) }
	family := len(words) - 1
	if is(groupWords, family) {
		return sources.Author{Family: name}
	}
	if family > 0 && is(suffixes, family) {
		family--
	}
	for family > 1 && is(particles, family-1) {
		family--
	}
	return sources.Author{Family: strings.Join(words[family:], " "), Given: strings.Join(words[:family], " ")}
}
