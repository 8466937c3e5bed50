package mcpserver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"litreview/citations"
	"litreview/internal/journal"
	"litreview/internal/tools"
	"litreview/sources"
)

// How much one call takes and gives.
const (
	hitsPerSource   = 15
	maxPapers       = 20 // in one search for evidence
	pacedTexts      = 3
	evidenceShown   = 10
	passagesPerPage = 80
	embeddingTokens = 100_000
)

// kit returns the tools for one call.
func (s *server) kit(c *call) *tools.Kit {
	return tools.New(tools.Options{
		Sources: s.Config.Sources, Cache: s.Cache, Since: s.Request.Since, Until: s.Request.Until,
		Hits: hitsPerSource, PacedTexts: pacedTexts, Progress: c.progress,
		Embedding: tools.Embedding{Client: s.client, Model: s.Request.Models.Embedding, Tokens: embeddingTokens},
	}, journal.Discard().Root())
}

// A record is a paper as a client sees it.
type record struct {
	ID          string           `json:"id"`
	Title       string           `json:"title"`
	FirstAuthor string           `json:"first_author,omitempty"`
	Year        int              `json:"year,omitempty"`
	Venue       string           `json:"venue,omitempty"`
	URL         string           `json:"url,omitempty"`
	Standing    sources.Standing `json:"standing,omitzero" jsonschema:"a retracted or withdrawn paper must not be cited"`
	HasFullText bool             `json:"has_full_text"`
	Read        tools.Extent     `json:"read,omitempty" jsonschema:"full_text, or why only the abstract was read: not_open, capped or failed"`
}

func recordOf(p sources.Paper) record {
	r := record{ID: p.ID, Title: p.Title, Year: p.Year, Venue: p.Venue, URL: p.URL, Standing: p.Standing, HasFullText: p.HasFullText || len(p.Body) > 0}
	if len(p.Authors) > 0 {
		r.FirstAuthor = p.Authors[0].Family
	}
	return r
}

func recordRead(reading tools.Reading) record {
	r := recordOf(reading.Document.Paper())
	r.Read = reading.Extent
	return r
}

type searchResult struct {
	Papers   []record         `json:"papers"`
	Searches []tools.Search   `json:"searches" jsonschema:"what each source was sent; the papers of one with an error are missing"`
	Unread   []sources.Unread `json:"unread,omitempty" jsonschema:"the user's files that could not be read, and so were not searched"`
}

func (s *server) search(ctx context.Context, c *call, args tools.SearchArgs) (result searchResult, err error) {
	q, err := sources.ParseQuery(args.Query)
	if err != nil {
		return result, err
	}
	kit := s.kit(c)
	if err := kit.Bounded(q).Validate(); err != nil {
		return result, err
	}
	papers, err := kit.Search(ctx, q)
	if err != nil {
		return result, err
	}
	s.recent.add(time.Now(), papers...)
	result = searchResult{Papers: make([]record, len(papers)), Searches: kit.Searches(), Unread: kit.Unread()}
	for i, p := range papers {
		result.Papers[i] = recordOf(p)
	}
	return result, nil
}

// open reads papers, each once, and asks the sources for those that no recent call found.
// It returns why each of the others is missing, and fails only if all are.
func (s *server) open(ctx context.Context, kit *tools.Kit, ids []string) (readings []tools.Reading, missing []string, err error) {
	var found []string
	var failures []error
	for _, id := range ids {
		p, ok := s.recent.find(time.Now(), id)
		if ok {
			kit.Learn(p)
		} else {
			if p, err = kit.Resolve(ctx, strings.TrimSpace(id)); journal.IsControl(err) {
				return nil, nil, err
			} else if err != nil {
				failures, missing = append(failures, err), append(missing, fmt.Sprintf("%s was left out: %v", id, err))
				continue
			}
			s.recent.add(time.Now(), p)
		}
		if !slices.Contains(found, p.ID) {
			found = append(found, p.ID)
		}
	}
	if len(found) == 0 {
		return nil, nil, errors.Join(failures...)
	}
	readings, err = kit.Open(ctx, found...)
	return readings, missing, err
}

// warnings tells of what a call had to do without, and keeps the cache within its limit.
func (s *server) warnings(ctx context.Context, kit *tools.Kit) []string {
	var warnings []string
	for _, r := range kit.Readings() {
		if r.Extent == tools.Failed {
			warnings = append(warnings, fmt.Sprintf("only the abstract of %s was read: %s", r.Document.Paper().ID, r.Error))
		}
	}
	if failure, limited := kit.EmbeddingTrouble(); failure != "" || limited {
		warnings = append(warnings, "some passages were ranked by words alone: "+cmp.Or(failure, "the limit on text to embed was reached"))
	}
	return append(warnings, s.trimCache(ctx)...)
}

