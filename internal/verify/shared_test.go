package verify_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"litreview/citations"
	"litreview/internal/jats"
	"litreview/internal/render"
	"litreview/internal/testenv"
	"litreview/internal/verify"
	"litreview/modes/workflow"
	"litreview/review"
	"litreview/sources"
)

// A shelf stands for Europe PMC, and finds all of its papers for any query.
type shelf []sources.Paper

func (shelf) Name() string { return "europepmc" }

func (s shelf) Search(context.Context, sources.Query, int) (sources.Hits, error) {
	return sources.Hits{Total: len(s), Papers: s}, nil
}

func (shelf) Fetch(_ context.Context, p sources.Paper) (sources.Paper, error) { return p, nil }

func (s shelf) Resolve(context.Context, []sources.IDs) ([]sources.Paper, error) { return s, nil }

func (s shelf) audit(t *testing.T, text string) *verify.Audit {
	return must(verify.Text(t.Context(), text, verify.Options{Sources: []sources.Source{s}}))(t)
}

func sharedLines[T any](t *testing.T, name string) []T {
	if testing.Short() {
		t.Skip("reads the shared data")
	}
	var all []T
	for lines := json.NewDecoder(bytes.NewReader(must(os.ReadFile(testenv.Shared(t, "data", name)))(t))); lines.More(); {
		all = append(all, *new(T))
		if err := lines.Decode(&all[len(all)-1]); err != nil {
			t.Fatal(err)
		}
	}
	return all
}

type trial struct {
	Question, Paper string
	Evidence        []string
}

// trials returns 50 questions from all over the set, each with a shelf of its paper.
func trials(t *testing.T) ([]trial, []shelf) {
	all := sharedLines[trial](t, "trials.jsonl")
	var chosen []trial
	var shelves []shelf
	for i := range 50 {
		c := all[i*len(all)/50]
		files := must(filepath.Glob(filepath.Join(testenv.Corpus(t), c.Paper+".*")))(t)
		if len(files) == 0 {
			t.Fatalf("the corpus lacks %s", c.Paper)
		}
		paper := must(jats.Parse(bytes.NewReader(must(os.ReadFile(files[0]))(t))))(t)
		paper.ID, paper.IDs.PMCID = c.Paper, c.Paper
		chosen, shelves = append(chosen, c), append(shelves, shelf{paper})
	}
	return chosen, shelves
}

// A tally counts, by kind, the trials made and those that came out right.
type tally map[string][2]int

func (c tally) add(kind string, right bool) {
	counts := c[kind]
	if counts[1]++; right {
		counts[0]++
	}
	c[kind] = counts
}

func (c tally) need(t *testing.T, kind string, share float64) {
	right, all := c[kind][0], c[kind][1]
	if t.Logf("%s: %d of %d", kind, right, all); all == 0 || float64(right) < share*float64(all) {
		t.Errorf("%s: want at least %.0f%%", kind, 100*share)
	}
}

var (
	numberPattern  = regexp.MustCompile(`[ (=<](\d+(?:\.\d+)?)[ %),;]`)
	pointerPattern = regexp.MustCompile(`(?i)table|fig`)
	wordPattern    = regexp.MustCompile(` ([a-z]{5,}) `)
	quotePattern   = regexp.MustCompile(`(?m)^- “.*”`)
)

// alter replaces the group of one of a pattern's matches.
func alter(random *rand.Rand, text string, pattern *regexp.Regexp, with func(string) string) (string, bool) {
	matches := pattern.FindAllStringSubmatchIndex(text, -1)
	if matches == nil {
		return text, false
	}
	m := matches[random.IntN(len(matches))]
	return text[:m[2]] + with(text[m[2]:m[3]]) + text[m[3]:], true
}

// otherNumber changes one digit, so that the result often stands elsewhere in the paper.
func otherNumber(random *rand.Rand) func(string) string {
	return func(number string) string {
		last := len(number) - 1
		return number[:last] + fmt.Sprint((int(number[last]-'0')+2+random.IntN(7))%10)
	}
}

