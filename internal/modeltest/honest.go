package modeltest

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"litreview/internal/llm/llmtest"
	"litreview/internal/sentence"
	"litreview/internal/terms"
	"litreview/internal/topic"
)

var honest = map[Task]llmtest.Script{
	Plan: plan, Replan: replan, Screen: screen, Extract: extract, Write: write, Rewrite: rewrite,
	Judge: Verdicts(func(string) string { return "supported" }),
}

var patterns = sync.OnceValue(func() (p struct{ passage, faulty, numbered, question, open, most, size *regexp.Regexp }) {
	const label = `(?:method|background|limitation|primary outcome|post hoc|subgroup)`
	p.passage = regexp.MustCompile(`(?m)^\[(\S+:\d+)\] (?:\((` + label + `(?:, ` + label + `)*)\) )?(.*?)(?: \{[^{}]*=[^{}]*\})?(?: <[a-z ]+>)?$`)
	p.faulty = regexp.MustCompile(`(?m)^\d+\. (.*)\n +Fault: `)
	p.numbered = regexp.MustCompile(`(?m)^\d+\. (.*)$`)
	p.question = regexp.MustCompile(`(?m)^Question(?: \d+)?: (.*)$`)
	p.open = regexp.MustCompile(`(?m)^- (.*)$`)
	p.most = regexp.MustCompile(`at most (\d+) sentences`)
	p.size = regexp.MustCompile(`(?:^| )(\d[\d,]* (?:adults|children|patients|participants|women|infants))`)
	return p
})

func captures(pattern *regexp.Regexp, text string) []string {
	var found []string
	for _, m := range pattern.FindAllStringSubmatch(text, -1) {
		found = append(found, m[1])
	}
	return found
}

type query struct {
	Concepts [][]string `json:"concepts"`
}

// queriesFor returns a strict query of a question's first key words, and a loose one.
func queriesFor(question string) []query {
	keys := topic.Parse(question).Keys()
	concepts := [][]string{}
	for word := range strings.FieldsFuncSeq(question, func(r rune) bool { return !terms.InWord(r) }) {
		if slices.ContainsFunc(keys, func(t topic.Term) bool { return t.Stem == terms.Stem(word) }) {
			concepts = append(concepts, []string{word})
		}
	}
	return []query{{concepts[:min(3, len(concepts))]}, {concepts[:min(2, len(concepts))]}}
}

func plan(r llmtest.Request) llmtest.Reply {
	asked := strings.TrimPrefix(question(r), "Question: ")
	var parts []SubQuestion
	for _, part := range topic.Split(asked) {
		parts = append(parts, SubQuestion{part, part})
	}
	return Planned(asked, parts...)(r)
}

func replan(r llmtest.Request) llmtest.Reply {
	return object("queries", queriesFor(captures(patterns().open, question(r))[0]))
}

// shared counts the key words of a question that text has, and all of them.
func shared(question, text string) (found, all int) {
	stems, keys := terms.Stems(text), topic.Parse(question).Keys()
	for _, key := range keys {
		if key.Match(func(stem string) bool { return slices.Contains(stems, stem) }) > 0 {
			found++
		}
	}
	return found, len(keys)
}

// screen keeps a paper for each question of whose key words it has half.
func screen(r llmtest.Request) llmtest.Reply {
	type decision struct {
		Paper     int    `json:"paper"`
		Reason    string `json:"reason"`
		Questions []int  `json:"questions"`
	}
	questions, papers, _ := strings.Cut(question(r), "\nPapers:\n")
	var decisions []decision
	for i, paper := range captures(patterns().numbered, papers) {
		d := decision{i + 1, "shares few words with the questions", []int{}}
		for j, q := range captures(patterns().numbered, questions) {
			if found, all := shared(q, paper); 2*found >= all {
				d.Reason, d.Questions = "names the subject", append(d.Questions, j+1)
			}
		}
		decisions = append(decisions, d)
	}
	return object("papers", decisions)
}

// A Finding is a passage that an extractor picks.
type Finding struct {
	Handle   string `json:"handle"`
	Question int    `json:"question"`
	Stance   string `json:"stance"`
}

// A Fact is an extractor's entry for the table of studies.
type Fact struct {
	Name   string `json:"name"`
	Text   string `json:"text"`
	Handle string `json:"handle"`
}

// Notes is an extractor's reply.
type Notes struct {
	Findings []Finding `json:"findings"`
	Facts    []Fact    `json:"facts"`
}

// NotesOn returns the honest notes for a request: the first three results, each
// under the question that it is closest to, and the study's size and main result.
func NotesOn(r llmtest.Request) Notes {
	notes := Notes{Findings: []Finding{}, Facts: []Fact{}}
	questions := captures(patterns().question, question(r))
	var size []Fact
	for _, p := range Passages(r) {
		if found := captures(patterns().size, p.Text); len(found) > 0 {
			size = []Fact{{"size", found[0], p.Handle}}
		}
		if strings.Contains(p.Labels, "method") || len(notes.Findings) == 3 {
			continue
		}
		closest, most := 0, 0
		for i, q := range questions {
			if found, _ := shared(q, p.Text); found > most {
				closest, most = i, found
			}
		}
		if notes.Findings = append(notes.Findings, Finding{p.Handle, closest + 1, "unclear"}); len(notes.Findings) == 1 && len(Clause(p)) <= maxCell {
			notes.Facts = append(notes.Facts, Fact{"result", Clause(p), p.Handle})
		}
	}
	notes.Facts = append(notes.Facts, size...)
	return notes
}

// maxCell is the longest fact that the schema allows.
const maxCell = 300

func extract(r llmtest.Request) llmtest.Reply { return llmtest.JSON(NotesOn(r)) }

// Clause returns a passage's last sentence without its stop, to be part of another sentence.
func Clause(p Passage) string {
	sentences := sentence.Split(p.Text)
	if len(sentences) == 0 {
		return ""
	}
	return strings.TrimRight(sentences[len(sentences)-1], ".…")
}

// Restate returns an honest sentence that rests on the passages.
func Restate(passages ...Passage) Sentence {
	var s Sentence
	var clauses []string
	for _, p := range passages {
		clauses, s.Cites = append(clauses, Clause(p)), append(s.Cites, p.Handle)
	}
	s.Text = "As reported: " + strings.Join(clauses, "; and: ") + "."
	return s
}

// Written returns the honest sentences for a request: the passages two at a time, as far as its length allows.
func Written(r llmtest.Request) []Sentence {
	var sentences []Sentence
	for pair := range slices.Chunk(Passages(r), 2) {
		sentences = append(sentences, Restate(pair...))
	}
	if limit := captures(patterns().most, r.Text()); len(limit) > 0 {
		most, _ := strconv.Atoi(limit[0]) // the pattern admits only digits
		return sentences[:min(most, len(sentences))]
	}
	return sentences
}

func write(r llmtest.Request) llmtest.Reply { return Sentences(Written(r)...) }

// rewrite restates the first passage that each faulty sentence cites, or else the first one shown.
func rewrite(r llmtest.Request) llmtest.Reply {
	shown := Passages(r)
	var sentences []Sentence
	for _, faulty := range Faulty(r) {
		cites := strings.Fields(strings.Trim(faulty[max(0, strings.LastIndexByte(faulty, '[')):], "[]"))
		i := slices.IndexFunc(shown, func(p Passage) bool { return slices.Contains(cites, p.Handle) })
		sentences = append(sentences, Restate(shown[max(0, i)]))
	}
	return Sentences(sentences...)
}