const defaultCacheLimit = 1 << 30

func (s *server) trimCache(ctx context.Context) (warnings []string) {
	if s.Cache == nil {
		return nil
	}
	if _, err := s.Cache.TrimCache(ctx, cmp.Or(s.Config.CacheLimit, defaultCacheLimit)); err != nil {
		return []string{"could not trim the cache: " + err.Error()}
	}
	return nil
}

var readSpec = tools.Spec[readArgs]{Name: tools.ReadSpec.Name, Description: "Read one section of a paper, or with no section list its sections and tables."}

// readArgs is [tools.ReadArgs] with the section left optional.
type readArgs struct {
	Paper   string `json:"paper" jsonschema:"an id from search, a PMCID, PMID:…, arXiv:… or a DOI"`
	Section string `json:"section,omitempty" jsonschema:"a heading, or a part of one"`
	Offset  int    `json:"offset,omitempty" jsonschema:"the next_offset of the page before"`
}

type readResult struct {
	Paper      record              `json:"paper"`
	Outline    []tools.Heading     `json:"outline,omitempty"`
	Passages   []citations.Passage `json:"passages,omitempty"`
	NextOffset int                 `json:"next_offset,omitempty" jsonschema:"set if the section goes on"`
	Warnings   []string            `json:"warnings,omitempty"`
}

func (s *server) read(ctx context.Context, c *call, args readArgs) (result readResult, err error) {
	if err := checkLengths(args.Paper, args.Section); err != nil {
		return result, err
	}
	kit := s.kit(c)
	readings, _, err := s.open(ctx, kit, []string{args.Paper})
	if err != nil {
		return result, err
	}
	result = readResult{Paper: recordRead(readings[0]), Warnings: s.warnings(ctx, kit)}
	if strings.TrimSpace(args.Section) == "" {
		result.Outline, err = kit.Outline(ctx, result.Paper.ID)
		return result, err
	}
	passages, err := kit.Read(ctx, result.Paper.ID, args.Section)
	switch {
	case err != nil:
		return result, errors.New(strings.Join(append(result.Warnings, err.Error()), "; "))
	case args.Offset < 0 || args.Offset >= len(passages):
		return result, fmt.Errorf("the section has %d passages: give an offset from 0 to %d", len(passages), len(passages)-1)
	}
	if result.Passages = passages[args.Offset:]; len(result.Passages) > passagesPerPage {
		result.Passages, result.NextOffset = result.Passages[:passagesPerPage], args.Offset+passagesPerPage
	}
	for i := range result.Passages {
		result.Passages[i].Paragraph, result.Passages[i].Before = "", "" // its neighbours hold both
	}
	return result, nil
}

type evidenceResult struct {
	Evidence []citations.Passage `json:"evidence" jsonschema:"closest first; a retracted paper gives none"`
	Papers   []record            `json:"papers"`
	Warnings []string            `json:"warnings,omitempty"`
}

func (s *server) findEvidence(ctx context.Context, c *call, args tools.EvidenceArgs) (result evidenceResult, err error) {
	switch {
	case len(args.Papers) == 0 || len(args.Papers) > maxPapers:
		return result, fmt.Errorf("name 1 to %d papers", maxPapers)
	case strings.TrimSpace(args.Question) == "":
		return result, errors.New("say what to look for")
	}
	if err := cmp.Or(checkLengths(args.Question), checkLengths(args.Papers...)); err != nil {
		return result, err
	}
	kit := s.kit(c)
	readings, missing, err := s.open(ctx, kit, args.Papers)
	if err != nil {
		return result, err
	}
	var ids []string
	for _, r := range readings {
		result.Papers, ids = append(result.Papers, recordRead(r)), append(ids, r.Document.Paper().ID)
	}
	evidence, err := kit.FindEvidence(ctx, args.Question, ids, max(evidenceShown, len(ids)))
	if err != nil {
		return result, err
	}
	result.Evidence, result.Warnings = make([]citations.Passage, len(evidence)), slices.Concat(missing, s.warnings(ctx, kit))
	for i, e := range evidence {
		e.Paragraph = ""
		result.Evidence[i] = e.Passage
	}
	return result, nil
}
