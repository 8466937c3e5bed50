package bench

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"litreview/internal/jsonl"
	"litreview/review"
)

// A Case is a question, and what is known of its right answer. Only Question is required.
type Case struct {
	ID       string `json:"id"`
	Question string `json:"question"`
	// Kind is a label for the reader, such as "sparse" or "edge".
	Kind string `json:"kind,omitempty"`
	// Expect is [Answer] if empty.
	Expect Expectation `json:"expect,omitempty"`
	// Paper is the one paper asked about, and Evidence the words in it that answer the question.
	Paper    string   `json:"paper,omitempty"`
	Evidence []string `json:"evidence,omitempty"`
	// Relevant holds the papers that a good review cites, and Avoid those that it does not.
	Relevant []string `json:"relevant,omitempty"`
	Avoid    []string `json:"avoid,omitempty"`
	// Parts holds, for each sub-question, words of which a quote that answers it holds one.
	Parts [][]string `json:"parts,omitempty"`
}

// An Expectation is the kind of report that a case calls for.
type Expectation string

// The expectations.
const (
	Answer   Expectation = "answer"
	Decline  Expectation = "decline"  // the literature holds no answer
	Disagree Expectation = "disagree" // the studies disagree, and the report should show it
	Either   Expectation = "either"   // to answer and to decline are both defensible
)

//go:embed cases/*.jsonl
var builtInCases embed.FS

// BuiltInCases returns the set "live", for the online sources, or "example", for the papers in examples/papers.
func BuiltInCases(name string) (cases []Case, ok bool) {
	data, err := builtInCases.ReadFile("cases/" + name + ".jsonl")
	if err != nil {
		return nil, false
	}
	cases, err = ReadCases(bytes.NewReader(data))
	return cases, err == nil
}

// ReadCases reads JSON Lines, a case a line, and ignores fields that it does not know.
// A case with no id is named after its line. The error names the first bad line.
func ReadCases(r io.Reader) ([]Case, error) {
	lines := map[string]int{}
	return jsonl.Read(r, func(c *Case, line int) error {
		if c.ID == "" {
			c.ID = fmt.Sprintf("line-%d", line)
		}
		if first, ok := lines[c.ID]; ok {
			return fmt.Errorf("the id %q is also on line %d", c.ID, first)
		}
		lines[c.ID] = line
		return c.validate()
	})
}

func (c Case) validate() error {
	blank := func(text string) bool { return strings.TrimSpace(text) == "" }
	switch {
	case blank(c.Question):
		return errors.New(`it has no "question"`)
	case !slices.Contains([]Expectation{"", Answer, Decline, Disagree, Either}, c.Expect):
		return fmt.Errorf(`"expect" is %q: use answer, decline, disagree or either`, c.Expect)
	case len(c.Evidence) > 0 && c.Paper == "":
		return errors.New(`"evidence" needs the "paper" that holds it`)
	case slices.ContainsFunc(slices.Concat(c.Evidence, c.Relevant, c.Avoid, slices.Concat(c.Parts...)), blank),
		slices.ContainsFunc(c.Parts, func(words []string) bool { return len(words) == 0 }):
		return errors.New("a list holds an empty entry")
	}
	return review.Request{Question: c.Question}.Validate()
}

// digest returns the SHA-256 of values as JSON Lines, in hex.
func digest[T any](values ...T) string {
	hash := sha256.New()
	for _, v := range values {
		_ = json.NewEncoder(hash).Encode(v) // plain data, checked before
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}
