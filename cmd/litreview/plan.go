package main

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"litreview/internal/charset"
	"litreview/internal/render"
	"litreview/review"
	"litreview/sources"
)

// planText shows a proposal in the form that readQueries reads, so that it can be saved, edited and given back.
func planText(p review.Proposal) string {
	var b strings.Builder
	line := func(format string, args ...any) { b.WriteString(render.Plain(fmt.Sprintf(format, args...)) + "\n") }
	line("# Question: %s", p.Question)
	for _, sub := range p.SubQuestions {
		line("# Sub-question: %s", sub)
	}
	for i, q := range p.Queries {
		line("")
		line("%s", queryLine(q))
		for _, sent := range p.Sent[i] {
			line("#   %s receives: %s", sent.Source, sent.Query)
		}
	}
	if len(p.Follow) > 0 {
		line("")
		line("# Unless the queries are edited, also the references and citations of: %s", strings.Join(p.Follow, ", "))
	}
	for _, call := range p.Calls {
		line("# Also the call: %s", call)
	}
	return b.String()
}

// queryLine brackets a query's first word if the line would pass for a comment or for JSON.
func queryLine(q sources.Query) string {
	text := q.String()
	if first, _, _ := strings.Cut(text, " "); strings.IndexAny(first, "#{") == 0 {
		return "(" + first + ")" + text[len(first):]
	}
	return text
}

// A pause is a paused run, as JSON.
type pause struct {
	Status string `json:"status"`
	review.Proposal
	Resume string `json:"resume"`
}

// writePause shows on stdout the plan that a run waits on, and how to answer it. The report's file is left alone.
func (a *app) writePause(o outputOptions, p review.Proposal) error {
	resume := "litreview resume " + p.Run
	if o.format != "" {
		resume += " --format " + o.chosen.Name
	}
	if o.file != "" {
		resume += " -o " + shellQuote(o.file)
	}
	if o.style != "" {
		resume += " --csl " + shellQuote(o.style)
	}
	fmt.Fprintf(a.stderr, "litreview: run %s waits for approval. Continue with: %s --yes\n", p.Run, render.Plain(resume))
	if o.chosen.Name == "json" {
		return render.JSON(a.stdout, pause{Status: "paused", Proposal: p, Resume: resume + " --yes"})
	}
	_, err := fmt.Fprintf(a.stdout, `%s
# Approve these:      %[2]s --yes
# And all to come:    %[2]s --yes --all
# Search for others:  %[2]s --queries FILE
# Reject:             litreview resume %s --reject
`, planText(p), render.Plain(resume), p.Run)
	return err
}

func shellQuote(word string) string {
	const safe = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_./"
	if strings.Trim(word, safe) == "" {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

const maxQueriesFile = 1 << 20

var errNoQueries = errors.New("it holds no query: write one on each line")

// readQueries reads a query from each line that is not blank and does not begin with #.
func readQueries(r io.Reader) ([]sources.Query, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxQueriesFile+1))
	if err != nil {
		return nil, err
	}
	if len(data) > maxQueriesFile {
		return nil, fmt.Errorf("it is larger than the limit of %d MB for a list of queries", maxQueriesFile>>20)
	}
	text, err := charset.Decode(data)
	if err != nil {
		return nil, err
	}
	var queries []sources.Query
	for i, line := range strings.Split(text, "\n") {
		switch content := strings.TrimSpace(line); {
		case content == "" || content[0] == '#':
			continue
		case content[0] == '{':
			return nil, fmt.Errorf("line %d looks like JSON or RTF: give plain text, with a query on each line", i+1)
		}
		q, err := sources.ParseQuery(line)
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", i+1, err)
		}
		queries = append(queries, q)
	}
	if len(queries) == 0 {
		return nil, errNoQueries
	}
	return queries, nil
}