func TestReportsOnTrials(t *testing.T) {
	questions, shelves := trials(t)
	counts := tally{}
	for i, c := range questions {
		papers := shelves[i]
		config := review.Config{Mode: workflow.Mode{}, Sources: []sources.Source{papers}}
		report := must(review.Ask(t.Context(), config, review.Request{Question: c.Question}))(t)
		if len(report.Papers) == 0 {
			continue
		}
		var markdown string
		for _, name := range []string{"json", "pandoc", "markdown"} {
			var b strings.Builder
			if format, _ := render.Named(name); format.Write(&b, report) != nil {
				t.Fatalf("cannot write %s", name)
			}
			markdown = b.String()
			audit := papers.audit(t, markdown)
			clean := audit.Summary.Claims > 0 && audit.Summary.Unjudged == audit.Summary.Claims && !audit.HasFaults()
			if counts.add("clean reports", clean); !clean {
				var b strings.Builder
				_ = verify.WriteText(&b, audit, false)
				t.Errorf("%s as %s:\n%s", c.Paper, name, b.String())
			}
		}
		counts.add("invented ids", papers.audit(t, strings.Replace(markdown, "["+c.Paper, "[PMC99999999", 1)).HasFaults())
		retracted := slices.Clone(papers)
		retracted[0].Standing.Retracted = true
		counts.add("retracted papers", retracted.audit(t, markdown).HasFaults())
		for kind, plant := range map[string]func(*rand.Rand, string) (string, bool){
			"altered quotes": func(r *rand.Rand, s string) (string, bool) {
				return alter(r, s, wordPattern, func(string) string { return "markedly" })
			},
			"altered numbers": func(r *rand.Rand, s string) (string, bool) { return alter(r, s, numberPattern, otherNumber(r)) },
		} {
			random, planted := rand.New(rand.NewPCG(uint64(i), 2)), 0
			audit := papers.audit(t, quotePattern.ReplaceAllStringFunc(markdown, func(quote string) string {
				altered, _ := plant(random, quote)
				if altered != quote {
					planted++
				}
				return altered
			}))
			for n := range planted {
				counts.add(kind, n < audit.Summary.Faulty)
			}
		}
	}
	for kind, share := range map[string]float64{"clean reports": 1, "invented ids": 1, "retracted papers": 1, "altered quotes": 1, "altered numbers": 0.95} {
		counts.need(t, kind, share)
	}
}

// Outside quotation marks, only a number's surroundings can show that it was altered.
func TestNumbersInProse(t *testing.T) {
	_, shelves := trials(t)
	random, counts := rand.New(rand.NewPCG(1, 2)), tally{}
	for _, papers := range shelves {
		var text strings.Builder
		var kinds []string
		for _, p := range citations.Cut(papers[0]).Passages() {
			altered, ok := alter(random, p.Quote, numberPattern, otherNumber(random))
			if ok && p.Row == nil && p.Role == citations.Result && len(kinds) < 16 && !strings.ContainsAny(p.Quote, `[“"*|‘'`) && !pointerPattern.MatchString(p.Quote) {
				fmt.Fprintf(&text, "| %s (%s) |\n| %s (%[2]s) |\n", p.Quote, p.Paper, altered)
				kinds = append(kinds, "true sentences with no fault", "altered numbers")
			}
		}
		if kinds == nil {
			continue
		}
		for i, c := range papers.audit(t, "| Claim |\n|---|\n"+text.String()).Claims {
			if i%2 == 0 {
				counts.add("true sentences that pass", c.Status == verify.Unjudged)
			} else {
				counts.add("altered numbers that do not pass", c.Status != verify.Unjudged)
			}
			right := (c.Status == verify.Faulty) == (i%2 == 1)
			if counts.add(kinds[i], right); !right {
				t.Logf("missed, of %s: %s %v", kinds[i], c.Text, c.Findings)
			}
		}
	}
	counts.need(t, "true sentences with no fault", 1)
	counts.need(t, "true sentences that pass", 0.98)
	counts.need(t, "altered numbers", 0.95)
	counts.need(t, "altered numbers that do not pass", 0.95)
}

func TestSciFactRationales(t *testing.T) {
	type claim struct {
		Claim, Title, Passage, Label string
		Rationale                    []string
	}
	counts := tally{}
	for _, c := range sharedLines[claim](t, filepath.Join("claims", "scifact.jsonl")) {
		if c.Label == "unsupported" {
			continue
		}
		papers := shelf{{ID: "PMC1", IDs: sources.IDs{PMCID: "PMC1"}, Title: c.Title, Abstract: []sources.Section{{Blocks: []sources.Block{{Text: c.Passage}}}}}}
		audit := papers.audit(t, strings.TrimSuffix(c.Claim, ".")+" (PMC1).")
		counts.add("a rationale among the three closest", slices.ContainsFunc(audit.Claims[0].Closest, func(p citations.Passage) bool {
			return slices.ContainsFunc(c.Rationale, func(r string) bool {
				r = strings.TrimSpace(r)
				return strings.Contains(p.Quote, r) || strings.Contains(r, p.Quote)
			})
		}))
		if c.Label == "supported" {
			if counts.add("supported claims with no fault", !audit.HasFaults()); audit.HasFaults() {
				t.Log(c.Claim, audit.Claims[0].Findings)
			}
		}
	}
	counts.need(t, "a rationale among the three closest", 0.9)
	counts.need(t, "supported claims with no fault", 0.98)
}
